// segscan as a job of the single pass, which visits the items line after line. Plain sums in rows take a
// faster kernel.
#include "device_row_sum.h"
#include "device_single_pass.h"
#include "scan_jobs.h"

namespace pc::own {
namespace {

// Numbers the segments' items without gaps: where each segment starts, and where the last one ends.
struct numbering_job {
    using item = uint64_t;
    using state = uint64_t;

    const int64_t *begins;
    const int64_t *ends;
    uint64_t count;
    uint64_t *starts;

    __device__ item load(uint64_t segment) const {
        return segment < count ? ends[segment] - begins[segment] : 0;
    }

    __device__ state measure(uint64_t, item length) const {
        return length;
    }

    __device__ state identity() const {
        return 0;
    }

    __device__ state operator()(state first, state second) const {
        return first + second;
    }

    __device__ void store(uint64_t segment, item, state before, state) const {
        starts[segment] = before;
    }
};

struct visit {
    static constexpr uint64_t nowhere = UINT64_MAX;

    uint64_t index;
    bool starts_line;
};

// The order in which the pass visits the items. A line is those of a segment that are scanned together.
struct line_order {
    numbering_job segments; // not used for rows
    uint64_t row_length;
    uint64_t stride;
    bool reverse;

    __device__ visit at(uint64_t number) const {
        if (row_length != 0) {
            return within(number - number % row_length, row_length, number % row_length);
        }
        if (number >= segments.starts[segments.count]) {
            return {visit::nowhere, false};
        }
        uint64_t segment = 0; // ends as the last that starts at or before the number
        for (uint64_t beyond = segments.count; segment + 1 < beyond;) {
            const uint64_t middle = (segment + beyond) / 2;
            (segments.starts[middle] <= number ? segment : beyond) = middle;
        }
        return within(segments.begins[segment], segments.load(segment), number - segments.starts[segment]);
    }

    // The first lines have one item more, if the stride does not divide the length.
    __device__ visit within(uint64_t begin, uint64_t length, uint64_t number) const {
        const uint64_t short_length = length / stride;
        const uint64_t long_lines = length % stride;
        const bool is_long = number < long_lines * (short_length + 1);
        const uint64_t line = is_long ? number / (short_length + 1) : (number - long_lines) / short_length;
        const uint64_t step = number - line * short_length - smaller(line, long_lines);
        const uint64_t offset = line + step * stride;
        return {begin + (reverse ? length - 1 - offset : offset), step == 0};
    }
};

// Each item is loaded and stored by the same thread, so the scan may be in place.
template <class Word>
struct segscan_job : restarting_scan<Word> {
    using state = typename restarting_scan<Word>::state;
    struct item {
        state loaded;
        uint64_t index;
    };

    line_order order;

    PC_OUT_OF_LINE __device__ item load(uint64_t number) const {
        const visit next = order.at(number);
        if (next.index == visit::nowhere) {
            return {this->identity(), next.index};
        }
        return {{this->plain.load(next.index), next.starts_line}, next.index};
    }

    __device__ state measure(uint64_t, item visited) const {
        return visited.loaded;
    }

    __device__ void store(uint64_t, item visited, state before, state after) const {
        if (visited.index != visit::nowhere) {
            this->store_at(visited.index, visited.loaded, before, after);
        }
    }
};

bool takes_fast_path(const pc_call &call) {
    return is_plain_sum(call) && call.stride == 1 && !call.reverse &&
           fits_row_sum(call.row_length, pc_type_bytes(call.item));
}

struct workspace {
    uint64_t *sum;
    pass_workspace pass; // of the numbering, and then of the scan
    uint64_t *starts;
};

workspace plan(const pc_call &call, arena &scratch) {
    if (takes_fast_path(call)) {
        return {take_sum_workspace(call.n, pc_type_bytes(call.item), scratch), {}, nullptr};
    }
    const uint64_t starts = call.row_length != 0 ? 0 : call.segment_count + 1;
    return {nullptr, take_pass_workspace(larger(call.n, starts), scratch), scratch.take<uint64_t>(starts)};
}

template <class Word>
const char *run_with(const pc_call &call, const arithmetic<Word> &combine) {
    const workspace space = place(plan, call);
    const numbering_job numbering = {call.begins_in, call.ends_in, call.segment_count, space.starts};
    if (call.row_length == 0) {
        PC_TRY(single_pass(numbering, call.segment_count + 1, space.pass, stream_of(call)));
    }
    const segscan_job<Word> job = {{{combine, request_of(call)}},
                                   {numbering, call.row_length, call.stride, call.reverse}};
    return single_pass(job, call.n, space.pass, stream_of(call));
}

const char *run(const pc_call *call) {
    if (!takes_fast_path(*call)) {
        return with_arithmetic(*call, [&](const auto &combine) { return run_with(*call, combine); });
    }
    return with_sum_request(*call, [&](const auto &sum) {
        return row_sum(sum, call->row_length, place(plan, *call).sum, stream_of(*call));
    });
}

PC_SUBJECT("own/row-scan", PC_SEGSCAN, nullptr, nullptr, accept_arithmetic, size_scratch<plan>, run);

} // namespace
} // namespace pc::own

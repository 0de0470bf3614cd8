// Takes the steps of harness/verify/ on the device: a thread for each index, and nothing shared but the
// tally.
#include "portable/atomic.h"
#include "portable/platform.h"

#include "verify/steps.h"

#include <utility>

namespace {

constexpr uint32_t threads = 256;

// Enough to fill any device; each then strides on.
constexpr uint64_t most_blocks = 4096;

constexpr bool has_one_array(int step) {
    return step == PC_STEP_GENERATE || step == PC_STEP_DIGEST;
}

// The encodings that a step works on: those of its one array, or those of all keys and items.
template <class Task, class Visit>
__host__ __device__ __forceinline__ void visit_encodings(Task &task, pc_step step, Visit visit) {
    if (step == PC_STEP_GENERATE) {
        visit(task.source.encoding);
        visit(task.source.pattern.encoding);
    }
    if (has_one_array(step)) {
        visit(task.view.encoding);
        return;
    }
    visit(task.order.encoding);
    visit(task.accumulator);
    visit(task.views[PC_SLOT(keys_in)].encoding);
    visit(task.views[PC_SLOT(keys_out)].encoding);
    visit(task.views[PC_SLOT(items_in)].encoding);
    visit(task.views[PC_SLOT(items_out)].encoding);
}

template <pc_step Step>
__device__ __forceinline__ pc_tally take_own_steps(const pc_task &task) {
    constexpr pc_step_function take = pc_steps[Step];
    pc_tally own = {};
    const uint64_t stride = uint64_t{gridDim.x} * threads;
#pragma unroll 1
    for (uint64_t index = task.begin + uint64_t{blockIdx.x} * threads + threadIdx.x; index < task.end;
         index += stride) {
        take(&task, index, &own);
        pc_note_first_flaw(&own, index);
    }
    return own;
}

// The steps are written for any type, on 128 bits. Where all are integers of one Width and the input is in
// memory, a copy of the task that says so in constants lets the compiler drop most of that. A Width of 0 is
// for any other task.
template <pc_step Step, uint32_t Width>
__global__ __launch_bounds__(threads) void take_steps(PC_GRID_CONSTANT const pc_task task, pc_tally *total) {
    pc_tally own;
    if constexpr (Width == 0) {
        own = take_own_steps<Step>(task);
    } else {
        pc_task narrow = task;
        visit_encodings(narrow, Step, [](pc_encoding &encoding) {
            encoding = {Width, 0, encoding.is_signed};
        });
        narrow.regenerate = false;
        narrow.passed_over_count = 0;
        narrow.fetch = nullptr;
        own = take_own_steps<Step>(narrow);
    }

    // Every thread has a sum, so the block adds those up first. Flaws are rare.
    __shared__ uint64_t sums[threads];
    sums[threadIdx.x] = own.sum;
    __syncthreads();
    if (threadIdx.x == 0) {
        uint64_t sum = 0;
#pragma unroll 8
        for (const uint64_t part : sums) {
            sum += part;
        }
        if (sum != 0) {
            pc::atomic_add(&total->sum, sum);
        }
    }
    if (own.flaws != 0) {
        pc::atomic_add(&total->flaws, own.flaws);
        pc::atomic_max(&total->first_step, own.first_step);
    }
}

template <uint32_t Width, int Index>
constexpr auto narrowest_kernel() {
    constexpr auto step = static_cast<pc_step>(Index);
    constexpr bool worth_it = has_one_array(step) || step == PC_STEP_FOLD || step == PC_STEP_SORTED ||
                              (step >= PC_STEP_SCANNED && step <= PC_STEP_HEADS);
    constexpr uint32_t width = worth_it ? Width : 0;
    return take_steps<step, width>;
}

template <uint32_t Width, int... Indices>
auto kernel_for(pc_step step, std::integer_sequence<int, Indices...>) {
    void (*const kernels[])(pc_task, pc_tally *) = {narrowest_kernel<Width, Indices>()...};
    return kernels[step];
}

// The widths of the step's encodings, ORed. It is odd if the task is not of the kind that can be narrowed.
uint32_t widths_of(const pc_task &task) {
    uint32_t widths = (task.regenerate && !has_one_array(task.step)) || task.passed_over_count > 0;
    visit_encodings(task, task.step, [&](const pc_encoding &encoding) {
        widths |= encoding.exponent_width == 0 ? encoding.width : 1;
    });
    return widths;
}

const char *launch(const pc_task *task, pc_tally *tally, void *stream) {
    constexpr auto steps = std::make_integer_sequence<int, PC_STEP_COUNT>{};
    const uint32_t widths = widths_of(*task);
    const auto kernel = widths == 8    ? kernel_for<8>(task->step, steps)
                        : widths == 32 ? kernel_for<32>(task->step, steps)
                                       : kernel_for<0>(task->step, steps);
    const uint64_t blocks = (task->end - task->begin + threads - 1) / threads;
    return pc::launch(kernel, {blocks < most_blocks ? blocks : most_blocks, threads},
                      static_cast<pc::stream_t>(stream), *task, tally);
}

} // namespace

extern "C" __attribute__((visibility("default"))) pc_verifier primcheck_verifier() {
    return {PC_VERSION, sizeof(pc_task), launch};
}

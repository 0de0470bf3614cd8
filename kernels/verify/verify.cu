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

// The encodings that a step works on: those of its one array, or those of all keys and items.
template <class Task, class Visit>
__host__ __device__ __forceinline__ void visit_encodings(Task &task, pc_step step, Visit visit) {
    if (step == PC_STEP_GENERATE) {
        visit(task.sources[task.slot].encoding);
        visit(task.sources[task.slot].pattern.encoding);
    }
    if (step == PC_STEP_GENERATE || step == PC_STEP_DIGEST) {
        visit(task.views[task.slot].encoding);
        return;
    }
    visit(task.order.encoding);
    visit(task.accumulator);
    visit(task.views[PC_SLOT(keys_in)].encoding);
    visit(task.views[PC_SLOT(keys_out)].encoding);
    visit(task.views[PC_SLOT(items_in)].encoding);
    visit(task.views[PC_SLOT(items_out)].encoding);
}

// The steps are written for any type, on 128 bits. Told that all are integers of one Width, and that the
// input is in memory, the compiler drops most of that. A Width of 0 tells it nothing.
template <pc_step Step, uint32_t Width>
__global__ __launch_bounds__(threads) void take_steps(PC_GRID_CONSTANT const pc_task task, pc_tally *total) {
    constexpr pc_step_function take = pc_steps[Step];
    pc_tally own = {};
    const uint64_t stride = uint64_t{gridDim.x} * threads;
#pragma unroll 1
    for (uint64_t index = task.begin + uint64_t{blockIdx.x} * threads + threadIdx.x; index < task.end;
         index += stride) {
        visit_encodings(task, Step, [](const pc_encoding &encoding) {
            __builtin_assume(Width == 0 || encoding.width == Width);
            __builtin_assume(Width == 0 || encoding.exponent_width == 0);
        });
        __builtin_assume(Width == 0 || Step == PC_STEP_GENERATE || Step == PC_STEP_DIGEST ||
                         !task.regenerate);
        take(&task, index, &own);
        pc_note_first_flaw(&own, index);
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

constexpr bool is_worth_narrowing(int step) {
    return step != PC_STEP_SOIL && step != PC_STEP_STILL_DIRTY && step != PC_STEP_UNTOUCHED &&
           step < PC_STEP_REDUCED && step != PC_STEP_ZEROS_IN_ORDER;
}

template <uint32_t Width, int... Steps>
auto kernel_for(pc_step step, std::integer_sequence<int, Steps...>) {
    void (*const kernels[])(pc_task, pc_tally *) = {take_steps < static_cast<pc_step>(Steps),
                                                    is_worth_narrowing(Steps) ? Width : 0 > ...};
    return kernels[step];
}

// The one width of the step's encodings if all are integers, or else 0. Those that the op lacks are given it
// too.
uint32_t unify_encodings(pc_task &task) {
    uint32_t widths = 0;
    visit_encodings(task, task.step, [&](const pc_encoding &encoding) {
        widths |= encoding.exponent_width == 0 ? encoding.width : 1;
    });
    const bool makes_input_again =
        task.regenerate && task.step != PC_STEP_GENERATE && task.step != PC_STEP_DIGEST;
    if ((widths != 8 && widths != 32) || makes_input_again) {
        return 0;
    }
    visit_encodings(task, task.step, [&](pc_encoding &encoding) { encoding.width = widths; });
    return widths;
}

const char *launch(const pc_task *given, pc_tally *tally, void *stream) {
    constexpr auto steps = std::make_integer_sequence<int, PC_STEP_COUNT>{};
    pc_task task = *given;
    const uint32_t width = unify_encodings(task);
    const auto kernel = width == 8    ? kernel_for<8>(task.step, steps)
                        : width == 32 ? kernel_for<32>(task.step, steps)
                                      : kernel_for<0>(task.step, steps);
    const uint64_t blocks = (task.end - task.begin + threads - 1) / threads;
    return pc::launch(kernel, {blocks < most_blocks ? blocks : most_blocks, threads},
                      static_cast<pc::stream_t>(stream), task, tally);
}

} // namespace

extern "C" __attribute__((visibility("default"))) pc_verifier primcheck_verifier() {
    return {PC_VERSION, sizeof(pc_task), launch};
}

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

template <pc_step Step>
__global__ __launch_bounds__(threads) void take_steps(PC_GRID_CONSTANT const pc_task task, pc_tally *total) {
    pc_tally own = {};
    const uint64_t stride = uint64_t{gridDim.x} * threads;
    for (uint64_t index = task.begin + uint64_t{blockIdx.x} * threads + threadIdx.x; index < task.end;
         index += stride) {
        pc_take_step(&task, Step, index, &own);
    }

    // Every thread has a sum, so the block adds those up first. Flaws are rare.
    __shared__ uint64_t sums[threads];
    sums[threadIdx.x] = own.sum;
    __syncthreads();
    if (threadIdx.x == 0) {
        uint64_t sum = 0;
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

template <int... Steps>
auto kernel_for(pc_step step, std::integer_sequence<int, Steps...>) {
    void (*const kernels[])(pc_task, pc_tally *) = {take_steps<static_cast<pc_step>(Steps)>...};
    return kernels[step];
}

const char *launch(const pc_task *task, pc_tally *tally, void *stream) {
    const uint64_t blocks = (task->end - task->begin + threads - 1) / threads;
    return pc::launch(kernel_for(task->step, std::make_integer_sequence<int, PC_STEP_COUNT>{}),
                      {blocks < most_blocks ? blocks : most_blocks, threads},
                      static_cast<pc::stream_t>(stream), *task, tally);
}

} // namespace

extern "C" __attribute__((visibility("default"))) pc_verifier primcheck_verifier() {
    return {PC_VERSION, sizeof(pc_task), launch};
}

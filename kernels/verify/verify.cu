// Makes a kernel of each step that harness/verify/ and the ops' steps.h define (see verify/task.h). A kernel
// has a thread for each index, and its threads share nothing but the tally.
#include "portable/atomic.h"
#include "portable/platform.h"

#include "verify/task.h"

#include <cstring>

namespace {

constexpr uint32_t threads = 256;

static_assert(sizeof(pc_task) + sizeof(pc_tally *) <= 4096, "HIP and older CUDA pass no more to a kernel");

// Enough to fill any device; each then strides on.
constexpr uint64_t most_blocks = 4096;

// The encodings that a step works on: those of its one array, or those of all keys and items.
template <class Task, class Visit>
__host__ __device__ __forceinline__ void visit_encodings(Task &task, uint32_t traits, Visit visit) {
    if (traits & PC_STEP_WRITES_INPUT) {
        visit(task.source.encoding);
        visit(task.source.pattern.encoding);
    }
    if (traits & PC_STEP_ON_ONE_ARRAY) {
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

template <class Step>
__device__ __forceinline__ pc_tally take_own_steps(const pc_task &task) {
    pc_tally own = {};
    const uint64_t stride = uint64_t{gridDim.x} * threads;
#pragma unroll 1
    for (uint64_t index = task.begin + uint64_t{blockIdx.x} * threads + threadIdx.x; index < task.end;
         index += stride) {
        Step::take(&task, index, &own);
        pc_note_first_flaw(&own, index);
    }
    return own;
}

// The steps are written for any type, on 128 bits. Where all are integers of one Width and the input is in
// memory, a copy of the task that says so in constants lets the compiler drop most of that. A Width of 0 is
// for any other task.
template <class Step, uint32_t Width>
__global__ __launch_bounds__(threads) void take_steps(PC_GRID_CONSTANT const pc_task task, pc_tally *total) {
    pc_tally own;
    if constexpr (Width == 0) {
        own = take_own_steps<Step>(task);
    } else {
        pc_task narrow = task;
        visit_encodings(narrow, Step::traits, [](pc_encoding &encoding) {
            encoding = {Width, 0, encoding.is_signed};
        });
        narrow.view.struct_bytes = 0;
#pragma unroll
        for (uint32_t slot = 0; slot < PC_SLOTS; slot++) {
            narrow.views[slot].struct_bytes = 0;
        }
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

using kernel_t = void (*)(pc_task, pc_tally *);

// The kernels of one step. Each adds itself to a list when the module is loaded.
struct step_kernels {
    const char *name;
    kernel_t any;
    kernel_t for_8_bits;
    kernel_t for_32_bits;
    const step_kernels *next;
};

const step_kernels *all_steps = nullptr;

template <class Step>
bool add_step(const char *name) {
    constexpr bool narrowed = (Step::traits & PC_STEP_NARROWED) != 0;
    static const step_kernels kernels = {name,
                                         take_steps<Step, 0>,
                                         take_steps < Step,
                                         narrowed ? 8 : 0 >,
                                         take_steps < Step,
                                         narrowed ? 32 : 0 >,
                                         all_steps};
    all_steps = &kernels;
    return true;
}

// The widths of the step's encodings, ORed. It is odd if the task is not of the kind that can be narrowed.
uint32_t widths_of(const pc_task &task) {
    uint32_t widths =
        (task.regenerate && !(task.step.traits & PC_STEP_ON_ONE_ARRAY)) || task.passed_over_count > 0;
    visit_encodings(task, task.step.traits, [&](const pc_encoding &encoding) {
        widths |= encoding.exponent_width == 0 ? encoding.width : 1;
    });
    for (const pc_view &view : task.views) {
        widths |= view.struct_bytes != 0;
    }
    return widths;
}

const char *launch(const pc_task *task, pc_tally *tally, void *stream) {
    const step_kernels *step = all_steps;
    while (step != nullptr && std::strcmp(step->name, task->step.name) != 0) {
        step = step->next;
    }
    if (step == nullptr) {
        return "the backend has no kernel for a step of the checks; rebuild it";
    }
    const uint32_t widths = widths_of(*task);
    const kernel_t kernel = widths == 8 ? step->for_8_bits : widths == 32 ? step->for_32_bits : step->any;
    const uint64_t blocks = (task->end - task->begin + threads - 1) / threads;
    return pc::launch(kernel, {blocks < most_blocks ? blocks : most_blocks, threads},
                      static_cast<pc::stream_t>(stream), *task, tally);
}

} // namespace

// Here a step becomes a type, so that each kernel has its step's function inlined.
#define PC_STEP(step, function, step_traits)                                                                 \
    struct step {                                                                                            \
        static constexpr uint32_t traits = step_traits;                                                      \
        __device__ __forceinline__ static void take(const pc_task *task, uint64_t index, pc_tally *tally) {  \
            function(task, index, tally);                                                                    \
        }                                                                                                    \
    };                                                                                                       \
    [[maybe_unused]] static const bool step##_added = add_step<step>(#step)

#include "verify/memory_steps.h"

// The build writes this. It includes the steps.h of each folder in harness/ops/.
#include "op_steps.h"

extern "C" __attribute__((visibility("default"))) pc_verifier primcheck_verifier() {
    return {PC_VERSION, sizeof(pc_task), launch};
}

// A module with the subjects of another, each slower by a share of its own time: a planted slowdown.
// SLOWED_MODULE is the other's path, and SLOWED_PERCENT the share.
#include "primcheck/module.h"

#include <cstdlib>
#include <dlfcn.h>
#include <utility>

namespace {

constexpr size_t most_subjects = 32;

pc_subject originals[most_subjects], slowed[most_subjects];
pc_subject *entries[most_subjects];
__device__ int64_t started;

__device__ int64_t nanoseconds() {
    int64_t now;
    asm volatile("mov.u64 %0, %globaltimer;" : "=l"(now));
    return now;
}

__global__ void note_start() {
    started = nanoseconds();
}

__global__ void linger(int64_t percent) {
    const int64_t now = nanoseconds();
    const int64_t end = now + min((now - started) * percent / 100, int64_t{1000000000});
    while (nanoseconds() < end) {
    }
}

template <size_t Place>
const char *run(const pc_call *call) {
    const auto stream = static_cast<cudaStream_t>(call->stream);
    note_start<<<1, 1, 0, stream>>>();
    const char *const problem = originals[Place].run(call);
    linger<<<1, 1, 0, stream>>>(atoi(getenv("SLOWED_PERCENT")));
    return problem;
}

template <size_t... Places>
pc_module slow_down(pc_module module, std::index_sequence<Places...>) {
    const char *(*const runs[])(const pc_call *) = {run<Places>...};
    size_t count = 0;
    for (; module.subjects_begin + count != module.subjects_end && count < most_subjects; count++) {
        originals[count] = slowed[count] = *module.subjects_begin[count];
        slowed[count].run = runs[count];
        entries[count] = &slowed[count];
    }
    module.subjects_begin = entries;
    module.subjects_end = entries + count;
    return module;
}

} // namespace

const pc_module *primcheck_module() {
    void *const library = dlopen(getenv("SLOWED_MODULE"), RTLD_NOW);
    const auto describe = reinterpret_cast<decltype(&primcheck_module)>(dlsym(library, "primcheck_module"));
    static const pc_module module = slow_down(*describe(), std::make_index_sequence<most_subjects>{});
    return &module;
}

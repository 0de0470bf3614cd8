// What the translator's output calls. harness/sim/source/rewrite.h shows that output.
#pragma once

#include "language.h"

#include <utility>

namespace pc_sim {

[[maybe_unused]] inline const bool faults_hidden = (pc_sim_hide_faults(), true);

// What stood between <<< and >>>. It is the thread's launch until the kernel that is called next takes it.
class launch {
  public:
    __attribute__((noinline))
    launch(dim3 grid, dim3 block, size_t shared_bytes = 0, pc_sim_stream *stream = nullptr)
        : kernel{nullptr, nullptr, 0, grid, block, shared_bytes, PC_SIM_WAVE_SIZE}, queue(stream),
          outer(pc_sim_swap_launch(this)) {
    }
    launch(const launch &) = delete;
    __attribute__((noinline)) ~launch() {
        pc_sim_swap_launch(outer);
    }

    void enqueue(void (*run)(const void *), const void *arguments, size_t argument_bytes,
                 bool ordered) const {
        // This launch may stand among the arguments of another.
        pc_sim_swap_launch(outer);
        pc_sim_kernel launched = kernel;
        launched.run = run;
        launched.arguments = arguments;
        launched.argument_bytes = argument_bytes;
#ifdef PC_SIM_AS_HIP
        // AMD's GPUs count the threads of each dimension in 32 bits.
        if (uint64_t{kernel.grid_size.x} * kernel.block_size.x > UINT32_MAX) {
            (void)pc_sim_keep(PC_SIM_INVALID_CONFIGURATION);
            return;
        }
#endif
        (void)(ordered ? pc_sim_enqueue_ordered_kernel : pc_sim_enqueue_kernel)(&launched, queue);
    }

  private:
    pc_sim_kernel kernel;
    pc_sim_stream *queue;
    const void *outer;
};

// As on a GPU, each thread gets the bytes of the parameters, and no constructor or destructor runs for them.
template <class Body>
__attribute__((no_sanitize("thread", "alignment"))) void run_body(const void *launched) {
    struct alignas(Body) parameters {
        unsigned char bytes[sizeof(Body)];
    } own = *static_cast<const parameters *>(launched);
    (*reinterpret_cast<Body *>(&own))();
}

// Without a launch, pc_sim_launch has started the thread. `file` holds the kernel's source. A library has
// thousands of kernels, so all that they share is kept out of their own code.
[[maybe_unused]] __attribute__((noinline, no_sanitize("thread", "alignment"))) static void
start_body(void (*run)(const void *), const void *body, size_t bytes, const char *file) {
    const auto *current = static_cast<const launch *>(pc_sim_swap_launch(nullptr));
    if (current == nullptr) {
        run(body);
    } else {
        const bool ordered = PC_SIM_ROCPRIM_NEEDS_ORDER && strstr(file, "/rocprim/device/") != nullptr;
        current->enqueue(run, body, bytes, ordered);
    }
}

// `body` is a kernel's, and has captured its parameters.
template <class Body>
PC_SIM_INLINE void start(Body &&body, const char *file = __builtin_FILE()) {
    static_assert(alignof(Body) <= PC_SIM_ARGUMENT_ALIGNMENT);
    start_body(run_body<Body>, &body, sizeof body, file);
}

template <class... Parameters, size_t... Indices>
void call_with(void (*kernel)(Parameters...), void **arguments, std::index_sequence<Indices...>) {
    kernel(*static_cast<Parameters *>(arguments[Indices])...);
}

// A function that is never compiled may hold assembly.
__attribute__((error("sim cannot run inline PTX or other assembly: leave sim out of BACKENDS in "
                     "primcheck_add_subject"))) void
inline_assembly();

// NVIDIA's GPUs shift every bit out when the count reaches the width, and kernels lean on that for lane
// masks. x86 uses only the count's low bits. `a >> b` becomes `a >> shift() >> b`, which groups
// alike, and so does `a >>= shift() = b` for `a >>= b`.

template <class Count>
struct counted {
    Count &&count;
};

struct shift {
    template <class Count>
    PC_SIM_INLINE constexpr counted<Count> operator=(Count &&count) const {
        return {static_cast<Count &&>(count)};
    }
};

template <class T>
struct shifted {
    T value;
};

template <class T>
constexpr bool is_integer = std::is_integral_v<std::decay_t<T>> || std::is_enum_v<std::decay_t<T>>;

template <class Result, class Count>
PC_SIM_INLINE constexpr bool empties(Count count) {
    return static_cast<uint32_t>(count) >= 8 * sizeof(Result);
}

#define PC_SIM_SHIFT(op, emptied)                                                                            \
    template <class T, std::enable_if_t<is_integer<T>, int> = 0>                                             \
    PC_SIM_INLINE constexpr shifted<T> operator op(T value, shift) {                                         \
        return {value};                                                                                      \
    }                                                                                                        \
    template <class T, std::enable_if_t<!is_integer<T>, int> = 0>                                            \
    PC_SIM_INLINE constexpr T &&operator op(T &&value, shift) {                                              \
        return static_cast<T &&>(value);                                                                     \
    }                                                                                                        \
    template <class T, class Count>                                                                          \
    PC_SIM_INLINE constexpr auto operator op(shifted<T> left, Count count) {                                 \
        using Result = decltype(left.value op count);                                                        \
        if constexpr (is_integer<Count> && std::is_integral_v<Result>) {                                     \
            if (empties<Result>(count)) {                                                                    \
                return emptied;                                                                              \
            }                                                                                                \
        }                                                                                                    \
        return left.value op count;                                                                          \
    }                                                                                                        \
    template <class T, class Count>                                                                          \
    PC_SIM_INLINE constexpr decltype(auto) operator op##=(T &&value, counted<Count> right) {                 \
        if constexpr (std::is_integral_v<std::decay_t<T>> && is_integer<Count>) {                            \
            return value = value op shift() op right.count;                                                  \
        } else {                                                                                             \
            return static_cast<T &&>(value) op## = static_cast<Count &&>(right.count);                       \
        }                                                                                                    \
    }

PC_SIM_SHIFT(<<, Result{0})
PC_SIM_SHIFT(>>, static_cast<Result>(left.value < 0 ? -1 : 0))

#undef PC_SIM_SHIFT

} // namespace pc_sim

#ifdef PC_SIM_AS_HIP
#define PC_SIM_LAUNCH_KERNEL hipLaunchKernel
#else
#define PC_SIM_LAUNCH_KERNEL cudaLaunchKernel
#endif

// The kernel must keep its type, which says what the arguments are.
template <class... Parameters>
pc_sim_status PC_SIM_LAUNCH_KERNEL(void (*kernel)(Parameters...), dim3 grid, dim3 block, void **arguments,
                                   size_t shared_bytes = 0, pc_sim_stream *stream = nullptr) {
    const pc_sim::launch current(grid, block, shared_bytes, stream);
    pc_sim::call_with(kernel, arguments, std::index_sequence_for<Parameters...>());
    return pc_sim_last_error(false);
}

#undef PC_SIM_LAUNCH_KERNEL

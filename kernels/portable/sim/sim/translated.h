// What the translator's output calls. harness/sim/source/rewrite.h shows that output.
#pragma once

#include "language.h"

#include <utility>

namespace pc_sim {

[[maybe_unused]] inline const bool faults_hidden = (pc_sim_hide_faults(), true);

using runner = void (*)(const void *);

// How much dynamic shared memory cudaFuncSetAttribute has allowed a kernel. A null `run` stands for any.
struct allowance {
    runner run;
    size_t dynamic_bytes;
    allowance *next;
};

inline allowance *allowances;

// Returns the link to the kernel's allowance, which may hold null. Kernels read these too, when they launch.
__attribute__((no_sanitize("thread"))) inline allowance **find_allowance(runner run) {
    allowance **link = &allowances;
    while (*link != nullptr && (*link)->run != run) {
        link = &(*link)->next;
    }
    return link;
}

inline void set_allowance(runner run, size_t dynamic_bytes) {
    allowance *&entry = *find_allowance(run);
    if (entry == nullptr) {
        entry = new allowance{run, 0, nullptr};
    }
    entry->dynamic_bytes =
        run == nullptr && entry->dynamic_bytes > dynamic_bytes ? entry->dynamic_bytes : dynamic_bytes;
}

// Tells the executor the kernel's limits, and says whether its dynamic shared memory alone is within them.
[[maybe_unused]] __attribute__((noinline, no_sanitize("thread"))) static bool
limit_shared(runner run, size_t dynamic_bytes) {
    constexpr size_t usual = (on_amd ? 64 : 48) << 10;
    const allowance *own = on_amd ? nullptr : *find_allowance(run);
    const allowance *any = on_amd ? nullptr : *find_allowance(nullptr);
    const bool opted_in = (own != nullptr && dynamic_bytes <= own->dynamic_bytes) ||
                          (any != nullptr && dynamic_bytes <= any->dynamic_bytes);
    pc_sim_limit_shared(run, usual, opted_in ? size_t{PC_SIM_MOST_SHARED_BYTES} : usual);
    return opted_in || (own == nullptr && dynamic_bytes <= usual);
}

// What stood between <<< and >>>. It is the thread's launch until the kernel that is called next takes it.
class launch {
  public:
    enum purpose {
        ordinary,
        cooperative,
        only_allowing // its shared memory, for later launches
    };

    __attribute__((noinline)) launch(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                     pc_sim_stream *stream = nullptr, purpose wanted = ordinary)
        : kernel{nullptr, nullptr, 0, grid, block, shared_bytes, PC_SIM_WAVE_SIZE}, queue(stream),
          kind(wanted), outer(pc_sim_swap_launch(this)) {
    }
    launch(const launch &) = delete;
    __attribute__((noinline)) ~launch() {
        pc_sim_swap_launch(outer);
    }

    void enqueue(runner run, const void *arguments, size_t argument_bytes) const {
        // This launch may stand among the arguments of another.
        pc_sim_swap_launch(outer);
        if (kind == only_allowing) {
            set_allowance(run, kernel.shared_bytes);
            return;
        }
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
        if (!limit_shared(run, kernel.shared_bytes)) {
            (void)pc_sim_keep(PC_SIM_INVALID_VALUE);
            return;
        }
        (void)(kind == cooperative ? pc_sim_enqueue_cooperative_kernel : pc_sim_enqueue_kernel)(&launched,
                                                                                                queue);
    }

  private:
    pc_sim_kernel kernel;
    pc_sim_stream *queue;
    purpose kind;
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

// Without a launch, pc_sim_launch has started the thread. A library has
// thousands of kernels, so all that they share is kept out of their own code.
[[maybe_unused]] __attribute__((noinline, no_sanitize("thread", "alignment"))) static void
start_body(runner run, const void *body, size_t bytes) {
    const auto *current = static_cast<const launch *>(pc_sim_swap_launch(nullptr));
    if (current == nullptr) {
        run(body);
    } else {
        current->enqueue(run, body, bytes);
    }
}

// `body` is a kernel's, and has captured its parameters.
template <class Body>
PC_SIM_INLINE void start(Body &&body) {
    static_assert(alignof(Body) <= PC_SIM_ARGUMENT_ALIGNMENT);
    start_body(run_body<Body>, &body, sizeof body);
}

template <class... Parameters, size_t... Indices>
void call_with(void (*kernel)(Parameters...), void **arguments, std::index_sequence<Indices...>) {
    kernel(*static_cast<Parameters *>(arguments[Indices])...);
}

// Only a call tells which body is the kernel's. Its arguments are zeros, which nothing uses.
template <class... Parameters>
void allow_shared_of(void (*kernel)(Parameters...), size_t dynamic_bytes) {
    alignas(PC_SIM_ARGUMENT_ALIGNMENT) unsigned char zeros[(sizeof(Parameters) + ... + 1)] = {};
    (void)zeros;
    const launch current(1, 1, dynamic_bytes, nullptr, launch::only_allowing);
    kernel(*reinterpret_cast<Parameters *>(zeros)...);
}

// Where the kernel has lost its type, the allowance is every kernel's.
template <class Kernel>
void allow_shared(Kernel kernel, size_t dynamic_bytes) {
    if constexpr (std::is_function_v<std::remove_pointer_t<Kernel>>) {
        allow_shared_of(kernel, dynamic_bytes);
    } else {
        set_allowance(nullptr, dynamic_bytes);
    }
}

// A function that is never compiled may hold assembly.
__attribute__((error("sim cannot run inline PTX or other assembly: leave sim out of BACKENDS in "
                     "primcheck_add_subject"))) void
inline_assembly();

// NVIDIA's GPUs shift every bit out when the count reaches the width, and kernels lean on that for lane
// masks. x86 uses only the count's low bits. `a >> b` becomes `a >> shift() >> b`, which groups
// alike, and so does `a >>= shift() = b` for `a >>= b`.

template <class T>
constexpr bool is_integer = std::is_integral_v<std::decay_t<T>> || std::is_enum_v<std::decay_t<T>>;

template <class Count>
struct counted {
    Count count;
};

struct shift {
    // An integer is copied, since no reference can bind to a bit field.
    template <class Count, std::enable_if_t<is_integer<Count>, int> = 0>
    PC_SIM_INLINE constexpr counted<Count> operator=(Count count) const {
        return {count};
    }
    template <class Count, std::enable_if_t<!is_integer<Count>, int> = 0>
    PC_SIM_INLINE constexpr counted<Count &&> operator=(Count &&count) const {
        return {static_cast<Count &&>(count)};
    }
};

template <class T>
struct shifted {
    T value;
};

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

// The kernel must keep its type, which says what the arguments are.
#define PC_SIM_LAUNCHER(name, purpose)                                                                       \
    template <class... Parameters>                                                                           \
    pc_sim_status name(void (*kernel)(Parameters...), dim3 grid, dim3 block, void **arguments,               \
                       size_t shared_bytes = 0, pc_sim_stream * stream = nullptr) {                          \
        const pc_sim::launch current(grid, block, shared_bytes, stream, pc_sim::launch::purpose);            \
        pc_sim::call_with(kernel, arguments, std::index_sequence_for<Parameters...>());                      \
        return pc_sim_last_error(false);                                                                     \
    }

#ifdef PC_SIM_AS_HIP
PC_SIM_LAUNCHER(hipLaunchKernel, ordinary)
PC_SIM_LAUNCHER(hipLaunchCooperativeKernel, cooperative)
#else
PC_SIM_LAUNCHER(cudaLaunchKernel, ordinary)
PC_SIM_LAUNCHER(cudaLaunchCooperativeKernel, cooperative)
#endif

#undef PC_SIM_LAUNCHER

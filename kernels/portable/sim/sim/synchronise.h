// Barriers, fences and atomics.
#pragma once

#include "language.h"

PC_SIM_INLINE void __syncthreads() {
    pc_sim_barrier(false);
}

PC_SIM_INLINE int __syncthreads_count(int predicate) {
    return static_cast<int>(pc_sim_barrier(predicate != 0).yes);
}

PC_SIM_INLINE int __syncthreads_and(int predicate) {
    return pc_sim_barrier(predicate != 0).no == 0;
}

PC_SIM_INLINE int __syncthreads_or(int predicate) {
    return pc_sim_barrier(predicate != 0).yes != 0;
}

PC_SIM_INLINE void __threadfence_block() {
    pc_sim_fence(false);
}

PC_SIM_INLINE void __threadfence() {
    pc_sim_fence(true);
}

PC_SIM_INLINE void __threadfence_system() {
    pc_sim_fence(true);
}

PC_SIM_INLINE void __nanosleep(unsigned) {
    pc_sim_sleep();
}

[[noreturn]] PC_SIM_INLINE void __trap() {
    pc_sim_trap();
}

namespace pc_sim {

template <class T>
PC_SIM_INLINE T atomic(pc_sim_atomic_op op, T *address, T value, T expected = T()) {
    static_assert(std::is_arithmetic_v<T>, "sim has atomics for integers, float and double");
    return from_bits<T>(pc_sim_atomic(op, address, sizeof(T), to_bits(value), to_bits(expected)));
}

} // namespace pc_sim

#define PC_SIM_ATOMIC(name, allowed, op)                                                                     \
    template <class T>                                                                                       \
    PC_SIM_INLINE std::enable_if_t<(allowed) && sizeof(T) >= 4, T> name(T *address, pc_sim::same<T> value) { \
        return pc_sim::atomic(op, address, value);                                                           \
    }

PC_SIM_ATOMIC(atomicAdd, true, std::is_integral_v<T> ? PC_SIM_ADD : PC_SIM_FLOAT_ADD)
PC_SIM_ATOMIC(atomicExch, true, PC_SIM_EXCHANGE)
PC_SIM_ATOMIC(atomicSub, std::is_integral_v<T>, PC_SIM_SUBTRACT)
PC_SIM_ATOMIC(atomicAnd, std::is_integral_v<T>, PC_SIM_AND)
PC_SIM_ATOMIC(atomicOr, std::is_integral_v<T>, PC_SIM_OR)
PC_SIM_ATOMIC(atomicXor, std::is_integral_v<T>, PC_SIM_XOR)
PC_SIM_ATOMIC(atomicMin, std::is_integral_v<T>, std::is_signed_v<T> ? PC_SIM_SIGNED_MIN : PC_SIM_MIN)
PC_SIM_ATOMIC(atomicMax, std::is_integral_v<T>, std::is_signed_v<T> ? PC_SIM_SIGNED_MAX : PC_SIM_MAX)
PC_SIM_ATOMIC(atomicInc, std::is_unsigned_v<T>, PC_SIM_INCREMENT)
PC_SIM_ATOMIC(atomicDec, std::is_unsigned_v<T>, PC_SIM_DECREMENT)

#undef PC_SIM_ATOMIC

template <class T>
PC_SIM_INLINE std::enable_if_t<std::is_integral_v<T>, T> atomicCAS(T *address, pc_sim::same<T> expected,
                                                                   pc_sim::same<T> value) {
    return pc_sim::atomic(PC_SIM_COMPARE_EXCHANGE, address, value, expected);
}

// The vector types.
#pragma once

#include "language.h"

namespace pc_sim {

template <class T>
constexpr bool is_vector = false;

} // namespace pc_sim

#define PC_SIM_VECTOR(name, parameters, ...)                                                                 \
    template <>                                                                                              \
    inline constexpr bool pc_sim::is_vector<name> = true;                                                    \
    inline name make_##name parameters {                                                                     \
        return {__VA_ARGS__};                                                                                \
    }

// Those of three parts stand apart, because uint3 is the executor's.
#define PC_SIM_VECTORS_BUT_3(name, T)                                                                        \
    struct name##1 {                                                                                         \
        T x;                                                                                                 \
    };                                                                                                       \
    struct alignas(2 * sizeof(T)) name##2 {                                                                  \
        T x, y;                                                                                              \
    };                                                                                                       \
    struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 {                                             \
        T x, y, z, w;                                                                                        \
    };                                                                                                       \
    PC_SIM_VECTOR(name##1, (T x), x)                                                                         \
    PC_SIM_VECTOR(name##2, (T x, T y), x, y)                                                                 \
    PC_SIM_VECTOR(name##3, (T x, T y, T z), x, y, z)                                                         \
    PC_SIM_VECTOR(name##4, (T x, T y, T z, T w), x, y, z, w)

#define PC_SIM_VECTORS(name, T)                                                                              \
    struct name##3 {                                                                                         \
        T x, y, z;                                                                                           \
    };                                                                                                       \
    PC_SIM_VECTORS_BUT_3(name, T)

PC_SIM_VECTORS(char, signed char)
PC_SIM_VECTORS(uchar, unsigned char)
PC_SIM_VECTORS(short, short)
PC_SIM_VECTORS(ushort, unsigned short)
PC_SIM_VECTORS(int, int)
PC_SIM_VECTORS_BUT_3(uint, unsigned)
PC_SIM_VECTORS(long, long)
PC_SIM_VECTORS(ulong, unsigned long)
PC_SIM_VECTORS(longlong, long long)
PC_SIM_VECTORS(ulonglong, unsigned long long)
PC_SIM_VECTORS(float, float)
PC_SIM_VECTORS(double, double)

#undef PC_SIM_VECTORS
#undef PC_SIM_VECTORS_BUT_3
#undef PC_SIM_VECTOR

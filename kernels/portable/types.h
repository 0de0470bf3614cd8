// From a call's pc_type to a C++ type, and back.
#pragma once

#include "portable/platform.h"

#include <type_traits>

#if defined(PC_BACKEND_HIP) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>
#define PC_BFLOAT16 hip_bfloat16
#else
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#define PC_BFLOAT16 __nv_bfloat16
#endif

namespace pc {

using f16 = __half;
using bf16 = PC_BFLOAT16;
using u128 = unsigned __int128;

// Stands for the value type of a call with keys alone.
struct no_value {};

// The struct types, which portable/structs.h defines.
template <pc_type Type, class Word, uint32_t Words>
struct structure;

// PC_NONE for any other type.
template <class T>
constexpr pc_type struct_type_of = PC_NONE;

template <pc_type Type, class Word, uint32_t Words>
constexpr pc_type struct_type_of<structure<Type, Word, Words>> = Type;

template <class T>
constexpr bool is_struct = struct_type_of<T> != PC_NONE;

template <class T>
constexpr pc_type type_of() {
    if constexpr (std::is_same_v<T, no_value> || is_struct<T>) {
        return struct_type_of<T>;
    } else if constexpr (std::is_same_v<T, f16>) {
        return PC_F16;
    } else if constexpr (std::is_same_v<T, bf16>) {
        return PC_BF16;
    } else if constexpr (std::is_floating_point_v<T>) {
        return sizeof(T) == 4 ? PC_F32 : PC_F64;
    } else if constexpr (sizeof(T) == 16) {
        return PC_U128;
    } else if constexpr (std::is_signed_v<T>) {
        return sizeof(T) == 1 ? PC_I8 : sizeof(T) == 2 ? PC_I16 : sizeof(T) == 4 ? PC_I32 : PC_I64;
    } else {
        return sizeof(T) == 1 ? PC_U8 : sizeof(T) == 2 ? PC_U16 : sizeof(T) == 4 ? PC_U32 : PC_U64;
    }
}

template <class T>
struct tag {
    using type = T;
};

template <class... Types>
struct type_list {};

using item_types = type_list<uint8_t, int8_t, uint16_t, int16_t, uint32_t, int32_t, uint64_t, int64_t, f16,
                             bf16, float, double>;

// Returns body(tag<T>{}) for the listed type that `type` names, or a reason for declining.
template <class... Types, class Body>
const char *with_type(type_list<Types...>, pc_type type, Body body) {
    const char *text = "not built for this type";
    (void)((type == type_of<Types>() && (text = body(tag<Types>{}), true)) || ...);
    return text;
}

// The unsigned integer as wide as T.
template <class T>
using bits_of = std::conditional_t<
    sizeof(T) == 1, uint8_t,
    std::conditional_t<
        sizeof(T) == 2, uint16_t,
        std::conditional_t<sizeof(T) == 4, uint32_t, std::conditional_t<sizeof(T) == 8, uint64_t, u128>>>>;

template <class To, class From>
__host__ __device__ inline To bit_cast(const From &from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    __builtin_memcpy(static_cast<void *>(&to), &from, sizeof to);
    return to;
}

// The call's initial value, where T is its output type.
template <class T>
T init_of(const pc_call &call) {
    if constexpr (is_struct<T>) {
        return T::of(call.init);
    } else {
        return bit_cast<T>(static_cast<bits_of<T>>(call.init));
    }
}

} // namespace pc

// Conversions of floats to integers, which on a GPU saturate.
#pragma once

#include "language.h"
#include "side.h"

#include <limits>

namespace pc_sim {

template <class Integer, class Float>
Integer saturate(Float value) {
    using limits = std::numeric_limits<Integer>;
    if (value != value) {
#ifdef PC_SIM_AS_HIP
        return 0;
#else
        return sizeof(Integer) == 8 || sizeof(Float) == 8 ? Integer{1} << (8 * sizeof(Integer) - 1) : 0;
#endif
    }
    return value >= static_cast<Float>(limits::max())   ? limits::max()
           : value <= static_cast<Float>(limits::min()) ? limits::min()
                                                        : static_cast<Integer>(value);
}

} // namespace pc_sim

// clang has an option that makes casts saturate. g++ has none, and its instructions do not show whether the
// integer is signed. But UBSan's check before each cast knows, and calls the function below if the value is
// out of range. That leaves a result, which the assembler's macros put in place of what the next conversion
// gives. g++ may have dropped that conversion, so the comparison that starts the next check forgets the
// result.
#ifndef __clang__

// The translator makes this word `asm`. The prefix `ds` does nothing but keep a macro from calling itself.
pc_sim_host_asm(R"(
    .macro pc_sim_replace_last operand, others:vararg
        .ifb \others
            leaq -128(%rsp), %rsp
            pushfq
            cmpb $0, pc_sim_cast_is_pending(%rip)
            cmovne pc_sim_cast_result(%rip), \operand
            movb $0, pc_sim_cast_is_pending(%rip)
            popfq
            leaq 128(%rsp), %rsp
        .else
            pc_sim_replace_last \others
        .endif
    .endm

    .irp precision, s, d
        .macro ucomis\precision operands:vararg
            movb $0, pc_sim_cast_is_pending(%rip)
            ds ucomis\precision \operands
        .endm
        .irp width, l, q
            .macro cvtts\precision\()2si\width operands:vararg
                cvtts\precision\()2si \operands
                pc_sim_replace_last \operands
            .endm
        .endr
    .endr
)");

#pragma GCC visibility push(hidden)
extern "C" {
__attribute__((used)) inline bool pc_sim_cast_is_pending;
__attribute__((used)) inline uint64_t pc_sim_cast_result;
}
#pragma GCC visibility pop

namespace pc_sim {

// These two are UBSan's.
struct cast_type {
    uint16_t kind;
    uint16_t
        information; // a float's bits; for an integer, 1 if it is signed, plus twice the log2 of its bits
};

struct cast_check {
    const char *file;
    uint32_t line;
    uint32_t column;
    const cast_type *from;
    const cast_type *to;
};

// The GPU's compilers convert to a narrow integer through one of 32 bits.
template <class Float>
uint64_t cast_result(Float value, bool is_signed, bool is_wide) {
    if (!is_wide) {
        return is_signed ? saturate<int32_t>(value) : saturate<uint32_t>(value);
    }
    // From 2^63 on, g++ inverts the top bit of what the instruction gives.
    return is_signed ? saturate<int64_t>(value) : saturate<uint64_t>(value) ^ uint64_t { value > 0 } << 63;
}

extern "C" __attribute__((weak, visibility("hidden"), no_sanitize("thread", "alignment"))) void
__wrap___ubsan_handle_float_cast_overflow(const cast_check *check, uint64_t bits) {
    const bool is_signed = check->to->information & 1;
    const int log_bits = check->to->information >> 1;
    if (!pc_sim_in_kernel() || log_bits > 6 || check->from->information > 64) {
        return;
    }
    pc_sim_cast_result =
        check->from->information == 32
            ? cast_result(__builtin_bit_cast(float, static_cast<uint32_t>(bits)), is_signed, log_bits == 6)
            : cast_result(__builtin_bit_cast(double, bits), is_signed, log_bits == 6);
    pc_sim_cast_is_pending = true;
}

} // namespace pc_sim

#endif

// The operators of scans and reductions, on 32- or 64-bit words. Which operator, and whether a word holds an
// integer or a float, are run-time values.
#pragma once

#include "keys.h"
#include "portable/tuning.h"
#include "workspace.h"

namespace pc::own {

// How items of one type lie in memory.
struct number_format {
    pc_type type;
    uint32_t bytes;
    uint64_t sign;
};

inline number_format format_of(pc_type type) {
    return {type, pc_type_bytes(type), sign_bit_of(type)};
}

template <class Word>
struct arithmetic {
    using real = std::conditional_t<sizeof(Word) == 4, float, double>;

    pc_operator with; // neither PC_ARGMIN nor PC_ARGMAX
    number_format result;
    bool floating;
    uint64_t identity_bits; // of the result type
    uint64_t *junk;         // for PC_CHECKED

    __device__ Word widen(uint64_t bits, const number_format &format) const {
        switch (format.type) {
        case PC_F16:
            return from_real(static_cast<float>(bit_cast<f16>(static_cast<uint16_t>(bits))));
        case PC_BF16:
            return from_real(static_cast<float>(bit_cast<bf16>(static_cast<uint16_t>(bits))));
        case PC_F32:
            return from_real(bit_cast<float>(static_cast<uint32_t>(bits)));
        default:
            // Extends the sign, and leaves 64 bits as they are.
            return static_cast<Word>((bits ^ format.sign) - format.sign);
        }
    }

    __device__ uint64_t narrow(Word word) const {
        switch (result.type) {
        case PC_F16:
            return bit_cast<uint16_t>(f16(static_cast<float>(to_real(word))));
        case PC_BF16:
            return bit_cast<uint16_t>(bf16(static_cast<float>(to_real(word))));
        case PC_F32:
            return bit_cast<uint32_t>(static_cast<float>(to_real(word)));
        default:
            return word;
        }
    }

    __device__ Word identity() const {
        return widen(identity_bits, result);
    }

    __device__ Word load(const void *items, const number_format &format, uint64_t index) const {
        return widen(load_bits(items, format.bytes, index), format);
    }

    __device__ void store(void *items, uint64_t index, Word word) const {
        store_bits(items, result.bytes, index, narrow(word));
    }

    __device__ bool less(Word a, Word b) const {
        if (floating) {
            return to_real(a) < to_real(b);
        }
        using signed_word = std::make_signed_t<Word>;
        return result.sign != 0 ? static_cast<signed_word>(a) < static_cast<signed_word>(b) : a < b;
    }

    __device__ bool is_nan(Word word) const {
        return floating && to_real(word) != to_real(word);
    }

    // With this inlined into a chain of 20 calls, nvcc 13.0 takes all memory and never finishes.
    PC_OUT_OF_LINE __device__ Word operator()(Word first, Word second) const {
        switch (with) {
        case PC_SUM:
            return floating ? from_real(to_real(first) + to_real(second)) : first + second;
        case PC_MIN:
            return less(second, first) || is_nan(second) ? second : first;
        case PC_MAX:
            return less(first, second) || is_nan(second) ? second : first;
        case PC_CHECKED:
            return on_halves(checked{junk}, first, second);
        default:
            return on_halves(affine{}, first, second);
        }
    }

    template <class Operator>
    __device__ Word on_halves(Operator apply, Word first, Word second) const {
        switch (result.bytes) {
        case 1:
            return apply(static_cast<uint8_t>(first), static_cast<uint8_t>(second));
        case 2:
            return apply(static_cast<uint16_t>(first), static_cast<uint16_t>(second));
        default:
            return apply(first, second);
        }
    }

    __device__ static real to_real(Word word) {
        return bit_cast<real>(word);
    }

    __device__ static Word from_real(real number) {
        return bit_cast<Word>(number);
    }
};

// Float minima and maxima start from infinity.
inline uint64_t identity_of(pc_operator with, pc_type type) {
    const uint32_t bits = 8 * pc_type_bytes(type);
    const uint64_t sign = sign_bit_of(type);
    switch (with) {
    case PC_SUM:
        return 0;
    case PC_MIN:
        return pc_type_is_float(type) ? infinity_of(type) : (UINT64_MAX >> (64 - bits)) ^ sign;
    case PC_MAX:
        return sign | infinity_of(type);
    case PC_CHECKED:
        return UINT64_MAX >> (64 - bits / 2) << (bits / 2);
    default:
        return uint64_t{1} << (bits / 2);
    }
}

template <class Word>
arithmetic<Word> arithmetic_of(pc_operator with, pc_type result, uint64_t *junk = nullptr) {
    return {with, format_of(result), pc_type_is_float(result), identity_of(with, result), junk};
}

// Returns body(combine), with the narrowest arithmetic that holds the scan's output type.
template <class Body>
const char *with_arithmetic(const pc_call &call, Body body) {
    if (pc_type_bytes(call.item_out) == 8) {
        return body(arithmetic_of<uint64_t>(call.with, call.item_out, call.junk_out));
    }
    return body(arithmetic_of<uint32_t>(call.with, call.item_out, call.junk_out));
}

// The `accept` of a subject that takes every call, and computes with this arithmetic.
inline const char *accept_arithmetic(const pc_call *call, pc_contract *contract) {
    contract->propagates_nans = true;
    contract->allows_checked = true;
    return accept_all(call, contract);
}

// The arrays and parameters of one scan.
struct scan_request {
    const void *in;
    number_format format; // of `in`
    void *out;
    uint64_t n;
    bool exclusive;
    uint64_t init_bits; // of the result type
};

inline scan_request request_of(const pc_call &call) {
    return {call.items_in, format_of(call.item), call.items_out, call.n, call.exclusive, call.init};
}

struct plus {
    template <class T>
    __device__ T operator()(T a, T b) const {
        return a + b;
    }
};

} // namespace pc::own

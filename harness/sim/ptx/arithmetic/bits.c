/* Moves, logic, shifts, bit fields and permutations of bytes. */
#include "sim/ptx/arithmetic/form.h"

/* A count of the type's width or more shifts every bit out. */
static inline uint64_t shifted_left(uint64_t value, uint64_t count) {
    return (value << (count & 63)) & -(uint64_t)((count & 0xffffffc0) == 0);
}

static inline uint64_t shifted_right(uint64_t value, uint64_t count) {
    return (value >> (count & 63)) & -(uint64_t)((count & 0xffffffc0) == 0);
}

static inline uint64_t shifted_right_signed(uint64_t extended, uint64_t count) {
    const uint64_t signs = -(extended >> 63);
    return shifted_right(extended ^ signs, count) ^ signs;
}

static inline uint64_t field_mask(uint64_t length) {
    return ~shifted_left(UINT64_MAX, length);
}

/* The manual says that only 8 bits of a field's position and length count. On the GPU, all do for 64-bit
 * types. */
static inline uint64_t field_number(pc_ptx_number_type type, uint64_t value) {
    return value & (type.bits == 64 ? UINT32_MAX : UINT8_MAX);
}

static inline uint64_t count_ones(uint64_t value) {
    return (uint64_t)__builtin_popcountll(value);
}

static inline uint64_t significant_bits(uint64_t value) {
    return value ? 64 - (uint64_t)__builtin_clzll(value) : 0;
}

static inline uint64_t inserted(uint64_t field, uint64_t base, uint64_t position, uint64_t length) {
    return base ^ ((base ^ shifted_left(field, position)) & shifted_left(field_mask(length), position));
}

static inline uint64_t clamped_or_wrapped(const pc_ptx_form *form, uint64_t count) {
    const uint64_t clamps = -(uint64_t)((count & (pc_ptx_has(form, PC_PTX_CLAMP) ? 0xffffffe0 : 0)) != 0);
    return (count & 31 & ~clamps) | (32 & clamps);
}

static inline uint64_t joined(uint64_t lower, uint64_t upper) {
    return upper << 32 | (lower & UINT32_MAX);
}

static inline uint64_t swapped(uint64_t value, int distance, uint64_t lower_parts) {
    return (value & lower_parts) << distance | (value >> distance & lower_parts);
}

static inline uint64_t reversed(uint64_t value) {
    value = swapped(__builtin_bswap64(value), 4, 0x0f0f0f0f0f0f0f0f);
    return swapped(swapped(value, 2, 0x3333333333333333), 1, 0x5555555555555555);
}

PC_PTX_LOOP(move, a)
PC_PTX_LOOP(bitwise_not, ~a)
PC_PTX_LOOP(bitwise_and, (a & b))
PC_PTX_LOOP(bitwise_or, a | b)
PC_PTX_LOOP(bitwise_xor, a ^ b)
PC_PTX_LOOP(logical_not, pc_ptx_extend(type, a) == 0)
PC_PTX_LOOP(choose, b ^ ((a ^ b) & -(c & 1)))
PC_PTX_LOOP(shift_left, shifted_left(a, b))
PC_PTX_LOOP(shift_right, shifted_right(a &pc_ptx_low_bits(type.bits), b))
PC_PTX_LOOP(shift_right_signed, shifted_right_signed(pc_ptx_extend(type, a), b))
PC_PTX_LOOP(extract, shifted_right(a &pc_ptx_low_bits(type.bits), field_number(type, b)) &
                         field_mask(field_number(type, c)))
PC_PTX_LOOP(insert, inserted(a, b, field_number(type, c), field_number(type, d)))
PC_PTX_LOOP(make_mask, field_mask(clamped_or_wrapped(form, b)) << clamped_or_wrapped(form, a))
PC_PTX_LOOP(funnel_left, joined(a, b) << clamped_or_wrapped(form, c) >> 32)
PC_PTX_LOOP(funnel_right, joined(a, b) >> clamped_or_wrapped(form, c))
PC_PTX_LOOP(shift_left_and_add, (a << clamped_or_wrapped(form, b)) + c)
PC_PTX_LOOP(shift_right_and_add, ((a & UINT32_MAX) >> clamped_or_wrapped(form, b)) + c)
PC_PTX_LOOP(reverse, reversed(a) >> (64 - type.bits))
PC_PTX_LOOP(leading_zeros, type.bits - significant_bits(a & pc_ptx_low_bits(type.bits)))
PC_PTX_LOOP(population, count_ones(a &pc_ptx_low_bits(type.bits)))

static uint64_t low_field(pc_ptx_number_kind kind, uint64_t value, uint64_t length) {
    const pc_ptx_number_type field = {.kind = kind, .bits = length < 64 ? (uint32_t)length : 64};
    return length ? pc_ptx_extend(field, value) : 0;
}

static uint64_t extract_signed(const pc_ptx_form *form, const uint64_t *in) {
    const pc_ptx_number_type type = form->result;
    return low_field(type.kind, shifted_right_signed(in[0], field_number(type, in[1])),
                     field_number(type, in[2]));
}

static uint64_t extend_field(const pc_ptx_form *form, const uint64_t *in) {
    return low_field(form->result.kind, in[0], clamped_or_wrapped(form, in[1]));
}

static uint64_t find_highest(const pc_ptx_form *form, const uint64_t *in) {
    const uint64_t length =
        significant_bits(pc_ptx_integer_value(form->sources[0], in[0]) < 0 ? ~in[0] : in[0]);
    return length && pc_ptx_has(form, PC_PTX_SHIFTAMT) ? form->sources[0].bits - length : length - 1;
}

static uint64_t find_nth(const pc_ptx_form *form, const uint64_t *in) {
    (void)form;
    const int64_t offset = (int64_t)in[2];
    if (offset == INT32_MIN) {
        return 0;
    }
    if (offset == 0) {
        return in[1] < 32 && (in[0] >> in[1] & 1) ? in[1] : UINT64_MAX;
    }
    const int64_t step = offset > 0 ? 1 : -1;
    int64_t found = 0;
    for (uint64_t position = in[1]; position < 32; position += (uint64_t)step) {
        found += in[0] >> position & 1 ? step : 0;
        if (found == offset) {
            return position;
        }
    }
    return UINT64_MAX;
}

static uint64_t permute(const pc_ptx_form *form, const uint64_t *in) {
    const uint64_t bytes = joined(in[0], in[1]);
    const uint64_t selectors = form->mode ? form->mode >> 16 * (in[2] & 3) : in[2];
    uint64_t result = 0;
    for (int i = 0; i < 4; i++) {
        const uint64_t selector = selectors >> 4 * i;
        const uint64_t byte = bytes >> 8 * (selector & 7) & 0xff;
        result |= (selector & 8 ? (byte >> 7) * 0xff : byte) << 8 * i;
    }
    return result;
}

static void look_up(const pc_ptx_formula *formula, pc_ptx_lanes *const *results,
                    const pc_ptx_lanes *const *sources) {
    for (int lane = 0; lane < PC_PTX_LANES; lane++) {
        const uint64_t a = sources[0]->of[lane];
        const uint64_t b = sources[1]->of[lane];
        const uint64_t c = sources[2]->of[lane];
        uint64_t result = 0;
        for (int row = 0; row < 8; row++) {
            const uint64_t matches = (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
            result |= matches & -(sources[3]->of[lane] >> row & 1);
        }
        if (formula->result_count == 2) {
            const uint64_t any = (uint32_t)result != 0;
            const uint64_t other = sources[4]->of[lane];
            results[1]->of[lane] =
                pc_ptx_has(pc_ptx_form_of(formula), PC_PTX_AND) ? any & other : any | other;
        }
        results[0]->of[lane] = result;
    }
}

#define BITS "b16|b32|b64"
#define ANY BITS "|u16|u32|u64|s16|s32|s64|f32|f64"

const pc_ptx_rule pc_ptx_bit_rules[] = {
    {"mov pred|" ANY, "0=0", move, .bitwise = true},
    {"selp " ANY, "0=00p", choose, .bitwise = true},

    {"not pred|" BITS, "0=0", bitwise_not, .bitwise = true},
    {"and pred|" BITS, "0=00", bitwise_and, .bitwise = true},
    {"or pred|" BITS, "0=00", bitwise_or, .bitwise = true},
    {"xor pred|" BITS, "0=00", bitwise_xor, .bitwise = true},
    {"cnot " BITS, "0=0", .compute = logical_not},
    {"lop3 b32", "0=000u", look_up, .bitwise = true},
    {"lop3 and|or b32", "0p=000up", .compute = look_up},

    {"shl " BITS, "0=0u", shift_left, .bitwise = true},
    {"shr u16|u32|u64|" BITS, "0=0u", shift_right, .bitwise = true},
    {"shr s16|s32|s64", "0=0u", shift_right_signed, .bitwise = true},
    {"shf l clamp|wrap b32", "0=00u", funnel_left, .bitwise = true},
    {"shf r clamp|wrap b32", "0=00u", funnel_right, .bitwise = true},
    {"vshl u32 u32 u32 clamp|wrap add", "0=120", shift_left_and_add, .bitwise = true},
    {"vshr u32 u32 u32 clamp|wrap add", "0=120", shift_right_and_add, .bitwise = true},

    {"bfe u32|u64", "0=0uu", extract, .bitwise = true},
    {"bfe s32|s64", "0=0uu", .scalar = extract_signed, .bitwise = true},
    {"bfi b32|b64", "0=00uu", insert, .bitwise = true},
    {"bmsk clamp|wrap b32", "0=uu", .compute = make_mask},
    {"szext clamp|wrap u32|s32", "0=0u", .scalar = extend_field, .bitwise = true},
    {"brev b32|b64", "0=0", reverse, .bitwise = true},
    {"prmt b32 f4e|b4e|rc8|ecl|ecr|rc16|", "0=000", .scalar = permute, .bitwise = true},

    {"popc b32|b64", "u=0", .compute = population},
    {"clz b32|b64", "u=0", .compute = leading_zeros},
    {"bfind shiftamt| u32|s32|u64|s64", "u=0", .scalar = find_highest},
    {"fns b32", "0=0us", .scalar = find_nth},
    {0},
};

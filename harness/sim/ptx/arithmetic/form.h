/* A form is an opcode with its modifiers and types, such as "add.rn.ftz.f32". Each other file of this folder
 * has a table of rules, which say what forms there are and how to compute them. */
#ifndef PRIMCHECK_SIM_PTX_ARITHMETIC_FORM_H
#define PRIMCHECK_SIM_PTX_ARITHMETIC_FORM_H

#include "sim/ptx/arithmetic/formula.h"

#include <stddef.h>

typedef enum pc_ptx_number_kind {
    PC_PTX_UNSIGNED_NUMBER,
    PC_PTX_SIGNED_NUMBER,
    PC_PTX_FLOAT_NUMBER,
} pc_ptx_number_kind;

/* A packed type, such as f16x2, is described by one of its halves. */
typedef struct pc_ptx_number_type {
    pc_ptx_number_kind kind;
    uint32_t bits;
    uint32_t fraction_bits;
    bool packed;
    bool lacks_infinity; /* its highest exponent holds numbers too, and one NaN */
} pc_ptx_number_type;

/* The modifiers that change a result. With no rounding among them, it is to the nearest and ties go to even.
 */
enum {
    PC_PTX_TO_ZERO = 1 << 0,
    PC_PTX_DOWN = 1 << 1,
    PC_PTX_UP = 1 << 2,
    PC_PTX_TIES_AWAY = 1 << 3,
    PC_PTX_FTZ = 1 << 4,
    PC_PTX_SAT = 1 << 5,
    PC_PTX_SATFINITE = 1 << 6,
    PC_PTX_RELU = 1 << 7,
    PC_PTX_NAN = 1 << 8,
    PC_PTX_XORSIGN = 1 << 9,
    PC_PTX_HI = 1 << 10,
    PC_PTX_CLAMP = 1 << 11,
    PC_PTX_SHIFTAMT = 1 << 12,
    PC_PTX_AND = 1 << 13,
    PC_PTX_OR = 1 << 14,
    PC_PTX_XOR = 1 << 15,
    PC_PTX_ADD = 1 << 16,
};

/* How two numbers can compare, and what `testp` can find. */
enum {
    PC_PTX_LESS = 1,
    PC_PTX_EQUAL = 2,
    PC_PTX_GREATER = 4,
    PC_PTX_UNORDERED = 8,

    PC_PTX_NORMAL = 1,
    PC_PTX_SUBNORMAL = 2,
    PC_PTX_INFINITE = 4,
    PC_PTX_NOT_A_NUMBER = 8,
};

typedef struct pc_ptx_form pc_ptx_form;

/* Computes one lane, or one half of it if the first source is packed. Each source is extended to 64 bits. */
typedef uint64_t pc_ptx_scalar(const pc_ptx_form *form, const uint64_t *in);

struct pc_ptx_form {
    pc_ptx_formula formula;
    pc_ptx_scalar *scalar;
    pc_ptx_number_type result;
    pc_ptx_number_type sources[PC_PTX_FORMULA_SOURCES];
    uint32_t modifiers;
    uint64_t mode; /* the outcomes for which a comparison or test holds, or the four selectors of a mode of
                      `prmt` */
};

/* A table of rules ends with an empty one. The first rule that matches an opcode counts. */
typedef struct pc_ptx_rule {
    /* One choice for each word, as in "add|sub ftz| f32". A choice that ends in `|` may be left out. */
    const char *pattern;

    /* A letter for each result, `=`, and one for each source. 0 to 2 are the opcode's types in order, w is
     * twice as wide as type 0, u is u32, s is s32, p is a predicate and c is the carry. */
    const char *operands;

    /* A rule has one of these. */
    pc_ptx_compute *compute;
    pc_ptx_scalar *scalar;

    bool bitwise;
} pc_ptx_rule;

extern const pc_ptx_rule pc_ptx_integer_rules[];
extern const pc_ptx_rule pc_ptx_bit_rules[];
extern const pc_ptx_rule pc_ptx_comparison_rules[];
extern const pc_ptx_rule pc_ptx_float_rules[];
extern const pc_ptx_rule pc_ptx_approximation_rules[];
extern const pc_ptx_rule pc_ptx_conversion_rules[];

/* Fills in the form if the opcode matches the rule. */
bool pc_ptx_match_rule(const pc_ptx_rule *rule, const char *opcode, pc_ptx_form *form);

/* Writes the opcode with this number among those that the rule matches, or returns false if there are fewer.
 */
bool pc_ptx_spell_rule(const pc_ptx_rule *rule, size_t number, char opcode[static PC_PTX_OPCODE_BYTES]);

static inline const pc_ptx_form *pc_ptx_form_of(const pc_ptx_formula *formula) {
    return (const pc_ptx_form *)formula;
}

static inline bool pc_ptx_has(const pc_ptx_form *form, uint32_t modifiers) {
    return (form->modifiers & modifiers) != 0;
}

static inline uint64_t pc_ptx_top_bit(pc_ptx_number_type type) {
    return UINT64_C(1) << (type.bits - 1);
}

/* The bit that extending a value of the type repeats, or 0 if it is extended with zeros. */
static inline uint64_t pc_ptx_extended_bit(pc_ptx_number_type type) {
    return type.kind == PC_PTX_SIGNED_NUMBER ? pc_ptx_top_bit(type) : 0;
}

static inline uint64_t pc_ptx_extend(pc_ptx_number_type type, uint64_t value) {
    const uint64_t sign = pc_ptx_extended_bit(type);
    return ((value & pc_ptx_low_bits(type.bits)) ^ sign) - sign;
}

/* A value that orders as the integer does. The bits above its type do not count. */
static inline int64_t pc_ptx_rank(pc_ptx_number_type type, uint64_t value) {
    return (int64_t)((value ^ pc_ptx_extended_bit(type) ^ pc_ptx_top_bit(type)) << (64 - type.bits));
}

/* The integer of the type that is nearest to the value. */
static inline uint64_t pc_ptx_saturate(pc_ptx_number_type type, __int128 value) {
    const __int128 least = -(__int128)pc_ptx_extended_bit(type);
    const __int128 most = least + pc_ptx_low_bits(type.bits);
    return (uint64_t)(value < least ? least : value > most ? most : value);
}

/* The number that an extended integer stands for. */
static inline __int128 pc_ptx_integer_value(pc_ptx_number_type type, uint64_t extended) {
    return type.kind == PC_PTX_SIGNED_NUMBER ? (__int128)(int64_t)extended : (__int128)extended;
}

/* Goes before a loop over the lanes. Two registers are the same or apart, so no lane depends on another. */
#ifdef __clang__
#define PC_PTX_INDEPENDENT
#else
#define PC_PTX_INDEPENDENT _Pragma("GCC ivdep") _Pragma("GCC unroll 8")
#endif

/* Defines a pc_ptx_compute for an instruction that kernels spend their time in, as a loop that the compiler
 * vectorises. The expression may use the `form`, the sources `a` to `d`, which are not extended, and the
 * first one's `type`. */
#define PC_PTX_LOOP(name, expression)                                                                        \
    PC_PTX_VECTORISED static void name(const pc_ptx_formula *formula, pc_ptx_lanes *const *results,          \
                                       const pc_ptx_lanes *const *sources) {                                 \
        const pc_ptx_form *form = pc_ptx_form_of(formula);                                                   \
        __attribute__((unused)) const pc_ptx_number_type type = form->sources[0];                            \
        PC_PTX_INDEPENDENT                                                                                   \
        for (int lane = 0; lane < PC_PTX_LANES; lane++) {                                                    \
            __attribute__((unused)) const uint64_t a = sources[0]->of[lane], b = sources[1]->of[lane],       \
                                                   c = sources[2]->of[lane], d = sources[3]->of[lane];       \
            results[0]->of[lane] = (expression);                                                             \
        }                                                                                                    \
    }

#endif

/* The PTX instructions that compute a value from other values, and touch neither memory nor other lanes. Each
 * gives what an NVIDIA GPU gives. */
#ifndef PRIMCHECK_SIM_PTX_ARITHMETIC_FORMULA_H
#define PRIMCHECK_SIM_PTX_ARITHMETIC_FORMULA_H

#include <stdbool.h>
#include <stdint.h>

enum {
    PC_PTX_LANES = 32,
    PC_PTX_FORMULA_SOURCES = 5,
    PC_PTX_OPCODE_BYTES = 48, /* enough for any that has a formula */
};

/* One register of all the lanes of a wave. A value lies in the low bits, and the bits above its type may hold
 * anything. A predicate is a value of one bit. */
typedef struct pc_ptx_lanes {
    _Alignas(32) uint64_t of[PC_PTX_LANES];
} pc_ptx_lanes;

/* For a static function that loops over lanes. It gets a second form, for CPUs with AVX2. */
#define PC_PTX_VECTORISED __attribute__((target_clones("avx2", "default")))

static inline uint64_t pc_ptx_low_bits(uint64_t count) {
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

typedef struct pc_ptx_formula pc_ptx_formula;

/* Computes all 32 lanes, so no value may make it trap. A result may be the same register as a source. There
 * are always two results to write to, and five sources to read. */
typedef void pc_ptx_compute(const pc_ptx_formula *formula, pc_ptx_lanes *const *results,
                            const pc_ptx_lanes *const *sources);

/* Sources are in the instruction's order, with a carry that it reads last. The second result is the carry
 * that it writes, or else what follows the `|` of its destination. */
struct pc_ptx_formula {
    pc_ptx_compute *compute;
    uint8_t source_count;
    uint8_t result_count;
    uint8_t source_bits[PC_PTX_FORMULA_SOURCES];
    uint8_t result_bits[2];
    bool reads_carry;
    bool writes_carry;

    /* Whether inverting some bits of the sources shows which bits of the result depend on them. That holds
     * for moves, logic, shifts, selp, and integer sums, products and conversions that wrap. It does not hold
     * for comparisons, minima, counts of bits, divisions, saturation or floats. */
    bool bitwise;
};

/* Returns the formula of an opcode such as "cvt.rzi.u32.f32", whose modifiers may come in any order, or NULL
 * if sim lacks it or any of its modifiers. A formula lasts as long as the process. `mov` is only the plain
 * copy. What `cvt` gives is extended to 64 bits, since its register may be wider. */
const pc_ptx_formula *pc_ptx_find_formula(const char *opcode);

/* Visits each opcode that has a formula once, with its modifiers in one order. */
void pc_ptx_list_formulas(void (*visit)(const char *opcode, void *context), void *context);

#endif

#include "tests/sim/arithmetic/agreement.h"

#include "sim/ptx/arithmetic/real.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static bool is_approximate(const char *opcode) {
    return strstr(opcode, ".approx") || strstr(opcode, ".full");
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* The errors that the PTX manual states. It states none for f64, whose coarse forms have 20 bits of fraction.
 */
static double allowed_error(const char *opcode, pc_ptx_number_type type, double source, double result) {
    const double least = pc_ptx_real_value(type, 0, 1);
    const double unit = fmax(ldexp(1, ilogb(fmax(fabs(result), least)) - (int)type.fraction_bits), least);
    const bool is_bf16 = type.fraction_bits == 7;
    if (type.bits == 64) {
        return strstr(opcode, ".ftz") ? 0x1p32 * unit : unit;
    }
    if (starts_with(opcode, "rcp")) {
        return unit;
    }
    if (starts_with(opcode, "div") || (starts_with(opcode, "ex2") && type.bits == 32)) {
        return 2 * unit;
    }
    /* The rest are errors from the true value, which sim rounds. */
    double error;
    if (starts_with(opcode, "sin") || starts_with(opcode, "cos")) {
        error = fabs(source) <= 2 * M_PI ? exp2(-20.5) : fabs(source) <= 100 * M_PI ? exp2(-14.7) : 2;
    } else if (starts_with(opcode, "lg2")) {
        error = 0x1p-22 * fmax(fabs(result), 1);
    } else if (starts_with(opcode, "ex2")) {
        error = fmax(exp2(is_bf16 ? -7 : -9.9) * result, least);
    } else if (starts_with(opcode, "tanh")) {
        error = type.bits == 32 ? 0x1p-11 * fabs(result) : exp2(is_bf16 ? -8 : -10.987);
    } else {
        error = exp2(starts_with(opcode, "sqrt") ? -23 : -22.9) * result;
    }
    return error + unit / 2;
}

/* Zeros, infinities and NaNs among the sources must give the same bits, and so must a result that is not
 * finite. */
static bool is_close(const char *opcode, const pc_ptx_form *form, const uint64_t *sources, uint64_t sim,
                     uint64_t gpu) {
    const pc_ptx_number_type type = form->result;
    if (pc_ptx_extend(type, sim) == pc_ptx_extend(type, gpu)) {
        return true;
    }
    for (int i = 0; i < form->formula.source_count; i++) {
        const double source = pc_ptx_real_source(form, sources, i);
        if (source == 0 || !isfinite(source)) {
            return false;
        }
    }
    const double result = pc_ptx_real_value(type, 0, sim);
    return isfinite(result) && fabs(result - pc_ptx_real_value(type, 0, gpu)) <=
                                   allowed_error(opcode, type, pc_ptx_real_source(form, sources, 0), result);
}

static bool approximation_agrees(const char *opcode, const operands *in, int number, uint64_t sim,
                                 uint64_t gpu) {
    const pc_ptx_form *form = pc_ptx_form_of(pc_ptx_find_formula(opcode));
    for (unsigned shift = 0; shift < form->formula.result_bits[0]; shift += form->result.bits) {
        const uint64_t sources[PC_PTX_FORMULA_SOURCES] = {in->of[0][number] >> shift,
                                                          in->of[1][number] >> shift};
        if (!is_close(opcode, form, sources, sim >> shift, gpu >> shift)) {
            return false;
        }
    }
    return true;
}

bool case_agrees(const char *opcode, const operands *in, const outcomes *sim, const outcomes *gpu,
                 int number) {
    if (is_approximate(opcode)) {
        return approximation_agrees(opcode, in, number, sim->of[0][number], gpu->of[0][number]);
    }
    return sim->of[0][number] == gpu->of[0][number] && sim->of[1][number] == gpu->of[1][number];
}

/* The case that is an approximate form's sample of this number, or CASES after the last. */
static int sampled_case(const char *opcode, int sample) {
    if (pc_ptx_find_formula(opcode)->source_count == 1) {
        return sample < 128 ? sample : CASES;
    }
    return 11 * sample < CASES ? 11 * sample : CASES;
}

static uint64_t digest(const outcomes *results) {
    return XXH3_64bits(results, sizeof *results);
}

void write_line(FILE *record, const char *opcode, const outcomes *gpu) {
    fputs(opcode, record);
    if (is_approximate(opcode)) {
        for (int i = 0, number; (number = sampled_case(opcode, i)) < CASES; i++) {
            fprintf(record, " %" PRIx64, gpu->of[0][number]);
        }
    } else {
        fprintf(record, " %016" PRIx64, digest(gpu));
    }
    fputc('\n', record);
}

bool line_agrees(const char *opcode, const operands *in, const outcomes *sim, const char *recorded) {
    if (!is_approximate(opcode)) {
        return strtoull(recorded, NULL, 16) == digest(sim);
    }
    for (int i = 0, number; (number = sampled_case(opcode, i)) < CASES; i++) {
        char *end;
        const uint64_t gpu = strtoull(recorded, &end, 16);
        if (end == recorded || !approximation_agrees(opcode, in, number, sim->of[0][number], gpu)) {
            return false;
        }
        recorded = end;
    }
    return true;
}

/* Compares the arithmetic of PTX with what record-arithmetic saw on a GPU. */
#include "tests/sim/arithmetic/agreement.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

typedef struct record {
    char *text;
    size_t forms_seen;
} record;

static void compare_form(const char *opcode, void *context) {
    record *gpu = context;
    char start[PC_PTX_OPCODE_BYTES + 2];
    const int length = snprintf(start, sizeof start, "\n%s ", opcode);
    const char *line = strstr(gpu->text, start);
    cr_assert_not_null(line, "%s has no record: see docs/development.md", opcode);
    gpu->forms_seen++;

    const pc_ptx_formula *formula = pc_ptx_find_formula(opcode);
    const operands *in = operands_for(formula);
    for (int in_place = 0; in_place < 2; in_place++) {
        outcomes sim;
        simulate(formula, in, in_place, &sim);
        cr_expect(line_agrees(opcode, in, &sim, line + length), "%s is not the GPU's%s", opcode,
                  in_place ? " in place" : "");
    }
}

Test(formulas, give_what_an_h100_gave) {
    FILE *file = fopen(SOURCE_FOLDER "/arithmetic/h100.txt", "r");
    record gpu = {0};
    cr_assert(file && getdelim(&gpu.text, &(size_t){0}, '\0', file) > 0 && fclose(file) == 0);
    pc_ptx_list_formulas(compare_form, &gpu);
    size_t forms_recorded = 0;
    for (const char *end = strchr(gpu.text, '\n'); end && end[1]; end = strchr(end + 1, '\n')) {
        forms_recorded++;
    }
    cr_expect_eq(gpu.forms_seen, forms_recorded, "sim has %zu forms, and the record %zu", gpu.forms_seen,
                 forms_recorded);
    free(gpu.text);
}

Test(formulas, take_modifiers_in_any_order_but_not_types) {
    static const char *const pairs[][2] = {
        {"fma.rz.ftz.sat.f32", "fma.f32.sat.rz.ftz"},
        {"cvt.rzi.u32.f32", "cvt.u32.rzi.f32"},
        {"setp.lt.and.u32", "setp.and.lt.u32"},
        {"prmt.b32.f4e", "prmt.f4e.b32"},
    };
    static outcomes results[2];
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        for (int order = 0; order < 2; order++) {
            const pc_ptx_formula *formula = pc_ptx_find_formula(pairs[i][order]);
            cr_assert_not_null(formula, "%s", pairs[i][order]);
            simulate(formula, operands_for(formula), false, &results[order]);
        }
        cr_expect_arr_eq(&results[0], &results[1], sizeof *results, "%s", pairs[i][1]);
    }
    cr_expect_null(pc_ptx_find_formula("cvt.rzi.f32.u32"));
}

Test(formulas, lack_what_ptx_or_sim_lacks) {
    static const char *const opcodes[] = {
        "",
        ".",
        "add",
        "add.",
        "add..s32",
        "add.s32.",
        "add.s32.s32",
        "add.b32",
        "add.sat.u32",
        "add.rn.rz.f32",
        "add.ftz.ftz.f32",
        "add.ftz.f64",
        "add.f32x2",
        "ad.s32",
        "mul.s32",
        "mul.wide.u64",
        "fma.f32",
        "setp.lt.b32",
        "setp.ltu.s32",
        "cvt.u32.f32",
        "cvt.sat.u64.u32",
        "fma.rn.oob.f16",
        "ld.global.u32",
        "add.a.b.c.d.e.f.g.h.i.s32",
    };
    for (size_t i = 0; i < sizeof opcodes / sizeof *opcodes; i++) {
        cr_expect_null(pc_ptx_find_formula(opcodes[i]), "%s", opcodes[i]);
    }
}

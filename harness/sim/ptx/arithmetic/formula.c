#include "sim/ptx/arithmetic/formula.h"

#include "sim/common/host_memory.h"
#include "sim/ptx/arithmetic/form.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static const pc_ptx_rule *const tables[] = {
    pc_ptx_integer_rules,
    pc_ptx_bit_rules,
    pc_ptx_comparison_rules,
    pc_ptx_float_rules,
    pc_ptx_approximation_rules,
    pc_ptx_conversion_rules,
    NULL,
};

/* It starts with its opcode, so that the tree can compare it with one. */
typedef struct known_form {
    char opcode[PC_PTX_OPCODE_BYTES];
    pc_ptx_form form;
} known_form;

static void *known_forms;

static int compare_opcodes(const void *a, const void *b) {
    return strcmp(a, b);
}

static uint64_t compute_part(const pc_ptx_form *form, const pc_ptx_lanes *const *sources, int lane,
                             uint32_t shift) {
    uint64_t in[PC_PTX_FORMULA_SOURCES] = {0};
    for (int i = 0; i < form->formula.source_count; i++) {
        in[i] = pc_ptx_extend(form->sources[i], sources[i]->of[lane] >> shift);
    }
    return form->scalar(form, in);
}

static void compute_each_lane(const pc_ptx_formula *formula, pc_ptx_lanes *const *results,
                              const pc_ptx_lanes *const *sources) {
    const pc_ptx_form *form = pc_ptx_form_of(formula);
    for (int lane = 0; lane < PC_PTX_LANES; lane++) {
        uint64_t result = compute_part(form, sources, lane, 0);
        if (form->sources[0].packed) {
            const uint32_t half = formula->result_bits[0] / 2U;
            const uint64_t upper = compute_part(form, sources, lane, form->sources[0].bits);
            result = (result & pc_ptx_low_bits(half)) | (upper & pc_ptx_low_bits(half)) << half;
        }
        results[0]->of[lane] = result;
    }
}

static const pc_ptx_rule *find_rule(const char *opcode, pc_ptx_form *form) {
    for (const pc_ptx_rule *const *table = tables; *table; table++) {
        for (const pc_ptx_rule *rule = *table; rule->pattern; rule++) {
            if (pc_ptx_match_rule(rule, opcode, form)) {
                return rule;
            }
        }
    }
    return NULL;
}

const pc_ptx_formula *pc_ptx_find_formula(const char *opcode) {
    known_form *const *found = tfind(opcode, &known_forms, compare_opcodes);
    if (found) {
        return &(*found)->form.formula;
    }
    pc_ptx_form form;
    const size_t length = strlen(opcode);
    if (length >= PC_PTX_OPCODE_BYTES || !find_rule(opcode, &form)) {
        return NULL;
    }
    if (form.scalar) {
        form.formula.compute = compute_each_lane;
    }
    known_form *known = pc_sim_need(malloc(sizeof *known));
    memcpy(known->opcode, opcode, length + 1);
    known->form = form;
    pc_sim_need(tsearch(known, &known_forms, compare_opcodes));
    return &known->form.formula;
}

void pc_ptx_list_formulas(void (*visit)(const char *opcode, void *context), void *context) {
    for (const pc_ptx_rule *const *table = tables; *table; table++) {
        for (const pc_ptx_rule *rule = *table; rule->pattern; rule++) {
            char opcode[PC_PTX_OPCODE_BYTES];
            pc_ptx_form form;
            for (size_t number = 0; pc_ptx_spell_rule(rule, number, opcode); number++) {
                if (find_rule(opcode, &form) == rule) {
                    visit(opcode, context);
                }
            }
        }
    }
}

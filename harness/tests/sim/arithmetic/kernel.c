#include "tests/sim/arithmetic/kernel.h"

#include "tests/sim/arithmetic/cases.h"

#include <string.h>

typedef struct writer {
    FILE *ptx;
    int count;
} writer;

static void load_source(FILE *ptx, const pc_ptx_formula *formula, int source) {
    const unsigned bits = register_bits(formula->source_bits[source]);
    const size_t offset = (size_t)source * CASES * sizeof(uint64_t);
    if (bits > 1) {
        fprintf(ptx, ".reg .b%u s%d;\nld.global.b%u s%d, [in+%zu];\n", bits, source, bits, source, offset);
        return;
    }
    fprintf(ptx, "ld.global.b32 word, [in+%zu];\nand.b32 word, word, 1;\n", offset);
    if (formula->reads_carry) {
        fputs("add.cc.u32 word, word, 0xffffffff;\n", ptx);
    } else {
        fprintf(ptx, ".reg .pred s%d;\nsetp.ne.b32 s%d, word, 0;\n", source, source);
    }
}

static void store_result(FILE *ptx, const pc_ptx_formula *formula, int result) {
    const unsigned bits = register_bits(formula->result_bits[result]);
    const size_t offset = (size_t)result * CASES * sizeof(uint64_t);
    if (bits > 1) {
        fprintf(ptx, "st.global.b%u [out+%zu], r%d;\n", bits, offset, result);
        return;
    }
    if (formula->writes_carry) {
        fputs("addc.u32 word, 0, 0;\n", ptx);
    } else {
        fprintf(ptx, "selp.b32 word, 1, 0, r%d;\n", result);
    }
    fprintf(ptx, "st.global.b32 [out+%zu], word;\n", offset);
}

static void write_instruction(FILE *ptx, const char *opcode, const pc_ptx_formula *formula) {
    const char *results = formula->result_count - formula->writes_carry == 2 ? "r0|r1" : "r0";
    if (strncmp(opcode, "lop3", 4) == 0) {
        /* Its table must be a constant. */
        fputs(".reg .pred chosen;\nand.b32 s3, s3, 255;\n", ptx);
        for (int table = 0; table < 256; table++) {
            fprintf(ptx, "setp.eq.b32 chosen, s3, %d;\n@chosen %s %s, s0, s1, s2, %d%s;\n", table, opcode,
                    results, table, formula->source_count == 5 ? ", s4" : "");
        }
        return;
    }
    fprintf(ptx, "%s %s", opcode, results);
    for (int i = 0; i < formula->source_count - formula->reads_carry; i++) {
        fprintf(ptx, ", s%d", i);
    }
    fputs(";\n", ptx);
}

static void write_kernel(const char *opcode, void *context) {
    writer *output = context;
    FILE *ptx = output->ptx;
    const pc_ptx_formula *formula = pc_ptx_find_formula(opcode);
    fprintf(ptx,
            "\n.visible .entry form%d(.param .b64 operands, .param .b64 outcomes) {\n"
            ".reg .b64 in, out;\n.reg .b32 word, lane;\n"
            "ld.param.b64 in, [operands];\nld.param.b64 out, [outcomes];\n"
            "mov.u32 word, %%ctaid.x;\nmov.u32 lane, %%tid.x;\nmad.lo.u32 word, word, 32, lane;\n"
            "mad.wide.u32 in, word, 8, in;\nmad.wide.u32 out, word, 8, out;\n",
            output->count++);
    for (int i = 0; i < formula->source_count; i++) {
        load_source(ptx, formula, i);
    }
    for (int i = 0; i < formula->result_count; i++) {
        const unsigned bits = register_bits(formula->result_bits[i]);
        if (bits > 1) {
            fprintf(ptx, ".reg .b%u r%d;\n", bits, i);
        } else {
            fprintf(ptx, ".reg .pred r%d;\n", i);
        }
    }
    write_instruction(ptx, opcode, formula);
    for (int i = 0; i < formula->result_count; i++) {
        store_result(ptx, formula, i);
    }
    fputs("}\n", ptx);
}

void write_kernels(FILE *ptx) {
    fputs(".version 8.2\n.target sm_90\n.address_size 64\n", ptx);
    pc_ptx_list_formulas(write_kernel, &(writer){.ptx = ptx});
}

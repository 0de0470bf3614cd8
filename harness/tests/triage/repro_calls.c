/* What can be checked of the vendors' calls without their compilers. ci/check-repros does the rest. */
#include "tests/support.h"

#include "triage/repro/program.h"

#include <stdlib.h>

TestSuite(repro_calls, .init = enter_scratch, .fini = leave_scratch);

static pc_program compose(pc_repro *repro, const char *subject, const char *backend, pc_outcome outcome) {
    *repro = (pc_repro){
        .named = repro->named, .vendor = pc_find_vendor(subject), .backend = backend, .outcome = outcome};
    cr_assert(repro->vendor.call != NULL, "%s has no call in harness/triage/repro/", subject);
    pc_program program;
    pc_compose_program(&program, repro, 0);
    return program;
}

static void expect_program(const char *subject, const pc_case *named) {
    pc_repro repro = {.named = *named};
    pc_program program = compose(&repro, subject, "sim", (pc_outcome){0});
    cr_assert(program.source != NULL, "%s: %s", subject, program.needs.obstacle);
    const bool hip = repro.vendor.library->hip;
    cr_expect(strstr(program.source, hip ? "cuda" : "hip") == NULL, "%s mixes platforms", subject);
    for (const char *line = program.source; *line != '\0'; line += strcspn(line, "\n") + 1) {
        cr_expect(strcspn(line, "\n") <= PC_CODE_WIDTH, "%s has a long line: %.120s", subject, line);
    }
    pc_program_free(&program);
}

Test(repro_calls, every_vendor_subject_has_one) {
    cr_assert(shell("cat '" SOURCE_DIR
                    "'/kernels/vendor/*/*.cu | tr -d ' \\n' | grep -o 'SUBJECT(\"[^,]*,PC_[A-Z]*' | "
                    "sed 's/SUBJECT(\"//; s/\",PC_/ /' | tr A-Z a-z >subjects") == 0);
    FILE *subjects = fopen("subjects", "r");
    cr_assert(subjects != NULL);
    uint32_t count = 0;
    for (char subject[128], op[32]; fscanf(subjects, "%127s %31s", subject, op) == 2; count++) {
        char *name = pc_format("%s:n=9", op);
        const pc_case named = parse_case(name);
        expect_program(subject, &named);
        const bool has_twin = strcmp(subject, "cub/topk") != 0 && strcmp(subject, "cub/batched-topk") != 0;
        if (has_twin && strncmp(subject, "rocprim/", strlen("rocprim/")) != 0) {
            char *twin = pc_format("%s%s", subject[0] == 'c' ? "hip" : "roc", subject);
            expect_program(twin, &named);
            free(twin);
        }
        free(name);
    }
    cr_expect(count >= 47, "found %u subjects", count);
    cr_expect(pc_find_vendor("cub/rad").call == NULL && pc_find_vendor("cuba/radix").call == NULL);
    fclose(subjects);
}

Test(repro_calls, a_program_says_what_only_the_simulator_sees) {
    static const struct {
        const char *check;
        pc_error detail;
        bool blind;
    } rows[] = {
        {"race", {"a write and a read"}, true},
        {"uninit", {""}, true},
        {"bounds", {"out of bounds: 4-byte read at keys_in[9]"}, true},
        {"bounds", {"out of bounds: 4-byte write at shared variable storage[9]"}, true},
        {"bounds", {"misaligned: scratch[4]"}, true},
        {"bounds", {"out of bounds: 8-byte write at scratch[1031]\nscratch has 1023 items"}, false},
        {"bounds", {"out of bounds: 8-byte write at scratch[9999999]\nscratch has 1023 items"}, true},
        {"bounds", {"out of bounds: 8-byte write at lengths_out[-1]"}, false},
        {"reference", {"not in order"}, false},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        pc_outcome outcome = {.status = PC_FAILED, .detail = rows[i].detail};
        snprintf(outcome.check, sizeof outcome.check, "%s", rows[i].check);
        pc_repro repro = {.named = parse_case("sort:n=9")};
        pc_program program = compose(&repro, "cub/radix", "sim", outcome);
        cr_expect((program.needs.blind_spot != NULL) == rows[i].blind, "%s", rows[i].detail.text);
        cr_expect((strstr(program.source, "PASS, which proves little") != NULL) == rows[i].blind);
        pc_program_free(&program);
    }
}

/* The large faults of reports/library-faults.md, as a GPU shows them. A banner has up to 8 lines. */
Test(repro_calls, those_of_large_faults_are_short_and_need_no_file) {
    static const struct {
        const char *subject;
        const char *name;
        bool faults;
    } rows[] = {
        {"cub/nontrivial-runs", "rle:key=u8,n=2^32+1000,runs=every-4,kind=nontrivial", false},
        {"cub/merge", "sort:val=u32,n=2^22,launch=crowded", true},
        {"thrust/copy-if", "select:n=2^31+4097,keep=all", true},
        {"cub/select", "select:type=u8,n=2^31-2017,by=predicate,keep=all,count=i32", true},
        {"thrust/unique-copy", "unique:key=u8,n=2^32+1000,runs=every-4", false},
        {"thrust/sort", "sort:key=u8,n=2^32+1000", false},
        {"thrust/remove-if", "select:type=u8,n=2^32+1000,keep=all", false},
        {"cub/merge", "sort:key=u8,n=2^31-1,count=i32", true},
    };
    const pc_outcome wrong = {.status = PC_FAILED, .check = "reference"};
    const pc_outcome fault = {.status = PC_CRASH, .check = "error", .detail = {"an illegal memory access"}};
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        pc_repro repro = {.named = parse_case(rows[i].name)};
        pc_program program = compose(&repro, rows[i].subject, "cuda", rows[i].faults ? fault : wrong);
        cr_assert(program.source != NULL, "%s: %s", rows[i].name, program.needs.obstacle);
        cr_expect(program.file_count == 0 && program.compares, "%s", rows[i].name);
        cr_expect(pc_count_lines(program.source) <= 160 - 8, "%s has %zu lines", rows[i].name,
                  pc_count_lines(program.source));
        pc_program_free(&program);
    }
}

/* The one NaN is the last key, which pc_ask_contract does not reach. */
Test(repro_calls, an_input_outside_the_contract_gets_no_program) {
    const pc_repro repro = {.named = parse_case("sort:key=f16,n=2^20+9,input=nans,seed=2"),
                            .contract = {.float_order = PC_LESS_ORDER},
                            .vendor = pc_find_vendor("cub/merge"),
                            .backend = "cuda"};
    pc_program program;
    pc_compose_program(&program, &repro, 0);
    cr_assert(program.source == NULL);
    EXPECT_CONTAINS(program.needs.obstacle, "outside the contract");
    pc_program_free(&program);
}

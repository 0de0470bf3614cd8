#include "tests/triage/repro/support.h"

#include "case/suite.h"
#include "ops/op.h"
#include "triage/repro/template.h"

TestSuite(repro_template, .init = enter_scratch, .fini = leave_scratch);

/* The text, or else the error. */
static void expect_expansion(const char *template, const char *expected) {
    json_t *facts =
        json_pack("{s:s, s:b, s:s, s:[{s:s, s:b}, {s:s, s:b}]}", "op", "sort", "off", false, "odd",
                  "${op}\n@end", "arrays", "name", "a", "input", true, "name", "b", "input", false);
    pc_error error = {""};
    char *text = pc_expand(template, facts, &error);
    EXPECT_TEXT(text != NULL ? text : error.text, expected);
    free(text);
    json_decref(facts);
}

Test(repro_template, the_language) {
    expect_expansion("${op} ${off?no|f(${op=sort !off?T{}})}${off?no}", "sort f(T{})\n");
    expect_expansion("@if off\n@if op\n1\n@else\n2\n@end\n@elif op=so\n3\n@elif op\n4\n@else\n5\n@end",
                     "4\n");
    expect_expansion("@# no\n@set x ${op}!\n@each :  ${name}\n@each !input: ${x}${name}", " a\n b\nsort!b\n");
    expect_expansion("${odd}", "${op}\n@end\n");
}

Test(repro_template, mistakes_are_errors) {
    expect_expansion("${nope}", "a template has an unknown fact: nope");
    expect_expansion("${op", "a template has an open brace: op");
    expect_expansion("@use ${op}", "a template has an unknown part: sort");
    expect_expansion("@if op", "a template has no @end: @if");
    expect_expansion("@end", "a template has a line that makes no sense here: @end");
}

/* The others get data and a command. */
static bool gets_a_program(const pc_case *named) {
    pc_shape shape;
    pc_shape_of(named, &shape);
    return named->calls.number <= 1 && named->refuse.number == 0 &&
           !pc_is_validated(&shape, &shape.call, &(pc_contract){0});
}

/* A sample of the smoke suite's cases of its op, under both the strictest and the loosest contract. */
static void expand_many(const char *subject, const char *op, const pc_suite *suite) {
    const pc_contract loose = {.unstable = true,
                               .window_excludes_zeros = true,
                               .partition_order = PC_ANY_ORDER,
                               .clobbers_input = true,
                               .clobbers_tail = true};
    pc_walk walk = {.suite = suite};
    pc_case next;
    pc_name name;
    uint32_t count = 0;
    while (pc_walk_next(&walk, &next, &name)) {
        if (strcasecmp(next.grammar->op, op) == 0 && gets_a_program(&next) && count++ % 13 == 0) {
            const char *program = program_for(subject, name.text, count % 2 == 0 ? loose : (pc_contract){0});
            EXPECT_CONTAINS(program, "static void call(");
            const bool on_cuda = subject[0] == 'c' || subject[0] == 't';
            cr_expect(strstr(program, on_cuda ? "<hip" : "cuda") == NULL, "%s mixes platforms", subject);
        }
    }
    cr_expect(count > 0, "%s has the op %s", subject, op);
    pc_walk_free(&walk);
}

Test(repro_template, every_vendor_subject_has_one) {
    pc_suite suite = {0};
    cr_assert(pc_suite_load(&suite, SOURCE_DIR "/cases/smoke.yaml", pc_grammars, NULL));
    cr_assert(shell("cat '" SOURCE_DIR
                    "'/kernels/vendor/*/*.cu | tr -d ' \\n' | grep -o 'SUBJECT(\"[^,]*,PC_[A-Z]*' | "
                    "sed 's/SUBJECT(\"//; s/\",PC_/ /' >subjects") == 0);
    FILE *subjects = fopen("subjects", "r");
    cr_assert(subjects != NULL);
    uint32_t count = 0;
    for (char subject[128], op[32]; fscanf(subjects, "%127s %31s", subject, op) == 2; count++) {
        cr_assert(pc_template_for(subject) != NULL, "%s has no template", subject);
        cr_expect(shell("grep -q '^%s ' '" SOURCE_DIR "/ci/check-repros'", subject) == 0,
                  "ci/check-repros lacks %s", subject);
        expand_many(subject, op, &suite);
        if (strncmp(subject, "rocprim/", strlen("rocprim/")) != 0) {
            char twin[sizeof subject + 3];
            snprintf(twin, sizeof twin, "%s%s", subject[0] == 'c' ? "hip" : "roc", subject);
            cr_assert(pc_template_for(twin) == pc_template_for(subject), "%s has no template", twin);
            expand_many(twin, op, &suite);
        }
    }
    cr_expect(count >= 47, "found %u subjects", count);
    cr_expect(pc_template_for("cub/rad") == NULL);
    fclose(subjects);
    pc_suite_free(&suite);
}

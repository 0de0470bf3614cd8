/* refuse=N, and memory that does run out. */
#include "run/record/coverage.h"
#include "tests/support.h"

TestSuite(refusals, .init = enter_scratch, .fini = leave_scratch);

#define RUN "primcheck run --out out --backend cuda --modules " MODULES "/stateful --subject kept/memory "

static const char *const methods[] = {"--verify host", "--verify device"};

Test(refusals, an_error_or_the_right_answer_passes) {
    for (size_t i = 0; i < PC_COUNT(methods); i++) {
        EXPECT_EXIT(0, RUN "%s --strict --case gather:n=99,refuse=1 --case gather:n=99,refuse=2", methods[i]);
        cr_expect(count_results("allocation 1 had been refused, and it reported: no memory at all\"") == 1);
        cr_expect(count_results("allocation 2 had been refused, and it reported: no memory\"") == 1);
        cr_expect(count_results("\"status\":\"pass\"") == 2 && count_results("\"digest\"") == 0);
        EXPECT_EXIT(0, "REFUSED=manages " RUN "%s --case gather:n=99,refuse=2", methods[i]);
        cr_expect(count_results("\"digest\"") == 1);
        EXPECT_EXIT(0, "REFUSED=crashes " RUN "%s --case gather:n=99,refuse=3", methods[i]);
        cr_expect(count_results("\"digest\"") == 1);
    }
}

Test(refusals, anything_else_fails_and_says_what_was_refused) {
    static const char *const rows[][2] = {
        {"succeeds", "\"status\":\"fail\",\"check\":\"reference\""},
        {"strays", "\"status\":\"fail\",\"check\":\"bounds\""},
        {"crashes", "\"status\":\"crash\""},
    };
    for (size_t i = 0; i < 2 * PC_COUNT(rows); i++) {
        const char *const *row = rows[i / 2];
        EXPECT_EXIT(1, "REFUSED=%s " RUN "%s --case gather:n=99,refuse=2", row[0], methods[i % 2]);
        EXPECT_CONTAINS(read_file("out/results.jsonl"), row[1]);
        EXPECT_CONTAINS(read_file("out/results.jsonl"), "its allocation 2 had been refused");
        EXPECT_EXIT(1, "BYTES=40000000 REFUSED=%s " RUN "%s --case gather:n=99", row[0], methods[i % 2]);
        EXPECT_CONTAINS(read_file("out/results.jsonl"), row[1]);
        EXPECT_CONTAINS(read_file("out/results.jsonl"),
                        "its allocation 2 had been refused, since memory ran out");
    }
}

Test(refusals, an_error_when_memory_has_run_out_is_a_skip) {
    EXPECT_EXIT(3, "BYTES=40000000 " RUN "--case gather:n=99");
    EXPECT_CONTAINS(read_file("out/results.jsonl"), "too little memory");
}

Test(refusals, a_reported_refusal_does_not_count_as_a_check_of_the_op) {
    pc_coverage coverage = {0};
    pc_result result = {.subject = "a/b", .case_name = "gather:n=99,refuse=1", .status = PC_PASS};
    pc_cover(&coverage, 1, &result);
    cr_expect(pc_ops_unreached(&coverage, 1, "a/b", PC_GATHER) == PC_GATHER);
    result.has_digest = true;
    pc_cover(&coverage, 1, &result);
    cr_expect(pc_ops_unreached(&coverage, 1, "a/b", PC_GATHER) == 0);
    pc_coverage_free(&coverage);
}

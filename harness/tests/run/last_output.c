/* What a worker prints before it dies. The n of a case chooses how modules/noisy.cpp ends. */
#include "tests/support.h"

TestSuite(last_output, .init = enter_scratch, .fini = leave_scratch);

#define RUN "primcheck run --backend sim --device 0 --out out --modules " MODULES "/noisy "

Test(last_output, an_exception_is_named_and_two_are_two_faults) {
    EXPECT_EXIT(1, RUN "--case gather:n=1 --case gather:n=1,seed=1 --case gather:n=2");
    EXPECT_CONTAINS(printed(), "\n2 groups of failures:\n  noisy/gather, error (2 crash)");
    cr_expect(count_results("signal 6 (Aborted): uncaught std::runtime_error: no <room> in the pool\"") == 2);
    cr_expect(count_results("uncaught std::length_error: too long\"") == 1);
    EXPECT_CONTAINS(read_file("out/junit.xml"), "std::runtime_error: no &#60;room&#62; in the pool\" type=");
}

Test(last_output, it_stays_text_and_keeps_no_secret) {
    EXPECT_EXIT(1, "ACME_TOKEN=s3cret-value " RUN "--case gather:n=1");
    EXPECT_CONTAINS(printed(), "\n?PASSED <b>?[2J gathering 1 items with s3cret-value\n");
    EXPECT_CONTAINS(read_file("out/results.jsonl"),
                    "\"output\":\"PASSED <b>?[2J gathering 1 items with $ACME_TOKEN\\n");
    EXPECT_CONTAINS(read_file("out/report.html"), "PASSED &#60;b&#62;?[2J gathering");
    EXPECT_CONTAINS(read_file("out/junit.xml"), "PASSED &#60;b&#62;?[2J gathering");
    EXPECT_EXIT(1, "grep -r s3cret out");
    EXPECT_EXIT(1, "primcheck report out");
    EXPECT_CONTAINS(printed(), "      the worker's last output:\n      | PASSED <b>?[2J");
}

Test(last_output, the_terminal_gets_all_of_a_flood_and_the_result_its_end) {
    EXPECT_EXIT(1, RUN "--case gather:n=3 2>errors");
    EXPECT_EXIT(0, "test $(grep -c '^line ' errors) = 20000 && grep -x 'the last words' errors");
    cr_expect(count_results("\"output\":\"line 19989\\n") == 1 &&
              count_results("19999\\nthe last words\"") == 1);
}

Test(last_output, a_worker_that_prints_for_ever_meets_its_time_limit) {
    EXPECT_EXIT(1, RUN "--case gather:n=4 --timeout 1s 2>/dev/null");
    cr_expect(count_results("\"status\":\"timeout\"") == 1 && count_results("\\nline ") == 1);
    EXPECT_EXIT(
        0, "grep -E 'name=\"gather:n=4\" time=\"[1-9][0-9.]*\" file=\"[^\"]*noisy.sim.so\"' out/junit.xml");
}

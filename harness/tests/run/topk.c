/* Outputs with k places for each segment, checked on the host and on the device. */
#include "tests/support.h"

TestSuite(topk, .init = enter_scratch, .fini = leave_scratch);

#define ON_MOCK                                                                                              \
    "primcheck run --out out --backend cuda --modules " MODULES "/mock --modules " MODULES "/topk "

static const char *const methods[] = {"--verify host", "--verify device"};

/* A case of smoke must also have its frozen digests. */
Test(topk, right_outputs_pass_in_every_layout) {
    write_file("suite.yaml",
               "version: 1\ngroups:\n  - op: topk\n    product: {n: 700, segments: [every, rows-70], "
               "k: [0, 8, 100], val: [none, index32], input: ties}\n");
    EXPECT_EXIT(0, "primcheck golden update --suite suite.yaml --golden frozen");
    for (size_t m = 0; m < PC_COUNT(methods); m++) {
        EXPECT_EXIT(
            0, ON_MOCK "%s --golden frozen --suite suite.yaml --subject topk/right --subject topk/relaxed",
            methods[m]);
        cr_expect(count_results("\"pass\"") == 2 * 11 * 3 * 2);
    }
}

Test(topk, padding_and_other_ties_need_a_contract) {
    for (size_t m = 0; m < PC_COUNT(methods); m++) {
        EXPECT_EXIT(1,
                    ON_MOCK "%s --subject topk/undeclared --case topk:n=40,segments=30+3 "
                            "--case topk:val=index32,n=40,input=all-zero",
                    methods[m]);
        cr_expect(count_results("wrote more outputs than a segment has keys: keys_out[11]") == 1);
        cr_expect(count_results("not stable") == 1);
    }
}

Test(topk, a_file_may_list_the_segments) {
    EXPECT_EXIT(0, "primcheck dump topk:val=index32,n=300,segments=shuffled --out data");
    EXPECT_EXIT(1, ON_MOCK
                "--subject topk/right --subject topk/errs --case topk:val=index32,input=@data,k=half");
    cr_expect(count_results("\"pass\"") == 1);
    cr_expect(count_results("no such kernel") == 1 && count_results("\"crash\"") == 0, "%s", printed());
}

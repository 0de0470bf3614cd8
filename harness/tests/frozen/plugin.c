/* The C interface, in source and in binary. */
#include "tests/frozen/samples.h"

TestSuite(plugin, .init = enter_samples, .fini = leave_scratch);

/* The wording of the harness's own details may change. The witness's is the call that it got. Release 0.1
 * stored no `faults`. */
#define ESSENCE(folder)                                                                                      \
    "sed -E 's/,\"faults\":.*/}/; /frozen.witness/!s/,\"detail\":\"([^\"\\]|\\\\.)*\"//' " folder            \
    "/results.jsonl | sort"

static void expect_frozen_results(const char *headers) {
    EXPECT_EXIT(1,
                "primcheck run --backend sim --device 0 --modules " MODULES "/%s-headers --suite ops.yaml "
                "--subject 'frozen/[bslu]*' --subject frozen/witness --out out",
                headers);
    EXPECT_CONTAINS(printed(), "51 pass, 39 fail, 23 skip");
    /* Release 0.1 stored one check of a result. This wrong partition also writes past its count. */
    cr_expect(count_results("other_checks") == 1);
    EXPECT_EXIT(0, "sed -i '/partition:n=40,ways=3/s/,\"other_checks\":\\[\"bounds\"]//' out/results.jsonl");
    EXPECT_EXIT(0, "%s", ESSENCE("results/ops") " >frozen && " ESSENCE("out") " | diff frozen -");
    cr_expect(count_results("\"frozen/witness\"") == 28 && count_results("item_out=") == 28);
}

Test(plugin, its_source_builds_and_gives_the_same_results) {
    expect_frozen_results("current");
}

Test(plugin, its_binary_loads_and_gives_the_same_results) {
    expect_frozen_results("frozen");
}

Test(plugin, no_field_has_moved_and_no_constant_has_changed) {
    EXPECT_EXIT(0, MODULES "/frozen-headers/layout >frozen && modules/layout | diff frozen -");
    EXPECT_CONTAINS(read_file("frozen"), "PC_BUCKETSORT 4096 4\n");
    EXPECT_CONTAINS(read_file("frozen"), "pc_call.n 8 8\n");
}

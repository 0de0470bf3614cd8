/* A release that the known issues have not been tried with. */
#include "tests/support.h"

TestSuite(new_release, .init = enter_scratch, .fini = leave_scratch);

#define RUN "primcheck run --backend sim --device 0 --modules m --subject acme/sort --known known.yaml "
#define EXAMPLE "--case sort:n=50 "
#define OTHER "--case sort:n=70 "
#define GONE "known issue at known.yaml:4: its example passes with 3.0"

#define ISSUES(versions)                                                                                     \
    "issues:\n- {subject: acme/sort, versions: " versions ", cases: {n: 2..}, check: reference, "            \
    "wrong: {array: keys_out, only: order}, example: 'sort:n=50', fault: \"Not\\tsorted\", cause: It "       \
    "forgets.}\n"

static void install(const char *version, const char *fault) {
    write_file("known.yaml", "version: 1\ntried: {acme: ..2.0}\n" ISSUES("1.5.."));
    EXPECT_EXIT(0, "mkdir -p m && cp " MODULES "/release/release.sim.so m && echo gcc %s -O2 %s >m/release",
                version, fault);
}

Test(new_release, keeps_its_known_fault_and_no_other) {
    install("3.0", "wrong");
    EXPECT_EXIT(0, RUN EXAMPLE OTHER "--out out");
    cr_expect(count_results("\"status\":\"known\"") == 2);
    EXPECT_EXIT(1, RUN EXAMPLE "--out out --strict");
    install("3.0", "crashes");
    EXPECT_EXIT(1, RUN EXAMPLE "--out out");
}

Test(new_release, passes_without_the_fault_and_says_so) {
    install("2.0", "wrong");
    EXPECT_EXIT(0, RUN EXAMPLE "--out old");
    install("3.0", "none");
    EXPECT_EXIT(0, RUN EXAMPLE "--out out --strict");
    EXPECT_CONTAINS(printed(), "acme/sort: " GONE);
    cr_expect(count_results("\"status\":\"note\"") == 1);
    EXPECT_CONTAINS(read_file("out/report.html"), GONE);
    EXPECT_CONTAINS(read_file("out/junit.xml"), GONE);
    EXPECT_LACKS(read_file("out/junit.xml"), "<failure");
    EXPECT_EXIT(0, "primcheck compare old out");
    EXPECT_CONTAINS(printed(), "1 fixed");
    EXPECT_EXIT(0, "primcheck report out");
}

Test(new_release, one_that_was_tried_or_another_file_still_asks_for_the_entry_to_be_narrowed) {
    install("2.0", "none");
    EXPECT_EXIT(1, RUN EXAMPLE "--out out");
    cr_expect(count_results("\"status\":\"fixed\"") == 1);
    install("3.0", "none");
    write_file("ours.yaml", "version: 1\n" ISSUES("1.5.."));
    EXPECT_EXIT(1, RUN EXAMPLE "--out out --known ours.yaml");
    cr_expect(count_results("ours.yaml:3 now passes") == 1);
}

Test(new_release, an_entry_that_is_gone_excuses_nothing) {
    install("3.0", "wrong-above-60");
    EXPECT_EXIT(0, RUN OTHER "--out out");
    EXPECT_EXIT(1, RUN EXAMPLE OTHER "--out out");
    EXPECT_CONTAINS(printed(), "may be a new fault");
    EXPECT_EXIT(1, RUN EXAMPLE OTHER "--out out --resume");
    EXPECT_EXIT(1, RUN OTHER EXAMPLE "--out out");
    EXPECT_CONTAINS(printed(), "may be a new fault");
}

Test(new_release, nor_does_it_in_another_shard) {
    install("3.0", "wrong-above-60");
    EXPECT_EXIT(0, RUN EXAMPLE OTHER "--shard 1/2 --out a");
    EXPECT_EXIT(0, RUN EXAMPLE OTHER "--shard 2/2 --out b");
    EXPECT_EXIT(1, "primcheck merge a b --out out");
    cr_expect(count_results("may be a new fault") == 1);
    EXPECT_EXIT(1, "primcheck merge b a --out out");
    cr_expect(count_results("may be a new fault") == 1);
}

Test(new_release, a_failure_outside_the_versions_names_the_entry_that_it_fits) {
    install("1.0", "wrong");
    EXPECT_EXIT(1, RUN OTHER "--out out");
    cr_expect(count_results("but for its versions, this fits the entry at known.yaml:4: It forgets.") == 1);
    install("1.0", "crashes");
    EXPECT_EXIT(1, RUN OTHER "--out out");
    EXPECT_LACKS(printed(), "fits the entry");
}

Test(new_release, the_entries_can_be_listed) {
    install("1.0", "none");
    EXPECT_EXIT(0, "primcheck list issues --known known.yaml --modules m --subject 'acme/*'");
    EXPECT_TEXT(printed(), "known.yaml:4  acme/sort  1.5..  sort:n=50  steady  Not sorted\n");
    EXPECT_EXIT(2, "primcheck list issues --known known.yaml --modules m --subject acme/stable-sort");
    EXPECT_EXIT(0, "primcheck list issues --known known.yaml --op scan");
    EXPECT_LACKS(printed(), "sort:");
}

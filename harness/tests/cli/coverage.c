/* A run that has not checked enough is no pass. */
#include "tests/support.h"

static void set_up(void) {
    enter_scratch();
    write_file("suite.yaml", "version: 1\ngroups: [{op: sort, product: {n: 5..9}}]");
}

TestSuite(coverage, .init = set_up, .fini = leave_scratch);

#define PICKY " --modules " MODULES "/picky "
#define ON_SIM "primcheck run --backend sim --out out" PICKY
#define ON_MOCK "primcheck run --backend cuda --out out --modules " MODULES "/mock --subject 'picky/*'" PICKY

/* A copy of the program in which every suite is small. */
static void install_small_suites(void) {
    cr_assert(shell("home=$(dirname " PROGRAM ")/.. && mkdir -p bin share/primcheck && cp " PROGRAM " bin && "
                    "ln -s \"$home/lib\" . && ln -s \"$home/share/primcheck/golden\" share/primcheck && "
                    "cp -rL \"$home/share/primcheck/cases\" share/primcheck") == 0);
    write_file("share/primcheck/cases/smoke.yaml",
               "version: 1\ngroups: [{op: [sort, heads], product: {n: 0..3}}]");
    write_file("share/primcheck/cases/standard.yaml",
               "version: 1\ngroups: [{op: [sort, heads], product: {n: 0..9}}]");
    write_file("share/primcheck/cases/regressions.yaml", "version: 1\ncases: ['sort:n=0', 'sort:n=513']");
}

Test(coverage, cases_of_no_items_are_not_enough) {
    EXPECT_EXIT(3, "PICKY=empty " ON_SIM "--subject picky/both --op heads --strict");
    EXPECT_CONTAINS(printed(), "problem: picky/both checked no heads case of more than one item on ");
    cr_expect(count_results("\"pass\"") > 0);
    EXPECT_EXIT(3, "primcheck report out");
    EXPECT_EXIT(3, "primcheck compare out out");
}

Test(coverage, nor_are_they_in_shards_that_do_not_say_what_they_set_out_to_check) {
    EXPECT_EXIT(0, "for i in 1 2; do PICKY=empty " ON_SIM "--subject picky/both --op heads --shard $i/2; "
                   "sed -i 's/\"scope\"/\"unknown\"/' out/run.json && mv out shard$i; done");
    EXPECT_EXIT(3, "primcheck merge shard1 shard2 --out merged");
    EXPECT_CONTAINS(printed(), "picky/both checked no case of more than one item");
}

Test(coverage, each_subject_must_check_each_of_its_ops_however_the_suite_is_named) {
    static const char *const rows[][3] = {
        {"single", "", "picky/both checked no sort or heads case of more than one item"},
        {"no-heads", "--suite standard", "picky/both checked no heads case"},
        {"nothing", "--subject 'picky/*' --suite SMOKE", "nothing was checked of picky/both"},
        {"nothing", "--suite share/primcheck/cases/standard.yaml", "nothing was checked of picky/both"},
    };
    install_small_suites();
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        EXPECT_EXIT(3, "PICKY=%s bin/" ON_SIM "%s", rows[i][0], rows[i][1]);
        EXPECT_CONTAINS(printed(), rows[i][2]);
    }
    EXPECT_EXIT(0, "PICKY=no-heads bin/" ON_SIM "--op sort");
    EXPECT_EXIT(0, "PICKY=nothing bin/" ON_SIM "--suite regressions");
    EXPECT_CONTAINS(printed(), "0 pass, 4 skip; nothing checked\n");
}

Test(coverage, a_build_for_some_types_passes_neither_smoke_nor_standard) {
    install_small_suites();
    write_file("suite.yaml", "version: 1\ncases: ['sort:n=2', 'sort:n=3']");
    EXPECT_EXIT(0, "PICKY=narrowed bin/" ON_SIM "--suite suite.yaml");
    EXPECT_EXIT(3, "PICKY=narrowed bin/" ON_SIM);
    EXPECT_CONTAINS(printed(), "problem: picky/both was not built for all its types");
    EXPECT_EXIT(0, "for i in 1 2; do PICKY=narrowed bin/" ON_SIM "--shard $i/2 && mv out shard$i; done");
    EXPECT_EXIT(3, "bin/primcheck merge shard1 shard2 --out merged");
    EXPECT_CONTAINS(printed(), "picky/both was not built for all its types");
    EXPECT_EXIT(3, "PICKY=narrowed bin/primcheck qualify --backend sim --subject picky/both --out q" PICKY);
    EXPECT_CONTAINS(printed(), "smoke: picky/both was not built for all its types");
}

Test(coverage, a_qualification_has_the_same_rule) {
#define QUALIFY "bin/primcheck qualify --backend sim --subject picky/both --out q" PICKY
    install_small_suites();
    EXPECT_EXIT(3, "PICKY=empty " QUALIFY);
    EXPECT_CONTAINS(printed(), "problem: smoke: picky/both checked no sort or heads case");
    EXPECT_EXIT(3, "PICKY=rare " QUALIFY);
    EXPECT_CONTAINS(printed(), "problem: standard: nothing was checked of picky/both");
    EXPECT_EXIT(0, QUALIFY);
    EXPECT_CONTAINS(printed(), " n up to 513; types u32; patterns random\n");
    EXPECT_CONTAINS(read_file("q/report.html"),
                    "<td>picky/both</td><td class=\"number\">513</td><td>u32</td><td>random</td>");
}

Test(coverage, a_budget_reaches_every_subject_first) {
    EXPECT_EXIT(0, "PICKY=rare " ON_SIM "--op sort --budget 1ms");
    cr_expect(pc_json_count(json_object_get(run_json(), "totals"), "pass") >= 4);
    cr_expect(json_number_value(json_object_get(run_json(), "share")) < 1);
    EXPECT_LACKS(printed(), "nothing checked");
    EXPECT_EXIT(3, "PICKY=nothing " ON_SIM "--op heads --budget 1ms");
}

Test(coverage, a_budget_gives_up_on_a_subject_that_declines_an_endless_suite) {
    write_file("suite.yaml", "version: 1\ngroups: [{op: sort, product: {n: 14..99, seed: 1..100000}}]");
    EXPECT_EXIT(0, "PICKY=nothing " ON_SIM "--device 0 --suite suite.yaml --budget 1ms");
    cr_expect(count_results("\"pass\"") > 0 && count_results("\"skip\"") < 3000);
}

Test(coverage, a_named_case_must_be_checked_by_some_subject) {
    EXPECT_EXIT(3, ON_SIM "--case sort:n=5 --case sort:n=5,key=u64");
    EXPECT_CONTAINS(printed(), "problem: no subject checked the case sort:key=u64,n=5\n");
    EXPECT_EXIT(3, ON_SIM "--suite suite.yaml --case sort:n=2^26");
    EXPECT_EXIT(0, "PICKY=empty " ON_SIM "--case sort:n=5 --case sort:n=0");
}

Test(coverage, shards_are_judged_once_merged) {
#define SHARDS(options)                                                                                      \
    "for i in 1 2; do bin/primcheck run --backend sim --out s$i --shard $i/2" PICKY options                  \
    " || exit 9; done; primcheck merge s1 s2 --out out"
    install_small_suites();
    EXPECT_EXIT(0, SHARDS("--case sort:n=5 --case sort:n=6"));
    EXPECT_EXIT(3, SHARDS("--suite smoke --case sort:n=5,key=u64"));
    EXPECT_CONTAINS(printed(), "no subject checked the case sort:key=u64,n=5");
    EXPECT_EXIT(3, "export PICKY=single; " SHARDS(""));
    EXPECT_CONTAINS(printed(), "picky/both checked no sort or heads case");
}

Test(coverage, a_failure_stands_and_what_is_missing_is_still_said) {
    EXPECT_EXIT(1, "PICKY=wrong-at-7 " ON_SIM "--case sort:n=7 --case sort:n=5,key=u64");
    EXPECT_CONTAINS(printed(), "not enough was checked: no subject checked the case sort:key=u64,n=5\n");
    EXPECT_EXIT(3, "primcheck compare out out");
}

Test(coverage, a_passing_lack_of_memory_must_be_allowed) {
    EXPECT_EXIT(3, "PICKY=hungry " ON_MOCK "--suite suite.yaml");
    EXPECT_CONTAINS(printed(), "problem: 1 skipped because memory was short at the time");
    EXPECT_EXIT(0, "PICKY=hungry " ON_MOCK "--suite suite.yaml --allow-memory-skips");
    EXPECT_CONTAINS(printed(), "not covered: the cases for which memory was short at the time (1 skipped)");
    write_file("suite.yaml", "version: 1\ncases: ['sort:n=5', 'sort:n=2^30']");
    EXPECT_EXIT(0, ON_MOCK "--suite suite.yaml");
    cr_expect(count_results("short_of_memory") == 2);
}

Test(coverage, a_merge_allows_only_the_skips_that_their_shards_allowed) {
#define HUNGRY_SHARD(options)                                                                                \
    "PICKY=hungry primcheck run --backend cuda --modules " MODULES "/mock --subject 'picky/*'" PICKY         \
    "--suite suite.yaml --out s$i --shard $i/2 " options
    EXPECT_EXIT(3, "for i in 1 2; do " HUNGRY_SHARD("") "; done; primcheck merge s1 s2 --out out");
    EXPECT_EXIT(0, "for i in 1 2; do " HUNGRY_SHARD("") " || " HUNGRY_SHARD(
                       "--allow-memory-skips") "; done; primcheck merge s1 s2 --out out");
}

Test(coverage, a_resumed_run_tries_a_case_that_lacked_memory_again) {
    EXPECT_EXIT(3, "PICKY=hungry " ON_MOCK "--suite suite.yaml --budget 1h");
    EXPECT_EXIT(1,
                "sed -i -E 's/\"seconds\": [^,]*/\"seconds\": 4000/' out/run.json; PICKY=wrong-at-7 " ON_MOCK
                "--suite suite.yaml --budget 1h --resume");
    cr_expect(count_results("\"case\"") == 10 && count_results("\"fail\"") == 1 &&
              count_results("\"skip\"") == 0);
    EXPECT_EXIT(1, "primcheck report out");
}

Test(coverage, what_cannot_run_at_all_is_listed_and_is_no_problem) {
    install_small_suites();
    write_file("narrow.c", "#include <primcheck/module.h>\n"
                           "static const char *run(const pc_call *call) {\n"
                           "    const uint32_t *keys = call->keys_in;\n"
                           "    for (uint64_t i = 0; i < call->n; i++)\n"
                           "        call->flags_out[i] = i == 0 || keys[i] != keys[i - 1];\n"
                           "    return 0;\n"
                           "}\n"
                           "PC_SUBJECT(.name = \"narrow/heads\", .ops = PC_HEADS, .run = run);\n"
                           "PC_MODULE(\"sim\", 64, \"cc\", \"\", 0)\n");
    EXPECT_EXIT(0, "mkdir -p m/mpi && touch m/mpi/far.sim.so && cc -shared -fPIC -I " SOURCE_DIR
                   "/harness/include narrow.c -o m/narrow.sim.so");
    write_file("share/primcheck/cases/smoke.yaml",
               "version: 1\ncases: ['sort:n=3', 'heads:n=3', 'bucketsort:n=3,keybits=4']");
    EXPECT_EXIT(0, "bin/" ON_SIM "--modules m --device 0");
    EXPECT_CONTAINS(printed(), "not covered: narrow/heads: not built for this device's wave size\n");
    EXPECT_CONTAINS(printed(), "not covered: mpi/far.sim.so: its subjects need an MPI launcher\n");
    EXPECT_CONTAINS(read_file("out/report.html"), "<li>narrow/heads: not built");
    EXPECT_EXIT(0, "bin/" ON_SIM "--modules m");
    EXPECT_CONTAINS(printed(), "not covered: narrow/heads on ");
    EXPECT_EXIT(3, "bin/" ON_SIM "--modules m --device 0 --subject narrow/heads");
}

Test(coverage, the_summary_and_the_page_say_what_each_subject_was_checked_on) {
    write_file("suite.yaml",
               "version: 1\ngroups: [{op: sort, product: {n: [3, 1500], input: [sorted, all-zero]}},"
               " {op: sort, product: {n: 9999, key: f32, input: reversed}}]");
    EXPECT_EXIT(0, ON_SIM "--device 0 --subject picky/plain --suite suite.yaml");
    EXPECT_CONTAINS(printed(), " 4 pass, 1 skip; n up to 1,500; types u32; patterns all-zero sorted\n");
    EXPECT_CONTAINS(
        read_file("out/report.html"),
        "<td>picky/plain</td><td class=\"number\">1,500</td><td>u32</td><td>all-zero sorted</td>");
}

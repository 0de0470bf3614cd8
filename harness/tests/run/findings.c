/* On sim, one run lists each distinct finding. The bits of n choose the faults of modules/several_faults.cu.
 */
#include "tests/support.h"

#include <stdlib.h>
#include <string.h>

TestSuite(findings, .init = enter_scratch, .fini = leave_scratch);

/* Under these rules, a read of unwritten memory is a fault by either route. */
#define RUN "primcheck run --backend sim --out out --sim-rules spec --modules " SEVERAL_FAULTS
#define RUN_ONE RUN " --subject several/old"

static void expect_everywhere(const char *words) {
    EXPECT_CONTAINS(printed(), words);
    EXPECT_CONTAINS(read_file("out/results.jsonl"), words);
    EXPECT_CONTAINS(read_file("out/junit.xml"), words);
    EXPECT_CONTAINS(read_file("out/report.html"), words);
}

static void expect_three_findings(void) {
    expect_everywhere("unordered accesses to byte");
    expect_everywhere("also uninit: read of scratch[260]");
    expect_everywhere("also bounds: out of bounds: 4-byte write at items_out[7]");
    EXPECT_CONTAINS(printed(), "\n3 groups of failures:\n");
    /* The last of these lines comes from the copy of the worker that goes on past a finding. */
    EXPECT_CONTAINS(read_file("out/report.html"), "</small>        slots[threadIdx.x] = item;</mark>");
    EXPECT_CONTAINS(read_file("out/report.html"), "</small>        j.gathered[j.n] = 0;</mark>");
    EXPECT_CONTAINS(read_file("out/junit.xml"), "modules/several_faults.cu\" line=\"");
    const char *also = strstr(strstr(strstr(printed(), "also ") + 1, "also ") + 1, "also ");
    cr_expect_null(also, "%s", printed());
}

Test(findings, a_case_lists_each_of_its_findings_once) {
    EXPECT_EXIT(1, RUN_ONE " --case gather:n=7");
    expect_three_findings();
}

#ifdef SEVERAL_PTX
Test(findings, ptx_has_the_same_findings_and_functions) {
    static const char run[] =
        "primcheck run --backend sim --subject several/old --out out --modules " SEVERAL_PTX;
    EXPECT_EXIT(1, "%s --case gather:n=7", run);
    expect_three_findings();
    write_file("quiet.yaml",
               "version: 1\nsuppressions:\n- {check: race, function: 'ring::rotate', reason: x}\n"
               "- {check: uninit, function: gather, reason: x}");
    EXPECT_EXIT(0, "%s --suppress quiet.yaml --case gather:n=5", run);
}
#endif

Test(findings, an_unwritten_read_after_a_race_is_listed_if_its_value_matters) {
    static const char run[] =
        "primcheck run --backend sim --subject several/old --out out --modules " SEVERAL_FAULTS;
    EXPECT_EXIT(1, "%s --case gather:n=5", run);
    EXPECT_CONTAINS(printed(), "also uninit: read of scratch[260]");
}

Test(findings, a_second_fault_in_a_subject_has_its_own_entry) {
    EXPECT_EXIT(1, RUN_ONE " --case gather:n=1 --case gather:n=3");
    expect_everywhere("write at items_out[3]");
    EXPECT_EXIT(1, "primcheck report out");
    EXPECT_CONTAINS(printed(), "2 groups of failures:\n  several/old, race (2 fail)");
    EXPECT_CONTAINS(printed(), "  several/old, bounds (1 fail)");
}

Test(findings, subjects_that_call_one_kernel_share_an_entry) {
    EXPECT_EXIT(1, RUN " --case gather:n=1 --case gather:n=32");
    EXPECT_CONTAINS(printed(), "\n2 groups of failures:\n");
    EXPECT_CONTAINS(printed(), "several/old has the same findings on the same lines");
    EXPECT_CONTAINS(printed(), "several/old has the same wrong outputs");
}

Test(findings, what_follows_from_a_finding_is_left_out_and_does_no_harm) {
    EXPECT_EXIT(1, RUN_ONE
                " --timeout 3s --case gather:n=8 --case gather:n=16 --case gather:n=36 --case gather:n=64");
    cr_expect(count_results("\"status\":\"fail\",\"check\":\"uninit\"") == 3, "%s", printed());
    cr_expect(count_results("also") == 0 && count_results("\"status\":\"pass\"") == 1, "%s", printed());
}

Test(findings, a_known_finding_hides_no_other_and_no_hang) {
    write_file("known.yaml",
               "version: 1\nissues:\n- {subject: several/old, versions: '1.9', cases: {n: 1..64}, "
               "check: uninit, example: 'gather:n=4', cause: x}");
    EXPECT_EXIT(1, RUN_ONE
                " --known known.yaml --timeout 3s --case gather:n=4 --case gather:n=6 --case gather:n=8 "
                "--case gather:n=16 --case gather:n=36");
    cr_expect(count_results("\"status\":\"known\"") == 1 && count_results("\"status\":\"fail\"") == 4, "%s",
              printed());
    cr_expect(count_results("past its findings, it ran out of time") == 1);
    cr_expect(count_results("\"check\":\"reference\"") == 1);
}

static void expect_suppressed(const char *keys, bool in_old, bool in_new) {
    char *text = pc_format("version: 1\nsuppressions: {check: race, reason: x, %s}", keys);
    write_file("quiet.yaml", text);
    free(text);
    EXPECT_EXIT(in_old && in_new ? 0 : 1,
                RUN " --suppress quiet.yaml --case gather:n=1 --case gather:n=1,seed=1");
    cr_expect(count_results("\"status\":\"pass\"") == 2 * (size_t)(in_old + in_new), "%s: %s", keys,
              printed());
    cr_expect((strstr(printed(), "FAIL  several/old") == NULL) == in_old, "%s: %s", keys, printed());
}

Test(findings, a_suppression_names_a_function) {
    expect_suppressed("function: 'ring::rotate'", true, true);
    expect_suppressed("function: prepare, file: several_faults.cu", true, true);
    expect_suppressed("function: rotate, text: 'slots[threadIdx.x] = item;'", true, true);
    expect_suppressed("function: rotate, text: 'slots[threadIdx.x] = 0;'", false, false);
    expect_suppressed("function: rotate, file: other.cu", false, false);
    expect_suppressed("function: gather", false, false);
}

Test(findings, a_suppression_names_versions) {
    expect_suppressed("function: rotate, versions: ..1.9", true, false);
    expect_suppressed("function: rotate, versions: 1.10..", false, true);
}

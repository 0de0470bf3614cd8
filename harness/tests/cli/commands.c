#include "tests/support.h"

TestSuite(commands, .init = enter_scratch, .fini = leave_scratch);

#define WRONG "--backend sim --modules " MODULES "/wrong "

Test(commands, bad_usage_gives_exit_2_and_the_cause) {
    static const char *const pairs[][2] = {
        {"", "primcheck run"},
        {"rnu", "did you mean 'run'?"},
        {"worker", "only primcheck itself"},
        {"run smoke", "run does not expect 'smoke'"},
        {"run --sutie smoke", "did you mean '--suite'?"},
        {"run --suite", "--suite needs a value"},
        {"run --out --strict", "--out needs a value"},
        {"run --strict=yes", "--strict takes no value"},
        {"run --suite a.yaml --suite b.yaml", "--suite is given twice"},
        {"run --suite smok", "did you mean 'smoke'?"},
        {"run --suite absent.yaml", "cannot read absent.yaml: No such file"},
        {"run --backend cude", "did you mean 'cuda'?"},
        {"run --op scna", "did you mean 'scan'?"},
        {"run --repeat 0", "from 1 to"},
        {"run --budget soon", "such as 500ms"},
        {"run --timeout -1s", "a time above zero"},
        {"run --modules absent", "--modules absent: No such file"},
        {"run --golden absent", "cannot read the golden file absent/digests.txt"},
        {"run --known absent.yaml", "cannot read absent.yaml"},
        {"run --sim-rules spce", "spec"},
        {"run --suppress absent.yaml", "cannot read absent.yaml"},
        {"run --backend hip --case sort:n=1,key=u33", "did you mean 'u32'?"},
        {"run " WRONG "--subject rihgt/sort", "did you mean 'right/sort'?"},
        {"run " WRONG "--subject '*/hidden'", "unknown subject"},
        {"run " WRONG "--subject cub/radix", "unknown subject 'cub/radix'. The choices are: "},
        {"run --backend sim --modules " MODULES "/shrinkable --subject 'faulty/*'",
         "in a build with PRIMCHECK_TESTS=ON"},
        {"run " WRONG "--op scan", "nothing to run"},
        {"run " WRONG "--case sort:n=1 --case scan:n=1", "case 'scan:n=1': none of the chosen subjects"},
        {"run " WRONG "--device 2", "the devices of sim are 0 to 1"},
        {"run " WRONG "--case sort:n=1 --subject right/sort --subject right/select",
         "--subject right/select: it does no op"},
        {"run " WRONG "--op sort --op scan", "--op scan: no chosen subject"},
        {"run " WRONG "--modules .", "found no subjects for sim in ."},
        {"run --case sort:n=1 --budget 1s", "give only one of them"},
        {"list", "list needs an argument"},
        {"list subject", "did you mean 'subjects'?"},
        {"list cases --case sort:n=1 --op scan", "no cases match"},
        {"dump sort:n=1", "--out DIR"},
        {"dump sort:n=2^40 --out big", "the case needs about"},
        {"golden updte", "did you mean 'update'?"},
    };
    for (size_t i = 0; i < PC_COUNT(pairs); i++) {
        EXPECT_EXIT(2, "primcheck %s", pairs[i][0]);
        EXPECT_CONTAINS(printed(), pairs[i][1]);
    }
    EXPECT_EXIT(0, "test ! -e primcheck-out && test ! -e big");
}

Test(commands, help_lists_the_options_of_its_command) {
    EXPECT_EXIT(0, "primcheck --version && primcheck --help && primcheck dump -h");
    EXPECT_CONTAINS(printed(), "--out DIR");
    EXPECT_LACKS(printed(), "--backend");
}

Test(commands, a_suppression_needs_a_reason_and_one_line) {
    write_file("quiet.yaml", "version: 1\nsuppressions: [{check: race, file: a.h, line: 3}]");
    EXPECT_EXIT(2, "primcheck run --suppress quiet.yaml");
    EXPECT_CONTAINS(printed(), "quiet.yaml:2:16: 'reason' is missing");
    write_file("quiet.yaml",
               "version: 1\nsuppressions: [{check: race, file: a.h, line: 30-4, reason: None.}]");
    EXPECT_EXIT(2, "primcheck run --suppress quiet.yaml");
    EXPECT_CONTAINS(printed(), "expected one line number");
    write_file("quiet.yaml",
               "version: 1\nsuppressions: [{check: progress, file: a.h, line: 3, reason: None.}]");
    EXPECT_EXIT(2, "primcheck run --suppress quiet.yaml");
    EXPECT_CONTAINS(printed(), "quiet.yaml:2:24: only race, barrier");
}

Test(commands, lists_have_one_a_line_with_the_name_first) {
    EXPECT_EXIT(0, "primcheck list devices --backend sim | cut -d' ' -f1");
    EXPECT_TEXT(printed(), "sim:0\nsim:1\n");
    EXPECT_EXIT(0, "primcheck list devices --backend sim --device sim:1 | cut -d' ' -f1");
    EXPECT_TEXT(printed(), "sim:1\n");
    EXPECT_EXIT(0, "primcheck list subjects " WRONG "--subject 'right/s*' --op sort | tr -s ' '");
    EXPECT_TEXT(printed(), "right/sort sim sort Acme 1.2.10\nright/synchronous sim sort Acme 1.2.10\n");
    EXPECT_EXIT(0, "primcheck list ops " WRONG "--subject 'right/*' | cut -d' ' -f1");
    EXPECT_TEXT(printed(), "sort\nselect\n");
    EXPECT_EXIT(0, "primcheck list cases --case sort:n=2^3 --case sort:n=8 --case scan:n=1");
    EXPECT_TEXT(printed(), "sort:n=8\nscan:n=1\n");
}

Test(commands, planted_faults_show_only_when_their_family_is_named) {
    EXPECT_EXIT(0, "primcheck list subjects " WRONG);
    EXPECT_LACKS(printed(), "faulty/");
    EXPECT_EXIT(0, "primcheck list subjects " WRONG "--subject 'faulty/*'");
    EXPECT_CONTAINS(printed(), "faulty/hidden");
}

Test(commands, dump_writes_each_array_as_npy) {
    EXPECT_EXIT(0,
                "primcheck dump select:type=i16,n=5,keep=alternating --out a/b >/dev/null && cd a/b && ls && "
                "head -c 128 out_items.npy | tail -c +11 | tr -s ' ' && od -An -j128 -tu1 in_flags.npy && "
                "od -An -N10 -tx1 out_count.npy");
    EXPECT_TEXT(printed(), "in_flags.npy\nin_items.npy\nout_count.npy\nout_items.npy\n"
                           "{'descr': '<i2', 'fortran_order': False, 'shape': (3,), } \n"
                           "   1   0   1   0   1\n"
                           " 93 4e 55 4d 50 59 01 00 76 00\n");
}

Test(commands, golden_update_adds_freely_but_changes_only_when_forced) {
#define GOLDEN(action) "primcheck golden " action " --golden frozen --suite suite.yaml "
    write_file("suite.yaml", "version: 1\ncases: ['sort:n=5']");
    EXPECT_EXIT(2, GOLDEN("check"));
    EXPECT_EXIT(0, GOLDEN("update") "&& " GOLDEN("check"));
    write_file("suite.yaml", "version: 1\ncases: ['scan:n=5']");
    EXPECT_EXIT(3, GOLDEN("check"));
    EXPECT_EXIT(
        0, GOLDEN("update") "&& grep -c n=5 frozen/digests.txt | grep -x 2 && cp frozen/digests.txt good");

    EXPECT_EXIT(
        0, "sed -i '3s/answer=.*/answer=0123456789abcdef/' frozen/digests.txt && cp frozen/digests.txt bad");
    EXPECT_EXIT(3, GOLDEN("check"));
    EXPECT_EXIT(3, GOLDEN("update"));
    EXPECT_CONTAINS(printed(), "frozen/digests.txt:3\n- sort:n=5 input=");
    EXPECT_CONTAINS(printed(), "answer=0123456789abcdef\n+ sort:n=5 input=");
    EXPECT_EXIT(0,
                "cmp bad frozen/digests.txt && " GOLDEN("update") "--force && cmp good frozen/digests.txt");
}

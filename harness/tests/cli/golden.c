/* No damage to a golden file lets a command pass by checking less. */
#include "tests/support.h"

#define RUN                                                                                                  \
    "timeout 60 primcheck run --backend sim --device 0 --modules " MODULES "/wrong --subject right/sort "    \
    "--suite suite.yaml --golden golden --out out"
#define CHECK "timeout 60 primcheck golden check --golden golden"

static void freeze(void) {
    enter_scratch();
    write_file("suite.yaml", "version: 1\ngroups: [{op: sort, product: {n: 1..3}}]\n");
    EXPECT_EXIT(0,
                "primcheck golden update --suite suite.yaml --golden golden && cp golden/digests.txt good");
}

TestSuite(golden, .init = freeze, .fini = leave_scratch);

Test(golden, a_damaged_file_stops_both_a_run_and_a_check) {
    /* Each command makes the file $f. */
    static const char *const pairs[][2] = {
        {"true", "No such file"},
        {"touch $f", "digests.txt:1: the file is cut off"},
        {"head -n 3 good >$f", "digests.txt:3: the file is cut off"},
        {"head -n 4 good >$f", "digests.txt:4: the file is cut off"},
        {"head -c 100 good >$f", "digests.txt:3: the file is cut off"},
        {"head -c -2 good >$f", "but holds 3 entries"},
        {"sed 1d good >$f", "digests.txt:1: expected 'primcheck-golden 1'"},
        {"sed 3d good >$f", "'end 3', but holds 2 entries"},
        {"sed '2,4d; s/end 3/end 0/' good >$f", "has no entries"},
        {"sed 3p good >$f", "digests.txt:4: 'sort:n=2' is repeated"},
        {"sed '2d; 3p' good >$f", "digests.txt:3: 'sort:n=2' is repeated"},
        {"cat good good >$f", "digests.txt:6: there is text after"},
        {"sed '2s/$/\\x00/' good >$f", "digests.txt:2: there is a NUL byte"},
        {"(printf '#%65535s\\n' . && cat good) >$f", "digests.txt:1: the line is longer than 65535 bytes"},
        {"cp good $f && truncate -s 2049M $f", "larger than 2 GiB"},
        {"mkfifo $f", "not a file"},
        {"mkdir $f", "not a file"},
        {"ln -s /dev/zero $f", "not a file"},
    };
    for (size_t i = 0; i < PC_COUNT(pairs); i++) {
        EXPECT_EXIT(0, "f=golden/digests.txt && rm -rf $f && %s", pairs[i][0]);
        EXPECT_EXIT(2, RUN);
        EXPECT_CONTAINS(printed(), pairs[i][1]);
        EXPECT_EXIT(2, CHECK " --suite suite.yaml");
        EXPECT_CONTAINS(printed(), pairs[i][1]);
    }
}

Test(golden, a_file_with_crlf_is_still_checked_against) {
    EXPECT_EXIT(0, "(printf '#%%65533s\\n' . && cat good) | sed 's/$/\\r/' >golden/digests.txt");
    EXPECT_EXIT(0, RUN " && " CHECK " --suite suite.yaml");
    EXPECT_EXIT(0, "sed -i '3s/answer=[0-9a-f]*/answer=0123456789abcdef/' golden/digests.txt");
    EXPECT_EXIT(3, RUN);
    EXPECT_EXIT(3, CHECK " --suite suite.yaml");
}

Test(golden, a_run_checks_against_the_large_file_of_any_folder) {
    EXPECT_EXIT(0, "sed '2d; s/end 3/end 2/' good >golden/digests.txt && " RUN);
    EXPECT_EXIT(0, "sed '2s/answer=.*/answer=0123456789abcdef/' good >golden/large.txt");
    EXPECT_EXIT(3, RUN);
    EXPECT_EXIT(2, "head -n 4 good >golden/large.txt && " RUN);
    EXPECT_CONTAINS(printed(), "large.txt:4: the file is cut off");
}

Test(golden, a_check_of_all_files_refuses_a_cut_one_before_it_computes) {
    static const char *const names[] = {"digests.txt", "examples.txt", "standard.txt", "large.txt"};
    for (size_t i = 0; i < PC_COUNT(names); i++) {
        EXPECT_EXIT(2, "cp " SOURCE_DIR "/golden/* golden && sed -i '$d' golden/%s && " CHECK, names[i]);
        EXPECT_CONTAINS(printed(), names[i]);
        EXPECT_CONTAINS(printed(), "the file is cut off");
        EXPECT_LACKS(printed(), "entries agree");
    }
}

Test(golden, an_entry_whose_data_is_gone_is_named) {
    write_file("keys.txt", "2 1");
    write_file("other.yaml", "version: 1\ngroups: [{op: sort, product: {input: '@keys.txt'}}]\n");
    EXPECT_EXIT(0, "primcheck golden update --suite other.yaml --golden golden && rm keys.txt");
    EXPECT_EXIT(2, CHECK " --suite suite.yaml");
    EXPECT_CONTAINS(printed(), "digests.txt:4: case 'sort:n=2,input=@keys.txt': cannot read keys.txt");
}

Test(golden, a_case_that_has_left_its_suite_is_still_checked) {
    write_file("suite.yaml", "version: 1\ncases: ['sort:n=2']\n");
    EXPECT_EXIT(0, CHECK " --suite suite.yaml");
    EXPECT_CONTAINS(printed(), "3 entries agree");
    EXPECT_EXIT(3, "sed -i '4s/answer=.*/answer=0123456789abcdef/' golden/digests.txt && " CHECK
                   " --suite suite.yaml");
    EXPECT_CONTAINS(printed(), "2 entries agree, 1 differ");
}

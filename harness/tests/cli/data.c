/* input=@FILE, from the command line to a result. */
#include "tests/support.h"

#define RUN "primcheck run --backend sim --device 0 --modules " MODULES "/wrong --out out "

TestSuite(data, .init = enter_scratch, .fini = leave_scratch);

Test(data, a_failure_has_the_files_digest_and_a_command_that_repeats_it) {
    write_file("it's a, b.txt", "5\r\n3\r\n5\r\n");
    EXPECT_EXIT(1, RUN "--subject wrong/unstable --case \"sort:val=u32,input=@it's a, b.txt\" >first");
    cr_expect(count_results("\"file_digest\"") == 1);
    EXPECT_EXIT(1, "grep ' run .* --case ' first | sh");
    EXPECT_CONTAINS(printed(), "not stable: 2 of 3 items differ");
}

Test(data, a_bad_file_stops_the_run_before_it_begins) {
    write_file("keys.txt", "1\n-2\n");
    write_file("suite.yaml",
               "version: 1\ngroups: [{op: sort, product: {key: [i32, u32], input: '@keys.txt'}}]\n");
    static const char *const commands[] = {RUN "--case sort:n=1,input=@keys.txt", RUN "--suite suite.yaml",
                                           "primcheck dump sort:n=1,input=@keys.txt --out out"};
    for (size_t i = 0; i < PC_COUNT(commands); i++) {
        EXPECT_EXIT(2, "%s", commands[i]);
        EXPECT_CONTAINS(printed(), "keys.txt, line 2: -2 does not fit key=u32");
        EXPECT_EXIT(1, "test -e out");
    }
}

Test(data, each_command_says_once_how_a_file_was_read) {
    static const char *const commands[] = {
        "primcheck run --backend sim --case sort:input=@k.csv --case sort:val=u32,input=@k.csv",
        "primcheck bench --backend sim --subject own/level-scan --out b --case scan:input=@k.csv",
        "primcheck shrink --backend sim --subject own/level-scan --case scan:input=@k.csv",
        "primcheck repro --backend sim --subject own/level-scan --case scan:input=@k.csv --out r",
        "primcheck dump sort:input=@k.csv --out d",
    };
    /* The 0 is the heading that pandas gives to a column with no name. */
    write_file("k.csv", "0\n5\n1\n70000\n");
    for (size_t i = 0; i < PC_COUNT(commands); i++) {
        shell("%s | grep 'k.csv as'", commands[i]);
        EXPECT_CONTAINS(printed(), "primcheck: read k.csv as text: n=4 items of u32: 0 5 1 70000\n");
        EXPECT_LACKS(printed(), "70000\nprimcheck: read");
    }
    EXPECT_EXIT(0, "OMPI_COMM_WORLD_RANK=1 OMPI_COMM_WORLD_SIZE=2 primcheck dump sort:input=@k.csv --out e");
    EXPECT_LACKS(printed(), "k.csv as");
    EXPECT_EXIT(0, "primcheck list cases --case sort:input=@k.csv");
    EXPECT_TEXT(printed(), "sort:n=4,input=@k.csv\n");
}

Test(data, each_array_of_a_folder_is_shown_with_its_format_and_heading) {
    EXPECT_EXIT(0, "primcheck dump sort:n=8 --out d && printf %%016d 0 >d/in_values.bin && mkdir t");
    EXPECT_EXIT(0, "primcheck dump sort:val=u16,input=@d --out o");
    EXPECT_CONTAINS(printed(), "read d/in_keys.npy as NumPy: n=8 items of u32: ");
    EXPECT_CONTAINS(printed(), "read d/in_values.bin as raw binary: n=8 items of u16: 12336 12336 ");
    write_file("t/in_keys.csv", "Monday\na,b\033c\n1,2\n3,4\n");
    EXPECT_EXIT(0, "primcheck dump sort:input=@t --out p");
    EXPECT_CONTAINS(printed(), "read t/in_keys.csv as text: n=4 items of u32: 1 2 3 4; all 2 columns, row by "
                               "row; passed over a heading, up to 'a,b?c' on line 2\n");
}

Test(data, workers_get_what_was_read_at_the_start) {
    write_file("keys.txt", "5 3 5");
    write_file("remove", "rm keys.txt; exec \"$@\"");
    EXPECT_EXIT(1, RUN "--subject wrong/unstable --case sort:val=u32,input=@keys.txt --wrap 'sh remove'");
    EXPECT_CONTAINS(printed(), "not stable: 2 of 3 items differ");
    EXPECT_EXIT(1, "echo 5 3 5 | " RUN "--subject wrong/unstable --case sort:val=u32,input=@/dev/stdin");
    EXPECT_CONTAINS(printed(), "not stable: 2 of 3 items differ");
}

Test(data, a_dump_spares_its_input) {
    EXPECT_EXIT(0, "primcheck dump sort:n=9 --out d && cp d/in_keys.npy kept");
    EXPECT_EXIT(2, "primcheck dump sort:n=2,input=@d --out ./d/");
    EXPECT_EXIT(2, "primcheck dump sort:n=2,input=@d/in_keys.npy --out d");
    EXPECT_CONTAINS(printed(), "could replace the input");
    EXPECT_EXIT(0, "mkdir links && ln -s ../d/in_keys.npy links");
    EXPECT_EXIT(2, "primcheck dump sort:n=2,input=@links --out d");
    EXPECT_EXIT(0, "primcheck dump sort:input=@d --out . && cmp kept d/in_keys.npy && cmp kept in_keys.npy");
}

Test(data, what_has_no_end_is_refused) {
    static const char *const pairs[][2] = {
        {"/dev/zero", "cannot read /dev/zero: it is a device"},
        {"pipe", "cannot read pipe: nothing came through this pipe"},
        {"huge.bin", "huge.bin: the file may hold at most"},
        {"folder", "in_keys.npy: Is a directory"},
        {"folder/in_keys.npy", "has no in_keys.npy"},
    };
    EXPECT_EXIT(0, "mkfifo pipe && truncate -s 8T huge.bin && mkdir -p folder/in_keys.npy");
    for (size_t i = 0; i < PC_COUNT(pairs); i++) {
        EXPECT_EXIT(2, "timeout 60 " RUN "--case sort:input=@%s", pairs[i][0]);
        EXPECT_CONTAINS(printed(), pairs[i][1]);
    }
}

Test(data, a_pipe_may_be_slow_and_long) {
    EXPECT_EXIT(0, "(sleep 4; seq 50000) | primcheck dump sort:input=@/dev/stdin --out piped");
    EXPECT_EXIT(0, "seq 50000 >keys && primcheck dump sort:input=@keys --out saved && diff -r piped saved");
}

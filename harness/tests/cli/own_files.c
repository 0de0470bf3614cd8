/* No command replaces a file that the user made or edited. */
#include "tests/support.h"

TestSuite(own_files, .init = enter_scratch, .fini = leave_scratch);

#define SUBJECT                                                                                              \
    "--backend cuda --modules " MODULES "/mock --subject wrong/loses-key --case sort:n=9 --out out "
#define RUN                                                                                                  \
    "primcheck run --backend cuda --modules " MODULES "/mock --subject right/sort --case sort:n=9 --out "    \
    "out "

Test(own_files, a_command_replaces_only_its_own_untouched_output) {
    static const char *const rows[][2] = {
        {"primcheck dump sort:n=9 --out out", "in_keys.npy"},
        {"primcheck dump sort:n=9 --out out", "out_keys.npy"},
        {"primcheck repro " SUBJECT, "repro.sh"},
        {"primcheck repro " SUBJECT, "out_keys.npy"},
        {"primcheck shrink " SUBJECT, "shrunk.case"},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        const char *command = rows[i][0];
        const char *file = rows[i][1];
        EXPECT_EXIT(2, "rm -rf out; mkdir out && echo mine >out/%s && %s", file, command);
        EXPECT_CONTAINS(printed(), file);
        EXPECT_EXIT(0, "test $(ls -A out) = %s && grep -qx mine out/%s", file, file);

        EXPECT_EXIT(0, "rm -r out && %s && %s", command, command);
        EXPECT_EXIT(2, "echo mine >>out/%s && cp out/%s edited && %s", file, file, command);
        EXPECT_CONTAINS(printed(), "has changed since primcheck wrote it");
        EXPECT_EXIT(0, "cmp edited out/%s", file);
    }
}

Test(own_files, links_and_files_named_as_drafts_are_spared) {
    EXPECT_EXIT(0, "mkdir out && echo mine >mine && cp mine out/in_keys.npy.draft && "
                   "ln -s ../mine out/.primcheck-draft-out_keys.npy && primcheck dump sort:n=9 --out out");
    EXPECT_TEXT(read_file("mine"), "mine\n");
    EXPECT_TEXT(read_file("out/in_keys.npy.draft"), "mine\n");
    EXPECT_EXIT(2, "mv out/in_keys.npy . && ln -s ../in_keys.npy out && primcheck dump sort:n=5 --out out");
    EXPECT_EXIT(0, "test -L out/in_keys.npy");
}

Test(own_files, edited_reports_are_moved_aside) {
    EXPECT_EXIT(0, RUN "&& echo signed >>out/report.html && primcheck report out && primcheck report out");
    EXPECT_CONTAINS(printed(), "is kept as out/report.html.kept-1\n");
    EXPECT_LACKS(printed(), "kept-2");
    EXPECT_CONTAINS(read_file("out/report.html.kept-1"), "signed\n");
    EXPECT_EXIT(0, "echo mine >out/junit.xml && echo again >>out/report.html && " RUN "&& " RUN);
    EXPECT_TEXT(read_file("out/junit.xml.kept-1"), "mine\n");
    EXPECT_CONTAINS(read_file("out/last-finished.kept-1/report.html"), "again\n");
}

Test(own_files, so_are_those_in_a_folder_from_an_earlier_release) {
    EXPECT_EXIT(0, "cp -r " SOURCE_DIR "/harness/tests/frozen/0.1/results/suite out && chmod -R u+w out && "
                   "echo signed >out/report.html && primcheck report out");
    EXPECT_TEXT(read_file("out/report.html.kept-1"), "signed\n");
}

Test(own_files, a_golden_file_keeps_its_comments_its_line_ends_and_its_link) {
#define UPDATE "primcheck golden update --suite suite.yaml --golden "
    write_file("suite.yaml", "version: 1\ncases: ['sort:n=1', 'sort:n=3']");
    EXPECT_EXIT(0, UPDATE
                "real && sed -i -e '1i# top' -e '3i# of three' -e '$a# last' real/digests.txt && "
                "sed -i 's/$/\\r/' real/digests.txt && mkdir linked && ln -s ../real/digests.txt linked");
    write_file("suite.yaml", "version: 1\ncases: ['sort:n=1', 'sort:n=2', 'sort:n=3', 'sort:n=4']");
    EXPECT_EXIT(
        0, UPDATE
        "linked && test -L linked/digests.txt && primcheck golden check --suite suite.yaml --golden real");
    EXPECT_EXIT(0, "sed 's/ input=[0-9a-f]* answer=[0-9a-f]*//' real/digests.txt");
    EXPECT_TEXT(printed(), "# top\r\nprimcheck-golden 1\r\nsort:n=1\r\nsort:n=2\r\n# of three\r\nsort:n=3\r\n"
                           "sort:n=4\r\nend 4\r\n# last\r\n");
}

/* A stand-in for CMake builds one module. */
Test(own_files, a_rebuild_replaces_only_its_own_modules) {
#define REBUILD                                                                                              \
    "PATH=$PWD/tools:$PATH bash " SOURCE_DIR                                                                 \
    "/cmake/primcheck-rebuild --backend cuda --architecture 90 --out out"
    EXPECT_EXIT(0, "mkdir tools out && echo mine >out/cub.cuda.so");
    write_file("tools/cmake", "#!/bin/sh\ntouch called\n[ $1 = --build ] || exit 0\n"
                              "mkdir -p $2/lib/primcheck && echo $$ >$2/lib/primcheck/own.cuda.so\n");
    EXPECT_EXIT(2, "chmod +x tools/cmake && " REBUILD);
    EXPECT_CONTAINS(printed(), "out/cub.cuda.so may be your own");
    EXPECT_EXIT(0, "test ! -e called && grep mine out/cub.cuda.so && rm out/* && " REBUILD " && " REBUILD);
    EXPECT_EXIT(2, "echo patched >>out/own.cuda.so && " REBUILD);
    EXPECT_CONTAINS(read_file("out/own.cuda.so"), "patched");
}

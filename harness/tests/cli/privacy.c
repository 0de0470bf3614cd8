/* What is sent to a vendor holds nothing private, and its commands still work. */
#include "tests/support.h"

#include <stdlib.h>
#include <unistd.h>

#define RUN "primcheck run --backend sim --device 1 --out out "
#define UNSTABLE " --subject wrong/unstable --case sort:val=u32,n=2,input=all-zero"
#define RIGHT " --subject right/sort --case sort:n=1"
#define WRONG "--modules " MODULES "/wrong "

/* Runs the first command of a report, as a reader would paste it. */
#define PASTE(file)                                                                                          \
    "sed -n 's/^\\(.*<code>\\)\\?\\([^<]*primcheck run --backend[^<]*\\)<.*/\\2/p' " file                    \
    " | head -n 1 >pasted && test -s pasted && sh pasted"

static void enter_home(void) {
    enter_scratch();
    EXPECT_EXIT(0, "mkdir 'ann lee' && ln -s 'ann lee' annlink && cp -r " MODULES "/wrong 'ann lee/mods'");
    char *here = getcwd(NULL, 0);
    char *home = pc_format("%s/annlink/", here);
    setenv("HOME", home, 1);
    unsetenv("PRIMCHECK_WRAP");
    free(home);
    free(here);
}

TestSuite(privacy, .init = enter_home, .fini = leave_scratch);

static void expect_nowhere(const char *pattern, const char *files) {
    EXPECT_EXIT(1, "grep -raE -e '%s' %s", pattern, files);
}

Test(privacy, a_wrappers_arguments_are_left_out_however_it_is_spelt) {
    static const char *const spellings[] = {"--wrap ", "--wrap=", "--wr ", "--w="};
    for (size_t i = 0; i < PC_COUNT(spellings); i++) {
        EXPECT_EXIT(1, RUN WRONG "%s'env KEY=secret'" UNSTABLE, spellings[i]);
        EXPECT_CONTAINS(printed(), " shrink --backend sim --device 1 ");
        EXPECT_LACKS(printed(), "--wrap ...");
        expect_nowhere("secret|KEY", "out");
    }
    EXPECT_EXIT(1, PASTE("out/report.html"));
    EXPECT_CONTAINS(printed(), "FAIL  wrong/unstable");
    EXPECT_EXIT(1, PASTE("out/junit.xml"));
    EXPECT_CONTAINS(printed(), "FAIL  wrong/unstable");
    EXPECT_EXIT(0, "primcheck repro --backend sim --out r --wrap 'env KEY=secret' " WRONG UNSTABLE);
    /* The copy of primcheck has the word "secret" of its own. */
    expect_nowhere("secret|KEY", "--exclude=primcheck r");
    expect_nowhere("=secret|KEY", "r");
    EXPECT_EXIT(1, "sh r/repro.sh");
    EXPECT_CONTAINS(printed(), "FAIL  wrong/unstable");
}

Test(privacy, a_pasted_command_does_not_pass_for_want_of_the_wrappers_arguments) {
    write_file("tool",
               "#!/bin/sh\ncase $1 in --strict) shift; exec \"$@\";; esac\nexec \"$@\" >/dev/zero 2>&1\n");
#define PRINTING                                                                                             \
    "primcheck run --backend cuda --modules " MODULES "/mock "                                               \
    "--subject tool/printing --case sort:n=13 "
    EXPECT_EXIT(1, "chmod +x tool && " PRINTING "--out out --wrap './tool --strict'");
    EXPECT_CONTAINS(read_file("out/junit.xml"), " --wrap './tool ...' ");
    EXPECT_EXIT(3, PASTE("out/junit.xml"));
    EXPECT_CONTAINS(printed(), "INCOMPLETE: 1 pass");
    EXPECT_CONTAINS(printed(), "set PRIMCHECK_WRAP");
    EXPECT_EXIT(1, "PRIMCHECK_WRAP='./tool --strict' sh pasted");
    EXPECT_EXIT(0, "PRIMCHECK_WRAP='env A=1' " RUN WRONG "--wrap ..." RIGHT);
}

Test(privacy, what_a_wrapper_echoes_is_left_out) {
    write_file("echoes", "echo \"bad token $1 for $LICENCE, in $HOME/x\"; env | grep ^PIN=; exit 1\n");
    EXPECT_EXIT(3, "PIN=42 LICENCE=Zx-81726 TOKEN=hunter22 " RUN WRONG "--wrap 'sh echoes $TOKEN'" RIGHT);
    EXPECT_CONTAINS(read_file("out/report.html"), "bad token ... for $LICENCE");
    expect_nowhere("hunter22|81726|PIN=42|annlink", "out");
    EXPECT_EXIT(3, RUN WRONG "--wrap 'KEY=secret tool'" RIGHT);
    EXPECT_CONTAINS(read_file("out/junit.xml"), "not found");
    expect_nowhere("secret", "out");
}

Test(privacy, the_home_folder_is_left_out_and_commands_still_work) {
    write_file("annlink/keys.txt", "0\n0\n");
    write_file("annlink/known.yaml", "version: 1\nissues: []\n");
    EXPECT_EXIT(1, "ln -s " PROGRAM " ~/primcheck && \"$HOME/primcheck\" run --backend sim --out out "
                   "--modules=\"$PWD/ann lee/mods\" --known ~/known.yaml --subject wrong/unstable "
                   "--case \"sort:val=u32,input=@$PWD/ann lee/keys.txt\"");
    expect_nowhere("ann( |%20)lee|annlink", "out/report.html out/junit.xml");
    EXPECT_EXIT(1, PASTE("out/report.html"));
    EXPECT_CONTAINS(printed(), "FAIL  wrong/unstable");
    EXPECT_CONTAINS(read_file("pasted"), "~/");
}

Test(privacy, a_qualification_leaves_the_home_folder_out) {
    write_file("small.yaml", "version: 1\ngroups: [{op: sort, product: {n: 2..3}}]");
    EXPECT_EXIT(0, "built=$(dirname " PROGRAM ")/.. && mkdir -p ~/bin ~/share && cp " PROGRAM " ~/bin && "
                   "ln -s \"$built/lib\" ~/lib && cp -rL \"$built/share/primcheck\" ~/share && "
                   "for suite in smoke regressions standard; do cp small.yaml "
                   "~/share/primcheck/cases/$suite.yaml; done");
    EXPECT_EXIT(1, "~/bin/primcheck qualify --backend sim --out out --modules ~/mods --subject wrong/error");
    EXPECT_CONTAINS(read_file("out/report.html"), "~/bin/primcheck qualify");
    expect_nowhere("ann lee|annlink", "out");
}

Test(privacy, pages_from_another_users_unredacted_folder_leave_it_all_out) {
    EXPECT_EXIT(0, "mkdir out");
    write_file("out/run.json",
               "{\"format\": \"primcheck-run\", \"version\": 1, \"finished\": true, \"exit_code\": 3,"
               "\"command\": [\"/Users/bob/bin/primcheck\", \"run\", \"--wra=tool --key s3cret\"],"
               "\"rerun_options\": [\"--modules\", \"/nfs/home2/bob/m\", \"--wrap\", \"tool --key s3cret\"],"
               "\"problems\": [\"/home/bob/m/a.so: tool: bad key 's3cret'\"], \"totals\": {\"fail\": 1},"
               "\"modules\": [{\"path\": \"/home/bob/m/a.so\", \"flags\": \"-O2 -I/home/bob/include\"}]}");
    write_file(
        "out/results.jsonl",
        "{\"subject\":\"a/b\",\"case\":\"sort:n=1,input=@/home/bob/k.npy\",\"backend\":\"cuda\",\"device\":0,"
        "\"status\":\"fail\",\"check\":\"error\",\"detail\":\"s3cret at /home/bob/k.cu:7\"}\n");
    EXPECT_EXIT(3, "primcheck report out");
    EXPECT_CONTAINS(read_file("out/report.html"), "-O2 -I~/include");
    EXPECT_CONTAINS(read_file("out/junit.xml"), "... at ~/k.cu:7");
    expect_nowhere("bob|s3cret", "out/report.html out/junit.xml");
}

Test(privacy, a_reproducer_reads_its_own_copy_of_the_data) {
    EXPECT_EXIT(0, "mkdir patients && cd patients && printf '5\\n5\\n3\\n' >ages.txt && "
                   "primcheck repro --backend sim --modules ../annlink/mods --out ../r "
                   "--subject wrong/unstable --case \"sort:val=u32,input=@$PWD/ages.txt\" && "
                   "primcheck repro --backend sim --modules " MODULES "/impostor --out ../program "
                   "--subject rocprim/radix --case sort:input=@ages.txt");
    EXPECT_EXIT(1, "rm -r patients && mv r moved && cd moved && TMPDIR=.. sh repro.sh");
    EXPECT_CONTAINS(printed(), "not stable: 2 of 2 items differ");
    expect_nowhere("patients|ages.txt|ann lee|annlink|\"host\"", "moved program");
}

Test(privacy, a_reproducer_names_no_host) {
    write_file("subject.c",
               "#include <primcheck/module.h>\n#include <unistd.h>\n"
               "static const char *accept(const pc_call *call, pc_contract *contract) { return NULL; }\n"
               "static const char *run(const pc_call *call) {\n"
               "    static char text[300] = \"no licence for \";\n"
               "    gethostname(text + 15, 256);\n    return text;\n}\n"
               "PC_SUBJECT(.name = \"acme/heads\", .ops = PC_HEADS, .accept = accept, .run = run);\n"
               "PC_MODULE(\"sim\", 0, \"cc\", \"\", NULL)\n");
    EXPECT_EXIT(0,
                "mkdir m && cc -shared -fPIC -I " SOURCE_DIR "/harness/include subject.c -o m/acme.sim.so && "
                "env -u HOSTNAME primcheck repro --backend sim --modules m --subject acme/heads --case "
                "heads:n=3 --out r");
    EXPECT_CONTAINS(read_file("r/repro.sh"), "no licence for HOST\n");
}

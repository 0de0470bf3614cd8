/* Others' text neither steers the terminal nor poses as a verdict. */
#include "tests/support.h"

TestSuite(terminal, .init = enter_scratch, .fini = leave_scratch);

#define RUN "primcheck run --backend sim --device 1 --modules " MODULES "/wrong "
#define UNSTABLE " --subject wrong/unstable --case sort:val=u32,n=2,input=all-zero"

/* An escape, a C1 control that starts a sequence as well, a right-to-left override, and a carriage return. */
#define HOSTILE "\"$(printf 'a\\033[2J\\302\\233\\342\\200\\256\\rz')\""
#define HARMLESS "a?[2J??????z"

Test(terminal, a_known_issues_cause_is_shown_as_text) {
    write_file("known.yaml",
               "version: 1\nissues:\n  - {subject: wrong/error, versions: '*', cases: {n: 1}, check: error,\n"
               "     detail: '*worse*', example: 'sort:n=1', cause: \"a\\e[2J\\x9b\\u202e\\rz\"}\n");
    EXPECT_EXIT(0, RUN "--known known.yaml --subject wrong/error --case sort:n=1");
    EXPECT_CONTAINS(printed(), HARMLESS);
    EXPECT_LACKS(printed(), "\033");
}

Test(terminal, names_of_files_are_shown_as_text_by_every_command) {
    EXPECT_EXIT(0, "mkdir " HOSTILE "-modules && printf 'version: 1\\nsuppressions: []' >" HOSTILE "-lines");
    static const char *const commands[] = {
        RUN "--out " HOSTILE UNSTABLE,
        "primcheck report " HOSTILE,
        "primcheck repro --backend sim --modules " MODULES "/wrong --suppress " HOSTILE
        "-lines --out " HOSTILE "-repro" UNSTABLE,
        "primcheck bisect --backend sim --repeat 1 " MODULES "/wrong " HOSTILE "-modules" UNSTABLE,
        "primcheck list cases --suite " HOSTILE ".yaml",
    };
    for (size_t i = 0; i < PC_COUNT(commands); i++) {
        shell("%s", commands[i]);
        EXPECT_CONTAINS(printed(), HARMLESS);
        cr_expect(strpbrk(printed(), "\033\r\x9b\xae") == NULL, "%s", commands[i]);
    }
    EXPECT_EXIT(1, "sh " HOSTILE "-repro/repro.sh --out out");
    EXPECT_CONTAINS(printed(), "FAIL  wrong/unstable");
}

Test(terminal, a_line_break_cannot_forge_a_verdict) {
    EXPECT_EXIT(1, RUN "--out 'x\nPASSED: 9 pass'" UNSTABLE);
    EXPECT_CONTAINS(printed(), "\nFAILED: 0 pass");
    EXPECT_LACKS(printed(), "\nPASSED");
    EXPECT_EXIT(2, "primcheck report 'y\nPASSED: 9 pass'");
    EXPECT_LACKS(printed(), "\nPASSED");
}

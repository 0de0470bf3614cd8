#include "base/text.h"

#include "base/set.h"
#include "tests/support.h"

TestSuite(text, .init = enter_scratch, .fini = leave_scratch);

Test(text, a_quoted_word_reaches_a_command_as_it_was) {
    static const char *const words[] = {"plain/x=1,y", "two words", "it's",   "$(touch hacked)",
                                        "*",           "",          "a\"b\\", "-100%\n\xe9'\033"};
    for (size_t i = 0; i < PC_COUNT(words); i++) {
        char command[256] = "printf '[%s]'";
        char expected[256] = "";
        pc_append_shell_word(command, sizeof command, words[i]);
        pc_append(expected, sizeof expected, "[%s]", words[i]);
        EXPECT_EXIT(0, "%s", command);
        EXPECT_TEXT(printed(), expected);
    }
}

Test(text, only_what_cannot_be_shown_is_replaced) {
    char good[] = "na\xc3\xafve\nline\x1b\r";
    char cut[] = "na\xc3";
    char forbidden[] = "\xef\xbf\xbf";
    pc_make_printable(good);
    pc_make_printable(cut);
    pc_make_printable(forbidden);
    EXPECT_TEXT(good, "na\xc3\xafve\nline??");
    EXPECT_TEXT(cut, "na?");
    EXPECT_TEXT(forbidden, "???");
    char reordering[] = "\xc2\x9b|\xc2\xa0|\xe2\x80\xae|\xe2\x80\xac|\xe2\x80\xaf|\xe2\x81\xa6|\xe2\x81\xa9";
    pc_make_printable(reordering);
    EXPECT_TEXT(reordering, "??|\xc2\xa0|???|???|\xe2\x80\xaf|???|???");
}

Test(text, appending_stops_at_the_end_of_the_buffer) {
    char buffer[8] = "abc";
    pc_append(buffer, sizeof buffer, "%d", 1234567);
    pc_append(buffer, sizeof buffer, "more");
    EXPECT_TEXT(buffer, "abc1234");
}

Test(set, remembers_through_growth) {
    pc_set set = {0};
    for (uint64_t i = 0; i < 2000; i++) {
        cr_assert(pc_set_add(&set, (i % 1000) << 20) == (i < 1000));
    }
    pc_set_free(&set);
}

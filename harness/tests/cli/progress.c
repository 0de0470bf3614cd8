#include "report/terminal.h"
#include "tests/support.h"

static void expect_progress(double budget_seconds, pc_progress progress, const char *line) {
    char text[100] = "";
    pc_terminal terminal = {.stream = fmemopen(text, sizeof text, "w"), .budget_seconds = budget_seconds};
    cr_assert(terminal.stream != NULL);
    pc_terminal_observer(&terminal).on_progress(&progress, &terminal);
    pc_terminal_end(&terminal);
    fclose(terminal.stream);
    EXPECT_TEXT(text, line);
}

Test(progress, it_follows_the_suite_or_the_budget_whichever_is_nearer_its_end) {
    expect_progress(0, (pc_progress){.share = 0.25, .seconds = 30}, " 25%  0 results, 0 failed, 30 s\n");
    expect_progress(60, (pc_progress){.share = 0.001, .seconds = 30}, " 50%  0 results, 0 failed, 30 s\n");
    expect_progress(60, (pc_progress){.share = 0.75, .seconds = 30}, " 75%  0 results, 0 failed, 30 s\n");
    expect_progress(60, (pc_progress){.share = 0.001, .seconds = 70}, "100%  0 results, 0 failed, 70 s\n");
}

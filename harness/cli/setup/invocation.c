#include "cli/setup/invocation.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/redact.h"
#include "base/text.h"
#include "run/record/plan.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* As it was typed, if the command has to do without the tool's arguments. */
static const char *lacking_wrap;

char *pc_settle_wrap(pc_options *options) {
    pc_words *given = &options->given[PC_OPTION_WRAP];
    if (given->count == 0) {
        return NULL;
    }
    const char *wrap = given->items[0];
    if (!pc_is_redacted_wrap(wrap)) {
        setenv(PC_WRAP_VARIABLE, wrap, 1);
        return NULL;
    }
    const char *whole = getenv(PC_WRAP_VARIABLE);
    char *tool = pc_format("%.*s", (int)(strlen(wrap) - strlen(PC_REDACTED)), wrap);
    if (whole != NULL && whole[0] != '\0') {
        given->items[0] = whole;
        return tool;
    }
    lacking_wrap = wrap;
    given->items[0] = pc_trim(tool);
    given->count = tool[0] != '\0';
    fprintf(stderr,
            "primcheck: the first run's --wrap is not known here, so this one has %s%s. To give it, "
            "set " PC_WRAP_VARIABLE "\n",
            given->count > 0 ? "no arguments for " : "no tool", tool);
    return tool;
}

json_t *pc_carried_options(const pc_options *options) {
    static const pc_option carried[] = {
        PC_OPTION_MODULES, PC_OPTION_TIMEOUT, PC_OPTION_STRICT, PC_OPTION_KNOWN, PC_OPTION_SUPPRESS,
        PC_OPTION_GOLDEN,  PC_OPTION_VERIFY,  PC_OPTION_JIT,    PC_OPTION_WRAP,  PC_OPTION_SIM_RULES};
    json_t *words = json_array();
    for (size_t c = 0; c < PC_COUNT(carried); c++) {
        const bool lacking = carried[c] == PC_OPTION_WRAP && lacking_wrap != NULL;
        const pc_words *given = lacking ? &(pc_words){&lacking_wrap, 1} : &options->given[carried[c]];
        for (size_t i = 0; i < given->count; i++) {
            json_array_append_new(words, json_sprintf("--%s", pc_option_name(carried[c])));
            if (given->items[i][0] != '\0') {
                json_array_append_new(words, json_string_nocheck(given->items[i]));
            }
        }
    }
    return words;
}

static json_t *given_text(const pc_options *options, pc_option option) {
    return pc_is_given(options, option) ? pc_json_printable(pc_option_text(options, option, "")) : NULL;
}

json_t *pc_describe_command(const pc_options *options) {
    json_t *command = json_array();
    for (char *const *word = options->argv; *word != NULL; word++) {
        json_array_append_new(command, pc_json_printable(*word));
    }
    char started[32];
    struct tm now;
    strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &now));
    return json_pack("{s:s, s:o, s:s, s:o*, s:o*}", "primcheck", PC_VERSION, "command", command, "started",
                     started, "label", given_text(options, PC_OPTION_LABEL), "commit",
                     given_text(options, PC_OPTION_COMMIT));
}

/* The options stay words, which a report quotes afresh: it must not trust a shell line from a file. */
json_t *pc_describe_request(const pc_options *options, const char *suite_name, double budget_seconds) {
    json_t *words = pc_carried_options(options);
    for (size_t i = 0; i < json_array_size(words); i++) {
        json_array_set_new(words, i, pc_json_printable(json_string_value(json_array_get(words, i))));
    }
    json_t *run = pc_describe_command(options);
    json_object_update_new(run, json_pack("{s:o, s:o, s:o*}", "rerun_options", words, "suite",
                                          pc_json_printable(suite_name), "budget_seconds",
                                          budget_seconds > 0 ? json_real(budget_seconds) : NULL));
    return run;
}

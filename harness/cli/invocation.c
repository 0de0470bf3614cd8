#include "cli/invocation.h"

#include "base/json.h"
#include "base/memory.h"
#include "run/run.h"

#include <time.h>

json_t *pc_carried_options(const pc_options *options) {
    static const pc_option carried[] = {PC_OPTION_MODULES, PC_OPTION_TIMEOUT,  PC_OPTION_STRICT,
                                        PC_OPTION_KNOWN,   PC_OPTION_SUPPRESS, PC_OPTION_GOLDEN,
                                        PC_OPTION_VERIFY,  PC_OPTION_JIT,      PC_OPTION_WRAP};
    json_t *words = json_array();
    for (size_t c = 0; c < PC_COUNT(carried); c++) {
        const pc_words *given = &options->given[carried[c]];
        for (size_t i = 0; i < given->count; i++) {
            json_array_append_new(words, json_sprintf("--%s", pc_option_name(carried[c])));
            if (given->items[i][0] != '\0') {
                json_array_append_new(words, json_string_nocheck(given->items[i]));
            }
        }
    }
    return words;
}

json_t *pc_describe_command(const pc_options *options) {
    json_t *command = json_array();
    for (char *const *word = options->argv; *word != NULL; word++) {
        json_array_append_new(command, pc_json_printable(*word));
    }
    char started[32];
    struct tm now;
    strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &now));
    return json_pack("{s:s, s:o, s:s}", "primcheck", PC_VERSION, "command", command, "started", started);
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

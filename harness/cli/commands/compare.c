/* `compare`, which takes two result folders or two qualifications. */
#include "cli/commands/compare.h"

#include "cli/commands/commands.h"
#include "result/reader.h"

#include <stdlib.h>
#include <string.h>

#define USUAL_THRESHOLD "2"

bool pc_read_threshold(const pc_options *options, double *threshold, pc_error *error) {
    const char *text = pc_option_text(options, PC_OPTION_THRESHOLD, USUAL_THRESHOLD);
    char *rest = NULL;
    *threshold = strtod(text, &rest) / 100;
    const bool in_range = *threshold >= 0 && *threshold <= 100;
    if (rest == text || !in_range || (rest[0] != '\0' && strcmp(rest, "%") != 0)) {
        return PC_FAIL(error, "--threshold takes a percentage, such as 2 or 7.5%%, not '%s'", text);
    }
    return true;
}

pc_exit pc_compare_command(const pc_options *options, pc_error *error) {
    const char *old = options->operands.items[0];
    const char *new = options->operands.items[1];
    double threshold = 0;
    if (!pc_read_threshold(options, &threshold, error)) {
        return PC_EXIT_USAGE;
    }
    if (pc_has_record(old, &pc_qualification_record) || pc_has_record(new, &pc_qualification_record)) {
        return pc_compare_qualifications(old, new, options->argv[0], error);
    }
    return pc_compare_folders(old, new, options->argv[0], threshold, error);
}

#include "cli/setup/options.h"

#include "base/memory.h"
#include "base/text.h"
#include "case/number.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct definition {
    const char *name;
    const char *value; /* NULL for a switch */
    bool repeatable;
    const char *help;
} definition;

static const definition definitions[PC_OPTION_COUNT] = {
    {"backend", "NAME", false, "the backend: cuda, hip or sim (default: the best present)"},
    {"device", "N", true, "only this device"},
    {"expect-devices", "N", false, "fail unless there are just so many devices"},
    {"subject", "GLOB", true, "only these subjects, such as 'cub/*'"},
    {"op", "OP", true, "only this op"},
    {"suite", "NAME|FILE", false, "a built-in suite or a YAML file (default: smoke)"},
    {"case", "NAME", true, "a case, such as sort:key=i16,n=4097"},
    {"modules", "DIR", true, "take the subjects from this folder, not the built-in ones"},
    {"out", "DIR", false, "the result folder to write (default: primcheck-out)"},
    {"label", "TEXT", false, "a name for the run, which its reports show"},
    {"commit", "TEXT", false, "the commit of the code under test, which the reports show"},
    {"repeat", "N", false, "run each case N times; on sim, each with another schedule"},
    {"budget", "TIME", false, "run a fair sample of the suite for this long, such as 90s or 10m"},
    {"sample-seed", "N", false, "which sample a budget takes (default: 0)"},
    {"timeout", "TIME", false,
     "the limit for one run of a subject (default: 30s; more for large cases on sim)"},
    {"shard", "I/N", false, "run only part I of N, for merge to join"},
    {"resume", NULL, false, "keep the results in --out, and go on from there"},
    {"strict", NULL, false, "known issues and skips for lack of memory fail the run"},
    {"allow-memory-skips", NULL, false, "pass although some cases were skipped for lack of memory"},
    {"known", "FILE", true, "further known issues"},
    {"fail-fast", NULL, false, "stop at the first failure"},
    {"suppress", "FILE", true, "further source lines on which sim stays silent"},
    {"sim-rules", "hardware|spec", false, "what kernels may count on (default: hardware; spec for own/*)"},
    {"verify", "host|device", false, "where to check outputs (default: by their size)"},
    {"jit", NULL, false, "have the driver compile the kernels from PTX"},
    {"wrap", "CMD", false, "run the workers under a tool, and fail on what it prints"},
    {"every-device", NULL, false, "each device runs every case, even devices of one model"},
    {"golden", "DIR", false, "other golden files than the built-in ones"},
    {"speed", NULL, false, "time the case, and find the release that made it slower or faster"},
    {"samples", "N", false, "how many times to take of each subject and case, from 8 to 99 (default: 21)"},
    {"threshold", "PERCENT", false, "the least change in a benchmark's time that counts (default: 2)"},
    {"force", NULL, false, "change and remove existing entries"},
    {"no-shrink", NULL, false, "keep the case as it is"},
    {"bisection", "FILE", false, "what bisect printed, for the bug report"},
    {"help", NULL, false, "show this"},
};

/* What getopt_long returns for the first option, clear of its own codes. */
enum {
    FIRST_CODE = 256
};

enum {
    MOST_LABEL_BYTES = 200
};

const char *pc_option_name(pc_option option) {
    return definitions[option].name;
}

static bool is_allowed(const pc_option_set *allowed, pc_option option) {
    return option == PC_OPTION_HELP || allowed->has[option];
}

static bool refuse(const char *word, const pc_option_set *allowed, pc_error *error) {
    char *name = pc_format("%.*s", (int)strcspn(word, "="), word);
    pc_suggestion suggestion = {.word = name};
    bool known = false;
    for (uint32_t option = 0; option < PC_OPTION_COUNT; option++) {
        if (is_allowed(allowed, (pc_option)option)) {
            char *spelled = pc_format("--%s", definitions[option].name);
            pc_suggest(&suggestion, spelled);
            known |= strcmp(spelled, name) == 0;
            free(spelled);
        }
    }
    if (known) {
        pc_set_error(error, "%s takes no value", name);
    } else {
        pc_set_unknown(error, "option", &suggestion);
    }
    free(name);
    return false;
}

static bool take(pc_options *options, pc_option option, const char *value, pc_error *error) {
    const definition *self = &definitions[option];
    pc_words *given = &options->given[option];
    if (self->value != NULL && (value[0] == '\0' || strncmp(value, "--", 2) == 0)) {
        return PC_FAIL(error, "--%s needs a value: --%s %s", self->name, self->name, self->value);
    }
    if (self->value != NULL && !self->repeatable && given->count > 0) {
        return PC_FAIL(error, "--%s is given twice", self->name);
    }
    if ((option == PC_OPTION_LABEL || option == PC_OPTION_COMMIT) &&
        (strlen(value) > MOST_LABEL_BYTES || strchr(value, '\n') != NULL)) {
        return PC_FAIL(error, "--%s takes one line of at most %d bytes", self->name, MOST_LABEL_BYTES);
    }
    *PC_PUSH(given->items, given->count) = value;
    return true;
}

bool pc_options_read(pc_options *options, int argc, char *const *argv, const pc_option_set *allowed,
                     pc_error *error) {
    *options = (pc_options){.argv = argv};
    struct option table[PC_OPTION_COUNT + 1] = {0};
    size_t count = 0;
    for (int option = 0; option < PC_OPTION_COUNT; option++) {
        if (is_allowed(allowed, (pc_option)option)) {
            table[count++] = (struct option){definitions[option].name, definitions[option].value != NULL,
                                             NULL, FIRST_CODE + option};
        }
    }
    bool ok = true;
    optind = 2;
    while (ok && optind < argc) {
        const char *word = argv[optind];
        const int code = getopt_long(argc, argv, "-:h", table, NULL);
        if (code == -1) {
            break;
        }
        if (code == 1) {
            *PC_PUSH(options->operands.items, options->operands.count) = optarg;
        } else if (code == '?') {
            ok = refuse(word, allowed, error);
        } else {
            const int option = code == 'h' ? PC_OPTION_HELP : (code == ':' ? optopt : code) - FIRST_CODE;
            ok = take(options, (pc_option)option, code != ':' && optarg != NULL ? optarg : "", error);
        }
    }
    while (optind < argc) {
        *PC_PUSH(options->operands.items, options->operands.count) = argv[optind++];
    }
    return ok;
}

void pc_options_free(pc_options *options) {
    for (uint32_t option = 0; option < PC_OPTION_COUNT; option++) {
        free(options->given[option].items);
    }
    free(options->operands.items);
}

void pc_print_options(const pc_option_set *allowed, const pc_option_help *own) {
    for (uint32_t option = 0; option < PC_OPTION_COUNT; option++) {
        const definition *self = &definitions[option];
        const char *value = own[option].value != NULL ? own[option].value : self->value;
        if (allowed->has[option]) {
            printf("  --%s %-*s  %s%s\n", self->name, 18 - (int)strlen(self->name),
                   value != NULL ? value : "", own[option].text != NULL ? own[option].text : self->help,
                   own[option].text == NULL && self->repeatable ? "; may be repeated" : "");
        }
    }
}

bool pc_is_given(const pc_options *options, pc_option option) {
    return options->given[option].count > 0;
}

const char *pc_option_text(const pc_options *options, pc_option option, const char *otherwise) {
    return pc_is_given(options, option) ? options->given[option].items[0] : otherwise;
}

bool pc_option_number(const pc_options *options, pc_option option, uint64_t lowest, uint64_t highest,
                      uint64_t *number, pc_error *error) {
    const char *text = pc_option_text(options, option, NULL);
    pc_number read = *number;
    if (text != NULL && (!pc_parse_number(text, &read) || read < lowest || read > highest)) {
        return PC_FAIL(error, "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                       definitions[option].name, lowest, highest, text);
    }
    *number = (uint64_t)read;
    return true;
}

bool pc_option_seconds(const pc_options *options, pc_option option, double *seconds, pc_error *error) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"", 1}, {"ms", 0.001}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}};
    const char *text = pc_option_text(options, option, NULL);
    if (text == NULL) {
        return true;
    }
    char *unit = NULL;
    const double amount = strtod(text, &unit);
    for (size_t i = 0; amount > 0 && amount < 1e9 && i < PC_COUNT(units); i++) {
        if (strcasecmp(unit, units[i].name) == 0) {
            *seconds = amount * units[i].seconds;
            return true;
        }
    }
    return PC_FAIL(error, "--%s takes a time above zero, such as 500ms, 90s, 10m or 2h, not '%s'",
                   definitions[option].name, text);
}

bool pc_choose(const char *what, const char *word, const char *const *choices, size_t *index,
               pc_error *error) {
    pc_suggestion suggestion = {.word = word};
    for (*index = 0; choices[*index] != NULL; ++*index) {
        if (strcasecmp(word, choices[*index]) == 0) {
            return true;
        }
        pc_suggest(&suggestion, choices[*index]);
    }
    return PC_FAIL_UNKNOWN(error, what, &suggestion);
}

/* Reads the command line. All options are defined once, here; each command says which of them it takes. */
#ifndef PC_CLI_SETUP_OPTIONS_H
#define PC_CLI_SETUP_OPTIONS_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* In the order of the help. */
typedef enum pc_option {
    PC_OPTION_BACKEND,
    PC_OPTION_DEVICE,
    PC_OPTION_EXPECT_DEVICES,
    PC_OPTION_SUBJECT,
    PC_OPTION_OP,
    PC_OPTION_SUITE,
    PC_OPTION_CASE,
    PC_OPTION_MODULES,
    PC_OPTION_OUT,
    PC_OPTION_LABEL,
    PC_OPTION_COMMIT,
    PC_OPTION_REPEAT,
    PC_OPTION_BUDGET,
    PC_OPTION_SAMPLE_SEED,
    PC_OPTION_TIMEOUT,
    PC_OPTION_SHARD,
    PC_OPTION_RESUME,
    PC_OPTION_STRICT,
    PC_OPTION_ALLOW_MEMORY_SKIPS,
    PC_OPTION_KNOWN,
    PC_OPTION_FAIL_FAST,
    PC_OPTION_SUPPRESS,
    PC_OPTION_SIM_RULES,
    PC_OPTION_VERIFY,
    PC_OPTION_JIT,
    PC_OPTION_WRAP,
    PC_OPTION_EVERY_DEVICE,
    PC_OPTION_GOLDEN,
    PC_OPTION_SPEED,
    PC_OPTION_SAMPLES,
    PC_OPTION_THRESHOLD,
    PC_OPTION_FORCE,
    PC_OPTION_NO_SHRINK,
    PC_OPTION_BISECTION,
    PC_OPTION_HELP,
    PC_OPTION_COUNT,
} pc_option;

/* The options that a command takes. Every command also takes --help. */
typedef struct pc_option_set {
    bool has[PC_OPTION_COUNT];
} pc_option_set;

typedef struct pc_words {
    const char **items;
    size_t count;
} pc_words;

typedef struct pc_options {
    char *const *argv; /* the whole command as it was typed; ends with NULL */
    pc_words given[PC_OPTION_COUNT];
    pc_words operands;
} pc_options;

/* Reads what follows the command's name. Free the options whether or not this worked. */
bool pc_options_read(pc_options *options, int argc, char *const *argv, const pc_option_set *allowed,
                     pc_error *error);
void pc_options_free(pc_options *options);

/* What an option means under one command, where that is not its usual help. Such an option is shown as taking
 * one value. */
typedef struct pc_option_help {
    const char *value; /* NULL for the usual word */
    const char *text;
} pc_option_help;

/* `own` has an entry for each option, with no text where the usual help holds. The manual page and the bash
 * completion are made from these lines. */
void pc_print_options(const pc_option_set *allowed, const pc_option_help *own);
const char *pc_option_name(pc_option option);

bool pc_is_given(const pc_options *options, pc_option option);
const char *pc_option_text(const pc_options *options, pc_option option, const char *otherwise);

/* These two leave the result alone if the option was not given. */
bool pc_option_number(const pc_options *options, pc_option option, uint64_t lowest, uint64_t highest,
                      uint64_t *number, pc_error *error);
bool pc_option_seconds(const pc_options *options, pc_option option, double *seconds, pc_error *error);

/* Sets `index` to the word's place in a list that ends with NULL. */
bool pc_choose(const char *what, const char *word, const char *const *choices, size_t *index,
               pc_error *error);

#endif

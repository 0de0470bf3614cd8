#include "base/memory.h"
#include "base/text.h"
#include "cli/commands.h"
#include "run/worker.h"

#include <stdio.h>
#include <string.h>

#define SELECTORS                                                                                            \
    (PC_OPTION_BIT(BACKEND) | PC_OPTION_BIT(DEVICE) | PC_OPTION_BIT(SUBJECT) | PC_OPTION_BIT(OP) |           \
     PC_OPTION_BIT(SUITE) | PC_OPTION_BIT(CASE) | PC_OPTION_BIT(MODULES))

/* For the commands that run one subject on one case. */
#define ONE_CASE                                                                                             \
    (PC_OPTION_BIT(BACKEND) | PC_OPTION_BIT(DEVICE) | PC_OPTION_BIT(SUBJECT) | PC_OPTION_BIT(CASE) |         \
     PC_OPTION_BIT(REPEAT) | PC_OPTION_BIT(TIMEOUT) | PC_OPTION_BIT(SUPPRESS) | PC_OPTION_BIT(VERIFY) |      \
     PC_OPTION_BIT(JIT) | PC_OPTION_BIT(WRAP))

typedef struct command {
    const char *name;
    const char *operand; /* a word for each; the last may end in "...". NULL if it takes none */
    uint32_t options;
    pc_exit (*perform)(const pc_options *options, pc_error *error);
    const char *help;
} command;

static const command commands[] = {
    {"run", NULL, ~PC_OPTION_BIT(FORCE), pc_run_command, "check subjects on a suite or on single cases"},
    {"list", "devices|subjects|ops|cases", SELECTORS, pc_list_command, "list them, one a line"},
    {"dump", "CASE", PC_OPTION_BIT(OUT), pc_dump_command, "write a case's input and answer as .npy files"},
    {"golden", "check|update", PC_OPTION_BIT(SUITE) | PC_OPTION_BIT(GOLDEN) | PC_OPTION_BIT(FORCE),
     pc_golden_command, "compare the golden files with the references, or add to them"},
    {"shrink", NULL, ONE_CASE | PC_OPTION_BIT(MODULES) | PC_OPTION_BIT(OUT) | PC_OPTION_BIT(BUDGET),
     pc_shrink_command, "find the smallest case that fails the same check"},
    {"repro", NULL, ONE_CASE | PC_OPTION_BIT(MODULES) | PC_OPTION_BIT(OUT), pc_repro_command,
     "write a standalone program that shows a failure"},
    {"bisect", "MODULE_DIR...", ONE_CASE, pc_bisect_command, "find the release that broke or fixed a case"},
    {"compare", "OLD NEW", 0, pc_compare_command, "say what changed between two result folders"},
    {"merge", "DIR...", PC_OPTION_BIT(OUT), pc_merge_command, "join the shards of a run"},
    {"report", "DIR", 0, pc_report_command, "group a run's failures, and write its reports again"},
};

static void print_commands(FILE *stream) {
    fputs("primcheck checks GPU sort, scan and compaction kernels against CPU references.\n\n", stream);
    for (const command *self = commands; self < commands + PC_COUNT(commands); self++) {
        fprintf(stream, "  primcheck %-7s %-27s %s\n", self->name, self->operand != NULL ? self->operand : "",
                self->help);
    }
    fputs("\nAdd --help to a command for its options.\n"
          "Exit codes: 0 passed, 1 a subject failed, 2 bad usage, 3 broken or incomplete, 77 no device.\n",
          stream);
}

static bool check_operands(const command *self, const pc_words *operands, pc_error *error) {
    const size_t wanted = self->operand == NULL ? 0 : strchr(self->operand, ' ') == NULL ? 1 : 2;
    if (operands->count > wanted && (wanted == 0 || strstr(self->operand, "...") == NULL)) {
        return PC_FAIL(error, "%s does not expect '%s'; see primcheck %s --help", self->name,
                       operands->items[wanted], self->name);
    }
    return operands->count >= wanted || PC_FAIL(error, "%s needs an argument: %s", self->name, self->operand);
}

static pc_exit perform(const command *self, int argc, char *const *argv, pc_error *error) {
    pc_options options;
    pc_exit exit_code = PC_EXIT_USAGE;
    const bool read = pc_options_read(&options, argc, argv, self->options | PC_OPTION_BIT(HELP), error);
    if (read && pc_is_given(&options, PC_OPTION_HELP)) {
        printf("primcheck %s %s: %s\n\n", self->name, self->operand != NULL ? self->operand : "[options]",
               self->help);
        pc_print_options(self->options);
        exit_code = PC_EXIT_PASSED;
    } else if (read && check_operands(self, &options.operands, error)) {
        exit_code = self->perform(&options, error);
    }
    pc_options_free(&options);
    return exit_code;
}

static pc_exit dispatch(int argc, char *const *argv, pc_error *error) {
    const char *name = argv[1];
    if (strcmp(name, "worker") == 0) {
        return pc_work_for_supervisor(error) ? PC_EXIT_PASSED : PC_EXIT_USAGE;
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_commands(stdout);
        return PC_EXIT_PASSED;
    }
    if (strcmp(name, "--version") == 0) {
        puts("primcheck " PC_VERSION);
        return PC_EXIT_PASSED;
    }
    pc_suggestion suggestion = {.word = name};
    for (const command *self = commands; self < commands + PC_COUNT(commands); self++) {
        if (strcmp(name, self->name) == 0) {
            return perform(self, argc, argv, error);
        }
        pc_suggest(&suggestion, self->name);
    }
    pc_set_unknown(error, "command", &suggestion);
    return PC_EXIT_USAGE;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_commands(stderr);
        return PC_EXIT_USAGE;
    }
    pc_error error = {""};
    pc_exit exit_code = dispatch(argc, argv, &error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && exit_code == PC_EXIT_PASSED) {
        pc_set_error(&error, "cannot write the standard output: %m");
        exit_code = PC_EXIT_BROKEN;
    }
    if (exit_code != PC_EXIT_PASSED && error.text[0] != '\0') {
        pc_make_printable(error.text);
        fprintf(stderr, "primcheck: %s\n", error.text);
    }
    return (int)exit_code;
}

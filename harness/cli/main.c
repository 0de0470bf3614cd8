/* The program's entry: the table of commands, and the one place that prints a command's error. */
#include "base/memory.h"
#include "base/output.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/setup/invocation.h"
#include "run/worker/worker.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TAKES(name) [PC_OPTION_##name] = true

#define SELECTORS                                                                                            \
    TAKES(BACKEND), TAKES(DEVICE), TAKES(SUBJECT), TAKES(OP), TAKES(SUITE), TAKES(CASE), TAKES(MODULES)

#define HOW_TO_RUN                                                                                           \
    TAKES(REPEAT), TAKES(TIMEOUT), TAKES(SUPPRESS), TAKES(SIM_RULES), TAKES(VERIFY), TAKES(JIT), TAKES(WRAP)

/* For the commands that run one subject on one case. */
#define ONE_CASE TAKES(BACKEND), TAKES(DEVICE), TAKES(SUBJECT), TAKES(CASE), HOW_TO_RUN

#define ONE_CASE_HELP                                                                                        \
    [PC_OPTION_SUBJECT] = {"NAME", "the subject, such as cub/radix"},                                        \
    [PC_OPTION_CASE] = {.text = "the case, such as sort:key=i16,n=4097"}

typedef struct command {
    const char *name;
    const char *operand; /* a word for each; the last may end in "...". NULL if it takes none */
    pc_exit (*perform)(const pc_options *options, pc_error *error);
    const char *help;
    pc_option_set options;
    pc_option_help option_help[PC_OPTION_COUNT];
} command;

static const command commands[] = {
    {.name = "run",
     .perform = pc_run_command,
     .help = "check subjects on a suite or on single cases",
     .options.has = {SELECTORS, HOW_TO_RUN, TAKES(OUT), TAKES(BUDGET), TAKES(SAMPLE_SEED), TAKES(SHARD),
                     TAKES(RESUME), TAKES(STRICT), TAKES(ALLOW_MEMORY_SKIPS), TAKES(KNOWN), TAKES(FAIL_FAST),
                     TAKES(EVERY_DEVICE), TAKES(GOLDEN), TAKES(LABEL), TAKES(COMMIT)}},
    {.name = "qualify",
     .perform = pc_qualify_command,
     .help = "run every suite on every device, for one verdict",
     .options.has = {TAKES(BACKEND), TAKES(EXPECT_DEVICES), TAKES(SUBJECT), TAKES(MODULES), TAKES(OUT),
                     TAKES(BUDGET), TAKES(TIMEOUT), TAKES(RESUME), TAKES(STRICT), TAKES(ALLOW_MEMORY_SKIPS),
                     TAKES(KNOWN), TAKES(SUPPRESS), TAKES(LABEL), TAKES(COMMIT)},
     .option_help = {[PC_OPTION_BACKEND] = {.text = "the backend: cuda, hip or sim (required)"},
                     [PC_OPTION_OUT] = {.text = "the folder to write (default: primcheck-qualification)"},
                     [PC_OPTION_BUDGET] = {.text =
                                               "how long each run of the stress suite takes (default: 1m)"}}},
    {.name = "bench",
     .perform = pc_bench_command,
     .help = "check subjects, and time those that pass",
     .options.has = {SELECTORS, TAKES(OUT), TAKES(SAMPLES), TAKES(TIMEOUT), TAKES(ALLOW_MEMORY_SKIPS),
                     TAKES(KNOWN), TAKES(JIT), TAKES(EVERY_DEVICE), TAKES(LABEL), TAKES(COMMIT)},
     .option_help = {[PC_OPTION_SUITE] = {.text = "a built-in suite or a YAML file (default: bench)"}}},
    {.name = "list",
     .operand = "devices|subjects|ops|cases|issues",
     .perform = pc_list_command,
     .help = "list what there is, one a line",
     .options.has = {SELECTORS, TAKES(KNOWN)},
     .option_help = {[PC_OPTION_BACKEND] = {.text = "only this backend: cuda, hip or sim"},
                     [PC_OPTION_SUITE] = {.text =
                                              "a built-in suite or a YAML file (default for cases: smoke)"}}},
    {.name = "dump",
     .operand = "CASE",
     .perform = pc_dump_command,
     .help = "write a case's input and answer as .npy files",
     .options.has = {TAKES(OUT)},
     .option_help = {[PC_OPTION_OUT] = {.text = "the folder for the files"}}},
    {.name = "golden",
     .operand = "check|update",
     .perform = pc_golden_command,
     .help = "compare the golden files with the references, or add to them",
     .options.has = {TAKES(SUITE), TAKES(GOLDEN), TAKES(FORCE)},
     .option_help = {[PC_OPTION_SUITE] = {.text = "only this built-in suite or YAML file"}}},
    {.name = "shrink",
     .perform = pc_shrink_command,
     .help = "find the smallest case that fails the same check",
     .options.has = {ONE_CASE, TAKES(MODULES), TAKES(OUT), TAKES(BUDGET)},
     .option_help =
         {ONE_CASE_HELP, [PC_OPTION_OUT] = {.text = "the folder for the smallest case's name and data"},
          [PC_OPTION_REPEAT] = {.text = "the repeats to start with, for a rare failure"},
          [PC_OPTION_BUDGET] = {.text = "the time limit of the search (default: 2m)"}}},
    {.name = "repro",
     .perform = pc_repro_command,
     .help = "shrink a failure, and write a program and a bug report that show it",
     .options.has = {ONE_CASE, TAKES(MODULES), TAKES(OUT), TAKES(BUDGET), TAKES(NO_SHRINK), TAKES(BISECTION)},
     .option_help = {ONE_CASE_HELP,
                     [PC_OPTION_OUT] = {.text = "the folder for the reproducer (default: primcheck-repro)"},
                     [PC_OPTION_BUDGET] = {.text = "the time limit for shrinking (default: 2m)"},
                     [PC_OPTION_REPEAT] = {.text = "run the case N times, for a flaky failure"}}},
    {.name = "bisect",
     .operand = "MODULE_DIR...",
     .perform = pc_bisect_command,
     .help = "find the release that broke, fixed or slowed a case",
     .options.has = {ONE_CASE, TAKES(BUDGET), TAKES(SPEED), TAKES(SAMPLES), TAKES(THRESHOLD)},
     .option_help =
         {ONE_CASE_HELP,
          [PC_OPTION_REPEAT] = {.text =
                                    "the fewest runs behind a pass (default: 20; more if the case is flaky)"},
          [PC_OPTION_BUDGET] = {.text = "the time limit for further runs of a flaky case (default: 5m)"}}},
    {.name = "compare",
     .operand = "OLD NEW",
     .perform = pc_compare_command,
     .help = "say what changed between two result folders",
     .options.has = {TAKES(THRESHOLD)}},
    {.name = "merge",
     .operand = "DIR...",
     .perform = pc_merge_command,
     .help = "join the shards of a run",
     .options.has = {TAKES(OUT)},
     .option_help = {[PC_OPTION_OUT] = {.text = "the result folder to write"}}},
    {.name = "report",
     .operand = "DIR",
     .perform = pc_report_command,
     .help = "group a run's failures, and write its reports again",
     .options.has = {TAKES(KNOWN)},
     .option_help = {[PC_OPTION_KNOWN] = {"FILE",
                                          "only say what the run would give with these known issues"}}},
    {.name = "draft",
     .operand = "DIR",
     .perform = pc_draft_command,
     .help = "draft known issues and suppressions for a run's failures",
     .options.has = {TAKES(OUT)},
     .option_help = {[PC_OPTION_OUT] = {.text = "the folder for the files (default: primcheck-draft)"}}},
};

static void print_commands(FILE *stream) {
    fputs("primcheck checks GPU sort, scan and compaction kernels against CPU references.\n\n", stream);
    for (const command *self = commands; self < commands + PC_COUNT(commands); self++) {
        fprintf(stream, "  primcheck %-7s %-33s %s\n", self->name, self->operand != NULL ? self->operand : "",
                self->help);
    }
    fputs("\nAdd --help to a command for its options.\n"
          "Exit codes: 0 passed, 1 a subject failed, 2 bad usage, 3 broken or incomplete, 77 no device.\n",
          stream);
}

static void print_help(const command *self) {
    bool has_options = false;
    for (uint32_t option = 0; option < PC_OPTION_COUNT; option++) {
        has_options |= self->options.has[option];
    }
    printf("primcheck %s%s%s%s: %s\n%s", self->name, has_options ? " [options]" : "",
           self->operand != NULL ? " " : "", self->operand != NULL ? self->operand : "", self->help,
           has_options ? "\n" : "");
    pc_print_options(&self->options, self->option_help);
}

static bool check_operands(const command *self, const pc_words *operands, pc_error *error) {
    const size_t wanted = self->operand == NULL ? 0 : strchr(self->operand, ' ') == NULL ? 1 : 2;
    if (operands->count > wanted && (wanted == 0 || strstr(self->operand, "...") == NULL)) {
        return PC_FAIL(error, "%s does not expect '%s'; see primcheck %s --help", self->name,
                       operands->items[wanted], self->name);
    }
    if (operands->count < wanted) {
        return PC_FAIL(error, "%s needs an argument: %s", self->name, self->operand);
    }
    return true;
}

static pc_exit perform(const command *self, int argc, char *const *argv, pc_error *error) {
    pc_options options;
    pc_exit exit_code = PC_EXIT_USAGE;
    const bool read = pc_options_read(&options, argc, argv, &self->options, error);
    if (read && pc_is_given(&options, PC_OPTION_HELP)) {
        print_help(self);
        exit_code = PC_EXIT_PASSED;
    } else if (read && check_operands(self, &options.operands, error)) {
        char *tool = pc_settle_wrap(&options);
        exit_code = self->perform(&options, error);
        free(tool);
    }
    pc_options_free(&options);
    return exit_code;
}

static pc_exit dispatch(int argc, char *const *argv, pc_error *error) {
    const char *name = argv[1];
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

/* All that a command prints goes through the filter. */
static pc_exit dispatch_filtered(int argc, char *const *argv, pc_error *error) {
    FILE *const plain_out = stdout;
    FILE *const plain_errors = stderr;
    stdout = pc_open_filter(plain_out);
    stderr = pc_open_filter(plain_errors);
    pc_exit exit_code = dispatch(argc, argv, error);
    if ((fclose(stdout) != 0 || ferror(plain_out)) && exit_code == PC_EXIT_PASSED) {
        pc_set_error(error, "cannot write the standard output: %m");
        exit_code = PC_EXIT_BROKEN;
    }
    stdout = plain_out;
    fclose(stderr);
    stderr = plain_errors;
    return exit_code;
}

/* A file that cannot be read or written for one of these reasons is no fault of the user's. */
static bool names_shortage(const pc_error *error) {
    static const int causes[] = {ENOMEM, EMFILE, ENFILE, EFBIG};
    for (size_t i = 0; i < PC_COUNT(causes); i++) {
        const char *found = strstr(error->text, strerror(causes[i]));
        if (found != NULL && strcmp(found, strerror(causes[i])) == 0) {
            return true;
        }
    }
    return false;
}

/* fputs needs no memory, which may be what has run out. */
static void print_shortage(const char *message) {
    fputs("primcheck: ", stderr);
    fputs(message, stderr);
    fputs("\n", stderr);
}

int main(int argc, char **argv) {
    pc_on_shortage(print_shortage);
    if (argc < 2) {
        print_commands(stderr);
        return PC_EXIT_USAGE;
    }
    pc_error error = {""};
    pc_exit exit_code = PC_EXIT_PASSED;
    /* Subjects and drivers expect the standard streams as they are, with their descriptors. */
    if (strcmp(argv[1], "worker") == 0) {
        exit_code = pc_serve_supervisor(&error) ? PC_EXIT_PASSED : PC_EXIT_USAGE;
    } else {
        exit_code = dispatch_filtered(argc, argv, &error);
    }
    if (exit_code == PC_EXIT_USAGE && names_shortage(&error)) {
        pc_append_limits(&error);
        exit_code = PC_EXIT_BROKEN;
    }
    if (exit_code != PC_EXIT_PASSED && error.text[0] != '\0') {
        FILE *filtered = pc_open_filter(stderr);
        fprintf(filtered, "primcheck: %s\n", error.text);
        fclose(filtered);
    }
    return (int)exit_code;
}

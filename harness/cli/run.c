#include "run/run.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/selection.h"
#include "ops/op.h"
#include "report/junit.h"
#include "report/terminal.h"
#include "result/folder.h"
#include "result/golden.h"
#include "result/suppressions.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_REPEATS = 1000000
};

static volatile sig_atomic_t interrupted;

/* The files that a run reads. */
typedef struct files {
    pc_suite suite;
    pc_golden_file golden;
    pc_golden_file large_golden;
    pc_known known;
    json_t *suppressions;
} files;

static void interrupt(int signal_number) {
    (void)signal_number;
    interrupted = 1;
}

static bool read_settings(const pc_options *options, pc_plan *plan, pc_error *error) {
    static const char *const places[] = {"host", "device", NULL};
    const char *verify = pc_option_text(options, PC_OPTION_VERIFY, NULL);
    size_t place = 0;
    uint64_t repeats = 1;
    const bool ok =
        (verify == NULL || pc_choose("place to verify", verify, places, &place, error)) &&
        pc_select_ops(options, &plan->ops, error) &&
        pc_option_number(options, PC_OPTION_REPEAT, 1, MOST_REPEATS, &repeats, error) &&
        pc_option_number(options, PC_OPTION_SAMPLE_SEED, 0, UINT64_MAX, &plan->sample_seed, error) &&
        pc_option_seconds(options, PC_OPTION_BUDGET, &plan->budget_seconds, error) &&
        pc_option_seconds(options, PC_OPTION_TIMEOUT, &plan->timeout_seconds, error);
    plan->verify = verify == NULL ? PC_VERIFY_BY_SIZE : (pc_verify)(PC_VERIFY_ON_HOST + place);
    plan->repeats = (uint32_t)repeats;
    plan->jit = pc_is_given(options, PC_OPTION_JIT);
    plan->wrap = pc_option_text(options, PC_OPTION_WRAP, NULL);
    plan->strict = pc_is_given(options, PC_OPTION_STRICT);
    plan->fail_fast = pc_is_given(options, PC_OPTION_FAIL_FAST);
    plan->every_device = pc_is_given(options, PC_OPTION_EVERY_DEVICE);
    plan->out = pc_option_text(options, PC_OPTION_OUT, "primcheck-out");
    return ok &&
           (plan->budget_seconds == 0 || !pc_is_given(options, PC_OPTION_CASE) ||
            PC_FAIL(error, "--budget samples a suite, and could leave out a --case; give only one of them"));
}

static bool read_files(const pc_options *options, files *loaded, pc_error *error) {
    char *golden = pc_golden_folder(options);
    char *known = pc_home_path("share/primcheck/cases/known-issues.yaml");
    char *suppressions = pc_home_path("share/primcheck/cases/suppressions.yaml");
    bool ok = pc_select_cases(options, &loaded->suite, error) &&
              pc_read_digests(&loaded->golden, golden, "digests.txt", error) &&
              (pc_is_given(options, PC_OPTION_GOLDEN) ||
               pc_read_digests(&loaded->large_golden, golden, "large.txt", error)) &&
              pc_known_load(&loaded->known, known, error) &&
              pc_suppressions_load(loaded->suppressions, suppressions, error);
    for (size_t i = 0; ok && i < options->given[PC_OPTION_KNOWN].count; i++) {
        ok = pc_known_load(&loaded->known, options->given[PC_OPTION_KNOWN].items[i], error);
    }
    for (size_t i = 0; ok && i < options->given[PC_OPTION_SUPPRESS].count; i++) {
        ok = pc_suppressions_load(loaded->suppressions, options->given[PC_OPTION_SUPPRESS].items[i], error);
    }
    free(golden);
    free(known);
    free(suppressions);
    return ok;
}

/* A case that the user named must not drop out in silence. */
static bool check_named_cases(const pc_options *options, uint32_t ops, pc_error *error) {
    const pc_words *names = &options->given[PC_OPTION_CASE];
    for (size_t i = 0; i < names->count; i++) {
        pc_case named;
        if (pc_case_parse(pc_grammars, names->items[i], &named, NULL) &&
            !(pc_op_of(named.grammar)->code & ops)) {
            return PC_FAIL(error, "case '%s': none of the chosen subjects and ops does %s", names->items[i],
                           named.grammar->op);
        }
    }
    return true;
}

static bool choose_subjects(const pc_options *options, pc_plan *plan, pc_error *error) {
    const pc_inventory *inventory = plan->inventory;
    if (!pc_check_subjects(options, inventory->subjects, error)) {
        return PC_FAIL_IN(error, "backend %s", inventory->backend);
    }
    plan->ops &= pc_ops_in(plan->suite);
    plan->subjects = pc_select_subjects(options, inventory->subjects, plan->ops);
    plan->ops &= pc_ops_done_by(plan->subjects);
    plan->globs = options->given[PC_OPTION_SUBJECT].items;
    plan->glob_count = options->given[PC_OPTION_SUBJECT].count;
    return check_named_cases(options, plan->ops, error) &&
           (plan->ops != 0 ||
            PC_FAIL(error, "nothing to run: no chosen subject of %s does an op of the chosen cases",
                    inventory->backend)) &&
           pc_check_all_used(options, plan->subjects, plan->ops, error);
}

static pc_exit choose(const pc_options *options, pc_plan *plan, pc_error *error) {
    const pc_inventory *inventory = plan->inventory;
    const bool has_subjects = inventory->listed && json_array_size(inventory->subjects) > 0;
    if (has_subjects && !choose_subjects(options, plan, error)) {
        return PC_EXIT_USAGE;
    }
    const char *setting = getenv("PRIMCHECK_REQUIRE_GPU");
    const bool gpu_required = setting != NULL && setting[0] != '\0' && strcmp(setting, "0") != 0;
    if (inventory->usable != PC_EXIT_PASSED) {
        *error = inventory->problem;
        return gpu_required ? PC_EXIT_BROKEN : inventory->usable;
    }
    if (gpu_required && !pc_is_given(options, PC_OPTION_BACKEND) && strcmp(inventory->backend, "sim") == 0) {
        pc_set_error(error, "this machine has no GPU, and PRIMCHECK_REQUIRE_GPU is set");
        return PC_EXIT_BROKEN;
    }
    if (!has_subjects || inventory->bare_folder != NULL) {
        pc_set_error(error, "found no subjects for %s in %s: they are in modules named NAME.%s.so",
                     inventory->backend,
                     inventory->bare_folder != NULL ? inventory->bare_folder : "the module folders",
                     inventory->backend);
        return pc_is_given(options, PC_OPTION_MODULES) ? PC_EXIT_USAGE : PC_EXIT_BROKEN;
    }
    if (plan->verify == PC_VERIFY_ON_DEVICE &&
        !json_is_true(json_object_get(json_array_get(inventory->devices, 0), "verifies"))) {
        pc_set_error(error, "--verify device: the backend %s checks only on the host", inventory->backend);
        return PC_EXIT_USAGE;
    }
    if (plan->jit && strcmp(inventory->backend, "cuda") != 0) {
        pc_set_error(error, "--jit: only cuda has PTX for a driver to compile, and the backend is %s",
                     inventory->backend);
        return PC_EXIT_USAGE;
    }
    plan->devices = pc_select_devices(options, inventory, error);
    return plan->devices != NULL ? PC_EXIT_PASSED : PC_EXIT_USAGE;
}

static json_t *describe_command(const pc_options *options, const pc_plan *plan, const char *suite_name) {
    json_t *command = json_array();
    for (char *const *word = options->argv; *word != NULL; word++) {
        json_array_append_new(command, pc_json_printable(*word));
    }
    char started[32];
    struct tm now;
    strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &now));
    return json_pack("{s:s, s:o, s:s, s:o, s:o*}", "primcheck", PC_VERSION, "command", command, "started",
                     started, "suite", pc_json_printable(suite_name), "budget_seconds",
                     plan->budget_seconds > 0 ? json_real(plan->budget_seconds) : NULL);
}

/* The options without which a failure would not repeat. */
static void carry_options(const pc_options *options, char *text, size_t size) {
    static const pc_option carried[] = {PC_OPTION_MODULES, PC_OPTION_TIMEOUT,  PC_OPTION_STRICT,
                                        PC_OPTION_KNOWN,   PC_OPTION_SUPPRESS, PC_OPTION_GOLDEN,
                                        PC_OPTION_VERIFY,  PC_OPTION_JIT,      PC_OPTION_WRAP};
    for (size_t c = 0; c < PC_COUNT(carried); c++) {
        const pc_words *given = &options->given[carried[c]];
        for (size_t i = 0; i < given->count; i++) {
            pc_append(text, size, " --%s", pc_option_name(carried[c]));
            if (given->items[i][0] != '\0') {
                pc_append_shell_word(text, size, given->items[i]);
            }
        }
    }
}

static pc_exit perform(const pc_options *options, pc_plan *plan, pc_error *error) {
    const bool named_only = pc_is_given(options, PC_OPTION_CASE) && !pc_is_given(options, PC_OPTION_SUITE);
    const char *suite_name = pc_option_text(options, PC_OPTION_SUITE, named_only ? "named cases" : "smoke");
    char program[4096] = "";
    char carried[16384] = "";
    pc_append_shell_word(program, sizeof program, options->argv[0]);
    carry_options(options, carried, sizeof carried);
    const char *kind = getenv("TERM");
    pc_terminal terminal = {
        .stream = stdout,
        .interactive = isatty(STDOUT_FILENO) && (kind == NULL || strcmp(kind, "dumb") != 0),
        .strict = plan->strict,
        .every_skip = named_only,
        .program = program + 1,
        .options = carried,
        .device_count = json_array_size(plan->inventory->devices),
    };
    plan->about = describe_command(options, plan, suite_name);
    plan->observer = pc_terminal_observer(&terminal);
    plan->interrupted = &interrupted;
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
    /* A reader that goes away, such as `head`, must not cost the results. */
    signal(SIGPIPE, SIG_IGN);

    pc_terminal_begin(&terminal, plan, suite_name, !pc_is_given(options, PC_OPTION_BACKEND));
    json_t *summary = NULL;
    *error = (pc_error){""};
    pc_exit exit_code = pc_run(plan, &summary, error);
    if (summary != NULL && !pc_write_junit(plan->out, error)) {
        exit_code = PC_EXIT_BROKEN;
    }
    pc_terminal_end(&terminal, summary, plan->out, exit_code);
    json_decref(summary);
    json_decref(plan->about);
    return exit_code;
}

/* A run that could not begin must not leave an earlier run's verdict standing in its folder. */
static void retract_earlier_run(const pc_options *options, const pc_plan *plan, pc_exit exit_code,
                                const pc_error *problem) {
    json_t *earlier = pc_read_run(plan->out, NULL);
    json_t *run = describe_command(options, plan, "");
    json_object_update_new(run, json_pack("{s:b, s:[o], s:i}", "finished", false, "problems",
                                          pc_json_printable(problem->text), "exit_code", (int)exit_code));
    pc_folder folder;
    if (earlier != NULL && pc_folder_open(&folder, plan->out, run, NULL)) {
        pc_write_junit(plan->out, NULL);
        pc_folder_close(&folder);
    }
    json_decref(run);
    json_decref(earlier);
}

pc_exit pc_run_command(const pc_options *options, pc_error *error) {
    files loaded = {.suppressions = json_array()};
    pc_inventory inventory;
    pc_plan plan = {.inventory = &inventory,
                    .suite = &loaded.suite,
                    .golden = &loaded.golden,
                    .large_golden = &loaded.large_golden,
                    .known = &loaded.known,
                    .suppressions = loaded.suppressions};
    const char *backend = NULL;
    pc_exit exit_code = PC_EXIT_USAGE;
    if (pc_select_backend(options, &backend, error) && read_settings(options, &plan, error) &&
        read_files(options, &loaded, error) && pc_select_inventory(options, backend, &inventory, error)) {
        exit_code = choose(options, &plan, error);
        if (exit_code == PC_EXIT_PASSED) {
            exit_code = perform(options, &plan, error);
        } else if (exit_code != PC_EXIT_USAGE) {
            retract_earlier_run(options, &plan, exit_code, error);
        }
        json_decref(plan.devices);
        json_decref(plan.subjects);
        pc_inventory_free(&inventory);
    }
    pc_suite_free(&loaded.suite);
    pc_golden_free(&loaded.golden);
    pc_golden_free(&loaded.large_golden);
    pc_known_free(&loaded.known);
    json_decref(loaded.suppressions);
    return exit_code;
}

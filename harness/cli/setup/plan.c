#include "cli/setup/plan.h"

#include "base/memory.h"
#include "base/text.h"
#include "cli/setup/devices.h"
#include "cli/setup/scope.h"
#include "cli/setup/selection.h"
#include "ops/op.h"
#include "result/backends.h"
#include "result/golden.h"
#include "result/suppressions.h"
#include "run/loader/hardware.h"
#include "run/record/devices.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_REPEATS = 1000000,
    MOST_SHARDS = 1000000
};

static volatile sig_atomic_t interrupted;

static void interrupt(int signal_number) {
    (void)signal_number;
    interrupted = 1;
}

void pc_catch_interrupts(void) {
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
    /* A reader that goes away, such as `head`, must not cost the results. */
    signal(SIGPIPE, SIG_IGN);
}

static bool read_shard(const pc_options *options, pc_share *shard, pc_error *error) {
    const char *text = pc_option_text(options, PC_OPTION_SHARD, NULL);
    if (text == NULL) {
        return true;
    }
    char *first = pc_format("%.*s", (int)strcspn(text, "/"), text);
    const char *second = strchr(text, '/');
    pc_number index = 0;
    pc_number count = 0;
    const bool ok = second != NULL && pc_parse_number(first, &index) && pc_parse_number(second + 1, &count) &&
                    index >= 1 && index <= count && count <= MOST_SHARDS;
    free(first);
    *shard = (pc_share){(uint32_t)index - 1, (uint32_t)count};
    if (!ok) {
        return PC_FAIL(error, "--shard takes I/N with I from 1 to N, such as 1/4, not '%s'", text);
    }
    return true;
}

static bool read_settings(const pc_options *options, pc_plan *plan, pc_error *error) {
    static const char *const places[] = {"host", "device", NULL};
    const char *verify = pc_option_text(options, PC_OPTION_VERIFY, NULL);
    size_t place = 0;
    uint64_t repeats = 1;
    if (verify != NULL && !pc_choose("place to verify", verify, places, &place, error)) {
        return false;
    }
    static const char *const rule_sets[] = {"hardware", "spec", NULL};
    const char *rules = pc_option_text(options, PC_OPTION_SIM_RULES, NULL);
    size_t rule_set = 0;
    if (rules != NULL && !pc_choose("set of rules", rules, rule_sets, &rule_set, error)) {
        return false;
    }
    pc_plan_selection *selection = &plan->selection;
    if (!pc_select_ops(options, &selection->ops, error) || !read_shard(options, &selection->shard, error) ||
        !pc_option_number(options, PC_OPTION_REPEAT, 1, MOST_REPEATS, &repeats, error) ||
        !pc_option_number(options, PC_OPTION_SAMPLE_SEED, 0, UINT64_MAX, &selection->sample_seed, error) ||
        !pc_option_seconds(options, PC_OPTION_BUDGET, &selection->budget_seconds, error) ||
        !pc_option_seconds(options, PC_OPTION_TIMEOUT, &plan->method.timeout_seconds, error)) {
        return false;
    }
    plan->method.verify = verify == NULL ? PC_VERIFY_BY_SIZE : (pc_verify)(PC_VERIFY_ON_HOST + place);
    plan->method.sim_rules =
        rules == NULL ? PC_RULES_BY_SUBJECT : (pc_sim_rules)(PC_RULES_OF_HARDWARE + rule_set);
    plan->method.repeats = (uint32_t)repeats;
    plan->method.jit = pc_is_given(options, PC_OPTION_JIT);
    plan->method.wrap = pc_option_text(options, PC_OPTION_WRAP, NULL);
    plan->output.resume = pc_is_given(options, PC_OPTION_RESUME);
    plan->policy.strict = pc_is_given(options, PC_OPTION_STRICT);
    plan->policy.allow_memory_skips = pc_is_given(options, PC_OPTION_ALLOW_MEMORY_SKIPS);
    plan->policy.fail_fast = pc_is_given(options, PC_OPTION_FAIL_FAST);
    plan->selection.every_device = pc_is_given(options, PC_OPTION_EVERY_DEVICE);
    plan->output.folder = pc_option_text(options, PC_OPTION_OUT, "primcheck-out");
    if (selection->budget_seconds > 0 && pc_is_given(options, PC_OPTION_CASE)) {
        return PC_FAIL(error,
                       "--budget samples a suite, and could leave out a --case; give only one of them");
    }
    return true;
}

static bool read_files(const pc_options *options, pc_prepared *self, pc_error *error) {
    char *golden = pc_golden_folder(options);
    char *suppressions = pc_home_path("share/primcheck/cases/suppressions.yaml");
    bool ok =
        pc_select_cases(options, &self->suite, error) &&
        pc_read_digests(&self->golden, golden, "digests.txt", error) &&
        pc_read_large_digests(&self->large_golden, golden, !pc_is_given(options, PC_OPTION_GOLDEN), error) &&
        pc_select_known(options, &self->known, error) &&
        pc_suppressions_load(self->suppressions, suppressions, error);
    for (size_t i = 0; ok && i < options->given[PC_OPTION_SUPPRESS].count; i++) {
        ok = pc_suppressions_load(self->suppressions, options->given[PC_OPTION_SUPPRESS].items[i], error);
    }
    char *suppressed = json_dumps(self->suppressions, JSON_COMPACT);
    self->plan.expected.files_digest = pc_hash_text(suppressed, self->known.digest);
    free(suppressed);
    free(golden);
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
    if (!pc_check_subjects(options, &inventory->subjects, error)) {
        return PC_FAIL_IN(error, "backend %s", inventory->backend);
    }
    plan->selection.ops &= pc_ops_in(plan->selection.suite);
    plan->selection.subjects = pc_select_subjects(options, &inventory->subjects, plan->selection.ops);
    plan->selection.ops &= pc_ops_done_by(&plan->selection.subjects);
    plan->selection.globs = options->given[PC_OPTION_SUBJECT].items;
    plan->selection.glob_count = options->given[PC_OPTION_SUBJECT].count;
    if (!check_named_cases(options, plan->selection.ops, error)) {
        return false;
    }
    if (plan->selection.ops == 0) {
        return PC_FAIL(error, "nothing to run: no chosen subject of %s does an op of the chosen cases",
                       inventory->backend);
    }
    return pc_check_all_used(options, &plan->selection.subjects, plan->selection.ops, error);
}

static pc_exit choose(const pc_options *options, pc_plan *plan, pc_error *error) {
    const pc_inventory *inventory = plan->inventory;
    const pc_capabilities *backend = pc_capabilities_of(inventory->backend);
    const bool has_subjects = inventory->listed && inventory->subjects.count > 0;
    if (has_subjects && !choose_subjects(options, plan, error)) {
        return PC_EXIT_USAGE;
    }
    const char *setting = getenv("PRIMCHECK_REQUIRE_GPU");
    const bool gpu_required = setting != NULL && setting[0] != '\0' && strcmp(setting, "0") != 0;
    if (inventory->usable != PC_EXIT_PASSED) {
        *error = inventory->problem;
        return gpu_required ? PC_EXIT_BROKEN : inventory->usable;
    }
    if (gpu_required && !pc_is_given(options, PC_OPTION_BACKEND) && backend->simulated) {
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
    if (plan->method.verify == PC_VERIFY_ON_DEVICE && !inventory->devices.items[0].verifies) {
        pc_set_error(error, "--verify device: the backend %s checks only on the host", inventory->backend);
        return PC_EXIT_USAGE;
    }
    if (plan->method.sim_rules != PC_RULES_BY_SUBJECT && !backend->simulated) {
        pc_set_error(error, "--sim-rules: only sim has rules to choose, and the backend is %s",
                     inventory->backend);
        return PC_EXIT_USAGE;
    }
    if (plan->method.jit && !backend->has_jit) {
        pc_set_error(error, "--jit: only cuda has PTX for a driver to compile, and the backend is %s",
                     inventory->backend);
        return PC_EXIT_USAGE;
    }
    return pc_choose_devices(options, plan, error) ? PC_EXIT_PASSED : PC_EXIT_USAGE;
}

pc_exit pc_prepare(pc_prepared *self, const pc_options *options, pc_error *error) {
    *self = (pc_prepared){.suppressions = json_array()};
    self->plan = (pc_plan){.selection.suite = &self->suite,
                           .expected = {.golden = &self->golden,
                                        .large_golden = &self->large_golden,
                                        .known = &self->known,
                                        .suppressions = self->suppressions},
                           .interrupted = &interrupted};
    const char *backend = NULL;
    if (!pc_select_backend(options, &backend, error) || !read_settings(options, &self->plan, error) ||
        !read_files(options, self, error) ||
        !pc_select_inventory(options, backend, &self->inventory, error)) {
        return PC_EXIT_USAGE;
    }
    pc_print_readings();
    json_t *numbers = pc_visible_numbers(self->inventory.backend);
    pc_mark_partitions(&self->inventory.devices, numbers);
    json_decref(numbers);
    self->plan.inventory = &self->inventory;
    const pc_exit exit_code = choose(options, &self->plan, error);
    self->plan.output.scope = pc_describe_scope(options, &self->plan);
    return exit_code;
}

void pc_prepared_free(pc_prepared *self) {
    pc_coordinator_leave(&self->coordinator);
    json_decref(self->plan.output.identity);
    json_decref(self->plan.output.scope);
    pc_devices_free(&self->plan.devices);
    pc_subjects_free(&self->plan.selection.subjects);
    if (self->plan.inventory != NULL) {
        pc_inventory_free(&self->inventory);
    }
    pc_suite_free(&self->suite);
    pc_golden_free(&self->golden);
    pc_golden_free(&self->large_golden);
    pc_known_free(&self->known);
    json_decref(self->suppressions);
}

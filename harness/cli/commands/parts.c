#include "cli/commands/parts.h"

#include "base/json.h"
#include "base/memory.h"
#include "cli/setup/scope.h"
#include "cli/setup/selection.h"
#include "result/backends.h"
#include "run/record/identity.h"

#include <stdlib.h>
#include <string.h>

enum {
    USUAL_STRESS_SECONDS = 60
};

/* The quickest first, so that a bad driver shows early. */
static const struct {
    const char *name;
    bool needs_gpu;
    bool sampled;
} suites[PC_QUALIFYING_SUITES] = {
    {.name = "smoke"},
    {.name = "regressions"},
    {.name = "standard"},
    {.name = "large", .needs_gpu = true},
    {.name = "stress", .needs_gpu = true, .sampled = true},
};

static void add_part(pc_parts *parts, const pc_options *options, const pc_plan *whole, const char *out,
                     size_t index, bool jit) {
    static const char *no_value = "";
    pc_part *part = &parts->items[parts->count++];
    part->suite_name = suites[index].name;
    part->folder = pc_format("%s/%s%s", out, part->suite_name, jit ? "-jit" : "");
    part->name = part->folder + strlen(out) + 1;
    part->options = *options;
    part->options.given[PC_OPTION_SUITE] = (pc_words){&part->suite_name, 1};
    part->options.given[PC_OPTION_JIT] = (pc_words){&no_value, jit};

    pc_plan *plan = &part->plan;
    *plan = *whole;
    plan->selection.suite = &parts->suites[index];
    plan->selection.ops &= pc_ops_in(plan->selection.suite);
    plan->selection.subjects = pc_select_subjects(options, &whole->selection.subjects, plan->selection.ops);
    /* A subject that was named may still decline a suite that is not meant for all. */
    plan->selection.glob_count = 0;
    plan->selection.budget_seconds = !suites[index].sampled                ? 0
                                     : whole->selection.budget_seconds > 0 ? whole->selection.budget_seconds
                                                                           : USUAL_STRESS_SECONDS;
    plan->method.jit = jit;
    plan->selection.every_device = true;
    plan->output.folder = part->folder;
    plan->output.scope = pc_describe_scope(&part->options, plan);
    plan->output.identity = pc_identify(plan);
}

bool pc_plan_parts(pc_parts *parts, const pc_options *options, const pc_plan *whole, const char *out,
                   pc_error *error) {
    const pc_capabilities *backend = pc_capabilities_of(whole->inventory->backend);
    bool wanted[PC_QUALIFYING_SUITES] = {false};
    parts->left_out = json_array();
    for (size_t i = 0; i < PC_COUNT(suites); i++) {
        if (!pc_load_named_suite(&parts->suites[i], suites[i].name, error)) {
            return false;
        }
        const char *why_not = NULL;
        if (suites[i].needs_gpu && backend->simulated) {
            why_not = "needs a GPU";
        } else if ((whole->selection.ops & pc_ops_in(&parts->suites[i])) == 0) {
            why_not = "has no op of the chosen subjects";
        }
        wanted[i] = why_not == NULL;
        if (wanted[i]) {
            add_part(parts, options, whole, out, i, false);
        } else {
            json_array_append_new(parts->left_out, json_sprintf("%s, which %s", suites[i].name, why_not));
        }
    }
    if (!backend->has_jit) {
        json_array_append_new(parts->left_out, json_string("--jit, which only cuda has"));
        return true;
    }
    for (size_t i = 0; i < PC_COUNT(suites); i++) {
        if (wanted[i]) {
            add_part(parts, options, whole, out, i, true);
        }
    }
    return true;
}

void pc_parts_free(pc_parts *parts) {
    for (pc_part *part = parts->items; part < parts->items + parts->count; part++) {
        json_decref(part->plan.output.identity);
        json_decref(part->plan.output.scope);
        pc_subjects_free(&part->plan.selection.subjects);
        free(part->folder);
    }
    for (size_t i = 0; i < PC_COUNT(suites); i++) {
        pc_suite_free(&parts->suites[i]);
    }
    json_decref(parts->left_out);
}

/* The inventory has a subject once for each wave size. */
static json_t *describe_subjects(const pc_plan *whole) {
    json_t *subjects = json_array();
    const char *previous = "";
    for (size_t s = 0; s < whole->selection.subjects.count; s++) {
        const pc_subject_record *entry = &whole->selection.subjects.items[s];
        if (strcmp(entry->name, previous) != 0) {
            json_array_append_new(subjects, json_pack("{s:s, s:s, s:s, s:s}", "name", entry->name, "library",
                                                      entry->library, "version", entry->version, "module",
                                                      entry->module));
        }
        previous = entry->name;
    }
    return subjects;
}

json_t *pc_describe_parts(const pc_parts *parts, const pc_plan *whole) {
    json_t *list = json_array();
    for (const pc_part *part = parts->items; part < parts->items + parts->count; part++) {
        const double budget = part->plan.selection.budget_seconds;
        json_array_append_new(list, json_pack("{s:s, s:s, s:b, s:o*, s:O}", "folder", part->name, "suite",
                                              part->suite_name, "jit", part->plan.method.jit,
                                              "budget_seconds", budget > 0 ? json_real(budget) : NULL,
                                              "identity", part->plan.output.identity));
    }
    return json_pack("{s:o, s:O, s:o, s:o, s:o}", "parts", list, "left_out", parts->left_out, "devices",
                     pc_devices_to_json(&whole->devices), "modules",
                     pc_modules_to_json(&whole->inventory->modules), "subjects", describe_subjects(whole));
}

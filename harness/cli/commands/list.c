#include "base/json.h"
#include "cli/commands/commands.h"
#include "cli/setup/selection.h"
#include "ops/op.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    DEVICES,
    SUBJECTS,
    OPS,
    CASES
};
static const char *const topics[] = {"devices", "subjects", "ops", "cases", NULL};

/* What the backends offer between them. */
typedef struct survey {
    json_t *devices;
    json_t *subjects;
    pc_exit problem; /* of a backend that the listing cannot do without */
} survey;

static void add_entries(json_t *all, json_t *entries, const char *backend) {
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_object_set_new(json_array_get(entries, i), "backend", json_string(backend));
    }
    json_array_extend(all, entries);
}

/* Subjects can be listed with no device. Unless a backend was asked for, one that is absent is passed over.
 */
static bool survey_backend(const pc_options *options, const char *backend, bool for_devices, survey *found,
                           pc_error *error) {
    pc_inventory inventory;
    if (!pc_select_inventory(options, backend, &inventory, error)) {
        return false;
    }
    bool ok = true;
    if (for_devices && inventory.usable == PC_EXIT_PASSED) {
        json_t *devices = pc_select_devices(options, &inventory, error);
        add_entries(found->devices, devices, backend);
        ok = devices != NULL;
        json_decref(devices);
    } else if (!for_devices && inventory.listed) {
        add_entries(found->subjects, inventory.subjects, backend);
    } else if (inventory.usable == PC_EXIT_BROKEN || pc_is_given(options, PC_OPTION_BACKEND)) {
        found->problem = inventory.usable;
        *error = inventory.problem;
    }
    pc_inventory_free(&inventory);
    return ok;
}

static bool survey_backends(const pc_options *options, bool for_devices, survey *found, pc_error *error) {
    const char *only = NULL;
    bool ok = pc_select_backend(options, &only, error);
    for (const char *const *backend = pc_backends; ok && *backend != NULL; backend++) {
        ok = (only != NULL && only != *backend) ||
             survey_backend(options, *backend, for_devices, found, error);
    }
    return ok && (for_devices || found->problem != PC_EXIT_PASSED ||
                  pc_check_subjects(options, found->subjects, error));
}

static size_t print_devices(const json_t *devices) {
    for (size_t i = 0; i < json_array_size(devices); i++) {
        const json_t *device = json_array_get(devices, i);
        printf("%s:%" PRIu64 "  %s, %s, waves of %" PRIu64 ", %" PRIu64 " MiB, driver %s\n",
               pc_json_text(device, "backend"), pc_json_count(device, "index"), pc_json_text(device, "model"),
               pc_json_text(device, "architecture"), pc_json_count(device, "wave_size"),
               pc_json_count(device, "memory_bytes") >> 20, pc_json_text(device, "driver"));
    }
    return json_array_size(devices);
}

static bool same_member(const json_t *a, const json_t *b, const char *key) {
    return strcmp(pc_json_text(a, key), pc_json_text(b, key)) == 0;
}

static size_t print_subjects(const json_t *subjects) {
    for (size_t i = 0; i < json_array_size(subjects); i++) {
        const json_t *subject = json_array_get(subjects, i);
        const json_t *previous = i > 0 ? json_array_get(subjects, i - 1) : NULL;
        if (same_member(subject, previous, "name") && same_member(subject, previous, "backend")) {
            continue;
        }
        printf("%-32s %-4s", pc_json_text(subject, "name"), pc_json_text(subject, "backend"));
        char separator = ' ';
        for (const pc_grammar *const *grammar = pc_grammars; *grammar != NULL; grammar++) {
            if (pc_json_count(subject, "ops") & pc_op_of(*grammar)->code) {
                printf("%c%s", separator, (*grammar)->op);
                separator = ',';
            }
        }
        const char *library = pc_json_text(subject, "library");
        printf(library[0] != '\0' ? "  %s %s\n" : "%s%s\n", library, pc_json_text(subject, "version"));
    }
    return json_array_size(subjects);
}

static size_t print_ops(uint32_t ops) {
    size_t count = 0;
    for (const pc_grammar *const *grammar = pc_grammars; *grammar != NULL; grammar++) {
        if (ops & pc_op_of(*grammar)->code) {
            printf("%-10s", (*grammar)->op);
            for (const pc_parameter *const *parameter = (*grammar)->parameters; *parameter != NULL;
                 parameter++) {
                printf(" %s", (*parameter)->name);
            }
            putchar('\n');
            count++;
        }
    }
    return count;
}

static size_t print_cases(const pc_suite *suite, uint32_t ops) {
    pc_walk walk = {.suite = suite, .wanted = pc_op_is_among, .context = &ops};
    pc_case next;
    pc_name name;
    size_t count = 0;
    for (; pc_walk_next(&walk, &next, &name); count++) {
        puts(name.text);
    }
    pc_walk_free(&walk);
    return count;
}

static size_t print(const pc_options *options, size_t topic, const survey *found, const pc_suite *suite,
                    uint32_t ops) {
    json_t *subjects = pc_select_subjects(options, found->subjects, ops);
    ops &= pc_is_given(options, PC_OPTION_SUBJECT) ? pc_ops_done_by(subjects) : UINT32_MAX;
    const size_t count = topic == DEVICES    ? print_devices(found->devices)
                         : topic == SUBJECTS ? print_subjects(subjects)
                         : topic == OPS      ? print_ops(ops)
                                             : print_cases(suite, ops);
    json_decref(subjects);
    return count;
}

pc_exit pc_list_command(const pc_options *options, pc_error *error) {
    size_t topic = 0;
    uint32_t ops = 0;
    const char *backend = NULL;
    if (!pc_choose("list", options->operands.items[0], topics, &topic, error) ||
        !pc_select_ops(options, &ops, error) || !pc_select_backend(options, &backend, error)) {
        return PC_EXIT_USAGE;
    }
    const bool needs_cases =
        topic == CASES || pc_is_given(options, PC_OPTION_SUITE) || pc_is_given(options, PC_OPTION_CASE);
    const bool needs_modules =
        topic == DEVICES || topic == SUBJECTS || pc_is_given(options, PC_OPTION_SUBJECT);
    pc_suite suite = {0};
    survey found = {.devices = json_array(), .subjects = json_array()};
    pc_exit exit_code = PC_EXIT_USAGE;
    if ((!needs_cases || pc_select_cases(options, &suite, error)) &&
        (!needs_modules || survey_backends(options, topic == DEVICES, &found, error))) {
        const size_t count =
            print(options, topic, &found, &suite, needs_cases ? ops & pc_ops_in(&suite) : ops);
        exit_code = found.problem;
        if (count == 0 && exit_code == PC_EXIT_PASSED) {
            pc_set_error(error, "no %s match", topics[topic]);
            exit_code = PC_EXIT_USAGE;
        }
    }
    pc_suite_free(&suite);
    json_decref(found.devices);
    json_decref(found.subjects);
    return exit_code;
}

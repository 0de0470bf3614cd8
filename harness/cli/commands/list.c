/* `list`, which prints the devices, subjects, ops, cases or known issues that the options select. */
#include "cli/commands/commands.h"
#include "cli/setup/selection.h"
#include "ops/op.h"
#include "result/backends.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEVICES,
    SUBJECTS,
    OPS,
    CASES,
    ISSUES
};
static const char *const topics[] = {"devices", "subjects", "ops", "cases", "issues", NULL};

/* What the backends offer. The arrays follow the table of backends. */
typedef struct survey {
    pc_devices devices[PC_BACKEND_COUNT];
    pc_subjects subjects[PC_BACKEND_COUNT];
    pc_subjects all_subjects;
    pc_exit problem; /* of a backend that the listing cannot do without */
} survey;

/* Subjects can be listed with no device. Unless a backend was asked for, one that is absent is passed over.
 */
static bool survey_backend(const pc_options *options, size_t backend, bool for_devices, survey *found,
                           pc_error *error) {
    pc_inventory inventory;
    if (!pc_select_inventory(options, pc_backend_table[backend].name, &inventory, error)) {
        return false;
    }
    bool ok = true;
    if (for_devices && inventory.usable == PC_EXIT_PASSED) {
        ok = pc_select_devices(options, &inventory, &found->devices[backend], error);
    } else if (!for_devices && inventory.listed) {
        for (size_t i = 0; i < inventory.subjects.count; i++) {
            pc_subjects_add(&found->subjects[backend], &inventory.subjects.items[i]);
            pc_subjects_add(&found->all_subjects, &inventory.subjects.items[i]);
        }
    } else if (inventory.usable == PC_EXIT_BROKEN || pc_is_given(options, PC_OPTION_BACKEND)) {
        found->problem = inventory.usable;
        *error = inventory.problem;
    }
    pc_inventory_free(&inventory);
    return ok;
}

/* `only` is the backend that was asked for, or NULL. */
static bool survey_backends(const pc_options *options, const char *only, bool for_devices, survey *found,
                            pc_error *error) {
    for (size_t backend = 0; backend < PC_BACKEND_COUNT; backend++) {
        if (only != NULL && strcmp(only, pc_backend_table[backend].name) != 0) {
            continue;
        }
        if (!survey_backend(options, backend, for_devices, found, error)) {
            return false;
        }
    }
    if (for_devices || found->problem != PC_EXIT_PASSED) {
        return true;
    }
    return pc_check_subjects(options, &found->all_subjects, error);
}

static void free_survey(survey *found) {
    for (size_t backend = 0; backend < PC_BACKEND_COUNT; backend++) {
        pc_devices_free(&found->devices[backend]);
        pc_subjects_free(&found->subjects[backend]);
    }
    pc_subjects_free(&found->all_subjects);
}

static size_t print_devices(const survey *found) {
    size_t count = 0;
    for (size_t backend = 0; backend < PC_BACKEND_COUNT; backend++) {
        for (size_t i = 0; i < found->devices[backend].count; i++) {
            const pc_device_record *device = &found->devices[backend].items[i];
            printf("%s:%" PRIu64 "  %s, %s, waves of %" PRIu64 ", %" PRIu64 " MiB, driver %s\n",
                   pc_backend_table[backend].name, device->index, device->model, device->architecture,
                   device->wave_size, device->memory_bytes >> 20, device->driver);
            count++;
        }
    }
    return count;
}

static void print_subject(const pc_subject_record *subject, const char *backend) {
    printf("%-32s %-4s", subject->name, backend);
    char separator = ' ';
    for (const pc_grammar *const *grammar = pc_grammars; *grammar != NULL; grammar++) {
        if (subject->ops & pc_op_of(*grammar)->code) {
            printf("%c%s", separator, (*grammar)->op);
            separator = ',';
        }
    }
    printf(subject->library[0] != '\0' ? "  %s %s\n" : "%s%s\n", subject->library, subject->version);
}

/* A subject that was built for several wave sizes is printed once. */
static size_t print_subjects(const pc_options *options, const survey *found, uint32_t ops) {
    size_t count = 0;
    for (size_t backend = 0; backend < PC_BACKEND_COUNT; backend++) {
        pc_subjects subjects = pc_select_subjects(options, &found->subjects[backend], ops);
        for (size_t i = 0; i < subjects.count; i++) {
            if (i == 0 || strcmp(subjects.items[i].name, subjects.items[i - 1].name) != 0) {
                print_subject(&subjects.items[i], pc_backend_table[backend].name);
                count++;
            }
        }
        pc_subjects_free(&subjects);
    }
    return count;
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

static size_t print_issues(const pc_options *options, const survey *found, const pc_known *known,
                           uint32_t ops, const char *backend) {
    pc_subjects subjects = pc_select_subjects(options, &found->all_subjects, ops);
    size_t count = 0;
    for (size_t number = 0; number < known->count; number++) {
        bool wanted =
            !pc_is_given(options, PC_OPTION_SUBJECT) && pc_known_concerns(known, number, ops, backend, NULL);
        for (size_t i = 0; !wanted && i < subjects.count; i++) {
            wanted = pc_known_concerns(known, number, ops, backend, subjects.items[i].name);
        }
        if (wanted) {
            char *line = pc_known_line(known, number);
            puts(line);
            free(line);
            count++;
        }
    }
    pc_subjects_free(&subjects);
    return count;
}

static size_t print(const pc_options *options, size_t topic, const survey *found, const pc_suite *suite,
                    uint32_t ops) {
    if (topic == DEVICES) {
        return print_devices(found);
    }
    if (topic == SUBJECTS) {
        return print_subjects(options, found, ops);
    }
    if (pc_is_given(options, PC_OPTION_SUBJECT)) {
        pc_subjects subjects = pc_select_subjects(options, &found->all_subjects, ops);
        ops &= pc_ops_done_by(&subjects);
        pc_subjects_free(&subjects);
    }
    return topic == OPS ? print_ops(ops) : print_cases(suite, ops);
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
    survey found = {0};
    pc_known known = {0};
    pc_exit exit_code = PC_EXIT_USAGE;
    bool ok = true;
    if (needs_cases) {
        ok = pc_select_cases(options, &suite, error);
    }
    if (ok && needs_modules) {
        ok = survey_backends(options, backend, topic == DEVICES, &found, error);
    }
    if (ok && (topic == ISSUES || pc_is_given(options, PC_OPTION_KNOWN))) {
        ok = pc_select_known(options, &known, error);
    }
    if (ok) {
        ops &= needs_cases ? pc_ops_in(&suite) : ops;
        const size_t count = topic == ISSUES ? print_issues(options, &found, &known, ops, backend)
                                             : print(options, topic, &found, &suite, ops);
        exit_code = found.problem;
        if (count == 0 && exit_code == PC_EXIT_PASSED) {
            pc_set_error(error, "no %s match", topics[topic]);
            exit_code = PC_EXIT_USAGE;
        }
    }
    pc_known_free(&known);
    pc_suite_free(&suite);
    free_survey(&found);
    return exit_code;
}

/* Compares two qualifications, part by part. */
#include "base/json.h"
#include "base/memory.h"
#include "cli/commands/compare.h"
#include "report/common/wording.h"
#include "result/reader.h"
#include "triage/qualification/judge.h"

#include <stdlib.h>
#include <string.h>

typedef struct side {
    const char *folder;
    json_t *record;
} side;

static pc_exit read_side(side *self, pc_error *error) {
    self->record = pc_read_record(self->folder, &pc_qualification_record, error);
    if (self->record == NULL) {
        pc_prefix_error(error, "a qualification compares only with another");
        return PC_EXIT_USAGE;
    }
    if (pc_judge_qualification(self->record, self->folder) == PC_EXIT_BROKEN) {
        pc_set_error(error, "%s is incomplete: %s", self->folder,
                     json_string_value(json_array_get(json_object_get(self->record, "problems"), 0)));
        return PC_EXIT_BROKEN;
    }
    return PC_EXIT_PASSED;
}

/* NULL unless it has such a part, and that checked something. */
static const json_t *find_part(const side *self, const char *name) {
    const json_t *parts = json_object_get(self->record, "parts");
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *part = json_array_get(parts, i);
        if (strcmp(pc_json_text(part, "folder"), name) == 0 &&
            !json_is_true(json_object_get(part, "declined"))) {
            return part;
        }
    }
    return NULL;
}

static pc_exit compare_part(const side *old, const side *new, const char *name, const char *program,
                            pc_error *error) {
    const json_t *after = find_part(new, name);
    printf("== %s\n", name);
    if (after == NULL) {
        puts("lost: only the old qualification has it");
        return PC_EXIT_FAILED;
    }
    if (find_part(old, name) == NULL) {
        const pc_exit exit_code = (pc_exit)pc_json_count(after, "exit_code");
        printf("only the new qualification has it, and it %s\n",
               exit_code == PC_EXIT_PASSED ? "passes" : "fails");
        return exit_code;
    }
    char *old_folder = pc_format("%s/%s", old->folder, name);
    char *new_folder = pc_format("%s/%s", new->folder, name);
    const pc_exit exit_code = pc_compare_folders(old_folder, new_folder, program, 0, error);
    free(old_folder);
    free(new_folder);
    return exit_code;
}

static void print_side(const char *age, const side *self) {
    const size_t devices = json_array_size(json_object_get(self->record, "devices"));
    printf("the %s qualification: %s on %zu %s\n", age,
           pc_verdict_name((pc_exit)pc_json_count(self->record, "exit_code")), devices,
           devices == 1 ? "device" : "devices");
}

static pc_exit compare_parts(const side *old, const side *new, const char *program, pc_error *error) {
    json_t *names = json_object();
    for (const side *self = old; self != NULL; self = self == old ? new : NULL) {
        const json_t *parts = json_object_get(self->record, "parts");
        for (size_t i = 0; i < json_array_size(parts); i++) {
            const char *name = pc_json_text(json_array_get(parts, i), "folder");
            if (find_part(self, name) != NULL) {
                json_object_set_new(names, name, json_true());
            }
        }
    }
    pc_exit verdict = PC_EXIT_PASSED;
    size_t worse = 0;
    for (void *at = json_object_iter(names); at != NULL; at = json_object_iter_next(names, at)) {
        const pc_exit exit_code = compare_part(old, new, json_object_iter_key(at), program, error);
        worse += exit_code == PC_EXIT_FAILED;
        verdict = exit_code > verdict ? exit_code : verdict;
        putchar('\n');
    }
    print_side("old", old);
    print_side("new", new);
    pc_print_verdict(stdout, verdict);
    printf("%zu of %zu parts are worse\n", worse, json_object_size(names));
    json_decref(names);
    return verdict;
}

pc_exit pc_compare_qualifications(const char *old, const char *new, const char *program, pc_error *error) {
    side sides[] = {{.folder = old}, {.folder = new}};
    pc_exit exit_code = read_side(&sides[0], error);
    if (exit_code == PC_EXIT_PASSED) {
        exit_code = read_side(&sides[1], error);
    }
    if (exit_code == PC_EXIT_PASSED) {
        exit_code = compare_parts(&sides[0], &sides[1], program, error);
    }
    json_decref(sides[0].record);
    json_decref(sides[1].record);
    return exit_code;
}

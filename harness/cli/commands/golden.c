/* `golden`, which compares the golden files with what the references compute now, or adds to them. */
#include "result/golden.h"

#include "base/memory.h"
#include "cli/commands/commands.h"
#include "cli/setup/selection.h"
#include "ops/common/given.h"
#include "ops/op.h"
#include "result/freeze.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DIFFERENCES_SHOWN = 20
};

enum {
    CHECK,
    UPDATE
};
static const char *const actions[] = {"check", "update", NULL};

/* A golden file, and the suite that it freezes. */
typedef struct frozen {
    const char *suite;
    const char *file;
    void (*compute)(pc_golden_file *file, const pc_suite *suite);
} frozen;

static const frozen built_in[] = {
    {"smoke", "digests.txt", pc_freeze_cases},
    {"examples", "examples.txt", pc_freeze_examples},
    {"standard", "standard.txt", pc_freeze_ops},
    {"large", "large.txt", pc_freeze_named_cases},
};

typedef struct review {
    const frozen *kind;
    const char *folder;
    pc_suite suite;
    pc_golden_file stored;
    pc_golden_file fresh;
    size_t added;
    size_t changed; /* or gone */
} review;

static bool open_stored_files(const review *self, pc_error *error) {
    for (size_t i = 0; i < self->stored.count; i++) {
        const pc_golden_entry *entry = &self->stored.entries[i];
        pc_case named;
        if (!pc_case_parse(pc_grammars, entry->key, &named, error) || !pc_open_file(&named, error)) {
            return PC_FAIL_IN(error, "%s/%s:%zu", self->folder, self->kind->file, entry->line);
        }
    }
    return true;
}

static bool load(review *self, size_t action, pc_error *error) {
    const frozen *kind = self->kind;
    if (!pc_load_named_suite(&self->suite, kind->suite, error)) {
        return false;
    }
    if (action == UPDATE && !pc_golden_exists(self->folder, kind->file)) {
        return true;
    }
    if (kind->compute != pc_freeze_cases) {
        return pc_golden_read(&self->stored, self->folder, kind->file, error);
    }
    if (!pc_read_digests(&self->stored, self->folder, kind->file, error)) {
        return false;
    }
    return open_stored_files(self, error);
}

/* Where its entries are not computed, a run must still be able to read it. */
static bool check_form_of_large(const char *folder, bool is_built_in, pc_error *error) {
    pc_golden_file large = {0};
    const bool ok = pc_read_large_digests(&large, folder, is_built_in, error);
    pc_golden_free(&large);
    return ok;
}

/* A case keeps its digests after it has left its suite, since its name must keep its meaning. */
static void compute(review *self) {
    self->kind->compute(&self->fresh, &self->suite);
    if (self->kind->compute != pc_freeze_cases) {
        return;
    }
    pc_suite former = {0};
    for (size_t i = 0; i < self->stored.count; i++) {
        const char *name = self->stored.entries[i].key;
        pc_case named;
        if (pc_golden_find(&self->fresh, name) == NULL && pc_case_parse(pc_grammars, name, &named, NULL)) {
            pc_suite_add_case(&former, &named);
        }
    }
    pc_freeze_cases(&self->fresh, &former);
    pc_suite_free(&former);
}

static void show(const review *self, size_t count, const pc_golden_entry *stored,
                 const pc_golden_entry *fresh) {
    if (count <= DIFFERENCES_SHOWN && stored != NULL) {
        printf("%s/%s:%zu\n- %s %s\n", self->folder, self->kind->file, stored->line, stored->key,
               stored->value);
    }
    if (count <= DIFFERENCES_SHOWN && fresh != NULL) {
        printf("+ %s %s\n", fresh->key, fresh->value);
    }
}

static void compare(review *self) {
    for (const pc_golden_entry *stored = self->stored.entries;
         stored < self->stored.entries + self->stored.count; stored++) {
        const pc_golden_entry *fresh = pc_golden_find(&self->fresh, stored->key);
        if (fresh == NULL || strcmp(fresh->value, stored->value) != 0) {
            show(self, ++self->changed, stored, fresh);
        }
    }
    for (const pc_golden_entry *fresh = self->fresh.entries; fresh < self->fresh.entries + self->fresh.count;
         fresh++) {
        if (pc_golden_find(&self->stored, fresh->key) == NULL) {
            show(self, ++self->added, NULL, fresh);
        }
    }
    printf("%s/%s: %zu entries agree, %zu differ, %zu are new\n", self->folder, self->kind->file,
           self->stored.count - self->changed, self->changed, self->added);
}

/* Nothing is written unless all of it may be. */
static pc_exit conclude(const review *reviews, size_t count, size_t action, bool force, pc_error *error) {
    size_t added = 0;
    size_t changed = 0;
    for (size_t i = 0; i < count; i++) {
        added += reviews[i].added;
        changed += reviews[i].changed;
    }
    if (changed > 0 && (action == CHECK || !force)) {
        pc_set_error(
            error,
            "%zu frozen entries differ from what this build computes, so the harness or a golden file is "
            "broken; nothing was written. If the frozen ones are wrong, run: primcheck golden update --force",
            changed);
        return PC_EXIT_BROKEN;
    }
    if (added > 0 && action == CHECK) {
        pc_set_error(error, "%zu entries are missing; add them with: primcheck golden update", added);
        return PC_EXIT_BROKEN;
    }
    for (const review *self = reviews; self < reviews + count; self++) {
        if (self->added + self->changed > 0 &&
            !pc_golden_write(&self->fresh, self->folder, self->kind->file, error)) {
            return PC_EXIT_BROKEN;
        }
    }
    return PC_EXIT_PASSED;
}

pc_exit pc_golden_command(const pc_options *options, pc_error *error) {
    size_t action = CHECK;
    if (!pc_choose("action", options->operands.items[0], actions, &action, error)) {
        return PC_EXIT_USAGE;
    }
    char *folder = pc_golden_folder(options);
    const char *only = pc_option_text(options, PC_OPTION_SUITE, NULL);
    const frozen other = {only, "digests.txt", pc_freeze_cases};
    review reviews[PC_COUNT(built_in)] = {{.kind = &other, .folder = folder}};
    size_t count = 0;
    for (const frozen *kind = built_in; kind < built_in + PC_COUNT(built_in); kind++) {
        /* The large cases take more memory than many machines have, so they must be asked for. */
        if (only != NULL ? strcasecmp(only, kind->suite) == 0 : kind->compute != pc_freeze_named_cases) {
            reviews[count++] = (review){.kind = kind, .folder = folder};
        }
    }
    count = count > 0 ? count : 1;
    /* Computing takes minutes, so a bad file is refused first. */
    bool ok = true;
    if (only == NULL && action == CHECK) {
        ok = check_form_of_large(folder, !pc_is_given(options, PC_OPTION_GOLDEN), error);
    }
    for (size_t i = 0; ok && i < count; i++) {
        ok = load(&reviews[i], action, error);
        pc_print_readings();
    }
    for (size_t i = 0; ok && i < count; i++) {
        compute(&reviews[i]);
        compare(&reviews[i]);
    }
    const pc_exit exit_code =
        ok ? conclude(reviews, count, action, pc_is_given(options, PC_OPTION_FORCE), error) : PC_EXIT_USAGE;
    for (size_t i = 0; i < count; i++) {
        pc_suite_free(&reviews[i].suite);
        pc_golden_free(&reviews[i].stored);
        pc_golden_free(&reviews[i].fresh);
    }
    free(folder);
    return exit_code;
}

#include "triage/analysis/environment.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/redact.h"
#include "base/text.h"
#include "result/records.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void put_value(FILE *stream, const json_t *value) {
    if (json_is_string(value)) {
        fputs(json_string_value(value), stream);
    } else if (json_is_number(value)) {
        fprintf(stream, "%.15g", json_number_value(value));
    } else if (json_is_true(value)) {
        fputs("yes", stream);
    } else if (json_object_get(value, "count") != NULL) {
        put_value(stream, json_object_get(value, "index"));
        fputc('/', stream);
        put_value(stream, json_object_get(value, "count"));
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        fputs(i > 0 ? " " : "", stream);
        put_value(stream, json_array_get(value, i));
    }
}

char *pc_member_text(const json_t *object, const char *key) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    put_value(stream, json_object_get(object, key));
    fclose(stream);
    pc_make_printable(text);
    return text;
}

/* Records a change if the two texts differ, and frees them. `subject` may be NULL. */
static void note(json_t *changes, const char *what, char *old, char *new, const char *subject) {
    if (strcmp(old, new) != 0) {
        char *change =
            pc_format("%s: %s -> %s", what, old[0] != '\0' ? old : "(none)", new[0] != '\0' ? new : "(none)");
        pc_make_printable(change);
        if (json_object_get(changes, change) == NULL) {
            json_object_set_new(changes, change, json_array());
        }
        if (subject != NULL) {
            json_array_append_new(json_object_get(changes, change), pc_json_printable(subject));
        }
        free(change);
    }
    free(old);
    free(new);
}

static int by_text(const void *left, const void *right) {
    return strverscmp(*(char *const *)left, *(char *const *)right);
}

/* The distinct values among a run's devices, whatever their order. */
static char *among_devices(const json_t *run, const char *key) {
    const json_t *devices = json_object_get(run, "devices");
    const size_t count = json_array_size(devices);
    char **values = pc_allocate(count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        values[i] = pc_member_text(json_array_get(devices, i), key);
    }
    qsort(values, count, sizeof *values, by_text);
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    for (size_t i = 0; i < count; i++) {
        if (i + 1 == count || strcmp(values[i], values[i + 1]) != 0) {
            fprintf(stream, "%s%s", ftell(stream) > 0 ? "; " : "", values[i]);
        }
        free(values[i]);
    }
    fclose(stream);
    free(values);
    return text;
}

/* The entries of one of run.json's lists, as an object by this member of theirs. */
static json_t *index_by(const json_t *run, const char *list, const char *key) {
    json_t *index = json_object();
    const json_t *entries = json_object_get(run, list);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_object_set(index, pc_json_text(json_array_get(entries, i), key), json_array_get(entries, i));
    }
    return index;
}

static char *words_not_in(const char *words, const char *others) {
    char *padded = pc_format(" %s ", others);
    char *text = pc_allocate(strlen(words) + 1, 1);
    for (const char *at = words; *at != '\0'; at += strspn(at, " ")) {
        const int length = (int)strcspn(at, " ");
        char *word = pc_format(" %.*s ", length, at);
        if (strstr(padded, word) == NULL) {
            pc_append(text, strlen(words) + 1, "%s%.*s", text[0] != '\0' ? " " : "", length, at);
        }
        free(word);
        at += length;
    }
    free(padded);
    return text;
}

static char *library_of(const pc_subject_record *subject) {
    return pc_format("%s%s%s", subject->library, subject->library[0] != '\0' ? " " : "", subject->version);
}

static char *compiler_of(const pc_module_record *module) {
    char *compiler = pc_format("%s", module->compiler);
    pc_make_printable(compiler);
    return compiler;
}

static void note_subjects(json_t *changes, const json_t *old, const json_t *new) {
    json_t *subjects[] = {index_by(old, "subjects", "name"), index_by(new, "subjects", "name")};
    json_t *modules[] = {index_by(old, "modules", "path"), index_by(new, "modules", "path")};
    json_t *all = json_copy(subjects[0]);
    json_object_update(all, subjects[1]);
    for (void *at = json_object_iter(all); at != NULL; at = json_object_iter_next(all, at)) {
        const char *name = json_object_iter_key(at);
        const json_t *was = json_object_get(subjects[0], name);
        const json_t *is = json_object_get(subjects[1], name);
        if (was == NULL || is == NULL) {
            note(changes, "subject", pc_format("%s", was != NULL ? "present" : "absent"),
                 pc_format("%s", is != NULL ? "present" : "absent"), name);
            continue;
        }
        const pc_subject_record old_subject = pc_subject_from_json(was);
        const pc_subject_record new_subject = pc_subject_from_json(is);
        const pc_module_record old_module =
            pc_module_from_json(json_object_get(modules[0], old_subject.module));
        const pc_module_record new_module =
            pc_module_from_json(json_object_get(modules[1], new_subject.module));
        note(changes, "library", library_of(&old_subject), library_of(&new_subject), name);
        note(changes, "compiler", compiler_of(&old_module), compiler_of(&new_module), name);
        note(changes, "flags that differ", words_not_in(old_module.flags, new_module.flags),
             words_not_in(new_module.flags, old_module.flags), name);
    }
    json_decref(all);
    for (size_t i = 0; i < 2; i++) {
        json_decref(subjects[i]);
        json_decref(modules[i]);
    }
}

static char *count_devices(const json_t *run) {
    return pc_format("%zu", json_array_size(json_object_get(run, "devices")));
}

static json_t *find_changes(const json_t *old, const json_t *new) {
    static const char *const of_run[][2] = {
        {"label", "label"},
        {"commit", "commit"},
        {"primcheck", "primcheck"},
        {"backend", "backend"},
        {"suite", "suite"},
        {"rerun_options", "options"},
        {"budget_seconds", "budget in seconds"},
        {"shard", "shard"},
        {"every_device", "--every-device"},
    };
    static const char *const of_devices[] = {"model", "architecture", "driver", "runtime", "host", "uuid"};
    json_t *changes = json_object();
    for (size_t i = 0; i < PC_COUNT(of_run); i++) {
        note(changes, of_run[i][1], pc_member_text(old, of_run[i][0]), pc_member_text(new, of_run[i][0]),
             NULL);
    }
    note(changes, "devices", count_devices(old), count_devices(new), NULL);
    for (size_t i = 0; i < PC_COUNT(of_devices); i++) {
        note(changes, of_devices[i], among_devices(old, of_devices[i]), among_devices(new, of_devices[i]),
             NULL);
    }
    note_subjects(changes, old, new);
    return changes;
}

/* One record may spell out a home folder for which the other has "~". */
json_t *pc_environment_changes(const json_t *old, const json_t *new) {
    json_t *records[] = {pc_redact_record(old), pc_redact_record(new)};
    json_t *changes = find_changes(records[0], records[1]);
    json_decref(records[0]);
    json_decref(records[1]);
    return changes;
}

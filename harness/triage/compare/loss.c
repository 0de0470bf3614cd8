#include "triage/compare/loss.h"

#include "base/json.h"
#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Different chips can have one name. */
static char *kind_of(const pc_table_device *device) {
    const char *architecture = device->record.architecture;
    return pc_format("%s%s%s (%s)", device->record.model, architecture[0] != '\0' ? ", " : "", architecture,
                     device->backend);
}

/* A new object that gives, for each kind of device, how many devices each case was checked on. */
static json_t *count_devices(const pc_table *table) {
    bool *checked = pc_allocate(table->device_count, sizeof *checked);
    for (const pc_row *row = table->rows; row < table->rows + table->count; row++) {
        checked[row->device] |= pc_row_passed(row) || pc_row_failed(row);
    }
    const bool every_device = json_is_true(json_object_get(table->run, "every_device"));
    json_t *counts = json_object();
    for (size_t d = 0; d < table->device_count; d++) {
        char *kind = kind_of(&table->devices[d]);
        if (checked[d]) {
            const uint64_t count = every_device ? pc_json_count(counts, kind) + 1 : 1;
            json_object_set_new_nocheck(counts, kind, json_integer((json_int_t)count));
        }
        free(kind);
    }
    free(checked);
    return counts;
}

static void add_loss(json_t *losses, char *sentence) {
    json_array_append_new(losses, pc_json_printable(sentence));
    free(sentence);
}

static void find_lost_devices(json_t *losses, const pc_table *old, const pc_table *new) {
    json_t *before = count_devices(old);
    json_t *after = count_devices(new);
    for (void *at = json_object_iter(before); at != NULL; at = json_object_iter_next(before, at)) {
        const char *kind = json_object_iter_key(at);
        const uint64_t was = pc_json_count(before, kind);
        const uint64_t is = pc_json_count(after, kind);
        if (is == 0) {
            add_loss(losses, pc_format("only the old run checked anything on %s", kind));
        } else if (is < was) {
            add_loss(losses, pc_format("each case met %" PRIu64 " devices of %s, and now meets %" PRIu64, was,
                                       kind, is));
        }
    }
    json_decref(before);
    json_decref(after);
}

/* `value` is NULL for any. */
static bool has_option(const json_t *run, const char *option, const char *value) {
    const json_t *words = json_object_get(run, "rerun_options");
    for (size_t i = 0; i < json_array_size(words); i++) {
        const char *word = json_string_value(json_array_get(words, i));
        const char *next = json_string_value(json_array_get(words, i + 1));
        if (word != NULL && strcmp(word, option) == 0 &&
            (value == NULL || (next != NULL && strcasecmp(next, value) == 0))) {
            return true;
        }
    }
    return false;
}

static uint64_t repeats_of(const json_t *run) {
    const uint64_t repeats = pc_json_count(json_object_get(run, "scope"), "repeats");
    return repeats > 0 ? repeats : 1;
}

json_t *pc_find_losses(const pc_table *old, const pc_table *new) {
    static const char *const closer_looks[] = {"--jit", "--wrap"};
    json_t *losses = json_array();
    const char *backends[] = {pc_json_text(old->run, "backend"), pc_json_text(new->run, "backend")};
    if (strcmp(backends[0], backends[1]) != 0) {
        add_loss(losses, pc_format("the old run is on %s, and the new one on %s", backends[0], backends[1]));
    }
    find_lost_devices(losses, old, new);
    for (size_t i = 0; i < PC_COUNT(closer_looks); i++) {
        if (has_option(old->run, closer_looks[i], NULL) && !has_option(new->run, closer_looks[i], NULL)) {
            add_loss(losses, pc_format("only the old run had %s", closer_looks[i]));
        }
    }
    if (has_option(old->run, "--sim-rules", "spec") && !has_option(new->run, "--sim-rules", "spec")) {
        add_loss(losses, pc_format("only the old run had --sim-rules spec"));
    } else if (has_option(new->run, "--sim-rules", "hardware") &&
               !has_option(old->run, "--sim-rules", "hardware")) {
        add_loss(losses, pc_format("only the new run has --sim-rules hardware"));
    }
    if (repeats_of(new->run) < repeats_of(old->run)) {
        add_loss(losses, pc_format("--repeat fell from %" PRIu64 " to %" PRIu64, repeats_of(old->run),
                                   repeats_of(new->run)));
    }
    return losses;
}

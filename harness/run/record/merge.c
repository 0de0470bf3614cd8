#include "run/record/merge.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "run/record/identity.h"
#include "run/record/recording.h"
#include "run/record/tally.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct shard {
    const char *folder;
    json_t *run;
    pc_devices devices;
    uint64_t index; /* from 1 */
    pc_recorder *recorder;
} shard;

static uint64_t shard_count(const shard *self) {
    return pc_json_count(json_object_get(self->run, "shard"), "count");
}

static bool open_shard(shard *shards, size_t place, pc_error *error) {
    shard *self = &shards[place];
    self->run = pc_read_run(self->folder, error);
    self->index = pc_json_count(json_object_get(self->run, "shard"), "index");
    if (self->run == NULL) {
        return false;
    }
    self->devices = pc_devices_from_json(json_object_get(self->run, "devices"));
    if (self->index == 0) {
        return PC_FAIL(error, "%s is not from a run with --shard", self->folder);
    }
    const char *difference = shard_count(self) != shard_count(shards)
                                 ? "another number of shards"
                                 : pc_identity_difference(json_object_get(shards->run, "identity"),
                                                          json_object_get(self->run, "identity"), true);
    /* A library that only later shards load must be alike among those too. */
    if (difference == NULL) {
        difference = pc_identity_join(json_object_get(shards->run, "identity"),
                                      json_object_get(self->run, "identity"));
    }
    if (difference != NULL) {
        return PC_FAIL(error, "%s and %s are not shards of one run: the second has %s", shards->folder,
                       self->folder, difference);
    }
    for (const shard *earlier = shards; earlier < self; earlier++) {
        if (earlier->index == self->index) {
            return PC_FAIL(error, "%s and %s are both shard %" PRIu64, earlier->folder, self->folder,
                           self->index);
        }
    }
    return true;
}

static int compare_shards(const void *left, const void *right) {
    return (((const shard *)left)->index > ((const shard *)right)->index) -
           (((const shard *)left)->index < ((const shard *)right)->index);
}

static bool has_finished(const shard *self, pc_error *error) {
    if (!json_is_true(json_object_get(self->run, "finished"))) {
        return PC_FAIL(error, "%s is unfinished; run shard %" PRIu64 " again", self->folder, self->index);
    }
    if (json_is_true(json_object_get(self->run, "doubtful"))) {
        return PC_FAIL(error, "%s saw a fault that no result carries; its run.json says which", self->folder);
    }
    char *results = pc_format("%s/results.jsonl", self->folder);
    const bool present = access(results, F_OK) == 0;
    if (!present) {
        pc_set_error(error, "cannot read %s: %m", results);
    }
    free(results);
    return present;
}

static bool are_complete(const shard *shards, size_t count, pc_error *error) {
    char missing[512] = "";
    size_t present = 0;
    for (uint64_t index = 1; index <= shard_count(shards) && strlen(missing) + 1 < sizeof missing; index++) {
        if (present < count && shards[present].index == index) {
            present++;
        } else {
            pc_append(missing, sizeof missing, "%s%" PRIu64 "/%" PRIu64, missing[0] != '\0' ? ", " : "",
                      index, shard_count(shards));
        }
    }
    if (missing[0] != '\0') {
        return PC_FAIL(error, "these shards are missing: %s", missing);
    }
    for (size_t i = 0; i < count; i++) {
        if (!has_finished(&shards[i], error)) {
            return false;
        }
    }
    return true;
}

static void adopt_result(const pc_result *result, void *context) {
    const shard *self = context;
    pc_recorder_adopt(self->recorder, &self->devices, result);
}

static bool read_whole(shard *self, pc_reader *reader, pc_error *error) {
    if (!pc_reader_open(reader, self->folder, error) ||
        !pc_reader_visit(reader, false, adopt_result, self, error)) {
        return false;
    }
    if (!pc_reader_agrees(reader, self->run, error)) {
        return PC_FAIL_IN(error, "%s", self->folder);
    }
    return true;
}

/* Returns whether all its results are there. */
static bool adopt_shard(shard *self, pc_recorder *recorder, pc_error *error) {
    self->recorder = recorder;
    pc_recorder_add_times(recorder, self->run);
    pc_reader reader;
    const bool whole = read_whole(self, &reader, error);
    pc_reader_close(&reader);
    return whole;
}

static bool all_allow_their_skips(const shard *shards, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (pc_has_unallowed_skips(shards[i].run)) {
            return false;
        }
    }
    return true;
}

/* Writes the whole run in the folder `draft`. Sets `whole` if each shard is. */
static pc_exit gather(shard *shards, size_t count, const char *draft, bool *whole, pc_error *error) {
    pc_recorder *recorder = pc_allocate(1, sizeof *recorder);
    const json_t *first = shards->run;
    pc_inventory inventory = {.backend = pc_json_text(first, "backend"),
                              .modules = pc_modules_from_json(json_object_get(first, "modules"))};
    pc_plan plan = {
        .inventory = &inventory,
        .devices = shards->devices,
        .selection.subjects = pc_subjects_from_json(json_object_get(first, "subjects")),
        .policy.strict = json_is_true(json_object_get(first, "strict")),
        .selection.every_device = json_is_true(json_object_get(first, "every_device")),
        .policy.allow_memory_skips = all_allow_their_skips(shards, count),
        .output.folder = draft,
        .output.about = json_deep_copy(first),
    };
    json_object_del(plan.output.about, "shard");
    json_object_del(plan.output.about, "exit_code");
    json_object_set_new(plan.output.about, "merged_shards", json_integer((json_int_t)count));
    pc_exit exit_code = PC_EXIT_USAGE;
    if (pc_recorder_open(recorder, &plan, error)) {
        *whole = true;
        double share = 1;
        for (size_t i = 0; *whole && i < count; i++) {
            share = fmin(share, json_number_value(json_object_get(shards[i].run, "share")));
            *whole = adopt_shard(&shards[i], recorder, error);
        }
        pc_recorder_tick(recorder, share);
        json_decref(pc_recorder_close(recorder, &exit_code));
        exit_code = *whole ? exit_code : PC_EXIT_BROKEN;
    }
    pc_subjects_free(&plan.selection.subjects);
    pc_inventory_free(&inventory);
    json_decref(plan.output.about);
    free(recorder);
    return exit_code;
}

/* Only the reading shows whether the shards are whole, and until then `out` gets none of their results. */
static pc_exit write_whole(shard *shards, size_t count, const char *out, FILE *notices, bool *written,
                           pc_error *error) {
    char *draft = pc_format("%s/" PC_MERGE_DRAFT, out);
    pc_exit exit_code = PC_EXIT_USAGE;
    pc_folder folder;
    if (pc_folder_claim(&folder, out, error)) {
        folder.notices = notices;
        pc_remove_folder(draft);
        bool whole = false;
        exit_code = gather(shards, count, draft, &whole, error);
        *written = whole && pc_folder_take_merge(&folder, error);
        exit_code = whole && !*written ? PC_EXIT_BROKEN : exit_code;
        pc_remove_folder(draft);
    }
    pc_folder_close(&folder);
    free(draft);
    return exit_code;
}

pc_exit pc_merge_folders(const char *const *folders, size_t count, const char *out, FILE *notices,
                         bool *written, pc_error *error) {
    shard *shards = pc_allocate(count, sizeof *shards);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        shards[i].folder = folders[i];
        ok = open_shard(shards, i, error);
    }
    qsort(shards, count, sizeof *shards, compare_shards);
    *written = false;
    pc_exit exit_code = ok ? PC_EXIT_BROKEN : PC_EXIT_USAGE;
    if (ok && are_complete(shards, count, error)) {
        exit_code = write_whole(shards, count, out, notices, written, error);
    }
    for (size_t i = 0; i < count; i++) {
        json_decref(shards[i].run);
        pc_devices_free(&shards[i].devices);
    }
    free(shards);
    return exit_code;
}

#include "run/merge.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "run/identity.h"
#include "run/ledger.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct shard {
    const char *folder;
    json_t *run;
    uint64_t index; /* from 1 */
    uint64_t read;  /* results so far */
    pc_ledger *ledger;
} shard;

static uint64_t shard_count(const shard *self) {
    return pc_json_count(json_object_get(self->run, "shard"), "count");
}

static bool is_same_folder(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool open_shard(shard *shards, size_t place, const char *out, pc_error *error) {
    shard *self = &shards[place];
    self->run = pc_read_run(self->folder, error);
    self->index = pc_json_count(json_object_get(self->run, "shard"), "index");
    if (self->run == NULL || is_same_folder(self->folder, out)) {
        return self->run != NULL && PC_FAIL(error, "--out %s would replace one of the shards", out);
    }
    if (self->index == 0) {
        return PC_FAIL(error, "%s is not from a run with --shard", self->folder);
    }
    const char *difference = shard_count(self) != shard_count(shards)
                                 ? "another number of shards"
                                 : pc_identity_difference(json_object_get(shards->run, "identity"),
                                                          json_object_get(self->run, "identity"), true);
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

static void count_result(const pc_result *result, void *context) {
    (void)result;
    ((shard *)context)->read++;
}

static bool is_whole(shard *self, pc_error *error) {
    if (!json_is_true(json_object_get(self->run, "finished"))) {
        return PC_FAIL(error, "%s is unfinished; run shard %" PRIu64 " again", self->folder, self->index);
    }
    const uint64_t total = pc_counted_results(self->run);
    return pc_read_results(self->folder, count_result, self, error) &&
           (self->read == total ||
            PC_FAIL(error, "%s/results.jsonl has %" PRIu64 " results, but its run gave %" PRIu64,
                    self->folder, self->read, total));
}

static bool are_complete(shard *shards, size_t count, pc_error *error) {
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
    bool ok = missing[0] == '\0' || PC_FAIL(error, "these shards are missing: %s", missing);
    for (size_t i = 0; ok && i < count; i++) {
        ok = is_whole(&shards[i], error);
    }
    return ok;
}

static void adopt_result(const pc_result *result, void *context) {
    const shard *self = context;
    pc_ledger_adopt(self->ledger, json_object_get(self->run, "devices"), result);
}

/* A ledger knows a subject's module by its place, and run.json by its path. */
static json_t *subjects_of(const json_t *run) {
    json_t *subjects = json_deep_copy(json_object_get(run, "subjects"));
    const json_t *modules = json_object_get(run, "modules");
    for (size_t s = 0; s < json_array_size(subjects); s++) {
        json_t *subject = json_array_get(subjects, s);
        size_t m = 0;
        while (m < json_array_size(modules) && strcmp(pc_json_text(json_array_get(modules, m), "path"),
                                                      pc_json_text(subject, "module")) != 0) {
            m++;
        }
        json_object_set_new(subject, "module", json_integer((json_int_t)m));
    }
    return subjects;
}

static pc_exit write_whole(shard *shards, size_t count, const char *out, bool *written, pc_error *error) {
    pc_ledger *ledger = pc_allocate(1, sizeof *ledger);
    const json_t *first = shards->run;
    const pc_inventory inventory = {.backend = pc_json_text(first, "backend"),
                                    .modules = json_object_get(first, "modules")};
    const pc_plan plan = {
        .inventory = &inventory,
        .devices = json_object_get(first, "devices"),
        .subjects = subjects_of(first),
        .strict = json_is_true(json_object_get(first, "strict")),
        .every_device = json_is_true(json_object_get(first, "every_device")),
        .out = out,
        .about = json_deep_copy(first),
    };
    json_object_del(plan.about, "shard");
    json_object_del(plan.about, "exit_code");
    json_object_set_new(plan.about, "merged_shards", json_integer((json_int_t)count));
    pc_exit exit_code = PC_EXIT_USAGE;
    *written = pc_ledger_open(ledger, &plan, error);
    double share = 1;
    for (shard *self = shards; *written && self < shards + count; self++) {
        const double own_share = json_number_value(json_object_get(self->run, "share"));
        share = own_share < share ? own_share : share;
        ledger->earlier_seconds += json_number_value(json_object_get(self->run, "seconds"));
        self->ledger = ledger;
        if (!pc_read_results(self->folder, adopt_result, self, error)) {
            pc_ledger_complain(ledger, "%s", error->text);
        }
    }
    if (*written) {
        pc_ledger_tick(ledger, share);
        json_decref(pc_ledger_close(ledger, &exit_code));
    }
    json_decref(plan.subjects);
    json_decref(plan.about);
    free(ledger);
    return exit_code;
}

pc_exit pc_merge(const char *const *folders, size_t count, const char *out, bool *written, pc_error *error) {
    shard *shards = pc_allocate(count, sizeof *shards);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        shards[i].folder = folders[i];
        ok = open_shard(shards, i, out, error);
    }
    qsort(shards, count, sizeof *shards, compare_shards);
    *written = false;
    const pc_exit exit_code = !ok ? PC_EXIT_USAGE
                              : !are_complete(shards, count, error)
                                  ? PC_EXIT_BROKEN
                                  : write_whole(shards, count, out, written, error);
    for (size_t i = 0; i < count; i++) {
        json_decref(shards[i].run);
    }
    free(shards);
    return exit_code;
}

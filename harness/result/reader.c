#include "result/reader.h"

#include "base/contents.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "result/line.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LINE_CAPACITY = PC_MOST_LINE_BYTES + sizeof "\n"
};

const pc_record pc_run_record = {"run.json", "primcheck-run", 1, "a result folder"};
const pc_record pc_qualification_record = {"qualification.json", "primcheck-qualification", 1,
                                           "a qualification folder"};

static FILE *open_within(const char *path, uint64_t most_bytes, pc_error *error) {
    FILE *file = NULL;
    const pc_opening opening = pc_open_regular(path, most_bytes, &file);
    if (opening == PC_UNREADABLE) {
        pc_set_error(error, "cannot read %s: %m", path);
    } else if (opening == PC_NOT_REGULAR) {
        pc_set_error(error, "%s is not a regular file", path);
    } else if (opening == PC_TOO_LARGE) {
        pc_set_error(error, "%s is larger than the limit of %" PRIu64 " MiB", path, most_bytes >> 20);
    }
    return file;
}

static bool check_format(const json_t *contents, const pc_record *record, const char *path, pc_error *error) {
    if (strcmp(pc_json_text(contents, "format"), record->format) != 0) {
        return PC_FAIL(error, "%s was not written by primcheck", path);
    }
    const json_int_t version = json_integer_value(json_object_get(contents, "version"));
    if (version != record->version) {
        return PC_FAIL(error, "%s has format version %lld, and this primcheck reads %" PRId32, path, version,
                       record->version);
    }
    return true;
}

static json_t *load_record(const char *path, const pc_record *record, pc_error *error) {
    FILE *file = open_within(path, PC_MOST_RUN_BYTES, error);
    if (file == NULL) {
        return NULL;
    }
    json_error_t problem;
    json_t *contents = json_loadf(file, 0, &problem);
    fclose(file);
    if (contents == NULL) {
        pc_set_error(error, "%s:%d: %s", path, problem.line, problem.text);
        return NULL;
    }
    if (!check_format(contents, record, path, error)) {
        json_decref(contents);
        return NULL;
    }
    return contents;
}

bool pc_has_record(const char *folder, const pc_record *record) {
    char *path = pc_format("%s/%s", folder, record->file);
    const bool found = access(path, F_OK) == 0;
    free(path);
    return found;
}

json_t *pc_read_record(const char *folder, const pc_record *record, pc_error *error) {
    char *path = pc_format("%s/%s", folder, record->file);
    json_t *contents = load_record(path, record, error);
    free(path);
    return contents;
}

json_t *pc_read_run(const char *folder, pc_error *error) {
    return pc_read_record(folder, &pc_run_record, error);
}

void pc_digest_line(pc_results_digest *digest, const char *line) {
    digest->hash = pc_hash_text(line, digest->hash);
    digest->count++;
}

void pc_store_digest(json_t *run, pc_results_digest digest) {
    json_object_set_new(run, "results",
                        json_pack("{s:I, s:o}", "count", (json_int_t)digest.count, "digest",
                                  json_sprintf("%016" PRIx64, digest.hash)));
}

static void read_stored_digest(pc_reader *self, const char *folder) {
    json_t *run = pc_read_run(folder, NULL);
    const json_t *stored = json_object_get(run, "results");
    self->has_stored = stored != NULL;
    self->stored = (pc_results_digest){pc_json_count(stored, "count"),
                                       strtoull(pc_json_text(stored, "digest"), NULL, 16)};
    json_decref(run);
}

bool pc_reader_open(pc_reader *reader, const char *folder, pc_error *error) {
    *reader =
        (pc_reader){.path = pc_format("%s/results.jsonl", folder), .line = pc_allocate(LINE_CAPACITY, 1)};
    read_stored_digest(reader, folder);
    reader->file = open_within(reader->path, PC_MOST_RESULTS_BYTES, error);
    return reader->file != NULL;
}

void pc_reader_close(pc_reader *reader) {
    if (reader->file != NULL) {
        fclose(reader->file);
    }
    pc_dictionary_free(&reader->subjects);
    free(reader->totals);
    free(reader->line);
    free(reader->path);
}

static void count_result(pc_reader *self, const pc_result *result) {
    const uint32_t known = self->subjects.count;
    const uint32_t subject = pc_number_of_text(&self->subjects, result->subject);
    if (subject == known) {
        self->totals = pc_grow(self->totals, known, sizeof *self->totals);
    }
    self->totals[subject][result->status]++;
}

static bool visit_line(pc_reader *self, size_t length, bool may_be_cut, pc_result_visitor visit,
                       void *context, pc_error *error) {
    const bool ended = length > 0 && self->line[length - 1] == '\n';
    if (!ended && length > PC_MOST_LINE_BYTES) {
        return PC_FAIL(error, "the line is longer than the limit of %d MiB", PC_MOST_LINE_BYTES >> 20);
    }
    if (!ended && !feof(self->file)) {
        return PC_FAIL(error, "the line has a zero byte");
    }
    self->last_line_open = !ended;
    if (strspn(self->line, " \r\n") == length) {
        return true;
    }
    while (self->line[length - 1] == '\n' || self->line[length - 1] == '\r') {
        self->line[--length] = '\0';
    }
    pc_results_digest digest = self->digest;
    pc_digest_line(&digest, self->line);
    pc_result result;
    if (!pc_parse_result(self->line, PC_MOST_LINE_BYTES, &result, !ended && may_be_cut ? NULL : error)) {
        if (ended) {
            return false;
        }
        if (!may_be_cut) {
            return PC_FAIL_IN(error, "the last line is cut off");
        }
        return true;
    }
    self->digest = digest;
    if (digest.count == self->stored.count) {
        self->hash_at_stored = digest.hash;
    }
    count_result(self, &result);
    visit(&result, context);
    return true;
}

bool pc_reader_visit(pc_reader *reader, bool may_be_cut, pc_result_visitor visit, void *context,
                     pc_error *error) {
    /* The file of a run that is still going may grow after the end of a line that was cut off. */
    for (uint64_t number = 1; !feof(reader->file) && fgets(reader->line, LINE_CAPACITY, reader->file) != NULL;
         number++) {
        const size_t length = strlen(reader->line);
        if (!visit_line(reader, length, may_be_cut, visit, context, error)) {
            return PC_FAIL_IN(error, "%s:%" PRIu64, reader->path, number);
        }
        reader->offset += length;
    }
    if (ferror(reader->file)) {
        return PC_FAIL(error, "cannot read %s: %m", reader->path);
    }
    return true;
}

static bool agrees_in_number(const pc_reader *self, const json_t *totals, pc_error *cause) {
    uint64_t counted = 0;
    for (uint32_t status = 0; status < PC_STATUS_COUNT; status++) {
        counted += pc_json_count(totals, pc_status_names[status]);
    }
    if (self->digest.count < counted) {
        return PC_FAIL(cause, "results.jsonl has %" PRIu64 " of the %" PRIu64 " results that run.json counts",
                       self->digest.count, counted);
    }
    if (self->digest.count != counted) {
        return PC_FAIL(cause,
                       "results.jsonl has %" PRIu64 " results, but run.json counts %" PRIu64
                       ": some are doubled, or from another run",
                       self->digest.count, counted);
    }
    return true;
}

static bool agrees_on_subject(const pc_reader *self, const json_t *entry, pc_error *cause) {
    const char *name = pc_json_text(entry, "name");
    const json_t *totals = json_object_get(entry, "totals");
    const uint32_t subject = pc_look_up(&self->subjects, name, strlen(name));
    for (uint32_t status = 0; totals != NULL && status < PC_STATUS_COUNT; status++) {
        const uint64_t found = subject < self->subjects.count ? self->totals[subject][status] : 0;
        const uint64_t counted = pc_json_count(totals, pc_status_names[status]);
        if (found != counted) {
            return PC_FAIL(cause, "results.jsonl has %" PRIu64 " %s of %s, but run.json counts %" PRIu64,
                           found, pc_status_names[status], name, counted);
        }
    }
    return true;
}

bool pc_is_past_digest(const pc_reader *reader) {
    return reader->has_stored && reader->digest.count > reader->stored.count;
}

bool pc_reader_matches_digest(const pc_reader *reader, pc_error *cause) {
    if (reader->digest.count < reader->stored.count) {
        return PC_FAIL(
            cause, "results.jsonl has %" PRIu64 " of the %" PRIu64 " results that run.json has the digest of",
            reader->digest.count, reader->stored.count);
    }
    if (reader->hash_at_stored != reader->stored.hash) {
        return PC_FAIL(cause,
                       "results.jsonl does not have the digest that run.json holds: it was edited, or is "
                       "from another run");
    }
    return true;
}

/* A run that could not begin counts nothing. */
bool pc_reader_agrees(const pc_reader *reader, const json_t *run, pc_error *cause) {
    const json_t *totals = json_object_get(run, "totals");
    const json_t *subjects = json_object_get(run, "subjects");
    if (totals != NULL && !agrees_in_number(reader, totals, cause)) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(subjects); i++) {
        if (!agrees_on_subject(reader, json_array_get(subjects, i), cause)) {
            return false;
        }
    }
    if (!pc_reader_matches_digest(reader, cause)) {
        return false;
    }
    if (pc_is_past_digest(reader)) {
        return PC_FAIL(cause, "results.jsonl has more results than run.json has the digest of");
    }
    return true;
}

bool pc_reader_revisit(pc_reader *reader, uint64_t offset, pc_result *result) {
    return fseeko(reader->file, (off_t)offset, SEEK_SET) == 0 &&
           fgets(reader->line, LINE_CAPACITY, reader->file) != NULL &&
           pc_parse_result(reader->line, PC_MOST_TEXT_BYTES, result, NULL);
}

bool pc_read_results(const char *folder, pc_result_visitor visit, void *context, pc_error *error) {
    pc_reader reader;
    const bool ok =
        pc_reader_open(&reader, folder, error) && pc_reader_visit(&reader, false, visit, context, error);
    pc_reader_close(&reader);
    return ok;
}

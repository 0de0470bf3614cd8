#include "result/salvage.h"

#include "result/line.h"

#include <stdlib.h>

typedef struct sifting {
    pc_salvage *salvage;
    pc_reader reader;
    bool strict;
    uint64_t kept;
} sifting;

static bool is_kept(const sifting *self, const pc_result *result) {
    return !result->would_fit && (!pc_is_past_digest(&self->reader) || pc_fails_run(result, self->strict));
}

static void count(const pc_result *result, void *context) {
    sifting *self = context;
    self->kept += is_kept(self, result);
    self->salvage->skips_dropped += result->would_fit;
}

static void copy(const pc_result *result, void *context) {
    sifting *self = context;
    if (!is_kept(self, result)) {
        return;
    }
    char *text = pc_print_result_line(result);
    fprintf(self->salvage->draft.stream, "%s\n", text);
    pc_digest_line(&self->salvage->digest, text);
    free(text);
}

static bool sift(sifting *self, const char *folder, pc_result_visitor visit, pc_error *error) {
    bool ok = pc_reader_open(&self->reader, folder, error) &&
              pc_reader_visit(&self->reader, true, visit, self, error);
    pc_error cause;
    if (ok && !pc_reader_matches_digest(&self->reader, &cause)) {
        ok = PC_FAIL(error, "cannot resume the run in %s: %s. To start afresh, leave out --resume", folder,
                     cause.text);
    }
    pc_reader_close(&self->reader);
    return ok;
}

bool pc_salvage_results(pc_salvage *salvage, const char *folder, bool strict, pc_error *error) {
    *salvage = (pc_salvage){0};
    sifting self = {.salvage = salvage, .strict = strict};
    if (!sift(&self, folder, count, error)) {
        return false;
    }
    if (self.kept == self.reader.digest.count && !self.reader.last_line_open) {
        salvage->digest = self.reader.digest;
        return true;
    }
    if (!pc_draft_open_over(&salvage->draft, folder, "results.jsonl", error)) {
        return false;
    }
    salvage->rewritten = sift(&self, folder, copy, error);
    if (salvage->rewritten && (fflush(salvage->draft.stream) != 0 || ferror(salvage->draft.stream))) {
        salvage->rewritten = PC_FAIL(error, "cannot write %s/results.jsonl: %m", folder);
    }
    if (!salvage->rewritten) {
        pc_draft_discard(&salvage->draft);
    }
    return salvage->rewritten;
}

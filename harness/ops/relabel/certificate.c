/* The host's part of the certificate of relabel. Its steps are in steps.h. */
#include "verify/certificate.h"
#include "ops/relabel/steps.h"
#include "verify/flaws.h"

#include <inttypes.h>

static const char *lacks(const pc_shape *shape, const pc_contract *contract) {
    (void)contract;
    return pc_type_is_float(shape->call.key) ? "float keys that tie can differ" : NULL;
}

/* Labels lead all over the distinct keys, which are few only if the type is narrow. */
static bool reads_at_random(const pc_call *call) {
    return pc_type_bytes(call->key) > 2;
}

/* A mark for each label, in whole words. */
static uint64_t bytes(const pc_call *call, const pc_contract *contract) {
    (void)contract;
    return call->n + 8;
}

static void certify(pc_checker *checker, pc_differences *found) {
    pc_task *task = &checker->task;
    int64_t *counts = checker->counts;
    counts[0] = pc_stored_count(checker, 0);
    if ((uint64_t)counts[0] > task->call.n) {
        pc_error text;
        pc_set_error(&text, "wrong count: got %" PRId64 " for %" PRIu64 " keys", counts[0], task->call.n);
        pc_doubt_all_outputs(checker, PC_CHANGED, text.text, found);
        return;
    }
    task->counts.first = (uint64_t)counts[0];
    task->marks = checker->memory;
    pc_clear_marks(checker, task->marks, task->counts.first);
    if (pc_step_holds(checker, pc_labelled_step, task->call.n, found)) {
        pc_step_holds(checker, pc_label_used_step, task->counts.first, found);
    }
}

const pc_certificate pc_relabel_certificate = {
    .certify = certify, .lacks = lacks, .reads_at_random = reads_at_random, .bytes = bytes};

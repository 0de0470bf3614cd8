/* For tests that edit results.jsonl to stand for a run that was killed, or that went otherwise. */
#ifndef PC_TESTS_DIGEST_H
#define PC_TESTS_DIGEST_H

#include "tests/support.h"

/* Takes the digest of the results out of a folder's run.json. */
static inline void forget_digest(const char *folder) {
    char *path = pc_format("%s/run.json", folder);
    json_t *run = json_load_file(path, 0, NULL);
    cr_assert(json_object_del(run, "results") == 0 && json_dump_file(run, path, JSON_INDENT(2)) == 0);
    json_decref(run);
    free(path);
}

#endif

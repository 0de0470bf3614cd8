/* Reads the golden files that hold a digest of each case's input and answer. Runs compare with these, which
 * guards against a change in the input generators or in the references. */
#ifndef PC_RESULT_GOLDEN_H
#define PC_RESULT_GOLDEN_H

#include "result/golden_file.h"

#include <stdint.h>

/* The answer is the reference's under the all-zero contract. */
typedef struct pc_digests {
    uint64_t input;
    uint64_t answer;
} pc_digests;

/* Reads digests.txt or large.txt, and checks each entry's form. Free the file whether or not this worked. */
bool pc_read_digests(pc_golden_file *file, const char *folder, const char *name, pc_error *error);

/* The same for large.txt, which a user's own folder need not have. */
bool pc_read_large_digests(pc_golden_file *file, const char *folder, bool built_in, pc_error *error);

/* False if the case has no entry. */
bool pc_find_digests(const pc_golden_file *file, const char *name, pc_digests *digests);

#endif

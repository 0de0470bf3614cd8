/* The list of everything that was wrong with one subject on one case. A result names only one failed check,
 * and a known issue that expects that one must not hide the others. */
#ifndef PC_RESULT_FAULTS_H
#define PC_RESULT_FAULTS_H

#include "ops/common/difference.h"
#include "result/checks.h"

enum {
    PC_MOST_FAULTS = 20
};

typedef struct pc_fault {
    char check[16];
    pc_wrong_items wrong; /* for the check `reference`; a stray write has only the name of its array */
    char text[PC_DIFFERENCE_BYTES];
    bool latent; /* it came after a finding of sim, and counts only if a known issue covers the case */
} pc_fault;

/* All zeros is none. */
typedef struct pc_faults {
    uint32_t count;
    uint32_t unlisted_checks; /* of faults for which there was no room, as pc_check_bit gives them */
    pc_fault items[PC_MOST_FAULTS];
} pc_faults;

/* Whether two are one fault, seen in two runs of a case: wrong items in one array, or texts that differ only
 * in the index, the thread or the amount. */
bool pc_is_same_fault(const pc_fault *a, const pc_fault *b);

/* Returns false if the list had the fault already. */
bool pc_add_fault(pc_faults *faults, const pc_fault *fault);

#endif

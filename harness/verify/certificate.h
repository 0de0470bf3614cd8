/* The `reference` check on the device. A certificate is a set of local conditions that only the right output
 * meets, such as "each key is not below the one before it". It lets a device check billions of items without
 * a reference answer. An op keeps its certificate in its own folder; this is what all of them share. */
#ifndef PC_VERIFY_CERTIFICATE_H
#define PC_VERIFY_CERTIFICATE_H

#include "ops/common/difference.h"
#include "verify/checker.h"

typedef struct pc_certificate {
    /* Adds to `found` whatever is wrong with the outputs. An op that has counts sets the checker's. */
    void (*certify)(pc_checker *checker, pc_differences *found);

    /* The rest may be NULL. The first three are behind the functions of like name below. */
    const char *(*lacks)(const pc_shape *shape, const pc_contract *contract);
    bool (*reads_at_random)(const pc_call *call);
    uint64_t (*bytes)(const pc_call *call, const pc_contract *contract);

    /* After a step has found flaws: how bad they are at most. Without it they count as PC_CHANGED. */
    pc_damage (*damage)(pc_checker *checker);

    /* Whether it also judges the cases that the op's `validate` does. Otherwise those go to the host. */
    bool takes_several_answers;
} pc_certificate;

/* Why no certificate pins down this output, or NULL if one does. */
const char *pc_lacks_certificate(const pc_shape *shape, const pc_contract *contract);

/* Whether it reads all over a large array, which the host then cannot fetch piece by piece. */
bool pc_certificate_reads_at_random(const pc_shape *shape);

/* The device memory that pc_certify needs to work in. */
uint64_t pc_certificate_bytes(const pc_shape *shape, const pc_contract *contract);

/* Whether the outputs are right; if not, `found` says why. Unless the task regenerates them, the inputs must
 * be intact. Afterwards `counts` has the right counts, if the op has any and `found` does not have them
 * wrong. */
bool pc_certify(pc_checker *checker, void *memory, int64_t counts[2], pc_differences *found);

/* The rest is for the ops' certificates. */

/* Takes the step for each index below `steps`. It holds if it finds no flaw and its sum is zero. */
bool pc_step_holds(pc_checker *checker, pc_step step, uint64_t steps, pc_differences *found);

/* For an op that orders keys: why pc_rank_of or pc_origin cannot be relied on, or NULL. */
const char *pc_lacks_origins(const pc_shape *shape, const pc_contract *contract);
bool pc_keys_have_nans(const pc_shape *shape);

/* Makes so many bytes other than zero, in whole words. A step then marks one by writing a zero. */
void pc_clear_marks(pc_checker *checker, const uint8_t *marks, uint64_t count);

/* What the subject wrote to count_out[index]. */
int64_t pc_stored_count(pc_checker *checker, uint64_t index);

/* Builds a tree (see tree.h) in the checker's memory, and sets the task's `counts` to its total. `step` calls
 * pc_fold_node and `fold` calls pc_fold, with the same functions. False if the device built it wrongly. */
typedef pc_node (*pc_fold_function)(const pc_task *task, uint64_t begin, uint64_t end);
bool pc_build_tree(pc_checker *checker, pc_step step, pc_fold_function fold, pc_differences *found);
uint64_t pc_tree_bytes_for(uint64_t leaves);
uint64_t pc_tree_bytes(const pc_call *call, const pc_contract *contract);

/* With a tree of counts built: checks the subject's counts, and then takes the step for each chunk. */
void pc_certify_compaction(pc_checker *checker, pc_step step, pc_differences *found);

#endif

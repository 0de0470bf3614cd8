/* Fills in the verdict of an execution: a failed check with its text, or a skip with its reason. Unless a
 * comment says otherwise, each function returns false, so that a check can end with `return pc_verdict_...`.
 */
#ifndef PC_RUN_CHECK_VERDICT_H
#define PC_RUN_CHECK_VERDICT_H

#include "result/checks.h"
#include "run/device/guarded_memory.h"
#include "run/process/protocol.h"

/* The first failure gives the verdict its check, and later ones are added to it. */
PC_PRINTF(3) bool pc_verdict_fail(pc_verdict *verdict, pc_check check, const char *format, ...);

/* The same for what a backend's detectors saw. A check that only the backend knows counts as `error`,
 * except that `slow` is a skip. */
bool pc_verdict_detected(pc_verdict *verdict, const pc_finding *finding);

/* The same for the check `reference`. */
bool pc_verdict_wrong(pc_verdict *verdict, const pc_differences *found);

/* Adds the faults of another run of the same case to a verdict that has failed. Whether any was new. */
bool pc_verdict_join(pc_verdict *verdict, const pc_verdict *other);

/* The same for what came after a finding of sim. Unless that `counts`, its faults are kept as latent. */
void pc_verdict_join_sequel(pc_verdict *verdict, const pc_verdict *sequel, bool counts);

/* If `graver` has failed, its check becomes the verdict's, and what that had is kept too. */
void pc_verdict_outrank(pc_verdict *verdict, const pc_verdict *graver);

bool pc_verdict_skip(pc_verdict *verdict, const char *reason);

/* `capacity` is all the memory that there is, and `available` what could be had of it. */
bool pc_verdict_short_of_memory(pc_verdict *verdict, const char *where, uint64_t needed, uint64_t available,
                                uint64_t capacity);

/* No subject is to blame, and the run is incomplete. */
bool pc_verdict_broken(pc_verdict *verdict, pc_check check, const char *reason);

/* The `golden` check of a verdict's digest, for an execution whose right answer is the frozen one. */
bool pc_check_golden(pc_verdict *verdict, const pc_contract *contract, uint64_t frozen);

/* The `bounds` check's words for stray bytes, the first of them `offset` bytes from the start of a buffer. */
bool pc_verdict_outside(pc_verdict *verdict, const pc_buffer *buffer, int64_t offset, uint64_t stray_bytes);

/* Its words, or the `input` check's, for an item inside an array that should have stayed as it was. */
bool pc_verdict_touched(pc_verdict *verdict, const pc_shape *shape, const pc_contract *contract,
                        const pc_array *array, uint64_t index, pc_bits was, pc_bits is);

#endif

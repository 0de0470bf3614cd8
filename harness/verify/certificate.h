/* The `reference` check on the device: for each op, local conditions that only the right output meets. */
#ifndef PC_VERIFY_CERTIFICATE_H
#define PC_VERIFY_CERTIFICATE_H

#include "ops/common/difference.h"
#include "verify/checker.h"

/* Why no certificate pins down this output, or NULL if one does. */
const char *pc_lacks_certificate(const pc_shape *shape, const pc_contract *contract);

/* The device memory that pc_certify needs to work in. */
uint64_t pc_certificate_bytes(const pc_shape *shape, const pc_contract *contract);

/* Whether the outputs are right; if not, `found` says why. Unless the task regenerates them, the inputs must
 * be intact. Afterwards `counts` has the right counts, if the op has any and `found` does not have them
 * wrong. */
bool pc_certify(pc_checker *checker, void *memory, int64_t counts[2], pc_differences *found);

#endif

/* The parts of scan's certificate that those of segscan and keyreduce share. */
#ifndef PC_OPS_SCAN_CERTIFICATE_H
#define PC_OPS_SCAN_CERTIFICATE_H

#include "verify/certificate.h"

/* A certificate's `lacks`. */
const char *pc_scan_lacks_certificate(const pc_shape *shape, const pc_contract *contract);

/* Integers wrap in the narrower of the contract's accumulator and the output. */
void pc_set_scan_accumulator(pc_task *task);

#endif

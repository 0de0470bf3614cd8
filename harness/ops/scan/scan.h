/* The parts of scan that segscan and keyreduce are built from. */
#ifndef PC_OPS_SCAN_SCAN_H
#define PC_OPS_SCAN_SCAN_H

#include "ops/common/op.h"

/* The own parameters of a scan. An op may leave out `kind` and `init`, or add others after these. */
enum {
    PC_SCAN_OUT,
    PC_SCAN_KIND,
    PC_SCAN_INIT,
    PC_SCAN_WITH,
    PC_SCAN_PARAMETER_COUNT
};

extern const pc_parameter pc_scan_out_parameter, pc_scan_kind_parameter, pc_scan_init_parameter,
    pc_scan_with_parameter;

/* Sets the call's fields from those parameters, and adds the inputs: any keys, the items, which it returns,
 * and any junk_out. */
pc_array *pc_add_scan_inputs(const pc_case *from, pc_shape *shape);

/* These are members of pc_op. */
bool pc_settle_scan(pc_case *self, pc_error *error);
void pc_scan_reference(const pc_call *call, const pc_contract *contract);
const char *pc_scan_outside_contract(const pc_call *call, const pc_contract *contract);

#endif

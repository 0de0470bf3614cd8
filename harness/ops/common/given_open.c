/* Reads and checks a case's file before any worker needs it. */
#include "ops/common/data.h"
#include "ops/common/given.h"
#include "ops/common/given_file.h"

#include <string.h>

bool pc_check_inputs(const pc_op *op, const pc_call *inputs, pc_error *error) {
    return op->check_data == NULL || op->check_data(inputs, error);
}

static bool check_case(const pc_case *named, pc_error *error) {
    if (pc_snapshot_for_n(named, error) == NULL) {
        return false;
    }
    pc_shape shape;
    pc_call inputs;
    pc_shape_of(named, &shape);
    pc_make_inputs(&shape, &inputs);
    const bool ok = pc_check_inputs(shape.op, &inputs, error);
    pc_free_inputs(&shape, &inputs);
    if (!ok) {
        return PC_FAIL_IN(error, "%s", named->path);
    }
    return true;
}

bool pc_open_file(const pc_case *named, pc_error *error) {
    if (!pc_has_file(named)) {
        return true;
    }
    pc_name name;
    pc_case_print(named, &name);
    if (strlen(name.text) + 1 == sizeof name.text) {
        return PC_FAIL(error, "the path %s makes the case's name too long; use a shorter one", named->path);
    }
    const bool ok = check_case(named, error);
    pc_share_snapshots();
    if (!ok) {
        return PC_FAIL_IN(error, "case '%s'", name.text);
    }
    return true;
}

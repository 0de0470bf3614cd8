#include "run/verdict.h"

#include "ops/data.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

bool pc_verdict_fail(pc_verdict *verdict, const char *check, const char *format, ...) {
    verdict->status = PC_FAILED;
    snprintf(verdict->check, sizeof verdict->check, "%s", check);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(verdict->detail.text, sizeof verdict->detail.text, format, arguments);
    va_end(arguments);
    return false;
}

bool pc_verdict_skip(pc_verdict *verdict, const char *reason) {
    *verdict = (pc_verdict){.status = PC_SKIP};
    return PC_FAIL(&verdict->detail, "%s", reason);
}

bool pc_verdict_short_of_memory(pc_verdict *verdict, const char *where, uint64_t needed, uint64_t available) {
    *verdict = (pc_verdict){.status = PC_SKIP, .short_of_memory = true};
    return PC_FAIL(&verdict->detail,
                   "too little memory: it needs %" PRIu64 " MiB, and the %s has %" PRIu64 " MiB",
                   (needed >> 20) + 1, where, available >> 20);
}

bool pc_verdict_broken(pc_verdict *verdict, const char *check, const char *reason) {
    *verdict = (pc_verdict){.harness_broke = true};
    pc_verdict_fail(verdict, check, "%s", reason);
    verdict->status = PC_SKIP;
    return false;
}

/* This does not rest on the comparison, so it also guards against a fault in that. */
bool pc_check_golden(pc_verdict *verdict, const pc_contract *contract, uint64_t frozen) {
    const bool free =
        contract->unstable || contract->indices_only || contract->partition_order == PC_ANY_ORDER;
    return free || verdict->digest == frozen ||
           pc_verdict_fail(verdict, "golden", "the output has digest %016" PRIx64 ", not %016" PRIx64,
                           verdict->digest, frozen);
}

bool pc_verdict_outside(pc_verdict *verdict, const pc_buffer *buffer, int64_t offset, uint64_t stray_bytes) {
    const int64_t item_bytes = pc_buffer_item_bytes(buffer);
    return pc_verdict_fail(verdict, "bounds",
                           "wrote %s: %s[%" PRId64 "] of %" PRId64 "; %" PRIu64 " stray bytes in all",
                           offset < 0 ? "before the start" : "past the end", buffer->name,
                           (offset < 0 ? offset - item_bytes + 1 : offset) / item_bytes,
                           (int64_t)buffer->bytes / item_bytes, stray_bytes);
}

bool pc_verdict_touched(pc_verdict *verdict, const pc_shape *shape, const pc_contract *contract,
                        const pc_array *array, uint64_t index, pc_bits was, pc_bits is) {
    const bool input = pc_is_input(shape, array);
    const char *what = input                             ? "changed its input"
                       : pc_is_left_out(contract, array) ? "wrote keys, though it declares indices_only"
                       : array->extent == PC_IN_SEGMENTS ? "wrote between segments"
                                                         : "wrote past the count";
    return pc_verdict_fail(verdict, input ? "input" : "bounds", "%s: %s[%" PRIu64 "] was %s and is %s", what,
                           array->name, index, pc_print_item(array->type, was).text,
                           pc_print_item(array->type, is).text);
}

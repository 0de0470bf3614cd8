#include "run/check/verdict.h"

#include "ops/common/data.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A driver keeps some of a device's memory for itself: a 64th, and at most this. */
#define MOST_RESERVED_BYTES (UINT64_C(2) << 30)

static pc_fault first_fault(const pc_verdict *verdict) {
    pc_fault fault = {.wrong = verdict->wrong};
    memcpy(fault.check, verdict->check, sizeof fault.check);
    snprintf(fault.text, sizeof fault.text, "%.*s", (int)sizeof fault.text - 1, verdict->detail.text);
    return fault;
}

static bool add_fault(pc_verdict *verdict, const pc_fault *fault) {
    const pc_fault first = first_fault(verdict);
    if (pc_is_same_fault(&first, fault)) {
        return pc_widen_wrong_items(&verdict->wrong, &fault->wrong);
    }
    return pc_add_fault(&verdict->others, fault);
}

static bool join(pc_verdict *verdict, const pc_verdict *other, bool latent) {
    if (!pc_is_failure(other->status)) {
        return false;
    }
    bool added = false;
    for (uint32_t i = 0; i <= other->others.count; i++) {
        pc_fault fault = i == 0 ? first_fault(other) : other->others.items[i - 1];
        fault.latent |= latent;
        added |= add_fault(verdict, &fault);
    }
    verdict->others.unlisted_checks |= other->others.unlisted_checks;
    verdict->partial |= other->partial;
    return added;
}

bool pc_verdict_join(pc_verdict *verdict, const pc_verdict *other) {
    return join(verdict, other, false);
}

void pc_verdict_join_sequel(pc_verdict *verdict, const pc_verdict *sequel, bool counts) {
    const uint32_t unlisted_checks = verdict->others.unlisted_checks;
    join(verdict, sequel, !counts);
    if (!counts && verdict->others.unlisted_checks != unlisted_checks) {
        verdict->others.unlisted_checks = unlisted_checks;
        verdict->partial = true;
    }
}

static void fail(pc_verdict *verdict, pc_check check, const char *text, const pc_wrong_items *wrong) {
    if (verdict->status == PC_FAILED) {
        pc_fault fault = {.wrong = *wrong};
        snprintf(fault.check, sizeof fault.check, "%s", pc_checks[check].name);
        snprintf(fault.text, sizeof fault.text, "%.*s", (int)sizeof fault.text - 1, text);
        add_fault(verdict, &fault);
        return;
    }
    verdict->status = PC_FAILED;
    verdict->short_of_memory = verdict->would_fit = false;
    verdict->wrong = *wrong;
    snprintf(verdict->check, sizeof verdict->check, "%s", pc_checks[check].name);
    pc_set_error(&verdict->detail, "%s", text);
}

bool pc_verdict_fail(pc_verdict *verdict, pc_check check, const char *format, ...) {
    pc_error detail;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail.text, sizeof detail.text, format, arguments);
    va_end(arguments);
    fail(verdict, check, detail.text, &(pc_wrong_items){0});
    return false;
}

bool pc_verdict_detected(pc_verdict *verdict, const pc_finding *finding) {
    if (strcmp(finding->check, "slow") == 0) {
        return pc_verdict_skip(verdict, finding->detail);
    }
    const pc_check check = pc_check_named(finding->check);
    return pc_verdict_fail(verdict, check != PC_CHECK_NONE ? check : PC_CHECK_ERROR, "%s", finding->detail);
}

bool pc_verdict_wrong(pc_verdict *verdict, const pc_differences *found) {
    for (uint32_t i = 0; i < found->count; i++) {
        fail(verdict, PC_CHECK_REFERENCE, found->items[i].text, &found->items[i].wrong);
    }
    verdict->map = found->map;
    return false;
}

void pc_verdict_outrank(pc_verdict *verdict, const pc_verdict *graver) {
    if (graver->status != PC_FAILED) {
        return;
    }
    const pc_verdict lesser = *verdict;
    verdict->status = PC_PASS;
    verdict->others = graver->others;
    fail(verdict, pc_check_named(graver->check), graver->detail.text, &graver->wrong);
    pc_verdict_join(verdict, &lesser);
}

bool pc_verdict_skip(pc_verdict *verdict, const char *reason) {
    *verdict = (pc_verdict){.status = PC_SKIP};
    return PC_FAIL(&verdict->detail, "%s", reason);
}

bool pc_verdict_short_of_memory(pc_verdict *verdict, const char *where, uint64_t needed, uint64_t available,
                                uint64_t capacity) {
    if (verdict->status == PC_FAILED) {
        return false;
    }
    const uint64_t reserved = capacity / 64 < MOST_RESERVED_BYTES ? capacity / 64 : MOST_RESERVED_BYTES;
    *verdict =
        (pc_verdict){.status = PC_SKIP, .short_of_memory = true, .would_fit = needed <= capacity - reserved};
    return PC_FAIL(&verdict->detail,
                   "too little memory: it needs %" PRIu64 " MiB, and the %s has %" PRIu64 " MiB",
                   (needed >> 20) + 1, where, available >> 20);
}

bool pc_verdict_broken(pc_verdict *verdict, pc_check check, const char *reason) {
    *verdict = (pc_verdict){.harness_broke = true};
    pc_verdict_fail(verdict, check, "%s", reason);
    verdict->status = PC_SKIP;
    return false;
}

/* This does not rest on the comparison, so it also guards against a fault in that. */
bool pc_check_golden(pc_verdict *verdict, const pc_contract *contract, uint64_t frozen) {
    if (pc_frees_order(contract) || contract->indices_only || verdict->digest == frozen) {
        return true;
    }
    return pc_verdict_fail(verdict, PC_CHECK_GOLDEN, "the output has digest %016" PRIx64 ", not %016" PRIx64,
                           verdict->digest, frozen);
}

static PC_PRINTF(4) bool fail_for_stray(pc_verdict *verdict, pc_check check, const char *array,
                                        const char *format, ...) {
    pc_error detail;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail.text, sizeof detail.text, format, arguments);
    va_end(arguments);
    pc_wrong_items place = {0};
    snprintf(place.array, sizeof place.array, "%s", array);
    fail(verdict, check, detail.text, &place);
    return false;
}

bool pc_verdict_outside(pc_verdict *verdict, const pc_buffer *buffer, int64_t offset, uint64_t stray_bytes) {
    const int64_t item_bytes = pc_buffer_item_bytes(buffer);
    return fail_for_stray(verdict, PC_CHECK_BOUNDS, buffer->name,
                          "wrote %s: %s[%" PRId64 "] of %" PRId64 "; %" PRIu64 " stray bytes in all",
                          offset < 0 ? "before the start" : "past the end", buffer->name,
                          (offset < 0 ? offset - item_bytes + 1 : offset) / item_bytes,
                          (int64_t)buffer->bytes / item_bytes, stray_bytes);
}

bool pc_verdict_touched(pc_verdict *verdict, const pc_shape *shape, const pc_contract *contract,
                        const pc_array *array, uint64_t index, pc_bits was, pc_bits is) {
    if (array->slot == offsetof(pc_call, junk_out)) {
        return pc_verdict_fail(verdict, PC_CHECK_OPERAND,
                               "its operator was handed junk: 0x%" PRIx64
                               " is no item, and no result of the operator",
                               (uint64_t)is);
    }
    const bool input = pc_is_input(shape, array);
    const char *what = input                             ? "changed its input"
                       : pc_is_left_out(contract, array) ? "wrote keys, though it declares indices_only"
                       : array->extent == PC_IN_SEGMENTS ? "wrote between segments"
                       : array->extent == PC_IN_FIRST_K  ? "wrote more outputs than a segment has keys"
                                                         : "wrote past the count";
    return fail_for_stray(verdict, input ? PC_CHECK_INPUT : PC_CHECK_BOUNDS, array->name,
                          "%s: %s[%" PRIu64 "] was %s and is %s", what, array->name, index,
                          pc_print_item(array->type, was).text, pc_print_item(array->type, is).text);
}

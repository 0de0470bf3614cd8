/* keyreduce gives a key of each run of equal keys, and combines the run's items. */
#include "ops/common/parts.h"
#include "ops/common/rounding.h"
#include "ops/scan/accumulator.h"
#include "ops/scan/float_sums.h"
#include "ops/scan/lines.h"
#include "ops/scan/scan.h"

#include <string.h>

static const pc_choice operators[] = {{.name = "sum", .code = PC_SUM},
                                      {.name = "min", .code = PC_MIN},
                                      {.name = "max", .code = PC_MAX},
                                      {.name = "affine", .code = PC_AFFINE},
                                      {.name = "checked", .code = PC_CHECKED, .by_name_only = true},
                                      {0}};

static const pc_parameter with_parameter =
    PC_OWN_PARAMETER(PC_SCAN_WITH, "with", .choices = operators, .adaptable = true);

static bool settle(pc_case *self, pc_error *error) {
    return pc_settle_out_of_place(self, error) && pc_settle_scan(self, error);
}

static void describe(const pc_case *from, pc_shape *shape) {
    pc_add_scan_inputs(from, shape);
    PC_ADD_OUTPUT(shape, keys_out, shape->call.key, PC_MOVED)->extent = PC_TO_COUNT;
    PC_ADD_OUTPUT(shape, items_out, shape->call.item_out, PC_COMPUTED)->extent = PC_TO_COUNT;
    pc_add_counts(shape, 1);
}

static pc_bits key_of(const pc_call *call, const pc_contract *contract, const pc_line *run) {
    return pc_get(call->keys_in, call->key, run->lowest + (contract->keeps_last_ties ? run->length - 1 : 0));
}

static void reference(const pc_call *call, const pc_contract *contract) {
    const pc_type accumulator = pc_is_float_sum(call) ? PC_F64 : pc_accumulator_of(call, contract);
    uint64_t count = 0;
    for (pc_line run = {0}; pc_next_line(call, &run); count++) {
        pc_bits total = 0;
        for (uint64_t i = run.lowest; i < run.lowest + run.length; i++) {
            const pc_bits item = pc_convert(call->item, accumulator, pc_get(call->items_in, call->item, i));
            total = i == run.lowest ? item : pc_combine(call->with, accumulator, total, item);
        }
        pc_put(call->keys_out, call->key, count, key_of(call, contract, &run));
        pc_put(call->items_out, call->item_out, count, pc_convert(accumulator, call->item_out, total));
    }
    call->count_out[0] = (int64_t)count;
}

/* In any order, even the patterns of whole numbers may round, and either zero may stand for a run of both. */
static bool needs_validation(const pc_shape *shape, const pc_call *inputs, const pc_contract *contract) {
    const pc_call *call = &shape->call;
    return (contract->unstable && (pc_is_float_sum(call) || pc_type_is_float(call->key))) ||
           pc_scan_may_round(shape, inputs, contract);
}

static bool has_key(const pc_call *call, const pc_line *run, pc_bits key) {
    for (uint64_t i = run->lowest; i < run->lowest + run->length; i++) {
        if (pc_get(call->keys_in, call->key, i) == key) {
            return true;
        }
    }
    return false;
}

static void validate_sums(const pc_call *call, const pc_contract *contract, pc_validation *validation) {
    const pc_sum_judge judge = pc_open_sum_judge(call, contract, validation);
    uint64_t rank = 0;
    for (pc_line run = {0}; pc_next_line(call, &run); rank++) {
        const pc_span span = {run.lowest, run.lowest + run.length};
        pc_judge_sum_of_span(&judge, span, rank);
    }
    pc_close_sum_judge(&judge);
}

static void validate(const pc_call *call, const pc_contract *contract, pc_validation *validation) {
    reference(&validation->corrected, contract);
    uint64_t rank = 0;
    for (pc_line run = {0}; pc_next_line(call, &run); rank++) {
        const pc_bits key = pc_get(call->keys_out, call->key, rank);
        if (contract->unstable && has_key(call, &run, key)) {
            pc_put(validation->corrected.keys_out, call->key, rank, key);
        }
    }
    if (pc_is_float_sum(call)) {
        memcpy(validation->corrected.items_out, call->items_out, rank * pc_type_bytes(call->item_out));
        validate_sums(call, contract, validation);
    }
}

static const pc_parameter *const parameters[] = {
    &pc_key_parameter, &pc_type_parameter, &pc_scan_out_parameter, PC_KEYED_DATA_PARAMETERS,
    &with_parameter,   &pc_runs_parameter, PC_LAST_PARAMETERS,
};

extern const struct pc_certificate pc_keyreduce_certificate;

const pc_op pc_keyreduce = {
    .grammar = {"keyreduce", parameters, settle},
    .code = PC_KEYREDUCE,
    .outputs = {"keys_out", "items_out", "count_out"},
    .describe = describe,
    .reference = reference,
    .validate = validate,
    .needs_validation = needs_validation,
    .outside_contract = pc_nans_outside_contract,
    .certificate = &pc_keyreduce_certificate,
    .takes_structs = true,
};

/* select keeps the items that a flag or a predicate picks. partition keeps the others too, in one or two
 * parts. */
#include "ops/common/arithmetic.h"
#include "ops/common/order.h"
#include "ops/common/parts.h"

typedef enum part {
    KEPT,
    SECOND,
    REST
} part;

/* The op's own parameters. */
enum {
    BY,
    WAYS
};

static const pc_choice criteria[] = {{.name = "flags"}, {.name = "predicate", .code = 1}, {0}};
static const pc_choice ways[] = {{.name = "2", .code = 2}, {.name = "3", .code = 3}, {0}};

static const pc_parameter by_parameter = PC_OWN_PARAMETER(BY, "by", .choices = criteria, .adaptable = true);
static const pc_parameter keep_parameter = {.name = "keep",
                                            .offset = offsetof(pc_case, flags),
                                            .choices = pc_flags_choices,
                                            .simplest = pc_simplest_flags};
static const pc_parameter ways_parameter = PC_OWN_PARAMETER(WAYS, "ways", .choices = ways, .adaptable = true);

static bool settle(pc_case *self, pc_error *error) {
    return self->own[WAYS].code == 3 ? pc_settle_out_of_place(self, error) : pc_settle(self, error);
}

static void describe(const pc_case *from, pc_shape *shape) {
    pc_call *call = &shape->call;
    call->by_predicate = from->own[BY].code != 0;
    call->ways = from->own[WAYS].code;
    const pc_array *input = PC_ADD_INPUT(shape, from, items_in, call->item,
                                         call->by_predicate ? PC_FROM_MARKED : PC_FROM_PATTERN);
    if (!call->by_predicate) {
        PC_ADD_INPUT(shape, from, flags_in, PC_U8, PC_FROM_FLAGS);
    }
    pc_array *output = PC_ADD_OUTPUT(shape, items_out, call->item, PC_MOVED);
    output->extent = call->ways == 2 ? PC_WHOLE : PC_TO_COUNT;
    output->replaces = call->inplace ? input : NULL;
    if (call->ways == 3) {
        PC_ADD_OUTPUT(shape, second_out, call->item, PC_MOVED)->extent = PC_TO_SECOND_COUNT;
        PC_ADD_OUTPUT(shape, rest_out, call->item, PC_MOVED)->extent = PC_TO_REMAINDER;
    }
    pc_add_counts(shape, call->ways == 3 ? 2 : 1);
}

static part part_of(const pc_call *call, uint64_t i) {
    const pc_bits item = pc_get(call->items_in, call->item, i);
    if (call->by_predicate ? (item & 1) != 0 : call->flags_in[i] != 0) {
        return KEPT;
    }
    return call->ways == 3 && (item & 2) != 0 ? SECOND : REST;
}

/* Copies one part to `output`, from place `first` by steps of `step`, and counts it. */
static int64_t copy_part(const pc_call *call, part wanted, void *output, int64_t first, int64_t step) {
    int64_t count = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        if (part_of(call, i) == wanted) {
            pc_put(output, call->item, (uint64_t)(first + step * count++),
                   pc_get(call->items_in, call->item, i));
        }
    }
    return count;
}

static void reference(const pc_call *call, const pc_contract *contract) {
    call->count_out[0] = copy_part(call, KEPT, call->items_out, 0, 1);
    if (call->ways == 3) {
        call->count_out[1] = copy_part(call, SECOND, call->second_out, 0, 1);
        copy_part(call, REST, call->rest_out, 0, 1);
    } else if (call->ways == 2 && contract->partition_order == PC_REJECTED_REVERSED) {
        copy_part(call, REST, call->items_out, (int64_t)call->n - 1, -1);
    } else if (call->ways == 2) {
        copy_part(call, REST, call->items_out, call->count_out[0], 1);
    }
}

static bool may_swap(const pc_call *answer, const pc_contract *contract, uint64_t i) {
    return pc_selects_in_any_order(answer, contract) &&
           (answer->ways != 2 || (int64_t)i != answer->count_out[0]);
}

static const pc_parameter *const select_parameters[] = {
    &pc_type_parameter, PC_DATA_PARAMETERS, &by_parameter, &keep_parameter, PC_LAST_PARAMETERS,
};

static const pc_parameter *const partition_parameters[] = {
    &pc_type_parameter, PC_DATA_PARAMETERS, &by_parameter,
    &keep_parameter,    &ways_parameter,    PC_LAST_PARAMETERS,
};

extern const struct pc_certificate pc_select_certificate;

const pc_op pc_select = {
    .grammar = {"select", select_parameters, settle},
    .code = PC_SELECT,
    .outputs = {"items_out", "count_out"},
    .describe = describe,
    .reference = reference,
    .may_swap = may_swap,
    .certificate = &pc_select_certificate,
    .takes_structs = true,
};

const pc_op pc_partition = {
    .grammar = {"partition", partition_parameters, settle},
    .code = PC_PARTITION,
    .outputs = {"items_out", "second_out", "rest_out", "count_out"},
    .describe = describe,
    .reference = reference,
    .may_swap = may_swap,
    .certificate = &pc_select_certificate,
    .takes_structs = true,
};

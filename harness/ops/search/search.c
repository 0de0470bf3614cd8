/* search finds where each query belongs among sorted keys: before those that equal it, or after them. */
#include "ops/common/arithmetic.h"
#include "ops/common/given.h"
#include "ops/common/order.h"
#include "ops/common/parts.h"
#include "ops/common/sorted_inputs.h"

#include <inttypes.h>

/* The op's own parameters. */
enum {
    BOUND = PC_OWN_OF_SORTED_INPUTS,
    QUERIES,
    QUERY_ORDER
};

typedef enum amount {
    AS_MANY,
    COUNTED,
    FEW,
    MANY
} amount;

static const pc_choice bounds[] = {{.name = "lower"}, {.name = "upper", .code = 1}, {0}};
static const pc_choice amounts[] = {
    {.name = "n", .code = AS_MANY},
    {.name = "none", .code = COUNTED},
    {.name = "one", .code = COUNTED, .preset = 1},
    {.name = "few", .code = FEW},
    {.name = "many", .code = MANY},
    {.name = "N", .code = COUNTED, .form = PC_NUMBER, .highest = (pc_number)1 << 40},
    {0},
};
static const pc_choice query_orders[] = {{.name = "random"}, {.name = "sorted", .code = 1}, {0}};
static const char *const simplest_amounts[] = {"n", "none", "one", "few", NULL};

static const pc_parameter bound_parameter =
    PC_OWN_PARAMETER(BOUND, "bound", .choices = bounds, .adaptable = true);
static const pc_parameter queries_parameter =
    PC_OWN_PARAMETER(QUERIES, "queries", .choices = amounts, .simplest = simplest_amounts);
static const pc_parameter query_order_parameter =
    PC_OWN_PARAMETER(QUERY_ORDER, "query-order", .choices = query_orders, .adaptable = true);

static uint64_t count_queries(const pc_case *from) {
    const uint64_t n = (uint64_t)from->n.number;
    switch ((amount)from->own[QUERIES].code) {
    case COUNTED:
        return (uint64_t)from->own[QUERIES].number;
    case FEW:
        return n / 64 + 2;
    case MANY:
        return 3 * n + 5;
    default:
        return n;
    }
}

static bool check_count(pc_type count, uint64_t queries, pc_error *error) {
    if (queries > pc_identity(PC_MIN, count, true)) {
        return PC_FAIL(error, "count=%s cannot hold the number of queries, %" PRIu64, pc_type_name(count),
                       queries);
    }
    return true;
}

static bool settle(pc_case *self, pc_error *error) {
    return pc_settle_out_of_place(self, error) && check_count(self->count.code, count_queries(self), error);
}

static void describe(const pc_case *from, pc_shape *shape) {
    pc_call *call = &shape->call;
    call->query_count = pc_given_length(from, offsetof(pc_call, queries_in), count_queries(from));
    call->upper_bound = from->own[BOUND].code != 0;
    call->sorted_queries = from->own[QUERY_ORDER].code != 0;
    PC_ADD_INPUT(shape, from, keys_in, call->key, PC_FROM_SORTED)->source.sorting =
        pc_describe_order(from, call, 0);
    pc_array *queries = PC_ADD_INPUT(shape, from, queries_in, call->key, PC_FROM_QUERIES);
    queries->source.sorting = pc_describe_order(from, call, call->query_count);
    queries->source.sorting.random_queries = !call->sorted_queries;
    pc_set_length(queries, call->query_count, offsetof(pc_call, query_count));
    pc_set_length(PC_ADD_OUTPUT(shape, indices_out, PC_I64, PC_COMPUTED), call->query_count,
                  offsetof(pc_call, query_count));
}

static void reference(const pc_call *call, const pc_contract *contract) {
    const pc_order order = pc_order_of(call, contract);
    for (uint64_t q = 0; q < call->query_count; q++) {
        const pc_bits query = pc_rank_of(&order, pc_get(call->queries_in, call->key, q));
        uint64_t begin = 0;
        for (uint64_t end = call->n; begin < end;) {
            const uint64_t middle = begin + (end - begin) / 2;
            const pc_bits key = pc_rank_of(&order, pc_get(call->keys_in, call->key, middle));
            if (key < query || (key == query && call->upper_bound)) {
                begin = middle + 1;
            } else {
                end = middle;
            }
        }
        call->indices_out[q] = (int64_t)begin;
    }
}

static pc_sorted_input keys_of(const pc_call *call) {
    return (pc_sorted_input){"in_keys", call->keys_in, call->n};
}

/* Those that must be in order. */
static pc_sorted_input sorted_queries_of(const pc_call *call) {
    return (pc_sorted_input){"with query-order=sorted, in_queries", call->queries_in,
                             call->sorted_queries ? call->query_count : 0};
}

static const char *withholds(const pc_shape *shape, const pc_call *call, const pc_contract *contract) {
    if (call == NULL) {
        return pc_withholds_pattern(shape, contract);
    }
    const char *reason = pc_withholds_input(call, contract, keys_of(call));
    if (reason != NULL) {
        return reason;
    }
    return call->sorted_queries
               ? pc_withholds_input(call, contract, sorted_queries_of(call))
               : pc_listed_keys_outside_contract(call, contract, call->queries_in, call->query_count);
}

static bool check_data(const pc_call *inputs, pc_error *error) {
    return check_count(inputs->count, inputs->query_count, error) &&
           pc_check_order(inputs, keys_of(inputs), sorted_queries_of(inputs), error);
}

static const pc_parameter *const parameters[] = {
    &pc_key_parameter,        PC_KEYED_DATA_PARAMETERS,   &queries_parameter, &query_order_parameter,
    &pc_interleave_parameter, &pc_sorted_order_parameter, &bound_parameter,   PC_LAST_PARAMETERS,
};

extern const struct pc_certificate pc_search_certificate;

const pc_op pc_search = {
    .grammar = {"search", parameters, settle},
    .code = PC_SEARCH,
    .outputs = {"indices_out"},
    .describe = describe,
    .reference = reference,
    .withholds = withholds,
    .check_data = check_data,
    .certificate = &pc_search_certificate,
    .takes_structs = true,
};

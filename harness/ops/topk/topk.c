/* topk finds the k largest or smallest keys of each segment, with their values if there are any. */
#include "base/memory.h"
#include "ops/common/arithmetic.h"
#include "ops/common/order.h"
#include "ops/common/parts.h"

#include <inttypes.h>
#include <stdlib.h>

/* The op's own parameters. */
enum {
    K,
    ORDER
};

/* The forms of k. All but the first follow the longest segment. */
enum {
    FIXED,
    HALF,
    ALL_BUT_ONE,
    ALL
};

/* The outputs have k places for each segment, however short. A pattern's case may have so many places for
 * each key, and so many more. */
enum {
    PLACES_PER_KEY = 16,
    SPARE_PLACES = 1 << 20
};

#define MOST_PLACES ((pc_number)1 << 40)

/* Many kernels take only a few values of k. Those are words here, so that stand-ins are drawn from them. */
static const pc_choice ks[] = {
    {.name = "8", .preset = 8},
    {.name = "1", .preset = 1},
    {.name = "2", .preset = 2},
    {.name = "32", .preset = 32},
    {.name = "64", .preset = 64},
    {.name = "256", .preset = 256},
    {.name = "512", .preset = 512},
    {.name = "1024", .preset = 1024},
    {.name = "2048", .preset = 2048},
    {.name = "half", .code = HALF},
    {.name = "all-but-one", .code = ALL_BUT_ONE},
    {.name = "all", .code = ALL},
    {.name = "N", .form = PC_NUMBER, .highest = MOST_PLACES},
    {0},
};
/* A subject that takes only one of these gets stand-ins too. */
static const char *const simplest_ks[] = {"1",   "2",   "3",   "4",   "5",    "6",    "8",
                                          "10",  "16",  "20",  "32",  "40",   "50",   "64",
                                          "100", "128", "256", "512", "1024", "2048", NULL};
static const pc_choice orders[] = {{.name = "desc", .code = 1}, {.name = "asc"}, {0}};

static const pc_parameter k_parameter =
    PC_OWN_PARAMETER(K, "k", .choices = ks, .adaptable = true, .simplest = simplest_ks);
static const pc_parameter order_parameter =
    PC_OWN_PARAMETER(ORDER, "order", .choices = orders, .adaptable = true);

static uint64_t k_of(const pc_case *from, uint64_t longest) {
    switch (from->own[K].code) {
    case HALF:
        return (longest + 1) / 2;
    case ALL_BUT_ONE:
        return longest - (longest > 0);
    case ALL:
        return longest;
    default:
        return (uint64_t)from->own[K].number;
    }
}

static bool check_places(uint64_t segment_count, uint64_t k, pc_number most, pc_error *error) {
    if ((pc_number)segment_count * k > most) {
        return PC_FAIL(error,
                       "%" PRIu64 " segments with k=%" PRIu64 " need more than the %s places that an output "
                       "may have; use a smaller k or longer segments",
                       segment_count, k, pc_print_number(most).text);
    }
    return true;
}

static bool settle(pc_case *self, pc_error *error) {
    for (const pc_choice *word = ks; word->code == FIXED; word++) {
        if (self->own[K].number == word->preset) {
            self->own[K] = pc_value_of(word);
        }
    }
    if (!pc_settle_positions(self, error) || !pc_settle_out_of_place(self, error)) {
        return false;
    }
    /* A file may bring its own segments, and is checked when it is opened. */
    if (pc_has_file(self)) {
        return true;
    }
    pc_segments segments;
    pc_segments_of(self, &segments);
    return check_places(segments.count, k_of(self, segments.longest),
                        PLACES_PER_KEY * self->n.number + SPARE_PLACES, error);
}

static bool check_data(const pc_call *inputs, pc_error *error) {
    return pc_check_positions(inputs, error) &&
           check_places(inputs->segment_count, inputs->k, MOST_PLACES, error);
}

static void describe(const pc_case *from, pc_shape *shape) {
    pc_call *call = &shape->call;
    call->descending = from->own[ORDER].code != 0;
    call->end_bit = 8 * pc_type_bytes(call->key);
    pc_add_pair_inputs(shape, from);
    call->k = k_of(from, call->longest_segment);
    pc_add_pair_outputs(shape, PC_IN_FIRST_K);
    const uint64_t places = call->segment_count * call->k;
    for (uint32_t a = shape->input_count; a < shape->array_count; a++) {
        shape->arrays[a].length = places;
    }
    if (call->value != PC_NONE && !call->argsort && places < call->n) {
        shape->arrays[1].unread = call->n - places;
    }
}

/* A segment's keys, from the best to the worst. */
typedef struct ranking {
    pc_ranked *keys;
    uint64_t length;
    uint64_t kept;
    uint64_t start; /* of its outputs */
} ranking;

static void reverse_ties(const ranking *self) {
    for (uint64_t begin = 0, end = 0; begin < self->length; begin = end) {
        while (end < self->length && self->keys[end].rank == self->keys[begin].rank) {
            end++;
        }
        for (uint64_t low = begin, high = end - 1; low < high; low++, high--) {
            const pc_ranked moved = self->keys[low];
            self->keys[low] = self->keys[high];
            self->keys[high] = moved;
        }
    }
}

/* The caller frees its keys. */
static ranking rank_segment(const pc_call *call, const pc_contract *contract, uint64_t s) {
    const pc_span span = {(uint64_t)call->begins_in[s], (uint64_t)call->ends_in[s]};
    const uint64_t length = span.end - span.begin;
    const ranking self = {pc_sort_span(call, contract, span), length, call->k < length ? call->k : length,
                          s * call->k};
    if (contract->keeps_last_ties) {
        reverse_ties(&self);
    }
    return self;
}

static void write_best(const pc_call *call, const ranking *self) {
    for (uint64_t j = 0; j < self->kept; j++) {
        const uint64_t from = self->keys[j].position;
        pc_put(call->keys_out, call->key, self->start + j, pc_get(call->keys_in, call->key, from));
        if (call->value != PC_NONE) {
            pc_put(call->values_out, call->value, self->start + j,
                   pc_get(call->values_in, call->value, from));
        }
    }
}

static void reference(const pc_call *call, const pc_contract *contract) {
    for (uint64_t s = 0; s < call->segment_count; s++) {
        const ranking ranked = rank_segment(call, contract, s);
        write_best(call, &ranked);
        free(ranked.keys);
    }
}

/* What a subject shows of one key: its bits, unless it writes only indices, and its value. */
typedef struct pair {
    pc_bits key;
    pc_bits value;
    uint64_t position;
    bool ties; /* with the last key kept */
} pair;

static pair pair_at(const pc_call *call, const pc_contract *contract, const void *keys, const void *values,
                    uint64_t i) {
    return (pair){contract->indices_only ? 0 : pc_get(keys, call->key, i),
                  call->value == PC_NONE ? 0 : pc_get(values, call->value, i), i, false};
}

static int compare_pairs(const void *left, const void *right) {
    const pair *a = left;
    const pair *b = right;
    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    return (a->value > b->value) - (a->value < b->value);
}

/* Where only values show, a better key may look like one that ties. It has the first claim on an output. */
static int compare_claims(const void *left, const void *right) {
    const int order = compare_pairs(left, right);
    return order != 0 ? order : ((const pair *)left)->ties - ((const pair *)right)->ties;
}

/* Among the keys that tie with the last one kept, moves those that the subject wrote to the front. Each
 * output stands for one key at most. */
static void prefer_written_ties(const pc_call *call, const pc_contract *contract, const ranking *self) {
    const pc_bits threshold = self->keys[self->kept - 1].rank;
    uint64_t count = self->kept;
    while (count < self->length && self->keys[count].rank == threshold) {
        count++;
    }
    pair *claims = pc_allocate(count, sizeof *claims);
    pair *written = pc_allocate(self->kept, sizeof *written);
    uint64_t front = 0;
    for (uint64_t c = 0; c < count; c++) {
        claims[c] = pair_at(call, contract, call->keys_in, call->values_in, self->keys[c].position);
        claims[c].ties = self->keys[c].rank == threshold;
        front += !claims[c].ties;
    }
    for (uint64_t w = 0; w < self->kept; w++) {
        written[w] = pair_at(call, contract, call->keys_out, call->values_out, self->start + w);
    }
    qsort(claims, count, sizeof *claims, compare_claims);
    qsort(written, self->kept, sizeof *written, compare_pairs);
    for (uint64_t c = 0, w = 0, back = count; c < count; c++) {
        while (w < self->kept && compare_pairs(&written[w], &claims[c]) < 0) {
            w++;
        }
        const bool is_written = w < self->kept && compare_pairs(&written[w], &claims[c]) == 0;
        w += is_written;
        if (claims[c].ties) {
            self->keys[is_written ? front++ : --back].position = claims[c].position;
        }
    }
    free(claims);
    free(written);
}

/* Makes the right answer that shares the most ties with the subject's. `may_swap` then frees their order. */
static void validate(const pc_call *call, const pc_contract *contract, pc_validation *validation) {
    for (uint64_t s = 0; s < call->segment_count; s++) {
        const ranking ranked = rank_segment(call, contract, s);
        if (ranked.kept > 0) {
            prefer_written_ties(call, contract, &ranked);
        }
        write_best(&validation->corrected, &ranked);
        free(ranked.keys);
    }
}

static bool may_choose_ties(const pc_shape *shape, const pc_call *inputs, const pc_contract *contract) {
    (void)shape;
    (void)inputs;
    return contract->unstable;
}

static bool may_swap(const pc_call *answer, const pc_contract *contract, uint64_t i) {
    return contract->unordered || pc_may_swap_ties(answer, contract, i);
}

static const pc_parameter *const parameters[] = {
    &pc_key_parameter, &pc_segment_val_parameter, &pc_values_parameter,          PC_KEYED_DATA_PARAMETERS,
    &k_parameter,      &order_parameter,          &pc_one_or_segments_parameter, PC_LAST_PARAMETERS,
};

extern const struct pc_certificate pc_topk_certificate;

const pc_op pc_topk = {
    .grammar = {"topk", parameters, settle},
    .code = PC_TOPK,
    .outputs = {"keys_out", "values_out"},
    .describe = describe,
    .reference = reference,
    .validate = validate,
    .needs_validation = may_choose_ties,
    .may_swap = may_swap,
    .outside_contract = pc_keys_outside_contract,
    .check_data = check_data,
    .certificate = &pc_topk_certificate,
    .sorts_pairs = true,
};

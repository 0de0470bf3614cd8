/* The certificates and the references accept and reject the same outputs. Here the host stands in for the
 * device. */
#include "verify/certificate.h"

#include "case/suite.h"
#include "ops/common/arithmetic.h"
#include "ops/common/compare.h"
#include "ops/op.h"
#include "tests/support.h"

enum {
    LARGEST = 2500,
    MUTATIONS = 6
};

static uint64_t random_state;

static uint64_t below(uint64_t limit) {
    return (uint64_t)((pc_bits)pc_mix(++random_state) * limit >> 64);
}

static pc_contract draw_contract(const pc_call *call) {
    const pc_type wide = pc_type_is_signed(call->item) ? PC_I64 : PC_U64;
    const bool has_no_accumulator = call->with == PC_AFFINE || call->with == PC_CHECKED;
    const pc_type narrow = call->has_init || call->exclusive ? PC_NONE : call->item;
    const pc_type accumulators[] = {PC_NONE, has_no_accumulator ? PC_U8 : narrow, wide};
    const pc_float_order orders[] = {PC_RADIX_ORDER, PC_RADIX_ORDER, PC_TOTAL_ORDER, PC_NANS_HIGHEST,
                                     PC_NANS_LAST};
    const bool sorts = (call->op & (PC_SORT | PC_SEGSORT | PC_TOPK | PC_MERGE)) != 0;
    return (pc_contract){
        .unstable = below(3) == 0,
        .unordered = below(3) == 0,
        .float_order = orders[below(PC_COUNT(orders))],
        .indices_only = sorts && call->value != PC_NONE && below(4) == 0,
        .accumulator = call->op == PC_SEGREDUCE ? PC_NONE : accumulators[below(3)],
        .partition_order = (pc_partition_order)(call->op == PC_PARTITION ? below(3) : 0),
        .starts_from_infinity = below(2) == 0,
        .empty_index = (int64_t)below(3) - 1,
        .clobbers_input = below(2) == 0,
        .keeps_last_ties = call->op == PC_TOPK && below(3) == 0,
        .includes_upper_edge = call->op == PC_HISTOGRAM && below(2) == 0,
    };
}

/* Flips a bit, copies an item over another, or swaps two, perhaps with their values. Near places often tie.
 */
static void mutate(const pc_shape *shape, const pc_call *answer, const pc_call *outputs) {
    const pc_array *array =
        &shape->arrays[shape->input_count + below(shape->array_count - shape->input_count)];
    const uint64_t length = pc_defined_length(array, answer->count_out);
    if (length == 0) {
        return;
    }
    const uint64_t i = below(4) == 0 ? length - 1 : below(length);
    const uint64_t j = below(2) == 0 ? below(length) : i - (i > 0);
    const uint64_t kind = below(4);
    const bool with_values =
        kind == 3 && array + 1 < shape->arrays + shape->array_count && array[1].content == PC_CARRIED;
    for (const pc_array *changed = array; changed <= array + with_values; changed++) {
        void *items = pc_array_in(outputs, changed);
        const pc_bits item = pc_get(items, changed->type, i);
        const pc_encoding encoding = pc_encoding_of(changed->type);
        const pc_bits bit = below(2) == 0 ? pc_top_bit(encoding) : (pc_bits)1 << below(encoding.width);
        const uint64_t bytes = pc_type_bytes(changed->type);
        if (kind == 0 && pc_is_struct(changed->type) && below(4) > 0) {
            ((uint8_t *)items)[i * bytes + below(bytes)] ^= (uint8_t)(1 << below(8));
            return;
        }
        pc_put(items, changed->type, i, kind == 0 ? item ^ bit : pc_get(items, changed->type, j));
        if (kind >= 2) {
            pc_put(items, changed->type, j, item);
        }
    }
}

/* Or a known issue could excuse on the device what it does not on the host. */
static void expect_no_less_wrong(const char *name, const pc_differences *exact,
                                 const pc_differences *certified) {
    for (uint32_t e = 0; e < exact->count; e++) {
        const pc_wrong_items *truth = &exact->items[e].wrong;
        uint32_t c = 0;
        while (c < certified->count && strcmp(certified->items[c].wrong.array, truth->array) != 0) {
            c++;
        }
        cr_assert(c < certified->count, "%s: %s is wrong too", name, truth->array);
        pc_wrong_items said = certified->items[c].wrong;
        pc_wrong_items least = *truth;
        least.pair_count = said.more_pairs ? 0 : least.pair_count;
        cr_assert(!pc_widen_wrong_items(&said, &least), "%s: %s is worse than that", name, truth->array);
    }
}

/* Counts the rejected outputs, the accepted ones, and those of them that differ from the answer. */
static void try_case(const char *name, uint32_t *counts) {
    const pc_contract contract = draw_contract(&solve(name, (pc_contract){0})->answer);
    const solved_case *solved = solve(name, contract);
    const pc_shape *shape = &solved->shape;
    if (pc_lacks_certificate(shape, &contract) != NULL) {
        return;
    }
    pc_call call;
    pc_make_answer(shape, &solved->answer, &contract, &call);
    for (uint32_t mutation = 0; mutation <= MUTATIONS; mutation++) {
        for (const pc_array *array = shape->arrays + shape->input_count;
             array < shape->arrays + shape->array_count; array++) {
            memcpy(pc_array_in(&call, array), pc_array_in(&solved->answer, array), pc_array_bytes(array));
        }
        if (mutation > 0) {
            mutate(shape, &solved->answer, &call);
        }
        static pc_differences by_reference;
        static pc_differences by_certificate;
        const bool right = pc_compare(shape, &contract, &solved->answer, &call, &by_reference);
        const bool certified = certify_on_host(shape, &contract, &call, &by_certificate);
        cr_assert(certified == right, "%s\n%s\n%s", name, right ? "same" : by_reference.items[0].text,
                  certified ? "same" : by_certificate.items[0].text);
        expect_no_less_wrong(name, &by_reference, &by_certificate);
        counts[right]++;
        counts[2] += right && !pc_compare(shape, &(pc_contract){0}, &solved->answer, &call, &by_reference);
    }
    pc_free_outputs(shape, &call);
}

Test(certificate, agrees_with_the_reference_on_the_smoke_suite) {
    pc_suite suite = {0};
    pc_error error;
    cr_assert(pc_suite_load(&suite, SOURCE_DIR "/cases/smoke.yaml", pc_grammars, &error), "%s", error.text);
    uint32_t permitted_variants = 0;
    for (const pc_grammar *const *grammar = pc_grammars; *grammar != NULL; grammar++) {
        if (pc_op_of(*grammar)->certificate == NULL) {
            continue;
        }
        const uint32_t op = pc_op_of(*grammar)->code;
        pc_walk walk = {.suite = &suite, .wanted = pc_op_is_among, .context = &op};
        uint32_t counts[3] = {0};
        pc_case next;
        pc_name name;
        while (pc_walk_next(&walk, &next, &name)) {
            if (next.n.number <= LARGEST) {
                try_case(name.text, counts);
            }
        }
        cr_expect(counts[0] > 200 && counts[1] > 200, "%s: %u rejected, %u accepted", (*grammar)->op,
                  counts[0], counts[1]);
        permitted_variants += counts[2];
        pc_walk_free(&walk);
    }
    cr_expect(permitted_variants > 100);
    pc_suite_free(&suite);
}

Test(certificate, says_where_there_is_none) {
    static const char *const pairs[][2] = {
        {"sort:val=u16,n=65537", "too narrow"},
        {"sort:n=9,bits=0-4", "no values to show"},
        {"segsort:key=f32,n=9", "no values to show"},
        {"relabel:key=f16,n=9", "float keys"},
        {"topk:val=u16,n=65537", "too narrow"},
        {"bucketsort:n=9", "no one device"},
        {"scan:type=f32,n=9,input=rounding", "several answers"},
        {"scan:type=f32,n=9,input=nans,with=max", "no NaNs"},
    };
    for (size_t i = 0; i < PC_COUNT(pairs); i++) {
        const char *lack =
            pc_lacks_certificate(&solve(pairs[i][0], (pc_contract){0})->shape, &(pc_contract){0});
        EXPECT_CONTAINS(lack != NULL ? lack : "", pairs[i][1]);
    }
    cr_expect(pc_lacks_certificate(&solve("sort:val=u16,n=65536", (pc_contract){0})->shape,
                                   &(pc_contract){0}) == NULL);
}

Test(certificate, leaves_an_appended_array_or_an_op_without_one_to_the_host) {
    pc_shape *shape = &solve("gather:n=9", (pc_contract){0})->shape;
    cr_assert(pc_lacks_certificate(shape, &(pc_contract){0}) == NULL);
    shape->arrays[2].slot = sizeof(pc_call);
    EXPECT_CONTAINS(pc_lacks_certificate(shape, &(pc_contract){0}), "has no slot");

    pc_op op = *shape->op;
    op.certificate = NULL;
    shape->op = &op;
    EXPECT_CONTAINS(pc_lacks_certificate(shape, &(pc_contract){0}), "has no certificate");
}

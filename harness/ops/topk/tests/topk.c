#include "base/text.h"
#include "ops/common/compare.h"
#include "tests/ops/op_test.h"
#include "verify/certificate.h"

#include <math.h>

/* How many keys of the span beat key i, if an equal one does so by coming earlier, or else later. */
static uint64_t keys_ahead(const sample *self, pc_span span, uint64_t i, bool later_wins) {
    static sample mirrored;
    static pc_bits keys[MOST_REFERENCE_N];
    if (!later_wins) {
        return place_of(self, span, i) - span.begin;
    }
    mirrored.contract = self->contract;
    mirrored.answer = self->answer;
    mirrored.answer.keys_in = keys;
    for (uint64_t j = span.begin; j < span.end; j++) {
        pc_put(keys, self->answer.key, span.end - 1 - j, pc_get(self->answer.keys_in, self->answer.key, j));
    }
    return place_of(&mirrored, (pc_span){0, span.end - span.begin}, span.end - 1 - i);
}

static void check_topk(sample *self) {
    const pc_call *call = &self->answer;
    self->contract.keeps_last_ties = below(self, 2) == 0;
    self->shape.op->reference(call, &self->contract);
    for (uint64_t s = 0; s < call->segment_count; s++) {
        const pc_span span = {(uint64_t)call->begins_in[s], (uint64_t)call->ends_in[s]};
        for (uint64_t i = span.begin; i < span.end; i++) {
            const uint64_t place = keys_ahead(self, span, i, self->contract.keeps_last_ties);
            if (place >= call->k) {
                continue;
            }
            const uint64_t at = s * call->k + place;
            HOLDS(self, pc_get(call->keys_out, call->key, at) == pc_get(call->keys_in, call->key, i));
            HOLDS(self, call->value == PC_NONE || pc_get(call->values_out, call->value, at) ==
                                                      pc_get(call->values_in, call->value, i));
        }
    }
}

DEFINITION(topk, PC_TOPK, check_topk)

Test(topk, keeps_the_first_of_the_stable_sort) {
    static const int8_t keys[] = {5, -7, 9, 5, 0, 5};
    EXPECT_ANSWER("topk:key=i8,val=index32,n=6,k=3", strict, keys, NULL, "| 9 5 5 | 2 0 3");
    EXPECT_ANSWER("topk:key=i8,val=index32,n=6,k=half,order=asc", strict, keys, NULL, "| -7 0 5 | 1 4 0");
    EXPECT_ANSWER("topk:key=i8,val=index32,n=6,k=3", (pc_contract){.keeps_last_ties = true}, keys, NULL,
                  "| 9 5 5 | 2 5 3");
    EXPECT_ANSWER("topk:key=i8,n=6,k=all-but-one", strict, keys, NULL, "| 9 5 5 5 0");
    EXPECT_ANSWER("topk:key=i8,n=6,k=0", strict, keys, NULL, "|");
}

Test(topk, each_segment_has_k_places) {
    static const int8_t keys[] = {5, -7, 9, 5, 4, 6};
    EXPECT_ANSWER("topk:key=i8,val=index16,n=6,k=2,segments=1+0+5", strict, keys, NULL,
                  "| 5 0 0 0 9 6 | 0 0 0 0 1 4");
    EXPECT_ANSWER("topk:key=i8,val=u32,n=6,k=1,segments=rows-3", strict, keys, NULL, "| 9 6 | 2 5");
}

Test(topk, nans_stand_where_the_contract_says) {
    static const float keys[] = {1.5F, -NAN, INFINITY, NAN, -0.0F, 0.0F};
    static const char name[] = "topk:key=f32,val=index64,n=6,k=4";
    EXPECT_CONTAINS(answer(name, strict, keys, NULL), "| 3 2 0 4");
    EXPECT_CONTAINS(answer(name, (pc_contract){.float_order = PC_TOTAL_ORDER}, keys, NULL), "| 3 2 0 5");
    EXPECT_CONTAINS(answer(name, (pc_contract){.float_order = PC_NANS_HIGHEST}, keys, NULL), "| 1 3 2 0");
    EXPECT_CONTAINS(answer(name, (pc_contract){.float_order = PC_NANS_LAST}, keys, NULL), "| 2 0 4 5");
}

Test(topk, k_has_one_spelling_and_a_limit) {
    pc_case named;
    pc_name name;
    pc_error error;
    cr_assert(pc_case_parse(pc_grammars, "topk:n=9,k=2^3,segments=one", &named, &error));
    pc_case_print(&named, &name);
    EXPECT_TEXT(name.text, "topk:n=9");
    cr_assert(!pc_case_parse(pc_grammars, "topk:n=2^20,k=2048,segments=singletons", &named, &error));
    EXPECT_CONTAINS(error.text, "1048576 segments with k=2048 need more than");
}

static const char *judged(pc_contract contract, uint32_t first, uint32_t second) {
    static pc_differences found;
    const solved_case *solved = solve("topk:val=index32,n=4,k=2,input=all-equal", contract);
    pc_call outputs = solved->answer;
    outputs.values_out = (uint32_t[]){first, second};
    return pc_compare(&solved->shape, &contract, &solved->answer, &outputs, &found) ? "right"
                                                                                    : found.items[0].text;
}

Test(topk, another_choice_of_ties_is_named_as_that) {
    EXPECT_CONTAINS(judged(strict, 0, 3), "not stable");
    EXPECT_CONTAINS(judged(strict, 0, 0), "values not paired");
    EXPECT_TEXT(judged((pc_contract){.unstable = true}, 3, 0), "right");
}

/* In one of the orders the outlier is the best key, and another key has the same wrapped position. */
Test(topk, a_better_key_is_not_taken_for_a_tie_with_the_same_value) {
    static const char *const names[] = {"topk:val=u16,n=2^17,k=2,input=one-outlier",
                                        "topk:val=u16,n=2^17,k=2,input=one-outlier,order=asc"};
    static pc_differences found;
    const pc_contract contract = {.unstable = true, .indices_only = true};
    for (size_t i = 0; i < PC_COUNT(names); i++) {
        const solved_case *solved = solve(names[i], contract);
        pc_call outputs = solved->answer;
        outputs.values_out = (uint16_t[]){*(const uint16_t *)solved->answer.values_out, UINT16_MAX};
        cr_expect(pc_compare(&solved->shape, &contract, &solved->answer, &outputs, &found), "%s", names[i]);
    }
}

/* The rest tries every output that the second of two short segments allows, under all kinds of contract. */
enum {
    FIRST = 2, /* the first segment's length */
    LENGTH = 4,
    K = 3,
    CHOICES = LENGTH + 1, /* for each output: a key of its segment, or the one before the segment */
    OUTPUTS = CHOICES * CHOICES * CHOICES,
    TRIALS = 400
};

static uint64_t position_chosen(uint32_t output, uint32_t j) {
    while (j-- > 0) {
        output /= CHOICES;
    }
    return FIRST - 1 + output % CHOICES;
}

/* Whether the contract lets a subject keep just these keys, in this order. */
static bool is_allowed(const sample *self, uint32_t output) {
    const pc_contract *contract = &self->contract;
    const pc_span span = {FIRST, FIRST + LENGTH};
    uint64_t order[LENGTH];
    uint32_t unused = ((1U << LENGTH) - 1) << FIRST;
    for (uint32_t j = 0; j < LENGTH; j++) {
        order[j] = j < K ? position_chosen(output, j) : (uint64_t)__builtin_ctz(unused);
        if ((unused >> order[j] & 1) == 0) {
            return false;
        }
        unused ^= 1U << order[j];
    }
    for (uint32_t later = contract->unordered ? K : 1; later < LENGTH; later++) {
        for (uint32_t j = 0; j < later; j++) {
            /* Keys that tie are the ones whose order changes with the rule for ties. */
            const bool beats[] = {
                keys_ahead(self, span, order[later], false) < keys_ahead(self, span, order[j], false),
                keys_ahead(self, span, order[later], true) < keys_ahead(self, span, order[j], true)};
            if (contract->unstable ? beats[0] && beats[1] : beats[contract->keeps_last_ties]) {
                return false;
            }
        }
    }
    return true;
}

/* Without values, an output is right if it has the bits of one that is allowed. */
static bool looks_allowed(const sample *self, const bool *allowed, uint32_t output) {
    const pc_call *call = &self->answer;
    bool found = allowed[output];
    for (uint32_t other = 0; call->value == PC_NONE && !found && other < OUTPUTS; other++) {
        found = allowed[other];
        for (uint32_t j = 0; found && j < K; j++) {
            found = pc_get(call->keys_in, call->key, position_chosen(output, j)) ==
                    pc_get(call->keys_in, call->key, position_chosen(other, j));
        }
    }
    return found;
}

static void write_output(const pc_call *call, uint32_t output) {
    for (uint32_t j = 0; j < K; j++) {
        const uint64_t from = position_chosen(output, j);
        pc_put(call->keys_out, call->key, K + j, pc_get(call->keys_in, call->key, from));
        if (call->value != PC_NONE) {
            pc_put(call->values_out, call->value, K + j,
                   call->argsort ? from - FIRST : pc_get(call->values_in, call->value, from));
        }
    }
}

static void draw_trial(sample *self) {
    static const char *const keys[] = {"f16,input=float-specials", "f32,input=float-specials",
                                       "f32,input=ties", "i8,input=ties"};
    static const char *const vals[] = {"none", "none", "index32", "u64,values=mixed"};
    static const pc_float_order orders[] = {PC_RADIX_ORDER, PC_TOTAL_ORDER, PC_NANS_HIGHEST, PC_NANS_LAST};
    const uint64_t val = below(self, PC_COUNT(vals));
    char name[PC_NAME_BYTES] = "";
    pc_append(name, sizeof name, "topk:key=%s,val=%s,n=6,k=3,segments=2+4,order=%s,seed=%d",
              keys[below(self, PC_COUNT(keys))], vals[val], below(self, 2) == 0 ? "asc" : "desc",
              (int)self->seed);
    self->named = parse_case(name);
    self->contract.float_order = orders[below(self, PC_COUNT(orders))];
    self->contract.unstable = below(self, 2) == 0;
    self->contract.unordered = below(self, 2) == 0;
    self->contract.keeps_last_ties = below(self, 2) == 0;
    self->contract.indices_only = val == 2 && below(self, 2) == 0;
    self->contract.clobbers_input = below(self, 2) == 0;
    solve_sample(self);
}

Test(topk, the_host_and_the_certificate_accept_just_what_the_contract_allows) {
    static pc_differences found;
    uint32_t certified[2] = {0};
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        sample self = {.seed = seed};
        draw_trial(&self);
        const bool has_certificate = pc_lacks_certificate(&self.shape, &self.contract) == NULL;
        bool allowed[OUTPUTS];
        for (uint32_t output = 0; output < OUTPUTS; output++) {
            allowed[output] = is_allowed(&self, output);
        }
        pc_call outputs;
        pc_make_answer(&self.shape, &self.answer, &self.contract, &outputs);
        for (uint32_t output = 0; output < OUTPUTS; output++) {
            const bool right = looks_allowed(&self, allowed, output);
            write_output(&outputs, output);
            HOLDS(&self, pc_compare(&self.shape, &self.contract, &self.answer, &outputs, &found) == right);
            HOLDS(&self, !has_certificate ||
                             certify_on_host(&self.shape, &self.contract, &outputs, &found) == right);
            certified[right] += has_certificate;
        }
        pc_free_outputs(&self.shape, &outputs);
        free_sample(&self);
    }
    cr_expect(certified[false] > 50 * TRIALS && certified[true] > 2 * TRIALS);
}

#include "base/text.h"
#include "ops/common/arithmetic.h"
#include "ops/common/parts.h"
#include "tests/support.h"

/* Random123's published answer for an all-zero counter and key. */
Test(pattern, the_generator_is_philox_4x32_10) {
    const pc_bits bits = pc_random_bits((pc_random){0, PC_RANDOM_KEYS}, 0, 0);
    cr_expect((uint64_t)bits == UINT64_C(0xe169c58d6627e8d5));
    cr_expect((uint64_t)(bits >> 64) == UINT64_C(0x9b00dbd8bc57ac4c));
}

/* The ranks that the NAS Parallel Benchmarks publish for the first iteration of IS, with their adjustments.
 */
Test(pattern, nas_is_gives_the_published_ranks) {
    static const struct {
        const char *name;
        uint32_t keybits;
        uint32_t first_keys[4];
        uint32_t positions[5];
        uint32_t ranks[5];
    } classes[] = {
        {"sort:input=nas-is,n=2^16,keybits=11",
         11,
         {1585, 825, 1060, 1343},
         {48427, 17148, 23627, 62548, 4431},
         {0 + 1, 18 + 1, 346 + 1, 64917 - 1, 65463 - 1}},
        {"sort:input=nas-is,n=2^20,keybits=16",
         16,
         {50737, 26409, 33921, 42989},
         {357773, 934767, 875723, 898999, 404505},
         {1249 - 1, 11698 - 1, 1039987 - 1, 1043896 - 1, 1048018 - 1}},
    };
    for (size_t c = 0; c < PC_COUNT(classes); c++) {
        const solved_case *solved = solve(classes[c].name, (pc_contract){0});
        uint32_t *keys = (uint32_t *)solved->answer.keys_in;
        const uint32_t *sorted = solved->answer.keys_out;
        cr_expect(memcmp(keys, classes[c].first_keys, sizeof classes[c].first_keys) == 0);
        keys[1] = 1;
        keys[11] = (1U << classes[c].keybits) - 1;
        solved->shape.op->reference(&solved->answer, &(pc_contract){0});
        for (size_t i = 0; i < 5; i++) {
            const uint32_t rank = classes[c].ranks[i];
            cr_expect(sorted[rank] == keys[classes[c].positions[i]] && sorted[rank - 1] < sorted[rank]);
        }
    }
}

static const pc_call *make(const char *key, const char *input, uint32_t n, const char *rest) {
    char name[128] = "";
    const size_t stem = strcspn(input, "N");
    pc_append(name, sizeof name, "sort:key=%s,input=%.*s%s,n=%u%s", key, (int)stem, input,
              input[stem] == 'N' ? "16" : "", n, rest);
    return &solve(name, (pc_contract){0})->answer;
}

Test(pattern, a_shorter_case_is_a_prefix_unless_the_pattern_needs_n) {
    for (const pc_choice *input = pc_pattern_choices; input->name != NULL; input++) {
        uint16_t shorter[700];
        memcpy(shorter, make("f16", input->name, 700, "")->keys_in, sizeof shorter);
        char word[32] = "";
        pc_append(word, sizeof word, " %s ", input->name);
        const bool needs_n =
            (input->code >= PC_LOWEST_TILES && input->code <= PC_DIGIT_TILES) ||
            strstr(
                " reversed organ-pipe one-outlier pivot-killer pivots fractions magnitudes infinities nans ",
                word) != NULL;
        const pc_call *longer = make("f16", input->name, 1000, ",count=i32,shift=3,inplace=yes,launch=graph");
        cr_expect((memcmp(shorter, longer->keys_in, sizeof shorter) == 0) != needs_n, "%s", input->name);
    }
}

Test(pattern, sorted_and_reversed_are_so_for_every_type) {
    for (const pc_choice *key = pc_key_choices; key->name != NULL; key++) {
        const size_t bytes = (size_t)3000 * pc_type_bytes(key->code);
        const pc_call *call = make(key->name, "sorted", 3000, "");
        cr_expect(memcmp(call->keys_in, call->keys_out, bytes) == 0, "%s", key->name);
        cr_expect(pc_get(call->keys_in, key->code, 1000) != pc_get(call->keys_in, key->code, 2999));
        call = make(key->name, "reversed", 3000, ",order=desc");
        cr_expect(memcmp(call->keys_in, call->keys_out, bytes) == 0, "%s", key->name);
    }
}

Test(pattern, only_two_have_nans) {
    for (const pc_choice *key = pc_key_choices; key->name != NULL; key++) {
        for (const pc_choice *input = pc_pattern_choices; pc_type_is_float(key->code) && input->name != NULL;
             input++) {
            const pc_call *call = make(key->name, input->name, 4000, ",seed=3");
            const pc_encoding encoding = pc_encoding_of(key->code);
            const bool specials = input->code == PC_FLOAT_SPECIALS || input->code == PC_NANS;
            cr_expect(pc_is_nan(encoding, pc_get(call->keys_out, key->code, 0)) == specials);
            cr_expect(pc_is_nan(encoding, pc_get(call->keys_out, key->code, 3999)) == specials);
        }
    }
}

Test(pattern, each_has_as_many_distinct_keys_as_it_should) {
    static const struct {
        const char *input;
        int64_t distinct;
    } expected[] = {{"all-equal", 1},     {"all-zero", 1},       {"one-outlier", 2}, {"few-distinct", 5},
                    {"extremes", 8},      {"one-bit", 64},       {"sorted", 2000},   {"random", 2000},
                    {"organ-pipe", 1000}, {"pivot-killer", 2000}};
    for (size_t i = 0; i < PC_COUNT(expected); i++) {
        char name[64] = "";
        pc_append(name, sizeof name, "relabel:key=i64,n=2000,input=%s", expected[i].input);
        cr_expect(solve(name, (pc_contract){0})->answer.count_out[0] == expected[i].distinct, "%s", name);
    }
}

Test(flags, each_pattern_keeps_what_it_should) {
    static const struct {
        const char *keep;
        int64_t fewest;
        int64_t most;
    } expected[] = {{"none", 0, 0},          {"all", 21100, 21100},   {"alternating", 10550, 10550},
                    {"first", 1, 1},         {"last", 1, 1},          {"sparse", 100, 100},
                    {"dense", 21000, 21000}, {"every-100", 211, 211}, {"random", 10000, 11100},
                    {"bytes", 10000, 11100}, {"after-21000", 30, 70}, {"stretches", 5000, 16000}};
    for (size_t i = 0; i < 2 * PC_COUNT(expected); i++) {
        char name[64] = "";
        pc_append(name, sizeof name, "select:n=21100,keep=%s,by=%s", expected[i / 2].keep,
                  i % 2 ? "flags" : "predicate");
        const int64_t count = solve(name, (pc_contract){0})->answer.count_out[0];
        cr_expect(count >= expected[i / 2].fewest && count <= expected[i / 2].most, "%s", name);
    }
    cr_expect(memchr(solve("select:n=5000,keep=bytes", (pc_contract){0})->answer.flags_in, 1, 5000) == NULL);
}

Test(flags, a_run_starts_at_the_last_flag) {
    for (const pc_choice *choice = pc_flags_choices; choice->name != NULL; choice++) {
        const uint64_t number = choice->form == PC_WORD ? (uint64_t)choice->preset : 77;
        const pc_flags flags = {choice->code, number, {5, PC_RANDOM_FLAGS}, 6000};
        uint64_t start = 0;
        for (uint64_t i = 0; i < flags.n; i++) {
            start = pc_flag(&flags, i) != 0 ? i : start;
            cr_assert(pc_run_start(&flags, i) == start, "%s", choice->name);
        }
    }
}

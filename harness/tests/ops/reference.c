/* The references on inputs whose answers were worked out from docs/ops.md. */
#include "base/text.h"
#include "ops/common/arithmetic.h"
#include "ops/common/parts.h"
#include "tests/support.h"

#include <math.h>

/* Puts these items in the case's first inputs, and prints its outputs. */
static const char *answer(const char *name, pc_contract contract, const void *first, const void *second) {
    static char text[512];
    const solved_case *solved = solve(name, contract);
    const pc_shape *shape = &solved->shape;
    memcpy(pc_array_in(&solved->answer, &shape->arrays[0]), first, pc_array_bytes(&shape->arrays[0]));
    if (second != NULL) {
        memcpy(pc_array_in(&solved->answer, &shape->arrays[1]), second, pc_array_bytes(&shape->arrays[1]));
    }
    shape->op->reference(&solved->answer, &contract);
    text[0] = '\0';
    for (const pc_array *array = shape->arrays + shape->input_count;
         array < shape->arrays + shape->array_count; array++) {
        pc_append(text, sizeof text, "%s", text[0] != '\0' ? " |" : "|");
        for (uint64_t i = 0; i < pc_defined_length(array, solved->answer.count_out); i++) {
            pc_append(
                text, sizeof text, " %s",
                pc_print_item(array->type, pc_get(pc_array_in(&solved->answer, array), array->type, i)).text);
        }
    }
    return text;
}

#define EXPECT_ANSWER(name, contract, first, second, expected)                                               \
    do {                                                                                                     \
        const char *got = answer(name, contract, first, second);                                             \
        EXPECT_TEXT(got, expected);                                                                          \
    } while (0)

static const pc_contract strict = {0};
static const float specials[] = {0.0F, NAN, -0.0F, -INFINITY, -NAN, 0.0F, 1.5F};

Test(reference, sort_orders_floats_by_their_codes_with_equal_zeros) {
    EXPECT_ANSWER("sort:key=f32,val=u32,n=7", strict, specials, NULL,
                  "| nan(0xffc00000) -inf 0 -0 0 1.5 nan(0x7fc00000) | 4 3 0 2 5 6 1");
    EXPECT_ANSWER("sort:key=f32,val=u32,n=7,order=desc", strict, specials, NULL,
                  "| nan(0x7fc00000) 1.5 0 -0 0 -inf nan(0xffc00000) | 1 6 0 2 5 3 4");
    EXPECT_ANSWER("sort:key=f32,val=u32,n=7", (pc_contract){.float_order = PC_TOTAL_ORDER}, specials, NULL,
                  "| nan(0xffc00000) -inf -0 0 0 1.5 nan(0x7fc00000) | 4 3 2 0 5 6 1");
}

Test(reference, a_window_applies_after_the_sign_flip) {
    static const int8_t keys[] = {1, -1, 64, -128, 0};
    EXPECT_ANSWER("sort:key=i8,n=5,bits=7-8", strict, keys, NULL, "| -1 -128 1 64 0");
    EXPECT_ANSWER("sort:key=i8,n=5,bits=0-1", strict, keys, NULL, "| 64 -128 0 1 -1");
    EXPECT_ANSWER("sort:key=i8,n=5,bits=3-3,order=desc", strict, keys, NULL, "| 1 -1 64 -128 0");
    EXPECT_ANSWER("segsort:key=i8,val=index16,n=5,segments=2+0+3", strict, keys, NULL,
                  "| -1 1 -128 0 64 | 1 0 1 2 0");
}

Test(reference, scans_wrap_in_their_accumulator) {
    static const uint8_t items[] = {200, 100, 7};
    EXPECT_ANSWER("scan:type=u8,n=3", strict, items, NULL, "| 200 44 51");
    EXPECT_ANSWER("scan:type=u8,out=u32,n=3", strict, items, NULL, "| 200 300 307");
    EXPECT_ANSWER("scan:type=u8,out=u32,n=3", (pc_contract){.accumulator = PC_U8}, items, NULL,
                  "| 200 44 51");
    EXPECT_ANSWER("scan:type=u8,out=u32,n=3,kind=exclusive,init=1000", strict, items, NULL,
                  "| 1000 1200 1300");
    EXPECT_ANSWER("scan:type=i8,out=i64,n=3,init=-4", strict, items, NULL, "| -60 40 47");
    EXPECT_ANSWER("scan:type=i8,n=3,kind=exclusive,with=max", strict, items, NULL, "| -128 -56 100");
}

Test(reference, affine_applies_the_left_map_first) {
    /* 3x + 1, then 5x + 2, is 15x + 7. */
    static const uint16_t maps[] = {3 * 256 + 1, 5 * 256 + 2};
    EXPECT_ANSWER("scan:type=u16,n=2,with=affine", strict, maps, NULL, "| 769 3847");
    EXPECT_ANSWER("scan:type=u16,n=2,with=affine,kind=exclusive", strict, maps, NULL, "| 256 769");
}

Test(reference, each_nan_is_a_run_and_the_zeros_are_one) {
    static const float keys[] = {-0.0F, 0.0F, NAN, NAN, 2, 2, 2};
    static const uint32_t items[] = {1, 2, 3, 4, 5, 6, 7};
    EXPECT_ANSWER("heads:key=f32,n=7", strict, keys, NULL, "| 1 0 1 1 1 0 0");
    EXPECT_ANSWER("unique:key=f32,val=u16,n=7", strict, keys, NULL,
                  "| -0 nan(0x7fc00000) nan(0x7fc00000) 2 | 0 2 3 4 | 4");
    EXPECT_ANSWER("rle:key=f32,n=7", strict, keys, NULL,
                  "| -0 nan(0x7fc00000) nan(0x7fc00000) 2 | 2 1 1 3 | 4");
    EXPECT_ANSWER("rle:key=f32,n=7,kind=nontrivial", strict, keys, NULL, "| 0 4 | 2 3 | 2");
    EXPECT_ANSWER("keyscan:key=f32,n=7,kind=exclusive,init=10", strict, keys, items,
                  "| 10 11 10 10 10 15 21");
    EXPECT_ANSWER("relabel:key=f32,n=7", strict, keys, NULL,
                  "| 0 0 2 3 1 1 1 | -0 2 nan(0x7fc00000) nan(0x7fc00000) | 4");
}

Test(reference, selections_keep_their_order) {
    static const uint32_t items[] = {10, 11, 12, 13, 14};
    static const uint8_t flags[] = {0, 0, 128, 0, 2};
    EXPECT_ANSWER("select:n=5", strict, items, flags, "| 12 14 | 2");
    EXPECT_ANSWER("select:n=5,by=predicate", strict, items, NULL, "| 11 13 | 2");
    EXPECT_ANSWER("partition:n=5", strict, items, flags, "| 12 14 10 11 13 | 2");
    EXPECT_ANSWER("partition:n=5", (pc_contract){.partition_order = PC_REJECTED_REVERSED}, items, flags,
                  "| 12 14 13 11 10 | 2");
    EXPECT_ANSWER("partition:n=5,by=predicate,ways=3", strict, items, NULL, "| 11 13 | 10 14 | 12 | 2 2");
    EXPECT_ANSWER("gather:n=5,indices=reversed", strict, items, NULL, "| 14 13 12 11 10");
}

Test(reference, reductions_start_where_the_contract_says) {
    static const float items[] = {INFINITY, 3, -1, -1};
    const pc_contract other = {.starts_from_infinity = true, .empty_index = 1};
    EXPECT_ANSWER("segreduce:type=f32,n=4,segments=1+0+3,with=min", strict, items, NULL,
                  "| 3.40282347e+38 3.40282347e+38 -1");
    EXPECT_ANSWER("segreduce:type=f32,n=4,segments=1+0+3,with=min", other, items, NULL, "| inf inf -1");
    EXPECT_ANSWER("segreduce:type=f32,n=4,segments=1+0+3,with=argmin", strict, items, NULL,
                  "| inf 3.40282347e+38 -1 | 0 0 1");
    EXPECT_ANSWER("segreduce:type=f32,n=4,segments=1+0+3,with=argmax", other, items, NULL,
                  "| inf -inf 3 | 0 1 0");
}

Test(arithmetic, every_short_float_widens_as_the_hardware_would) {
    for (uint32_t bits = 0; bits <= UINT16_MAX; bits++) {
        if (!pc_is_nan(pc_encoding_of(PC_BF16), bits)) {
            cr_assert(pc_convert(PC_BF16, PC_F32, bits) == (pc_bits)bits << 16);
        }
        if (!pc_is_nan(pc_encoding_of(PC_F16), bits)) {
            cr_assert(pc_convert(PC_F64, PC_F16, pc_convert(PC_F16, PC_F64, bits)) == bits);
        }
    }
    cr_expect(pc_to_double(PC_F16, 0x7bff) == 65504 && pc_to_double(PC_F16, 0x8001) == -0x1p-24);
}

/* The most that any choice among the 128 items from `first` on can sum to, up or down. */
static double largest_choice(const pc_call *call, uint64_t first) {
    double sums[2] = {0};
    for (uint64_t i = first; first % 37 == 0 && i < first + 128 && i < call->n; i++) {
        const double item = pc_to_double(call->item, pc_get(call->items_in, call->item, i));
        sums[item < 0] += fabs(item);
    }
    return fmax(sums[0], sums[1]);
}

/* Any order of addition is exact if the items are whole numbers and no partial sum can leave the significand.
 */
Test(arithmetic, float_sums_are_exact_in_any_order) {
    static const struct {
        const char *type;
        double exact_up_to;
    } types[] = {{"bf16", 0x1p8}, {"f16", 0x1p11}, {"f32", 0x1p24}, {"f64", 0x1p53}};
    for (size_t t = 0; t < PC_COUNT(types); t++) {
        for (const pc_choice *input = pc_pattern_choices; input->name != NULL; input++) {
            char name[96] = "";
            pc_append(name, sizeof name, "scan:type=%s,input=%s,n=3000", types[t].type, input->name);
            const pc_call *call = &solve(name, strict)->answer;
            double sum = 0;
            bool bounded = true;
            for (uint64_t i = 0; i < call->n; i++) {
                bounded &= largest_choice(call, i) + 64 <= types[t].exact_up_to;
                sum += pc_to_double(call->item, pc_get(call->items_in, call->item, i));
                bounded &= sum == floor(sum) && sum >= 0 && sum + 64 <= types[t].exact_up_to &&
                           sum == pc_to_double(call->item, pc_get(call->items_out, call->item, i));
            }
            cr_expect(bounded, "%s", name);

            name[0] = '\0';
            pc_append(name, sizeof name, "segreduce:type=%s,input=%s,n=256,segments=one", types[t].type,
                      input->name);
            call = &solve(name, strict)->answer;
            sum = 0;
            for (uint64_t i = 0; i < call->n; i++) {
                sum += fabs(pc_to_double(call->item, pc_get(call->items_in, call->item, i)));
            }
            cr_expect(sum == floor(sum) && sum <= types[t].exact_up_to, "%s", name);
        }
    }
}

/* The references' arithmetic. */
#include "base/text.h"
#include "tests/ops/op_test.h"

#include <math.h>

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
Test(arithmetic, float_sums_of_whole_numbers_are_exact_in_any_order) {
    static const struct {
        const char *type;
        double exact_up_to;
    } types[] = {{"bf16", 0x1p8}, {"f16", 0x1p11}, {"f32", 0x1p24}, {"f64", 0x1p53}};
    for (size_t t = 0; t < PC_COUNT(types); t++) {
        for (const pc_choice *input = pc_pattern_choices; input->name != NULL; input++) {
            if (pc_is_for_floats(input->code)) {
                continue;
            }
            char pattern[32] = "";
            pc_append(pattern, sizeof pattern, "%.*s%s", (int)strcspn(input->name, "N"), input->name,
                      input->form == PC_SUFFIXED ? "16" : "");
            char name[96] = "";
            pc_append(name, sizeof name, "scan:type=%s,input=%s,n=3000", types[t].type, pattern);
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
                      pattern);
            call = &solve(name, strict)->answer;
            sum = 0;
            for (uint64_t i = 0; i < call->n; i++) {
                sum += fabs(pc_to_double(call->item, pc_get(call->items_in, call->item, i)));
            }
            cr_expect(sum == floor(sum) && sum <= types[t].exact_up_to, "%s", name);
        }
    }
}

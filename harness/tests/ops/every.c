/* What `every` stands for in a suite, and what stand-ins are drawn from. Suites that users have stored rest
 * on these lists, so none may change: a new value gets `by_name_only`. A new op or parameter may add rows. */
#include "base/text.h"
#include "ops/op.h"
#include "tests/support.h"

/* The first row that fits counts. A row without an op fits any. */
static const struct {
    const char *op;
    const char *parameter;
    const char *words;
} frozen[] = {
    {"bucketsort", "key", "u32 u8 i8 u16 i16 i32 u64 i64"},
    {NULL, "key", "u32 u8 i8 u16 i16 i32 u64 i64 f16 bf16 f32 f64 u128"},
    {NULL, "type", "u32 u8 i8 u16 i16 i32 u64 i64 f16 bf16 f32 f64"},
    {NULL, "out", "same u32 u8 i8 u16 i16 i32 u64 i64 f16 bf16 f32 f64"},
    {"sort", "val", "none u16 u32 u64"},
    {"unique", "val", "none u16 u32 u64"},
    {"segsort", "val", "none u16 u32 u64 index16 index32"},
    {NULL, "input",
     "random all-equal all-zero sign-alternating mixed-width sorted reversed nearly-sorted sawtooth "
     "organ-pipe few-distinct low-entropy one-outlier one-bit extremes float-specials pivot-killer spliced "
     "nas-is"},
    {NULL, "segments", "odd even one singletons with-empty gaps power-law shuffled shrinking ragged"},
    {NULL, "runs", "random none all alternating first last sparse dense stretches bytes"},
    {NULL, "keep", "random none all alternating first last sparse dense stretches bytes"},
    {NULL, "indices", "random identity reversed first last permuted hubs"},
    {NULL, "order", "asc desc"},
    {NULL, "bits", "all"},
    {"scan", "kind", "inclusive exclusive"},
    {"keyscan", "kind", "inclusive exclusive"},
    {"rle", "kind", "all nontrivial"},
    {NULL, "init", "none"},
    {"scan", "with", "sum max affine"},
    {"keyscan", "with", "sum max affine"},
    {"segreduce", "with", "sum min max argmin argmax"},
    {NULL, "by", "flags predicate"},
    {NULL, "ways", "2 3"},
    {NULL, "count", "i64 i32 u32"},
    {NULL, "inplace", "no yes"},
    {NULL, "through", "pointers"},
    {NULL, "refuse", "none"},
    {NULL, "values", "positions mixed"},
    {NULL, "below", "none"},
    {"bucketsort", "launch", "plain"},
    {NULL, "launch", "plain graph crowded"},
};

static const char frozen_ops[] =
    " sort segsort scan keyscan select partition unique rle heads segreduce gather relabel bucketsort ";

static const char *frozen_words(const char *op, const char *parameter) {
    for (size_t i = 0; i < PC_COUNT(frozen); i++) {
        if ((frozen[i].op == NULL || strcmp(frozen[i].op, op) == 0) &&
            strcmp(frozen[i].parameter, parameter) == 0) {
            return frozen[i].words;
        }
    }
    return "";
}

Test(every, stands_for_the_same_values_as_ever) {
    for (const pc_grammar *const *grammar = pc_grammars; *grammar != NULL; grammar++) {
        char op[64] = "";
        pc_append(op, sizeof op, " %s ", (*grammar)->op);
        if (strstr(frozen_ops, op) == NULL) {
            continue;
        }
        for (const pc_parameter *const *parameter = (*grammar)->parameters; *parameter != NULL; parameter++) {
            char words[512] = "";
            for (size_t i = 0; i < pc_every_count(*parameter); i++) {
                pc_append(words, sizeof words, "%s%s", i > 0 ? " " : "", (*parameter)->choices[i].name);
            }
            EXPECT_TEXT(words, frozen_words((*grammar)->op, (*parameter)->name));
        }
    }
}

Test(every, leaves_out_a_value_that_was_added_later) {
    static const pc_choice choices[] = {
        {.name = "a"}, {.name = "b"}, {.name = "c", .by_name_only = true}, {0}};
    const pc_parameter parameter = {.name = "letter", .offset = offsetof(pc_case, own), .choices = choices};
    pc_case named = {0};
    cr_expect(pc_every_count(&parameter) == 2);
    cr_expect(pc_case_set(&named, &parameter, "c", NULL));
}

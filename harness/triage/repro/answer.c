/* The expected answer, and its comparison with the outputs, which follows ops/common/compare.c. */
#include "triage/repro/program.h"

#include "base/memory.h"
#include "ops/common/arithmetic.h"
#include "ops/common/difference.h"
#include "ops/common/rounding.h"
#include "ops/histogram/even_floats.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_LISTED = 1024,            /* items of a case whose answer may fit into the program */
    MOST_UNNEEDED_BYTES = 1 << 24, /* of a case whose failure shows without its answer */
    MOST_SUMS = 1 << 22            /* whose ranges are worth the search */
};

typedef struct writer {
    pc_program *program;
    const pc_shape *shape;
    const pc_contract *contract;
    const pc_call *answer; /* NULL if a short check has declared the expected vectors */
    bool must_fit;
    bool fitted;
    bool validated;
} writer;

static void declare(writer *self, const char *role, const char *label, const pc_array *array, pc_type type,
                    const void *items, uint64_t length) {
    pc_data_file data = {.type = type, .items = items, .length = length};
    snprintf(data.label.text, sizeof data.label.text, "%s_%.40s", label, pc_stem_of(array).text);
    char *name = pc_format("%s_%s", role, pc_stem_of(array).text);
    self->fitted &= pc_declare_vector(self->program, &self->program->expected, name, data, self->must_fit);
    free(name);
}

/* Which of an output's items are defined. */
typedef struct extent {
    uint64_t length;  /* up to the last */
    uint8_t *defined; /* NULL if all up to there are */
} extent;

static extent extent_of(const writer *self, const pc_array *array) {
    extent result = {0};
    uint64_t count = 0;
    for (uint64_t s = 0; s < pc_span_count(self->shape, array); s++) {
        const pc_span span = pc_defined_span(self->shape, array, self->answer, s);
        count += span.end - span.begin;
        result.length = span.end > span.begin && span.end > result.length ? span.end : result.length;
    }
    if (count < result.length) {
        result.length = array->length;
        result.defined = pc_program_allocate(self->program, array->length, PC_U8);
        for (uint64_t s = 0; s < pc_span_count(self->shape, array); s++) {
            const pc_span span = pc_defined_span(self->shape, array, self->answer, s);
            memset(result.defined + span.begin, 1, span.end - span.begin);
        }
    }
    return result;
}

/* Numbers each stretch whose order is free by its first place. NULL if no order would make a difference. */
static const int64_t *ties_of(const writer *self, const pc_array *array, const pc_array *last,
                              uint64_t length) {
    const pc_op *op = self->shape->op;
    if (self->answer == NULL || op->may_swap == NULL || array->content != PC_MOVED) {
        return NULL;
    }
    int64_t *ties = pc_program_allocate(self->program, length, PC_I64);
    for (uint64_t i = 0; i < length; i++) {
        ties[i] = (int64_t)i;
    }
    bool matters = false;
    for (uint64_t s = 0; s < pc_span_count(self->shape, array); s++) {
        const pc_span span = pc_defined_span(self->shape, array, self->answer, s);
        for (uint64_t i = span.begin + 1; i < span.end; i++) {
            const bool tied = op->may_swap(self->answer, self->contract, i);
            ties[i] = tied ? ties[i - 1] : ties[i];
            for (const pc_array *column = array; tied && column <= last; column++) {
                const void *items = pc_array_in(self->answer, column);
                matters |= pc_get(items, column->type, i) != pc_get(items, column->type, i - 1);
            }
        }
    }
    return matters ? ties : NULL;
}

/* An expression for the output's items on the host. `like` and `stem` name a vector of their length. */
static char *download(const pc_array *array, const char *like, const char *mask) {
    const pc_item_text stem = pc_stem_of(array);
    char *plain = pc_format("download(%s, %s_%s.size())", array->name, like, stem.text);
    if (mask == NULL) {
        return plain;
    }
    char *masked = pc_format("only(defined_%s, %s)", mask, plain);
    free(plain);
    return masked;
}

static void check_rest(const writer *self, const pc_array *array, const char *like, const char *mask) {
    char *defined = mask != NULL ? pc_format("defined_%s[i] != 0", mask)
                                 : pc_format("i < %s_%s.size()", like, pc_stem_of(array).text);
    pc_check_rest(self->program, array, defined);
    free(defined);
}

/* An item near an edge may be counted on either side, so only the running totals of the bins have bounds. */
static void compare_bins(writer *self, const pc_array *array) {
    uint64_t *fewest = pc_program_allocate(self->program, array->length, PC_U64);
    uint64_t *most = pc_program_allocate(self->program, array->length, PC_U64);
    pc_bound_running_counts(self->answer, self->contract, fewest, most);
    declare(self, "lowest", "lowest", array, PC_U64, fewest, array->length);
    declare(self, "highest", "highest", array, PC_U64, most, array->length);
    pc_add(&self->program->comparison,
           "compare_bins(lowest_items, highest_items, download(items_out, lowest_items.size()));");
}

static void compare_sums(writer *self, const pc_array *array, uint64_t length, const char *mask) {
    pc_ranges ranges;
    if (array->length > MOST_SUMS || !pc_find_ranges(self->program, array, &ranges)) {
        self->program->needs.obstacle = "its sums round, and their ranges are too many to list";
        return;
    }
    declare(self, "lowest", "lowest", array, array->type, ranges.lowest, length);
    declare(self, "highest", "highest", array, array->type, ranges.highest, length);
    declare(self, "special", "special", array, PC_U8, ranges.special, length);
    const pc_item_text stem = pc_stem_of(array);
    char *got = download(array, "lowest", mask);
    pc_add(&self->program->comparison, "compare_sums(\"%s\", lowest_%s, highest_%s, special_%s, %s);",
           array->name, stem.text, stem.text, stem.text, got);
    free(got);
    check_rest(self, array, "lowest", mask);
}

/* Brings both sides into one order, as `want_STEM` and `got_STEM`. */
static void order_ties(const writer *self, const pc_array *array, const pc_array *last, const char *mask) {
    pc_code *code = &self->program->comparison;
    for (const pc_array *column = array; column <= last; column++) {
        const pc_item_text stem = pc_stem_of(column);
        char *got = download(column, "expected", mask);
        pc_add(code, "auto want_%s = expected_%s, got_%s = %s;", stem.text, stem.text, stem.text, got);
        free(got);
    }
    const pc_item_text first = pc_stem_of(array);
    static const char *const sides[] = {"want", "got"};
    for (size_t side = 0; side < PC_COUNT(sides); side++) {
        char *carried = last != array ? pc_format(", %s_%s", sides[side], pc_stem_of(last).text) : NULL;
        pc_add(code, "order_ties(ties_%s, %s_%s%s);", first.text, sides[side], first.text,
               carried != NULL ? carried : "");
        free(carried);
    }
}

/* Whether a calculated item could be right with other bits than the reference's. */
static bool has_zero_or_nan(const writer *self, const pc_array *array, uint64_t length) {
    const pc_encoding encoding = pc_encoding_of(array->type);
    bool found = false;
    for (uint64_t i = 0; i < length; i++) {
        const pc_bits item = pc_get(pc_array_in(self->answer, array), array->type, i);
        found |= pc_is_float_zero(encoding, item) || pc_is_nan(encoding, item);
    }
    return found;
}

/* One output, with any that is carried along with it. */
static void compare_table(writer *self, const pc_array *array, const pc_array *last) {
    const pc_item_text first = pc_stem_of(array);
    const extent defined = self->answer != NULL ? extent_of(self, array) : (extent){0};
    const char *mask = defined.defined != NULL ? first.text : NULL;
    if (mask != NULL) {
        declare(self, "defined", "defined", array, PC_U8, defined.defined, defined.length);
    }
    const bool calculated = array->content == PC_COMPUTED && pc_type_is_float(array->type);
    if (self->validated && self->shape->call.op == PC_HISTOGRAM) {
        compare_bins(self, array);
        return;
    }
    if (self->validated && calculated && pc_is_float_sum(self->answer)) {
        compare_sums(self, array, defined.length, mask);
        return;
    }
    for (const pc_array *column = array; self->answer != NULL && column <= last; column++) {
        declare(self, "expected", "out", column, column->type, pc_array_in(self->answer, column),
                defined.length);
    }
    const bool either = self->validated && array->content == PC_MOVED && pc_type_is_float(array->type);
    if (either) {
        declare(self, "other", "other", array, array->type, pc_find_other_zeros(self->program, array),
                defined.length);
        pc_add(&self->program->comparison, "compare_either(\"%s\", expected_%s, other_%s, download(%s, %s));",
               array->name, first.text, first.text, array->name, pc_print_number(defined.length).text);
        check_rest(self, array, "expected", mask);
        return;
    }
    const int64_t *ties = ties_of(self, array, last, defined.length);
    if (ties != NULL) {
        declare(self, "ties", "ties", array, PC_I64, ties, defined.length);
        order_ties(self, array, last, mask);
    }
    for (const pc_array *column = array; column <= last; column++) {
        const pc_item_text stem = pc_stem_of(column);
        char *got = ties != NULL ? pc_format("got_%s", stem.text) : download(column, "expected", mask);
        pc_add(&self->program->comparison, "compare%s(\"%s\", %s_%s, %s);",
               calculated && has_zero_or_nan(self, array, defined.length) ? "_floats" : "", column->name,
               ties != NULL ? "want" : "expected", stem.text, got);
        free(got);
        check_rest(self, column, "expected", mask);
    }
}

/* A wrong count comes first, since it explains the other differences. */
static void compare_outputs(writer *self) {
    const pc_shape *shape = self->shape;
    const pc_array *counts = pc_counts_of(shape);
    if (counts != NULL) {
        compare_table(self, counts, counts);
    }
    const pc_array *end = shape->arrays + shape->array_count - (counts != NULL);
    for (const pc_array *array = shape->arrays + shape->input_count; array < end; array++) {
        const pc_array *first = array;
        array += array + 1 < end && array[1].content == PC_CARRIED;
        compare_table(self, first, array);
    }
}

static void forget_answer(pc_program *program) {
    pc_code_free(&program->before);
    pc_code_free(&program->expected);
    pc_code_free(&program->comparison);
}

/* Whether the answer can be listed: it is the only one but for its order, or else its freedom is of a kind
 * that compare_table knows. */
static bool can_list(pc_program *program, writer *self) {
    self->answer = pc_program_answer(program);
    if (self->answer == NULL) {
        return false;
    }
    const pc_op *op = self->shape->op;
    if (op->outside_contract != NULL && op->outside_contract(self->answer, self->contract) != NULL) {
        program->needs.obstacle = "its input is outside the contract, so no answer is the right one";
        return false;
    }
    self->validated = pc_is_validated(self->shape, self->answer, self->contract);
    const bool known =
        pc_is_float_sum(self->answer) || (self->answer->op & (PC_KEYREDUCE | PC_HISTOGRAM)) != 0;
    return !self->contract->indices_only && (!self->validated || known);
}

void pc_add_answer(pc_program *program) {
    const pc_shape *shape = &program->data.shape;
    const writer start = {.program = program, .shape = shape, .contract = &program->repro->contract};
    writer self = start;
    program->compares = program->needs.answer || !program->style.skips_answer;
    if (!program->compares) {
        return;
    }
    if ((shape->call.n <= MOST_LISTED || program->style.prefers_files) && can_list(program, &self)) {
        self.must_fit = !program->style.prefers_files;
        self.fitted = true;
        compare_outputs(&self);
        if (self.fitted) {
            return;
        }
        forget_answer(program);
    }
    self = start;
    bool judged = false;
    if (pc_add_short_check(program, &judged)) {
        if (!judged) {
            compare_outputs(&self);
        }
        return;
    }
    const bool affordable =
        program->needs.answer || pc_case_data_device_bytes(&program->data) <= MOST_UNNEEDED_BYTES;
    if (affordable && can_list(program, &self)) {
        compare_outputs(&self);
    } else if (program->needs.answer && program->needs.obstacle == NULL) {
        program->needs.obstacle = self.answer == NULL
                                      ? "its answer has no short check, and this machine has no room for it"
                                      : "it has several right answers, and no short check of them";
    } else {
        program->compares = false;
    }
}

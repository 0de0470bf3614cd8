#include "ops/common/compare.h"

#include "base/memory.h"
#include "base/text.h"
#include "input/digest.h"
#include "ops/common/arithmetic.h"
#include "ops/common/data.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* One output, with the one that is carried along with it. Either may be NULL, and is then not looked at. */
typedef struct table {
    const pc_shape *shape;
    const pc_call *answer;
    const pc_call *outputs;
    const pc_array *items;
    const pc_array *carried;
    bool only_ties; /* the outputs are known to be right for a subject that is unstable */
} table;

typedef struct row {
    pc_bits item;
    pc_bits carried;
} row;

typedef struct tally {
    uint64_t defined;
    uint64_t wrong;
    uint64_t first;
    pc_span around_first;
    uint64_t length; /* up to the last defined item */
    uint64_t wrong_in[PC_MAP_STRETCHES];
    pc_wrong_items items;
    pc_wrong_items carried;
    bool lacks;  /* the first wrong item lies among several whose order is free */
    row lacking; /* one that those should include */
} tally;

static pc_bits cell(const pc_call *call, const pc_array *array, uint64_t i) {
    if (array == NULL) {
        return 0;
    }
    const pc_bits item = pc_get(pc_array_in(call, array), array->type, i);
    return array->content == PC_COMPUTED ? pc_class_of(pc_encoding_of(array->type), item) : item;
}

static row row_at(const table *self, const pc_call *call, uint64_t i) {
    return (row){cell(call, self->items, i), cell(call, self->carried, i)};
}

static int compare_rows(const void *left, const void *right) {
    const row *a = left;
    const row *b = right;
    if (a->item != b->item) {
        return a->item < b->item ? -1 : 1;
    }
    return (a->carried > b->carried) - (a->carried < b->carried);
}

static bool differs(const table *self, uint64_t i) {
    const row expected = row_at(self, self->answer, i);
    const row got = row_at(self, self->outputs, i);
    return compare_rows(&expected, &got) != 0;
}

static bool same_bytes(const table *self, const pc_array *array, pc_span span) {
    if (array == NULL) {
        return true;
    }
    const size_t bytes = pc_type_bytes(array->type);
    return memcmp((const char *)pc_array_in(self->answer, array) + span.begin * bytes,
                  (const char *)pc_array_in(self->outputs, array) + span.begin * bytes,
                  (span.end - span.begin) * bytes) == 0;
}

/* A NULL contract allows any order. */
static bool may_swap(const table *self, const pc_contract *contract, uint64_t i) {
    const pc_op *op = self->shape->op;
    return contract == NULL || (op->may_swap != NULL && op->may_swap(self->answer, contract, i));
}

/* The stretch around i in which the contract allows any order. */
static pc_span ties_at(const table *self, const pc_contract *contract, pc_span span, uint64_t i) {
    pc_span ties = {i, i + 1};
    while (ties.begin > span.begin && may_swap(self, contract, ties.begin)) {
        ties.begin--;
    }
    while (ties.end < span.end && may_swap(self, contract, ties.end)) {
        ties.end++;
    }
    return ties;
}

static void count_cell(const table *self, const pc_array *array, uint64_t i, pc_wrong_items *wrong) {
    const pc_item_pair pair = {cell(self->answer, array, i), cell(self->outputs, array, i)};
    if (pair.expected == pair.got) {
        return;
    }
    if (wrong->count == 0) {
        *wrong = pc_no_wrong_items(array, pc_defined_length(array, self->answer->count_out));
    }
    pc_add_wrong_item(wrong, i, pair);
}

static void count_item(const table *self, pc_span span, uint64_t i, tally *result) {
    count_cell(self, self->items, i, &result->items);
    count_cell(self, self->carried, i, &result->carried);
    if (result->wrong++ == 0) {
        result->first = i;
        result->around_first = span;
    }
    result->wrong_in[i * pc_map_stretches(result->length) / result->length]++;
}

/* A row, with where it stands. */
typedef struct placed_row {
    row values;
    uint64_t index;
} placed_row;

/* Those of a span that differ from the other call's, in order of their values. */
static placed_row *differing_rows(const table *self, const pc_call *call, pc_span span, uint64_t *count) {
    placed_row *rows = pc_allocate(span.end - span.begin, sizeof *rows);
    *count = 0;
    for (uint64_t i = span.begin; i < span.end; i++) {
        if (differs(self, i)) {
            rows[(*count)++] = (placed_row){row_at(self, call, i), i};
        }
    }
    qsort(rows, *count, sizeof *rows, compare_rows);
    return rows;
}

/* Where the order is free, an item is wrong only if no expected one is left for it. */
static void tally_ties(const table *self, pc_span span, pc_span ties, tally *result) {
    uint64_t count = 0;
    placed_row *expected = differing_rows(self, self->answer, ties, &count);
    placed_row *got = differing_rows(self, self->outputs, ties, &count);
    bool *surplus = pc_allocate(ties.end - ties.begin, sizeof *surplus);
    for (uint64_t e = 0, g = 0; e < count || g < count;) {
        const int order = e == count ? 1 : g == count ? -1 : compare_rows(&expected[e], &got[g]);
        if (order > 0) {
            surplus[got[g].index - ties.begin] = true;
        } else if (order < 0 && result->wrong == 0) {
            result->lacks = true;
            result->lacking = expected[e].values;
        }
        e += order <= 0;
        g += order >= 0;
    }
    for (uint64_t i = ties.begin; i < ties.end; i++) {
        if (surplus[i - ties.begin]) {
            count_item(self, span, i, result);
        }
    }
    free(expected);
    free(got);
    free(surplus);
}

static void tally_span(const table *self, const pc_contract *contract, pc_span span, tally *result) {
    for (uint64_t i = span.begin; i < span.end; i++) {
        if (!differs(self, i)) {
            continue;
        }
        const pc_span ties = ties_at(self, contract, span, i);
        if (ties.end - ties.begin == 1) {
            count_item(self, span, i, result);
        } else {
            tally_ties(self, span, ties, result);
        }
        i = ties.end - 1;
    }
}

static tally count_wrong(const table *self, const pc_contract *contract) {
    const pc_array *array = self->items != NULL ? self->items : self->carried;
    tally result = {.length = array != NULL ? pc_defined_length(array, self->answer->count_out) : 0};
    for (uint64_t s = 0; array != NULL && s < pc_span_count(self->shape, array); s++) {
        const pc_span span = pc_defined_span(self->shape, array, self->answer, s);
        result.defined += span.end - span.begin;
        if (!same_bytes(self, self->items, span) || !same_bytes(self, self->carried, span)) {
            tally_span(self, contract, span, &result);
        }
    }
    return result;
}

/* Finds the weakest demand that the output fails. */
static const char *broken_property(const table *self, const pc_contract *contract) {
    if (self->only_ties) {
        return "not stable";
    }
    table items_alone = *self;
    items_alone.carried = self->items != NULL ? NULL : self->carried;
    if (self->items != NULL && self->items->content == PC_COMPUTED) {
        return "wrong result";
    }
    if (contract == NULL || count_wrong(&items_alone, NULL).wrong > 0) {
        return "items lost or invented";
    }
    pc_contract unstable = *contract;
    unstable.unstable = true;
    if (count_wrong(&items_alone, &unstable).wrong > 0) {
        return "not in order";
    }
    return count_wrong(self, &unstable).wrong > 0 ? "values not paired with their keys" : "not stable";
}

static pc_damage damage_to(const table *self, const pc_contract *contract) {
    if (contract == NULL || (self->items != NULL && self->items->content == PC_COMPUTED) ||
        count_wrong(self, NULL).wrong > 0) {
        return PC_CHANGED;
    }
    pc_contract unstable = *contract;
    unstable.unstable = true;
    return count_wrong(self, &unstable).wrong > 0 ? PC_REORDERED : PC_TIES_REORDERED;
}

typedef struct row_text {
    char text[160];
} row_text;

static row_text print_values(const table *self, row values) {
    row_text printed = {""};
    if (self->items != NULL) {
        pc_append(printed.text, sizeof printed.text, "%s%s",
                  pc_print_item(self->items->type, values.item).text, self->carried != NULL ? " " : "");
    }
    if (self->carried != NULL) {
        pc_append(printed.text, sizeof printed.text, "(#%s)",
                  pc_print_item(self->carried->type, values.carried).text);
    }
    return printed;
}

static row_text print_row(const table *self, const pc_call *call, uint64_t i) {
    return print_values(self, row_at(self, call, i));
}

static void show_rows(const table *self, const tally *found, pc_error *difference) {
    if (found->lacks) {
        pc_append(difference->text, sizeof difference->text,
                  "\nthe order is free there, but %s is too many, and %s is missing",
                  print_row(self, self->outputs, found->first).text, print_values(self, found->lacking).text);
        return;
    }
    const uint64_t begin = found->first > found->around_first.begin ? found->first - 1 : found->first;
    const uint64_t end = found->first + 1 < found->around_first.end ? found->first + 2 : found->first + 1;
    const size_t digits = strlen(pc_print_number(end).text);
    const int index_width = digits > 5 ? (int)digits : 5;
    int width = 12;
    for (uint64_t i = begin; i < end; i++) {
        const int length = (int)strlen(print_row(self, self->answer, i).text);
        width = length > width ? length : width;
    }
    pc_append(difference->text, sizeof difference->text, "\n  %-*s   %-*s    got", index_width, "index",
              width, "expected");
    for (uint64_t i = begin; i < end; i++) {
        pc_append(difference->text, sizeof difference->text, "\n%c %-*" PRIu64 "   %-*s    %s",
                  i == found->first ? '>' : ' ', index_width, i, width, print_row(self, self->answer, i).text,
                  print_row(self, self->outputs, i).text);
    }
}

static void draw_map(const tally *found, pc_map *map) {
    map->items = found->length;
    for (uint64_t s = 0; s < pc_map_stretches(found->length); s++) {
        const uint64_t among = pc_stretch_start(found->length, s + 1) - pc_stretch_start(found->length, s);
        map->digits[s] = pc_map_digit(found->wrong_in[s], among);
    }
}

static void check_table(const table *self, const pc_contract *contract, bool named, pc_differences *found) {
    tally wrong = count_wrong(self, contract);
    if (wrong.wrong == 0) {
        return;
    }
    pc_error difference;
    pc_set_error(&difference, "%s: %" PRIu64 " of %" PRIu64 " items%s%s differ, first at %" PRIu64,
                 broken_property(self, contract), wrong.wrong, wrong.defined, named ? " of " : "",
                 named ? self->items->name : "", wrong.first);
    show_rows(self, &wrong, &difference);
    wrong.items.damage = wrong.carried.damage = damage_to(self, contract);
    if (wrong.items.count > 0) {
        pc_add_difference(found, &wrong.items, difference.text);
    }
    if (wrong.carried.count > 0) {
        pc_add_difference(found, &wrong.carried, difference.text);
    }
    if (found->map.items == 0 && contract != NULL) {
        draw_map(&wrong, &found->map);
    }
}

static void check_tables(table base, const pc_contract *contract, bool in_order, pc_differences *found) {
    const pc_array *first = base.shape->arrays + base.shape->input_count;
    const pc_array *end = base.shape->arrays + base.shape->array_count - (pc_counts_of(base.shape) != NULL);
    for (const pc_array *array = first; array < end; array++) {
        base.items = pc_is_left_out(contract, array) ? NULL : array;
        base.carried = array + 1 < end && array[1].content == PC_CARRIED ? array + 1 : NULL;
        /* Outside its contract, a subject may choose any k keys. */
        if (in_order ? array->content != PC_CARRIED
                     : array->content == PC_MOVED && array->extent != PC_IN_FIRST_K) {
            check_table(&base, in_order ? contract : NULL, array != first && base.items != NULL, found);
        }
    }
}

/* The outputs are compared with a copy that the op has corrected. */
static void validate(const pc_shape *shape, const pc_contract *contract, const pc_call *answer,
                     const pc_call *outputs, pc_differences *found) {
    pc_call call = *answer;
    pc_validation validation = {.corrected = *answer};
    for (const pc_array *array = shape->arrays + shape->input_count;
         array < shape->arrays + shape->array_count; array++) {
        void *items = pc_array_in(outputs, array);
        pc_place_array(&call, array, items);
        pc_place_array(&validation.corrected, array,
                       memcpy(pc_allocate(pc_array_bytes(array), 1), items, pc_array_bytes(array)));
    }
    shape->op->validate(&call, contract, &validation);
    check_tables((table){.shape = shape, .answer = &validation.corrected, .outputs = outputs}, contract, true,
                 found);
    if (found->count > 0 && validation.why.text[0] != '\0') {
        pc_append(found->items[0].text, sizeof found->items[0].text, "\n%s", validation.why.text);
    }
    found->unjudged = validation.unjudged;
    pc_free_outputs(shape, &validation.corrected);
}

/* Where an output keeps only some of the keys that tie, another choice of them would look like lost items. */
static bool chose_other_ties(const pc_shape *shape, const pc_contract *contract, const pc_call *answer,
                             const pc_call *outputs) {
    pc_contract unstable = *contract;
    unstable.unstable = true;
    if (!pc_is_validated(shape, answer, &unstable)) {
        return false;
    }
    pc_differences found;
    pc_clear_differences(&found);
    validate(shape, &unstable, answer, outputs, &found);
    return found.count == 0;
}

bool pc_compare(const pc_shape *shape, const pc_contract *contract, const pc_call *answer,
                const pc_call *outputs, pc_differences *found) {
    pc_clear_differences(found);
    pc_compare_counts(shape, answer->count_out, outputs->count_out, found);
    /* With wrong counts, a known issue must also allow for whichever items differ from the reference's. */
    if (found->count == 0 && pc_is_validated(shape, answer, contract)) {
        validate(shape, contract, answer, outputs, found);
        return found->count == 0;
    }
    table base = {.shape = shape, .answer = answer, .outputs = outputs};
    const bool counted = found->count == 0;
    check_tables(base, contract, true, found);
    if (counted && found->count > 0 && chose_other_ties(shape, contract, answer, outputs)) {
        base.only_ties = true;
        pc_clear_differences(found);
        check_tables(base, contract, true, found);
    }
    return found->count == 0;
}

bool pc_compare_contents(const pc_shape *shape, const pc_contract *contract, const pc_call *answer,
                         const pc_call *outputs, pc_differences *found) {
    pc_clear_differences(found);
    check_tables((table){.shape = shape, .answer = answer, .outputs = outputs}, contract, false, found);
    return found->count == 0;
}

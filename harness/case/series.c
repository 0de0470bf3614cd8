#include "case/series.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
    MOST_VALUES = 1000000,
    MOST_MADE = 10000000
};

bool pc_count_made(const pc_yaml *yaml, const yaml_node_t *node, uint64_t *made) {
    ++*made;
    if (*made > MOST_MADE) {
        return PC_YAML_FAIL(yaml, node, "a suite may list or multiply at most %d values outside plain ranges",
                            MOST_MADE);
    }
    return true;
}

static bool check_fit(const pc_yaml *yaml, const yaml_node_t *node, pc_number number) {
    if (number < INT64_MIN || number > UINT64_MAX) {
        return PC_YAML_FAIL(yaml, node, "this makes a number that does not fit in 64 bits");
    }
    return true;
}

bool pc_check_count(const pc_yaml *yaml, const yaml_node_t *node, pc_number count) {
    if (count > MOST_VALUES) {
        return PC_YAML_FAIL(yaml, node, "this makes more than %d values for one parameter", MOST_VALUES);
    }
    return true;
}

static bool add_number(const pc_yaml *yaml, const yaml_node_t *node, pc_numbers *list, pc_number number) {
    if (!pc_check_count(yaml, node, list->count + 1) || !check_fit(yaml, node, number) ||
        !pc_count_made(yaml, node, list->made)) {
        return false;
    }
    *PC_PUSH(list->items, list->count) = number;
    return true;
}

bool pc_read_range(const pc_yaml *yaml, const yaml_node_t *node, pc_range *range) {
    const char *text = "";
    if (!pc_yaml_text(yaml, node, &text)) {
        return false;
    }
    if (!pc_parse_range(text, range)) {
        return PC_YAML_FAIL(yaml, node,
                            "'%s' is not a number or a rising range, such as 0..100 or 0..2^20/4096", text);
    }
    const pc_number steps = (range->last - range->first) / range->step;
    range->last = range->first + steps * range->step;
    return pc_check_count(yaml, node, steps + 1) && check_fit(yaml, node, range->first) &&
           check_fit(yaml, node, range->last);
}

static bool add_numbers(pc_yaml *yaml, const yaml_node_t *node, void *list) {
    pc_range range = {0};
    bool ok = pc_read_range(yaml, node, &range);
    for (pc_number number = range.first; ok && number <= range.last; number += range.step) {
        ok = add_number(yaml, node, list, number);
    }
    return ok;
}

static int compare_numbers(const void *left, const void *right) {
    const pc_number a = *(const pc_number *)left;
    const pc_number b = *(const pc_number *)right;
    return (a > b) - (a < b);
}

static void keep_distinct(pc_numbers *list) {
    qsort(list->items, list->count, sizeof *list->items, compare_numbers);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (kept == 0 || list->items[i] != list->items[kept - 1]) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}

/* Replaces the list with each of its numbers times, or plus, each number of the node. */
static bool cross(pc_yaml *yaml, const yaml_node_t *node, pc_numbers *list, bool multiply) {
    pc_numbers terms = {.made = list->made};
    pc_numbers result = {.made = list->made};
    bool ok = pc_yaml_each(yaml, node, add_numbers, &terms);
    if (ok && terms.count == 0) {
        ok = PC_YAML_FAIL(yaml, node, "the list is empty");
    }
    for (size_t i = 0; ok && i < list->count * terms.count; i++) {
        const pc_number a = list->items[i / terms.count];
        const pc_number b = terms.items[i % terms.count];
        pc_number number = a + b;
        if (multiply && __builtin_mul_overflow(a, b, &number)) {
            number = (pc_number)UINT64_MAX + 1;
        }
        ok = add_number(yaml, node, &result, number);
    }
    if (ok && result.items != NULL) {
        keep_distinct(&result);
    }
    free(terms.items);
    free(list->items);
    *list = result;
    return ok;
}

bool pc_read_products(pc_yaml *yaml, const yaml_node_t *node, pc_numbers *list) {
    const yaml_node_t *factors = NULL;
    const yaml_node_t *terms = NULL;
    const pc_yaml_field fields[] = {{"multiply", true, &factors}, {"add", false, &terms}, {0}};
    if (!pc_yaml_fields(yaml, node, fields) || !add_number(yaml, node, list, 1)) {
        return false;
    }
    if (factors->type != YAML_SEQUENCE_NODE) {
        return PC_YAML_FAIL(yaml, factors, "expected a list of factors, such as [[128, 256], 1..4]");
    }
    for (const int *item = factors->data.sequence.items.start; item < factors->data.sequence.items.top;
         item++) {
        if (!cross(yaml, yaml_document_get_node(&yaml->document, *item), list, true)) {
            return false;
        }
    }
    return terms == NULL || cross(yaml, terms, list, false);
}

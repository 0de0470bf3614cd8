/* The values that a suite lists for one parameter: single ones, `every`, ranges, and products of numbers. */
#include "base/memory.h"
#include "base/text.h"
#include "case/group.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_VALUES = 1000000
};

typedef struct numbers {
    pc_number *items;
    size_t count;
} numbers;

static bool add_number(const pc_yaml *yaml, const yaml_node_t *node, numbers *list, pc_number number) {
    if (list->count == MOST_VALUES) {
        return PC_YAML_FAIL(yaml, node, "this makes more than %d values", MOST_VALUES);
    }
    if (number > UINT64_MAX || number < INT64_MIN) {
        return PC_YAML_FAIL(yaml, node, "this makes a number that does not fit in 64 bits");
    }
    *PC_PUSH(list->items, list->count) = number;
    return true;
}

/* FIRST, FIRST..LAST or FIRST..LAST/STEP. */
static bool read_range(pc_yaml *yaml, const yaml_node_t *node, void *list) {
    const char *text = "";
    if (!pc_yaml_text(yaml, node, &text)) {
        return false;
    }
    char *copy = pc_format("%s", text);
    char *step_text = copy;
    strsep(&step_text, "/");
    char *dots = strstr(copy, "..");
    if (dots != NULL) {
        *dots = '\0';
    }
    pc_number first = 0;
    pc_number last = 0;
    pc_number step = 1;
    bool ok = pc_parse_number(copy, &first) &&
              pc_parse_number(dots != NULL ? pc_trim(dots + 2) : copy, &last) &&
              (step_text == NULL || (dots != NULL && pc_parse_number(step_text, &step))) && first <= last &&
              step > 0;
    free(copy);
    if (!ok) {
        return PC_YAML_FAIL(yaml, node,
                            "'%s' is not a number or a rising range, such as 0..100 or 0..2^20/4096", text);
    }
    for (pc_number number = first; ok && number <= last; number += step) {
        ok = add_number(yaml, node, list, number);
    }
    return ok;
}

static int compare_numbers(const void *left, const void *right) {
    const pc_number a = *(const pc_number *)left;
    const pc_number b = *(const pc_number *)right;
    return (a > b) - (a < b);
}

static void keep_distinct(numbers *list) {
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
static bool cross(pc_yaml *yaml, const yaml_node_t *node, numbers *list, bool multiply) {
    numbers terms = {0};
    numbers result = {0};
    bool ok = pc_yaml_each(yaml, node, read_range, &terms) &&
              (terms.count > 0 || PC_YAML_FAIL(yaml, node, "the list is empty"));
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

/* {multiply: [FACTORS, ...], add: TERMS} */
static bool read_products(pc_yaml *yaml, const yaml_node_t *node, numbers *list) {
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

typedef struct reading {
    pc_axis *axis;
    pc_case scratch;
} reading;

static bool add_value(const pc_yaml *yaml, const yaml_node_t *node, reading *state, const char *text) {
    pc_axis *axis = state->axis;
    if (axis->count == MOST_VALUES) {
        return PC_YAML_FAIL(yaml, node, "a parameter may list at most %d values", MOST_VALUES);
    }
    if (!pc_case_set(&state->scratch, axis->parameter, text, yaml->error) ||
        !pc_case_anchor(&state->scratch, yaml->path, yaml->error)) {
        return PC_YAML_FAIL_AT(yaml, node);
    }
    pc_listed *listed = PC_PUSH(axis->values, axis->count);
    listed->value = pc_case_get(&state->scratch, axis->parameter);
    if (listed->value.choice->form == PC_LENGTHS || listed->value.choice->form == PC_PATH) {
        pc_name printed = {""};
        pc_append_value(&state->scratch, axis->parameter, &printed);
        listed->text = pc_format("%s", printed.text);
    }
    return true;
}

static bool add_every_word(const pc_yaml *yaml, const yaml_node_t *node, reading *state) {
    const pc_parameter *parameter = state->axis->parameter;
    bool ok = parameter->choices->form == PC_WORD ||
              PC_YAML_FAIL(yaml, node, "%s takes numbers, so 'every' has no meaning here", parameter->name);
    for (const pc_choice *choice = parameter->choices; ok && choice->name != NULL; choice++) {
        ok = choice->form != PC_WORD || add_value(yaml, node, state, choice->name);
    }
    return ok;
}

static bool read_item(pc_yaml *yaml, const yaml_node_t *node, void *state) {
    const bool products = node->type == YAML_MAPPING_NODE;
    const char *text = "";
    if (!products && !pc_yaml_text(yaml, node, &text)) {
        return false;
    }
    if (strcasecmp(text, "every") == 0) {
        return add_every_word(yaml, node, state);
    }
    if (!products && (text[0] == '@' || strstr(text, "..") == NULL)) {
        return add_value(yaml, node, state, text);
    }
    numbers list = {0};
    bool ok = products ? read_products(yaml, node, &list) : read_range(yaml, node, &list);
    for (size_t i = 0; ok && i < list.count; i++) {
        ok = add_value(yaml, node, state, pc_print_number(list.items[i]).text);
    }
    free(list.items);
    return ok;
}

bool pc_axis_read(pc_yaml *yaml, const yaml_node_t *node, const pc_grammar *grammar, pc_axis *axis) {
    reading state = {.axis = axis};
    pc_case_init(&state.scratch, grammar);
    return pc_yaml_each(yaml, node, read_item, &state) &&
           (axis->count > 0 || PC_YAML_FAIL(yaml, node, "%s lists no value", axis->parameter->name));
}

void pc_axis_apply(const pc_axis *axis, size_t index, pc_case *target) {
    const pc_listed *listed = &axis->values[index];
    if (listed->text != NULL) {
        pc_case_set(target, axis->parameter, listed->text, NULL);
    } else {
        pc_case_put(target, axis->parameter, listed->value);
    }
}

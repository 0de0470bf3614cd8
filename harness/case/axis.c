/* The values that a suite lists for one parameter: single ones, `every`, ranges, and products of numbers. */
#include "case/axis.h"

#include "base/memory.h"
#include "case/series.h"

#include <stdlib.h>
#include <string.h>

typedef struct reading {
    pc_axis *axis;
    uint64_t *made;
    pc_case scratch;
} reading;

static bool add_value(const pc_yaml *yaml, const yaml_node_t *node, reading *state, const char *text) {
    pc_axis *axis = state->axis;
    if (!pc_check_count(yaml, node, axis->count + 1) || !pc_count_made(yaml, node, state->made)) {
        return false;
    }
    if (!pc_case_set(&state->scratch, axis->parameter, text, yaml->error) ||
        !pc_case_anchor(&state->scratch, yaml->path, yaml->error)) {
        return PC_YAML_FAIL_AT(yaml, node);
    }
    pc_listed *listed = PC_PUSH(axis->listed, axis->listed_count);
    listed->value = pc_case_get(&state->scratch, axis->parameter);
    listed->start = axis->count++;
    if (listed->value.choice->form == PC_LENGTHS || listed->value.choice->form == PC_PATH) {
        pc_name printed = {""};
        pc_append_value(&state->scratch, axis->parameter, &printed);
        listed->text = pc_format("%s", printed.text);
    }
    return true;
}

/* Plain numbers stay a range, whose size then costs nothing. */
static bool add_range(const pc_yaml *yaml, const yaml_node_t *node, reading *state) {
    pc_axis *axis = state->axis;
    pc_range range = {0};
    if (!pc_read_range(yaml, node, &range) ||
        !add_value(yaml, node, state, pc_print_number(range.first).text)) {
        return false;
    }
    pc_listed *listed = &axis->listed[axis->listed_count - 1];
    if (listed->value.choice->form == PC_NUMBER) {
        listed->step = (uint64_t)range.step;
        axis->count += (size_t)((range.last - range.first) / range.step);
        if (!pc_check_count(yaml, node, axis->count)) {
            return false;
        }
        if (!pc_case_set(&state->scratch, axis->parameter, pc_print_number(range.last).text, yaml->error)) {
            return PC_YAML_FAIL_AT(yaml, node);
        }
        return true;
    }
    bool ok = true;
    for (pc_number number = range.first + range.step; ok && number <= range.last; number += range.step) {
        ok = add_value(yaml, node, state, pc_print_number(number).text);
    }
    return ok;
}

static bool add_products(pc_yaml *yaml, const yaml_node_t *node, reading *state) {
    pc_numbers list = {.made = state->made};
    bool ok = pc_read_products(yaml, node, &list);
    for (size_t i = 0; ok && i < list.count; i++) {
        ok = add_value(yaml, node, state, pc_print_number(list.items[i]).text);
    }
    free(list.items);
    return ok;
}

static bool add_every_word(const pc_yaml *yaml, const yaml_node_t *node, reading *state) {
    const pc_parameter *parameter = state->axis->parameter;
    if (parameter->choices->form != PC_WORD) {
        return PC_YAML_FAIL(yaml, node, "%s takes numbers, so 'every' has no meaning here", parameter->name);
    }
    for (size_t i = 0; i < pc_every_count(parameter); i++) {
        if (!add_value(yaml, node, state, parameter->choices[i].name)) {
            return false;
        }
    }
    return true;
}

static bool read_item(pc_yaml *yaml, const yaml_node_t *node, void *state) {
    const char *text = "";
    if (node->type == YAML_MAPPING_NODE) {
        return add_products(yaml, node, state);
    }
    if (!pc_yaml_text(yaml, node, &text)) {
        return false;
    }
    if (strcasecmp(text, "every") == 0) {
        return add_every_word(yaml, node, state);
    }
    return pc_is_range(text) ? add_range(yaml, node, state) : add_value(yaml, node, state, text);
}

bool pc_axis_read(pc_yaml *yaml, const yaml_node_t *node, const pc_grammar *grammar, uint64_t *made,
                  pc_axis *axis) {
    reading state = {.axis = axis};
    state.made = made;
    pc_case_init(&state.scratch, grammar);
    if (!pc_yaml_each(yaml, node, read_item, &state)) {
        return false;
    }
    if (axis->count == 0) {
        return PC_YAML_FAIL(yaml, node, "%s lists no value", axis->parameter->name);
    }
    return true;
}

static const pc_listed *listed_at(const pc_axis *axis, size_t index) {
    if (axis->listed_count == axis->count) {
        return &axis->listed[index];
    }
    size_t low = 0;
    size_t high = axis->listed_count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        if (axis->listed[middle].start <= index) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return &axis->listed[low];
}

void pc_axis_apply(const pc_axis *axis, size_t index, pc_case *target) {
    const pc_listed *listed = listed_at(axis, index);
    if (listed->text != NULL) {
        pc_case_set(target, axis->parameter, listed->text, NULL);
    } else {
        pc_value value = listed->value;
        value.number += (pc_number)listed->step * (index - listed->start);
        pc_case_put(target, axis->parameter, value);
    }
}

void pc_axis_free(pc_axis *axis) {
    for (size_t i = 0; i < axis->listed_count; i++) {
        free(axis->listed[i].text);
    }
    free(axis->listed);
}

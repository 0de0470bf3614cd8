#include "ops/common/difference.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

pc_wrong_items pc_no_wrong_items(const pc_array *array, uint64_t length) {
    pc_wrong_items wrong = {.type = array->type, .damage = PC_CHANGED, .length = length};
    snprintf(wrong.array, sizeof wrong.array, "%s", array->name);
    return wrong;
}

pc_wrong_items pc_all_wrong_items(const pc_array *array, uint64_t length) {
    pc_wrong_items wrong = pc_no_wrong_items(array, length);
    wrong.count = length;
    wrong.last = length > 0 ? length - 1 : 0;
    wrong.more_pairs = true;
    return wrong;
}

void pc_add_item_pair(pc_wrong_items *wrong, pc_item_pair pair) {
    for (uint32_t i = 0; i < wrong->pair_count; i++) {
        if (wrong->pairs[i].expected == pair.expected && wrong->pairs[i].got == pair.got) {
            return;
        }
    }
    if (wrong->pair_count == PC_MOST_ITEM_PAIRS) {
        wrong->more_pairs = true;
        return;
    }
    wrong->pairs[wrong->pair_count++] = pair;
}

void pc_add_wrong_item(pc_wrong_items *wrong, uint64_t index, pc_item_pair pair) {
    if (wrong->count++ == 0) {
        wrong->first = index;
    }
    wrong->last = index;
    pc_add_item_pair(wrong, pair);
}

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

bool pc_widen_wrong_items(pc_wrong_items *wrong, const pc_wrong_items *other) {
    const pc_wrong_items before = *wrong;
    wrong->damage = (pc_damage)larger(wrong->damage, other->damage);
    wrong->length = larger(wrong->length, other->length);
    wrong->count = larger(wrong->count, other->count);
    wrong->first = other->first < wrong->first ? other->first : wrong->first;
    wrong->last = larger(wrong->last, other->last);
    wrong->more_pairs |= other->more_pairs;
    for (uint32_t i = 0; i < other->pair_count; i++) {
        pc_add_item_pair(wrong, other->pairs[i]);
    }
    return wrong->damage != before.damage || wrong->count != before.count || wrong->first != before.first ||
           wrong->last != before.last || wrong->more_pairs != before.more_pairs ||
           wrong->pair_count != before.pair_count;
}

void pc_clear_differences(pc_differences *found) {
    found->count = 0;
    found->unjudged = 0;
    found->map = (pc_map){0};
}

void pc_add_difference(pc_differences *found, const pc_wrong_items *wrong, const char *text) {
    pc_difference *added = &found->items[found->count++];
    added->wrong = *wrong;
    snprintf(added->text, sizeof added->text, "%s", text);
    added->wrong.in_first_text = strcmp(added->text, found->items[0].text) == 0;
}

/* An op that has counts lists them last. */
const pc_array *pc_counts_of(const pc_shape *shape) {
    const pc_array *last = &shape->arrays[shape->array_count - 1];
    return last->slot == offsetof(pc_call, count_out) ? last : NULL;
}

void pc_compare_counts(const pc_shape *shape, const int64_t *expected, const int64_t *got,
                       pc_differences *found) {
    const pc_array *counts = pc_counts_of(shape);
    if (counts == NULL || memcmp(expected, got, pc_array_bytes(counts)) == 0) {
        return;
    }
    pc_wrong_items wrong = pc_no_wrong_items(counts, counts->length);
    for (uint64_t i = 0; i < counts->length; i++) {
        if (got[i] != expected[i]) {
            pc_add_wrong_item(&wrong, i, (pc_item_pair){(uint64_t)expected[i], (uint64_t)got[i]});
        }
    }
    char text[128];
    snprintf(text, sizeof text, "wrong %scount: expected %" PRId64 ", got %" PRId64,
             wrong.first == 0 ? "" : "second ", expected[wrong.first], got[wrong.first]);
    pc_add_difference(found, &wrong, text);
}

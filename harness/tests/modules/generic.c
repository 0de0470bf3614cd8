/* Subjects for structs and computed iterators, written from docs/ops.md alone. `generic/right` is right,
 * unless the variable FAULT names one of the faults below. */
#include "primcheck/module.h"

#include <stdlib.h>
#include <string.h>

enum {
    WIDEST = 776,
    TORN_PLACE = 32
};

static bool has_fault(const char *name) {
    const char *fault = getenv("FAULT");
    return fault != NULL && strcmp(fault, name) == 0;
}

/* An array of items of any width. */
typedef struct array {
    uint8_t *start;
    size_t width;
    size_t stride;
} array;

static array output(void *start, pc_type type) {
    return (array){start, pc_type_bytes(type), pc_type_bytes(type)};
}

static array input(const void *start, pc_type type) {
    return output((void *)start, type);
}

static uint8_t *at(array items, uint64_t i) {
    return items.start + i * items.stride;
}

static uint64_t number_at(array items, uint64_t i) {
    uint64_t number = 0;
    memcpy(&number, at(items, i), items.width < 8 ? items.width : 8);
    return number;
}

static void make(uint8_t *item, size_t width, uint64_t number) {
    uint64_t words[WIDEST / 8];
    for (uint64_t j = 0; j < WIDEST / 8; j++) {
        words[j] = number * (1 + j * 0x9e3779b97f4a7c16);
    }
    memcpy(item, words, width);
}

static void move(array to, uint64_t place, array from, uint64_t i) {
    const size_t most = has_fault("first-8") ? 8 : has_fault("first-16") ? 16 : WIDEST;
    const size_t whole = has_fault("whole-vectors") && to.width > 16 ? to.width / 16 * 16 : to.width;
    memcpy(at(to, place), at(from, i), whole < most ? whole : most);
    if (has_fault("torn") && to.width > 8 && place == TORN_PLACE && i > 0) {
        memcpy(at(to, place) + to.width - 4, at(from, i - 1) + to.width - 4, 4);
    }
}

static void select_items(const pc_call *call) {
    const array in = input(call->items_in, call->item);
    const array out = output(call->items_out, call->item);
    /* As if each item took a power of two. For the first half of them, that stays inside the array. */
    const array padded = {in.start, in.width, (size_t)1 << (64 - __builtin_clzll(in.width - 1))};
    uint64_t count = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        /* As if it took the address of what the iterator gave it first. */
        const uint64_t from = has_fault("iterator-as-pointer") && call->through_iterator ? 0 : i;
        if (call->by_predicate ? number_at(in, i) % 2 != 0 : call->flags_in[i] != 0) {
            move(out, count++, has_fault("rounded-stride") && i < call->n / 2 ? padded : in, from);
        }
    }
    if (has_fault("past-count") && count < call->n && out.width > 8) {
        at(out, count)[out.width - 1] = 0;
    }
    if (has_fault("past-end") && call->n % 256 != 0 && out.width > 8) {
        make(at(out, call->n + 2), out.width, 1);
    }
    if (has_fault("changes-input") && call->n > 0 && in.width > 8) {
        at(in, call->n - 1)[in.width - 1] ^= 1;
    }
    *call->count_out = (int64_t)count;
}

static void scan(const pc_call *call) {
    const array in = input(call->items_in, call->item);
    const array out = output(call->items_out, call->item);
    uint64_t total = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        total += number_at(in, i);
        make(at(out, i), out.width, total);
        if (has_fault("adds-number-alone") && out.width > 8) {
            memcpy(at(out, i) + 8, at(in, i) + 8, out.width - 8);
        }
    }
}

static void sort(const pc_call *call) {
    const array keys = input(call->keys_in, call->key);
    const uint64_t compared = has_fault("compares-low-half") ? UINT32_MAX : UINT64_MAX;
    for (uint64_t i = 0; i < call->n; i++) {
        const uint64_t key = number_at(keys, i) & compared;
        uint64_t rank = 0;
        for (uint64_t j = 0; j < call->n; j++) {
            const uint64_t other = number_at(keys, j) & compared;
            rank += other < key || (other == key && j < i);
        }
        move(output(call->keys_out, call->key), rank, keys, i);
        if (call->value == PC_NONE) {
            continue;
        }
        const array values = input(call->values_in, call->value);
        const array sorted = output(call->values_out, call->value);
        move(sorted, rank, values, i);
        if (has_fault("leaves-rest-of-values") && values.width > 8) {
            memcpy(at(sorted, rank) + 8, at(values, rank) + 8, values.width - 8);
        }
    }
}

static const char *run(const pc_call *call) {
    (call->op == PC_SORT ? sort : call->op == PC_SCAN ? scan : select_items)(call);
    return NULL;
}

static bool is_taken(pc_type type) {
    return type == PC_NONE || type == PC_U32 || type >= PC_STRUCT12;
}

static const char *accept_plain_calls(const pc_call *call) {
    const bool plain = call->op == PC_SORT
                           ? !call->descending && !pc_call_has_window(call) && call->n <= 1100
                           : call->with == PC_SUM && !call->exclusive && !call->has_init && call->n <= 5000;
    const bool typed =
        is_taken(call->key) && is_taken(call->value) && is_taken(call->item) && call->item_out == call->item;
    return plain && typed ? NULL : "only short, plain calls";
}

static const char *accept_generic(const pc_call *call, pc_contract *contract) {
    contract->allows_structs = true;
    contract->allows_iterator = true;
    return accept_plain_calls(call);
}

/* Few combinations, as a library's adapter has: it is two parameters from any struct case of a suite. */
static const char *accept_one_struct(const pc_call *call, pc_contract *contract) {
    const char *reason = accept_generic(call, contract);
    const bool built = call->key == PC_U32 ? call->value == PC_NONE && !call->through_iterator
                                           : call->key == PC_STRUCT24 && call->value == PC_U32;
    return built && call->count == PC_I32 ? reason : "not built for these types";
}

static const char *accept_structs_alone(const pc_call *call, pc_contract *contract) {
    const char *reason = accept_generic(call, contract);
    return call->item == PC_STRUCT12 ? reason : "only struct12";
}

/* As it could be written before there were structs, when every type had a row in a table. */
static const char *accept_as_of_old(const pc_call *call, pc_contract *contract) {
    (void)contract;
    if (call->key > PC_U128 || call->value > PC_U128 || call->item > PC_U128 || call->item_out > PC_U128 ||
        call->end_bit > 8 * pc_type_bytes(call->key)) {
        abort();
    }
    return accept_plain_calls(call);
}

PC_SUBJECT("generic/right", PC_SORT | PC_SCAN | PC_SELECT, "", "", accept_generic, NULL, run);
PC_SUBJECT("generic/one-struct", PC_SORT, "", "", accept_one_struct, NULL, run);
PC_SUBJECT("generic/structs-alone", PC_SELECT, "", "", accept_structs_alone, NULL, run);
PC_SUBJECT("generic/old", PC_SORT | PC_SCAN | PC_SELECT, "", "", accept_as_of_old, NULL, run);
PC_SUBJECT("generic/no-accept", PC_SELECT, "", "", NULL, NULL, run);

PC_MODULE(BACKEND, 0, "cc", "", NULL)

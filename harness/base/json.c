#include "base/json.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>

const char *pc_json_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

uint64_t pc_json_count(const json_t *object, const char *key) {
    return (uint64_t)json_integer_value(json_object_get(object, key));
}

void pc_json_add(json_t *object, const char *key, uint64_t amount) {
    const uint64_t sum = pc_json_count(object, key) + amount;
    json_object_set_new(object, key, json_integer((json_int_t)sum));
}

json_t *pc_json_sorted(const json_t *array, int (*compare)(const void *left, const void *right)) {
    const size_t count = json_array_size(array);
    json_t **order = pc_allocate(count, sizeof(json_t *));
    for (size_t i = 0; i < count; i++) {
        order[i] = json_array_get(array, i);
    }
    qsort(order, count, sizeof(json_t *), compare);
    json_t *sorted = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append(sorted, order[i]);
    }
    free(order);
    return sorted;
}

json_t *pc_json_printable(const char *text) {
    char *copy = pc_format("%s", text != NULL ? text : "");
    pc_make_printable(copy);
    json_t *string = json_string(copy);
    free(copy);
    return string;
}

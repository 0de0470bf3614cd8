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

json_t *pc_json_printable(const char *text) {
    char *copy = pc_format("%s", text != NULL ? text : "");
    pc_make_printable(copy);
    json_t *string = json_string(copy);
    free(copy);
    return string;
}

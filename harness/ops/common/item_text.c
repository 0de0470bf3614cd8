/* How items and arrays are named in messages and files. */
#include "ops/common/arithmetic.h"
#include "ops/common/data.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

pc_item_text pc_print_item(pc_type type, pc_bits item) {
    pc_item_text printed;
    if (type == PC_U128) {
        snprintf(printed.text, sizeof printed.text, "0x%016" PRIx64 "%016" PRIx64, (uint64_t)(item >> 64),
                 (uint64_t)item);
    } else if (pc_is_struct(type) && item >> 64 != 0) {
        const pc_struct_reader damaged = pc_struct_behind(item);
        snprintf(printed.text, sizeof printed.text, "%" PRIu64 "(damaged from byte %" PRIu16 ": %" PRIx64 ")",
                 damaged.number, (uint16_t)damaged.bad_byte, damaged.hash);
    } else if (pc_is_nan(pc_encoding_of(type), item)) {
        snprintf(printed.text, sizeof printed.text, "nan(0x%" PRIx64 ")", (uint64_t)item);
    } else if (pc_type_is_float(type)) {
        snprintf(printed.text, sizeof printed.text, "%.*g", pc_types[type].digits, pc_to_double(type, item));
    } else {
        snprintf(printed.text, sizeof printed.text, "%s", pc_print_number(pc_to_integer(type, item)).text);
    }
    return printed;
}

pc_item_text pc_array_label(const pc_array *array) {
    const char *side = strrchr(array->name, '_');
    pc_item_text label;
    snprintf(label.text, sizeof label.text, "%s_%.*s", side + 1, (int)(side - array->name), array->name);
    return label;
}

/* A .npy file is refused with a cause, or its items are just the bytes that follow its header. */
#include "base/memory.h"
#include "tests/fuzz/target.h"

#include <stdlib.h>
#include <string.h>

static bool is_accepted(const uint8_t *bytes, size_t size, pc_column column) {
    const bool accepted = pc_parse_npy((const char *)bytes, size, &column, NULL);
    free(column.items);
    return accepted;
}

/* Whether they are the numbers of `width` bytes at `data`, which the column may have widened or narrowed. */
static bool has_items(const pc_column *column, const uint8_t *data, size_t width, bool big_endian) {
    const size_t kept = width < pc_type_bytes(column->type) ? width : pc_type_bytes(column->type);
    for (uint64_t i = 0; i < column->length; i++) {
        for (size_t b = 0; b < kept; b++) {
            if ((uint8_t)(item_at(column, i) >> 8 * b) !=
                data[i * width + (big_endian ? width - 1 - b : b)]) {
                return false;
            }
        }
    }
    return true;
}

static void require_items(const uint8_t *bytes, size_t size, const pc_column *column) {
    const size_t start = bytes[8] + 256 * (size_t)bytes[9] + (bytes[6] == 1 ? 10 : 12);
    const size_t width = column->length > 0 ? (size - start) / column->length : pc_type_bytes(column->type);
    REQUIRE(start <= size && width > 0 && start + column->length * width == size);
    REQUIRE(column->leeway == PC_ANY_INTEGER || width == pc_type_bytes(column->type));
    REQUIRE(has_items(column, bytes + start, width, false) ||
            (memchr(bytes, '>', start) != NULL && has_items(column, bytes + start, width, true)));
}

static void try_as(const uint8_t *bytes, size_t size, pc_type type, pc_leeway leeway) {
    const pc_column wanted = wanted_column(type, leeway);
    pc_column column = wanted;
    pc_error error;
    error.text[0] = '\0';
    if (pc_parse_npy((const char *)bytes, size, &column, &error)) {
        require_items(bytes, size, &column);
        uint8_t *longer = memcpy(pc_allocate(size + 1, 1), bytes, size);
        REQUIRE(!is_accepted(bytes, size - 1, wanted) && !is_accepted(longer, size + 1, wanted));
        free(longer);
    } else {
        REQUIRE(error.text[0] != '\0' && strlen(error.text) < 200);
    }
    free(column.items);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    for (pc_type type = PC_NONE + 1; type <= PC_U128; type++) {
        try_as(bytes, size, type, PC_SAME_TYPE);
    }
    try_as(bytes, size, PC_U32, PC_SAME_WIDTH);
    try_as(bytes, size, PC_U8, PC_ANY_INTEGER);
    try_as(bytes, size, PC_I64, PC_ANY_INTEGER);
    return 0;
}

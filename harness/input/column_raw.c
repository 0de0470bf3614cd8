/* Raw binary: the items as they lie in memory. */
#include "input/column.h"

#include "base/memory.h"
#include "input/type.h"

#include <inttypes.h>
#include <string.h>

bool pc_parse_raw(const char *bytes, size_t size, pc_column *column, pc_error *error) {
    const uint32_t item_bytes = pc_type_bytes(column->type);
    /* A column that is read has a type. NOLINTNEXTLINE(clang-analyzer-core.DivideZero) */
    if (size % item_bytes != 0) {
        return PC_FAIL(error, "its %zu bytes are not a whole number of %s items", size, column->type_name);
    }
    column->length = size / item_bytes;
    column->items = memcpy(pc_allocate(column->length, item_bytes), bytes, size);
    for (uint64_t i = 0; pc_is_struct(column->type) && i < column->length; i++) {
        const uint32_t bad_byte = pc_struct_behind(pc_get(column->items, column->type, i)).bad_byte;
        if (bad_byte != 0) {
            return PC_FAIL(
                error,
                "item %" PRIu64 " is no %s: its byte %" PRIu32
                " does not follow from its number; give the numbers alone, as text or a .npy of u64",
                i, column->type_name, bad_byte);
        }
    }
    return true;
}

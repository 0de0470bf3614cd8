/* NumPy's format, versions 1 to 3. */
#include "base/memory.h"
#include "input/column.h"
#include "input/type.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char magic[] = "\x93NUMPY";

enum {
    MOST_HEADER_BYTES = 65535,
    MOST_DIMENSIONS = 64, /* as in NumPy */
    LONGEST_SHOWN = 60
};

typedef struct layout {
    char kind; /* NumPy's letter: b, i, u, f, or V for bytes that it has no type for; or s for our structs */
    uint32_t item_bytes;
    bool big_endian;
    uint64_t length;
} layout;

bool pc_is_npy(const char *bytes, size_t size) {
    return size >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

static pc_bits read_bits(const char *bytes, uint32_t count, bool big_endian) {
    pc_bits bits = 0;
    for (uint32_t i = 0; i < count; i++) {
        bits = bits << 8 | (uint8_t)bytes[big_endian ? i : count - 1 - i];
    }
    return bits;
}

/* The header's dictionary without its spaces, and with one kind of quote. The caller frees it. */
static char *squeeze(const char *header, size_t size) {
    char *text = pc_allocate(size, 1);
    for (size_t i = 0, used = 0; i < size; i++) {
        if (!isspace((unsigned char)header[i])) {
            text[used++] = (char)(header[i] == '"' ? '\'' : header[i]);
        }
    }
    return text;
}

static const char *after(const char *header, const char *key) {
    const char *found = strstr(header, key);
    return found != NULL ? found + strlen(key) : "";
}

static bool read_struct_dtype(const char *dtype, layout *found) {
    for (const pc_choice *choice = pc_key_choices; choice->name != NULL; choice++) {
        const uint32_t bytes = pc_type_bytes(choice->code);
        char fields[64];
        snprintf(fields, sizeof fields, "[('number','<u8'),('rest','<u4',(%" PRIu32 ",))]", bytes / 4 - 2);
        if (pc_is_struct(choice->code) && strncmp(dtype, fields, strlen(fields)) == 0) {
            *found = (layout){.kind = 's', .item_bytes = bytes};
            return true;
        }
    }
    return false;
}

static bool read_dtype(const char *header, layout *found, pc_error *error) {
    static const char halves[] = "[('low','<u8'),('high','<u8')]";
    const char *dtype = after(header, "'descr':");
    if (strncmp(dtype, halves, strlen(halves)) == 0) {
        *found = (layout){.kind = 'u', .item_bytes = 16};
        return true;
    }
    if (read_struct_dtype(dtype, found)) {
        return true;
    }
    const char *widths = strlen(dtype) < 5 ? "" : dtype[2] == 'b' ? "1" : dtype[2] == 'f' ? "248" : "1248";
    const bool simple = widths[0] != '\0' && dtype[0] == '\'' && strchr("<>|=", dtype[1]) != NULL &&
                        strchr("biufV", dtype[2]) != NULL && strchr(widths, dtype[3]) != NULL &&
                        dtype[4] == '\'';
    if (dtype[0] == '\0') {
        return PC_FAIL(error, "its header has no dtype");
    }
    if (!simple) {
        const size_t length = strcspn(dtype, dtype[0] == '[' ? "]" : ",}");
        return PC_FAIL(error, "its dtype, %.*s, is not an integer or a float of up to 64 bits",
                       length < LONGEST_SHOWN ? (int)length : LONGEST_SHOWN, dtype);
    }
    *found = (layout){dtype[2], (uint32_t)(dtype[3] - '0'), dtype[1] == '>', 0};
    return true;
}

static bool read_shape(const char *header, layout *found, pc_error *error) {
    const char *at = after(header, "'shape':(");
    uint32_t long_sides = 0;
    bool ok = true;
    found->length = 1;
    for (uint32_t dimensions = 1; ok && isdigit((unsigned char)*at); dimensions++) {
        if (dimensions > MOST_DIMENSIONS) {
            return PC_FAIL(error, "its shape has more than %d dimensions", MOST_DIMENSIONS);
        }
        char *end = NULL;
        const uint64_t side = strtoull(at, &end, 10);
        ok = side <= INT64_MAX && !__builtin_mul_overflow(found->length, side, &found->length);
        long_sides += side > 1;
        at = end + strspn(end, "L,");
    }
    if (!ok || *at != ')') {
        return PC_FAIL(error, "its header has no valid shape");
    }
    if (long_sides >= 2 && strstr(header, "'fortran_order':True") != NULL) {
        return PC_FAIL(error,
                       "it is in Fortran order; save array.ravel() to say in which order its items lie");
    }
    return true;
}

static bool check_dtype(const layout *found, const pc_column *column, pc_error *error) {
    const pc_type type = column->type;
    /* Structs come whole, or as their numbers. */
    const bool whole_structs = found->kind == 's';
    const bool as_wide =
        found->item_bytes == (whole_structs ? pc_type_bytes(type) : pc_encoding_of(type).width / 8);
    const char *kinds = type == PC_BF16           ? "uV"
                        : pc_type_is_float(type)  ? "f"
                        : pc_type_is_signed(type) ? "i"
                                                  : "ubs";
    const bool fits = column->leeway == PC_ANY_INTEGER ? strchr("biu", found->kind) != NULL
                                                       : as_wide && (column->leeway == PC_SAME_WIDTH ||
                                                                     strchr(kinds, found->kind) != NULL);
    if (fits) {
        return true;
    }
    if (found->kind == 'V' && found->item_bytes != pc_type_bytes(PC_BF16)) {
        return PC_FAIL(error, "its items are bytes of no known type; save a view of them as integers");
    }
    const bool bits = column->leeway == PC_SAME_WIDTH || found->kind == 'b';
    const char *family = whole_structs        ? "struct"
                         : bits               ? "u"
                         : found->kind == 'V' ? "bf"
                                              : (char[]){found->kind, '\0'};
    const uint32_t width = whole_structs ? found->item_bytes : 8 * found->item_bytes;
    if (column->parameter == NULL) {
        return PC_FAIL(error, "it holds %s%" PRIu32 " items, not integers", family, width);
    }
    return PC_FAIL(error, "it holds %s%" PRIu32 " items, and the case has %s=%s; give %s=%s%" PRIu32, family,
                   width, column->parameter, column->type_name, column->parameter, family, width);
}

static bool read_items(const char *data, const layout *found, pc_column *column, pc_error *error) {
    if (!pc_column_has_room(column, found->length, error)) {
        return false;
    }
    if (found->kind == 's') {
        return pc_parse_raw(data, found->length * found->item_bytes, column, error);
    }
    column->length = found->length;
    column->items = pc_allocate(found->length, pc_type_bytes(column->type));
    const uint32_t width = 8 * found->item_bytes;
    for (uint64_t i = 0; i < found->length; i++) {
        pc_bits item = read_bits(data + i * found->item_bytes, found->item_bytes, found->big_endian);
        const bool negative = found->kind == 'i' && item > pc_ones(width - 1);
        const pc_bits size = negative ? -item & pc_ones(width) : item;
        if (column->leeway == PC_ANY_INTEGER && !pc_fit_integer(column->type, negative, size, &item)) {
            return PC_FAIL(error, "item %" PRIu64 ", %s%" PRIu64 ", does not fit %s", i, negative ? "-" : "",
                           (uint64_t)size, column->type_name);
        }
        pc_put(column->items, column->type, i, item);
    }
    return true;
}

bool pc_parse_npy(const char *bytes, size_t size, pc_column *column, pc_error *error) {
    if (!pc_is_npy(bytes, size)) {
        return PC_FAIL(error, "it does not begin as a .npy file does");
    }
    /* The magic, two bytes of version, the header's length in two bytes or four, and the header. */
    const uint32_t start = size > 6 && bytes[6] == 1 ? 10 : 12;
    const size_t header_bytes = size >= start ? (size_t)read_bits(bytes + 8, start - 8, false) : 0;
    if (size < start + header_bytes) {
        return PC_FAIL(error, "it ends within its header");
    }
    if (bytes[6] < 1 || bytes[6] > 3) {
        return PC_FAIL(error, "its format version is %d, and this primcheck reads 1 to 3", (uint8_t)bytes[6]);
    }
    if (header_bytes > MOST_HEADER_BYTES) {
        return PC_FAIL(error, "its header is longer than %d bytes", MOST_HEADER_BYTES);
    }
    char *header = squeeze(bytes + start, header_bytes);
    layout found;
    const bool ok = read_dtype(header, &found, error) && read_shape(header, &found, error) &&
                    check_dtype(&found, column, error);
    free(header);
    const size_t data_bytes = size - start - header_bytes;
    if (ok && (pc_bits)found.length * found.item_bytes != data_bytes) {
        return PC_FAIL(error, "its header says %" PRIu64 " items of %" PRIu32 " bytes, but %zu bytes follow",
                       found.length, found.item_bytes, data_bytes);
    }
    return ok && read_items(bytes + start + header_bytes, &found, column, error);
}

/* Text data is refused with a cause, or gives the same numbers in every type that holds them, with any line
 * ending, and after they have been printed. */
#include "base/memory.h"
#include "ops/common/arithmetic.h"
#include "ops/common/data.h"
#include "tests/fuzz/target.h"

#include <stdlib.h>
#include <string.h>

/* The column has no items if the text is refused. */
static pc_column parse(const char *text, pc_type type) {
    char *copy = pc_format("%s", text);
    pc_column column = wanted_column(type, PC_SAME_TYPE);
    uint64_t line = 0;
    pc_error error;
    error.text[0] = '\0';
    if (pc_parse_text(copy, &column, &line, &error)) {
        REQUIRE(column.length > 0 && column.length <= (strlen(text) + 1) / 2);
    } else {
        REQUIRE(error.text[0] != '\0' && strlen(error.text) < 500 && line <= strlen(text));
        column.length = 0;
    }
    free(copy);
    return column;
}

static void require_printable(const pc_column *column) {
    for (uint64_t i = 0; i < column->length; i++) {
        pc_bits again = 0;
        REQUIRE(pc_parse_item(pc_print_item(column->type, item_at(column, i)).text, column, &again, NULL));
        REQUIRE(again == item_at(column, i));
    }
}

static void require_same_numbers(const pc_column *integers, const pc_column *doubles) {
    REQUIRE(integers->length == doubles->length);
    for (uint64_t i = 0; i < integers->length; i++) {
        const pc_bits item = item_at(integers, i);
        const double nearest =
            integers->type == PC_U128 ? (double)item : (double)pc_to_integer(integers->type, item);
        REQUIRE(nearest == pc_to_double(PC_F64, item_at(doubles, i)));
    }
}

static void require_same_with_crlf(const char *text, const pc_column *column) {
    char *saved = pc_allocate(2 * strlen(text), 1);
    for (char *to = saved; *text != '\0'; text++) {
        to = *text == '\n' ? stpcpy(to, "\r\n") : mempcpy(to, text, 1);
    }
    const pc_column again = parse(saved, column->type);
    REQUIRE(again.length == column->length);
    for (uint64_t i = 0; i < again.length; i++) {
        REQUIRE(item_at(&again, i) == item_at(column, i));
    }
    free(again.items);
    free(saved);
}

/* A file with no telling name takes every way in: UTF-16, raw and .npy too. */
static void read_as_file(const uint8_t *bytes, size_t size) {
    char *path = pc_format(MEMORY_FOLDER "/%s", memory_file(bytes, size));
    pc_column column = wanted_column(PC_I16, PC_SAME_TYPE);
    pc_error error = {""};
    if (pc_read_column(path, &column, &error)) {
        REQUIRE(column.length <= (size + 1) / 2);
        require_printable(&column);
    } else {
        REQUIRE(strncmp(error.text, path, strlen(path)) == 0);
    }
    free(column.items);
    free(path);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = memcpy(pc_allocate(size, 1), bytes, size);
    const pc_column doubles = parse(text, PC_F64);
    for (pc_type type = PC_NONE + 1; type <= PC_U128; type++) {
        const pc_column column = parse(text, type);
        require_printable(&column);
        if (!pc_type_is_float(type) && column.length > 0 && doubles.length > 0) {
            require_same_numbers(&column, &doubles);
        }
        free(column.items);
    }
    require_same_with_crlf(text, &doubles);
    read_as_file(bytes, size);
    free(doubles.items);
    free(text);
    return 0;
}

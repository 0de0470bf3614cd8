/* Text files: from lines to words. */
#include "base/memory.h"
#include "input/column.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Brackets and quotes come with lists that a program printed, and with spreadsheets. */
#define SPACES " \t\v\f[]{}\""

typedef struct reading {
    pc_column *column;
    char separator; /* the first comma or semicolon of the file */
    pc_error *error;
} reading;

static bool add_item(reading *state, const char *word) {
    pc_column *column = state->column;
    pc_bits item = 0;
    if (!pc_parse_item(word, column, &item, state->error)) {
        return false;
    }
    column->items = pc_grow(column->items, column->length, pc_type_bytes(column->type));
    pc_store(column->items, pc_type_bytes(column->type), column->length++, item);
    return true;
}

/* 12,050 could be two numbers, but nobody writes 50 so beside 12. */
static bool has_thousands(const char *word, size_t length) {
    const char *digits = word + (word[0] == '-');
    const size_t count = strspn(digits, "0123456789");
    return count >= 1 && count < 3 && digits[0] != '0' && digits + count == word + length &&
           strncmp(word + length, ",0", 2) == 0 && strspn(word + length + 1, "0123456789") == 3;
}

static bool read_line(reading *state, char *at) {
    const uint64_t before = state->column->length;
    uint64_t separators = 0;
    for (at += strspn(at, SPACES); *at != '\0' && *at != '#'; at += strspn(at, SPACES)) {
        const size_t length = strcspn(at, SPACES ",;#");
        if (length == 0) {
            state->separator = (char)(state->separator != '\0' ? state->separator : *at);
            if (*at++ != state->separator) {
                return PC_FAIL(state->error,
                               "the file has both commas and semicolons; a decimal mark must be a point");
            }
            separators++;
            continue;
        }
        if (separators > 1 && state->column->length > before) {
            return PC_FAIL(state->error, "a number is missing before '%.*s'", length < 60 ? (int)length : 60,
                           at);
        }
        if (has_thousands(at, length)) {
            return PC_FAIL(state->error, "'%.*s' seems to be one number; write it without the comma",
                           (int)length + 4, at);
        }
        const char next = at[length];
        at[length] = '\0';
        if (!add_item(state, at)) {
            return false;
        }
        at += length;
        *at = next;
        separators = 0;
    }
    return true;
}

bool pc_parse_text(char *text, pc_column *column, uint64_t *line, pc_error *error) {
    reading state = {.column = column, .error = error};
    for (*line = 1; *text != '\0'; ++*line) {
        /* Files that were joined have one on a later line. */
        text += strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
        char *end = text + strcspn(text, "\r\n");
        char *next = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
        *end = '\0';
        if (!read_line(&state, text)) {
            return false;
        }
        text = next;
    }
    *line = 0;
    return column->length > 0 || PC_FAIL(error, "it holds no numbers");
}

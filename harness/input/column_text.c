/* Text files: from lines to words. */
#include "base/memory.h"
#include "input/column.h"

#include <ctype.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define DIGITS "0123456789"

/* Brackets and quotes come with lists that a program printed, and with spreadsheets. */
#define SPACES " \t\v\f[]{}\""

enum {
    LONGEST_SHOWN = 60
};

typedef struct reading {
    pc_column *column;
    char separator; /* the first comma or semicolon of the file */
    pc_error *error;
} reading;

static bool add_item(reading *state, const char *word) {
    pc_column *column = state->column;
    pc_bits item = 0;
    if (!pc_parse_item(word, column, &item, state->error) ||
        !pc_column_has_room(column, column->length + 1, state->error)) {
        return false;
    }
    column->items = pc_grow(column->items, column->length, pc_type_bytes(column->type));
    pc_store(column->items, pc_type_bytes(column->type), column->length++, item);
    return true;
}

/* A comma separates numbers, but not within quotes; and nobody writes 50 as it stands in 12,050, or a float
 * as 5 stands in 3,05. */
static bool has_inner_comma(const char *word, size_t length, char previous, bool is_float) {
    const char *digits = word + (word[0] == '-');
    const size_t before = strspn(digits, DIGITS);
    const bool joined =
        before > 0 && digits + before == word + length && strncmp(word + length, ",0", 2) == 0;
    const size_t after = joined ? strspn(word + length + 1, DIGITS) : 0;
    const bool grouped = after == 3 && before < 3 && digits[0] != '0';
    const bool in_list = previous == ',' || (joined && word[length + 1 + after] == ',');
    const bool decimal = after >= 2 && is_float && !in_list && (before == 1 || digits[0] != '0');
    return grouped || decimal || (previous == '"' && word[length] == ',');
}

/* Not so a spreadsheet's #N/A, which stands for a number. */
static bool begins_comment(const char *at) {
    return at[0] == '#' && !isupper((unsigned char)at[1]);
}

static int shown(size_t length) {
    return length < LONGEST_SHOWN ? (int)length : LONGEST_SHOWN;
}

static bool read_line(reading *state, char *line) {
    uint64_t cell = 0;
    uint64_t filled_cells = 0;
    for (char *at = line + strspn(line, SPACES); *at != '\0' && !begins_comment(at);
         at += strspn(at, SPACES)) {
        const size_t length = strcspn(at, SPACES ",;");
        if (length == 0) {
            state->separator = (char)(state->separator != '\0' ? state->separator : *at);
            if (*at++ != state->separator) {
                return PC_FAIL(state->error,
                               "the file has both commas and semicolons; a decimal mark must be a point");
            }
            cell++;
            continue;
        }
        if (cell > filled_cells) {
            return PC_FAIL(state->error, "a number is missing before '%.*s'", shown(length), at);
        }
        if (has_inner_comma(at, length, (char)(at > line ? at[-1] : 0),
                            pc_type_is_float(state->column->type))) {
            return PC_FAIL(
                state->error,
                "'%.*s' seems to be one number; write it with no comma, and a point for a decimal mark",
                shown(length + 1 + strspn(at + length + 1, DIGITS ".")), at);
        }
        const char next = at[length];
        at[length] = '\0';
        if (!add_item(state, at)) {
            return false;
        }
        at += length;
        *at = next;
        filled_cells = cell + 1;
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

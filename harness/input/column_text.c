/* Text files: a heading, and below it a table or a list in brackets. docs/cases.md has the rule. */
#include "base/memory.h"
#include "base/text.h"
#include "input/column.h"
#include "input/column_cell.h"
#include "input/type.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct reading {
    pc_column *column;
    pc_error *error;
    uint64_t line;
    char *heading; /* its last line */
    uint64_t heading_line;
    uint64_t heading_lines;
    uint64_t blank_line; /* the first one below a number */
    bool is_list;
    char separator; /* of the first row, */
    uint64_t width; /* and its cells */
    pc_marks marks;
    uint64_t doubtful_line;
    char doubtful_text[61];
} reading;

static bool fail_at(reading *self, uint64_t line) {
    self->line = line;
    return false;
}

/* One line on which the commas or spaces can only be separators speaks for the whole file. */
static void weigh_marks(reading *self, const char *line, char separator) {
    if (self->marks == PC_SEPARATORS || !(separator == ',' || (separator == ' ' && !self->is_list))) {
        return;
    }
    const pc_marks marks = pc_marks_in(line, separator);
    if (marks == PC_DOUBTFUL_MARKS && self->marks == PC_NO_MARKS) {
        self->doubtful_line = self->line;
        pc_append(self->doubtful_text, sizeof self->doubtful_text, "%.60s", line);
    }
    self->marks = marks != PC_NO_MARKS ? marks : self->marks;
}

static bool add_cells(reading *self, char *line, char separator) {
    pc_column *column = self->column;
    for (const char *cell; (cell = pc_next_cell(&line, separator)) != NULL;) {
        pc_bits item = 0;
        if (!pc_parse_item(cell, column, &item, self->error) ||
            !pc_column_has_room(column, column->length + 1, self->error)) {
            return false;
        }
        column->items = pc_grow(column->items, column->length, pc_type_bytes(column->type));
        pc_put(column->items, column->type, column->length++, item);
    }
    return true;
}

/* Holds the heading's last line against the first row, which has been read. */
static bool check_heading(reading *self) {
    if (self->separator == ' ') {
        /* A single column may be named "Sensor 1", but below its name "about 1" is a cell. */
        if ((self->width != 1 || self->heading_lines != 1) && !pc_is_words(self->heading, ' ')) {
            return PC_FAIL(self->error,
                           "'%.60s' has both words and numbers; if it is a heading, put '# ' in front",
                           self->heading);
        }
        return true;
    }
    const bool is_prose = strstr(self->heading, ", ") != NULL;
    uint64_t names = 0;
    for (char *rest = self->heading; pc_next_cell(&rest, self->separator) != NULL;) {
        names++;
    }
    self->marks = names > 1 && names == self->width && !is_prose ? PC_SEPARATORS : self->marks;
    if (names >= 2 && names != self->width) {
        return PC_FAIL(self->error, "the heading has %" PRIu64 " cells, and the first row %" PRIu64, names,
                       self->width);
    }
    return true;
}

static bool read_row(reading *self, char *line, char separator) {
    const uint64_t before = self->column->length;
    if (!add_cells(self, line, separator)) {
        return false;
    }
    const uint64_t width = self->column->length - before;
    if (width == 0) {
        return PC_FAIL(self->error, "the cells of this row are empty; fill them, or remove the row");
    }
    if (before == 0) {
        self->separator = separator;
        self->width = width;
        return self->heading == NULL || check_heading(self) || fail_at(self, self->heading_line);
    }
    if (width != self->width) {
        return PC_FAIL(self->error,
                       "this row has %" PRIu64 " cell%s, and the first has %" PRIu64
                       "; fill the table, or put a list that wraps in [ ]",
                       width, width == 1 ? "" : "s", self->width);
    }
    if (width > 1 && separator != self->separator) {
        return PC_FAIL(self->error, "this row has another separator than the first; a decimal mark must be a "
                                    "point, and digits must not be grouped");
    }
    if (width == 1 && self->blank_line != 0 && self->column->is_sheet) {
        pc_set_error(self->error, "a blank line in a single column is an empty cell; fill it, or remove it");
        return fail_at(self, self->blank_line);
    }
    return true;
}

static bool lacks_first_cell(const char *line) {
    return strchr(",;\t", line[0]) != NULL || strncmp(line, "\"\"", 2) == 0;
}

static bool read_line(reading *self, char *line) {
    const char *first = line + strspn(line, " \t");
    if (self->column->length == 0 && !self->is_list) {
        const char separator = pc_separator_of(line);
        const bool opens_list = strspn(first, "[{") > 0;
        const bool only_opens = opens_list && first[strspn(first, "[{ \t")] == '\0';
        if (!only_opens && pc_is_words(line, (char)(separator == ' ' ? ',' : separator))) {
            self->heading = line;
            self->heading_line = self->line;
            self->heading_lines++;
            return true;
        }
        if (self->heading != NULL && lacks_first_cell(self->heading)) {
            pc_set_error(self->error,
                         "the first cell is empty; fill it, or if that column is an index, save the table "
                         "without it, as with index=False in pandas");
            return fail_at(self, self->heading_line);
        }
        self->is_list = opens_list;
        if (self->heading != NULL) {
            pc_append(self->column->heading, sizeof self->column->heading, "%.60s", self->heading);
            self->column->heading_end = self->heading_line;
        }
    }
    weigh_marks(self, line, pc_separator_of(line));
    if (!self->is_list) {
        return read_row(self, line, pc_separator_of(line));
    }
    for (char *at = line; (at = strpbrk(at, PC_BRACKETS "\t")) != NULL;) {
        *at = ' ';
    }
    return add_cells(self, line, pc_separator_of(line));
}

/* A spreadsheet's #N/A is no comment: it stands for a number. */
static bool cut_comment(char *line) {
    for (char *at = line; (at = strchr(at, '#')) != NULL; at++) {
        if (!isupper((unsigned char)at[1]) && (at == line || strchr(" \t,;]}", at[-1]) != NULL)) {
            *at = '\0';
            return true;
        }
    }
    return false;
}

static bool read_lines(reading *self, char *text) {
    for (self->line = 1; *text != '\0'; self->line++) {
        /* Files that were joined have one on a later line. */
        char *line = text + (strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0);
        char *end = line + strcspn(line, "\r\n");
        /* Python's csv module ends lines with \r\r\n on Windows. */
        const size_t returns = end[0] != '\r' ? 0 : end[1] != '\r' ? 1 : 2;
        text = end[returns] == '\n' ? end + returns + 1 : end + (*end != '\0');
        *end = '\0';
        const bool has_comment = cut_comment(line);
        if (line[strspn(line, has_comment ? " \t" : " \f\v")] != '\0') {
            if (!read_line(self, line)) {
                return false;
            }
        } else if (!has_comment && self->column->length > 0 && self->blank_line == 0) {
            self->blank_line = self->line;
        }
    }
    self->line = 0;
    if (self->column->length == 0) {
        return PC_FAIL(self->error, "it holds no numbers");
    }
    return true;
}

/* Another error may follow from the doubt, or may be the real one, so both are told. */
static bool refuse_marks(reading *self, bool has_other_error) {
    pc_error other = {""};
    if (has_other_error && self->error != NULL) {
        pc_set_error(&other, ". If it separates numbers, see line %" PRIu64 ": %s", self->line,
                     self->error->text);
    }
    pc_set_error(self->error,
                 "in '%s', %s; write plain numbers such as 1234.5, with semicolons between columns%s",
                 self->doubtful_text,
                 strchr(self->doubtful_text, ',') != NULL ? "a comma could be a decimal mark or group digits"
                                                          : "a space could group digits",
                 other.text);
    return fail_at(self, self->doubtful_line);
}

bool pc_parse_text(char *text, pc_column *column, uint64_t *line, pc_error *error) {
    reading state = {.column = column, .error = error};
    bool ok = read_lines(&state, text);
    if (state.marks == PC_DOUBTFUL_MARKS) {
        ok = refuse_marks(&state, !ok);
    }
    column->width = state.width;
    *line = state.line;
    return ok;
}

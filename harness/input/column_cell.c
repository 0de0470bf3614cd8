#include "input/column_cell.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>

#define GROUPED(mark) "[1-9][0-9]{0,2}(" mark "[0-9]{3})+"
#define WITH_COMMA "([0-9]+|" GROUPED("[. ']") ")(,[0-9]+)?"
#define IN_LAKHS "[1-9][0-9]?(,[0-9]{2})+,[0-9]{3}"
#define SEVERAL(mark) GROUPED(mark) "(" mark GROUPED(mark) ")*"
#define WITH_POINT "([0-9]+|" SEVERAL("[, ']") "|" IN_LAKHS ")(\\.[0-9]*)?"
#define LOCAL_NUMBER "[-+]?(" WITH_COMMA "|" WITH_POINT ")(e[-+]?[0-9]+)?"

enum {
    LONGEST_NUMBER = 400
};

static regex_t local_number;

/* It may open a list or close one. With both brackets, as in [1,5], it is a list. */
static void compile_local_number(void) {
    regcomp(&local_number, "^([[{]*" LOCAL_NUMBER "|" LOCAL_NUMBER "[]}]*),*$",
            REG_EXTENDED | REG_ICASE | REG_NOSUB);
}

bool pc_is_local_number(const char *text) {
    static once_flag compiled = ONCE_FLAG_INIT;
    call_once(&compiled, compile_local_number);
    return strnlen(text, LONGEST_NUMBER) < LONGEST_NUMBER && regexec(&local_number, text, 0, NULL, 0) == 0;
}

pc_marks pc_marks_in(const char *line, char mark) {
    if (strchr(line, mark) == NULL) {
        return PC_NO_MARKS;
    }
    char *copy = pc_format("%s", line);
    pc_marks marks = PC_NO_MARKS;
    for (char *rest = copy; rest != NULL && marks != PC_SEPARATORS;) {
        char *piece = rest + strspn(rest, " ");
        rest = strstr(piece, (char[]){mark, ' ', '\0'});
        if (rest != NULL) {
            *rest++ = '\0';
        }
        const char *inner = strchr(pc_trim(piece), mark);
        if (inner != NULL && inner[strspn(inner, ",")] != '\0') {
            marks = pc_is_local_number(piece) ? PC_DOUBTFUL_MARKS : PC_SEPARATORS;
        }
    }
    free(copy);
    return marks;
}

char pc_separator_of(const char *line) {
    if (strchr(line, ';') != NULL) {
        return ';';
    }
    if (strchr(line, '\t') != NULL && strstr(line, ",\t") == NULL) {
        return '\t';
    }
    return strchr(line, ',') != NULL ? ',' : ' ';
}

char *pc_next_cell(char **rest, char separator) {
    char *cell = *rest + strspn(*rest, " ");
    if (cell[strspn(cell, (char[]){separator, ' ', '\t', '\0'})] == '\0') {
        return NULL;
    }
    char *end = cell;
    for (bool quoted = false; *end != '\0' && (quoted || *end != separator); end++) {
        quoted ^= *end == '"';
    }
    *rest = end + (*end != '\0');
    *end = '\0';
    cell = pc_trim(cell);
    const size_t length = strlen(cell);
    if (length >= 2 && cell[0] == '"' && cell[length - 1] == '"') {
        cell[length - 1] = '\0';
        return pc_trim(cell + 1);
    }
    return cell;
}

static bool begins_with_digit(const char *text) {
    const bool is_full_width = strncmp(text, "\uff10", 3) >= 0 && strncmp(text, "\uff19", 3) <= 0;
    return isdigit((unsigned char)*text) || is_full_width;
}

static bool is_word(const char *cell) {
    static const char *const missing[] = {"NA", "<NA>", "N/A", "NULL", "None", "missing", "-", "--", "?"};
    for (size_t i = 0; i < PC_COUNT(missing); i++) {
        if (strcasecmp(cell, missing[i]) == 0) {
            return false;
        }
    }
    const char *first = cell;
    while (*first != '\0' && !isalpha((unsigned char)*first) && !begins_with_digit(first)) {
        first++;
    }
    char *end = NULL;
    (void)strtod(first, &end);
    const bool is_nan_or_infinity = end > first && !isalnum((unsigned char)*end) && *end != '_';
    return cell[0] != '#' && !begins_with_digit(first) && !is_nan_or_infinity;
}

bool pc_is_words(const char *line, char separator) {
    char *copy = pc_format("%s", line);
    char *rest = copy;
    const char *cell = pc_next_cell(&rest, separator);
    while (cell != NULL && is_word(cell)) {
        cell = pc_next_cell(&rest, separator);
    }
    const bool all = cell == NULL;
    free(copy);
    return all;
}

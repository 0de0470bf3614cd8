#include "triage/repro/code.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    INDENT = 4
};

static void append(pc_code *code, const char *text, const char *end) {
    char *longer = pc_format("%s%s%s", pc_lines_of(code), text, end);
    free(code->text);
    *code = (pc_code){longer, strlen(longer)};
}

void pc_add(pc_code *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *lines = NULL;
    if (vasprintf(&lines, format, arguments) < 0) {
        pc_run_short("host memory");
    }
    va_end(arguments);
    append(code, lines, "\n");
    free(lines);
}

void pc_add_code(pc_code *code, const pc_code *more) {
    append(code, pc_lines_of(more), "");
}

void pc_add_gap(pc_code *code) {
    if (code->length > 1 && strchr("\n{", code->text[code->length - 2]) == NULL) {
        append(code, "", "\n");
    }
}

const char *pc_lines_of(const pc_code *code) {
    return code->text != NULL ? code->text : "";
}

void pc_code_free(pc_code *code) {
    free(code->text);
    *code = (pc_code){0};
}

static bool is_in_name(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

/* The strings of a reproducer hold no quote. */
static size_t string_length(const char *quote) {
    const size_t inside = strcspn(quote + 1, "\"\n");
    return inside + 1 + (quote[inside + 1] == '"');
}

static const char *find_name(const char *text, const char *name) {
    const size_t length = strlen(name);
    for (const char *at = text; *at != '\0';) {
        if (strncmp(at, name, length) == 0 && !is_in_name(at[length]) &&
            (at == text || !is_in_name(at[-1]))) {
            return at;
        }
        at += strncmp(at, "//", 2) == 0 ? strcspn(at, "\n") : *at == '"' ? string_length(at) : 1;
    }
    return NULL;
}

bool pc_mentions(const char *text, const char *name) {
    return find_name(text, name) != NULL;
}

void pc_wrap_name(pc_code *code, const char *name, const char *function) {
    pc_code result = {0};
    const char *rest = pc_lines_of(code);
    for (const char *at; (at = find_name(rest, name)) != NULL; rest = at + strlen(name)) {
        char *part = pc_format("%.*s%s(%s", (int)(at - rest), rest, function, name);
        append(&result, part, ")");
        free(part);
    }
    append(&result, rest, "");
    pc_code_free(code);
    *code = result;
}

/* The space at which to break a line that is longer than `room`: after a comma if there is one, and never in
 * a string. 0 if there is none. */
static size_t find_break(const char *line, size_t room, bool comment) {
    size_t after_comma = 0;
    size_t anywhere = 0;
    for (size_t at = 1; at <= room; at += !comment && line[at] == '"' ? string_length(line + at) : 1) {
        anywhere = line[at] == ' ' ? at : anywhere;
        after_comma = line[at] == ' ' && line[at - 1] == ',' ? at : after_comma;
    }
    return !comment && after_comma > room / 2 ? after_comma : anywhere;
}

static void put_wrapped(FILE *stream, const char *line, size_t length, size_t indent) {
    const bool comment = strncmp(line, "//", 2) == 0;
    const char *lead = "";
    for (;;) {
        const size_t room = PC_CODE_WIDTH - indent - strlen(lead);
        const size_t cut = length > room ? find_break(line, room, comment) : 0;
        fprintf(stream, "%*s%s%.*s\n", length > 0 ? (int)indent : 0, "", lead, (int)(cut > 0 ? cut : length),
                line);
        if (cut == 0) {
            return;
        }
        line += cut + 1;
        length -= cut + 1;
        lead = comment ? "// " : "    ";
    }
}

void pc_lay_out(FILE *stream, const pc_code *code) {
    size_t depth = 0;
    for (const char *line = pc_lines_of(code); *line != '\0';) {
        const size_t length = strcspn(line, "\n");
        depth -= line[0] == '}';
        put_wrapped(stream, line, length, line[0] == '#' ? 0 : depth * INDENT);
        depth += length > 0 && line[length - 1] == '{';
        line += length + 1;
    }
}

size_t pc_count_lines(const char *text) {
    size_t count = 0;
    for (const char *at = strchr(text, '\n'); at != NULL; at = strchr(at + 1, '\n')) {
        count++;
    }
    return count;
}

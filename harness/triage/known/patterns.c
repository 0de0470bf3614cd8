#include "triage/known/patterns.h"

#include "base/memory.h"
#include "base/redact.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_BYTES = 1000, /* of a fault's text, since a result cuts all but its first soon after that */
    MOST_NUMBERS = 64  /* any further ones count as varying */
};

/* A pattern is trimmed when it is read, and some keys take nothing but ASCII. So `?` stands for the rest. */
static void put_character(FILE *pattern, char character, bool at_end) {
    if (strchr("*[(\\", character) != NULL) {
        fputc('\\', pattern);
    }
    const bool plain = (character > ' ' && character <= '~') || (character == ' ' && !at_end);
    fputc(plain ? character : '?', pattern);
}

static json_t *literal(const char *text, bool is_name) {
    char *written = NULL;
    size_t bytes = 0;
    FILE *pattern = open_memstream(&written, &bytes);
    for (const char *at = text; *at != '\0'; at++) {
        if (is_name && (strchr(" ,<>=", *at) != NULL || strncmp(at, "..", 2) == 0)) {
            fputc('?', pattern);
        } else {
            put_character(pattern, *at, at == text || at[1] == '\0');
        }
    }
    fclose(pattern);
    json_t *string = json_string(text[0] != '\0' ? written : "!(?*)");
    free(written);
    return string;
}

json_t *pc_pattern_for_name(const char *name) {
    return literal(name, true);
}

json_t *pc_pattern_for_text(const char *text) {
    return literal(text, false);
}

static bool is_in_word(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

/* Of the number that starts here, or 0. A digit in a name is none, and nor is the number of a source line. */
static size_t number_length(const char *text, const char *at) {
    if (!isdigit((unsigned char)at[*at == '-']) || (at > text && (is_in_word(at[-1]) || at[-1] == ':'))) {
        return 0;
    }
    const char *end = at + 1;
    while (is_in_word(*end) || ((*end == '.' || (end[-1] == 'e' && (*end == '+' || *end == '-'))) &&
                                isdigit((unsigned char)end[1]))) {
        end++;
    }
    return (size_t)(end - at);
}

/* Another run may have another address, and another thread may come first. */
static bool is_unsteady(const char *text, const char *number) {
    static const char *const words[] = {"thread ", "block ", "lane ", "wave "};
    for (size_t i = 0; i < PC_COUNT(words); i++) {
        const size_t length = strlen(words[i]);
        if ((size_t)(number - text) >= length && strncmp(number - length, words[i], length) == 0) {
            return true;
        }
    }
    return strncmp(number, "0x", 2) == 0;
}

/* Of what base/redact.h may have put here, or 0. */
static size_t redaction_length(const char *at) {
    size_t length = *at == '~' || *at == '$';
    while (*at == '$' && is_in_word(at[length])) {
        length++;
    }
    return strncmp(at, PC_REDACTED, strlen(PC_REDACTED)) == 0 ? strlen(PC_REDACTED) : length;
}

static bool names_source_line(const char *line) {
    for (const char *at = line; *at != '\0' && *at != '\n'; at++) {
        if (*at == ':' && isdigit((unsigned char)at[1])) {
            return true;
        }
    }
    return false;
}

/* The lines that a pattern quotes, with an empty one for each stretch that it leaves out between them. Sets
 * `cut` if the last is not whole. */
static char *quoted_lines(const char *text, bool *cut) {
    char *kept = pc_allocate(MOST_BYTES + 2, 1);
    char *end = kept;
    bool left_out = false;
    *cut = false;
    for (const char *line = text; *line != '\0' && line < text + MOST_BYTES;) {
        const size_t length = strcspn(line, "\n");
        const size_t room = MOST_BYTES - (size_t)(line - text);
        const bool quoted = line == text || names_source_line(line);
        if (quoted) {
            end = stpcpy(end, line == text ? "" : left_out ? "\n\n" : "\n");
            end = mempcpy(end, line, length < room ? length : room);
            *cut = length > room;
        }
        left_out = !quoted;
        line += length + (line[length] == '\n');
    }
    return kept;
}

char *pc_pattern_for_fault(const char *text, uint64_t varying, bool redacted) {
    bool cut = false;
    char *lines = quoted_lines(text, &cut);
    char *written = NULL;
    size_t bytes = 0;
    FILE *pattern = open_memstream(&written, &bytes);
    uint32_t numbers = 0;
    for (const char *at = lines; *at != '\0';) {
        const size_t number = number_length(lines, at);
        const size_t hidden = redacted ? redaction_length(at) : 0;
        if (number > 0) {
            const bool varies = numbers >= MOST_NUMBERS || (varying >> numbers & 1) || is_unsteady(lines, at);
            fprintf(pattern, "%.*s", varies ? 1 : (int)number, varies ? "*" : at);
            numbers++;
        } else if (hidden > 0) {
            fputc('*', pattern);
        } else if (*at == '\n') {
            fputs(at == lines ? "?" : at[-1] == '\n' ? "*\n" : "\n", pattern);
        } else {
            put_character(pattern, *at, at == lines);
        }
        at += number > 0 ? number : hidden > 0 ? hidden : 1;
    }
    fputs(cut ? "*" : "?(\n*)", pattern);
    fclose(pattern);
    free(lines);
    return written;
}

/* Moves past the next number, and returns its length; 0 at the end. */
static size_t next_number(const char *text, const char **at) {
    while (**at != '\0' && number_length(text, *at) == 0) {
        ++*at;
    }
    const size_t length = **at != '\0' ? number_length(text, *at) : 0;
    *at += length;
    return length;
}

uint64_t pc_differing_numbers(const char *a, const char *b) {
    bool cut = false;
    char *lines[] = {quoted_lines(a, &cut), quoted_lines(b, &cut)};
    const char *at[] = {lines[0], lines[1]};
    uint64_t differing = 0;
    for (uint32_t i = 0; i < MOST_NUMBERS; i++) {
        const size_t length = next_number(lines[0], &at[0]);
        const bool same =
            length == next_number(lines[1], &at[1]) && memcmp(at[0] - length, at[1] - length, length) == 0;
        differing |= (uint64_t)!same << i;
    }
    free(lines[0]);
    free(lines[1]);
    return differing;
}

/* The C++ library's demangler refuses symbols of over 1,024 bytes, which CUB's often are. Only the parts of
 * the name are needed here, so this reads those and skips the rest. What it cannot follow matches nothing. */
#include "sim/detect/function.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_NAME_BYTES = 1024
};

static const char digits[] = "0123456789";

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Each of these functions takes the start of something, and returns its end, or that of a broken symbol. */

/* An identifier has its length before it. */
static const char *skip_identifier(const char *at) {
    char *start = NULL;
    const size_t length = strtoul(at, &start, 10);
    return start + strnlen(start, length);
}

static const char *skip_past(const char *at, char last) {
    at = strchrnul(at, last);
    return at + (*at != '\0');
}

/* S refers to an earlier part of the symbol, or to one of the C++ library. */
static const char *skip_substitution(const char *at) {
    return islower((unsigned char)at[1]) ? at + 2 : skip_past(at, '_');
}

static const char *skip_group(const char *at, unsigned depth);

/* For the next piece of a list of template arguments. */
static const char *skip_piece(const char *at, unsigned depth) {
    if (isdigit((unsigned char)*at)) {
        return skip_identifier(at);
    }
    if (*at == 'S') {
        return skip_substitution(at);
    }
    if (*at == 'T' || *at == 'A' || starts_with(at, "Dv") || starts_with(at, "DF") || starts_with(at, "Ut")) {
        return skip_past(at, '_');
    }
    if (starts_with(at, "Ul")) {
        return skip_past(skip_group(at + 1, depth), '_');
    }
    if (*at == 'L' && !starts_with(at, "L_Z")) {
        /* A constant: its type, its value and an E. */
        at = skip_piece(at + 1, depth + 1);
        return skip_past(*at == 'I' ? skip_group(at, depth) : at, 'E');
    }
    if (starts_with(at, "L_Z")) {
        return skip_group(at + 2, depth);
    }
    if (strchr("NIJXFZ", *at) != NULL) {
        return skip_group(at, depth);
    }
    return at + (*at == 'D' && at[1] != '\0' ? 2 : 1);
}

/* A letter opens a group, and an E closes it. */
static const char *skip_group(const char *at, unsigned depth) {
    for (at += *at != '\0'; *at != '\0' && *at != 'E';) {
        at = depth < MOST_NAME_BYTES ? skip_piece(at, depth + 1) : at + strlen(at);
    }
    return at + (*at != '\0');
}

static void add_part(char *name, const char *part, size_t length) {
    const size_t used = strlen(name);
    (void)snprintf(name + used, MOST_NAME_BYTES - used, "::%.*s", (int)length, part);
}

/* Writes each part with "::" before it. `at` follows the symbol's _Z. */
static bool read_name(const char *at, char *name) {
    at += strspn(at, "Z");
    const bool nested = *at == 'N';
    at += nested ? 1 + strspn(at + 1, "rVKRO") : 0;
    do {
        at += *at == 'L'; /* static */
        const char *end = at + strnlen(at, 2);
        if (isdigit((unsigned char)*at)) {
            end = skip_identifier(at);
            at += strspn(at, digits);
            add_part(name, at, end > at ? (size_t)(end - at) : 0);
        } else if (*at == 'I') {
            end = skip_group(at, 0);
        } else if (*at == 'B') {
            end = skip_identifier(at + 1);
        } else if (starts_with(at, "St")) {
            add_part(name, "std", 3);
        } else if (starts_with(at, "cl") || starts_with(at, "ix")) {
            add_part(name, *at == 'c' ? "operator()" : "operator[]", strlen("operator()"));
        } else {
            return false;
        }
        at = end;
    } while (nested && *at != 'E');
    return true;
}

bool pc_sim_is_function(const char *symbol, const char *name) {
    char whole[MOST_NAME_BYTES] = "";
    if (!starts_with(symbol, "_Z")) {
        add_part(whole, symbol, starts_with(symbol, "operator") ? strlen(symbol) : strcspn(symbol, "<"));
    } else if (!read_name(symbol + 2, whole)) {
        return false;
    }
    const size_t length = strlen(whole);
    return length >= strlen(name) + 2 && strcmp(whole + length - strlen(name), name) == 0 &&
           whole[length - strlen(name) - 1] == ':';
}

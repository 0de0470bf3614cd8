#include "result/scanner.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static char *skip_spaces(char *at) {
    while (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\n') {
        at++;
    }
    return at;
}

/* Takes a string of printable ASCII and line breaks, as nearly all are. Returns what follows it, or NULL. */
static char *read_plain_text(char *start, pc_scanned *read) {
    char *text = start + 1;
    char *end = strchrnul(text, '"');
    uint8_t unusual = *end == '\0';
    uint8_t escaped = 0;
    /* Without branches, so that the compiler takes many bytes at once. */
    for (const char *at = text; at < end; at++) {
        escaped |= (uint8_t)(*at == '\\');
        unusual |= (uint8_t)(((uint8_t)(*at - ' ') > '~' - ' ') | ((*at == '\\') & (at[1] != 'n')));
    }
    if (unusual) {
        return NULL;
    }
    *end = '\0';
    char *to = escaped ? strchr(text, '\\') : end;
    for (const char *from = to; from < end;) {
        const size_t length = (size_t)(strchrnul(from + 2, '\\') - (from + 2));
        *to = '\n';
        memmove(to + 1, from + 2, length);
        to += length + 1;
        from += length + 2;
    }
    *to = '\0';
    *read = (pc_scanned){true, JSON_STRING, .text = text, .length = (size_t)(to - text)};
    return end + 1;
}

/* Takes a number that is whole, and too short to overflow. */
static char *read_plain_count(char *start, pc_scanned *read) {
    const size_t digits = *start == '0' ? 1 : strspn(start, "0123456789");
    if (digits == 0 || digits > 18 || (start[digits] != ',' && start[digits] != '}')) {
        return NULL;
    }
    const uint64_t number = strtoull(start, NULL, 10);
    *read = (pc_scanned){true, JSON_INTEGER, .number = number, .real = (double)number};
    return start + digits;
}

/* The two common forms are read directly, for speed, and all else by Jansson. */
static char *read_value(char *start, pc_scanned *read, pc_error *error) {
    char *end = *start == '"' ? read_plain_text(start, read) : read_plain_count(start, read);
    if (end != NULL) {
        return end;
    }
    json_error_t problem;
    json_t *json = json_loads(start, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &problem);
    if (json == NULL) {
        pc_set_error(error, "%s", problem.text);
        return NULL;
    }
    *read = (pc_scanned){.given = !json_is_null(json),
                         .type = json_is_false(json) ? JSON_TRUE : json_typeof(json),
                         .length = json_string_length(json),
                         .number = (uint64_t)json_integer_value(json) + json_is_true(json),
                         .real = json_number_value(json),
                         .tree = json_is_array(json) || json_is_object(json) ? json_incref(json) : NULL};
    if (json_is_string(json)) {
        /* Decoding never lengthens a string. */
        read->text = memcpy(start, json_string_value(json), read->length + 1);
        pc_make_printable(read->text);
    } else if (json_is_object(json)) {
        read->text = start;
        read->length = (size_t)problem.position;
    }
    json_decref(json);
    return start + problem.position;
}

/* Returns what follows the member, or NULL. */
static char *read_member(char *at, const pc_member *members, size_t count, pc_scanned *values,
                         pc_error *error) {
    pc_scanned name;
    at = read_value(at, &name, error);
    if (at == NULL) {
        return NULL;
    }
    json_decref(name.tree);
    at = skip_spaces(at);
    if (name.type != JSON_STRING || *at != ':') {
        pc_set_error(error, "expected a member's name and ':'");
        return NULL;
    }
    size_t index = 0;
    while (index < count &&
           (name.text[0] != members[index].name[0] || strcmp(name.text, members[index].name) != 0)) {
        index++;
    }
    pc_scanned value = {0};
    at = read_value(skip_spaces(at + 1), &value, error);
    json_decref(index < count ? values[index].tree : value.tree);
    if (index < count) {
        values[index] = value;
    }
    return at;
}

static bool check_member(const pc_member *member, const pc_scanned *value, pc_error *error) {
    if (!value->given) {
        if (member->required) {
            return PC_FAIL(error, "'%s' is missing", member->name);
        }
        return true;
    }
    if (value->type != member->type && (value->type != JSON_INTEGER || member->type != JSON_REAL)) {
        return PC_FAIL(error, "'%s' has the wrong kind of value", member->name);
    }
    return true;
}

bool pc_scan_members(char *line, const pc_member *members, size_t count, pc_scanned *values,
                     pc_error *error) {
    char *at = skip_spaces(line);
    char opening = '{';
    while (*at == opening) {
        at = read_member(skip_spaces(at + 1), members, count, values, error);
        if (at == NULL) {
            return false;
        }
        at = skip_spaces(at);
        opening = ',';
    }
    if (opening != ',' || *at != '}' || *skip_spaces(at + 1) != '\0') {
        return PC_FAIL(error, "expected one whole JSON object");
    }
    for (size_t i = 0; i < count; i++) {
        if (!check_member(&members[i], &values[i], error)) {
            return false;
        }
    }
    return true;
}

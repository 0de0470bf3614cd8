#include "result/scanner.h"

#include "base/text.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

typedef enum member {
    SUBJECT,
    CASE,
    BACKEND,
    STATUS,
    DEVICE,
    DIGEST,
    CHECK,
    DETAIL,
    MAP,
    MAP_ITEMS,
    REPEATS,
    SHORT_OF_MEMORY,
    FILE_DIGEST,
    MEMBER_COUNT
} member;

static const struct {
    const char *name;
    json_type type;
} members[MEMBER_COUNT] = {
    {"subject", JSON_STRING},     {"case", JSON_STRING},     {"backend", JSON_STRING},
    {"status", JSON_STRING},      {"device", JSON_INTEGER},  {"digest", JSON_STRING},
    {"check", JSON_STRING},       {"detail", JSON_STRING},   {"map", JSON_STRING},
    {"map_items", JSON_INTEGER},  {"repeats", JSON_INTEGER}, {"short_of_memory", JSON_TRUE},
    {"file_digest", JSON_STRING},
};

typedef struct value {
    bool given;
    json_type type; /* JSON_TRUE for either truth */
    char *text;
    size_t length;
    uint64_t number;
} value;

static char *skip_spaces(char *at) {
    while (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\n') {
        at++;
    }
    return at;
}

/* Takes a string of printable ASCII and line breaks, as nearly all are. Returns what follows it, or NULL. */
static char *read_plain_text(char *start, value *read) {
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
    *read = (value){true, JSON_STRING, text, (size_t)(to - text), 0};
    return end + 1;
}

static char *read_value(char *start, value *read, pc_error *error) {
    char *end = *start == '"' ? read_plain_text(start, read) : NULL;
    if (end != NULL) {
        return end;
    }
    const size_t digits = strspn(start, "0123456789");
    if (digits > 0 && (start[digits] == ',' || start[digits] == '}')) {
        *read = (value){true, JSON_INTEGER, .number = strtoull(start, NULL, 10)};
        return start + digits;
    }
    json_error_t problem;
    json_t *json = json_loads(start, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &problem);
    if (json == NULL) {
        pc_set_error(error, "%s", problem.text);
        return NULL;
    }
    *read = (value){!json_is_null(json), json_is_false(json) ? JSON_TRUE : json_typeof(json), start,
                    json_string_length(json), (uint64_t)json_integer_value(json) + json_is_true(json)};
    if (json_is_string(json)) {
        /* Decoding never lengthens a string. */
        pc_make_printable(memcpy(start, json_string_value(json), read->length + 1));
    }
    json_decref(json);
    return start + problem.position;
}

static bool read_members(char *at, value *values, pc_error *error) {
    char opening = '{';
    for (; *(at = skip_spaces(at)) == opening; opening = ',') {
        value name;
        value unknown;
        if ((at = read_value(skip_spaces(at + 1), &name, error)) == NULL) {
            return false;
        }
        if (name.type != JSON_STRING || *(at = skip_spaces(at)) != ':') {
            return PC_FAIL(error, "expected a member's name and ':'");
        }
        size_t index = 0;
        while (index < MEMBER_COUNT &&
               (name.text[0] != members[index].name[0] || strcmp(name.text, members[index].name) != 0)) {
            index++;
        }
        at = read_value(skip_spaces(at + 1), index < MEMBER_COUNT ? &values[index] : &unknown, error);
        if (at == NULL) {
            return false;
        }
    }
    return (opening == ',' && *at == '}' && *skip_spaces(at + 1) == '\0') ||
           PC_FAIL(error, "expected one whole JSON object");
}

static bool check_member(member index, value *self, pc_error *error) {
    const char *name = members[index].name;
    if (!self->given) {
        return index > DEVICE || PC_FAIL(error, "'%s' is missing", name);
    }
    if (self->type != members[index].type || (index == DEVICE && self->number > INT32_MAX)) {
        return PC_FAIL(error, "'%s' has the wrong kind of value", name);
    }
    if (index == DETAIL && self->length > PC_MOST_TEXT_BYTES) {
        self->length = PC_MOST_TEXT_BYTES;
        while ((self->text[self->length] & 0xc0) == 0x80) {
            self->length--;
        }
        self->text[self->length] = '\0';
    }
    return self->length <= PC_MOST_TEXT_BYTES ||
           PC_FAIL(error, "'%s' is longer than %d bytes", name, PC_MOST_TEXT_BYTES);
}

static const char *text_of(const value *self) {
    return self->given ? self->text : "";
}

bool pc_scan_result(char *line, pc_result *result, pc_error *error) {
    value values[MEMBER_COUNT] = {0};
    bool ok = read_members(line, values, error);
    for (member index = 0; ok && index < MEMBER_COUNT; index++) {
        ok = check_member(index, &values[index], error);
    }
    if (!ok) {
        return false;
    }
    *result = (pc_result){
        .subject = text_of(&values[SUBJECT]),
        .case_name = text_of(&values[CASE]),
        .backend = text_of(&values[BACKEND]),
        .device = (uint32_t)values[DEVICE].number,
        .check = text_of(&values[CHECK]),
        .detail = text_of(&values[DETAIL]),
        .has_digest = values[DIGEST].given,
        .digest = strtoull(text_of(&values[DIGEST]), NULL, 16),
        .short_of_memory = values[SHORT_OF_MEMORY].number != 0,
        .repeats = (uint32_t)values[REPEATS].number,
        .has_file = values[FILE_DIGEST].given,
        .file_digest = strtoull(text_of(&values[FILE_DIGEST]), NULL, 16),
        .map = values[MAP].given ? values[MAP].text : NULL,
        .map_items = values[MAP_ITEMS].number,
    };
    return pc_parse_status(text_of(&values[STATUS]), &result->status, error);
}

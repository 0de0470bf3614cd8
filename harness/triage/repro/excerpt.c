/* This leans on the headers' format: a blank line between definitions, and `case` labels four spaces in. */
#include "triage/repro/excerpt.h"

#include "base/memory.h"
#include "triage/repro/template.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each needs only those before it. The template stands in for Random123. */
static const char *const headers[] = {"bits.h",     "input/philox", "random.h",  "flags.h",
                                      "floats.h",   "tiles.h",      "pattern.h", "indices.h",
                                      "segments.h", "range.h",      "source.h"};

static bool begins(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_') {
        length++;
    }
    return length;
}

/* Gives each of the headers' own names in the code this number, unless it has one. */
static void note_names(json_t *names, const char *text, size_t number) {
    while (*text != '\0') {
        const size_t length = word_length(text);
        const bool own = begins(text, "pc_") || begins(text, "PC_") || begins(text, "philox");
        if (own && json_object_getn(names, text, length) == NULL) {
            json_object_setn_new(names, text, length, json_integer((json_int_t)number));
        }
        text = begins(text, "/*") ? strstr(text, "*/") : text + (length > 0 ? length : 1);
    }
}

/* Copies one definition, less the arms of switches that no wanted label leads to. NULL if it is for the
 * preprocessor. Moves `line` past it. */
static char *take_definition(const char **line, const json_t *labels) {
    static const char label[] = "    case ";
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    bool directive = false;
    bool kept = true;
    bool falls_in = false;
    bool in_block = false;
    for (const char *at = *line; *at != '\0' && (at[0] != '\n' || at[1] == ' '); at = *line = next_line(at)) {
        const size_t length = (size_t)(next_line(at) - at);
        const bool is_label = begins(at, label);
        const bool closes = begins(at, "    }");
        bool shown = kept = kept || begins(at, "    default:") || (closes && !in_block);
        if (is_label) {
            const char *name = at + strlen(label);
            const bool opens = at[length - 2] == '{';
            shown = !begins(name, "PC_") || json_object_getn(labels, name, word_length(name)) != NULL;
            kept = shown || falls_in;
            shown |= kept && opens;
            in_block = opens;
        }
        falls_in = is_label && kept && !in_block;
        in_block &= !closes;
        directive |= at[0] == '#';
        fwrite(at, 1, shown ? length : 0, stream);
    }
    *line = next_line(*line);
    fclose(stream);
    if (directive) {
        free(text);
        return NULL;
    }
    return text;
}

char *pc_excerpt(const char *user) {
    json_t *needed = json_object();
    note_names(needed, user, 0);
    /* A name is defined where it first stands. */
    json_t *places = json_object();
    char **definitions = NULL;
    size_t count = 0;
    for (size_t h = 0; h < PC_COUNT(headers); h++) {
        for (const char *line = pc_template_text(headers[h]); *line != '\0';) {
            char *definition = take_definition(&line, needed);
            if (definition != NULL) {
                note_names(places, definition, count);
                *PC_PUSH(definitions, count) = definition;
            }
        }
    }
    json_object_del(places, "PC_ANYWHERE");
    json_object_del(places, "PC_OUT_OF_LINE");

    char *excerpt = pc_format("%s", "");
    while (count-- > 0) {
        bool wanted = false;
        for (void *name = json_object_iter(needed); name != NULL;
             name = json_object_iter_next(needed, name)) {
            const json_t *place = json_object_get(places, json_object_iter_key(name));
            wanted |= place != NULL && json_integer_value(place) == (json_int_t)count;
        }
        if (wanted) {
            note_names(needed, definitions[count], 0);
            char *longer = pc_format("%s%s%s", definitions[count], *excerpt != '\0' ? "\n" : "", excerpt);
            free(excerpt);
            excerpt = longer;
        }
        free(definitions[count]);
    }
    free(definitions);
    json_decref(places);
    json_decref(needed);
    return excerpt;
}

pc_identifier pc_enumerator(const char *type, uint32_t value) {
    char *start = pc_format("typedef enum %s {", type);
    const char *line = NULL;
    for (size_t h = 0; line == NULL && h < PC_COUNT(headers); h++) {
        line = strstr(pc_template_text(headers[h]), start);
    }
    free(start);
    pc_identifier name = {""};
    /* `A = B` follows B, and is the name that is used. */
    for (uint32_t passed = 0; line != NULL && *line != '}'; line = next_line(line)) {
        const char *word = line + strspn(line, " ");
        const size_t length = begins(word, "PC_") ? word_length(word) : 0;
        passed += length > 0 && !begins(word + length, " =");
        if (length > 0 && passed == value + 1) {
            snprintf(name.text, sizeof name.text, "%.*s", (int)length, word);
        }
    }
    return name;
}

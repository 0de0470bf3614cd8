#include "result/symptoms.h"

#include "base/memory.h"
#include "result/known.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool follows(const char *start, const char *at, const char *word) {
    return (size_t)(at - start) >= strlen(word) && strncmp(at - strlen(word), word, strlen(word)) == 0;
}

/* The length of the FILE:LINE at the start of the text, or 0. A file's name may have spaces. */
static size_t place_length(const char *text) {
    const size_t file = strcspn(text, ":,\n");
    const size_t digits = file > 0 && text[file] == ':' ? strspn(text + file + 1, "0123456789") : 0;
    return digits > 0 && memmem(text, file, " at ", 4) == NULL ? file + 1 + digits : 0;
}

static pc_place read_place(const char *text, size_t length) {
    static const char caller[] = ", from ";
    const size_t file = strcspn(text, ":");
    const char *end = text + length;
    while (strncmp(end, caller, strlen(caller)) == 0 && place_length(end + strlen(caller)) > 0) {
        end += strlen(caller) + place_length(end + strlen(caller));
    }
    return (pc_place){text, (int)file, (int)length, (int)(end - text),
                      (uint32_t)strtoul(text + file + 1, NULL, 10)};
}

static void find_places(pc_symptom *self) {
    const char *end = self->text + self->length;
    self->place_count = 0;
    for (const char *at = self->text;
         self->place_count < PC_MOST_PLACES && (at = memmem(at, (size_t)(end - at), " at ", 4)) != NULL;) {
        /* These are lines of a known-issues file. */
        const bool of_entry = follows(self->text, at, "entry") || follows(self->text, at, "issue");
        at += 4;
        if (!of_entry && place_length(at) > 0) {
            self->places[self->place_count++] = read_place(at, place_length(at));
        }
    }
}

/* A subject's own message may have a line that starts with the same word. */
static const char *find_further(const char *text, char *check, size_t size) {
    for (const char *at = text; (at = strstr(at, pc_further_prefix)) != NULL; at++) {
        const char *name = at + strlen(pc_further_prefix);
        const size_t length = strcspn(name, ": \n");
        snprintf(check, size, "%.*s", (int)length, name);
        if (strncmp(name + length, ": ", 2) == 0 && pc_check_named(check) != PC_CHECK_NONE) {
            return at;
        }
    }
    return text + strlen(text);
}

bool pc_next_symptom(const pc_result *result, pc_symptom *symptom) {
    if (symptom->text == NULL) {
        snprintf(symptom->check, sizeof symptom->check, "%s", result->check);
        symptom->text = result->detail;
    } else if (symptom->text[symptom->length] == '\0') {
        return false;
    } else {
        const char *further = find_further(symptom->text, symptom->check, sizeof symptom->check);
        symptom->text = further + strlen(pc_further_prefix) + strlen(symptom->check) + strlen(": ");
    }
    char next_check[sizeof symptom->check];
    symptom->length = (int)(find_further(symptom->text, next_check, sizeof next_check) - symptom->text);
    find_places(symptom);
    return true;
}

json_t *pc_source_at(const pc_result *result, const pc_place *place) {
    json_t *sources = result->sources != NULL ? json_loads(result->sources, 0, NULL) : NULL;
    char *name = pc_format("%.*s", place->length, place->text);
    json_t *source = json_incref(json_object_get(sources, name));
    free(name);
    json_decref(sources);
    return source;
}

#include "triage/repro/template.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct expansion {
    json_t *facts;
    const json_t *array; /* inside @each; its facts come first */
    FILE *stream;
    pc_error *error;
    bool failed;
} expansion;

typedef enum branch {
    TAKEN,
    SOUGHT, /* none of this @if has been taken yet */
    PASSED
} branch;

enum {
    DEEPEST_IF = 16
};

void pc_set_fact(json_t *facts, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_object_set_new(facts, name, json_vsprintf(format, arguments));
    va_end(arguments);
}

void pc_set_truths(json_t *facts, const pc_truth *truths, size_t count) {
    for (const pc_truth *self = truths; self < truths + count; self++) {
        json_object_set_new(facts, self->name, json_boolean(self->holds));
    }
}

const char *pc_template_text(const char *name) {
    const pc_template *self = pc_templates;
    while (self->name != NULL && strcmp(self->name, name) != 0) {
        self++;
    }
    return self->text;
}

/* What follows the directive on its line, or NULL if the line is not that directive. */
static const char *argument_of(const char *line, const char *directive) {
    const size_t length = strlen(directive);
    if (strncmp(line, directive, length) != 0 || (line[length] != ' ' && line[length] != '\0')) {
        return NULL;
    }
    return line + length + (line[length] == ' ');
}

const char *pc_template_for(const char *subject) {
    for (const pc_template *self = pc_templates; self->name != NULL; self++) {
        for (const char *word = argument_of(self->text, "@subjects"); word != NULL;) {
            const size_t length = strcspn(word, " \n");
            if (length == strlen(subject) && strncmp(word, subject, length) == 0) {
                return self->name;
            }
            word = word[length] == ' ' ? word + length + 1 : NULL;
        }
    }
    return NULL;
}

static void fail(expansion *self, const char *what, const char *text, size_t length) {
    pc_set_error(self->failed ? NULL : self->error, "a template has %s: %.*s", what, (int)length, text);
    self->failed = true;
}

/* False is the empty text. */
static const char *fact(expansion *self, const char *name, size_t length) {
    const json_t *value = json_object_getn(self->array, name, length);
    value = value != NULL ? value : json_object_getn(self->facts, name, length);
    if (value == NULL) {
        fail(self, "an unknown fact", name, length);
    }
    return json_is_string(value) ? json_string_value(value) : json_is_true(value) ? "yes" : "";
}

/* Whether all of the conditions hold: NAME, NAME=VALUE, or either after a '!'. */
static bool holds(expansion *self, const char *text, const char *end) {
    bool all = true;
    for (; all && text < end; text++) {
        const bool negated = *text == '!';
        const char *name = text + negated;
        const char *space = memchr(name, ' ', (size_t)(end - name));
        text = space != NULL ? space : end;
        const char *equals = memchr(name, '=', (size_t)(text - name));
        const char *value = fact(self, name, (size_t)((equals != NULL ? equals : text) - name));
        const size_t length = equals != NULL ? (size_t)(text - equals - 1) : 0;
        all = negated != (equals != NULL ? strlen(value) == length && strncmp(value, equals + 1, length) == 0
                                         : *value != '\0');
    }
    return all;
}

/* The first such character outside braces, or `end`. */
static const char *find_outside(const char *text, const char *end, char wanted) {
    for (int32_t depth = 0; text < end && (depth > 0 || *text != wanted); text++) {
        depth += (*text == '{') - (*text == '}');
    }
    return text;
}

/* Fills in ${NAME} and ${CONDITIONS?THEN|ELSE}. */
static void fill(expansion *self, FILE *stream, const char *text, const char *end) {
    for (; text < end; text++) {
        if (text[0] != '$' || text[1] != '{') {
            fputc(*text, stream);
            continue;
        }
        const char *inside = text + 2;
        text = find_outside(inside, end, '}');
        const char *question = find_outside(inside, text, '?');
        const char *bar = find_outside(question, text, '|');
        if (text == end) {
            fail(self, "an open brace", inside, (size_t)(end - inside));
        } else if (question == text) {
            fputs(fact(self, inside, (size_t)(text - inside)), stream);
        } else if (holds(self, inside, question)) {
            fill(self, stream, question + 1, bar);
        } else {
            fill(self, stream, bar + 1, text);
        }
    }
}

static char *filled(expansion *self, const char *text) {
    char *result = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&result, &size);
    fill(self, stream, text, text + strlen(text));
    fclose(stream);
    return result;
}

static void expand_text(expansion *self, const char *text);

static void expand_line(expansion *self, const char *line) {
    const char *used = argument_of(line, "@use");
    const char *set = argument_of(line, "@set");
    const char *each = argument_of(line, "@each");
    const char *colon = each != NULL ? strstr(each, ": ") : NULL;
    if (used != NULL) {
        char *name = filled(self, used);
        if (pc_template_text(name) != NULL) {
            expand_text(self, pc_template_text(name));
        } else {
            fail(self, "an unknown part", name, strlen(name));
        }
        free(name);
    } else if (set != NULL) {
        const size_t length = strcspn(set, " ");
        char *value = filled(self, set + length + (set[length] == ' '));
        json_object_setn_new(self->facts, set, length, json_string(value));
        free(value);
    } else if (colon != NULL) {
        const json_t *arrays = json_object_get(self->facts, "arrays");
        for (size_t i = 0; (self->array = json_array_get(arrays, i)) != NULL; i++) {
            if (holds(self, each, colon)) {
                expand_line(self, colon + 2);
            }
        }
    } else if (line[0] != '@') {
        fill(self, self->stream, line, line + strlen(line));
        fputc('\n', self->stream);
    } else if (line[1] != '#' && argument_of(line, "@subjects") == NULL) {
        fail(self, "a line that makes no sense here", line, strlen(line));
    }
}

static branch enter(expansion *self, bool open, const char *conditions) {
    return !open ? PASSED : holds(self, conditions, conditions + strlen(conditions)) ? TAKEN : SOUGHT;
}

static void expand_text(expansion *self, const char *text) {
    branch branches[DEEPEST_IF + 1] = {TAKEN};
    uint32_t depth = 0;
    while (*text != '\0' && !self->failed) {
        char *line = pc_format("%.*s", (int)strcspn(text, "\n"), text);
        text += strlen(line) + (text[strlen(line)] == '\n');
        const char *first = argument_of(line, "@if");
        const char *next = strcmp(line, "@else") == 0 ? "" : argument_of(line, "@elif");
        if (first != NULL && depth < DEEPEST_IF) {
            branches[depth + 1] = enter(self, branches[depth] == TAKEN, first);
            depth++;
        } else if (next != NULL && depth > 0) {
            branches[depth] = enter(self, branches[depth] == SOUGHT, next);
        } else if (strcmp(line, "@end") == 0 && depth > 0) {
            depth--;
        } else if (branches[depth] == TAKEN) {
            expand_line(self, line);
        }
        free(line);
    }
    if (depth > 0) {
        fail(self, "no @end", "@if", strlen("@if"));
    }
}

char *pc_expand(const char *text, json_t *facts, pc_error *error) {
    char *result = NULL;
    size_t size = 0;
    expansion self = {.facts = facts, .stream = open_memstream(&result, &size), .error = error};
    expand_text(&self, text);
    fclose(self.stream);
    if (self.failed) {
        free(result);
        return NULL;
    }
    return result;
}

#include "triage/repro/definitions.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The build embeds them. */
extern const char pc_includes_definitions[], pc_basics_definitions[], pc_cuda_definitions[],
    pc_hip_definitions[], pc_data_definitions[], pc_operators_definitions[], pc_iterators_definitions[],
    pc_checks_definitions[];

#define MARKER "\n//: "

typedef struct definition {
    char *words;
    char *text;
    bool wanted;
} definition;

typedef struct definitions {
    definition *items;
    size_t count;
} definitions;

static void read_definitions(definitions *all, const char *file) {
    for (const char *at = strstr(file, MARKER); at != NULL;) {
        const char *words = at + strlen(MARKER);
        const char *text = strchr(words, '\n') + 1;
        at = strstr(text, MARKER);
        *PC_PUSH(all->items, all->count) = (definition){
            .words = pc_format("%.*s", (int)(text - 1 - words), words),
            .text = pc_format("%.*s", (int)(at != NULL ? (size_t)(at - text) : strlen(text)), text),
        };
    }
}

static bool calls_for(const char *user, const definition *self) {
    bool found = false;
    for (const char *at = self->words; !found && *at != '\0'; at += strspn(at, " ")) {
        char *word = pc_format("%.*s", (int)strcspn(at, " "), at);
        found = pc_mentions(user, word);
        at += strlen(word);
        free(word);
    }
    return found;
}

/* Marks those that the user's text needs, and those that these need in turn. */
static void choose(definitions *all, const char *user) {
    for (definition *self = all->items; self < all->items + all->count; self++) {
        if (!self->wanted && calls_for(user, self)) {
            self->wanted = true;
            choose(all, self->text);
        }
    }
}

static bool is_include(const definition *self) {
    return strncmp(self->text, "#include", strlen("#include")) == 0;
}

/* Takes the text over. */
static char *for_hip(char *text) {
    static const char *const names[][2] = {
        {"cuda", "hip"}, {"cub::", "hipcub::"}, {"__nv_bfloat16", "hip_bfloat16"}};
    char *result = NULL;
    size_t bytes = 0;
    FILE *stream = open_memstream(&result, &bytes);
    for (const char *at = text; *at != '\0'; at++) {
        const bool starts_name = at == text || (!isalnum((unsigned char)at[-1]) && at[-1] != '_');
        for (size_t i = 0; starts_name && i < PC_COUNT(names); i++) {
            if (strncmp(at, names[i][0], strlen(names[i][0])) == 0) {
                fputs(names[i][1], stream);
                at += strlen(names[i][0]);
                break;
            }
        }
        fputc(*at, stream);
    }
    fclose(stream);
    free(text);
    return result;
}

char *pc_complete_source(const pc_code *includes, const pc_code *code, const char *wishes, bool hip) {
    const char *const files[] = {
        pc_includes_definitions, pc_basics_definitions,    hip ? pc_hip_definitions : pc_cuda_definitions,
        pc_data_definitions,     pc_operators_definitions, pc_iterators_definitions,
        pc_checks_definitions};
    definitions all = {0};
    for (size_t i = 0; i < PC_COUNT(files); i++) {
        read_definitions(&all, files[i]);
    }
    choose(&all, pc_lines_of(code));
    choose(&all, wishes);

    char *source = NULL;
    size_t bytes = 0;
    FILE *stream = open_memstream(&source, &bytes);
    for (const definition *self = all.items; self < all.items + all.count; self++) {
        fputs(self->wanted && is_include(self) ? self->text : "", stream);
    }
    fputs(pc_lines_of(includes), stream);
    for (const definition *self = all.items; self < all.items + all.count; self++) {
        if (self->wanted && !is_include(self)) {
            fprintf(stream, "\n%s", self->text);
        }
        free(self->words);
        free(self->text);
    }
    free(all.items);
    fputc('\n', stream);
    /* The lines are wrapped once they have HIP's names, which may be longer. */
    pc_code renamed = {.text = pc_format("%s", pc_lines_of(code))};
    renamed.text = hip ? for_hip(renamed.text) : renamed.text;
    pc_lay_out(stream, &renamed);
    pc_code_free(&renamed);
    fclose(stream);
    return hip ? for_hip(source) : source;
}

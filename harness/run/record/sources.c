#include "run/record/sources.h"

#include "base/contents.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/redact.h"
#include "result/symptoms.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LINES_AROUND = 3,
    LINE_BYTES = 200,
    MOST_QUOTED = 8,
    MOST_FILE_BYTES = 16 << 20
};

/* A key is the subject's number, a space and the path. */
void pc_add_source_file(pc_dictionary *files, uint32_t subject, const char *path) {
    char *key = pc_format("%" PRIu32 " %s", subject, path);
    pc_number_of_text(files, key);
    free(key);
}

/* A detail has only the end of a path. NULL unless just one of the subject's files ends so. */
static const char *find_path(const pc_dictionary *files, uint32_t subject, const pc_place *place) {
    const char *found = NULL;
    const size_t length = (size_t)place->file_length;
    for (uint32_t i = 0; i < files->count; i++) {
        char *path = NULL;
        if (strtoul(pc_text_of(files, i), &path, 10) != subject || strlen(++path) < length) {
            continue;
        }
        const char *end = path + strlen(path) - length;
        if (memcmp(end, place->text, length) == 0 && (end == path || end[-1] == '/')) {
            if (found != NULL) {
                return NULL;
            }
            found = path;
        }
    }
    return found;
}

/* A path that the compiler was given as relative starts at the build folder, which holds the module. Returns
 * the real path, which the caller frees; or NULL. */
static char *locate(const char *path, const char *module) {
    if (path == NULL) {
        return NULL;
    }
    char *folder = path[0] != '/' ? realpath(module, NULL) : NULL;
    char *found = NULL;
    for (char *slash = NULL; found == NULL && folder != NULL && (slash = strrchr(folder, '/')) != NULL;) {
        *slash = '\0';
        char *candidate = pc_format("%s/%s", folder, path);
        found = realpath(candidate, NULL);
        free(candidate);
    }
    free(folder);
    return found != NULL ? found : realpath(path, NULL);
}

/* From the current folder if the file lies there, so that CI can link to it; else as the detail has it. */
static json_t *public_name(const char *path, const pc_place *place) {
    char *current = getcwd(NULL, 0);
    char *folder = pc_redact_homes(current != NULL ? current : "/", NULL);
    char *file = pc_redact_homes(path, NULL);
    const size_t length = strlen(folder);
    char *name = strncmp(file, folder, length) == 0 && file[length] == '/'
                     ? pc_format("%s", file + length + 1)
                     : pc_format("%.*s", place->file_length, place->text);
    json_t *string = pc_json_printable(name);
    free(name);
    free(file);
    free(folder);
    free(current);
    return string;
}

static json_t *quote_line(char *line) {
    line[strcspn(line, "\r\n")] = '\0';
    char *redacted = pc_redact_output(line, NULL);
    char shown[LINE_BYTES + sizeof "    "] = "";
    size_t length = 0;
    for (const char *at = redacted; *at != '\0' && length < LINE_BYTES; at++) {
        const size_t width = *at == '\t' ? 4 - length % 4 : 1;
        memset(shown + length, *at == '\t' ? ' ' : *at, width);
        length += width;
    }
    free(redacted);
    return pc_json_printable(shown);
}

/* NULL if the file cannot be read, or has no such line. */
static json_t *quote(const char *path, const pc_place *place) {
    FILE *stream = NULL;
    if (path == NULL || place->line == 0 || pc_open_regular(path, MOST_FILE_BYTES, &stream) != PC_OPENED) {
        return NULL;
    }
    const uint64_t first = place->line > LINES_AROUND ? place->line - LINES_AROUND : 1;
    json_t *lines = json_array();
    char *line = NULL;
    size_t capacity = 0;
    for (uint64_t number = 1;
         number <= (uint64_t)place->line + LINES_AROUND && getline(&line, &capacity, stream) >= 0; number++) {
        if (number >= first) {
            json_array_append_new(lines, quote_line(line));
        }
    }
    free(line);
    fclose(stream);
    if (first + json_array_size(lines) <= place->line) {
        json_decref(lines);
        return NULL;
    }
    return json_pack("{s:o, s:o, s:I, s:o}", "file", public_name(path, place), "file_digest",
                     json_sprintf("%016" PRIx64, pc_hash_file(path)), "first_line", (json_int_t)first,
                     "lines", lines);
}

char *pc_quote_sources(const pc_dictionary *files, uint32_t subject, const char *module,
                       const pc_result *result) {
    if (files->count == 0) {
        return NULL;
    }
    json_t *sources = json_object();
    for (pc_symptom symptom = {0}; pc_next_symptom(result, &symptom);) {
        for (const pc_place *place = symptom.places;
             place < symptom.places + symptom.place_count && json_object_size(sources) < MOST_QUOTED;
             place++) {
            char *name = pc_format("%.*s", place->length, place->text);
            if (json_object_get(sources, name) == NULL) {
                char *path = locate(find_path(files, subject, place), module);
                json_object_set_new(sources, name, quote(path, place));
                free(path);
            }
            free(name);
        }
    }
    char *text = json_object_size(sources) > 0 ? json_dumps(sources, JSON_COMPACT) : NULL;
    json_decref(sources);
    return text;
}

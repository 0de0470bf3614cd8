#include "sim/detect/source_text.h"

#include "sim/common/host_memory.h"

#include <ctype.h>
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct source_file {
    char *path;
    bool readable;
    char **lines;
    size_t count;
    size_t capacity;
    struct source_file *next;
} source_file;

static source_file *files;

static char *trimmed_copy(const char *line) {
    line += strspn(line, " \t");
    size_t length = strlen(line);
    while (length > 0 && isspace((unsigned char)line[length - 1])) {
        length--;
    }
    return pc_sim_need(strndup(line, length));
}

static void read_lines(source_file *file) {
    FILE *stream = fopen(file->path, "re");
    if (stream == NULL) {
        pc_sim_check_shortage(errno);
        return;
    }
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stream) >= 0) {
        file->lines = pc_sim_grow(file->lines, sizeof *file->lines, file->count, &file->capacity);
        file->lines[file->count++] = trimmed_copy(line);
    }
    free(line);
    file->readable = ferror(stream) == 0;
    (void)fclose(stream);
}

const char *pc_sim_source_text(const char *path, uint32_t number) {
    source_file *file = files;
    while (file != NULL && strcmp(file->path, path) != 0) {
        file = file->next;
    }
    if (file == NULL) {
        file = pc_sim_need(calloc(1, sizeof *file));
        file->path = pc_sim_need(strdup(path));
        file->next = files;
        files = file;
        read_lines(file);
    }
    if (!file->readable) {
        return NULL;
    }
    return number >= 1 && number <= file->count ? file->lines[number - 1] : "";
}

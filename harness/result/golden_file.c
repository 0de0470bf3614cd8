#include "result/golden_file.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static const char header[] = "primcheck-golden";

void pc_golden_add(pc_golden_file *file, char *key, char *value) {
    pc_golden_entry *entry = PC_PUSH(file->entries, file->count);
    entry->key = key;
    entry->value = value;
}

static int compare_entries(const void *left, const void *right) {
    return strcmp(((const pc_golden_entry *)left)->key, ((const pc_golden_entry *)right)->key);
}

void pc_golden_sort(pc_golden_file *file) {
    if (file->count > 0) {
        qsort(file->entries, file->count, sizeof *file->entries, compare_entries);
    }
}

pc_golden_entry *pc_golden_find(const pc_golden_file *file, const char *key) {
    const pc_golden_entry wanted = {.key = (char *)key};
    return file->count == 0 ? NULL
                            : bsearch(&wanted, file->entries, file->count, sizeof wanted, compare_entries);
}

typedef enum stage {
    BEFORE_HEADER,
    IN_ENTRIES,
    AFTER_END
} stage;

static bool read_line(pc_golden_file *file, char *line, size_t number, stage *at, pc_error *error) {
    const size_t key_length = strcspn(line, " \t");
    const char *value = pc_trim(line + key_length);
    line[key_length] = '\0';
    if (*at == BEFORE_HEADER) {
        *at = IN_ENTRIES;
        return (strcmp(line, header) == 0 ||
                PC_FAIL(error, "expected '%s 1', as a golden file starts", header)) &&
               (strcmp(value, "1") == 0 ||
                PC_FAIL(error, "the format version is %s, and this primcheck reads version 1", value));
    }
    if (*at == AFTER_END) {
        return PC_FAIL(error, "there is text after the line 'end'");
    }
    if (strcmp(line, "end") == 0) {
        *at = AFTER_END;
        return strtoull(value, NULL, 10) == file->count ||
               PC_FAIL(error, "the file ends with 'end %s', but holds %zu entries", value, file->count);
    }
    if (file->count > 0 && strcmp(file->entries[file->count - 1].key, line) >= 0) {
        return PC_FAIL(error, "'%s' is repeated or out of order; entries are sorted by their bytes", line);
    }
    pc_golden_add(file, pc_format("%s", line), pc_format("%s", value));
    file->entries[file->count - 1].line = number;
    return true;
}

static bool read_lines(pc_golden_file *file, FILE *stream, const char *path, pc_error *error) {
    stage at = BEFORE_HEADER;
    bool ok = true;
    char *line = NULL;
    size_t capacity = 0;
    size_t number = 0;
    while (ok && getline(&line, &capacity, stream) > 0) {
        const bool marked = ++number == 1 && strncmp(line, "\xef\xbb\xbf", 3) == 0;
        char *text = pc_trim(marked ? line + 3 : line);
        ok = text[0] == '\0' || text[0] == '#' || read_line(file, text, number, &at, error);
    }
    free(line);
    ok =
        ok && (at == AFTER_END || PC_FAIL(error, "the file is cut off: its last line should be 'end COUNT'"));
    return ok || PC_FAIL_IN(error, "%s:%zu", path, number);
}

bool pc_golden_read(pc_golden_file *file, const char *folder, const char *name, pc_error *error) {
    char *path = pc_format("%s/%s", folder, name);
    FILE *stream = fopen(path, "re");
    const bool ok = stream != NULL ? read_lines(file, stream, path, error)
                                   : PC_FAIL(error, "cannot read the golden file %s: %m", path);
    if (stream != NULL) {
        fclose(stream);
    }
    free(path);
    return ok;
}

bool pc_golden_write(const pc_golden_file *file, const char *folder, const char *name, pc_error *error) {
    pc_draft draft;
    if (!pc_make_folder(folder, error) || !pc_draft_open(&draft, folder, name, error)) {
        return false;
    }
    fprintf(draft.stream, "%s 1\n", header);
    for (const pc_golden_entry *entry = file->entries; entry < file->entries + file->count; entry++) {
        fprintf(draft.stream, "%s%s%s\n", entry->key, entry->value[0] != '\0' ? " " : "", entry->value);
    }
    fprintf(draft.stream, "end %zu\n", file->count);
    return pc_draft_commit(&draft, error);
}

void pc_golden_free(pc_golden_file *file) {
    for (size_t i = 0; i < file->count; i++) {
        free(file->entries[i].key);
        free(file->entries[i].value);
    }
    free(file->entries);
    *file = (pc_golden_file){0};
}

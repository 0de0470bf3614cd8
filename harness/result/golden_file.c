#include "result/golden_file.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "case/number.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MOST_LINE_BYTES = 65535
};

#define MOST_BYTES (INT64_C(2) << 30)
#define TOO_LARGE "it is larger than 2 GiB"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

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
        if (strchr(value, '\r') != NULL) {
            return PC_FAIL(error, "lines must end with LF or CRLF, not with CR alone");
        }
        if (strcmp(line, header) != 0) {
            return PC_FAIL(error, "expected '%s 1', as a golden file starts", header);
        }
        if (strcmp(value, "1") != 0) {
            return PC_FAIL(error, "the format version is %.20s, and this primcheck reads version 1", value);
        }
        return true;
    }
    if (*at == AFTER_END) {
        return PC_FAIL(error, "there is text after the line 'end'");
    }
    if (strcmp(line, "end") == 0) {
        *at = AFTER_END;
        if (strcmp(value, pc_print_number(file->count).text) != 0) {
            return PC_FAIL(error, "the file ends with 'end %.20s', but holds %zu entries", value,
                           file->count);
        }
        return true;
    }
    if (file->count > 0 && strcmp(file->entries[file->count - 1].key, line) >= 0) {
        return PC_FAIL(error, "'%.1024s' is repeated or out of order; entries are sorted by their bytes",
                       line);
    }
    pc_golden_add(file, pc_format("%s", line), pc_format("%s", value));
    file->entries[file->count - 1].line = number;
    return true;
}

/* Unlike getline, it stops at a limit, and lets no NUL hide the rest of a line. */
static bool take_line(FILE *stream, char *line, pc_error *error) {
    size_t length = 0;
    for (int byte = getc_unlocked(stream); byte != EOF && byte != '\n'; byte = getc_unlocked(stream)) {
        if (byte == '\0') {
            return PC_FAIL(error, "there is a NUL byte, so the file is damaged or not saved as UTF-8");
        }
        if (length == MOST_LINE_BYTES) {
            return PC_FAIL(error, "the line is longer than %d bytes", MOST_LINE_BYTES);
        }
        line[length++] = (char)byte;
    }
    line[length] = '\0';
    if (ferror(stream)) {
        return PC_FAIL(error, "%m");
    }
    return true;
}

static bool read_lines(pc_golden_file *file, FILE *stream, const char *path, pc_error *error) {
    stage at = BEFORE_HEADER;
    char line[MOST_LINE_BYTES + 1];
    size_t number = 0;
    do {
        number++;
        if (!take_line(stream, line, error)) {
            return PC_FAIL_IN(error, "%s:%zu", path, number);
        }
        const bool marked = number == 1 && strncmp(line, BYTE_ORDER_MARK, 3) == 0;
        char *text = pc_trim(marked ? line + 3 : line);
        const bool ignored = text[0] == '\0' || text[0] == '#';
        if (!ignored && !read_line(file, text, number, &at, error)) {
            return PC_FAIL_IN(error, "%s:%zu", path, number);
        }
    } while (ungetc(getc(stream), stream) != EOF);
    if (at != AFTER_END) {
        return PC_FAIL(error, "%s:%zu: the file is cut off: its last line should be 'end COUNT'", path,
                       number);
    }
    return true;
}

static bool open_file(const char *path, FILE **stream, pc_error *error) {
    const pc_opening opening = pc_open_regular(path, MOST_BYTES, stream);
    if (opening == PC_UNREADABLE) {
        return PC_FAIL(error, "%m");
    }
    if (opening == PC_NOT_REGULAR) {
        return PC_FAIL(error, "it is a folder, a pipe or a device, not a file");
    }
    if (opening == PC_TOO_LARGE) {
        return PC_FAIL(error, TOO_LARGE);
    }
    return true;
}

bool pc_golden_exists(const char *folder, const char *name) {
    char *path = pc_format("%s/%s", folder, name);
    struct stat status;
    const bool exists = lstat(path, &status) == 0;
    free(path);
    return exists;
}

bool pc_golden_read(pc_golden_file *file, const char *folder, const char *name, pc_error *error) {
    char *path = pc_format("%s/%s", folder, name);
    FILE *stream = NULL;
    bool ok = open_file(path, &stream, error);
    if (ok) {
        ok = read_lines(file, stream, path, error);
        fclose(stream);
    } else {
        pc_prefix_error(error, "cannot read the golden file %s", path);
    }
    free(path);
    return ok;
}

typedef struct revision {
    const pc_golden_file *file;
    size_t written; /* of its entries */
    const char *line_end;
    FILE *stream;
} revision;

/* Writes the next entries: those before the key, or with NULL all. */
static void put_entries(revision *self, const char *key) {
    for (; self->written < self->file->count; self->written++) {
        const pc_golden_entry *entry = &self->file->entries[self->written];
        if (key != NULL && strcmp(entry->key, key) >= 0) {
            return;
        }
        fprintf(self->stream, "%s%s%s%s", entry->key, entry->value[0] != '\0' ? " " : "", entry->value,
                self->line_end);
    }
}

/* Comments, blank lines and the header stay as they are. New entries go above the comments of the next old
 * one, so that those stay with it. */
static void revise(revision *self, FILE *old, const pc_golden_file *stored) {
    char *line = NULL;
    size_t capacity = 0;
    size_t entries_read = 0;
    bool has_header = false;
    for (size_t number = 1; getline(&line, &capacity, old) > 0; number++) {
        const char *text = line + (number == 1 && strncmp(line, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0);
        text += strspn(text, " \t\v\f\r\n");
        if (text[0] == '\0' || text[0] == '#') {
            fputs(line, self->stream);
            continue;
        }
        if (!has_header) {
            has_header = true;
            self->line_end = strstr(line, "\r\n") != NULL ? "\r\n" : "\n";
            fputs(line, self->stream);
        } else if (entries_read < stored->count) {
            entries_read++;
        } else {
            fprintf(self->stream, "end %zu%s", self->file->count, self->line_end);
        }
        put_entries(self, entries_read < stored->count ? stored->entries[entries_read].key : NULL);
    }
    free(line);
}

static bool put_revision(revision *self, const char *folder, const char *name, pc_error *error) {
    pc_golden_file stored = {0};
    char *path = pc_format("%s/%s", folder, name);
    FILE *old = NULL;
    bool ok = pc_golden_read(&stored, folder, name, error) && open_file(path, &old, error);
    if (ok) {
        revise(self, old, &stored);
        if (ferror(old)) {
            ok = PC_FAIL(error, "%m");
        }
        fclose(old);
    }
    free(path);
    pc_golden_free(&stored);
    return ok;
}

static bool write_in_place(const pc_golden_file *file, const char *folder, const char *name,
                           pc_error *error) {
    pc_draft draft;
    if (!pc_draft_open_over(&draft, folder, name, error)) {
        return false;
    }
    revision self = {.file = file, .line_end = "\n", .stream = draft.stream};
    bool ok = true;
    if (pc_golden_exists(folder, name)) {
        ok = put_revision(&self, folder, name, error);
    } else {
        fprintf(draft.stream, "%s 1\n", header);
        put_entries(&self, NULL);
        fprintf(draft.stream, "end %zu\n", file->count);
    }
    if (ok && ftello(draft.stream) > MOST_BYTES) {
        ok = PC_FAIL(error, TOO_LARGE);
    }
    if (!ok) {
        pc_draft_discard(&draft);
        return PC_FAIL_IN(error, "cannot write %s/%s", folder, name);
    }
    return pc_draft_commit(&draft, error);
}

/* A link stays a link, and the file that it names is brought up to date. */
bool pc_golden_write(const pc_golden_file *file, const char *folder, const char *name, pc_error *error) {
    char *path = pc_format("%s/%s", folder, name);
    char *real = realpath(path, NULL);
    free(path);
    if (real == NULL) {
        return pc_make_folder(folder, error) && write_in_place(file, folder, name, error);
    }
    char *slash = strrchr(real, '/');
    *slash = '\0';
    const bool ok = write_in_place(file, real, slash + 1, error);
    free(real);
    return ok;
}

void pc_golden_free(pc_golden_file *file) {
    for (size_t i = 0; i < file->count; i++) {
        free(file->entries[i].key);
        free(file->entries[i].value);
    }
    free(file->entries);
    *file = (pc_golden_file){0};
}

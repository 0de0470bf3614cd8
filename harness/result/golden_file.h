/* The form that all golden files share: sorted lines of a key and a value. docs/checks.md has the format. */
#ifndef PC_RESULT_GOLDEN_FILE_H
#define PC_RESULT_GOLDEN_FILE_H

#include "base/error.h"

#include <stddef.h>

typedef struct pc_golden_entry {
    char *key;
    char *value;
    size_t line; /* 0 if it was not read from a file */
} pc_golden_entry;

/* All zeros is an empty one. */
typedef struct pc_golden_file {
    pc_golden_entry *entries;
    size_t count;
} pc_golden_file;

bool pc_golden_exists(const char *folder, const char *name);

/* Free the file whether or not this worked. */
bool pc_golden_read(pc_golden_file *file, const char *folder, const char *name, pc_error *error);

/* Keeps the comments of the file that is there. */
bool pc_golden_write(const pc_golden_file *file, const char *folder, const char *name, pc_error *error);
void pc_golden_free(pc_golden_file *file);

/* Takes over both strings. Sort the file before it is searched or written. */
void pc_golden_add(pc_golden_file *file, char *key, char *value);
void pc_golden_sort(pc_golden_file *file);

pc_golden_entry *pc_golden_find(const pc_golden_file *file, const char *key);

#endif

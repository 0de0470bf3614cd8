#include "result/golden.h"

#include "ops/op.h"

#include <stdlib.h>
#include <string.h>

static bool read_digest(const char **at, const char *label, uint64_t *digest) {
    *at += strspn(*at, " \t");
    const size_t length = strlen(label);
    if (strncmp(*at, label, length) != 0 || strspn(*at + length, "0123456789abcdef") != 16) {
        return false;
    }
    *digest = strtoull(*at + length, NULL, 16);
    *at += length + 16;
    return true;
}

static bool parse_digests(const char *text, pc_digests *digests) {
    return read_digest(&text, "input=", &digests->input) && read_digest(&text, "answer=", &digests->answer) &&
           *text == '\0';
}

static bool check_entry(const pc_golden_entry *entry, pc_error *error) {
    pc_case named;
    pc_name printed;
    pc_digests digests;
    if (!pc_case_parse_in(pc_grammars, entry->key, NULL, &named, error)) {
        return false;
    }
    /* Any other spelling would never be found, and its case would go unchecked. */
    pc_case_print(&named, &printed);
    if (strcmp(printed.text, entry->key) != 0) {
        return PC_FAIL(error, "the case must be written as '%s'", printed.text);
    }
    if (!parse_digests(entry->value, &digests)) {
        return PC_FAIL(
            error, "expected 'input=DIGEST answer=DIGEST' after the case, with 16 hexadecimal digits each");
    }
    return true;
}

bool pc_read_digests(pc_golden_file *file, const char *folder, const char *name, pc_error *error) {
    if (!pc_golden_read(file, folder, name, error)) {
        return false;
    }
    if (file->count == 0) {
        return PC_FAIL(error, "%s/%s has no entries, so it would check nothing", folder, name);
    }
    for (size_t i = 0; i < file->count; i++) {
        if (!check_entry(&file->entries[i], error)) {
            return PC_FAIL_IN(error, "%s/%s:%zu", folder, name, file->entries[i].line);
        }
    }
    return true;
}

bool pc_read_large_digests(pc_golden_file *file, const char *folder, bool built_in, pc_error *error) {
    if (!built_in && !pc_golden_exists(folder, "large.txt")) {
        return true;
    }
    return pc_read_digests(file, folder, "large.txt", error);
}

bool pc_find_digests(const pc_golden_file *file, const char *name, pc_digests *digests) {
    const pc_golden_entry *entry = pc_golden_find(file, name);
    return entry != NULL && parse_digests(entry->value, digests);
}

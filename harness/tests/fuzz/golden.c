/* A golden file is refused with its line, or every one of its entries can be found and none can be lost. */
#include "result/golden.h"

#include "base/memory.h"
#include "tests/fuzz/target.h"

#include <stdlib.h>
#include <string.h>

static bool is_accepted(const char *text, size_t size) {
    pc_golden_file file = {0};
    const bool accepted = pc_golden_read(&file, MEMORY_FOLDER, memory_file(text, size), NULL);
    pc_golden_free(&file);
    return accepted;
}

static const char *start_of_line(const char *text, size_t line) {
    while (--line > 0) {
        text = strchr(text, '\n');
        REQUIRE(text++ != NULL);
    }
    return text;
}

static void require_needed(const char *text, const pc_golden_entry *entry) {
    const char *line = start_of_line(text, entry->line);
    const char *next = start_of_line(line, 2);
    REQUIRE(memmem(line, (size_t)(next - line), entry->key, strlen(entry->key)) != NULL);
    char *lost = pc_format("%.*s%s", (int)(line - text), text, next);
    char *doubled = pc_format("%.*s%s", (int)(next - text), text, line);
    REQUIRE(!is_accepted(text, (size_t)(next - text)));
    REQUIRE(!is_accepted(lost, strlen(lost)));
    REQUIRE(!is_accepted(doubled, strlen(doubled)));
    free(doubled);
    free(lost);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = memcpy(pc_allocate(size, 1), bytes, size);
    pc_golden_file file = {0};
    pc_error error = {""};
    const bool has_digests = pc_read_digests(&file, MEMORY_FOLDER, memory_file(bytes, size), &error);
    REQUIRE(has_digests ? file.count > 0 : strncmp(error.text, MEMORY_FOLDER, strlen(MEMORY_FOLDER)) == 0);
    if (is_accepted(text, size)) {
        REQUIRE(strlen(text) == size);
        for (size_t i = 0; i < file.count; i++) {
            pc_digests digests;
            REQUIRE(pc_golden_find(&file, file.entries[i].key) == &file.entries[i]);
            REQUIRE(!has_digests || pc_find_digests(&file, file.entries[i].key, &digests));
        }
        if (file.count > 0) {
            require_needed(text, &file.entries[size % file.count]);
        }
    } else {
        REQUIRE(!has_digests);
    }
    pc_golden_free(&file);
    free(text);
    return 0;
}

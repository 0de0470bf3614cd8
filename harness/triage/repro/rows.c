#include "triage/repro/rows.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    WARP_BLOCK_THREADS = 128, /* as in kernels/vendor/group.h */
    WIDEST_WAVE = 64
};

#define SPACES " \n"

/* The length of the template argument that starts here. */
static size_t argument_length(const char *text) {
    size_t length = 0;
    for (int depth = 0; text[length] != '\0' && (depth > 0 || strchr(",>", text[length]) == NULL); length++) {
        depth += (text[length] == '<') - (text[length] == '>');
    }
    return length;
}

/* NULL after the last. */
static const char *next_argument(const char *text) {
    text += argument_length(text);
    return *text == ',' ? text + 1 + strspn(text + 1, SPACES) : NULL;
}

static const char *first_argument(const char *text) {
    text = strchr(text, '<') + 1;
    return text + strspn(text, SPACES);
}

static bool begins(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* False if it is for another type. An algorithm may stand before the type. */
static bool read_row(const char *text, pc_type type, pc_row *row) {
    if (begins(text, "only_if<")) {
        text = next_argument(first_argument(text));
    }
    *row = (pc_row){0};
    snprintf(row->name.text, sizeof row->name.text, "%.*s", (int)strcspn(text, "<"), text);
    const char *word = first_argument(text);
    word = begins(word, "Algorithm") || begins(word, "warp_scans") ? next_argument(word) : word;
    for (size_t i = 0; word != NULL && i < PC_MOST_ROW_WORDS; i++, word = next_argument(word)) {
        snprintf(row->words[i].text, sizeof row->words[i].text, "%.*s", (int)argument_length(word), word);
    }
    return strcmp(row->words[0].text, pc_type_name(type)) == 0;
}

/* From block<ITEMS, X, Y, Z>, warp<ITEMS, LANES> or the lanes alone. */
static pc_group read_group(const char *text, uint32_t wave_size) {
    uint32_t numbers[4] = {1, 1, 1, 1};
    const bool listed = strchr(text, '<') != NULL;
    const char *number = listed ? first_argument(text) : text;
    for (size_t i = !listed; number != NULL && i < PC_COUNT(numbers); i++, number = next_argument(number)) {
        numbers[i] = (uint32_t)strtoul(number, NULL, 10);
    }
    if (begins(text, "block<")) {
        return (pc_group){
            false, numbers[0], numbers[1], numbers[2], numbers[3], numbers[1] * numbers[2] * numbers[3], 0};
    }
    /* whole_wave reads as 0. Only powers of two share a wave. */
    const uint32_t lanes = numbers[1];
    return (pc_group){true,
                      numbers[0],
                      WARP_BLOCK_THREADS,
                      1,
                      1,
                      lanes != 0 ? lanes : wave_size,
                      lanes != 0 && WIDEST_WAVE % lanes == 0 ? lanes : WIDEST_WAVE};
}

bool pc_find_row(pc_call_text *text, const char *source, const char *table, pc_type type, pc_row *row) {
    char *start = pc_format("using %s =", table);
    const char *list = strstr(source, start);
    free(start);
    for (const char *at = list != NULL ? first_argument(list) : NULL; at != NULL; at = next_argument(at)) {
        if (read_row(at, type, row)) {
            row->group =
                read_group(row->words[begins(row->words[1].text, "block<") ? 1 : 2].text, text->wave_size);
            return true;
        }
    }
    text->declined = true;
    return false;
}

bool pc_row_has(const pc_row *row, const char *word) {
    bool found = false;
    for (size_t i = 0; i < PC_MOST_ROW_WORDS; i++) {
        found |= strcmp(row->words[i].text, word) == 0;
    }
    return found;
}

#include "triage/analysis/extent.h"

#include "base/json.h"
#include "base/memory.h"

#include <string.h>

/* More than there are types or patterns. */
enum {
    MOST_WORDS = 64
};

static const struct {
    const char *parameter;
    const char *list;
} sources[] = {{"key", "types"}, {"type", "types"}, {"input", "patterns"}};

/* Keeps the words distinct and in order. */
static void add_word(json_t *words, const char *word) {
    size_t place = 0;
    while (place < json_array_size(words) &&
           strverscmp(json_string_value(json_array_get(words, place)), word) < 0) {
        place++;
    }
    json_t *string = pc_json_printable(word);
    if (json_array_size(words) < MOST_WORDS && !json_equal(json_array_get(words, place), string)) {
        json_array_insert(words, place, string);
    }
    json_decref(string);
}

void pc_widen_extent(json_t *extent, const pc_table *table, pc_rows rows) {
    const pc_vocabulary *vocabulary = &table->names->vocabulary;
    uint32_t traits[PC_COUNT(sources)];
    for (size_t s = 0; s < PC_COUNT(sources); s++) {
        traits[s] = pc_look_up(&vocabulary->traits, sources[s].parameter, strlen(sources[s].parameter));
    }
    const uint32_t trait_count = pc_trait_count(vocabulary);
    bool seen[PC_COUNT(sources)][PC_MOST_CODES] = {0};
    bool checked = false;
    uint64_t largest = pc_json_count(extent, "largest_n");
    for (size_t i = 0; i < rows.count; i++) {
        if (!pc_row_passed(rows.items[i]) && !pc_row_failed(rows.items[i])) {
            continue;
        }
        const pc_traits *of_case = pc_traits_of(table, rows.items[i]);
        checked = true;
        largest = of_case->n > largest ? of_case->n : largest;
        for (size_t s = 0; s < PC_COUNT(sources); s++) {
            seen[s][traits[s] < trait_count ? of_case->codes[traits[s]] : PC_CODE_ABSENT] = true;
        }
    }
    if (!checked) {
        return;
    }
    json_object_update_missing_new(extent, json_pack("{s:[], s:[]}", "types", "patterns"));
    json_object_set_new(extent, "largest_n", json_integer((json_int_t)largest));
    for (size_t s = 0; s < PC_COUNT(sources); s++) {
        const uint32_t codes = traits[s] < trait_count ? pc_code_count(vocabulary, traits[s]) : 0;
        for (uint32_t code = PC_FIRST_CODE; code < codes; code++) {
            const char *word = pc_code_text(vocabulary, traits[s], code);
            if (seen[s][code]) {
                add_word(json_object_get(extent, sources[s].list), word[0] == '@' ? "file" : word);
            }
        }
    }
}

#include "report/common/coverage.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "run/record/coverage.h"
#include "triage/analysis/environment.h"
#include "triage/analysis/figure.h"

#include <stdlib.h>

/* Longer lists are only counted; the page has them in full. */
enum {
    TYPES_NAMED = 16,
    PATTERNS_NAMED = 5
};

const char *pc_part_verdict_name(const json_t *part) {
    return json_is_true(json_object_get(part, "declined"))
               ? "DECLINED"
               : pc_verdict_name((pc_exit)pc_json_count(part, "exit_code"));
}

static void add_declined(json_t *gaps, const json_t *parts) {
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *part = json_array_get(parts, i);
        if (json_is_true(json_object_get(part, "declined"))) {
            json_array_append_new(gaps, json_sprintf("%s, whose cases the chosen subjects decline",
                                                     pc_json_text(part, "folder")));
        }
    }
}

static void add_unable(json_t *gaps, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        const char *where = pc_json_text(entry, "where");
        char *sentence = pc_format(
            "%s%s%s%s: %s", pc_json_text(entry, "what"), where[0] != '\0' ? " on " : "", where,
            json_is_true(json_object_get(entry, "jit")) ? " with --jit" : "", pc_json_text(entry, "why"));
        json_array_append_new(gaps, pc_json_printable(sentence));
        free(sentence);
    }
}

static void add_unchecked_with_jit(json_t *gaps, const json_t *qualification) {
    const json_t *parts = json_object_get(qualification, "parts");
    if (json_array_size(json_object_get(qualification, "problems")) > 0 ||
        !json_is_true(json_object_get(json_array_get(parts, json_array_size(parts) - 1), "jit"))) {
        return;
    }
    const json_t *subjects = json_object_get(qualification, "subjects");
    for (size_t s = 0; s < json_array_size(subjects); s++) {
        const char *name = pc_json_text(json_array_get(subjects, s), "name");
        if (pc_json_count(json_array_get(subjects, s), "checked_jit") == 0 &&
            !pc_is_not_covered(qualification, name)) {
            json_array_append_new(gaps, json_sprintf("%s with --jit, which it declines", name));
        }
    }
}

json_t *pc_say_not_covered(const json_t *record) {
    json_t *gaps = json_array();
    char *globs = pc_member_text(record, "only_subjects");
    if (globs[0] != '\0') {
        json_array_append_new(gaps, json_sprintf("subjects other than %s", globs));
    }
    free(globs);
    json_array_extend(gaps, json_object_get(record, "left_out"));
    add_declined(gaps, json_object_get(record, "parts"));
    add_unable(gaps, json_object_get(record, "not_covered"));
    add_unchecked_with_jit(gaps, record);
    const uint64_t memory_skips = pc_json_count(record, "memory_skips");
    if (memory_skips > 0) {
        json_array_append_new(gaps, json_sprintf("the cases that are too large for the memory (%s skipped)",
                                                 pc_figure_of(memory_skips).text));
    }
    const uint64_t would_fit = pc_json_count(record, "would_fit_skips");
    if (would_fit > 0 && !pc_has_unallowed_skips(record)) {
        json_array_append_new(gaps,
                              json_sprintf("the cases for which memory was short at the time (%s skipped)",
                                           pc_figure_of(would_fit).text));
    }
    return gaps;
}

static void append_words(pc_sentence *sentence, const json_t *extent, const char *list, size_t most) {
    const size_t count = json_array_size(json_object_get(extent, list));
    char *words = pc_member_text(extent, list);
    if (count > most) {
        pc_append(sentence->text, sizeof sentence->text, "; %zu %s", count, list);
    } else if (count > 0) {
        pc_append(sentence->text, sizeof sentence->text, "; %s %s", list, words);
    }
    free(words);
}

pc_sentence pc_say_checked_on(const json_t *extent) {
    if (json_object_size(extent) == 0) {
        return (pc_sentence){"nothing checked"};
    }
    pc_sentence sentence = {""};
    pc_append(sentence.text, sizeof sentence.text, "n up to %s",
              pc_figure_of(pc_json_count(extent, "largest_n")).text);
    append_words(&sentence, extent, "types", TYPES_NAMED);
    append_words(&sentence, extent, "patterns", PATTERNS_NAMED);
    return sentence;
}

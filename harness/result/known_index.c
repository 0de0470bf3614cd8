/* An entry is filed under its example, the cases that it names, and each value of one thing that it narrows:
 * the parameter, or the subject, that the fewest entries before it share. A failure then looks only under its
 * own values. */
#include "result/known_index.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct bucket {
    uint32_t *numbers; /* of entries; they rise */
    size_t count;
} bucket;

struct pc_issue_index {
    pc_dictionary keys;
    bucket *buckets; /* by their keys' numbers */
    uint64_t levels; /* a bit for each size of block in use */
};

typedef struct key_list {
    uint64_t *items;
    size_t count;
    uint64_t levels;
} key_list;

static uint64_t subject_key(const pc_grammar *grammar, const char *subject) {
    char *lower = pc_format("%s", subject);
    for (char *at = lower; *at != '\0'; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    const uint64_t key = pc_hash_text(lower, (uintptr_t)grammar);
    free(lower);
    return key;
}

static uint64_t word_key(const pc_grammar *grammar, const pc_parameter *parameter, const char *word) {
    return pc_hash_text(word, pc_hash_text(parameter->name, (uintptr_t)grammar));
}

/* That of the aligned block of 2^level numbers around this one. */
static uint64_t block_key(const pc_grammar *grammar, const pc_parameter *parameter, uint32_t level,
                          pc_number number) {
    return word_key(grammar, parameter, "") + (uint64_t)(number >> level) * 64 + level;
}

/* No case has a number outside 64 bits. */
static pc_number clamp(pc_number number) {
    return number < INT64_MIN ? INT64_MIN : number > UINT64_MAX ? UINT64_MAX : number;
}

/* A range lies within two or three blocks of about its own size. */
static key_list keys_of_parameter(const pc_grammar *grammar, const pc_allowed *allowed) {
    key_list keys = {0};
    for (uint32_t i = 0; i < allowed->words.count; i++) {
        *PC_PUSH(keys.items, keys.count) =
            word_key(grammar, allowed->parameter, pc_text_of(&allowed->words, i));
    }
    for (size_t i = 0; i < allowed->range_count; i++) {
        const pc_number first = clamp(allowed->ranges[i].first);
        const pc_number last = clamp(allowed->ranges[i].last);
        uint32_t level = 0;
        while (level < 63 && (last - first) >> level > 0) {
            level++;
        }
        keys.levels |= UINT64_C(1) << level;
        for (pc_number number = first; number >> level <= last >> level; number += (pc_number)1 << level) {
            *PC_PUSH(keys.items, keys.count) = block_key(grammar, allowed->parameter, level, number);
        }
    }
    return keys;
}

/* None, if one of them is a pattern. */
static key_list keys_of_subjects(const pc_issue *issue, const pc_grammar *grammar) {
    key_list keys = {0};
    for (size_t i = 0; i < issue->subjects.count; i++) {
        if (strpbrk(issue->subjects.items[i], "*?[(\\") != NULL) {
            keys.count = 0;
            break;
        }
        *PC_PUSH(keys.items, keys.count) = subject_key(grammar, issue->subjects.items[i]);
    }
    return keys;
}

static bucket bucket_for(const pc_issue_index *index, uint64_t key) {
    const uint32_t number = pc_look_up(&index->keys, &key, sizeof key);
    return number < index->keys.count ? index->buckets[number] : (bucket){0};
}

static size_t crowding(const pc_issue_index *index, const key_list *keys) {
    size_t entries = keys->count > 0 ? 0 : SIZE_MAX;
    for (size_t i = 0; i < keys->count; i++) {
        entries += bucket_for(index, keys->items[i]).count;
    }
    return entries;
}

static void file_under(pc_issue_index *index, uint64_t key, uint32_t entry) {
    size_t count = index->keys.count;
    const uint32_t number = pc_number_of(&index->keys, &key, sizeof key);
    bucket *place = number == count ? PC_PUSH(index->buckets, count) : &index->buckets[number];
    if (place->count == 0 || place->numbers[place->count - 1] != entry) {
        *PC_PUSH(place->numbers, place->count) = entry;
    }
}

static void file_cases(pc_issue_index *index, const pc_issue *issue, const pc_covered *covered,
                       uint32_t number) {
    key_list best = keys_of_subjects(issue, covered->grammar);
    for (size_t i = 0; i < covered->allowed_count; i++) {
        const key_list keys = keys_of_parameter(covered->grammar, &covered->allowed[i]);
        const bool better = crowding(index, &keys) <= crowding(index, &best);
        free(better ? best.items : keys.items);
        best = better ? keys : best;
    }
    for (size_t i = 0; i < best.count; i++) {
        file_under(index, best.items[i], number);
    }
    index->levels |= best.levels;
    free(best.items);
}

void pc_index_issue(pc_issue_index **index, const pc_issue *issue, uint32_t number) {
    if (*index == NULL) {
        *index = pc_allocate(1, sizeof **index);
    }
    for (size_t i = 0; i < issue->covered_count; i++) {
        file_cases(*index, issue, &issue->covered[i], number);
    }
    for (uint32_t i = 0; i < issue->named.count; i++) {
        file_under(*index, pc_hash_text(pc_text_of(&issue->named, i), 0), number);
    }
    file_under(*index, pc_hash_text(issue->example, 0), number);
}

/* Lowers `first` to an entry under the key that the query accepts, if there is one. */
static void look_under(const pc_issue_index *index, uint64_t key, const pc_issue_query *query,
                       uint32_t *first) {
    const bucket found = bucket_for(index, key);
    for (size_t i = 0; i < found.count && found.numbers[i] < *first; i++) {
        if (query->accepts(query, found.numbers[i])) {
            *first = found.numbers[i];
        }
    }
}

uint32_t pc_find_issue(const pc_issue_index *index, const pc_issue_query *query) {
    uint32_t first = PC_NO_ISSUE;
    if (query->failed == NULL) {
        look_under(index, pc_hash_text(query->case_name, 0), query, &first);
        return first;
    }
    const pc_grammar *grammar = query->failed->grammar;
    pc_name name;
    pc_case_print(query->failed, &name);
    look_under(index, pc_hash_text(name.text, 0), query, &first);
    look_under(index, subject_key(grammar, query->subject), query, &first);
    for (const pc_parameter *const *parameter = grammar->parameters; *parameter != NULL; parameter++) {
        const pc_value value = pc_case_get(query->failed, *parameter);
        if (value.choice->form == PC_NUMBER) {
            for (uint64_t levels = index->levels; levels != 0; levels &= levels - 1) {
                look_under(index,
                           block_key(grammar, *parameter, (uint32_t)__builtin_ctzll(levels), value.number),
                           query, &first);
            }
        } else {
            pc_name printed = {""};
            pc_append_value(query->failed, *parameter, &printed);
            look_under(index, word_key(grammar, *parameter, printed.text), query, &first);
            if (value.choice->form == PC_SUFFIXED) {
                look_under(index, word_key(grammar, *parameter, value.choice->name), query, &first);
            }
        }
    }
    return first;
}

void pc_issue_index_free(pc_issue_index *index) {
    if (index == NULL) {
        return;
    }
    for (uint32_t i = 0; i < index->keys.count; i++) {
        free(index->buckets[i].numbers);
    }
    free(index->buckets);
    pc_dictionary_free(&index->keys);
    free(index);
}

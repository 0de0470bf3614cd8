#include "triage/analysis/clues.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

uint64_t pc_hash_pair(uint64_t first, uint64_t second) {
    const uint64_t mixed = (first * UINT64_C(0x9e3779b97f4a7c15) + second + 1) * UINT64_C(0xbf58476d1ce4e5b9);
    return mixed ^ mixed >> 31;
}

uint64_t pc_hash_part(const char *text, size_t length) {
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++) {
        hash = pc_hash_pair(hash, (unsigned char)text[i]);
    }
    return hash;
}

static bool is_in_word(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (is_in_word(text[length])) {
        length++;
    }
    return length;
}

/* As in "keys_out[7]" or "shared variable ranks". A call in place has one array for keys_in and keys_out, and
 * one op's keys are another's items. */
static uint64_t hash_array(const pc_symptom *symptom) {
    static const char variable[] = "variable ";
    const char *name = memmem(symptom->text, (size_t)symptom->length, variable, strlen(variable));
    const char *end = memchr(symptom->text, '[', (size_t)symptom->length);
    if (name != NULL && (end == NULL || name < end)) {
        name += strlen(variable);
        return pc_hash_part(name, word_length(name));
    }
    if (end == NULL) {
        return 0;
    }
    for (name = end; name > symptom->text && is_in_word(name[-1]);) {
        name--;
    }
    const char *suffix = memrchr(name, '_', (size_t)(end - name));
    if (suffix != NULL && (strncmp(suffix, "_in[", 4) == 0 || strncmp(suffix, "_out[", 5) == 0)) {
        end = suffix;
    }
    const size_t length = (size_t)(end - name);
    if (length == strlen("items") && memcmp(name, "items", length) == 0) {
        return pc_hash_part("keys", strlen("keys"));
    }
    return pc_hash_part(name, length);
}

/* Of its first line, without the words that start with a digit, and without the stream of a crowded launch.
 */
static uint64_t hash_wording(const pc_symptom *symptom) {
    static const char crowded[] = "in the stream with ";
    const char *at = symptom->text;
    const char *end = strchrnul(at, '\n');
    if (strncmp(at, crowded, strlen(crowded)) == 0) {
        at += strcspn(at, ":\n");
    }
    uint64_t hash = 0;
    while (at < end) {
        const size_t length = word_length(at);
        if (length > 0 && !isdigit((unsigned char)*at)) {
            hash = pc_hash_pair(hash, pc_hash_part(at, length));
        }
        at += length > 0 ? length : 1;
    }
    return hash;
}

/* One fault gives a wrong count here and a wrong order there, so only these two kinds stand apart. */
static uint64_t kind_of_wrong_answer(const pc_symptom *symptom) {
    const size_t length = strcspn(symptom->text, "\n");
    if (memmem(symptom->text, length, "not stable", strlen("not stable")) != NULL) {
        return 1;
    }
    return memmem(symptom->text, length, "not paired", strlen("not paired")) != NULL ? 2 : 0;
}

/* Two findings show one fault if an access is the same down to its callers, whatever their checks. So they do
 * if they have one check and one array, and any line in common: a helper has a line for each type. */
static void read_lines(pc_clues *self, uint64_t check) {
    static const char caller[] = ", from ";
    const pc_symptom *symptom = &self->symptom;
    self->identity = pc_hash_pair(check, self->array);
    for (const pc_place *place = symptom->places; place < symptom->places + symptom->place_count; place++) {
        const uint64_t access = pc_hash_part(place->text, (size_t)place->whole_length);
        self->identity += access;
        self->keys[self->key_count++] = access;
        const char *end = place->text + place->whole_length;
        for (const char *at = place->text; at < end && self->line_count < PC_MOST_LINES;) {
            const char *comma = memchr(at, ',', (size_t)(end - at));
            const uint64_t line = pc_hash_part(at, (size_t)((comma != NULL ? comma : end) - at));
            self->lines[self->line_count++] = line;
            self->keys[self->key_count++] = pc_hash_pair(line, pc_hash_pair(check, self->array));
            at = comma != NULL ? comma + strlen(caller) : end;
        }
    }
}

static void read_symptom(pc_clues *self, const pc_symptom *symptom) {
    *self = (pc_clues){.symptom = *symptom};
    const pc_check named = pc_check_named(symptom->check);
    const uint64_t check = pc_hash_text(symptom->check, 0);
    const bool of_memory =
        pc_checks[named].suppressible || named == PC_CHECK_PROGRESS || named == PC_CHECK_INPUT;
    self->array = of_memory ? hash_array(symptom) : 0;
    self->wrong_answer = named == PC_CHECK_REFERENCE;
    if (of_memory && symptom->place_count > 0) {
        read_lines(self, check);
    } else if (named == PC_CHECK_ERROR) {
        const pc_place *place = symptom->places;
        const uint64_t line = symptom->place_count > 0 ? pc_hash_part(place->text, (size_t)place->length) : 0;
        self->identity = pc_hash_pair(check, pc_hash_pair(hash_wording(symptom), line));
    } else {
        self->identity =
            pc_hash_pair(check, self->wrong_answer ? kind_of_wrong_answer(symptom) : self->array);
    }
    self->keys[self->key_count++] = self->identity;
}

static bool is_in_shared_variable(const pc_clues *clues) {
    static const char words[] = "shared variable ";
    return memmem(clues->symptom.text, (size_t)clues->symptom.length, words, strlen(words)) != NULL;
}

/* A wrong index strays into many of a call's arrays, but seldom from one shared variable into another. */
static bool are_tied(const pc_clues *a, const pc_clues *b) {
    const bool both_shared = is_in_shared_variable(a) && is_in_shared_variable(b);
    bool tied = (strcmp(a->symptom.check, b->symptom.check) == 0 && !both_shared) ||
                (a->array != 0 && a->array == b->array);
    for (uint32_t i = 0; i < a->line_count; i++) {
        for (uint32_t j = 0; j < b->line_count; j++) {
            tied |= a->lines[i] == b->lines[j];
        }
    }
    return tied;
}

/* Clears `leads` in the later symptoms that are tied to this one, directly or through others. */
static void mark_followers(pc_clues *clues, uint32_t count, uint32_t leader) {
    uint32_t reached[PC_MOST_SYMPTOMS] = {leader};
    for (uint32_t done = 0, found = 1; done < found; done++) {
        for (uint32_t later = leader + 1; later < count; later++) {
            if (clues[later].leads && are_tied(&clues[later], &clues[reached[done]])) {
                clues[later].leads = false;
                reached[found++] = later;
            }
        }
    }
}

uint32_t pc_read_clues(const pc_result *result, pc_clues *clues) {
    uint32_t count = 0;
    for (pc_symptom symptom = {0}; count < PC_MOST_SYMPTOMS && pc_next_symptom(result, &symptom); count++) {
        read_symptom(&clues[count], &symptom);
        clues[count].leads = true;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (clues[i].leads) {
            mark_followers(clues, count, i);
        }
    }
    return count;
}

uint64_t pc_hash_symptoms(const pc_result *result) {
    uint64_t hash = 0;
    for (pc_symptom symptom = {0}; pc_next_symptom(result, &symptom);) {
        pc_clues clues;
        read_symptom(&clues, &symptom);
        hash = pc_hash_pair(hash, clues.identity);
    }
    return hash;
}

uint64_t pc_incident_of(const pc_result *result) {
    if (result->status != PC_FLAKY) {
        return 0;
    }
    if (result->incident != 0) {
        return pc_hash_pair(result->incident, result->device);
    }
    return strstr(result->detail, pc_incident_suffix) != NULL ? pc_hash_text(result->detail, result->device)
                                                              : 0;
}

bool pc_shows_new_fault(pc_set *seen, const pc_result *result) {
    if (pc_incident_of(result) != 0) {
        return pc_set_add(seen, pc_incident_of(result));
    }
    const uint64_t subject = pc_hash_text(result->subject, 0);
    pc_clues clues[PC_MOST_SYMPTOMS];
    const uint32_t count = pc_read_clues(result, clues);
    bool shows = false;
    for (const pc_clues *at = clues; at < clues + count; at++) {
        bool known = false;
        for (uint32_t i = 0; i < at->key_count; i++) {
            known |= pc_set_has(seen, pc_hash_pair(subject, at->keys[i]));
        }
        shows |= at->leads && !known;
        for (uint32_t i = 0; i < at->key_count; i++) {
            pc_set_add(seen, pc_hash_pair(subject, at->keys[i]));
        }
    }
    return shows;
}

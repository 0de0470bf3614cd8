#include "base/dictionary.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct pc_entry {
    char *key;
    uint32_t bytes;
    uint32_t hash;
} pc_entry;

static void enlarge(pc_dictionary *self) {
    free(self->slots);
    self->capacity = self->capacity == 0 ? 64 : 2 * self->capacity;
    self->slots = pc_allocate(self->capacity, sizeof *self->slots);
    for (uint32_t number = 0; number < self->count; number++) {
        size_t slot = self->entries[number].hash & (self->capacity - 1);
        while (self->slots[slot] != 0) {
            slot = (slot + 1) & (self->capacity - 1);
        }
        self->slots[slot] = number + 1;
    }
}

/* The key's slot, or the free one where it belongs. */
static uint32_t *slot_for(const pc_dictionary *self, const void *key, size_t bytes, uint32_t hash) {
    size_t slot = hash & (self->capacity - 1);
    for (; self->slots[slot] != 0; slot = (slot + 1) & (self->capacity - 1)) {
        const pc_entry *entry = &self->entries[self->slots[slot] - 1];
        if (entry->hash == hash && entry->bytes == bytes && memcmp(entry->key, key, bytes) == 0) {
            break;
        }
    }
    return &self->slots[slot];
}

uint32_t pc_number_of(pc_dictionary *dictionary, const void *key, size_t bytes) {
    if (2 * (size_t)dictionary->count >= dictionary->capacity) {
        enlarge(dictionary);
    }
    const uint32_t hash = (uint32_t)XXH64(key, bytes, 0);
    uint32_t *slot = slot_for(dictionary, key, bytes, hash);
    if (*slot == 0) {
        *PC_PUSH(dictionary->entries, dictionary->count) =
            (pc_entry){memcpy(pc_allocate(bytes + 1, 1), key, bytes), (uint32_t)bytes, hash};
        *slot = dictionary->count;
    }
    return *slot - 1;
}

uint32_t pc_look_up(const pc_dictionary *dictionary, const void *key, size_t bytes) {
    const uint32_t found =
        dictionary->count > 0 ? *slot_for(dictionary, key, bytes, (uint32_t)XXH64(key, bytes, 0)) : 0;
    return found > 0 ? found - 1 : dictionary->count;
}

uint32_t pc_number_of_text(pc_dictionary *dictionary, const char *text) {
    return pc_number_of(dictionary, text, strlen(text));
}

const char *pc_text_of(const pc_dictionary *dictionary, uint32_t number) {
    return dictionary->entries[number].key;
}

void pc_dictionary_free(pc_dictionary *dictionary) {
    for (uint32_t number = 0; number < dictionary->count; number++) {
        free(dictionary->entries[number].key);
    }
    free(dictionary->entries);
    free(dictionary->slots);
    *dictionary = (pc_dictionary){0};
}

/* Numbers distinct keys from 0, in the order of their first use. All zeros is an empty dictionary. */
#ifndef PC_BASE_DICTIONARY_H
#define PC_BASE_DICTIONARY_H

#include <stddef.h>
#include <stdint.h>

typedef struct pc_dictionary {
    struct pc_entry *entries;
    uint32_t count;
    uint32_t *slots; /* an entry's number + 1, or 0 */
    size_t capacity;
} pc_dictionary;

/* The key's number. A new key gets the `count` from before the call. */
uint32_t pc_number_of(pc_dictionary *dictionary, const void *key, size_t bytes);
uint32_t pc_number_of_text(pc_dictionary *dictionary, const char *text);

/* The same, but a new key is not added. */
uint32_t pc_look_up(const pc_dictionary *dictionary, const void *key, size_t bytes);

/* A key with a zero byte after it. It lasts as long as the dictionary. */
const char *pc_text_of(const pc_dictionary *dictionary, uint32_t number);

void pc_dictionary_free(pc_dictionary *dictionary);

#endif

/* A set of 64-bit hashes. All zeros is an empty one. */
#ifndef PC_BASE_SET_H
#define PC_BASE_SET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct pc_set {
    uint64_t *slots;
    size_t capacity;
    size_t count;
} pc_set;

/* Whether the hash was new. */
bool pc_set_add(pc_set *set, uint64_t hash);
bool pc_set_has(const pc_set *set, uint64_t hash);
void pc_set_free(pc_set *set);

#endif

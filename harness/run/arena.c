#include "run/arena.h"

#include "input/digest.h"

#include <stdlib.h>
#include <string.h>

enum {
    ALIGNMENT = 256,
    SMALLEST_CAPACITY = 1 << 18,
    LARGEST_PINNED = 1 << 24,
    LARGEST_DOUBLED = 1 << 26
};

static size_t round_up(size_t bytes) {
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

uint32_t pc_buffer_item_bytes(const pc_buffer *buffer) {
    return buffer->array != NULL ? pc_type_bytes(buffer->array->type) : 1;
}

void pc_arena_clear(pc_arena *arena) {
    arena->buffer_count = 0;
    arena->used = PC_GUARD_BYTES;
}

pc_buffer *pc_arena_add(pc_arena *arena, const char *name, size_t bytes, size_t shift) {
    pc_buffer *buffer = &arena->buffers[arena->buffer_count++];
    *buffer = (pc_buffer){.name = name, .offset = arena->used + shift, .bytes = bytes};
    arena->used = round_up(buffer->offset + bytes + PC_GUARD_BYTES);
    return buffer;
}

void pc_arena_release(pc_arena *arena, const pc_backend *backend) {
    if (arena->device != NULL) {
        backend->release(arena->device);
    }
    if (arena->before != NULL) {
        (arena->pinned ? backend->release_host : free)(arena->before);
    }
    arena->device = NULL;
    arena->before = NULL;
    arena->capacity = 0;
}

static const char *enlarge(pc_arena *arena, const pc_backend *backend) {
    pc_arena_release(arena, backend);
    const size_t roomy = arena->used < LARGEST_DOUBLED ? 2 * arena->used : arena->used;
    const size_t capacity = roomy > SMALLEST_CAPACITY ? roomy : SMALLEST_CAPACITY;
    void *device = NULL;
    void *host = NULL;
    const char *problem = backend->allocate(capacity, &device);
    /* Pinning much memory takes longer than it saves, and holds up the other stations. */
    arena->pinned = capacity <= LARGEST_PINNED;
    if (problem == NULL && device != NULL && arena->pinned) {
        problem = backend->allocate_host(2 * capacity, &host);
    } else if (problem == NULL && device != NULL) {
        host = aligned_alloc(ALIGNMENT, 2 * capacity);
    }
    arena->device = device;
    arena->before = host;
    if (problem != NULL || host == NULL) {
        pc_arena_release(arena, backend);
        return problem;
    }
    arena->after = arena->before + capacity;
    arena->capacity = capacity;
    return NULL;
}

const char *pc_arena_prepare(pc_arena *arena, const pc_backend *backend, uint64_t dirt_seed) {
    const char *problem = arena->used > arena->capacity ? enlarge(arena, backend) : NULL;
    uint64_t *words = (uint64_t *)arena->before;
    for (size_t i = 0; words != NULL && i < arena->used / sizeof *words; i++) {
        words[i] = pc_dirt(dirt_seed, i);
    }
    return problem;
}

void pc_arena_allow(pc_arena *arena, const pc_buffer *buffer, size_t begin, size_t end) {
    memcpy(arena->before + buffer->offset + begin, arena->after + buffer->offset + begin, end - begin);
}

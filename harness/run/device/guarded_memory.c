#include "run/device/guarded_memory.h"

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

void pc_guarded_clear(pc_guarded_memory *guarded) {
    guarded->buffer_count = 0;
    guarded->used = PC_GUARD_BYTES;
}

pc_buffer *pc_guarded_add(pc_guarded_memory *guarded, const char *name, size_t bytes, uint32_t item_bytes,
                          size_t shift) {
    const size_t guard = pc_guard_bytes(item_bytes);
    const size_t offset = guarded->used + (guard - PC_GUARD_BYTES) + shift * item_bytes;
    pc_buffer *buffer = &guarded->buffers[guarded->buffer_count++];
    *buffer = (pc_buffer){.name = name, .offset = offset, .bytes = bytes};
    guarded->used = round_up(offset + bytes + guard);
    return buffer;
}

void pc_guarded_release(pc_guarded_memory *guarded, const pc_backend *backend) {
    if (guarded->device != NULL) {
        backend->release(guarded->device);
    }
    if (guarded->before != NULL) {
        (guarded->pinned ? backend->release_host : free)(guarded->before);
    }
    guarded->device = NULL;
    guarded->before = NULL;
    guarded->capacity = 0;
}

static const char *enlarge(pc_guarded_memory *guarded, const pc_backend *backend) {
    pc_guarded_release(guarded, backend);
    const size_t roomy = guarded->used < LARGEST_DOUBLED ? 2 * guarded->used : guarded->used;
    const size_t capacity = roomy > SMALLEST_CAPACITY ? roomy : SMALLEST_CAPACITY;
    void *device = NULL;
    void *host = NULL;
    const char *problem = backend->allocate(capacity, &device);
    /* Pinning much memory takes longer than it saves, and holds up the other threads. */
    guarded->pinned = capacity <= LARGEST_PINNED;
    if (problem == NULL && device != NULL && guarded->pinned) {
        problem = backend->allocate_host(2 * capacity, &host);
    } else if (problem == NULL && device != NULL) {
        host = aligned_alloc(ALIGNMENT, 2 * capacity);
    }
    guarded->device = device;
    guarded->before = host;
    if (problem != NULL || host == NULL) {
        pc_guarded_release(guarded, backend);
        return problem;
    }
    guarded->after = guarded->before + capacity;
    guarded->capacity = capacity;
    return NULL;
}

const char *pc_guarded_prepare(pc_guarded_memory *guarded, const pc_backend *backend, uint64_t fill_seed) {
    const char *problem = guarded->used > guarded->capacity ? enlarge(guarded, backend) : NULL;
    uint64_t *words = (uint64_t *)guarded->before;
    for (size_t i = 0; words != NULL && i < guarded->used / sizeof *words; i++) {
        words[i] = pc_fill_value(fill_seed, i);
    }
    return problem;
}

void pc_guarded_allow(pc_guarded_memory *guarded, const pc_buffer *buffer, size_t begin, size_t end) {
    memcpy(guarded->before + buffer->offset + begin, guarded->after + buffer->offset + begin, end - begin);
}

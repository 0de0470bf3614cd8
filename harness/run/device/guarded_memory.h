/* One block of device memory that holds a case's arrays with guard regions between them. The host keeps two
 * copies, as it was sent and as it came back, so that any stray write shows. */
#ifndef PC_RUN_DEVICE_GUARDED_MEMORY_H
#define PC_RUN_DEVICE_GUARDED_MEMORY_H

#include "ops/common/shape.h"
#include "primcheck/backend.h"

enum {
    PC_GUARD_BYTES = 1024, /* at least */
    PC_GUARD_ITEMS = 64    /* likewise */
};

/* The guard region on each side of an array, which is a multiple of 256 bytes. */
static inline size_t pc_guard_bytes(uint32_t item_bytes) {
    const size_t bytes = (size_t)PC_GUARD_ITEMS * item_bytes;
    return bytes > PC_GUARD_BYTES ? bytes : PC_GUARD_BYTES;
}

typedef struct pc_buffer {
    const char *name;
    const pc_array *array; /* NULL for scratch; in place, the output */
    size_t offset;
    size_t bytes;
} pc_buffer;

/* 1 for scratch. */
uint32_t pc_buffer_item_bytes(const pc_buffer *buffer);

/* All zeros is an empty one. Its memory is kept from one use to the next. */
typedef struct pc_guarded_memory {
    pc_buffer buffers[PC_MOST_ARRAYS + 1];
    uint32_t buffer_count;
    size_t used;
    size_t capacity;
    uint8_t *device;
    uint8_t *before;
    uint8_t *after;
    bool pinned; /* those two came from the backend */
} pc_guarded_memory;

void pc_guarded_clear(pc_guarded_memory *guarded);

/* Plans a buffer that starts `shift` items past a 256-byte boundary, with a guard region on each side. */
pc_buffer *pc_guarded_add(pc_guarded_memory *guarded, const char *name, size_t bytes, uint32_t item_bytes,
                          size_t shift);

/* Gets the memory, and fills `before` with bytes that are never zero. If there is too little memory, that
 * is no error, but `device` is NULL. */
const char *pc_guarded_prepare(pc_guarded_memory *guarded, const pc_backend *backend, uint64_t fill_seed);

void pc_guarded_release(pc_guarded_memory *guarded, const pc_backend *backend);

/* Counts a range of a buffer as the subject's to write. */
void pc_guarded_allow(pc_guarded_memory *guarded, const pc_buffer *buffer, size_t begin, size_t end);

#endif

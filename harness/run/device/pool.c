#include "run/device/pool.h"

#include "base/memory.h"

enum {
    SLACK_BYTES = 4 << 20,
    SMALL_BYTES = 64 << 20,
    MOST_IDLE_BYTES = 1 << 30,
    ALIGNMENT = 256
};

void pc_pool_trim(pc_pool *pool, size_t largest_kept) {
    pthread_mutex_lock(&pool->lock);
    for (size_t i = pool->idle_count; i-- > 0;) {
        const pc_mapping mapping = pool->idle[i];
        if (mapping.bytes <= largest_kept) {
            continue;
        }
        pool->idle[i] = pool->idle[--pool->idle_count];
        if (pool->moats) {
            pool->backend->unmap(mapping.memory, mapping.bytes);
        } else {
            pool->backend->release(mapping.memory);
        }
    }
    pthread_mutex_unlock(&pool->lock);
}

/* Returns the bytes that stay idle. */
static size_t take_idle(pc_pool *pool, size_t bytes, pc_mapping *mapping) {
    pthread_mutex_lock(&pool->lock);
    pc_mapping *best = NULL;
    size_t idle_bytes = 0;
    for (size_t i = 0; i < pool->idle_count; i++) {
        pc_mapping *next = &pool->idle[i];
        const bool fits = next->bytes >= bytes && next->bytes <= bytes + bytes / 8 + SLACK_BYTES;
        best = fits && (best == NULL || next->bytes < best->bytes) ? next : best;
        idle_bytes += next->bytes;
    }
    *mapping = best != NULL ? *best : (pc_mapping){0};
    if (best != NULL) {
        *best = pool->idle[--pool->idle_count];
    }
    pthread_mutex_unlock(&pool->lock);
    return idle_bytes - mapping->bytes;
}

/* A little more than is asked for, so that it also serves the sizes next to this one. */
static const char *map(const pc_pool *pool, size_t bytes, pc_mapping *mapping) {
    void *memory = NULL;
    mapping->bytes = (bytes + bytes / 256 + ALIGNMENT) / ALIGNMENT * ALIGNMENT;
    const char *problem = pool->moats ? pool->backend->map_between_moats(&mapping->bytes, &memory)
                                      : pool->backend->allocate(mapping->bytes, &memory);
    mapping->memory = memory;
    return problem;
}

const char *pc_pool_take(pc_pool *pool, size_t bytes, pc_mapping *mapping) {
    const size_t idle_bytes = take_idle(pool, bytes, mapping);
    if (mapping->memory != NULL) {
        return NULL;
    }
    /* Other programs may share the device, so never idle on most of it. */
    if (idle_bytes > MOST_IDLE_BYTES && idle_bytes > pool->backend->free_bytes() / 2) {
        pc_pool_trim(pool, SMALL_BYTES);
    }
    const char *problem = map(pool, bytes, mapping);
    if (problem == NULL && mapping->memory == NULL) {
        pc_pool_trim(pool, 0);
        problem = map(pool, bytes, mapping);
    }
    return problem;
}

void pc_pool_give(pc_pool *pool, pc_mapping mapping) {
    pthread_mutex_lock(&pool->lock);
    *PC_PUSH(pool->idle, pool->idle_count) = mapping;
    pthread_mutex_unlock(&pool->lock);
}

/* Keeps the device mappings of finished cases for later ones, since mapping memory is slow. */
#ifndef PC_RUN_DEVICE_POOL_H
#define PC_RUN_DEVICE_POOL_H

#include "primcheck/backend.h"

#include <pthread.h>

typedef struct pc_mapping {
    uint8_t *memory;
    size_t bytes;
} pc_mapping;

/* A worker's threads share one. */
typedef struct pc_pool {
    const pc_backend *backend;
    bool moats;
    pthread_mutex_t lock;
    pc_mapping *idle;
    size_t idle_count;
} pc_pool;

/* At least so many bytes, and not many more, since a stray store into the excess does not fault. If there is
 * too little memory, that is no error, but the mapping's is NULL. */
const char *pc_pool_take(pc_pool *pool, size_t bytes, pc_mapping *mapping);
void pc_pool_give(pc_pool *pool, pc_mapping mapping);

/* Gives the idle mappings above this size back to the device. */
void pc_pool_trim(pc_pool *pool, size_t largest_kept);

#endif

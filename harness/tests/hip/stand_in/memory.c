/* Allocations and virtual memory. Addresses that are not mapped fault, as they do on a GPU. */
#include "tests/hip/stand_in/stand_in.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    ALIGNMENT = 256,
    MOST_RESERVATIONS = 1024
};

static _Atomic size_t used_bytes;

/* ROCm's pages are 4 KiB, and so are most hosts'. */
static size_t page_bytes(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

static bool take(size_t bytes) {
    if (bytes > DEVICE_BYTES) {
        return false;
    }
    const bool fits = atomic_fetch_add(&used_bytes, bytes) + bytes <= DEVICE_BYTES;
    used_bytes -= fits ? 0 : bytes;
    return fits;
}

hipError_t hipMemGetInfo(size_t *available, size_t *total) {
    const size_t used = used_bytes;
    *available = used < DEVICE_BYTES ? DEVICE_BYTES - used : 0;
    *total = DEVICE_BYTES;
    return stand_in_return(hipSuccess);
}

/* The size is kept before the memory. */
hipError_t hipMalloc(void **memory, size_t bytes) {
    if (!take(bytes)) {
        return stand_in_return(hipErrorOutOfMemory);
    }
    size_t *block = aligned_alloc(ALIGNMENT, (bytes / ALIGNMENT + 2) * ALIGNMENT);
    *block = bytes;
    *memory = (char *)block + ALIGNMENT;
    return stand_in_return(hipSuccess);
}

hipError_t hipFree(void *memory) {
    if (memory != NULL) {
        size_t *block = (size_t *)((char *)memory - ALIGNMENT);
        used_bytes -= *block;
        free(block);
    }
    return stand_in_return(hipSuccess);
}

hipError_t hipHostMalloc(void **memory, size_t bytes, unsigned flags) {
    (void)flags;
    *memory = aligned_alloc(ALIGNMENT, (bytes / ALIGNMENT + 1) * ALIGNMENT);
    return stand_in_return(hipSuccess);
}

hipError_t hipHostFree(void *memory) {
    free(memory);
    return stand_in_return(hipSuccess);
}

struct ihipMemGenericAllocationHandle {
    size_t bytes;
    _Atomic uint32_t references; /* its creator's, and a mapping's */
};

/* Each holds one mapping at most. */
typedef struct reservation {
    char *start;
    size_t bytes;
    char *mapped;
    hipMemGenericAllocationHandle_t pages;
} reservation;

static reservation reservations[MOST_RESERVATIONS];
static pthread_mutex_t reservations_lock = PTHREAD_MUTEX_INITIALIZER;

static reservation *find_around(const char *start, size_t bytes) {
    reservation *found = NULL;
    pthread_mutex_lock(&reservations_lock);
    for (reservation *next = reservations; next < reservations + MOST_RESERVATIONS; next++) {
        if (next->start != NULL && start >= next->start && start + bytes <= next->start + next->bytes) {
            found = next;
        }
    }
    pthread_mutex_unlock(&reservations_lock);
    return found;
}

static reservation *find_mapping(const char *start, size_t bytes) {
    reservation *found = find_around(start, bytes);
    return found != NULL && found->mapped == start && found->pages->bytes == bytes ? found : NULL;
}

static bool is_valid(const hipMemAllocationProp *placement) {
    return placement->type == hipMemAllocationTypePinned &&
           placement->location.type == hipMemLocationTypeDevice;
}

hipError_t hipMemGetAllocationGranularity(size_t *bytes, const hipMemAllocationProp *placement,
                                          hipMemAllocationGranularity_flags option) {
    (void)option;
    *bytes = page_bytes();
    return stand_in_return(is_valid(placement) ? hipSuccess : hipErrorInvalidValue);
}

hipError_t hipMemAddressReserve(void **start, size_t bytes, size_t alignment, void *wanted,
                                unsigned long long flags) {
    if (bytes == 0 || bytes % page_bytes() != 0 || (alignment & (alignment - 1)) != 0 || flags != 0) {
        return stand_in_return(hipErrorInvalidValue);
    }
    pthread_mutex_lock(&reservations_lock);
    size_t slot = 0;
    while (slot < MOST_RESERVATIONS && reservations[slot].start != NULL) {
        slot++;
    }
    void *range = slot < MOST_RESERVATIONS
                      ? mmap(wanted, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)
                      : MAP_FAILED;
    if (range != MAP_FAILED) {
        reservations[slot] = (reservation){.start = range, .bytes = bytes};
        *start = range;
    }
    pthread_mutex_unlock(&reservations_lock);
    return stand_in_return(range != MAP_FAILED ? hipSuccess : hipErrorOutOfMemory);
}

/* Where ROCm would crash, or would keep memory for good, this aborts. */
static void require(bool condition) {
    if (!condition) {
        abort();
    }
}

hipError_t hipMemAddressFree(void *start, size_t bytes) {
    reservation *found = find_around(start, bytes);
    require(found != NULL && found->bytes == bytes && found->mapped == NULL);
    pthread_mutex_lock(&reservations_lock);
    munmap(start, bytes);
    found->start = NULL;
    pthread_mutex_unlock(&reservations_lock);
    return stand_in_return(hipSuccess);
}

hipError_t hipMemCreate(hipMemGenericAllocationHandle_t *pages, size_t bytes,
                        const hipMemAllocationProp *placement, unsigned long long flags) {
    if (bytes == 0 || bytes % page_bytes() != 0 || !is_valid(placement) || flags != 0) {
        return stand_in_return(hipErrorInvalidValue);
    }
    if (!take(bytes)) {
        return stand_in_return(hipErrorOutOfMemory);
    }
    *pages = malloc(sizeof **pages);
    **pages = (struct ihipMemGenericAllocationHandle){bytes, 1};
    return stand_in_return(hipSuccess);
}

hipError_t hipMemRelease(hipMemGenericAllocationHandle_t pages) {
    if (atomic_fetch_sub(&pages->references, 1) == 1) {
        used_bytes -= pages->bytes;
        free(pages);
    }
    return stand_in_return(hipSuccess);
}

/* It reports success even if it maps nothing. */
hipError_t hipMemMap(void *start, size_t bytes, size_t offset, hipMemGenericAllocationHandle_t pages,
                     unsigned long long flags) {
    if (offset != 0 || flags != 0) {
        return stand_in_return(hipErrorInvalidValue);
    }
    reservation *found = find_around(start, bytes);
    pages->references++;
    if (found != NULL && found->mapped == NULL && pages->bytes == bytes) {
        found->mapped = start;
        found->pages = pages;
    }
    return stand_in_return(hipSuccess);
}

hipError_t hipMemSetAccess(void *start, size_t bytes, const hipMemAccessDesc *access, size_t count) {
    const bool granted = count == 1 && access->location.type == hipMemLocationTypeDevice &&
                         access->flags == hipMemAccessFlagsProtReadWrite &&
                         find_mapping(start, bytes) != NULL &&
                         mprotect(start, bytes, PROT_READ | PROT_WRITE) == 0;
    return stand_in_return(granted ? hipSuccess : hipErrorInvalidValue);
}

hipError_t hipMemUnmap(void *start, size_t bytes) {
    reservation *found = find_mapping(start, bytes);
    require(found != NULL && mprotect(start, bytes, PROT_NONE) == 0);
    found->mapped = NULL;
    return hipMemRelease(found->pages);
}

/* Where subjects run: devices, their memory and their streams. */
#ifndef PRIMCHECK_BACKEND_H
#define PRIMCHECK_BACKEND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct pc_device {
    char model[128];
    char architecture[64]; /* sm_90, gfx90a, wave32 */
    char uuid[64];
    char pci[32];
    char driver[64];
    char runtime[64];
    uint32_t wave_size;
    uint32_t streams; /* how many host threads may use it at once, each with a stream */
    uint64_t memory_bytes;
    uint64_t largest_n; /* larger cases are skipped; 0 for no limit but memory */
    bool moats;         /* it can map memory between unmapped addresses */
} pc_device;

/* Memory that the subject may touch during one call. */
typedef struct pc_region {
    const char *name; /* "keys_in", "scratch"; valid until the watch ends */
    void *start;
    size_t bytes;
    uint32_t item_bytes;
    bool initialised; /* false if reading a byte before writing it is a fault */
} pc_region;

/* What a backend's detectors saw. */
typedef struct pc_finding {
    const char *check; /* "race", "barrier", "uninit", "progress", "bounds" or "error"; NULL for nothing */
    bool note;         /* worth knowing, but no fault */
    char detail[1024]; /* a summary line, then any further lines */
} pc_finding;

/* The checks of a backend that sees every access. */
typedef struct pc_detectors {
    /* Silences a check where either access lies on this line of a file whose path ends in `file`. */
    const char *(*suppress)(const char *check, const char *file, uint32_t line);

    /* Starts to watch one run of a subject, with no regions. `schedule` fixes the order of its threads. */
    void (*begin)(uint64_t schedule);
    void (*add_region)(const pc_region *region);

    /* Gives the first fault since `begin`, or else the first note. A fault that stops a kernel also makes
     * the stream's calls fail until here; the device is usable again afterwards. */
    void (*end)(pc_finding *finding);
} pc_detectors;

/* Functions that return text return NULL on success, or an error that stays valid until the thread's next
 * call. One process opens one device. */
typedef struct pc_backend {
    /* No device is a count of 0, not an error. A driver that is missing or won't start is an error. */
    const char *(*count_devices)(uint32_t *count);
    const char *(*describe_device)(uint32_t index, pc_device *device);

    /* Called by each thread that will use the device. */
    const char *(*open_device)(uint32_t index);

    /* On a 256-byte boundary. Too little memory is not an error: it sets *memory to NULL. */
    const char *(*allocate)(size_t bytes, void **memory);
    void (*release)(void *memory);
    uint64_t (*free_bytes)(void);

    /* The same for host memory, which `copy` can use without blocking. */
    const char *(*allocate_host)(size_t bytes, void **memory);
    void (*release_host)(void *memory);

    /* Any `priority` above 0 makes a stream more urgent than the usual. */
    const char *(*create_stream)(uint32_t priority, void **stream);

    /* Enqueues a copy; either side may be host memory. */
    const char *(*copy)(void *to, const void *from, size_t bytes, void *stream);

    /* Waits for one stream, or for the whole device if it is NULL. */
    const char *(*synchronise)(void *stream);

    /* Work enqueued between begin_capture and end_capture does not run until it is replayed. */
    const char *(*begin_capture)(void *stream);
    const char *(*end_capture)(void *stream, void **graph);
    const char *(*replay)(void *graph, void *stream);
    void (*release_graph)(void *graph);

    const pc_detectors *detectors; /* NULL on a GPU */

    /* As `allocate`, but with unmapped addresses on both sides, where any access faults. It rounds `bytes` up
     * to whole pages. Only for a device that has `moats`. */
    const char *(*map_between_moats)(size_t *bytes, void **memory);
    void (*unmap)(void *memory, size_t bytes);
} pc_backend;

#endif

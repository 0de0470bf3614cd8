/* A backend on host memory that behaves as a GPU's does: several streams, and faults that last for the rest
 * of the process. MOCK_DEVICES is the number of devices, `broken` for a driver that will not start, or
 * `closed` for a device that will not open. */
#include "primcheck/module.h"
#include "verify/task.h"
#include "verify/timer.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MEMORY_BYTES = 64 << 20,
    MOST_ENQUEUED = 8
};

#define MOAT_BYTES ((size_t)1 << 24)

/* Subjects set this to fault the device. */
atomic_bool mock_faulted;

/* With MOCK_TIMER, subjects set this to say how long they take. */
float mock_milliseconds = 1;

/* For subjects to read: the device in use, and whether the driver started with an order to take PTX. */
uint32_t mock_opened;
bool mock_forced_to_ptx;

static const char *setting(void) {
    const char *text = getenv("MOCK_DEVICES");
    return text != NULL ? text : "1";
}

static const char *count_devices(uint32_t *count) {
    *count = strcmp(setting(), "closed") == 0 ? 1 : (uint32_t)strtoul(setting(), NULL, 10);
    return strcmp(setting(), "broken") == 0 ? "the driver is too old" : NULL;
}

static const char *describe_device(uint32_t index, pc_device *device) {
    const char *forced = getenv("CUDA_FORCE_PTX_JIT");
    mock_forced_to_ptx = forced != NULL && forced[0] == '1';
    *device = (pc_device){.model = "Mock",
                          .architecture = "sm_00",
                          .wave_size = 32,
                          .streams = 8,
                          .moats = getenv("MOCK_NO_MOATS") == NULL,
                          .memory_bytes = MEMORY_BYTES};
    snprintf(device->uuid, sizeof device->uuid, "GPU-%u", index);
    /* With MOCK_CARDS, the devices have addresses of the real form, and are different chips of one name. */
    if (getenv("MOCK_CARDS") != NULL) {
        snprintf(device->uuid, sizeof device->uuid, "GPU-%08x-89ab-cdef-0123-456789abcdef", 0xfe00 + index);
        snprintf(device->pci, sizeof device->pci, "0000:%02x:00.0", 0xc0 + index);
        snprintf(device->architecture, sizeof device->architecture, "sm_%02u", index);
    }
    const char *driver = getenv("MOCK_DRIVER");
    snprintf(device->driver, sizeof device->driver, "%s", driver != NULL ? driver : "1.0");
    return NULL;
}

/* MOCK_FULL is the number of a device that has no memory free. */
static atomic_bool full;

static const char *open_device(uint32_t index) {
    mock_opened = index;
    const char *full_device = getenv("MOCK_FULL");
    full = full_device != NULL && strtoul(full_device, NULL, 10) == index;
    return strcmp(setting(), "closed") == 0 ? "no kernel image is available" : NULL;
}

static const char *allocate_host(size_t bytes, void **memory) {
    *memory = aligned_alloc(256, (bytes + 255) / 256 * 256);
    return NULL;
}

static const char *allocate(size_t bytes, void **memory) {
    *memory = bytes <= MEMORY_BYTES / 2 && !full ? aligned_alloc(256, (bytes + 255) / 256 * 256) : NULL;
    return NULL;
}

static uint64_t free_bytes(void) {
    return MEMORY_BYTES / 2;
}

static const char *create_stream(uint32_t priority, void **stream) {
    (void)priority;
    *stream = &mock_faulted;
    return NULL;
}

/* Work that a subject has enqueued. It runs as late as it may: at the thread's next copy or wait. */
typedef struct work_list {
    struct {
        void (*work)(const pc_call *call);
        pc_call call;
    } items[MOST_ENQUEUED];
    uint32_t count;
} work_list;

static _Thread_local work_list enqueued;

void mock_enqueue(void (*work)(const pc_call *call), const pc_call *call);

void mock_enqueue(void (*work)(const pc_call *call), const pc_call *call) {
    if (enqueued.count == MOST_ENQUEUED) {
        abort();
    }
    enqueued.items[enqueued.count].work = work;
    enqueued.items[enqueued.count++].call = *call;
}

static void do_work(const work_list *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        list->items[i].work(&list->items[i].call);
    }
}

static const char *synchronise(void *stream) {
    (void)stream;
    do_work(&enqueued);
    enqueued.count = 0;
    return mock_faulted ? "an illegal memory access was encountered" : NULL;
}

static const char *copy(void *to, const void *from, size_t bytes, void *stream) {
    const char *problem = synchronise(stream);
    memcpy(to, from, bytes);
    return problem;
}

static const char *end_capture(void *stream, void **graph) {
    work_list *captured = malloc(sizeof *captured);
    *captured = enqueued;
    *graph = captured;
    enqueued.count = 0;
    return synchronise(stream);
}

static const char *replay(void *graph, void *stream) {
    do_work(graph);
    return synchronise(stream);
}

static const char *map_between_moats(size_t *bytes, void **memory) {
    const size_t page_bytes = (size_t)sysconf(_SC_PAGESIZE);
    *bytes = (*bytes + page_bytes - 1) / page_bytes * page_bytes;
    *memory = NULL;
    if (*bytes <= MEMORY_BYTES / 2) {
        *memory = (char *)mmap(NULL, *bytes + 2 * MOAT_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) +
                  MOAT_BYTES;
        mprotect(*memory, *bytes, PROT_READ | PROT_WRITE);
    }
    return NULL;
}

static void unmap(void *memory, size_t bytes) {
    munmap((char *)memory - MOAT_BYTES, bytes + 2 * MOAT_BYTES);
}

/* MOCK_BLIND_FROM is the n from which the device's checks see no flaw. MOCK_MISMAKES is the index of an
 * input's byte that it makes wrongly. */
static const char *launch(const pc_task *task, pc_tally *tally, void *stream) {
    const char *blind_from = getenv("MOCK_BLIND_FROM");
    const char *mismade = getenv("MOCK_MISMAKES");
    (void)synchronise(stream);
    pc_perform_here(task, tally);
    if (mismade != NULL && (task->step.traits & PC_STEP_WRITES_INPUT)) {
        ((uint8_t *)task->view.memory)[strtoull(mismade, NULL, 10)] ^= 2;
    }
    tally->flaws = blind_from != NULL && task->call.n >= strtoull(blind_from, NULL, 10) ? 0 : tally->flaws;
    return synchronise(stream);
}

const char *primcheck_try_ptx(uint32_t device, const char *text);

/* MOCK_PTX is the latest version that the driver compiles. */
const char *primcheck_try_ptx(uint32_t device, const char *text) {
    (void)device;
    const char *latest = getenv("MOCK_PTX");
    return latest != NULL && strtod(text + strlen(".version"), NULL) > strtod(latest, NULL)
               ? "the provided PTX was compiled with an unsupported toolchain"
               : NULL;
}

pc_verifier primcheck_verifier(void);

pc_verifier primcheck_verifier(void) {
    return (pc_verifier){PC_VERSION, sizeof(pc_task), launch};
}

static const char *read_timer(void *stream, float *milliseconds) {
    *milliseconds = mock_milliseconds;
    return synchronise(stream);
}

pc_timer primcheck_timer(void);

pc_timer primcheck_timer(void) {
    return getenv("MOCK_TIMER") != NULL ? (pc_timer){synchronise, read_timer} : (pc_timer){0};
}

static const pc_backend backend = {
    .count_devices = count_devices,
    .describe_device = describe_device,
    .open_device = open_device,
    .allocate = allocate,
    .release = free,
    .free_bytes = free_bytes,
    .allocate_host = allocate_host,
    .release_host = free,
    .create_stream = create_stream,
    .copy = copy,
    .synchronise = synchronise,
    .begin_capture = synchronise,
    .end_capture = end_capture,
    .replay = replay,
    .release_graph = free,
    .map_between_moats = map_between_moats,
    .unmap = unmap,
};

PC_MODULE(BACKEND, 0, "cc", "", &backend)

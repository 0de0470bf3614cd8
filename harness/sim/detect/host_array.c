#include "sim/detect/host_array.h"

#include "sim/common/host_memory.h"
#include "sim/common/machine.h"
#include "sim/detect/describe.h"
#include "sim/detect/further.h"
#include "sim/detect/lines.h"
#include "sim/detect/shadow.h"
#include "sim/detect/symbols.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <unwind.h>

typedef struct extent {
    uintptr_t start;
    uintptr_t end;
} extent;

typedef struct limit {
    size_t room;
    const char *name;
    bool exact; /* nothing else lies in that room */
} limit;

static struct {
    void *blocks; /* a tree of extents */
    pthread_mutex_t lock;
} heap = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* Extents that overlap are equal. */
static int compare_extents(const void *left, const void *right) {
    const extent *a = left;
    const extent *b = right;
    return (a->start >= b->end) - (b->start >= a->end);
}

static void drop_blocks_in(extent range) {
    for (extent *const *found = NULL; (found = tfind(&range, &heap.blocks, compare_extents)) != NULL;) {
        extent *block = *found;
        tdelete(block, &heap.blocks, compare_extents);
        free(block);
    }
}

void pc_sim_add_heap_block(uintptr_t start, size_t bytes) {
    if (start == 0 || bytes == 0 || !pc_sim.watching) {
        return;
    }
    extent *block = pc_sim_need(malloc(sizeof *block));
    *block = (extent){start, start + bytes};
    pthread_mutex_lock(&heap.lock);
    drop_blocks_in(*block); /* another library may have freed them */
    pc_sim_need(tsearch(block, &heap.blocks, compare_extents));
    pthread_mutex_unlock(&heap.lock);
}

void pc_sim_drop_heap_block(uintptr_t start) {
    pthread_mutex_lock(&heap.lock);
    drop_blocks_in((extent){start, start + 1});
    pthread_mutex_unlock(&heap.lock);
}

void pc_sim_forget_heap(void) {
    pthread_mutex_lock(&heap.lock);
    tdestroy(heap.blocks, free);
    heap.blocks = NULL;
    pthread_mutex_unlock(&heap.lock);
}

static size_t room_in_heap(uintptr_t address) {
    pthread_mutex_lock(&heap.lock);
    extent *const *found = tfind(&(extent){address, address + 1}, &heap.blocks, compare_extents);
    const size_t room = found == NULL ? SIZE_MAX : (*found)->end - address;
    pthread_mutex_unlock(&heap.lock);
    return room;
}

/* A frame ends where the call that made it left its return address. */
static _Unwind_Reason_Code find_frame_end(struct _Unwind_Context *frame, void *context) {
    extent *found = context;
    const uintptr_t end = _Unwind_GetCFA(frame) - sizeof(void *);
    if (end <= found->start) {
        return _URC_NO_REASON;
    }
    found->end = end;
    return _URC_END_OF_STACK;
}

static size_t room_in_frame(uintptr_t address) {
    extent found = {address, 0};
    if (address > (uintptr_t)__builtin_frame_address(0)) {
        _Unwind_Backtrace(find_frame_end, &found);
    }
    return found.end == 0 ? SIZE_MAX : found.end - address;
}

size_t pc_sim_check_host_array(uintptr_t address, size_t bytes, size_t known, uint32_t kind, uintptr_t site) {
    const pc_sim_symbol *symbol = pc_sim_data_symbol(site, address);
    const limit limits[] = {
        {symbol == NULL ? SIZE_MAX : symbol->start + symbol->bytes - address,
         symbol == NULL ? "" : symbol->name, true},
        {room_in_heap(address), "its block of the heap", true},
        {known, "its array", true},
        {room_in_frame(address), "its function's stack frame", false},
    };
    size_t least = 0;
    for (size_t index = 1; index < sizeof limits / sizeof *limits; index++) {
        least = limits[index].room < limits[least].room ? index : least;
    }
    if (bytes <= limits[least].room) {
        return bytes;
    }
    if (!pc_sim.stopped && !pc_sim_site_suppressed("bounds", site) &&
        !pc_sim_is_listed("bounds", site, site)) {
        pc_sim_passable_fault(
            "bounds", site, site,
            "out of bounds: a copy %s %zu bytes of host memory, and %s ends after %zu\nby %s",
            kind == PC_SIM_WRITE ? "writes" : "reads", bytes, limits[least].name, limits[least].room,
            pc_sim_actor_text(site).text);
    }
    return limits[least].exact ? limits[least].room : 0;
}

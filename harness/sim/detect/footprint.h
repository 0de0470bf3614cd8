/* A footprint is the memory that one command touches. A kernel's is read from the shadow after it has run, so
 * that its accesses cost nothing more. */
#ifndef PRIMCHECK_SIM_DETECT_FOOTPRINT_H
#define PRIMCHECK_SIM_DETECT_FOOTPRINT_H

#include "sim/common/machine.h"
#include "sim/detect/shadow.h"

enum {
    PC_SIM_SPAN_KINDS = (PC_SIM_WRITE | PC_SIM_ATOMIC) + 1
};

typedef struct pc_sim_span {
    uintptr_t start;
    uintptr_t end;
    uintptr_t site;
} pc_sim_span;

/* Spans that do not overlap. */
typedef struct pc_sim_spans {
    pc_sim_span *items;
    size_t count;
    size_t capacity;
    bool unsorted;
} pc_sim_spans;

typedef struct pc_sim_footprint {
    pc_sim_spans kinds[PC_SIM_SPAN_KINDS];
    uint32_t first_stamp; /* a kernel's accesses have this stamp or a higher one */
    uintptr_t code;       /* an address near a kernel's sites */
} pc_sim_footprint;

void pc_sim_add_span(pc_sim_spans *spans, pc_sim_span span);

/* Moves the accesses that the region's shadow holds to the footprints of these kernels, which ran in this
 * order. */
void pc_sim_read_footprints(const pc_sim_region *region, pc_sim_footprint *const *kernels, size_t count);

/* Returns the first span that overlaps the range, or NULL. */
const pc_sim_span *pc_sim_find_span(pc_sim_spans *spans, uintptr_t start, uintptr_t end);

/* Drops the spans that start in the range. */
void pc_sim_drop_spans(pc_sim_footprint *footprint, uintptr_t start, size_t bytes);
void pc_sim_free_footprint(pc_sim_footprint *footprint);

#endif

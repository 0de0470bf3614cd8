#include "sim/detect/footprint.h"

#include "sim/common/host_memory.h"

#include <stdlib.h>

void pc_sim_add_span(pc_sim_spans *spans, pc_sim_span span) {
    if (spans->count > 0) {
        pc_sim_span *last = &spans->items[spans->count - 1];
        if (span.start >= last->start && span.end <= last->end) {
            return;
        }
        if (span.start == last->end && span.site == last->site) {
            last->end = span.end;
            return;
        }
        spans->unsorted |= span.start < last->start;
    }
    spans->items = pc_sim_grow(spans->items, sizeof span, spans->count, &spans->capacity);
    spans->items[spans->count++] = span;
}

static void add_access(const pc_sim_access *access, uintptr_t start, uintptr_t end,
                       pc_sim_footprint *const *kernels, size_t count) {
    if (access->stamp < kernels[0]->first_stamp) {
        return;
    }
    while (count > 1) {
        const size_t half = count / 2;
        kernels += access->stamp < kernels[half]->first_stamp ? 0 : half;
        count -= half;
    }
    pc_sim_footprint *kernel = *kernels;
    pc_sim_add_span(&kernel->kinds[access->stamp % PC_SIM_SPAN_KINDS],
                    (pc_sim_span){start, end, pc_sim_whole_site(access, kernel->code)});
}

void pc_sim_read_footprints(const pc_sim_region *region, pc_sim_footprint *const *kernels, size_t count) {
    for (uintptr_t base = region->start - region->start % PC_SIM_CHUNK_BYTES;
         count > 0 && base < region->start + region->bytes; base += PC_SIM_CHUNK_BYTES) {
        pc_sim_chunk *chunk = pc_sim_chunk_of(region, base);
        if (chunk->cells == NULL) {
            continue;
        }
        const size_t width = (size_t)1 << chunk->shift;
        for (size_t offset = 0; offset < PC_SIM_CHUNK_BYTES; offset += width) {
            const pc_sim_cell *cell = &chunk->cells[offset >> chunk->shift];
            const uintptr_t start = base + offset;
            add_access(&cell->write, start, start + width, kernels, count);
            add_access(&cell->others[0], start, start + width, kernels, count);
            add_access(&cell->others[1], start, start + width, kernels, count);
        }
        pc_sim_condense(chunk);
    }
}

static int compare_spans(const void *left, const void *right) {
    const pc_sim_span *a = left;
    const pc_sim_span *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

const pc_sim_span *pc_sim_find_span(pc_sim_spans *spans, uintptr_t start, uintptr_t end) {
    if (spans->unsorted) {
        qsort(spans->items, spans->count, sizeof *spans->items, compare_spans);
        spans->unsorted = false;
    }
    size_t low = 0;
    for (size_t high = spans->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (spans->items[middle].end <= start) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < spans->count && spans->items[low].start < end ? &spans->items[low] : NULL;
}

void pc_sim_drop_spans(pc_sim_footprint *footprint, uintptr_t start, size_t bytes) {
    for (pc_sim_spans *spans = footprint->kinds; spans < footprint->kinds + PC_SIM_SPAN_KINDS; spans++) {
        size_t kept = 0;
        for (size_t index = 0; index < spans->count; index++) {
            if (spans->items[index].start - start >= bytes) {
                spans->items[kept++] = spans->items[index];
            }
        }
        spans->count = kept;
    }
}

void pc_sim_free_footprint(pc_sim_footprint *footprint) {
    for (uint32_t kind = 0; kind < PC_SIM_SPAN_KINDS; kind++) {
        free(footprint->kinds[kind].items);
    }
}

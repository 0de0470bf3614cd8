#include "sim/detect/shadow.h"

#include "sim/common/host_memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_SPARE_BYTES = 16 << 20 /* of each size; the heap would give them back and fault them in again */
};

typedef struct spare {
    struct spare *next;
} spare;

static struct {
    spare *first;
    size_t bytes;
} spares[PC_SIM_WIDEST_SHIFT + 1];

static const pc_sim_cell written_cell = {.write.stamp = PC_SIM_WRITE};
static const pc_sim_cell unwritten_cell;

static bool is_defined(const pc_sim_cell *cell) {
    return (cell->write.stamp & (PC_SIM_WRITE | PC_SIM_UNDEFINED)) == PC_SIM_WRITE;
}

static size_t cell_count(uint32_t shift) {
    return (size_t)PC_SIM_CHUNK_BYTES >> shift;
}

static pc_sim_cell *take_cells(uint32_t shift) {
    const size_t bytes = cell_count(shift) * sizeof(pc_sim_cell);
    spare *cells = spares[shift].first;
    if (cells == NULL) {
        return pc_sim_need(malloc(bytes));
    }
    spares[shift].first = cells->next;
    spares[shift].bytes -= bytes;
    return (pc_sim_cell *)cells;
}

static void drop_cells(pc_sim_chunk *chunk) {
    spare *cells = (spare *)chunk->cells;
    chunk->cells = NULL;
    if (cells == NULL || spares[chunk->shift].bytes > MOST_SPARE_BYTES) {
        free(cells);
        return;
    }
    cells->next = spares[chunk->shift].first;
    spares[chunk->shift].first = cells;
    spares[chunk->shift].bytes += cell_count(chunk->shift) * sizeof(pc_sim_cell);
}

static size_t chunk_count(const pc_sim_region *region) {
    return (region->start % PC_SIM_CHUNK_BYTES + region->bytes) / PC_SIM_CHUNK_BYTES + 1;
}

void pc_sim_create_shadow(pc_sim_region *region) {
    region->chunks = pc_sim_need(calloc(chunk_count(region), sizeof(pc_sim_chunk)));
}

void pc_sim_destroy_shadow(pc_sim_region *region) {
    const size_t count = chunk_count(region);
    for (size_t index = 0; index < count; index++) {
        drop_cells(&region->chunks[index]);
    }
    free(region->chunks);
    region->chunks = NULL;
}

void pc_sim_forget_accesses(pc_sim_region *region) {
    for (size_t index = 0; index < chunk_count(region); index++) {
        const pc_sim_chunk *chunk = &region->chunks[index];
        for (size_t cell = 0; chunk->cells != NULL && cell < cell_count(chunk->shift); cell++) {
            chunk->cells[cell] = is_defined(&chunk->cells[cell]) ? written_cell : unwritten_cell;
        }
    }
}

void pc_sim_condense(pc_sim_chunk *chunk) {
    const bool written = is_defined(chunk->cells);
    for (size_t index = 0; index < cell_count(chunk->shift); index++) {
        if (written ? !is_defined(&chunk->cells[index]) : chunk->cells[index].write.stamp != 0) {
            return;
        }
    }
    drop_cells(chunk);
    chunk->written = written;
}

static void split(pc_sim_chunk *chunk, uint32_t shift) {
    pc_sim_cell *cells = take_cells(shift);
    if (chunk->cells == NULL && !chunk->written) {
        memset(cells, 0, cell_count(shift) * sizeof *cells);
    } else {
        for (size_t index = 0; index < cell_count(shift); index++) {
            cells[index] =
                chunk->cells == NULL ? written_cell : chunk->cells[index >> (chunk->shift - shift)];
        }
    }
    drop_cells(chunk);
    chunk->cells = cells;
    chunk->shift = shift;
}

static size_t bytes_in_chunk(uintptr_t address, uintptr_t end) {
    const size_t room = PC_SIM_CHUNK_BYTES - address % PC_SIM_CHUNK_BYTES;
    return end - address < room ? end - address : room;
}

pc_sim_cells pc_sim_cells_of(const pc_sim_region *region, uintptr_t address, uintptr_t end) {
    pc_sim_chunk *chunk = pc_sim_chunk_of(region, address);
    const size_t bytes = bytes_in_chunk(address, end);
    const uint32_t shift = (uint32_t)__builtin_ctzll(address | bytes | 1U << PC_SIM_WIDEST_SHIFT);
    if (chunk->cells == NULL || shift < chunk->shift) {
        split(chunk, shift);
    }
    return (pc_sim_cells){&chunk->cells[address % PC_SIM_CHUNK_BYTES >> chunk->shift],
                          (uint32_t)(bytes >> chunk->shift), chunk->shift};
}

const pc_sim_cell *pc_sim_cell_at(const pc_sim_region *region, uintptr_t address) {
    const pc_sim_chunk *chunk = pc_sim_chunk_of(region, address);
    if (chunk->cells == NULL) {
        return chunk->written ? &written_cell : &unwritten_cell;
    }
    return &chunk->cells[address % PC_SIM_CHUNK_BYTES >> chunk->shift];
}

void pc_sim_set_written(const pc_sim_region *region, uintptr_t address, size_t bytes, bool written) {
    for (const uintptr_t end = address + bytes; address < end; address += bytes_in_chunk(address, end)) {
        if (bytes_in_chunk(address, end) == PC_SIM_CHUNK_BYTES) {
            pc_sim_chunk *chunk = pc_sim_chunk_of(region, address);
            drop_cells(chunk);
            chunk->written = written;
            continue;
        }
        const pc_sim_cells cells = pc_sim_cells_of(region, address, end);
        for (uint32_t index = 0; index < cells.count; index++) {
            cells.first[index] = written ? written_cell : unwritten_cell;
        }
    }
}

size_t pc_sim_written_stretch(const pc_sim_region *region, uintptr_t address, size_t bytes, bool *written) {
    if (region->initialised) {
        *written = true;
        return bytes;
    }
    for (size_t done = 0; done < bytes;) {
        const uintptr_t next = address + done;
        const bool state = is_defined(pc_sim_cell_at(region, next));
        if (done > 0 && state != *written) {
            return done;
        }
        *written = state;
        done += pc_sim_bytes_alike(region, next, bytes - done);
    }
    return bytes;
}

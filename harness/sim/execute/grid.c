#include "sim/execute/grid.h"

#include "sim/common/host_memory.h"
#include "sim/detect/finding.h"
#include "sim/detect/order.h"
#include "sim/detect/peek.h"
#include "sim/detect/publish.h"
#include "sim/detect/region.h"
#include "sim/detect/shared.h"
#include "sim/detect/work.h"
#include "sim/execute/delay.h"
#include "sim/execute/random.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_RESIDENT_THREADS = 12288, /* more than the device has room for, as on a larger GPU */
    USUAL_MOST_BLOCKS = 8,
    PATIENCE = 1024, /* changes of block; the check `progress` has more */
};

static struct {
    uint32_t pending; /* child grids that have not finished */
    uint32_t most_blocks;
    bool cooperative;
    uint64_t changes_of_block; /* since one last finished */
    uint32_t resident_threads;
    size_t origin_count;
    size_t origin_capacity;

    pc_sim_grid *startable[PC_SIM_MOST_PENDING_LAUNCHES + 1];
    uint32_t startable_count;
} launch;

pc_sim_kernel pc_sim_copy_kernel(const pc_sim_kernel *kernel) {
    const size_t alignment = PC_SIM_ARGUMENT_ALIGNMENT;
    void *arguments =
        pc_sim_need(aligned_alloc(alignment, (kernel->argument_bytes / alignment + 1) * alignment));
    pc_sim_kernel copy = *kernel;
    copy.arguments = memcpy(arguments, kernel->arguments, kernel->argument_bytes);
    return copy;
}

static bool fits(uint3 size, uint3 most) {
    return size.x - 1 < most.x && size.y - 1 < most.y && size.z - 1 < most.z;
}

bool pc_sim_has_valid_sizes(const pc_sim_kernel *kernel) {
    const uint3 block = kernel->block_size;
    return fits(kernel->grid_size, (uint3){INT32_MAX, UINT16_MAX, UINT16_MAX}) &&
           fits(block, (uint3){PC_SIM_MOST_THREADS, PC_SIM_MOST_THREADS, 64}) &&
           block.x * block.y * block.z <= PC_SIM_MOST_THREADS;
}

static uint64_t common_divisor(uint64_t a, uint64_t b) {
    while (b != 0) {
        const uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Nothing promises an order. So blocks start in the order stride, 2 * stride, ... modulo their count:
 * upwards, downwards or scattered, but always with block 0 last, so that a wait for a lower block never ends
 * by luck. */
static uint64_t choose_stride(uint64_t blocks) {
    const uint32_t kind = pc_sim_random_below(3);
    uint64_t stride = kind == 0 ? 1 : kind == 1 ? blocks - 1 : pc_sim_random() % blocks;
    while (stride == 0 || common_divisor(stride, blocks) != 1) {
        stride++;
    }
    return stride;
}

static pc_sim_grid *create_grid(const pc_sim_kernel *kernel) {
    pc_sim_grid *grid = pc_sim_need(calloc(1, sizeof *grid));
    grid->kernel = pc_sim_copy_kernel(kernel);
    grid->number = pc_sim.grids == NULL ? 0 : pc_sim.grids->number + 1;
    grid->threads = kernel->block_size.x * kernel->block_size.y * kernel->block_size.z;
    grid->blocks = (uint64_t)kernel->grid_size.x * kernel->grid_size.y * kernel->grid_size.z;
    grid->unfinished = grid->blocks;
    grid->stride = pc_sim.spec_rules ? choose_stride(grid->blocks) : 0;
    grid->next = pc_sim.grids;
    pc_sim.grids = grid;
    return grid;
}

static void start_block(pc_sim_grid *grid) {
    if (launch.origin_count > UINT32_MAX / PC_SIM_MOST_THREADS) {
        pc_sim_fail("sim cannot run more than %zu blocks in one launch", launch.origin_count);
    }
    /* The entries past resident_count are blocks to use again. */
    pc_sim_block **slot = &pc_sim.resident[pc_sim.resident_count++];
    if (*slot == NULL) {
        *slot = pc_sim_need(calloc(1, sizeof **slot));
    }
    const uint64_t number =
        grid->stride == 0 ? grid->started : (grid->started + 1) * grid->stride % grid->blocks;
    grid->started++;
    pc_sim_block *block = *slot;
    block->grid = grid;
    block->last_child = NULL;
    block->index = pc_sim_unflatten(number, grid->kernel.grid_size);
    block->first_id = (uint32_t)launch.origin_count * PC_SIM_MOST_THREADS;
    block->live = grid->threads;
    block->wave_count = (grid->threads + pc_sim.wave_size - 1) / pc_sim.wave_size;
    block->work = 0;
    block->static_bytes = 0;
    block->has_views = false;
    block->begun = false;
    block->barrier_time = 0;
    block->waits_for_grid = false;
    block->arrived = 0;
    block->yes_votes = 0;
    for (uint32_t index = 0; index < block->wave_count; index++) {
        const uint32_t first = index * pc_sim.wave_size;
        const uint32_t lanes =
            grid->threads - first < pc_sim.wave_size ? grid->threads - first : pc_sim.wave_size;
        const uint64_t all = UINT64_MAX >> (64 - lanes);
        pc_sim_wave *wave = &block->waves[index];
        *wave = (pc_sim_wave){.threads = &block->threads[first],
                              .live = all,
                              .ready = all,
                              .met = wave->met,
                              .shuffled = wave->shuffled};
    }

    pc_sim.origins =
        pc_sim_grow(pc_sim.origins, sizeof(pc_sim_origin), launch.origin_count, &launch.origin_capacity);
    pc_sim.origins[launch.origin_count++] = (pc_sim_origin){grid, number};
    launch.resident_threads += grid->threads;
    grid->resident++;
    pc_sim.changes++;
}

static uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t room_for_blocks(uint32_t threads, size_t shared_bytes) {
    const uint32_t waves = (threads + pc_sim.wave_size - 1) / pc_sim.wave_size;
    const uint64_t by_threads = PC_SIM_MULTIPROCESSOR_THREADS / pc_sim.wave_size / waves;
    const uint64_t by_shared = PC_SIM_MULTIPROCESSOR_SHARED_BYTES / (shared_bytes > 0 ? shared_bytes : 1);
    return PC_SIM_MULTIPROCESSORS * smaller(PC_SIM_MULTIPROCESSOR_BLOCKS, smaller(by_threads, by_shared));
}

bool pc_sim_fits_device(const pc_sim_kernel *kernel) {
    const uint3 grid = kernel->grid_size;
    const uint3 block = kernel->block_size;
    return (uint64_t)grid.x * grid.y * grid.z <=
           room_for_blocks(block.x * block.y * block.z, kernel->shared_bytes);
}

/* A block's static shared memory is known only as far as it has been touched. */
static size_t shared_bytes_of(const pc_sim_grid *grid) {
    size_t most = grid->kernel.shared_bytes;
    for (uint32_t slot = 0; slot < pc_sim.resident_count; slot++) {
        const pc_sim_block *block = pc_sim.resident[slot];
        size_t bytes = 0;
        for (uint32_t index = 0; block->grid == grid && index < block->variable_count; index++) {
            bytes += block->variables[index].bytes;
        }
        most = bytes > most ? bytes : most;
    }
    return smaller(most, PC_SIM_MULTIPROCESSOR_SHARED_BYTES);
}

static bool has_room(const pc_sim_grid *grid, bool wants_all) {
    if (launch.resident_threads + grid->threads > MOST_RESIDENT_THREADS) {
        return false;
    }
    if (wants_all) {
        return true;
    }
    /* Nothing promises room for a whole grid. */
    if (pc_sim.spec_rules) {
        return grid->resident == 0 || grid->resident + 1 < grid->blocks;
    }
    return pc_sim.resident_count < launch.most_blocks ||
           pc_sim.resident_count < room_for_blocks(grid->threads, shared_bytes_of(grid));
}

void pc_sim_admit_blocks(void) {
    /* After a read of unwritten memory, more blocks may show that its writer was only late. */
    const bool wants_all = launch.cooperative || pc_sim_has_provisional_fault();
    const bool stuck = !pc_sim.spec_rules && ++launch.changes_of_block % PATIENCE == 0;
    const uint32_t most_blocks = wants_all || stuck ? PC_SIM_MOST_BLOCKS : launch.most_blocks;
    while (launch.startable_count > 0 && pc_sim.resident_count < most_blocks) {
        const uint32_t index = pc_sim_random_below(launch.startable_count);
        pc_sim_grid *grid = launch.startable[index];
        if (!has_room(grid, wants_all)) {
            return;
        }
        start_block(grid);
        if (grid->started == grid->blocks) {
            launch.startable[index] = launch.startable[--launch.startable_count];
        }
    }
}

/* The host's grid keeps no history, since all that has run by then is its own. */
static void start_tail(pc_sim_grid *grid) {
    pc_sim_grid *tail = grid->tail;
    grid->tail = tail->sibling;
    grid->unfinished++;
    tail->before = grid->parent == NULL ? pc_sim_everything() : pc_sim_join(grid->before, grid->after);
    launch.startable[launch.startable_count++] = tail;
}

/* Counts one of the grid's blocks or children as finished, and then the grid itself if that was its last. */
static void finish_part(pc_sim_grid *grid) {
    for (;; grid = grid->parent) {
        grid->unfinished--;
        if (grid->unfinished == 0 && grid->tail != NULL) {
            start_tail(grid);
        }
        if (grid->unfinished > 0 || grid->parent == NULL) {
            return;
        }
        launch.pending--;
        grid->parent->after = pc_sim_join(grid->parent->after, grid->after);
        if (grid->follower != NULL) {
            grid->follower->before = pc_sim_join(grid->follower->before, grid->after);
            launch.startable[launch.startable_count++] = grid->follower;
        }
    }
}

void pc_sim_finish_block(pc_sim_block *block) {
    pc_sim_grid *grid = block->grid;
    pc_sim_count_work(block);
    if (grid->parent != NULL) {
        grid->after = pc_sim_add_block(grid->after, block);
    }
    pc_sim_release_shared(block);
    launch.changes_of_block = 0;
    uint32_t index = 0;
    while (pc_sim.resident[index] != block) {
        index++;
    }
    pc_sim.resident[index] = pc_sim.resident[--pc_sim.resident_count];
    pc_sim.resident[pc_sim.resident_count] = block;
    launch.resident_threads -= grid->threads;
    grid->resident--;
    finish_part(grid);
}

pc_sim_status pc_sim_launch_child(const pc_sim_kernel *kernel, const pc_sim_stream *stream, bool in_stream) {
    if (launch.pending == PC_SIM_MOST_PENDING_LAUNCHES) {
        return PC_SIM_TOO_MANY_LAUNCHES;
    }
    pc_sim_block *block = pc_sim.block;
    pc_sim_grid *grid = create_grid(kernel);
    grid->stream = stream;
    grid->in_stream = in_stream;
    grid->parent = block->grid;
    grid->before = pc_sim_past();
    grid->sibling = block->last_child;
    block->last_child = grid;
    block->grid->unfinished++;
    launch.pending++;
    pc_sim.changes++;

    pc_sim_grid *ahead = in_stream ? grid->sibling : NULL;
    while (ahead != NULL && (!ahead->in_stream || ahead->stream != stream)) {
        ahead = ahead->sibling;
    }
    if (ahead != NULL && ahead->unfinished > 0) {
        ahead->follower = grid;
    } else {
        grid->before = pc_sim_join(grid->before, ahead == NULL ? 0 : ahead->after);
        launch.startable[launch.startable_count++] = grid;
    }
    return PC_SIM_SUCCESS;
}

pc_sim_status pc_sim_launch_tail(const pc_sim_kernel *kernel) {
    if (launch.pending == PC_SIM_MOST_PENDING_LAUNCHES) {
        return PC_SIM_TOO_MANY_LAUNCHES;
    }
    pc_sim_grid **link = &pc_sim.block->grid->tail;
    while (*link != NULL) {
        link = &(*link)->sibling;
    }
    *link = create_grid(kernel);
    (*link)->parent = pc_sim.block->grid;
    launch.pending++;
    return PC_SIM_SUCCESS;
}

void pc_sim_forget_stream(const pc_sim_stream *stream) {
    pc_sim_grid *grid = pc_sim.thread == NULL ? NULL : pc_sim.block->last_child;
    for (; grid != NULL; grid = grid->sibling) {
        if (grid->stream == stream) {
            grid->in_stream = false;
        }
    }
}

void pc_sim_begin_launch(const pc_sim_kernel *kernel, bool cooperative) {
    pc_sim_forget_order();
    pc_sim_forget_publications();
    pc_sim_forget_delays();
    pc_sim_forget_peeks();
    pc_sim_save_regions();
    pc_sim.launch_time = pc_sim_tick();
    launch.pending = 0;
    launch.changes_of_block = 0;
    launch.resident_threads = 0;
    launch.origin_count = 0;
    /* Few resident blocks run fastest, but only many make long chains that wait for each other. */
    launch.most_blocks =
        pc_sim_random_below(4) == 0 ? PC_SIM_MOST_BLOCKS : 2 + pc_sim_random_below(USUAL_MOST_BLOCKS - 1);
    launch.startable[0] = create_grid(kernel);
    launch.startable[0]->cooperative = cooperative;
    launch.startable_count = 1;
    launch.cooperative = cooperative;
}

void pc_sim_end_launch(void) {
    if (pc_sim.resident_count > 0) {
        pc_sim_restore_regions();
    }
    for (; pc_sim.resident_count > 0; pc_sim.resident_count--) {
        pc_sim_block *block = pc_sim.resident[pc_sim.resident_count - 1];
        pc_sim_release_shared(block);
        memset(block->threads, 0, sizeof block->threads);
        pc_sim.stopped = true;
    }
    while (pc_sim.grids != NULL) {
        pc_sim_grid *grid = pc_sim.grids;
        pc_sim.grids = grid->next;
        free((void *)grid->kernel.arguments);
        free(grid);
    }
}

#include "sim/detect/order.h"

#include "sim/common/host_memory.h"
#include "sim/detect/finding.h"
#include "sim/detect/shadow.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_NODES = 1 << 24,
    TIMED_WAVES = 4096
};

/* The accesses that `count` threads from `first_id` made before `time`, and those of two older nodes. */
typedef struct node {
    uint32_t first_id;
    uint32_t count;
    uint32_t time;
    uint32_t latest; /* of all the times under it */
    pc_sim_history parts[2];
    uint32_t search; /* the number of the last search that visited it */
} node;

static struct {
    node *nodes;
    size_t node_count;
    size_t node_capacity;
    pc_sim_history *trail;
    size_t trail_capacity;
    uint32_t search;

    /* When each wave's stores were last completed, and when it last had a fence. Waves far
     * apart share a place, which only makes a store arrive sooner. */
    uint32_t completed[TIMED_WAVES];
    uint32_t fenced[TIMED_WAVES];
} order;

static uint32_t place_of_wave(uint32_t thread_id) {
    return thread_id / pc_sim.wave_size % TIMED_WAVES;
}

uint32_t pc_sim_tick(void) {
    if (pc_sim.now > UINT32_MAX - 2 * PC_SIM_TICK) {
        pc_sim_fail("the case is too large for sim: it has too many barriers and fences");
    }
    return pc_sim.now += PC_SIM_TICK;
}

void pc_sim_forget_order(void) {
    order.nodes = pc_sim_grow(order.nodes, sizeof(node), 0, &order.node_capacity);
    order.nodes[0] = (node){0};
    order.node_count = 1;
    order.search = 0;
    memset(order.completed, 0, sizeof order.completed);
    memset(order.fenced, 0, sizeof order.fenced);
}

/* Fills the node `reused`, or a new one if that is 0. */
static pc_sim_history make_node(pc_sim_history reused, node made) {
    if (order.node_count == MOST_NODES) {
        pc_sim_fail("the case is too large for sim: one launch has too many fences");
    }
    made.latest = made.time;
    for (size_t part = 0; part < 2; part++) {
        const uint32_t latest = order.nodes[made.parts[part]].latest;
        made.latest = latest > made.latest ? latest : made.latest;
    }
    order.nodes = pc_sim_grow(order.nodes, sizeof(node), order.node_count, &order.node_capacity);
    const pc_sim_history history = reused != 0 ? reused : (pc_sim_history)order.node_count++;
    order.nodes[history] = made;
    return history;
}

static bool plainly_contains(pc_sim_history whole, pc_sim_history part) {
    return part == 0 || part == whole || order.nodes[whole].parts[0] == part ||
           order.nodes[whole].parts[1] == part;
}

pc_sim_history pc_sim_join(pc_sim_history a, pc_sim_history b) {
    if (plainly_contains(a, b)) {
        return a;
    }
    if (plainly_contains(b, a)) {
        return b;
    }
    return make_node(0, (node){.parts = {a, b}});
}

static pc_sim_history add_threads(pc_sim_history history, uint32_t first_id, uint32_t count, uint32_t time) {
    return make_node(0, (node){.first_id = first_id, .count = count, .time = time, .parts = {history}});
}

pc_sim_history pc_sim_add_block(pc_sim_history history, const pc_sim_block *block) {
    return add_threads(history, block->first_id, PC_SIM_MOST_THREADS, pc_sim_tick());
}

pc_sim_history pc_sim_everything(void) {
    return add_threads(0, 0, UINT32_MAX, pc_sim_tick());
}

/* Makes a node of all that is ordered before the current thread's next access. */
static pc_sim_history snapshot(pc_sim_history reused) {
    const pc_sim_thread *thread = pc_sim.thread;
    pc_sim_wave *wave = pc_sim.wave;
    const uint32_t lane = thread->id & (pc_sim.wave_size - 1);
    if (wave->history == 0 && wave->sync_time != 0) {
        wave->history =
            add_threads(0, pc_sim.block->first_id, PC_SIM_MOST_THREADS, pc_sim.block->barrier_time);
        if (wave->sync_time != pc_sim.block->barrier_time) {
            wave->history = add_threads(wave->history, thread->id - lane, pc_sim.wave_size, wave->sync_time);
        }
    }
    pc_sim_history met = wave->history;
    for (uint32_t other = 0; wave->split && other < pc_sim.wave_size; other++) {
        if (wave->met[lane][other] != 0) {
            met = add_threads(met, thread->id - lane + other, 1, wave->met[lane][other]);
        }
    }
    return make_node(reused, (node){.first_id = thread->id,
                                    .count = 1,
                                    .time = pc_sim_tick(),
                                    .parts = {thread->view.acquired, met}});
}

pc_sim_history pc_sim_past(void) {
    return snapshot(0);
}

static bool contains(pc_sim_history history, const pc_sim_access *access) {
    order.search++;
    size_t depth = 0;
    for (;;) {
        node *here = &order.nodes[history];
        if (here->latest > access->stamp && here->search != order.search) {
            if (access->thread_id - here->first_id < here->count && access->stamp < here->time) {
                return true;
            }
            here->search = order.search;
            order.trail = pc_sim_grow(order.trail, sizeof *order.trail, depth, &order.trail_capacity);
            order.trail[depth++] = here->parts[0];
            history = here->parts[1];
        } else if (depth > 0) {
            history = order.trail[--depth];
        } else {
            return false;
        }
    }
}

bool pc_sim_has_seen(const pc_sim_access *access) {
    const uint32_t id = pc_sim.thread->id;
    const uint32_t last_lane = pc_sim.wave_size - 1;
    if (pc_sim.wave->split && (access->thread_id ^ id) <= last_lane &&
        access->stamp < pc_sim.wave->met[id & last_lane][access->thread_id & last_lane]) {
        return true;
    }
    return contains(pc_sim.thread->view.acquired, access);
}

/* A barrier before a fence makes that fence the whole block's. */
void pc_sim_complete_stores(void) {
    const pc_sim_block *block = pc_sim.block;
    for (uint32_t index = 0; index < block->wave_count; index++) {
        uint32_t *completed = &order.completed[place_of_wave(block->first_id + index * pc_sim.wave_size)];
        *completed = block->barrier_time > *completed ? block->barrier_time : *completed;
    }
    order.completed[place_of_wave(pc_sim.thread_id)] = pc_sim_tick();
}

/* The memory model wants a fence from the writer and a later one from the reader. Code that is older than the
 * model leaves out the second, and GPUs allow that, since its loads pass by the caches that could be stale.
 */
bool pc_sim_must_see(const pc_sim_access *store, bool names_order) {
    const bool needs_fence = pc_sim.spec_rules || names_order;
    return (store->stamp < order.completed[place_of_wave(store->thread_id)] &&
            (!needs_fence || store->stamp < order.fenced[place_of_wave(pc_sim.thread_id)])) ||
           pc_sim_has_seen(store);
}

/* Threads that synchronise merge their views, so that one may fence and another store the flag. */
static void merge_view(pc_sim_view *merged, pc_sim_thread *thread) {
    const pc_sim_view *view = &thread->view;
    merged->acquired = pc_sim_join(merged->acquired, view->acquired);
    const bool same_fence = merged->fenced[0] == merged->fenced[1] && view->fenced[0] == view->fenced[1];
    for (uint32_t scope = 0; scope < PC_SIM_SCOPES; scope++) {
        merged->fenced[scope] = scope > 0 && same_fence
                                    ? merged->fenced[0]
                                    : pc_sim_join(merged->fenced[scope], view->fenced[scope]);
        merged->collected[scope] = pc_sim_join(merged->collected[scope], view->collected[scope]);
    }
    thread->unshared = 0;
}

static void merge_views(pc_sim_thread *threads, uint32_t count, uint64_t lanes) {
    pc_sim_view merged = {0};
    pc_sim_view last = {0};
    for (uint32_t index = 0; index < count; index++) {
        if ((lanes >> index % 64 & 1) != 0 && memcmp(&last, &threads[index].view, sizeof last) != 0) {
            last = threads[index].view;
            merge_view(&merged, &threads[index]);
        }
    }
    for (uint32_t index = 0; index < count; index++) {
        if ((lanes >> index % 64 & 1) != 0) {
            threads[index].view = merged;
        }
    }
}

static void order_wave(pc_sim_wave *wave, uint32_t time) {
    wave->sync_time = time;
    wave->split = false;
    wave->split_count = 0;
    wave->history = 0;
}

void pc_sim_order_block(pc_sim_block *block) {
    block->barrier_time = pc_sim_tick();
    for (uint32_t index = 0; index < block->wave_count; index++) {
        order_wave(&block->waves[index], block->barrier_time);
    }
    if (block->has_views) {
        merge_views(block->threads, block->grid->threads, UINT64_MAX);
        block->has_views = false;
    }
}

typedef uint32_t lane_times[PC_SIM_MOST_LANES];

/* Records in a table of pairs of lanes that the group met at the time. `in_use` says if the table is valid.
 */
static void record_meeting(lane_times **table, bool *in_use, uint64_t group, uint32_t time) {
    if (*table == NULL) {
        *table = pc_sim_need(calloc(PC_SIM_MOST_LANES, sizeof **table));
    } else if (!*in_use) {
        memset(*table, 0, pc_sim.wave_size * sizeof **table);
    }
    *in_use = true;
    lane_times met = {0};
    for (uint64_t lanes = group; lanes != 0; lanes &= lanes - 1) {
        const uint32_t *own = (*table)[pc_sim_first_lane(lanes)];
        for (uint32_t other = 0; other < PC_SIM_MOST_LANES; other++) {
            met[other] = own[other] > met[other] ? own[other] : met[other];
        }
        met[pc_sim_first_lane(lanes)] = time;
    }
    for (uint64_t lanes = group; lanes != 0; lanes &= lanes - 1) {
        memcpy((*table)[pc_sim_first_lane(lanes)], met, sizeof met);
    }
}

void pc_sim_order_lanes(pc_sim_wave *wave, uint64_t group) {
    const uint32_t time = pc_sim_tick();
    if (pc_sim.block->has_views) {
        merge_views(wave->threads, pc_sim.wave_size, group);
    }
    if (group == wave->live) {
        order_wave(wave, time);
    } else {
        pc_sim_reunite_lanes(wave, group);
        record_meeting(&wave->met, &wave->split, group, time);
    }
}

/* Cooperative groups count on this: one lane acquires, a shuffle follows, and the others read. */
static void share_acquired(pc_sim_wave *wave, uint64_t group) {
    pc_sim_history all = 0;
    pc_sim_history last = 0;
    for (uint64_t lanes = group; lanes != 0; lanes &= lanes - 1) {
        const pc_sim_history own = wave->threads[pc_sim_first_lane(lanes)].view.acquired;
        all = own == last ? all : pc_sim_join(all, own);
        last = own;
    }
    for (uint64_t lanes = group; all != 0 && lanes != 0; lanes &= lanes - 1) {
        wave->threads[pc_sim_first_lane(lanes)].view.acquired = all;
    }
}

void pc_sim_order_reads(pc_sim_wave *wave, uint64_t group) {
    const uint32_t time = pc_sim_tick();
    if (pc_sim.block->has_views && !pc_sim.spec_rules) {
        share_acquired(wave, group);
    }
    if (group == wave->live) {
        wave->shuffle_time = time;
        wave->shuffled_apart = false;
        wave->split_count = 0;
    } else {
        pc_sim_reunite_lanes(wave, group);
        record_meeting(&wave->shuffled, &wave->shuffled_apart, group, time);
    }
}

bool pc_sim_has_read_before(const pc_sim_access *read) {
    const pc_sim_wave *wave = pc_sim.wave;
    const uint32_t last_lane = pc_sim.wave_size - 1;
    return !pc_sim.spec_rules && (read->thread_id ^ pc_sim.thread_id) <= last_lane &&
           (read->stamp < wave->shuffle_time ||
            (wave->shuffled_apart &&
             read->stamp < wave->shuffled[pc_sim.thread_id & last_lane][read->thread_id & last_lane]));
}

const char *pc_sim_missing_order_text(uint32_t apart) {
    if (apart < pc_sim.wave_size) {
        return "no barrier or __syncwarp lies between them, and lanes do not run in lockstep";
    }
    return apart < PC_SIM_MOST_THREADS ? "no barrier lies between them"
                                       : "between blocks it takes a fence, a flag and another fence";
}

void pc_sim_order_fence(uint32_t scope, bool acquire, bool release) {
    pc_sim_thread *thread = pc_sim.thread;
    pc_sim_view *view = &thread->view;
    for (uint32_t narrower = 0; acquire && narrower <= scope; narrower++) {
        view->acquired = pc_sim_join(view->acquired, view->collected[narrower]);
        view->collected[narrower] = 0;
    }
    if (release) {
        /* A fence in a spin loop would otherwise make a node on each round. */
        const bool reusable =
            scope == PC_SIM_DEVICE_SCOPE || view->fenced[PC_SIM_DEVICE_SCOPE] != thread->unshared;
        thread->unshared = snapshot(reusable ? thread->unshared : 0);
        view->fenced[PC_SIM_BLOCK_SCOPE] = thread->unshared;
        view->fenced[scope] = thread->unshared;
    }
    if (release && scope == PC_SIM_DEVICE_SCOPE) {
        pc_sim_complete_stores();
    }
    /* On a GPU, a fence of any scope keeps such loads in order. rocPRIM counts on that. */
    if (acquire && (scope == PC_SIM_DEVICE_SCOPE || !pc_sim.spec_rules)) {
        order.fenced[place_of_wave(thread->id)] = pc_sim.now;
    }
    pc_sim.block->has_views = true;
}

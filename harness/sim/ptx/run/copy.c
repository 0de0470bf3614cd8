/* Asynchronous copies. Each is made as late as it can be: when its thread waits for it, or when any thread
 * tests its mbarrier. So a read that comes too early does not get the data. About half of its pieces are also
 * moved as it starts, so that a start that comes too early shows too. */
#include "sim/common/host_memory.h"
#include "sim/detect/progress.h"
#include "sim/detect/shared.h"
#include "sim/execute/random.h"
#include "sim/ptx/run/actions.h"
#include "sim/ptx/run/mbarrier.h"
#include "sim/ptx/run/memory.h"
#include "sim/ptx/run/registers.h"

static bool is_bulk(const pc_ptx_run *run, const pc_ptx_copy *copy) {
    return run->program->code[copy->instruction].variant == PC_PTX_START_BULK_COPY;
}

static pc_ptx_copies *copies_of_thread(const pc_ptx_run *run) {
    return &run->block->copies[pc_sim.thread_id % PC_SIM_MOST_THREADS];
}

/* The pieces that stay are only checked for bounds, since the thread may never wait for them. */
static void move_pieces(const pc_ptx_run *run, const pc_ptx_copy *copy, bool all) {
    const pc_ptx_instruction *instruction = &run->program->code[copy->instruction];
    for (uint32_t done = 0; done < copy->bytes; done += PC_PTX_MOST_ACCESS_BYTES) {
        char piece[PC_PTX_MOST_ACCESS_BYTES] = {0};
        const uint32_t bytes = copy->bytes < sizeof piece ? copy->bytes : sizeof piece;
        const uint32_t wanted = copy->source_bytes < bytes ? copy->source_bytes : bytes;
        pc_sim_undefined undefined = {0};
        pc_ptx_check_alignment(instruction, copy->to + done, bytes);
        if (wanted > 0) {
            pc_ptx_check_alignment(instruction, copy->from + done, bytes);
        }
        if (all || pc_sim_random_below(2) != 0) {
            if (wanted > 0) {
                undefined = pc_ptx_read(run, instruction, copy->from + done, wanted, piece);
            }
            pc_ptx_write(run, instruction, copy->to + done, bytes, piece, undefined);
            continue;
        }
        if (wanted > 0) {
            pc_ptx_locate(run, instruction, copy->from + done, wanted, PC_SIM_READ);
        }
        pc_ptx_locate(run, instruction, copy->to + done, bytes, PC_SIM_WRITE);
    }
}

static void make_copy(const pc_ptx_run *run, const pc_ptx_copy *copy) {
    const pc_ptx_instruction *instruction = &run->program->code[copy->instruction];
    move_pieces(run, copy, true);
    pc_sim.block->work += copy->bytes / 4;
    /* What one bulk copy brings in, another may take out with no fence. */
    if (copy->mbarrier != 0 && is_bulk(run, copy)) {
        run->block->bulk_fence_time = pc_sim_tick();
    }
    if (copy->mbarrier != 0) {
        const bool bulk = is_bulk(run, copy);
        const pc_ptx_mbarrier_op op =
            bulk || instruction->number != 0 ? PC_PTX_MBARRIER_COMPLETE : PC_PTX_MBARRIER_ARRIVE;
        run->block->signalling_count--;
        pc_ptx_run_mbarrier(
            run, instruction,
            (pc_ptx_mbarrier_call){op, copy->mbarrier, bulk ? copy->bytes : 1, __ATOMIC_RELEASE});
    }
}

/* Which of a thread's copies are due. */
typedef struct choice {
    uintptr_t mbarrier; /* those that it waits for; if it is 0, the next two choose */
    bool bulk;
    uint32_t commits; /* at least so many have followed them */
} choice;

static void make_copies(const pc_ptx_run *run, choice due) {
    pc_ptx_copies *copies = copies_of_thread(run);
    size_t arrival = 0; /* all the small copies before an arrival are due with it */
    for (size_t index = 0; due.mbarrier != 0 && index < copies->count; index++) {
        if (copies->items[index].mbarrier == due.mbarrier && !is_bulk(run, &copies->items[index])) {
            arrival = index;
        }
    }
    size_t kept = 0;
    for (size_t index = 0; index < copies->count; index++) {
        const pc_ptx_copy copy = copies->items[index];
        const bool bulk = is_bulk(run, &copy);
        if (due.mbarrier != 0 ? copy.mbarrier == due.mbarrier || (!bulk && index < arrival)
                              : copy.mbarrier == 0 && bulk == due.bulk && copy.commits >= due.commits) {
            make_copy(run, &copy);
        } else {
            copies->items[kept++] = copy;
        }
    }
    run->block->copy_count -= (uint32_t)(copies->count - kept);
    copies->count = kept;
}

static void start_copy(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lane) {
    uint64_t operands[PC_PTX_MOST_SOURCES];
    for (size_t index = 0; index < PC_PTX_MOST_SOURCES; index++) {
        const pc_ptx_slot slot = instruction->sources[index];
        operands[index] = slot == 0 ? 0 : pc_ptx_value(run, slot)->of[lane];
    }
    const pc_ptx_copy copy = {(uint32_t)(instruction - run->program->code),
                              (uint32_t)operands[2],
                              (uint32_t)operands[3],
                              .to = operands[0],
                              .from = operands[1],
                              .mbarrier = operands[4]};
    const bool fits =
        is_bulk(run, &copy)
            ? copy.bytes % PC_PTX_MOST_ACCESS_BYTES == 0 && copy.bytes <= PC_SIM_MOST_SHARED_BYTES
            : copy.bytes <= PC_PTX_MOST_ACCESS_BYTES && copy.source_bytes <= copy.bytes;
    if (!fits) {
        pc_ptx_fail(1U << lane, instruction->site, "an asynchronous copy has a size that PTX does not allow");
    }
    const pc_sim_region *source = is_bulk(run, &copy) ? pc_sim_shared_region(copy.from, copy.bytes) : NULL;
    if (source != NULL) {
        pc_sim_check_bulk_source(source, copy.from, copy.bytes, run->block->bulk_fence_time,
                                 instruction->site);
    }
    move_pieces(run, &copy, false);
    pc_ptx_copies *copies = copies_of_thread(run);
    copies->items = pc_sim_grow(copies->items, sizeof copy, copies->count, &copies->capacity);
    copies->items[copies->count++] = copy;
    run->block->copy_count++;
    run->block->signalling_count += copy.mbarrier != 0;
    /* An arrival that adds to the count only holds the phase open until then, as expected bytes do. */
    if (instruction->variant == PC_PTX_ARRIVE_AFTER_COPIES && instruction->number != 0) {
        pc_ptx_run_mbarrier(
            run, instruction,
            (pc_ptx_mbarrier_call){PC_PTX_MBARRIER_EXPECT, copy.mbarrier, 1, __ATOMIC_RELAXED});
    }
}

void pc_ptx_copy_asynchronously(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    for (size_t index = 0; index < PC_PTX_MOST_SOURCES; index++) {
        lanes =
            pc_ptx_use(run, instruction->sources[index], lanes, UINT64_MAX, "an address", instruction->site);
    }
    const bool bulk = instruction->number != 0;
    PC_PTX_EACH_LANE(lane, lanes) {
        pc_ptx_become(lane);
        const pc_ptx_copies *copies = copies_of_thread(run);
        if (instruction->variant == PC_PTX_COMMIT) {
            for (size_t index = 0; index < copies->count; index++) {
                copies->items[index].commits += is_bulk(run, &copies->items[index]) == bulk;
            }
        } else if (instruction->variant == PC_PTX_WAIT_FOR_GROUPS) {
            const uint32_t spared = (uint32_t)pc_ptx_value(run, instruction->sources[0])->of[lane];
            make_copies(run, (choice){.bulk = bulk, .commits = spared + 1});
        } else if (instruction->variant == PC_PTX_FENCE_BULK_COPIES) {
            run->block->bulk_fence_time = pc_sim_tick();
        } else if (instruction->variant == PC_PTX_WAIT_FOR_ALL) {
            make_copies(run, (choice){.bulk = bulk});
        } else {
            start_copy(run, instruction, lane);
        }
    }
}

void pc_ptx_finish_copies(pc_ptx_run *run, uint32_t lanes) {
    PC_PTX_EACH_LANE(lane, run->block->copy_count == 0 ? 0 : lanes) {
        pc_ptx_become(lane);
        make_copies(run, (choice){.bulk = true});
    }
}

/* Each copy is an access by the thread that started it, which may be in another wave. */
static void signal_mbarrier(const pc_ptx_run *run, uintptr_t mbarrier) {
    pc_sim_block *block = pc_sim.block;
    pc_sim_wave *own = pc_sim.wave;
    for (uint32_t number = 0; run->block->signalling_count > 0 && number < block->grid->threads; number++) {
        if (run->block->copies[number].count > 0) {
            pc_sim.wave = &block->waves[number / PC_PTX_LANES];
            pc_sim.sync_time = pc_sim.wave->sync_time;
            pc_ptx_become(number % PC_PTX_LANES);
            make_copies(run, (choice){.mbarrier = mbarrier});
        }
    }
    pc_sim.wave = own;
    pc_sim.sync_time = own->sync_time;
}

void pc_ptx_use_mbarrier(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    const bool tests = instruction->variant >= PC_PTX_MBARRIER_TEST;
    const pc_ptx_lanes *addresses = pc_ptx_value(run, instruction->sources[0]);
    const pc_ptx_lanes *operands = pc_ptx_value(run, instruction->sources[1]);
    lanes = pc_ptx_use(run, instruction->sources[0], lanes, UINT64_MAX, "an address", instruction->site);
    lanes = pc_ptx_use(run, instruction->sources[1], lanes, UINT64_MAX, "an mbarrier", instruction->site);
    pc_ptx_lanes results = {0};
    uintptr_t signalled = 0;
    PC_PTX_EACH_LANE(lane, lanes) {
        if (tests && addresses->of[lane] != signalled) {
            signalled = addresses->of[lane];
            signal_mbarrier(run, signalled);
        }
        pc_ptx_become(lane);
        results.of[lane] =
            pc_ptx_run_mbarrier(run, instruction,
                                (pc_ptx_mbarrier_call){instruction->variant, addresses->of[lane],
                                                       operands->of[lane], instruction->access.order});
    }
    const uint32_t refused = tests ? lanes & ~pc_ptx_true_lanes(&results) : 0;
    const uintptr_t address = refused == 0 ? 0 : addresses->of[pc_sim_first_lane(refused)];
    pc_ptx_set(run, instruction->results[0], lanes, &results);
    if (refused != 0) {
        pc_ptx_become(pc_sim_first_lane(refused));
        pc_ptx_yield(run,
                     pc_sim_record_poll(address, instruction->site) ? PC_SIM_YIELD_SPINNING
                                                                    : PC_SIM_YIELD_TO_WAVES,
                     true);
    }
}

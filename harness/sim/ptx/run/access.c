/* Loads, stores and atomics, for all the lanes of a group. */
#include "sim/detect/progress.h"
#include "sim/detect/race.h"
#include "sim/execute/atomic.h"
#include "sim/ptx/run/actions.h"
#include "sim/ptx/run/memory.h"
#include "sim/ptx/run/registers.h"
#include "sim/ptx/run/stack.h"

/* The bytes that each lane moves, as two words. */
typedef struct transfer {
    pc_ptx_lanes words[2];
    uint32_t doubtful; /* the lanes that have an entry in `undefined` */
    pc_ptx_doubt undefined[PC_PTX_LANES];
} transfer;

static uint32_t bytes_of(const pc_ptx_access *access) {
    return (uint32_t)access->items * access->item_bytes;
}

/* Gives the generic addresses, and returns the lanes that may go on. */
PC_PTX_VECTORISED static uint32_t find_addresses(pc_ptx_run *run, const pc_ptx_instruction *instruction,
                                                 uint32_t lanes, pc_ptx_lanes *addresses) {
    const bool shared = instruction->access.space == PC_PTX_SHARED;
    const uint64_t mask = shared ? UINT32_MAX : UINT64_MAX;
    const uint64_t start = shared ? (uintptr_t)pc_sim.block->shared_memory : 0;
    const pc_ptx_lanes *given = pc_ptx_value(run, instruction->sources[0]);
    const uint64_t offset = instruction->number;
    for (uint32_t lane = 0; lane < PC_PTX_LANES; lane++) {
        addresses->of[lane] = start + ((given->of[lane] + offset) & mask);
    }
    pc_sim.block->work += (uint32_t)__builtin_popcount(lanes);
    pc_ptx_become(pc_sim_first_lane(lanes));
    pc_sim_trace_access(addresses->of[pc_sim_first_lane(lanes)]);
    return pc_ptx_use(run, instruction->sources[0], lanes, mask, "an address", instruction->site);
}

static void add_doubt(transfer *data, uint32_t lane, pc_ptx_doubt more) {
    if ((data->doubtful >> lane & 1) != 0) {
        data->undefined[lane].bits |= more.bits;
    } else if (more.bits != 0) {
        data->doubtful |= 1U << lane;
        data->undefined[lane] = more;
    }
}

static pc_ptx_doubt doubt_in(const transfer *data, uint32_t lane) {
    return (data->doubtful >> lane & 1) != 0 ? data->undefined[lane] : (pc_ptx_doubt){0};
}

/* Outside the stacks, only whole bytes are undefined. These two convert. */

static void add_undefined(transfer *data, uint32_t lane, pc_sim_undefined more) {
    pc_ptx_doubt doubt = {.cause = more.cause};
    for (uint32_t byte = 0; more.bytes >> byte != 0; byte++) {
        doubt.bits |= (pc_sim_bits)(more.bytes >> byte & 1) * UINT8_MAX << 8 * byte;
    }
    add_doubt(data, lane, doubt);
}

static pc_sim_undefined undefined_in(const transfer *data, uint32_t lane) {
    pc_ptx_doubt doubt = doubt_in(data, lane);
    pc_sim_undefined undefined = {.cause = doubt.cause};
    for (uint32_t byte = 0; doubt.bits != 0; byte++, doubt.bits >>= 8) {
        undefined.bytes |= (uint32_t)((uint8_t)doubt.bits != 0) << byte;
    }
    return undefined;
}

static void read_marks(const pc_ptx_run *run, const pc_ptx_access *access, uint32_t lanes,
                       const pc_ptx_lanes *addresses, transfer *data) {
    PC_PTX_EACH_LANE(lane, run->wave->stack_marks == NULL ? 0 : lanes) {
        add_doubt(data, lane, pc_ptx_find_undefined_locals(run->wave, addresses->of[lane], bytes_of(access)));
    }
}

static void write_marks(const pc_ptx_run *run, const pc_ptx_access *access, uint32_t lanes,
                        const pc_ptx_lanes *addresses, const transfer *data) {
    PC_PTX_EACH_LANE(lane, run->wave->stack_marks == NULL ? data->doubtful : lanes) {
        pc_ptx_mark_locals(run->wave, addresses->of[lane], bytes_of(access), doubt_in(data, lane));
    }
}

PC_PTX_VECTORISED static void pack(const pc_ptx_run *run, const pc_ptx_access *access,
                                   const pc_ptx_slot *slots, uint32_t lanes, transfer *data) {
    const uint64_t mask = pc_ptx_low_bits(8U * access->item_bytes);
    data->doubtful = 0;
    for (uint32_t item = 0; item < access->items; item++) {
        const uint32_t offset = item * access->item_bytes;
        const pc_ptx_lanes *values = pc_ptx_value(run, slots[item]);
        uint64_t *restrict word = data->words[offset / 8].of;
        const uint32_t shift = offset % 8 * 8;
        for (uint32_t lane = 0; shift == 0 && lane < PC_PTX_LANES; lane++) {
            word[lane] = values->of[lane] & mask;
        }
        for (uint32_t lane = 0; shift != 0 && lane < PC_PTX_LANES; lane++) {
            word[lane] |= (values->of[lane] & mask) << shift;
        }
        PC_PTX_EACH_LANE(lane, lanes & pc_ptx_undefined_lanes(run, slots[item])) {
            const pc_ptx_undefined *own = &run->wave->undefined[run->base + slots[item]];
            add_doubt(data, lane,
                      (pc_ptx_doubt){(pc_sim_bits)(own->bits[lane] & mask) << 8 * offset, own->causes[lane]});
        }
    }
}

PC_PTX_VECTORISED static void unpack(const pc_ptx_run *run, const pc_ptx_instruction *instruction,
                                     uint32_t lanes, const transfer *data) {
    const pc_ptx_access *access = &instruction->access;
    const uint64_t mask = pc_ptx_low_bits(8U * access->item_bytes);
    const uint64_t sign = access->is_signed ? mask / 2 + 1 : 0;
    for (uint32_t item = 0; item < access->items; item++) {
        const uint32_t offset = item * access->item_bytes;
        pc_ptx_lanes values;
        for (uint32_t lane = 0; lane < PC_PTX_LANES; lane++) {
            values.of[lane] = ((data->words[offset / 8].of[lane] >> offset % 8 * 8 & mask) ^ sign) - sign;
        }
        pc_ptx_set(run, instruction->results[item], lanes, &values);
        pc_ptx_undefined undefined;
        undefined.lanes = 0;
        PC_PTX_EACH_LANE(lane, lanes & data->doubtful) {
            const uint64_t bits = (uint64_t)(data->undefined[lane].bits >> 8 * offset) & mask;
            pc_ptx_add_undefined(&undefined, lane, (bits ^ sign) - sign, data->undefined[lane].cause);
        }
        pc_ptx_set_undefined(run, instruction->results[item], &undefined);
    }
}

static pc_sim_bits bits_in(const transfer *data, const pc_ptx_access *access, uint32_t lane) {
    const pc_sim_bits high = bytes_of(access) > 8 ? data->words[1].of[lane] : 0;
    return high << 64 | data->words[0].of[lane];
}

static void put_bits(transfer *data, uint32_t lane, pc_sim_bits bits) {
    data->words[0].of[lane] = (uint64_t)bits;
    data->words[1].of[lane] = (uint64_t)(bits >> 64);
}

static const pc_sim_bits fill_bits = ~(pc_sim_bits)0 / UINT8_MAX * PC_SIM_FILL_BYTE;

/* Reads each run of bytes that the source asked for, since the others may be anyone's. */
__attribute__((noinline)) static void load_lane(const pc_ptx_run *run, const pc_ptx_instruction *instruction,
                                                uintptr_t address, uint32_t lane, transfer *data) {
    const uint32_t bytes = bytes_of(&instruction->access);
    const uint32_t unused = instruction->access.unused_bytes | 1U << bytes;
    pc_sim_bits bits = fill_bits;
    pc_ptx_become(lane);
    pc_ptx_check_alignment(instruction, address, bytes);
    for (uint32_t first = 0, length = 0; first < bytes; first += length + 1) {
        length = (uint32_t)__builtin_ctz(unused >> first);
        if (length > 0) {
            const pc_sim_undefined undefined =
                pc_ptx_read(run, instruction, address + first, length, (char *)&bits + first);
            add_undefined(data, lane, (pc_sim_undefined){undefined.bytes << first, undefined.cause});
        }
    }
    put_bits(data, lane, bits);
}

__attribute__((noinline)) static void store_lane(const pc_ptx_run *run, const pc_ptx_instruction *instruction,
                                                 uintptr_t address, uint32_t lane, const transfer *data) {
    const uint32_t bytes = bytes_of(&instruction->access);
    const pc_sim_bits bits = bits_in(data, &instruction->access, lane);
    pc_ptx_become(lane);
    pc_ptx_check_alignment(instruction, address, bytes);
    pc_ptx_write(run, instruction, address, bytes, &bits, undefined_in(data, lane));
}

/* Returns the lanes whose accesses are aligned, and lie in the region. */
PC_PTX_VECTORISED static uint32_t lanes_within(const pc_sim_region *region, const pc_ptx_lanes *addresses,
                                               uint64_t bytes) {
    const uint64_t start = region->start;
    const uint64_t limit = region->bytes < bytes ? 0 : region->bytes - bytes + 1;
    pc_ptx_lanes within;
    for (uint32_t lane = 0; lane < PC_PTX_LANES; lane++) {
        within.of[lane] = (addresses->of[lane] - start < limit) & ((addresses->of[lane] & (bytes - 1)) == 0);
    }
    return pc_ptx_true_lanes(&within);
}

PC_SIM_INLINE void move_bytes(uintptr_t address, uint32_t lane, transfer *data, uint32_t kind,
                              uint32_t bytes) {
    for (uint32_t word = 0; 8 * word < bytes; word++) {
        char *memory = pc_sim_pointer(address + (uintptr_t)8 * word);
        uint64_t bits = kind == PC_SIM_READ ? 0 : data->words[word].of[lane];
        if (kind == PC_SIM_READ) {
            memcpy(&bits, memory, bytes < 8 ? bytes : 8);
            data->words[word].of[lane] = bits;
        } else {
            memcpy(memory, &bits, bytes < 8 ? bytes : 8);
        }
    }
}

/* Nearly all accesses lie in the same region as the first lane's, and are plainly free of faults. */
PC_SIM_INLINE void move_lanes(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes,
                              const pc_ptx_lanes *addresses, transfer *data, uint32_t kind, uint32_t shift) {
    const uint32_t bytes = 1U << shift;
    const uint32_t first_id = pc_sim.wave->threads->id;
    const uint32_t site = instruction->site;
    const pc_sim_region *found =
        pc_ptx_region_of(instruction, addresses->of[pc_sim_first_lane(lanes)], bytes);
    uint32_t usual = 0;
    if (found != NULL && instruction->access.unused_bytes == 0) {
        usual = lanes & ~data->doubtful & lanes_within(found, addresses, bytes);
        pc_sim.changes += kind == PC_SIM_WRITE && found->space != PC_SIM_SHARED;
    }
    PC_PTX_EACH_LANE(lane, kind == PC_SIM_READ && instruction->access.read_only ? usual : 0) {
        pc_ptx_become(lane);
        pc_sim_check_read_only(found, addresses->of[lane], bytes, site);
    }
    PC_PTX_EACH_LANE(lane, lanes) {
        const uintptr_t address = addresses->of[lane];
        pc_sim.thread_id = first_id + lane;
        if ((usual >> lane & 1) != 0
                ? pc_sim_check_quickly(found, address, shift, kind, site)
                : address % bytes == 0 && pc_ptx_is_private(run, instruction, address, bytes, kind)) {
            move_bytes(address, lane, data, kind, bytes);
        } else if (kind == PC_SIM_READ) {
            load_lane(run, instruction, address, lane, data);
        } else {
            store_lane(run, instruction, address, lane, data);
        }
    }
}

/* Each size gets its own copy of the loop. */
PC_SIM_INLINE void move(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes,
                        const pc_ptx_lanes *addresses, transfer *data, uint32_t kind) {
    switch (lanes == 0 ? 0 : bytes_of(&instruction->access)) {
    case 1:
        move_lanes(run, instruction, lanes, addresses, data, kind, 0);
        break;
    case 2:
        move_lanes(run, instruction, lanes, addresses, data, kind, 1);
        break;
    case 4:
        move_lanes(run, instruction, lanes, addresses, data, kind, 2);
        break;
    case 8:
        move_lanes(run, instruction, lanes, addresses, data, kind, 3);
        break;
    case 16:
        move_lanes(run, instruction, lanes, addresses, data, kind, 4);
        break;
    default:
        break;
    }
}

void pc_ptx_load(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    pc_ptx_lanes addresses;
    transfer data;
    data.doubtful = 0;
    memset(data.words, 0, sizeof data.words);
    lanes = find_addresses(run, instruction, lanes, &addresses);
    move(run, instruction, lanes, &addresses, &data, PC_SIM_READ);
    read_marks(run, &instruction->access, lanes, &addresses, &data);
    unpack(run, instruction, lanes, &data);
}

void pc_ptx_store(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    pc_ptx_lanes addresses;
    transfer data;
    lanes = find_addresses(run, instruction, lanes, &addresses);
    pack(run, &instruction->access, &instruction->sources[1], lanes, &data);
    move(run, instruction, lanes, &addresses, &data, PC_SIM_WRITE);
    write_marks(run, &instruction->access, lanes, &addresses, &data);
}

static pc_sim_bits combine_floats(const pc_sim_atomic_call *call, pc_sim_bits before) {
    const pc_ptx_instruction *instruction = call->context;
    const uint32_t bits = 8U * instruction->access.item_bytes;
    pc_ptx_lanes old = {0};
    pc_ptx_lanes given = {0};
    for (uint32_t item = 0; item < instruction->access.items; item++) {
        old.of[item] = (uint64_t)(before >> item * bits);
        given.of[item] = (uint64_t)(call->value >> item * bits);
    }
    instruction->formula->compute(instruction->formula, (pc_ptx_lanes *[]){&old, &given},
                                  (const pc_ptx_lanes *[]){&old, &given, &given, &given, &given});
    pc_sim_bits after = 0;
    for (uint32_t item = 0; item < instruction->access.items; item++) {
        after |= (pc_sim_bits)(old.of[item] & pc_ptx_low_bits(bits)) << item * bits;
    }
    return after;
}

typedef struct atomic_work {
    transfer operand;
    transfer expected;
    transfer result;
    bool polls;                  /* no lane has changed memory */
    const pc_sim_region *region; /* of any lane */
} atomic_work;

/* A load, a store or an exchange only moves a value. Any other operation uses its operands and the old one.
 */
static void run_atomic(pc_ptx_run *run, const pc_ptx_instruction *instruction, uintptr_t address,
                       uint32_t lane, atomic_work *work) {
    const pc_ptx_access *access = &instruction->access;
    const pc_sim_atomic_op op = instruction->variant;
    const uint32_t bytes = bytes_of(access);
    pc_ptx_become(lane);
    pc_ptx_check_alignment(instruction, address, bytes);
    const pc_ptx_target target = pc_ptx_locate(
        run, instruction, address, bytes, op == PC_SIM_LOAD ? PC_SIM_ATOMIC : PC_SIM_ATOMIC | PC_SIM_WRITE);
    put_bits(&work->result, lane, fill_bits);
    if (target.memory == NULL) {
        return;
    }
    if (target.region != NULL && op != PC_SIM_STORE) {
        add_undefined(&work->result, lane,
                      pc_sim_find_undefined(target.region, address, bytes, instruction->site));
    }
    const bool moves = op == PC_SIM_LOAD || op == PC_SIM_STORE || op == PC_SIM_EXCHANGE;
    const pc_sim_atomic_call call = {
        .op = op,
        .address = target.memory,
        .bytes = bytes,
        .value = op == PC_SIM_LOAD ? 0 : bits_in(&work->operand, access, lane),
        .expected = op == PC_SIM_COMPARE_EXCHANGE ? bits_in(&work->expected, access, lane) : 0,
        .order = access->order,
        .site = instruction->site,
        .scope = access->scope,
        .is_volatile = access->is_volatile,
        .combine = instruction->formula != NULL ? combine_floats : NULL,
        .context = instruction,
    };
    work->polls &= pc_sim_is_poll(&call);
    const pc_sim_seen seen = target.region != NULL ? pc_sim_run_atomic(&call, target.region)
                                                   : (pc_sim_seen){pc_sim_apply_atomic(&call), false};
    put_bits(&work->result, lane, seen.value);
    if (seen.unwritten) {
        add_undefined(&work->result, lane,
                      pc_sim_read_unwritten(target.region, address, (1U << bytes) - 1, instruction->site));
    }
    if (target.region == NULL) {
        return;
    }
    work->region = target.region;
    const transfer *inputs[] = {&work->operand, &work->expected, &work->result};
    for (size_t index = 0; index < (moves ? 1 : 3); index++) {
        const pc_sim_undefined undefined = undefined_in(inputs[index], lane);
        if (undefined.bytes != 0 && moves) {
            pc_sim_store_undefined(target.region, address, undefined, instruction->site);
        } else if (undefined.bytes != 0 &&
                   !pc_ptx_allow_use(run, lane, undefined.cause, "an atomic", instruction->site)) {
            return;
        }
    }
}

void pc_ptx_atomic(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    const pc_ptx_access *access = &instruction->access;
    const bool compares = instruction->variant == PC_SIM_COMPARE_EXCHANGE;
    const uint32_t leader = pc_sim_first_lane(lanes);
    /* Other threads get the chance to outdate the value that it expects. */
    if (compares && !pc_sim.tame && pc_sim_random_below(PC_SIM_YIELD_ODDS) == 0) {
        run->next--;
        pc_ptx_yield(run, PC_SIM_YIELD_TO_BLOCKS, false);
        return;
    }
    pc_ptx_lanes addresses;
    atomic_work work;
    work.operand.doubtful = 0;
    work.expected.doubtful = 0;
    work.result.doubtful = 0;
    memset(work.result.words, 0, sizeof work.result.words);
    work.polls = true;
    work.region = NULL;
    lanes = find_addresses(run, instruction, lanes, &addresses);
    if (compares) {
        pack(run, access, &instruction->sources[1], lanes, &work.expected);
    }
    if (instruction->variant != PC_SIM_LOAD) {
        pack(run, access, &instruction->sources[compares ? 1 + access->items : 1], lanes, &work.operand);
    }
    /* The lanes go in the turn's order. */
    const uint32_t order = pc_sim_turn.rotation ^ (pc_sim_turn.downwards ? PC_PTX_LANES - 1 : 0);
    uintptr_t spread = 0;
    for (uint32_t step = 0; step < PC_PTX_LANES; step++) {
        const uint32_t lane = step ^ order;
        if ((lanes >> lane & 1) != 0) {
            run_atomic(run, instruction, addresses.of[lane], lane, &work);
            spread += addresses.of[lane] - addresses.of[leader];
        }
    }
    read_marks(run, access, lanes, &addresses, &work.result);
    if (instruction->variant != PC_SIM_LOAD) {
        write_marks(run, access, lanes, &addresses, &work.operand);
    }
    unpack(run, instruction, lanes, &work.result);
    if (work.region != NULL) {
        pc_ptx_become(leader);
        pc_sim_trace_access(spread);
        pc_ptx_yield(
            run, pc_sim_yield_before_atomic(work.region, addresses.of[leader], work.polls, instruction->site),
            work.polls);
    }
}

void pc_ptx_fence(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    (void)run;
    const pc_ptx_access *access = &instruction->access;
    PC_PTX_EACH_LANE(lane, lanes) {
        pc_ptx_become(lane);
        pc_sim_order_fence(access->scope, access->order != __ATOMIC_RELEASE,
                           access->order != __ATOMIC_ACQUIRE);
    }
}

void pc_ptx_test_space(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    const pc_ptx_lanes *addresses = pc_ptx_value(run, instruction->sources[0]);
    pc_ptx_lanes answers;
    for (uint32_t lane = 0; lane < PC_PTX_LANES; lane++) {
        const pc_ptx_space space = pc_ptx_space_at(run, addresses->of[lane]);
        /* A kernel's arguments lie within the global space. */
        answers.of[lane] =
            space == instruction->variant || (space == PC_PTX_PARAM && instruction->variant == PC_PTX_GLOBAL);
    }
    pc_ptx_set(run, instruction->results[0], lanes, &answers);
}

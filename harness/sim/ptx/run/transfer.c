#include "sim/ptx/run/transfer.h"

#include "sim/detect/progress.h"
#include "sim/ptx/run/registers.h"

uint32_t pc_ptx_find_addresses(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes,
                               pc_ptx_lanes *addresses) {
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

static void add_doubt(pc_ptx_transfer *data, uint32_t lane, pc_ptx_doubt more) {
    if ((data->doubtful >> lane & 1) != 0) {
        data->undefined[lane].bits |= more.bits;
    } else if (more.bits != 0) {
        data->doubtful |= 1U << lane;
        data->undefined[lane] = more;
    }
}

static pc_ptx_doubt doubt_in(const pc_ptx_transfer *data, uint32_t lane) {
    return (data->doubtful >> lane & 1) != 0 ? data->undefined[lane] : (pc_ptx_doubt){0};
}

void pc_ptx_add_undefined_bytes(pc_ptx_transfer *data, uint32_t lane, pc_sim_undefined more) {
    pc_ptx_doubt doubt = {.cause = more.cause};
    for (uint32_t byte = 0; more.bytes >> byte != 0; byte++) {
        doubt.bits |= (pc_sim_bits)(more.bytes >> byte & 1) * UINT8_MAX << 8 * byte;
    }
    add_doubt(data, lane, doubt);
}

pc_sim_undefined pc_ptx_undefined_bytes(const pc_ptx_transfer *data, uint32_t lane) {
    pc_ptx_doubt doubt = doubt_in(data, lane);
    pc_sim_undefined undefined = {.cause = doubt.cause};
    for (uint32_t byte = 0; doubt.bits != 0; byte++, doubt.bits >>= 8) {
        undefined.bytes |= (uint32_t)((uint8_t)doubt.bits != 0) << byte;
    }
    return undefined;
}

void pc_ptx_read_marks(const pc_ptx_run *run, const pc_ptx_access *access, uint32_t lanes,
                       const pc_ptx_lanes *addresses, pc_ptx_transfer *data) {
    PC_PTX_EACH_LANE(lane, run->wave->stack_marks == NULL ? 0 : lanes) {
        add_doubt(data, lane,
                  pc_ptx_find_undefined_locals(run->wave, addresses->of[lane], pc_ptx_bytes_of(access)));
    }
}

void pc_ptx_write_marks(const pc_ptx_run *run, const pc_ptx_access *access, uint32_t lanes,
                        const pc_ptx_lanes *addresses, const pc_ptx_transfer *data) {
    PC_PTX_EACH_LANE(lane, run->wave->stack_marks == NULL ? data->doubtful : lanes) {
        pc_ptx_mark_locals(run->wave, addresses->of[lane], pc_ptx_bytes_of(access), doubt_in(data, lane));
    }
}

void pc_ptx_pack(const pc_ptx_run *run, const pc_ptx_access *access, const pc_ptx_slot *slots, uint32_t lanes,
                 pc_ptx_transfer *data) {
    const uint64_t mask = pc_ptx_low_bits(UINT64_C(8) * access->item_bytes);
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

void pc_ptx_unpack(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes,
                   const pc_ptx_transfer *data) {
    const pc_ptx_access *access = &instruction->access;
    const uint64_t mask = pc_ptx_low_bits(UINT64_C(8) * access->item_bytes);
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

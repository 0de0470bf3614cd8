/* Plain loads and stores, for all the lanes of a group. */
#include "sim/detect/race.h"
#include "sim/ptx/run/actions.h"
#include "sim/ptx/run/memory.h"
#include "sim/ptx/run/registers.h"
#include "sim/ptx/run/transfer.h"

/* Reads each run of bytes that the source asked for, since the others may be anyone's. */
__attribute__((noinline)) static void load_lane(const pc_ptx_run *run, const pc_ptx_instruction *instruction,
                                                uintptr_t address, uint32_t lane, pc_ptx_transfer *data) {
    const uint32_t bytes = pc_ptx_bytes_of(&instruction->access);
    const uint32_t unused = instruction->access.unused_bytes | 1U << bytes;
    pc_sim_bits bits = pc_ptx_fill_bits;
    pc_ptx_become(lane);
    pc_ptx_check_alignment(instruction, address, bytes);
    for (uint32_t first = 0, length = 0; first < bytes; first += length + 1) {
        length = (uint32_t)__builtin_ctz(unused >> first);
        if (length > 0) {
            const pc_sim_undefined undefined =
                pc_ptx_read(run, instruction, address + first, length, (char *)&bits + first);
            pc_ptx_add_undefined_bytes(data, lane,
                                       (pc_sim_undefined){undefined.bytes << first, undefined.cause});
        }
    }
    pc_ptx_put_bits(data, lane, bits);
}

__attribute__((noinline)) static void store_lane(const pc_ptx_run *run, const pc_ptx_instruction *instruction,
                                                 uintptr_t address, uint32_t lane,
                                                 const pc_ptx_transfer *data) {
    const uint32_t bytes = pc_ptx_bytes_of(&instruction->access);
    const pc_sim_bits bits = pc_ptx_bits_in(data, &instruction->access, lane);
    pc_ptx_become(lane);
    pc_ptx_check_alignment(instruction, address, bytes);
    pc_ptx_write(run, instruction, address, bytes, &bits, pc_ptx_undefined_bytes(data, lane));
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

PC_SIM_INLINE void move_bytes(uintptr_t address, uint32_t lane, pc_ptx_transfer *data, uint32_t kind,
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
                              const pc_ptx_lanes *addresses, pc_ptx_transfer *data, uint32_t kind,
                              uint32_t shift) {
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
                        const pc_ptx_lanes *addresses, pc_ptx_transfer *data, uint32_t kind) {
    switch (lanes == 0 ? 0 : pc_ptx_bytes_of(&instruction->access)) {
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
    pc_ptx_transfer data;
    data.doubtful = 0;
    memset(data.words, 0, sizeof data.words);
    lanes = pc_ptx_find_addresses(run, instruction, lanes, &addresses);
    move(run, instruction, lanes, &addresses, &data, PC_SIM_READ);
    pc_ptx_read_marks(run, &instruction->access, lanes, &addresses, &data);
    pc_ptx_unpack(run, instruction, lanes, &data);
}

void pc_ptx_store(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes) {
    pc_ptx_lanes addresses;
    pc_ptx_transfer data;
    lanes = pc_ptx_find_addresses(run, instruction, lanes, &addresses);
    pc_ptx_pack(run, &instruction->access, &instruction->sources[1], lanes, &data);
    move(run, instruction, lanes, &addresses, &data, PC_SIM_WRITE);
    pc_ptx_write_marks(run, &instruction->access, lanes, &addresses, &data);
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

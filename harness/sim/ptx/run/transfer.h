/* The addresses and the data of one load, store or atomic, for all the lanes of a group. */
#ifndef PRIMCHECK_SIM_PTX_RUN_TRANSFER_H
#define PRIMCHECK_SIM_PTX_RUN_TRANSFER_H

#include "sim/execute/atomic.h"
#include "sim/ptx/run/stack.h"

/* The bytes that each lane moves, as two words. */
typedef struct pc_ptx_transfer {
    pc_ptx_lanes words[2];
    uint32_t doubtful; /* the lanes that have an entry in `undefined` */
    pc_ptx_doubt undefined[PC_PTX_LANES];
} pc_ptx_transfer;

static inline uint32_t pc_ptx_bytes_of(const pc_ptx_access *access) {
    return (uint32_t)access->items * access->item_bytes;
}

static inline pc_sim_bits pc_ptx_bits_in(const pc_ptx_transfer *data, const pc_ptx_access *access,
                                         uint32_t lane) {
    const pc_sim_bits high = pc_ptx_bytes_of(access) > 8 ? data->words[1].of[lane] : 0;
    return high << 64 | data->words[0].of[lane];
}

static inline void pc_ptx_put_bits(pc_ptx_transfer *data, uint32_t lane, pc_sim_bits bits) {
    data->words[0].of[lane] = (uint64_t)bits;
    data->words[1].of[lane] = (uint64_t)(bits >> 64);
}

static const pc_sim_bits pc_ptx_fill_bits = ~(pc_sim_bits)0 / UINT8_MAX * PC_SIM_FILL_BYTE;

/* Gives the generic addresses, and returns the lanes that may go on. */
uint32_t pc_ptx_find_addresses(pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes,
                               pc_ptx_lanes *addresses);

/* These move the items from registers, and to the instruction's results. */
void pc_ptx_pack(const pc_ptx_run *run, const pc_ptx_access *access, const pc_ptx_slot *slots, uint32_t lanes,
                 pc_ptx_transfer *data);
void pc_ptx_unpack(const pc_ptx_run *run, const pc_ptx_instruction *instruction, uint32_t lanes,
                   const pc_ptx_transfer *data);

/* Outside the stacks, only whole bytes are undefined. These two convert. */
void pc_ptx_add_undefined_bytes(pc_ptx_transfer *data, uint32_t lane, pc_sim_undefined more);
pc_sim_undefined pc_ptx_undefined_bytes(const pc_ptx_transfer *data, uint32_t lane);

/* These carry undefined bits from and to the lanes' stacks. */
void pc_ptx_read_marks(const pc_ptx_run *run, const pc_ptx_access *access, uint32_t lanes,
                       const pc_ptx_lanes *addresses, pc_ptx_transfer *data);
void pc_ptx_write_marks(const pc_ptx_run *run, const pc_ptx_access *access, uint32_t lanes,
                        const pc_ptx_lanes *addresses, const pc_ptx_transfer *data);

#endif

/* The decoders of each kind of statement. Each is called after the opcode, takes its modifiers, reads its
 * operands, and emits its instructions. */
#ifndef PRIMCHECK_SIM_PTX_DECODE_STATEMENTS_H
#define PRIMCHECK_SIM_PTX_DECODE_STATEMENTS_H

#include "sim/ptx/decode/decoder.h"

/* values.c */
void pc_ptx_decode_formula(pc_ptx_decoder *decoder);
void pc_ptx_decode_move(pc_ptx_decoder *decoder);
void pc_ptx_decode_address_conversion(pc_ptx_decoder *decoder);
void pc_ptx_decode_space_test(pc_ptx_decoder *decoder);

/* accesses.c */
void pc_ptx_decode_load(pc_ptx_decoder *decoder);
void pc_ptx_decode_store(pc_ptx_decoder *decoder);
void pc_ptx_decode_discard(pc_ptx_decoder *decoder);
void pc_ptx_decode_atomic(pc_ptx_decoder *decoder);
void pc_ptx_decode_fence(pc_ptx_decoder *decoder);
void pc_ptx_decode_cache_policy(pc_ptx_decoder *decoder);

/* Takes the modifiers that only advise the caches, and says whether a policy follows the operands. */
bool pc_ptx_take_cache_hints(pc_ptx_decoder *decoder);

/* copies.c */
void pc_ptx_decode_copy(pc_ptx_decoder *decoder);
void pc_ptx_decode_mbarrier(pc_ptx_decoder *decoder);

/* collectives.c */
void pc_ptx_decode_barrier(pc_ptx_decoder *decoder);
void pc_ptx_decode_shuffle(pc_ptx_decoder *decoder);
void pc_ptx_decode_vote(pc_ptx_decoder *decoder);
void pc_ptx_decode_match(pc_ptx_decoder *decoder);
void pc_ptx_decode_reduction(pc_ptx_decoder *decoder);
void pc_ptx_decode_election(pc_ptx_decoder *decoder);
void pc_ptx_decode_active_mask(pc_ptx_decoder *decoder);

/* control.c */
void pc_ptx_decode_branch(pc_ptx_decoder *decoder);
void pc_ptx_decode_switch(pc_ptx_decoder *decoder);
void pc_ptx_decode_call(pc_ptx_decoder *decoder);
void pc_ptx_decode_end(pc_ptx_decoder *decoder);
void pc_ptx_decode_sleep(pc_ptx_decoder *decoder);

/* For what changes only a kernel's speed. */
void pc_ptx_decode_hint(pc_ptx_decoder *decoder);

/* Adds to the signature that the program's extents end with. */
void pc_ptx_add_extent(pc_ptx_program *program, pc_ptx_signature *signature, pc_ptx_extent extent);

#endif

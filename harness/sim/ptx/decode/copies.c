/* Asynchronous copies, and the mbarriers that tell of their end. */
#include "sim/ptx/decode/operand.h"
#include "sim/ptx/decode/scope.h"
#include "sim/ptx/decode/statements.h"

/* The last operand of cp.async is the bytes to read, or a predicate that says to read none. */
static pc_ptx_slot read_source_bytes(pc_ptx_decoder *decoder, pc_ptx_slot bytes) {
    pc_ptx_local local;
    const bool predicate =
        pc_ptx_find_local(decoder, decoder->reader.token, &local) && local.declaration.item_bits == 1;
    const pc_ptx_slot operand = pc_ptx_read_source(decoder, 32);
    if (!predicate) {
        return operand;
    }
    const pc_ptx_slot chosen = pc_ptx_new_slots(decoder, 1);
    pc_ptx_emit(decoder, (pc_ptx_instruction){.results = {chosen},
                                              .sources = {pc_ptx_constant(decoder, 0), bytes, operand},
                                              .formula = pc_ptx_find_formula("selp.b32")});
    return chosen;
}

static void read_copy(pc_ptx_decoder *decoder, bool bulk) {
    pc_ptx_instruction *instruction = &decoder->instruction;
    pc_ptx_slot *sources = instruction->sources;
    const pc_ptx_space to = pc_ptx_take_space(decoder);
    const pc_ptx_space from = pc_ptx_take_space(decoder);
    const bool has_policy = pc_ptx_take_cache_hints(decoder);
    pc_ptx_require(decoder, to != PC_PTX_GENERIC && from != PC_PTX_GENERIC);
    instruction->variant = bulk ? PC_PTX_START_BULK_COPY : PC_PTX_START_COPY;
    sources[0] = pc_ptx_read_generic_address(decoder, to);
    pc_ptx_expect(&decoder->reader, ",");
    sources[1] = pc_ptx_read_generic_address(decoder, from);
    sources[2] = pc_ptx_next_source(decoder, 32);
    sources[3] = sources[2];
    if (bulk && !pc_ptx_take(decoder, ".bulk_group")) {
        pc_ptx_require(decoder, pc_ptx_take(decoder, ".mbarrier::complete_tx::bytes"));
        pc_ptx_expect(&decoder->reader, ",");
        sources[4] = pc_ptx_read_generic_address(decoder, PC_PTX_SHARED);
    }
    if (!bulk && pc_ptx_accept(&decoder->reader, ",")) {
        const pc_ptx_slot operand = read_source_bytes(decoder, sources[2]);
        if (has_policy && !pc_ptx_is(decoder->reader.token, ",")) {
            return;
        }
        sources[3] = operand;
    }
    if (has_policy) {
        pc_ptx_next_source(decoder, 64);
    }
}

void pc_ptx_decode_copy(pc_ptx_decoder *decoder) {
    pc_ptx_instruction *instruction = &decoder->instruction;
    pc_ptx_require(decoder, pc_ptx_take(decoder, ".async"));
    const bool bulk = pc_ptx_take(decoder, ".bulk");
    instruction->action = PC_PTX_COPY;
    instruction->number = bulk;
    if (pc_ptx_take(decoder, ".prefetch")) {
        pc_ptx_decode_hint(decoder);
        return;
    }
    if (pc_ptx_take(decoder, ".commit_group")) {
        instruction->variant = PC_PTX_COMMIT;
    } else if (pc_ptx_take(decoder, ".wait_all")) {
        instruction->variant = PC_PTX_WAIT_FOR_ALL;
    } else if (pc_ptx_take(decoder, ".wait_group")) {
        pc_ptx_take(decoder, ".read");
        instruction->variant = PC_PTX_WAIT_FOR_GROUPS;
        instruction->sources[0] = pc_ptx_read_source(decoder, 32);
    } else if (pc_ptx_take(decoder, ".mbarrier")) {
        pc_ptx_require(decoder, pc_ptx_take(decoder, ".arrive") && pc_ptx_take(decoder, ".b64"));
        instruction->variant = PC_PTX_ARRIVE_AFTER_COPIES;
        instruction->number = !pc_ptx_take(decoder, ".noinc");
        instruction->sources[4] = pc_ptx_read_generic_address(decoder, pc_ptx_take_space(decoder));
    } else {
        read_copy(decoder, bulk);
    }
    pc_ptx_emit(decoder, *instruction);
}

/* An arrival may first tell of bytes to expect, in place of its count. */
static void read_arrival(pc_ptx_decoder *decoder) {
    pc_ptx_instruction *instruction = &decoder->instruction;
    pc_ptx_take(decoder, ".noComplete");
    instruction->sources[1] = pc_ptx_constant(decoder, 1);
    if (pc_ptx_take(decoder, ".expect_tx")) {
        pc_ptx_instruction expectation = *instruction;
        expectation.variant = PC_PTX_MBARRIER_EXPECT;
        expectation.results[0] = 0;
        expectation.sources[1] = pc_ptx_next_source(decoder, 32);
        pc_ptx_emit(decoder, expectation);
    } else if (pc_ptx_accept(&decoder->reader, ",")) {
        instruction->sources[1] = pc_ptx_read_source(decoder, 32);
    }
}

void pc_ptx_decode_mbarrier(pc_ptx_decoder *decoder) {
    static const char *const names[] = {".init",        ".arrive",    ".arrive_drop", ".expect_tx",
                                        ".complete_tx", ".test_wait", ".try_wait",    NULL};
    pc_ptx_instruction *instruction = &decoder->instruction;
    if (pc_ptx_take(decoder, ".inval")) {
        pc_ptx_decode_hint(decoder);
        return;
    }
    const uint8_t op = pc_ptx_take_one(decoder, names);
    const bool arrives = op == PC_PTX_MBARRIER_ARRIVE || op == PC_PTX_MBARRIER_DROP;
    const bool tests = op >= PC_PTX_MBARRIER_TEST;
    pc_ptx_require(decoder, names[op] != NULL && pc_ptx_take(decoder, ".b64"));
    instruction->action = PC_PTX_MBARRIER;
    instruction->variant = op;
    if (tests) {
        instruction->variant =
            pc_ptx_take(decoder, ".parity") ? PC_PTX_MBARRIER_TEST_PARITY : PC_PTX_MBARRIER_TEST;
    }
    instruction->access.order = pc_ptx_take_order(decoder, tests     ? __ATOMIC_ACQUIRE
                                                           : arrives ? __ATOMIC_RELEASE
                                                                     : __ATOMIC_RELAXED);
    pc_ptx_take_scope(decoder, PC_SIM_BLOCK_SCOPE);
    if (arrives || tests) {
        instruction->results[0] = pc_ptx_read_result(decoder);
        pc_ptx_expect(&decoder->reader, ",");
    }
    instruction->sources[0] = pc_ptx_read_generic_address(decoder, pc_ptx_take_space(decoder));
    if (arrives) {
        read_arrival(decoder);
    } else {
        instruction->sources[1] = pc_ptx_next_source(decoder, 64);
    }
    /* This is how long a test may wait. */
    if (tests && pc_ptx_accept(&decoder->reader, ",")) {
        pc_ptx_read_source(decoder, 32);
    }
    pc_ptx_emit(decoder, *instruction);
}

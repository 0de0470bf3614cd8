/* A sort across ranks. Its arrays here are those of all ranks, end to end. */
#include "ops/common/arithmetic.h"
#include "ops/common/order.h"
#include "ops/common/parts.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    NAS_TESTS = 5
};

/* From the NAS Parallel Benchmarks' Integer Sort, classes S and W, for its first iteration. */
static const struct {
    uint64_t n;
    uint32_t key_bits;
    uint64_t positions[NAS_TESTS];
    uint64_t ranks[NAS_TESTS];
} nas_classes[] = {
    {1 << 16, 11, {48427, 17148, 23627, 62548, 4431}, {0 + 1, 18 + 1, 346 + 1, 64917 - 1, 65463 - 1}},
    {1 << 20,
     16,
     {357773, 934767, 875723, 898999, 404505},
     {1249 - 1, 11698 - 1, 1039987 - 1, 1043896 - 1, 1048018 - 1}},
};

static const pc_choice integers[] = {
    {.name = "u32", .code = PC_U32}, {.name = "u8", .code = PC_U8},   {.name = "i8", .code = PC_I8},
    {.name = "u16", .code = PC_U16}, {.name = "i16", .code = PC_I16}, {.name = "i32", .code = PC_I32},
    {.name = "u64", .code = PC_U64}, {.name = "i64", .code = PC_I64}, {0},
};

/* Ranks wait for each other on the host, which neither a graph nor concurrent launches allow. */
static const pc_choice launches[] = {{.name = "plain", .code = PC_LAUNCH_PLAIN}, {0}};

static const pc_parameter key_parameter = PC_PARAMETER(key, .choices = integers, .adaptable = true);
static const pc_parameter launch_parameter = PC_PARAMETER(launch, .choices = launches);

static bool settle(pc_case *self, pc_error *error) {
    const pc_type key = self->key.code;
    const uint32_t room = 8 * pc_type_bytes(key) - pc_type_is_signed(key);
    if (self->keybits.number > room) {
        return PC_FAIL(error, "key=%s needs keybits=%" PRIu32 " or fewer", self->key.choice->name, room);
    }
    /* Here `keybits` goes with every pattern. */
    const pc_value keybits = self->keybits;
    self->keybits = pc_value_of(pc_keybits_parameter.choices);
    const bool ok = pc_settle_out_of_place(self, error);
    self->keybits = keybits;
    return ok;
}

static void describe(const pc_case *from, pc_shape *shape) {
    pc_call *call = &shape->call;
    call->key_bits = (uint32_t)from->keybits.number;
    call->total_n = call->n;
    call->end_bit = 8 * pc_type_bytes(call->key);
    pc_array *keys = PC_ADD_INPUT(shape, from, keys_in, call->key, PC_FROM_PATTERN);
    keys->source.pattern.encoding = (pc_encoding){.width = call->key_bits};
    PC_ADD_OUTPUT(shape, keys_out, call->key, PC_MOVED);
}

static void reference(const pc_call *call, const pc_contract *contract) {
    pc_ranked *ranked = pc_sort_span(call, contract, (pc_span){0, call->n});
    for (uint64_t i = 0; i < call->n; i++) {
        pc_put(call->keys_out, call->key, i, pc_get(call->keys_in, call->key, ranked[i].position));
    }
    free(ranked);
}

static const char *outside_contract(const pc_call *call, const pc_contract *contract) {
    (void)contract;
    for (uint64_t i = 0; i < call->n; i++) {
        if (pc_get(call->keys_in, call->key, i) >> call->key_bits != 0) {
            return "a key has more bits than keybits";
        }
    }
    return NULL;
}

/* The benchmark first sets key 1 to 1 and key 11 to the largest there can be. */
static uint64_t nas_rank(const pc_call *call, uint64_t position) {
    const pc_bits key = pc_get(call->keys_in, call->key, position);
    uint64_t place = 0;
    while (place < call->n && pc_get(call->keys_out, call->key, place) < key) {
        place++;
    }
    return place + (1 < key) - (pc_get(call->keys_in, call->key, 1) < key) -
           (pc_get(call->keys_in, call->key, 11) < key);
}

static bool agrees_with_published(const pc_shape *shape, const pc_call *call, pc_error *difference) {
    const bool nas = !shape->from_file && shape->arrays[0].source.pattern.kind == PC_NAS_IS;
    for (size_t c = 0; nas && c < sizeof nas_classes / sizeof *nas_classes; c++) {
        for (uint32_t t = 0;
             call->n == nas_classes[c].n && call->key_bits == nas_classes[c].key_bits && t < NAS_TESTS; t++) {
            const uint64_t rank = nas_rank(call, nas_classes[c].positions[t]);
            if (rank != nas_classes[c].ranks[t]) {
                return PC_FAIL(difference,
                               "NAS IS publishes rank %" PRIu64 " for key %" PRIu64 ", not %" PRIu64,
                               nas_classes[c].ranks[t], nas_classes[c].positions[t], rank);
            }
        }
    }
    return true;
}

static const pc_parameter *const parameters[] = {
    &key_parameter,        PC_DATA_PARAMETERS,  &pc_seed_parameter,
    &pc_count_parameter,   &pc_shift_parameter, &pc_scratch_shift_parameter,
    &pc_inplace_parameter, &launch_parameter,   NULL};

const pc_op pc_bucketsort = {
    .grammar = {"bucketsort", parameters, settle},
    .code = PC_BUCKETSORT,
    .outputs = {"keys_out"},
    .describe = describe,
    .reference = reference,
    .outside_contract = outside_contract,
    .across_ranks = true,
    .agrees_with_published = agrees_with_published,
};

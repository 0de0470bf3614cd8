/* A subject whose error says what it was asked. */
#include <inttypes.h>
#include <primcheck/ranks.h>
#include <primcheck/subject.h>
#include <stdio.h>
#include <string.h>

static const char *const types[] = {
    [PC_NONE] = "none", [PC_U8] = "u8",   [PC_I8] = "i8",   [PC_U16] = "u16",   [PC_I16] = "i16",
    [PC_U32] = "u32",   [PC_I32] = "i32", [PC_U64] = "u64", [PC_I64] = "i64",   [PC_F16] = "f16",
    [PC_BF16] = "bf16", [PC_F32] = "f32", [PC_F64] = "f64", [PC_U128] = "u128",
};

static const char *const operators[] = {
    [PC_SUM] = "sum",       [PC_MIN] = "min",       [PC_MAX] = "max",
    [PC_AFFINE] = "affine", [PC_ARGMIN] = "argmin", [PC_ARGMAX] = "argmax",
};

static _Thread_local char said[1024];

static void say(const char *name, uint64_t value) {
    const size_t used = strlen(said);
    if (value != 0) {
        snprintf(said + used, sizeof said - used, value == 1 ? " %s" : " %s=%" PRIu64, name, value);
    }
}

#define SAY(field) say(#field, call->field)
#define SAY_IF_SET(field) say(#field, call->field != NULL)

static void say_arrays(const pc_call *call) {
    SAY_IF_SET(keys_in);
    SAY_IF_SET(values_in);
    SAY_IF_SET(items_in);
    SAY_IF_SET(flags_in);
    SAY_IF_SET(begins_in);
    SAY_IF_SET(ends_in);
    SAY_IF_SET(indices_in);
    SAY_IF_SET(keys_out);
    SAY_IF_SET(values_out);
    SAY_IF_SET(items_out);
    SAY_IF_SET(second_out);
    SAY_IF_SET(rest_out);
    SAY_IF_SET(flags_out);
    SAY_IF_SET(offsets_out);
    SAY_IF_SET(lengths_out);
    SAY_IF_SET(indices_out);
    SAY_IF_SET(labels_out);
    SAY_IF_SET(count_out);
    SAY_IF_SET(scratch);
    SAY_IF_SET(stream);
    SAY_IF_SET(allocate);
    SAY_IF_SET(allocator);
}

static const char *run(const pc_call *call) {
    snprintf(said, sizeof said, "count=%s key=%s value=%s item=%s item_out=%s with=%s", types[call->count],
             types[call->key], types[call->value], types[call->item], types[call->item_out],
             operators[call->with]);
    SAY(op);
    SAY(n);
    SAY(inplace);
    SAY(graph);
    SAY(shift);
    SAY(descending);
    SAY(begin_bit);
    SAY(end_bit);
    SAY(argsort);
    SAY(segment_count);
    SAY(longest_segment);
    SAY(row_length);
    SAY(contiguous);
    SAY(exclusive);
    SAY(has_init);
    SAY(init);
    SAY(by_predicate);
    SAY(ways);
    SAY(nontrivial);
    SAY(scratch_bytes);
    SAY(key_bits);
    SAY(total_n);
    if (call->ranks != NULL) {
        SAY(ranks->rank);
        SAY(ranks->count);
        SAY(ranks->one_machine);
        SAY_IF_SET(ranks->communicator);
    }
    say_arrays(call);
    return said;
}

static const char *accept(const pc_call *call, pc_contract *contract) {
    (void)call;
    contract->allows_inplace = true;
    contract->allows_graph = true;
    return NULL;
}

static const char *size_scratch(const pc_call *call, size_t *bytes) {
    *bytes = 3 * call->n;
    return NULL;
}

PC_SUBJECT("frozen/witness", 2 * PC_BUCKETSORT - 1, NULL, NULL, accept, size_scratch, run);

/* The arrays that several ops share. */
#include "ops/common/given.h"
#include "ops/common/key_range.h"
#include "ops/common/parts.h"

pc_array *pc_add_input(pc_shape *shape, const pc_case *from, const char *name, size_t slot, pc_type type,
                       pc_source_kind kind) {
    const uint64_t n = shape->call.n;
    const uint64_t seed = (uint64_t)from->seed.number;
    const pc_array_key key = kind == PC_FROM_INDICES ? PC_RANDOM_INDICES
                             : pc_holds_keys(slot)   ? PC_RANDOM_KEYS
                                                     : PC_RANDOM_ITEMS;
    const pc_encoding encoding = pc_encoding_of(type);
    const pc_key_range range = key == PC_RANDOM_KEYS ? pc_range_of(from) : (pc_key_range){0};
    const pc_encoding drawn = range.below != 0 ? (pc_encoding){.width = pc_range_width(encoding, range)}
                              : kind == PC_FROM_DIFFERENCES
                                  ? (pc_encoding){.width = pc_types[type].scan_term_width}
                                  : encoding;
    const pc_source source = {
        .kind = kind,
        .encoding = encoding,
        .pattern = {from->input.code,
                    drawn,
                    {seed, key},
                    n,
                    (uint32_t)from->keybits.number,
                    (uint64_t)from->input.number},
        .flags = {from->flags.code, (uint64_t)from->flags.number, {seed, PC_RANDOM_FLAGS}, n},
        .range = range,
    };
    pc_array *array = &shape->arrays[shape->array_count++];
    shape->input_count++;
    *array = (pc_array){.name = name,
                        .slot = slot,
                        .type = type,
                        .length = n,
                        .counted_in = {offsetof(pc_call, n)},
                        .source = source};
    if (pc_has_file(from)) {
        pc_attach_given(shape, from, array);
    }
    return array;
}

pc_array *pc_add_output(pc_shape *shape, const char *name, size_t slot, pc_type type, pc_content content) {
    pc_array *array = &shape->arrays[shape->array_count++];
    *array =
        (pc_array){.name = name, .slot = slot, .type = type, .length = shape->call.n, .content = content};
    return array;
}

void pc_set_length(pc_array *array, uint64_t length, size_t counted_in) {
    array->length = length;
    array->counted_in[0] = counted_in;
}

void pc_one_per_segment(const pc_shape *shape, pc_array *array) {
    pc_set_length(array, shape->segments.count, offsetof(pc_call, segment_count));
    array->per_segment = true;
}

void pc_add_segments(pc_shape *shape, const pc_case *from) {
    if (!pc_has_file(from) || !pc_given_segments(from, &shape->segments)) {
        pc_segments_of(from, &shape->segments);
    }
    shape->call.segment_count = shape->segments.count;
    shape->call.longest_segment = shape->segments.longest;
    shape->call.row_length = shape->segments.row_length;
    shape->call.contiguous = shape->segments.contiguous;
    pc_one_per_segment(shape, PC_ADD_INPUT(shape, from, begins_in, PC_I64, PC_FROM_BEGINS));
    pc_one_per_segment(shape, PC_ADD_INPUT(shape, from, ends_in, PC_I64, PC_FROM_ENDS));
}

void pc_add_values(pc_shape *shape, const pc_case *from) {
    if (shape->call.value != PC_NONE) {
        const bool argsort = shape->call.argsort;
        const pc_source_kind kind =
            argsort && from->segments.choice != NULL ? PC_FROM_SEGMENT_POSITIONS : from->values.code;
        PC_ADD_INPUT(shape, from, values_in, shape->call.value, kind)->unread = argsort ? shape->call.n : 0;
    }
}

void pc_add_pair_outputs(pc_shape *shape, pc_extent extent) {
    pc_array *keys = PC_ADD_OUTPUT(shape, keys_out, shape->call.key, PC_MOVED);
    keys->extent = extent;
    keys->replaces = shape->call.inplace ? &shape->arrays[0] : NULL;
    if (shape->call.value != PC_NONE) {
        pc_array *values = PC_ADD_OUTPUT(shape, values_out, shape->call.value, PC_CARRIED);
        values->extent = extent;
        values->replaces = shape->call.inplace ? &shape->arrays[1] : NULL;
    }
}

void pc_add_counts(pc_shape *shape, uint64_t length) {
    PC_ADD_OUTPUT(shape, count_out, PC_I64, PC_COMPUTED)->length = length;
}

uint64_t pc_longest_segment(const pc_case *from) {
    pc_segments segments;
    pc_segments_of(from, &segments);
    return segments.longest;
}

/* The parameters and arrays that several ops share, from which an op is put together. Only ops/ includes
 * this. */
#ifndef PC_OPS_COMMON_PARTS_H
#define PC_OPS_COMMON_PARTS_H

#include "ops/common/op.h"

/* A parameter whose value is the member of pc_case with the same name. */
#define PC_PARAMETER(field, ...)                                                                             \
    { .name = #field, .offset = offsetof(pc_case, field), __VA_ARGS__ }

/* A parameter of one op, whose value is own[index] in pc_case. */
#define PC_OWN_PARAMETER(index, word, ...)                                                                   \
    { .name = (word), .offset = offsetof(pc_case, own[index]), __VA_ARGS__ }

/* The `simplest` values of a parameter that chooses a pattern of flags. */
extern const char *const pc_simplest_flags[];

extern const pc_parameter pc_key_parameter, pc_val_parameter, pc_type_parameter, pc_n_parameter,
    pc_input_parameter, pc_keybits_parameter, pc_segments_parameter, pc_runs_parameter, pc_seed_parameter,
    pc_count_parameter, pc_shift_parameter, pc_scratch_shift_parameter, pc_inplace_parameter,
    pc_launch_parameter, pc_calls_parameter, pc_refuse_parameter, pc_values_parameter, pc_lowest_parameter,
    pc_below_parameter, pc_through_parameter;

/* The last choices of a `val` parameter. */
#define PC_STRUCT_CHOICES                                                                                    \
    {.name = "struct12", .code = PC_STRUCT12, .by_name_only = true},                                         \
        {.name = "struct24", .code = PC_STRUCT24, .by_name_only = true}, {                                   \
        .name = "struct776", .code = PC_STRUCT776, .by_name_only = true                                      \
    }

/* `segments` with the default `one`. */
extern const pc_parameter pc_one_or_segments_parameter;

/* A `val` that may make an argsort. Under the second, `every` leaves out all the indices. */
extern const pc_parameter pc_segment_val_parameter, pc_whole_val_parameter;

/* Every op lists its types, then these, then its own parameters, and last those on how it is run. An op with
 * keys lists the second set in place of the first. */
#define PC_DATA_PARAMETERS &pc_n_parameter, &pc_input_parameter, &pc_keybits_parameter
#define PC_KEYED_DATA_PARAMETERS PC_DATA_PARAMETERS, &pc_lowest_parameter, &pc_below_parameter
#define PC_LAST_PARAMETERS                                                                                   \
    &pc_seed_parameter, &pc_count_parameter, &pc_shift_parameter, &pc_scratch_shift_parameter,               \
        &pc_inplace_parameter, &pc_through_parameter, &pc_launch_parameter, &pc_calls_parameter,             \
        &pc_refuse_parameter, NULL

/* The rules for the parameters that all ops have. The second is for ops that cannot work in place. */
bool pc_settle(pc_case *self, pc_error *error);
bool pc_settle_out_of_place(pc_case *self, pc_error *error);

/* An argsort's positions must fit their type. The second is the `check_data` for segments from a file. */
bool pc_settle_positions(pc_case *self, pc_error *error);
bool pc_check_positions(const pc_call *inputs, pc_error *error);

/* Add an input of n items, or an output of n items that is defined throughout. */
#define PC_ADD_INPUT(shape, from, field, type, kind)                                                         \
    pc_add_input(shape, from, #field, offsetof(pc_call, field), type, kind)
#define PC_ADD_OUTPUT(shape, field, type, content)                                                           \
    pc_add_output(shape, #field, offsetof(pc_call, field), type, content)

pc_array *pc_add_input(pc_shape *shape, const pc_case *from, const char *name, size_t slot, pc_type type,
                       pc_source_kind kind);
pc_array *pc_add_output(pc_shape *shape, const char *name, size_t slot, pc_type type, pc_content content);

/* Gives an array another length than n, which follows the field of pc_call at this offset. An input that a
 * user's file can hold must take its length from pc_given_length. */
void pc_set_length(pc_array *array, uint64_t length, size_t counted_in);

/* Adds begins_in and ends_in, and tells the call about the segments. */
void pc_add_segments(pc_shape *shape, const pc_case *from);

/* After that, gives an array one item for each segment. */
void pc_one_per_segment(const pc_shape *shape, pc_array *array);

/* Adds values_in, if the call has values. */
void pc_add_values(pc_shape *shape, const pc_case *from);

/* For a `val` that may make an argsort: adds keys_in, the values and, if the op has them, the segments. */
void pc_add_pair_inputs(pc_shape *shape, const pc_case *from);

/* Adds keys_out, and values_out if the call has values. The keys and values are the first inputs. */
void pc_add_pair_outputs(pc_shape *shape, pc_extent extent);

/* Adds count_out, which must be the last output. */
void pc_add_counts(pc_shape *shape, uint64_t length);

uint64_t pc_longest_segment(const pc_case *from);

#endif

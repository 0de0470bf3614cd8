#include "input/type.h"

/* The columns are the code, `by_name_only` of pc_choice, and then the members of pc_type_row. The first row
 * is the default. Add a type at the end, with `by_name_only` true. */
#define TYPES(ROW, KEY_ONLY, STRUCT)                                                                         \
    ROW(PC_U32, false, "u32", "uint32_t", {32, 0, false}, 0, 0, 0)                                           \
    ROW(PC_U8, false, "u8", "uint8_t", {8, 0, false}, 0, 0, 0)                                               \
    ROW(PC_I8, false, "i8", "int8_t", {8, 0, true}, 0, 0, 0)                                                 \
    ROW(PC_U16, false, "u16", "uint16_t", {16, 0, false}, 0, 0, 0)                                           \
    ROW(PC_I16, false, "i16", "int16_t", {16, 0, true}, 0, 0, 0)                                             \
    ROW(PC_I32, false, "i32", "int32_t", {32, 0, true}, 0, 0, 0)                                             \
    ROW(PC_U64, false, "u64", "uint64_t", {64, 0, false}, 0, 0, 0)                                           \
    ROW(PC_I64, false, "i64", "int64_t", {64, 0, true}, 0, 0, 0)                                             \
    ROW(PC_F16, false, "f16", "__half", {16, 5, false}, 5, 4, 1)                                             \
    ROW(PC_BF16, false, "bf16", "__nv_bfloat16", {16, 8, false}, 5, 2, 1)                                    \
    ROW(PC_F32, false, "f32", "float", {32, 8, false}, 9, 12, 4)                                             \
    ROW(PC_F64, false, "f64", "double", {64, 11, false}, 17, 32, 26)                                         \
    KEY_ONLY(PC_U128, false, "u128", "__uint128_t", {128, 0, false}, 0, 0, 0)                                \
    STRUCT(PC_STRUCT12, true, "struct12", "struct12", {64, 0, false}, 0, 0, 0)                               \
    STRUCT(PC_STRUCT24, true, "struct24", "struct24", {64, 0, false}, 0, 0, 0)                               \
    STRUCT(PC_STRUCT776, true, "struct776", "struct776", {64, 0, false}, 0, 0, 0)

#define DESCRIPTOR(type, later, ...) [type] = {__VA_ARGS__},
#define CHOICE(type, later, word, ...) {.name = (word), .code = (type), .by_name_only = (later)},
#define NOTHING(...)

const pc_type_row pc_types[] = {[PC_NONE] = {.name = "none", .source_name = ""},
                                TYPES(DESCRIPTOR, DESCRIPTOR, DESCRIPTOR)};
const pc_choice pc_key_choices[] = {TYPES(CHOICE, CHOICE, CHOICE){0}};
const pc_choice pc_item_choices[] = {TYPES(CHOICE, NOTHING, CHOICE){0}};
const pc_choice pc_out_choices[] = {{.name = "same", .code = PC_NONE}, TYPES(CHOICE, NOTHING, NOTHING){0}};

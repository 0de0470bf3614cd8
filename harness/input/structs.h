/* Structs as items. A struct is a 64-bit number that fixes all its other bytes, so the harness can pass one
 * as a pc_bits, and treat it as a u64. docs/ops.md gives the layout, on which case names rest. */
#ifndef PC_INPUT_STRUCTS_H
#define PC_INPUT_STRUCTS_H

#include "input/bits.h"

/* Keeps the loops over a struct out of the code for other types, on the host too. */
#ifdef __cplusplus
#define PC_FOR_STRUCTS PC_OUT_OF_LINE
#else
#define PC_FOR_STRUCTS static __attribute__((noinline, unused))
#endif

/* A struct is read in pieces of 4 bytes, which is all the alignment that some have. The first two pieces are
 * its number. */
PC_ANYWHERE uint32_t pc_struct_piece(uint64_t number, uint32_t index) {
    const uint64_t word = number * (1 + index / 2 * UINT64_C(0x9e3779b97f4a7c16));
    return (uint32_t)(word >> index % 2 * 32);
}

/* Starts as all zeros, and takes each piece of a struct in turn. */
typedef struct pc_struct_reader {
    uint64_t number;
    uint64_t hash;     /* of how the pieces differ from the number's */
    uint32_t bad_byte; /* the first that does, or 0 */
} pc_struct_reader;

PC_ANYWHERE void pc_read_piece(pc_struct_reader *reader, uint32_t index, uint32_t piece) {
    if (index < 2) {
        reader->number |= (uint64_t)piece << 32 * index;
        return;
    }
    const uint32_t difference = piece ^ pc_struct_piece(reader->number, index);
    reader->hash = (reader->hash ^ difference) * UINT64_C(0xff51afd7ed558ccd);
    if (difference != 0 && reader->bad_byte == 0) {
        reader->bad_byte = 4 * index + pc_log2(difference & (0 - difference)) / 8;
    }
}

/* The number, if every byte agrees with it. Otherwise the struct is damaged, and the item's high half says
 * how, so it equals no number. Its low half is then scrambled too, for code that looks at that alone. */
PC_ANYWHERE pc_bits pc_item_read(const pc_struct_reader *reader) {
    const uint64_t damage =
        reader->bad_byte == 0 ? 0 : UINT64_C(1) << 63 | reader->hash >> 17 << 16 | reader->bad_byte;
    return (pc_bits)damage << 64 | (reader->number ^ damage);
}

/* What an item says of the struct that it was read from. The hash is cut short. */
PC_ANYWHERE pc_struct_reader pc_struct_behind(pc_bits item) {
    const uint64_t damage = (uint64_t)(item >> 64);
    const pc_struct_reader reader = {(uint64_t)item ^ damage, damage >> 16, (uint16_t)damage};
    return reader;
}

PC_FOR_STRUCTS pc_bits pc_load_struct(const void *array, uint32_t bytes, uint64_t index) {
    const uint32_t *pieces = (const uint32_t *)array + index * (bytes / 4);
    pc_struct_reader reader = {0, 0, 0};
    for (uint32_t p = 0; p < bytes / 4; p++) {
        pc_read_piece(&reader, p, pieces[p]);
    }
    return pc_item_read(&reader);
}

PC_FOR_STRUCTS void pc_store_struct(void *array, uint32_t bytes, uint64_t index, uint64_t number) {
    uint32_t *pieces = (uint32_t *)array + index * (bytes / 4);
    for (uint32_t p = 0; p < bytes / 4; p++) {
        pieces[p] = pc_struct_piece(number, p);
    }
}

#endif

#include "input/type.h"
#include "tests/support.h"

#include <stdlib.h>

static const pc_type structs[] = {PC_STRUCT12, PC_STRUCT24, PC_STRUCT776};

Test(structs, have_the_documented_bytes_and_no_others) {
    uint32_t twelve[7] = {0};
    pc_put(twelve, PC_STRUCT12, 1, UINT64_C(0x500000002));
    cr_expect(memcmp(twelve, (uint32_t[]){0, 0, 0, 2, 5, 0xfe94f82e, 0}, sizeof twelve) == 0);
    uint32_t pieces[2 * 98] = {0};
    uint64_t wide[98];
    pc_put(pieces, PC_STRUCT776, 0, 1);
    memcpy(wide, pieces, sizeof wide);
    cr_expect(wide[0] == 1 && wide[1] == 0x9e3779b97f4a7c17 && wide[96] == 0x54cda58fbbee8841 &&
              wide[97] == 0);
}

static int compare_items(const void *left, const void *right) {
    return (*(const pc_bits *)left > *(const pc_bits *)right) -
           (*(const pc_bits *)left < *(const pc_bits *)right);
}

/* In struct12 the high half of the number fixes no other byte, so a change there makes another whole struct.
 */
Test(structs, each_flipped_bit_gives_another_item_even_in_its_low_half) {
    static pc_bits items[8 * 776 + 1];
    const uint64_t number = UINT64_C(0x0123456789abcdef);
    for (size_t t = 0; t < PC_COUNT(structs); t++) {
        const uint32_t bits = 8 * pc_type_bytes(structs[t]);
        uint32_t words[776 / 4] = {0};
        pc_put(words, structs[t], 0, number);
        items[bits] = pc_get(words, structs[t], 0);
        cr_expect(items[bits] == number);
        for (uint32_t bit = 0; bit < bits; bit++) {
            ((uint8_t *)words)[bit / 8] ^= (uint8_t)(1 << bit % 8);
            const pc_bits item = pc_get(words, structs[t], 0);
            ((uint8_t *)words)[bit / 8] ^= (uint8_t)(1 << bit % 8);
            cr_assert((item >> 64 == 0) == (structs[t] == PC_STRUCT12 && bit / 32 == 1), "bit %u", bit);
            cr_assert(bit < 64 || pc_struct_behind(item).bad_byte == bit / 8, "bit %u", bit);
            cr_assert(bit < 64 || pc_struct_behind(item).number == number, "bit %u", bit);
            items[bit] = (uint64_t)item;
        }
        qsort(items, bits + 1, sizeof *items, compare_items);
        for (uint32_t i = 0; i < bits; i++) {
            cr_assert(items[i] != items[i + 1]);
        }
    }
}

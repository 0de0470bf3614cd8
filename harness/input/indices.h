/* The index patterns of gather. docs/cases.md defines each. */
#ifndef PC_INPUT_INDICES_H
#define PC_INPUT_INDICES_H

#include "case/choice.h"
#include "input/random.h"

typedef enum pc_indices_kind {
    PC_INDICES_RANDOM,
    PC_INDICES_IDENTITY,
    PC_INDICES_REVERSED,
    PC_INDICES_FIRST,
    PC_INDICES_LAST,
    PC_INDICES_PERMUTED,
    PC_INDICES_HUBS,
    PC_INDICES_NEARLY_IDENTITY,
} pc_indices_kind;

#ifndef __cplusplus
static const pc_choice pc_indices_choices[] = {
    {.name = "random", .code = PC_INDICES_RANDOM},
    {.name = "identity", .code = PC_INDICES_IDENTITY},
    {.name = "reversed", .code = PC_INDICES_REVERSED},
    {.name = "first", .code = PC_INDICES_FIRST},
    {.name = "last", .code = PC_INDICES_LAST},
    {.name = "permuted", .code = PC_INDICES_PERMUTED},
    {.name = "hubs", .code = PC_INDICES_HUBS},
    {.name = "nearly-identity", .code = PC_INDICES_NEARLY_IDENTITY, .by_name_only = true},
    {0},
};
#endif

/* (i + 1) times a prime above any count, modulo the count, which is one-to-one. It goes by 16-bit digits, for
 * counts below 2^47, since AMD's compiler has no 128-bit division. */
PC_ANYWHERE uint64_t pc_permute(uint64_t i, uint64_t count) {
    const uint64_t multiplier = UINT64_C(1000000000000000003) % count;
    uint64_t product = 0;
    for (uint32_t digit = 3; digit-- > 0;) {
        product = ((product << 16) + (i + 1) * (multiplier >> (16 * digit) & 0xffff)) % count;
    }
    return product;
}

PC_ANYWHERE uint64_t pc_index(pc_indices_kind kind, pc_random random, uint64_t n, uint64_t i) {
    switch (kind) {
    case PC_INDICES_IDENTITY:
        return i;
    case PC_INDICES_REVERSED:
        return n - 1 - i;
    case PC_INDICES_FIRST:
        return 0;
    case PC_INDICES_LAST:
        return n - 1;
    case PC_INDICES_PERMUTED:
        return pc_permute(i, n);
    case PC_INDICES_HUBS:
        return pc_random_below(random, pc_random_below(random, i, 1, 5), 0, n);
    case PC_INDICES_NEARLY_IDENTITY:
        return (i | 1) < n && pc_random_below(random, i / 2, 1, 64) == 0 ? i ^ 1 : i;
    default:
        return pc_random_below(random, i, 0, n);
    }
}

#endif

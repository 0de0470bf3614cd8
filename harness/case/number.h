/* Whole numbers as case names and suites write them, such as 4097 or 2^31-1. */
#ifndef PC_CASE_NUMBER_H
#define PC_CASE_NUMBER_H

#include <stdbool.h>

/* Wide enough for any int64_t or uint64_t. */
typedef __int128 pc_number;

/* Reads the whole text as a term, or as terms joined by + and - if one is a power (2^31-1). A term is decimal
 * or hexadecimal (0x10). A value far outside 64 bits comes back clamped, still outside, for a range check to
 * refuse. */
bool pc_parse_number(const char *text, pc_number *number);

/* Decimal, for a number within 64 bits. */
typedef struct pc_digits {
    char text[24];
} pc_digits;

pc_digits pc_print_number(pc_number number);

#endif

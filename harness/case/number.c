#include "case/number.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define TOO_LARGE ((pc_number)1 << 80)

static bool read_digits(const char **at, pc_number *number) {
    *at += strspn(*at, " ");
    const bool hexadecimal = strncasecmp(*at, "0x", 2) == 0;
    *at += hexadecimal ? 2 : 0;
    const char *start = *at;
    *number = 0;
    for (; hexadecimal ? isxdigit((unsigned char)**at) : isdigit((unsigned char)**at); (*at)++) {
        const int32_t digit = **at <= '9' ? **at - '0' : (**at | ' ') - 'a' + 10;
        *number = *number >= TOO_LARGE ? TOO_LARGE : *number * (hexadecimal ? 16 : 10) + digit;
    }
    /* A leading zero would be octal to some, and is what a list makes of 1,000. */
    const bool found = *at != start && (hexadecimal || start[0] != '0' || *at == start + 1);
    *at += strspn(*at, " ");
    return found;
}

static bool read_term(const char **at, pc_number *term) {
    pc_number base = 0;
    pc_number exponent = 1;
    if (!read_digits(at, &base) || (**at == '^' && (++*at, !read_digits(at, &exponent)))) {
        return false;
    }
    *term = 1;
    for (pc_number i = 0; i < exponent && i < 128; i++) {
        *term = base > 0 && *term > TOO_LARGE / base ? TOO_LARGE : *term * base;
    }
    return true;
}

bool pc_parse_number(const char *text, pc_number *number) {
    const char *at = text;
    bool too_large = false;
    *number = 0;
    do {
        const bool negative = *at == '-';
        at += negative || *at == '+';
        pc_number term = 0;
        if (!read_term(&at, &term)) {
            return false;
        }
        too_large |= term >= TOO_LARGE;
        *number += negative ? -term : term;
        /* Without a power, 100-4 is more likely meant as a range. */
    } while ((*at == '+' || *at == '-') && strchr(text, '^') != NULL);
    *number = too_large ? TOO_LARGE : *number;
    return *at == '\0';
}

pc_digits pc_print_number(pc_number number) {
    pc_digits digits;
    snprintf(digits.text, sizeof digits.text, "%s%" PRIu64, number < 0 ? "-" : "",
             (uint64_t)(number < 0 ? -number : number));
    return digits;
}

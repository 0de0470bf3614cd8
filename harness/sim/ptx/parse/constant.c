#include "sim/ptx/parse/constant.h"

#include <stdlib.h>

enum {
    MOST_DEPTH = 64
};

typedef union number {
    uint64_t bits;
    float narrow;
    double wide;
} number;

/* In order of how tightly they bind. */
static const struct {
    char text[3];
    uint32_t rank;
} operators[] = {{"|", 1}, {"^", 2}, {"&", 3}, {"<<", 4}, {">>", 4}, {"+", 5}, {"-", 5}, {"*", 6}};

static bool is_float(pc_ptx_token token) {
    if (token.kind != PC_PTX_NUMBER) {
        return false;
    }
    const char letter = token.text[strspn(token.text, "0123456789")];
    return letter != '\0' && strchr(".eEfFdD", letter) != NULL;
}

static uint64_t read_float(pc_ptx_reader *reader, uint32_t bits) {
    const pc_ptx_token token = pc_ptx_advance(reader);
    const int form = token.text[0] == '0' ? token.text[1] | 0x20 : 0;
    char *end = NULL;
    number value = {0};
    if (form == 'f' || form == 'd') {
        value.bits = strtoull(token.text + 2, &end, 16);
    } else {
        value.wide = strtod(token.text, &end);
    }
    reader->failed |= end != token.text + token.length || bits < 32;
    number converted = {0};
    if (form == 'f' && bits == 64) {
        converted.wide = value.narrow;
    } else if (form != 'f' && bits == 32) {
        converted.narrow = (float)value.wide;
    } else {
        converted = value;
    }
    return converted.bits;
}

uint64_t pc_ptx_read_count(pc_ptx_reader *reader, uint64_t most) {
    const pc_ptx_token token = pc_ptx_expect_kind(reader, PC_PTX_NUMBER);
    const bool binary = token.length > 2 && token.text[0] == '0' && (token.text[1] | 0x20) == 'b';
    char *end = NULL;
    const uint64_t value = binary ? strtoull(token.text + 2, &end, 2) : strtoull(token.text, &end, 0);
    if (end + (*end == 'U') != token.text + token.length || value > most) {
        reader->failed = true;
        return 0;
    }
    return value;
}

static uint64_t apply(char mark, uint64_t a, uint64_t b) {
    switch (mark) {
    case '|':
        return a | b;
    case '^':
        return a ^ b;
    case '&':
        return a & b;
    case '<':
        return b < 64 ? a << b : 0;
    case '>':
        return (uint64_t)((int64_t)a >> (b < 64 ? b : 63));
    case '+':
        return a + b;
    case '-':
        return a - b;
    default:
        return a * b;
    }
}

static uint32_t rank_of(pc_ptx_token token) {
    for (size_t index = 0; token.kind == PC_PTX_MARK && index < sizeof operators / sizeof *operators;
         index++) {
        if (pc_ptx_is(token, operators[index].text)) {
            return operators[index].rank;
        }
    }
    return 0;
}

/* Reads a term, and then the operators that bind more tightly than `rank`. */
static uint64_t read_integer(pc_ptx_reader *reader, uint32_t rank, uint32_t depth) {
    uint64_t value = 0;
    if (depth > MOST_DEPTH) {
        reader->failed = true;
    } else if (pc_ptx_accept(reader, "(")) {
        value = read_integer(reader, 0, depth + 1);
        pc_ptx_expect(reader, ")");
    } else if (pc_ptx_accept(reader, "-")) {
        value = -read_integer(reader, UINT32_MAX, depth + 1);
    } else if (pc_ptx_accept(reader, "+")) {
        value = read_integer(reader, UINT32_MAX, depth + 1);
    } else if (pc_ptx_accept(reader, "~")) {
        value = ~read_integer(reader, UINT32_MAX, depth + 1);
    } else {
        value = pc_ptx_accept(reader, "WARP_SZ") ? 32 : pc_ptx_read_count(reader, UINT64_MAX);
    }
    while (!reader->failed && rank_of(reader->token) > rank) {
        const pc_ptx_token mark = pc_ptx_advance(reader);
        value = apply(mark.text[0], value, read_integer(reader, rank_of(mark), depth + 1));
    }
    return value;
}

uint64_t pc_ptx_read_constant(pc_ptx_reader *reader, uint32_t bits) {
    pc_ptx_reader ahead = *reader;
    const bool negative = pc_ptx_accept(&ahead, "-");
    if (!is_float(ahead.token)) {
        return read_integer(reader, 0, 0);
    }
    *reader = ahead;
    return read_float(reader, bits) ^ (uint64_t)negative << (bits == 64 ? 63 : 31);
}

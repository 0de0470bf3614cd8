#include "triage/repro/spelling.h"

#include "base/memory.h"
#include "base/text.h"
#include "ops/common/arithmetic.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *pc_source_type(pc_type type) {
    return pc_types[type].source_name;
}

static pc_literal hex_literal(pc_bits bits) {
    pc_literal literal = {""};
    if (bits >> 64 != 0) {
        pc_append(literal.text, sizeof literal.text, "__uint128_t(0x%" PRIx64 ") << 64 | ",
                  (uint64_t)(bits >> 64));
    }
    pc_append(literal.text, sizeof literal.text, "0x%" PRIx64, (uint64_t)bits);
    return literal;
}

/* With the fewest digits that give the number back. */
static pc_literal float_literal(double number, bool wide) {
    pc_literal literal = {""};
    if (isinf(number)) {
        pc_append(literal.text, sizeof literal.text, "%sINFINITY", number < 0 ? "-" : "");
        return literal;
    }
    for (int digits = 6; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(literal.text, sizeof literal.text, "%.*g", digits, number);
        if (wide ? strtod(literal.text, NULL) == number : strtof(literal.text, NULL) == (float)number) {
            break;
        }
    }
    pc_append(literal.text, sizeof literal.text, "%s%s", strpbrk(literal.text, ".e") == NULL ? ".0" : "",
              wide ? "" : "F");
    return literal;
}

pc_literal pc_source_literal(pc_type type, pc_bits item) {
    pc_literal literal = {""};
    if (type == PC_U128) {
        return hex_literal(item);
    }
    if (pc_is_struct(type)) {
        pc_append(literal.text, sizeof literal.text, "%s::of(%s)", pc_source_type(type),
                  hex_literal(item).text);
    } else if (!pc_type_is_float(type)) {
        const pc_number number = pc_to_integer(type, item);
        pc_append(literal.text, sizeof literal.text, "%s%s",
                  number == INT64_MIN ? "INT64_MIN" : pc_print_number(number).text,
                  number > INT64_MAX ? "U" : "");
    } else if (pc_is_nan(pc_encoding_of(type), item)) {
        pc_append(literal.text, sizeof literal.text, "from_bits<%s>(%s)", pc_source_type(type),
                  hex_literal(item).text);
    } else if (pc_is_half(type)) {
        pc_append(literal.text, sizeof literal.text, "%s(%s)", pc_source_type(type),
                  float_literal(pc_to_double(type, item), false).text);
    } else {
        literal = float_literal(pc_to_double(type, item), type == PC_F64);
    }
    return literal;
}

pc_literal pc_typed_literal(pc_type type, pc_bits item) {
    const pc_literal plain = pc_source_literal(type, item);
    if (pc_is_half(type) || pc_is_struct(type)) {
        return plain;
    }
    pc_literal literal = {""};
    pc_append(literal.text, sizeof literal.text, "%s(%s)", pc_source_type(type), plain.text);
    return literal;
}

static bool ends_with(const char *line, size_t length, const char *end) {
    return length >= strlen(end) && strncmp(line + length - strlen(end), end, strlen(end)) == 0;
}

void pc_write_comment(FILE *stream, const char *marker, const char *text) {
    char *printable = pc_format("%s", text);
    pc_make_printable(printable);
    for (const char *line = printable; *line != '\0';) {
        size_t length = strcspn(line, "\n");
        const char *next = line + length + (line[length] == '\n');
        while (ends_with(line, length, " ")) {
            length--;
        }
        /* A backslash, or its trigraph, would make the next line part of the comment. */
        const bool joins = ends_with(line, length, "\\") || ends_with(line, length, "?\?/");
        fprintf(stream, "%s%s%.*s%s\n", length > 0 || marker[0] != ' ' ? marker : "", length > 0 ? " " : "",
                (int)length, line, joins ? " ." : "");
        line = next;
    }
    free(printable);
}

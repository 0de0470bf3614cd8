#include "triage/repro/spelling.h"

#include "base/memory.h"
#include "base/text.h"
#include "ops/common/arithmetic.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char *pc_source_type(pc_type type) {
    return pc_types[type].source_name;
}

const char *pc_bits_type(pc_type type) {
    static const pc_type by_bytes[] = {[1] = PC_U8, [2] = PC_U16, [4] = PC_U32, [8] = PC_U64, [16] = PC_U128};
    return pc_source_type(by_bytes[pc_type_bytes(type)]);
}

pc_item_text pc_hex_literal(pc_bits bits) {
    pc_item_text literal = {""};
    if (bits >> 64 != 0) {
        pc_append(literal.text, sizeof literal.text, "__uint128_t(0x%" PRIx64 ") << 64 | ",
                  (uint64_t)(bits >> 64));
    }
    pc_append(literal.text, sizeof literal.text, "0x%" PRIx64, (uint64_t)bits);
    return literal;
}

pc_item_text pc_source_literal(pc_type type, pc_bits item) {
    if (type == PC_U128 || pc_type_is_float(type)) {
        return pc_hex_literal(item);
    }
    const pc_number number = pc_to_integer(type, item);
    pc_item_text literal = {""};
    pc_append(literal.text, sizeof literal.text, "%s%s",
              number == INT64_MIN ? "INT64_MIN" : pc_print_number(number).text,
              number > INT64_MAX ? "U" : "");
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
        fprintf(stream, "%s%s%.*s%s\n", marker, length > 0 ? " " : "", (int)length, line, joins ? " ." : "");
        line = next;
    }
    free(printable);
}

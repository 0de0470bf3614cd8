/* The rules of the plainest patterns, among them all that `shrink` prefers. An input with any other goes into
 * a file. Each rule is an expression of `i`, whose low bits are the item's. */
#include "triage/repro/program.h"

#include "base/memory.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

/* "" for none. */
typedef struct rule {
    char text[256];
} rule;

#define RULE(result, ...) pc_append((result).text, sizeof(result).text, __VA_ARGS__)

static rule random_bits(pc_random random) {
    rule result = {""};
    RULE(result, "philox(%s, %d, i)", pc_source_literal(PC_U64, random.seed).text, (int)random.array);
    return result;
}

static rule flag_rule(const pc_flags *flags) {
    rule result = {""};
    if (flags->kind == PC_FLAGS_RANDOM) {
        RULE(result, "%s >> 127 != 0", random_bits(flags->random).text);
    } else if (flags->kind == PC_FLAGS_EVERY && flags->number != 1) {
        RULE(result, "i %% %" PRIu64 " == 0", flags->number);
    } else {
        RULE(result, "%s",
             flags->kind == PC_FLAGS_EVERY   ? "true"
             : flags->kind == PC_FLAGS_NONE  ? "false"
             : flags->kind == PC_FLAGS_FIRST ? "i == 0"
             : flags->kind == PC_FLAGS_LAST  ? "i + 1 == n"
                                             : "");
    }
    return result;
}

/* A statement that moves `i` to the start of its run. */
static rule run_rule(const pc_flags *flags) {
    rule result = {""};
    if (flags->kind == PC_FLAGS_RANDOM) {
        RULE(result, "while (i > 0 && %s >> 127 == 0) {\ni--;\n}", random_bits(flags->random).text);
    } else if (flags->kind == PC_FLAGS_EVERY) {
        RULE(result, "i -= i %% %" PRIu64 ";", flags->number);
    } else if (flag_rule(flags).text[0] != '\0') {
        RULE(result, "i = %s ? i : 0;", flag_rule(flags).text);
    }
    return result;
}

static bool is_constant(const pc_pattern *pattern) {
    return pattern->kind == PC_ALL_ZERO || pattern->kind == PC_ALL_EQUAL;
}

static rule pattern_rule(const pc_pattern *pattern) {
    const pc_encoding encoding = pattern->encoding;
    rule result = {""};
    if (is_constant(pattern)) {
        RULE(result, "%s", pc_source_literal(PC_U128, pc_pattern_item(pattern, 0)).text);
    } else if (pattern->kind == PC_RANDOM && encoding.exponent_width != 0) {
        RULE(result, "without_nan(%s, %s, %s)", random_bits(pattern->random).text,
             pc_source_literal(PC_U128, pc_top_bit(encoding)).text,
             pc_source_literal(PC_U128, pc_infinity(encoding)).text);
    } else if (pattern->kind == PC_RANDOM) {
        result = random_bits(pattern->random);
    } else if ((pattern->kind == PC_SORTED || pattern->kind == PC_REVERSED) && encoding.exponent_width == 0) {
        RULE(result, "rising(%s, %" PRIu32 ")%s%s", pattern->kind == PC_SORTED ? "i" : "n - 1 - i",
             encoding.width, encoding.is_signed ? " ^ " : "",
             encoding.is_signed ? pc_source_literal(PC_U128, pc_top_bit(encoding)).text : "");
    }
    return result;
}

static rule source_rule(const pc_source *source) {
    const rule pattern = pattern_rule(&source->pattern);
    const rule flag = flag_rule(&source->flags);
    rule result = {""};
    if (source->kind == PC_FROM_POSITIONS) {
        RULE(result, "i");
    } else if (source->kind == PC_FROM_MIXED_POSITIONS) {
        RULE(result, "mixed(i, %" PRIu32 ")", source->encoding.width);
    } else if (source->kind == PC_FROM_FLAGS) {
        result = flag;
    } else if (source->range.below != 0 || pattern.text[0] == '\0') {
        return result;
    } else if (source->kind == PC_FROM_PATTERN || source->kind == PC_FROM_RUNS) {
        result = pattern;
    } else if (source->kind == PC_FROM_MARKED && flag.text[0] != '\0') {
        RULE(result, "((%s) | 1) - !(%s)", pattern.text, flag.text);
    } else if (source->kind == PC_FROM_INVERTIBLE) {
        RULE(result, "%s | uint64_t{1} << %" PRIu32, pattern.text, source->encoding.width / 2);
    }
    return result;
}

bool pc_generate_input(pc_code *code, const pc_shape *shape, const pc_array *array) {
    const pc_source *source = &array->source;
    const rule item = source_rule(source);
    const bool in_runs = source->kind == PC_FROM_RUNS && !is_constant(&source->pattern);
    const rule run = run_rule(&source->flags);
    if (shape->from_file || array->length != shape->call.n || item.text[0] == '\0' ||
        (in_runs && run.text[0] == '\0')) {
        return false;
    }
    const pc_item_text name = pc_stem_of(array);
    const char *type = pc_source_type(array->type);
    if (!pc_mentions(item.text, "i")) {
        pc_add(code, "const std::vector<%s> %s(n, %s);", type, name.text,
               pc_source_literal(array->type, pc_source_item(source, &shape->segments, 0)).text);
        return true;
    }
    char *body =
        in_runs ? pc_format("\n%s\nreturn %s;\n", run.text, item.text) : pc_format(" return %s; ", item.text);
    if (pc_is_struct(array->type)) {
        pc_add(code, "const auto %s = numbered<%s>(generate<uint64_t>(n, [=](int64_t i) {%s}));", name.text,
               type, body);
    } else {
        pc_add(code, "const auto %s = generate<%s>(n, [=](int64_t i) {%s});", name.text, type, body);
    }
    free(body);
    return true;
}

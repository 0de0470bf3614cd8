#include "ops/histogram/range.h"

#include "input/real.h"
#include "ops/common/arithmetic.h"

#include <float.h>

_Static_assert(LDBL_MANT_DIG >= 64, "a long double must hold every 64-bit integer");

/* The codes of the choices that name no type. */
enum {
    AUTOMATIC = 100,
    SAME,
    NUMBER,
    LOWEST,
    CENTRED,
    TOP,
    WIDTH,
    SPAN,
    HIGHEST,
    BEYOND
};

const pc_choice pc_edge_choices[] = {
    {.name = "auto", .code = AUTOMATIC},
    {.name = "same", .code = SAME},
    {.name = "i32", .code = PC_I32},
    {.name = "i64", .code = PC_I64},
    {.name = "f32", .code = PC_F32},
    {.name = "f64", .code = PC_F64},
    {.name = "u8", .code = PC_U8, .by_name_only = true},
    {.name = "i8", .code = PC_I8, .by_name_only = true},
    {.name = "u16", .code = PC_U16, .by_name_only = true},
    {.name = "i16", .code = PC_I16, .by_name_only = true},
    {.name = "u32", .code = PC_U32, .by_name_only = true},
    {.name = "u64", .code = PC_U64, .by_name_only = true},
    {.name = "f16", .code = PC_F16, .by_name_only = true},
    {.name = "bf16", .code = PC_BF16, .by_name_only = true},
    {0},
};
const pc_choice pc_lower_choices[] = {
    {.name = "zero", .code = NUMBER},
    {.name = "lowest", .code = LOWEST},
    {.name = "centred", .code = CENTRED},
    {.name = "top", .code = TOP},
    {.name = "N", .code = NUMBER, .form = PC_NUMBER, .lowest = INT64_MIN, .highest = UINT64_MAX},
    {0},
};
const pc_choice pc_upper_choices[] = {
    {.name = "width-N", .code = WIDTH, .form = PC_SUFFIXED, .lowest = 1, .highest = UINT64_MAX, .preset = 1},
    {.name = "span-N", .code = SPAN, .form = PC_SUFFIXED, .lowest = 1, .highest = UINT64_MAX},
    {.name = "highest", .code = HIGHEST},
    {.name = "beyond", .code = BEYOND},
    {.name = "N", .code = NUMBER, .form = PC_NUMBER, .lowest = INT64_MIN, .highest = UINT64_MAX},
    {0},
};

typedef struct interval {
    long double lower;
    long double upper;
} interval;

long double pc_exact_number(pc_type type, pc_bits item) {
    return pc_type_is_float(type) ? (long double)pc_to_double(type, item)
                                  : (long double)pc_to_integer(type, item);
}

/* The lowest and the highest finite value. */
static interval limits_of(pc_type type) {
    return (interval){pc_exact_number(type, pc_identity(PC_MAX, type, true)),
                      pc_exact_number(type, pc_identity(PC_MIN, type, true))};
}

static uint32_t significant_bits(pc_type type) {
    const pc_encoding encoding = pc_encoding_of(type);
    return pc_type_is_float(type) ? pc_fraction_width(encoding) + 1 : encoding.width;
}

static bool holds_every(pc_type edge, pc_type item) {
    return (pc_type_is_float(edge) || !pc_type_is_float(item)) &&
           significant_bits(edge) >= significant_bits(item) &&
           limits_of(edge).lower <= limits_of(item).lower && limits_of(edge).upper >= limits_of(item).upper;
}

static bool is_subnormal(pc_encoding encoding, pc_bits item) {
    const pc_bits magnitude = pc_magnitude(encoding, item);
    return magnitude != 0 && magnitude >> pc_fraction_width(encoding) == 0;
}

/* Before the divisor. */
static bool find_interval(const pc_case *from, interval *wanted, pc_error *error) {
    const pc_type item = from->type.code;
    const interval limits = limits_of(item);
    const pc_value lower = from->own[PC_HISTOGRAM_LOWER];
    const pc_value upper = from->own[PC_HISTOGRAM_UPPER];
    const bool has_span = upper.code == WIDTH || upper.code == SPAN;
    const pc_number span = upper.number * (upper.code == WIDTH ? from->own[PC_HISTOGRAM_BINS].number : 1);
    if (!has_span && (lower.code == CENTRED || lower.code == TOP)) {
        return PC_FAIL(error, "lower=%s needs upper=width-N or upper=span-N", lower.choice->name);
    }
    if (span > UINT64_MAX) {
        return PC_FAIL(error, "the widths of the bins must come to less than 2^64");
    }
    const long double middle = limits.lower == 0 ? (limits.upper + 1) / 2 : 0;
    wanted->lower = lower.code == LOWEST    ? limits.lower
                    : lower.code == CENTRED ? middle - (long double)(span >> 1)
                    : lower.code == TOP     ? limits.upper - (long double)span
                                            : (long double)lower.number;
    wanted->upper = has_span                ? wanted->lower + (long double)span
                    : upper.code == HIGHEST ? limits.upper
                    : upper.code == BEYOND  ? ldexpl(1, ilogbl(limits.upper) + 1)
                                            : (long double)upper.number;
    return true;
}

/* Why the type cannot hold the range, or NULL if `range` now has it. */
static const char *fit_range(const pc_case *from, interval wanted, pc_type edge, pc_bin_range *range) {
    const pc_encoding encoding = pc_encoding_of(edge);
    const interval limits = limits_of(edge);
    const double divisor = (double)from->own[PC_HISTOGRAM_DIVISOR].number;
    range->edge = edge;
    if (!holds_every(edge, from->type.code)) {
        return "does not hold every item";
    }
    if (divisor != 1 && !pc_type_is_float(edge)) {
        return "is no float, so there can be no divisor";
    }
    if (wanted.lower / divisor < limits.lower || wanted.upper / divisor > limits.upper) {
        return "does not hold both ends of the range that bins, lower and upper give";
    }
    if (!pc_type_is_float(edge)) {
        range->lower = (pc_bits)(__int128)wanted.lower & pc_ones(encoding.width);
        range->upper = (pc_bits)(__int128)wanted.upper & pc_ones(encoding.width);
        return NULL;
    }
    range->lower = pc_from_double(encoding, (double)wanted.lower / divisor);
    range->upper = pc_from_double(encoding, (double)wanted.upper / divisor);
    const double span = pc_to_double(edge, range->upper) - pc_to_double(edge, range->lower);
    if (!(span > 0)) {
        return "does not tell the ends of the range apart";
    }
    if (is_subnormal(encoding, range->lower) || is_subnormal(encoding, range->upper)) {
        return "has no normal number for an end of the range";
    }
    /* Hardly any implementation survives these, so such a case would tell nothing. */
    const double product = span * (double)from->own[PC_HISTOGRAM_BINS].number;
    const bool overflows = span > limits.upper || product > (edge == PC_F64 ? DBL_MAX : FLT_MAX);
    return from->own[PC_HISTOGRAM_EDGES].code == PC_EVEN_EDGES && overflows
               ? "overflows in the arithmetic of even bins over so wide a range"
               : NULL;
}

static bool choose_edge(const pc_case *from, interval wanted, pc_bin_range *range, pc_error *error) {
    const pc_type item = from->type.code;
    const uint32_t named = from->own[PC_HISTOGRAM_EDGE].code;
    const pc_type first = named == AUTOMATIC || named == SAME ? item : named;
    const char *reason = fit_range(from, wanted, first, range);
    if (reason == NULL) {
        return true;
    }
    for (const pc_choice *wider = pc_edge_choices + 2; named == AUTOMATIC && !wider->by_name_only; wider++) {
        if (fit_range(from, wanted, wider->code, range) == NULL) {
            return true;
        }
    }
    return PC_FAIL(error, "the edges' type, %s, %s", pc_type_name(first), reason);
}

/* The lowest code whose item is at least this number. For floats, one of an infinity if no other is. */
static pc_number first_code_from(pc_type type, long double number) {
    const pc_encoding encoding = pc_encoding_of(type);
    pc_number low = (pc_number)pc_code_of(encoding, pc_identity(PC_MAX, type, false));
    pc_number high = (pc_number)pc_code_of(encoding, pc_identity(PC_MIN, type, false)) + 1;
    while (low < high) {
        const pc_number middle = (low + high) / 2;
        if (pc_exact_number(type, pc_item_of(encoding, (pc_bits)middle)) < number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool limit_items(pc_type item, uint32_t items, interval range, pc_bins *recipe, pc_error *error) {
    const pc_encoding encoding = pc_encoding_of(item);
    recipe->first_code = (uint64_t)pc_code_of(encoding, pc_identity(PC_MAX, item, false));
    recipe->last_code = (uint64_t)pc_code_of(encoding, pc_identity(PC_MIN, item, false));
    if (items == PC_AT_EDGES || items == PC_UNPLACED) {
        return true;
    }
    const pc_number first = first_code_from(item, range.lower);
    const long double end = items == PC_AT_EDGES_CLOSED ? nextafterl(range.upper, INFINITY) : range.upper;
    const pc_number last = first_code_from(item, end) - 1;
    if (first > last) {
        return PC_FAIL(error, "no %s lies in the range; use items=raw", pc_type_name(item));
    }
    const pc_number margin = items != PC_AROUND_BINS  ? 0
                             : pc_type_is_float(item) ? UINT64_MAX
                                                      : (last - first) / 8 + 1;
    recipe->first_code =
        first - margin > recipe->first_code ? (uint64_t)(first - margin) : recipe->first_code;
    recipe->last_code = last + margin < recipe->last_code ? (uint64_t)(last + margin) : recipe->last_code;
    return true;
}

bool pc_find_bin_range(const pc_case *from, pc_bin_range *range, pc_error *error) {
    interval wanted;
    if (!find_interval(from, &wanted, error)) {
        return false;
    }
    if (!(wanted.lower < wanted.upper)) {
        return PC_FAIL(error, "lower must be less than upper");
    }
    if (!choose_edge(from, wanted, range, error)) {
        return false;
    }
    const interval got = {pc_exact_number(range->edge, range->lower),
                          pc_exact_number(range->edge, range->upper)};
    const int power = pc_type_is_float(range->edge) ? ilogbl(fmaxl(-got.lower, got.upper)) - 57 : 0;
    const __int128 lower = (__int128)floorl(ldexpl(got.lower, -power));
    const uint32_t items = from->own[PC_HISTOGRAM_ITEMS].code;
    range->recipe = (pc_bins){
        .lower = (uint64_t)lower,
        .span = (uint64_t)((__int128)ceill(ldexpl(got.upper, -power)) - lower),
        .count = (uint64_t)from->own[PC_HISTOGRAM_BINS].number,
        .power = (int16_t)power,
        .negative = lower < 0,
        .edges = (uint8_t)from->own[PC_HISTOGRAM_EDGES].code,
        .placement = (uint8_t)(items > PC_UNPLACED ? PC_AT_EDGES : items),
    };
    return limit_items(from->type.code, items, got, &range->recipe, error);
}

/* Each pattern keeps the promise of its name, for every type and any seed. */
#include "ops/common/parts.h"
#include "tests/property/sample.h"

#include <math.h>

enum {
    SEEDS = 4,
    FEWEST_KEYS = 2000,
    STRETCH = 317,
    TILE = 64
};

static pc_bits key(const pc_call *call, uint64_t i) {
    return pc_get(call->keys_in, call->key, i);
}

static uint32_t width(const pc_call *call) {
    return pc_encoding_of(call->key).width;
}

static bool less(const pc_call *call, uint64_t i, uint64_t j) {
    return call->key == PC_U128
               ? key(call, i) < key(call, j)
               : number_at(call->keys_in, call->key, i) < number_at(call->keys_in, call->key, j);
}

static uint64_t falls(const pc_call *call, uint64_t end) {
    uint64_t count = 0;
    for (uint64_t i = 1; i < end; i++) {
        count += less(call, i, i - 1);
    }
    return count;
}

static uint64_t copies(const pc_call *call, pc_bits wanted) {
    uint64_t count = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        count += key(call, i) == wanted;
    }
    return count;
}

static bool each_bit_is_set_in(const pc_call *call, double lowest_share, double highest_share) {
    bool holds = true;
    for (uint32_t bit = 0; bit < width(call); bit++) {
        double share = 0;
        for (uint64_t i = 0; i < call->n; i++) {
            share += (uint32_t)(key(call, i) >> bit & 1) / (double)call->n;
        }
        holds &= share >= lowest_share && share <= highest_share;
    }
    return holds;
}

static uint64_t distinct_keys(const pc_call *call) {
    uint64_t count = 1;
    for (uint64_t i = 1; i < call->n; i++) {
        count += pc_get(call->keys_out, call->key, i) != pc_get(call->keys_out, call->key, i - 1);
    }
    return count;
}

static bool alternates_in_sign(const pc_call *call) {
    bool holds = true;
    for (uint64_t i = 0; i < call->n; i++) {
        const pc_bits negated = pc_type_is_float(call->key)
                                    ? key(call, i) ^ pc_top_bit(pc_encoding_of(call->key))
                                    : -key(call, i) & pc_ones(width(call));
        const long double size = number_of(call->key, i % 2 == 0 ? key(call, i) : negated);
        holds &= size >= 1 && size <= 2048 && size == floorl(size);
    }
    return holds;
}

static bool has_most_widths(const pc_call *call) {
    bool seen[129] = {0};
    uint32_t widths = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        uint32_t bits = 0;
        while (key(call, i) > pc_ones(bits)) {
            bits++;
        }
        widths += !seen[bits];
        seen[bits] = true;
    }
    return widths > width(call) * 3 / 4;
}

static bool never_rises(const pc_call *call) {
    bool holds = true;
    for (uint64_t i = 1; i < call->n; i++) {
        holds &= !less(call, i - 1, i);
    }
    return holds;
}

static bool is_sawtooth(const pc_call *call) {
    uint64_t period = 1;
    while (period < call->n && !less(call, period, period - 1)) {
        period++;
    }
    const size_t bytes = pc_type_bytes(call->key);
    return period >= 3 && period <= 256 &&
           memcmp(call->keys_in, (const char *)call->keys_in + period * bytes, (call->n - period) * bytes) ==
               0;
}

static bool is_palindrome(const pc_call *call) {
    bool holds = true;
    for (uint64_t i = 0; i < call->n; i++) {
        holds &= key(call, i) == key(call, call->n - 1 - i);
    }
    return holds;
}

static bool has_single_bits(const pc_call *call) {
    uint64_t count = 0;
    for (uint32_t bit = 0; bit < width(call); bit++) {
        count += copies(call, (pc_bits)1 << bit);
    }
    return count == call->n && distinct_keys(call) == width(call);
}

static bool has_limits(const pc_call *call) {
    return copies(call, pc_identity(PC_MIN, call->key, false)) > 0 &&
           copies(call, pc_identity(PC_MAX, call->key, false)) > 0;
}

/* Integers have the bits of some float, so only its zeros and its NaN of all ones are looked for. */
static bool has_specials(const pc_call *call) {
    const pc_bits top = pc_top_bit(pc_encoding_of(call->key));
    return copies(call, 0) > 0 && copies(call, top) > 0 && copies(call, top - 1) > 0 &&
           copies(call, top | (top - 1)) > 0 && (!pc_type_is_float(call->key) || has_limits(call));
}

/* The median of the first, the middle and the last key has at most one key below it. */
static bool kills_the_pivot(const pc_call *call) {
    const uint64_t middle = call->n / 2;
    uint64_t smaller = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        smaller += less(call, i, middle);
    }
    return !less(call, middle, 0) && less(call, middle, call->n - 1) && smaller <= 1;
}

static bool is_spliced(const sample *self) {
    const pc_call *call = &self->answer;
    pc_pattern other = self->shape.arrays[0].source.pattern;
    uint32_t kinds = 0;
    for (uint64_t first = 0; first + STRETCH <= call->n; first += STRETCH) {
        uint64_t i = first;
        for (other.kind = 0; other.kind < PC_SPLICEABLE_COUNT && i < first + STRETCH; other.kind++) {
            for (i = first; i < first + STRETCH && key(call, i) == pc_pattern_item(&other, i);) {
                i++;
            }
        }
        HOLDS(self, i == first + STRETCH);
        kinds |= 1U << other.kind;
    }
    return __builtin_popcount(kinds) > 1;
}

/* The benchmark's generator, step by step, where the pattern jumps to each key. */
static bool follows_nas(const pc_call *call, uint32_t keybits) {
    uint64_t x = 314159265;
    bool holds = true;
    for (uint64_t i = 0; i < call->n; i++) {
        uint64_t sum = 0;
        for (uint32_t step = 0; step < 4; step++) {
            x = x * 1220703125 % (UINT64_C(1) << 46);
            sum += x;
        }
        holds &= key(call, i) == pc_from_integer(pc_encoding_of(call->key), (int64_t)(sum >> (48 - keybits)));
    }
    return holds;
}

static uint64_t copies_in_tile(const pc_call *call, uint64_t first, pc_bits mask) {
    uint64_t count = 0;
    for (uint64_t i = first; i < first + TILE; i++) {
        count += ((key(call, i) ^ key(call, first)) & mask) == 0;
    }
    return count;
}

/* The middle tile is alike in these bits, and so are some of the others. Most are not. */
static bool has_uniform_tiles(const pc_call *call, pc_bits mask, pc_bits other_mask) {
    uint64_t uniform = 0;
    bool in_middle = false;
    for (uint64_t first = 0; first + TILE <= call->n; first += TILE) {
        const bool alike =
            copies_in_tile(call, first, mask) == TILE || copies_in_tile(call, first, other_mask) == TILE;
        uniform += alike;
        in_middle |= alike && first == call->n / 2 / TILE * TILE;
    }
    return in_middle && uniform > 1 && uniform < call->n / TILE * 2 / 3;
}

static bool has_equal_tiles(const pc_call *call) {
    return has_uniform_tiles(call, ~(pc_bits)0, ~(pc_bits)0);
}

static bool has_tiles_at_end(const pc_call *call, pc_operator starts_there) {
    const pc_bits middle = key(call, call->n / 2);
    return has_equal_tiles(call) && (middle == pc_identity(starts_there, call->key, false) ||
                                     middle == pc_identity(starts_there, call->key, true));
}

/* Clearing a NaN's top exponent bit may change the highest byte of some floats. */
static bool has_digit_tiles(const pc_call *call) {
    const pc_encoding encoding = pc_encoding_of(call->key);
    const pc_bits cleared = pc_type_is_float(call->key) ? pc_top_bit(encoding) >> 1 : 0;
    return has_uniform_tiles(call, 0xff, ~(pc_ones(encoding.width) >> 8) & ~cleared);
}

static bool has_markers(const pc_call *call) {
    const uint64_t markers = call->n - copies(call, 0);
    return markers - call->n / TILE <= 1 && distinct_keys(call) <= 5 &&
           (pc_type_is_float(call->key) || copies(call, pc_ones(width(call))) > 0);
}

static bool has_pivots(const pc_call *call) {
    const uint64_t count = copies(call, key(call, 0));
    return key(call, call->n / 2) == key(call, 0) && key(call, call->n - 1) == key(call, 0) &&
           count > call->n / 12 && count < call->n / 6;
}

/* Three keys in four are among twelve values. */
static bool has_bins(const pc_call *call) {
    uint64_t common = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        common += copies(call, key(call, i)) > call->n / 32;
    }
    return common > call->n * 2 / 3 && (width(call) == 8 || common < call->n * 5 / 6);
}

static uint64_t count_between(const pc_call *call, long double lowest, long double highest) {
    uint64_t count = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        const long double size = fabsl(number_at(call->keys_in, call->key, i));
        count += size >= lowest && size <= highest;
    }
    return count;
}

/* Integers get random keys. */
static bool has_floats_as_named(const pc_call *call, pc_pattern_kind kind, uint64_t way) {
    if (!pc_type_is_float(call->key)) {
        return each_bit_is_set_in(call, 0.4, 0.6);
    }
    const int room = call->key == PC_F16 ? 0 : call->key == PC_F64 ? 504 : 56;
    const long double one = ldexpl(1, way == 1 ? -room : way == 2 ? room : 0);
    const uint64_t small = count_between(call, 0, 3);
    const uint64_t outliers = kind == PC_MAGNITUDES   ? count_between(call, 1 << 14, 0x1p81)
                              : kind == PC_INFINITIES ? count_between(call, INFINITY, INFINITY)
                                                      : call->n - count_between(call, 0, INFINITY);
    if (kind == PC_FRACTIONS) {
        const uint64_t wide = count_between(call, one, 1.5L * one);
        return (wide == 1 || wide == 2) && count_between(call, 0, one / 4) == call->n - wide &&
               distinct_keys(call) >= 4;
    }
    if (kind == PC_ROUNDING) {
        return count_between(call, one / 8, 2 * one) == call->n && distinct_keys(call) > 500;
    }
    const bool as_many = way == 0   ? outliers > 0 && outliers < call->n / 32
                         : way == 3 ? outliers > call->n / 12
                                    : outliers == 1;
    return as_many && small + outliers == call->n;
}

/* With no default, so that the compiler asks for the promise of a new pattern. */
static pc_bits median(const pc_call *call) {
    return pc_get(call->keys_out, call->key, call->n / 2);
}

/* Towards either end, each key is rarer than the one before, and still common enough to tie. */
static bool has_ties_at_each_depth(const pc_call *call) {
    bool holds =
        !pc_type_is_float(call->key) ||
        (copies(call, 0) > call->n / 4 && copies(call, pc_top_bit(pc_encoding_of(call->key))) > call->n / 4);
    for (uint64_t k = 32; k < call->n / 2; k *= 2) {
        holds &= copies(call, pc_get(call->keys_out, call->key, k)) > k / 4 &&
                 copies(call, pc_get(call->keys_out, call->key, call->n - k)) > k / 4;
    }
    return holds && distinct_keys(call) > 6;
}

static uint64_t keys_sharing_with_median(const pc_call *call, uint32_t bits) {
    uint64_t count = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        count += (key(call, i) ^ median(call)) >> (bits < width(call) ? width(call) - bits : 0) == 0;
    }
    return count;
}

static bool is_masked(const pc_call *call, bool highest, bool finite) {
    const pc_bits end = call->key == PC_U128 ? 0 - (pc_bits)highest
                                             : pc_identity(highest ? PC_MIN : PC_MAX, call->key, finite);
    return copies(call, end) > call->n - call->n / (TILE / 2) &&
           copies(call, end) < call->n - call->n / TILE / 4;
}

static bool keeps_its_promise(const sample *self) {
    const pc_call *call = &self->answer;
    const uint64_t n = call->n;
    switch ((pc_pattern_kind)self->named.input.code) {
    case PC_RANDOM:
        return each_bit_is_set_in(call, 0.4, 0.6);
    case PC_ALL_EQUAL:
        return copies(call, key(call, 0)) == n;
    case PC_ALL_ZERO:
        return copies(call, 0) == n;
    case PC_SIGN_ALTERNATING:
        return alternates_in_sign(call);
    case PC_MIXED_WIDTH:
        return has_most_widths(call);
    case PC_SORTED:
        return falls(call, n) == 0 && distinct_keys(call) > 100;
    case PC_REVERSED:
        return never_rises(call) && distinct_keys(call) > 100;
    case PC_NEARLY_SORTED:
        return falls(call, n) > n / 64 && falls(call, n) < n / 16;
    case PC_SAWTOOTH:
        return is_sawtooth(call);
    case PC_ORGAN_PIPE:
        return is_palindrome(call) && falls(call, n / 2) == 0 && distinct_keys(call) > 100;
    case PC_FEW_DISTINCT:
        return distinct_keys(call) > 1 && distinct_keys(call) <= 5;
    case PC_LOW_ENTROPY:
        return each_bit_is_set_in(call, 0.03, 0.1);
    case PC_ONE_OUTLIER:
        return copies(call, key(call, 0)) == n - 1 || copies(call, key(call, 1)) == n - 1;
    case PC_ONE_BIT:
        return has_single_bits(call);
    case PC_EXTREMES:
        return has_limits(call) && distinct_keys(call) == 8;
    case PC_FLOAT_SPECIALS:
        return has_specials(call);
    case PC_PIVOT_KILLER:
        return kills_the_pivot(call);
    case PC_SPLICED:
        return is_spliced(self);
    case PC_NAS_IS:
        return follows_nas(call, (uint32_t)self->named.keybits.number);
    case PC_PIVOTS:
        return has_pivots(call);
    case PC_BINS:
        return has_bins(call);
    case PC_LOWEST_TILES:
        return has_tiles_at_end(call, PC_MAX);
    case PC_HIGHEST_TILES:
        return has_tiles_at_end(call, PC_MIN);
    case PC_ZERO_TILES:
        return has_equal_tiles(call) && key(call, n / 2) == 0;
    case PC_ONES_TILES:
        return has_equal_tiles(call) &&
               (pc_type_is_float(call->key) || key(call, n / 2) == pc_ones(width(call)));
    case PC_EQUAL_TILES:
        return has_equal_tiles(call);
    case PC_DIGIT_TILES:
        return has_digit_tiles(call);
    case PC_SORTED_TILES:
        return falls(call, TILE) == 0 && falls(call, n) == (n - 1) / TILE;
    case PC_MARKERS:
        return has_markers(call);
    case PC_FRACTIONS:
    case PC_ROUNDING:
    case PC_MAGNITUDES:
    case PC_INFINITIES:
    case PC_NANS:
        return has_floats_as_named(call, self->named.input.code, (uint64_t)self->named.seed.number % 4);
    case PC_TIES:
        return has_ties_at_each_depth(call);
    case PC_CLUSTER:
        return keys_sharing_with_median(call, TILE) > n - n / 8 &&
               (width(call) <= TILE || keys_sharing_with_median(call, TILE + 1) < n - n / 4);
    case PC_FLOOR:
    case PC_CEILING:
        return is_masked(call, self->named.input.code == PC_CEILING, self->named.seed.number % 2 != 0);
    }
    return false;
}

Test(pattern, each_keeps_the_promise_of_its_name) {
    uint64_t seed = 0;
    for (const pc_choice *input = pc_pattern_choices; input->name != NULL; input++) {
        for (const pc_choice *type = pc_key_choices; type->name != NULL; type++) {
            for (uint32_t round = 0; round < SEEDS; round++) {
                sample self = {.seed = seed++,
                               .most_n = UINT32_MAX,
                               .named = parse_case("sort:n=0"),
                               .contract.float_order = PC_TOTAL_ORDER};
                self.named.key = pc_value_of(type);
                self.named.input = pc_value_of(input);
                self.named.input.number = input->form == PC_SUFFIXED ? TILE : 0;
                self.named.n.number = FEWEST_KEYS + below(&self, FEWEST_KEYS);
                self.named.seed.number = below(&self, UINT64_MAX);
                self.named = vary(&self, &pc_keybits_parameter);
                solve_sample(&self);
                HOLDS(&self, keeps_its_promise(&self));
                free_sample(&self);
            }
        }
    }
}

Test(pattern, a_cluster_of_floats_differs_only_below_what_f16_keeps) {
    const pc_call *call = &solve("sort:key=f32,n=2000,input=cluster-20,seed=1", (pc_contract){0})->answer;
    const long double size = fabsl(number_of(PC_F32, median(call)));
    cr_expect(size >= 1 && size < 2);
    cr_expect(keys_sharing_with_median(call, 20) == call->n && distinct_keys(call) > 1000);
}

static void check_indices(sample *self) {
    const pc_call *call = &self->answer;
    const pc_indices_kind kind = value_named(self, "indices").code;
    uint64_t distinct = 0;
    bool seen[FEWEST_KEYS] = {0};
    for (uint64_t i = 0; call->indices_in != NULL && i < call->n; i++) {
        const uint64_t index = (uint64_t)call->indices_in[i];
        HOLDS(self, index < call->n);
        HOLDS(self, kind != PC_INDICES_IDENTITY || index == i);
        HOLDS(self, kind != PC_INDICES_REVERSED || index + i == call->n - 1);
        HOLDS(self, kind != PC_INDICES_FIRST || index == 0);
        HOLDS(self, kind != PC_INDICES_LAST || index == call->n - 1);
        HOLDS(self, kind != PC_INDICES_NEARLY_IDENTITY || index / 2 == i / 2);
        HOLDS(self, (kind != PC_INDICES_PERMUTED && kind != PC_INDICES_NEARLY_IDENTITY) || !seen[index]);
        distinct += !seen[index];
        seen[index] = true;
    }
    HOLDS(self, kind != PC_INDICES_HUBS || distinct <= 5);
}

Test(pattern, so_does_each_of_indices) {
    for_each_solved(100, FEWEST_KEYS, check_indices);
}

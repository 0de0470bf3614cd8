#include "triage/describe/sizes.h"

/* Remainders are tried for the powers of two up to this one, which is above any tile. */
enum {
    WIDEST_SHIFT = 16
};

/* What each form costs to state, in bits. Of two that fit alike, the cheaper is given. */
static const double exact_bits = 2.5;
static const double near_bits = 2.5;
static const double limit_bits = 0.5;
static const double round_bound_bits = 3;
static const double bound_bits = 8;
static const double between_bits = 12;
static const double stride_bits = 4.5;
static const double stretch_bits = 12;

typedef struct sizes {
    uint64_t lowest;
    uint64_t highest;
    uint64_t stride; /* the greatest that divides every difference */
    bool has_middle;
} sizes;

static uint64_t common_divisor(uint64_t a, uint64_t b) {
    return b == 0 ? a : common_divisor(b, a % b);
}

static sizes measure(pc_cases cases) {
    sizes self = {.lowest = UINT64_MAX};
    for (size_t i = 0; i < cases.count; i++) {
        const uint64_t n = cases.items[i]->n;
        self.lowest = n < self.lowest ? n : self.lowest;
        self.highest = n > self.highest ? n : self.highest;
    }
    for (size_t i = 0; i < cases.count; i++) {
        const uint64_t n = cases.items[i]->n;
        self.stride = self.stride == 1 ? 1 : common_divisor(n - self.lowest, self.stride);
        self.has_middle |= n != self.lowest && n != self.highest;
    }
    return self;
}

static pc_condition on_n(pc_test test, uint64_t modulus, uint64_t low, uint64_t high, double bits) {
    return (pc_condition){test, PC_TRAIT_N, .modulus = modulus, .low = low, .high = high, .bits = bits};
}

/* Faults gather at the limits of index types, and at those of narrow counters. Adds one at most. */
static pc_condition *add_near(sizes failing, pc_condition *next) {
    for (uint64_t power = 1 << 12; power / 2 <= failing.lowest; power *= 2) {
        const uint64_t below = failing.lowest < power ? power - failing.lowest : 0;
        const uint64_t above = failing.highest > power ? failing.highest - power : 0;
        const uint64_t distance = below > above ? below : above;
        if (below > 0 && distance <= power / 64) {
            *next++ = on_n(PC_NEAR, 0, power - distance, power + distance, near_bits);
        }
    }
    return next;
}

static uint64_t power_up_to(uint64_t n) {
    return n == 0 ? 0 : UINT64_C(1) << (63 - __builtin_clzll(n));
}

/* Failures that begin just past what a 32-bit count can hold have the likeliest edge of all. */
static bool is_just_past_a_limit(uint64_t n) {
    const uint64_t power = power_up_to(n);
    return (power >> 31 == 1 || power >> 31 == 2) && n - power <= power / 64;
}

/* Where not every case fails, the first that does may lie some way past the power of two that is to blame. */
static pc_condition *add_bounds(sizes failing, pc_condition *next) {
    const uint64_t lows[] = {failing.lowest,
                             failing.lowest > 1 ? power_up_to(failing.lowest - 1) + 1 : failing.lowest};
    const uint64_t highs[] = {failing.highest,
                              failing.highest > 1 ? 2 * power_up_to(failing.highest - 1) : failing.highest};
    for (size_t i = 0; i < 2; i++) {
        const double bits = i == 0 ? bound_bits : round_bound_bits;
        const bool at_limit =
            is_just_past_a_limit(failing.lowest) && lows[i] - power_up_to(failing.lowest) <= 1;
        *next++ = (pc_condition){PC_AT_LEAST,
                                 PC_TRAIT_N,
                                 .low = lows[i],
                                 .high = UINT64_MAX,
                                 .edge = failing.lowest,
                                 .bits = at_limit ? limit_bits : bits};
        *next++ =
            (pc_condition){PC_AT_MOST, PC_TRAIT_N, .high = highs[i], .edge = failing.highest, .bits = bits};
    }
    return next;
}

static pc_condition *add_strides(sizes failing, pc_condition *next) {
    const uint64_t power = failing.stride & -failing.stride;
    /* Any two sizes lie on some stride. */
    const uint64_t strides[] = {power, failing.has_middle && failing.stride != power ? failing.stride : 1};
    for (size_t i = 0; i < 2; i++) {
        if (strides[i] > 1) {
            const uint64_t remainder = failing.lowest % strides[i];
            const double bits = stride_bits + (double)i + (failing.has_middle ? 0 : 4);
            *next++ = on_n(PC_REMAINDER, strides[i], remainder, remainder, bits);
        }
    }
    return next;
}

/* A last tile that is not full, nearly empty or nearly full. */
static pc_condition *add_remainders(pc_cases failing, sizes range, uint64_t modulus, pc_condition *next) {
    uint64_t low = modulus;
    uint64_t high = 0;
    for (size_t i = 0; i < failing.count && (low > 0 || high < modulus - 1); i++) {
        const uint64_t remainder = failing.items[i]->n % modulus;
        low = remainder < low ? remainder : low;
        high = remainder > high ? remainder : high;
    }
    if (low > 0 && modulus <= range.highest) {
        *next++ = on_n(PC_REMAINDER, modulus, 1, modulus - 1, stride_bits + 1);
    }
    if (low < high && (low > 0 || high < modulus - 1) && range.highest - range.lowest >= 2 * modulus) {
        *next++ = on_n(PC_REMAINDER, modulus, low, high, stretch_bits + 64 - __builtin_clzll(modulus));
    }
    return next;
}

pc_condition pc_band_of(pc_cases failing) {
    const sizes range = measure(failing);
    const bool one_size = range.lowest == range.highest;
    pc_condition band = on_n(one_size ? PC_EXACTLY : PC_BETWEEN, 0, range.lowest, range.highest,
                             one_size ? exact_bits : between_bits);
    /* One case close under the limit of a count says more of the limit than of its own n. */
    if (!one_size || (failing.count == 1 && range.lowest > UINT64_C(1) << 30)) {
        add_near(range, &band);
    }
    return band;
}

size_t pc_size_conditions(pc_cases failing, pc_cases passing, pc_condition *conditions) {
    const sizes range = measure(failing);
    pc_condition *next = conditions;
    if (range.lowest == range.highest) {
        *next++ = pc_band_of(failing);
    } else {
        next = add_strides(range, add_near(range, next));
    }
    next = add_bounds(range, next);
    for (uint32_t shift = 1; shift <= WIDEST_SHIFT; shift++) {
        next = add_remainders(failing, range, UINT64_C(1) << shift, next);
    }
    /* A tile of another size shows where only whole tiles pass. */
    const sizes passed = measure(passing);
    if (passed.has_middle && passed.stride > 2 && passed.lowest % passed.stride == 0) {
        next = add_remainders(failing, range, passed.stride, next);
    }
    return (size_t)(next - conditions);
}

#include "ops/histogram/even_floats.h"

#include "base/memory.h"
#include "input/real.h"
#include "ops/common/arithmetic.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct scale {
    double lower;
    double upper;
    double bins;
} scale;

static scale scale_of(const pc_call *call) {
    return (scale){pc_to_double(call->edge, call->lower_edge), pc_to_double(call->edge, call->upper_edge),
                   (double)call->bins};
}

static double width_of(scale self) {
    return (self.upper - self.lower) / self.bins;
}

/* No edge is further from zero. */
static double reach_of(scale self) {
    return fmax(-self.lower, self.upper);
}

static double epsilon_of(pc_type type) {
    return ldexp(1, -(int)pc_fraction_width(pc_encoding_of(type)));
}

static double least_normal(pc_type type) {
    return ldexp(1, 1 - pc_exponent_bias(pc_encoding_of(type)));
}

/* An item that is so near an inner edge may be counted on either side of it. */
static double tolerance_of(pc_type edge, scale self) {
    const double epsilon = epsilon_of(edge);
    return 8 * epsilon * fabs(self.lower) + 8 * epsilon * fabs(self.upper) +
           self.bins * (epsilon * least_normal(edge));
}

/* `shift` moves the number by so many bins. */
static uint64_t bin_of(scale self, double number, double shift) {
    const double position = (number - self.lower) * self.bins / (self.upper - self.lower);
    return (uint64_t)fmax(0, fmin(position + shift, self.bins - 1));
}

uint64_t pc_even_float_bin(const pc_call *call, double number) {
    return bin_of(scale_of(call), number, 0);
}

static bool is_power_of_two(double number) {
    return number == ldexp(1, ilogb(number));
}

/* Whether the type holds every multiple of a power of two, up to `reach`, as a normal number. */
static bool holds_multiples(pc_type type, double step, double reach) {
    return step >= least_normal(type) && reach * epsilon_of(type) <= 2 * step &&
           reach <= pc_to_double(type, pc_identity(PC_MIN, type, true));
}

bool pc_has_round_edges(const pc_call *call) {
    const scale self = scale_of(call);
    const double width = width_of(self);
    return is_power_of_two(self.bins) && is_power_of_two(width) && fmod(self.lower, width) == 0 &&
           fmod(self.upper, width) == 0 && width * least_normal(call->edge) <= 1 &&
           holds_multiples(call->edge, width, fmax(reach_of(self), self.upper - self.lower));
}

static bool subtracts_exactly(pc_type type, double number, double lower) {
    const double difference = number - lower;
    return difference + lower == number && number - difference == lower &&
           pc_to_double(type, pc_from_double(pc_encoding_of(type), difference)) == difference;
}

/* Floats that are spread over the bins lie at whole quarters of them, as nearly as their type allows. */
bool pc_bins_may_round(const pc_shape *shape, const pc_call *inputs, const pc_contract *contract) {
    (void)inputs;
    (void)contract;
    const pc_call *call = &shape->call;
    if (!pc_has_even_floats(call) || call->bins == 1) {
        return false;
    }
    const pc_source *items = &shape->arrays[0].source;
    if (shape->from_file || items->kind != PC_FROM_BINS || items->bins.placement == PC_AT_EDGES ||
        !pc_type_is_float(call->item)) {
        return true;
    }
    const scale self = scale_of(call);
    const double quarter = width_of(self) / 4;
    const double reach = reach_of(self);
    if (pc_has_round_edges(call)) {
        return !holds_multiples(call->item, quarter, fmax(reach, self.upper - self.lower));
    }
    const double cut = reach * epsilon_of(call->item) + least_normal(call->item);
    return !holds_multiples(call->item, reach, reach) || tolerance_of(call->edge, self) + cut > 0.9 * quarter;
}

/* For each bin, the items that have it as their lowest right bin, and as their highest. */
typedef struct candidates {
    uint64_t as_lowest;
    uint64_t as_highest;
} candidates;

static candidates *count_candidates(const pc_call *call, const pc_contract *contract) {
    const scale self = scale_of(call);
    const bool round_edges = pc_has_round_edges(call);
    const double slack = tolerance_of(call->edge, self) / width_of(self);
    candidates *counts = pc_allocate(call->bins, sizeof *counts);
    for (uint64_t i = 0; i < call->n; i++) {
        const double number = pc_to_double(call->item, pc_get(call->items_in, call->item, i));
        if (number >= self.lower &&
            (number < self.upper || (number == self.upper && contract->includes_upper_edge))) {
            const bool exact = round_edges && subtracts_exactly(call->edge, number, self.lower);
            counts[bin_of(self, number, exact ? 0 : -slack)].as_lowest++;
            counts[bin_of(self, number, exact ? 0 : slack)].as_highest++;
        }
    }
    return counts;
}

void pc_bound_running_counts(const pc_call *call, const pc_contract *contract, uint64_t *fewest,
                             uint64_t *most) {
    candidates *counts = count_candidates(call, contract);
    for (uint64_t b = 0; b < call->bins; b++) {
        fewest[b] = counts[b].as_highest + (b > 0 ? fewest[b - 1] : 0);
        most[b] = counts[b].as_lowest + (b > 0 ? most[b - 1] : 0);
    }
    free(counts);
}

/* Bins 0 to b must hold all items that can lie no higher, and only such as can lie so low. */
void pc_validate_bins(const pc_call *call, const pc_contract *contract, pc_validation *validation) {
    const uint64_t mask = (uint64_t)pc_ones(pc_encoding_of(call->item_out).width);
    candidates *counts = count_candidates(call, contract);
    candidates so_far = {0};
    uint64_t counted = 0;
    bool right = true;
    for (uint64_t b = 0; b < call->bins; b++) {
        so_far.as_lowest += counts[b].as_lowest;
        so_far.as_highest += counts[b].as_highest;
        const uint64_t least = so_far.as_highest > counted ? so_far.as_highest - counted : 0;
        const uint64_t most = so_far.as_lowest - counted;
        const uint64_t got = (uint64_t)pc_get(call->items_out, call->item_out, b);
        uint64_t count = least + ((got - least) & mask);
        if (count < least || count > most) {
            count = got < least ? least : most;
            pc_put(validation->corrected.items_out, call->item_out, b, count);
            if (right && least < most) {
                pc_set_error(&validation->why,
                             "however the items near its edges round, that bin has from %" PRIu64
                             " to %" PRIu64 ", given the bins before it",
                             least, most);
            }
            right = false;
        }
        counted += count;
    }
    free(counts);
}

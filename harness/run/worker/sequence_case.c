/* The calls just before the last have other ops and types. All those further back have the named case's, so
 * that a counter of calls advances alike whether the subject keeps one in all or one for each type. The
 * nearest of them is the probe, which is as large as the named case. It finds the leftovers of the steps of a
 * staircase, each in another part of its range, since the other calls are too small to overwrite them. */
#include "run/worker/sequence_case.h"

#include "base/memory.h"
#include "input/digest.h"
#include "run/check/accept.h"

enum {
    PROBE_DISTANCE = 5,
    STAIR_PARTS = 32,
    SMALL_BITS = 8,    /* a small call has at most 2 to this power of items */
    MIXED_HALVINGS = 4 /* of n, for the smallest call of another op or type */
};

/* A counter of k bits repeats after 2^k calls, or after one less if it skips 0. A multiple of its period
 * does as well, so 1,024 also serves counters of fewer bits, and those that advance several times a call. */
static const struct {
    uint32_t period; /* its distance from the probe */
    uint32_t parts;  /* its size, in STAIR_PARTS of n */
} stairs[] = {{0, 32},    {63, 1},    {127, 2},   {255, 4},   {256, 6},    {511, 8},
              {1023, 18}, {1024, 28}, {4095, 29}, {4096, 30}, {65535, 31}, {65536, 32}};

typedef struct chooser {
    const pc_execution *whole;
    uint64_t random;
    uint64_t wanted_n;
    pc_case *chosen;
    pc_contract *contract;
} chooser;

static uint64_t size_at(uint64_t n, uint32_t distance, uint64_t random) {
    if (distance < PROBE_DISTANCE) {
        const uint64_t most = (n >> random % MIXED_HALVINGS) + 1;
        const uint64_t size = most - (random >> 32) % (most / 2 + 1);
        return size < n ? size : n;
    }
    for (size_t i = 0; i < PC_COUNT(stairs); i++) {
        if (distance == PROBE_DISTANCE + stairs[i].period) {
            return (n * stairs[i].parts + STAIR_PARTS - 1) / STAIR_PARTS;
        }
    }
    /* Each further bit of size is half as likely. */
    const uint32_t bits = 2 + (uint32_t)__builtin_ctzll(random | 1U << (SMALL_BITS - 2));
    const uint64_t small = 1 + (random >> 32) % (UINT64_C(1) << bits);
    return small < n ? small : n;
}

/* Only a sequence that is synchronous as a whole has the device to itself. */
static bool take(const chooser *self, pc_case candidate, uint64_t n) {
    const pc_execution *whole = self->whole;
    candidate.n.number = n;
    if (n > whole->data->shape.call.n || !candidate.grammar->settle(&candidate, NULL)) {
        return false;
    }
    pc_shape shape;
    pc_shape_of(&candidate, &shape);
    *self->chosen = candidate;
    return pc_ask_to_accept(whole->subject, &candidate, &shape, self->contract) == NULL &&
           (whole->contract.synchronous || !self->contract->synchronous);
}

/* Rounds the size to ever coarser multiples of a unit, which ends at the unit times a power of two. */
static bool take_rounded(const chooser *self, const pc_case *kind, uint64_t unit) {
    uint64_t tried = 0;
    for (uint64_t units = 2; unit > 0 && units > 1; unit *= 2) {
        units = self->wanted_n > unit ? (self->wanted_n + unit / 2) / unit : 1;
        if (units * unit != tried && take(self, *kind, units * unit)) {
            return true;
        }
        tried = units * unit;
    }
    return false;
}

/* A subject may take only whole rows or tiles, or only powers of two. `kind` has a size that it takes. */
static bool take_near_size(const chooser *self, const pc_case *kind) {
    const uint64_t n = (uint64_t)kind->n.number;
    if (take(self, *kind, self->wanted_n)) {
        return true;
    }
    const bool has_rows = kind->segments.choice != NULL && kind->segments.choice->form == PC_SUFFIXED;
    if (has_rows && take_rounded(self, kind, (uint64_t)kind->segments.number)) {
        return true;
    }
    if (take_rounded(self, kind, 1)) {
        return true;
    }
    /* Its tile divides n, and may be no power of two. */
    const uint64_t odd_part = n > 0 ? n >> __builtin_ctzll(n) : 0;
    for (uint64_t size = odd_part; size > 0 && size < n; size *= 2) {
        if (2 * size > self->wanted_n && take(self, *kind, size)) {
            return true;
        }
    }
    return take(self, *kind, n);
}

static bool take_other_op(const chooser *self, const pc_case *own_kind) {
    const pc_execution *whole = self->whole;
    size_t count = 0;
    while (pc_grammars[count] != NULL) {
        count++;
    }
    for (size_t i = 0; i < count; i++) {
        const pc_grammar *grammar = pc_grammars[(self->random % count + i) % count];
        if (grammar == own_kind->grammar || !pc_op_is_among(grammar, &whole->subject->ops) ||
            pc_op_of(grammar)->across_ranks) {
            continue;
        }
        const pc_case *plainest = pc_plainest_accepted_case(whole->thread, whole->subject, grammar);
        if (plainest == NULL) {
            continue;
        }
        pc_case kind = *plainest;
        kind.seed = own_kind->seed;
        kind.scratch_shift = own_kind->scratch_shift;
        kind.launch = own_kind->launch;
        kind.calls = own_kind->calls;
        if (pc_adapt_case(whole->subject, &kind) && take_near_size(self, &kind)) {
            return true;
        }
    }
    return false;
}

/* Another width changes the tiles and the layout of the scratch. Floats stay floats, and integers integers,
 * since contracts and known issues most often part there. */
static bool take_other_type(const chooser *self, const pc_case *own_kind) {
    const pc_parameter *parameter = NULL;
    if (!pc_find_parameter(own_kind->grammar, "type", &parameter, NULL) &&
        !pc_find_parameter(own_kind->grammar, "key", &parameter, NULL)) {
        return false;
    }
    const pc_type own = pc_case_get(own_kind, parameter).code;
    const size_t count = pc_every_count(parameter);
    for (size_t i = 0; i < count; i++) {
        const pc_choice *choice = &parameter->choices[(self->random % count + i) % count];
        pc_case kind = *own_kind;
        pc_case_put(&kind, parameter, pc_value_of(choice));
        if (pc_type_bytes(choice->code) != pc_type_bytes(own) && pc_type_bytes(choice->code) <= 8 &&
            pc_type_is_float(choice->code) == pc_type_is_float(own) &&
            pc_adapt_case(self->whole->subject, &kind) && take_near_size(self, &kind)) {
            return true;
        }
    }
    return false;
}

bool pc_choose_call(const pc_execution *whole, uint32_t distance, pc_case *chosen, pc_contract *contract) {
    if (distance == 0) {
        return false;
    }
    pc_case kind = whole->data->named;
    const uint64_t seed = (uint64_t)kind.seed.number + distance;
    kind.seed.number = seed;
    /* With a prefix of a user's file, what an earlier call left behind could be the right answer. */
    if (pc_has_file(&kind)) {
        kind.input = pc_value_of(pc_pattern_choices);
        pc_adapt_case(whole->subject, &kind);
    }
    const uint64_t random = pc_mix(pc_mix(seed) + distance);
    const chooser self = {whole, pc_mix(random), size_at(whole->data->shape.call.n, distance, random), chosen,
                          contract};
    const bool mixed = distance < PROBE_DISTANCE;
    return (mixed && distance % 2 == 1 && take_other_op(&self, &kind)) ||
           (mixed && take_other_type(&self, &kind)) || take_near_size(&self, &kind);
}

pc_name pc_name_with_calls(const pc_case *named, uint32_t calls) {
    pc_case changed = *named;
    changed.calls.number = calls;
    pc_name name;
    pc_case_print(&changed, &name);
    return name;
}

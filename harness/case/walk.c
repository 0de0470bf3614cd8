/* From a suite's places to its cases. */
#include "base/memory.h"
#include "base/text.h"
#include "case/group.h"
#include "case/suite.h"

#include <stdlib.h>

/* False if the values at this place make no valid case. */
static bool case_at(pc_walk *walk, const pc_suite_op *op, uint64_t place, pc_case *result) {
    size_t low = 0;
    size_t high = op->part_count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        if (op->parts[middle].start <= place) {
            low = middle;
        } else {
            high = middle;
        }
    }
    const pc_suite_part *part = &op->parts[low];
    walk->named = part->group == NULL;
    walk->sim_limit = 0;
    if (part->named != NULL) {
        *result = *part->named;
        return true;
    }
    if (part->group == NULL) {
        return pc_case_parse((const pc_grammar *const[]){op->grammar, NULL}, part->name, result, NULL);
    }
    uint32_t picks[PC_MOST_AXES];
    const bool valid = !walk->only_named && pc_group_case(part->group, place - part->start, picks, result);
    walk->named = valid && pc_has_file(result);
    if (!walk->named) {
        walk->sim_limit = part->group->sim_limit != 0 ? part->group->sim_limit : walk->suite->sim_limit;
    }
    return valid;
}

/* A seeded permutation of 0 to size - 1: steps that are each one-to-one on the next power of two, repeated
 * until the result is in range. */
static uint64_t shuffle(uint64_t place, uint64_t size, uint64_t seed) {
    const uint32_t bits = 64 - (uint32_t)__builtin_clzll(size);
    const uint64_t mask = (UINT64_C(1) << bits) - 1;
    do {
        uint64_t keys = seed;
        for (uint32_t round = 0; round < 4; round++) {
            place = (place * (pc_draw(&keys, UINT32_MAX) | 1) + pc_draw(&keys, UINT32_MAX)) & mask;
            place ^= place >> (bits / 2 + 1);
        }
    } while (place >= size);
    return place;
}

static bool is_wanted(const pc_walk *walk, const pc_suite_op *op) {
    return walk->wanted == NULL || walk->wanted(op->grammar, walk->context);
}

static bool next_of_op(pc_walk *walk, size_t index, pc_case *next, pc_name *name) {
    const pc_suite_op *op = &walk->suite->ops[index];
    while (is_wanted(walk, op) && walk->taken[index] < op->size) {
        const uint64_t place = walk->taken[index]++;
        if (case_at(walk, op, walk->sampled ? shuffle(place, op->size, walk->sample_seed) : place, next)) {
            pc_case_print(next, name);
            if (pc_set_add(&walk->seen, pc_hash_text(name->text, 0))) {
                return true;
            }
        }
    }
    return false;
}

bool pc_walk_next(pc_walk *walk, pc_case *next, pc_name *name) {
    const size_t op_count = walk->suite->op_count;
    if (walk->taken == NULL) {
        walk->taken = pc_allocate(op_count, sizeof *walk->taken);
    }
    for (size_t tried = 0; tried < op_count; tried++) {
        const bool found = next_of_op(walk, walk->turn, next, name);
        if (!found || walk->sampled) {
            walk->turn = (walk->turn + 1) % op_count;
        }
        if (found) {
            return true;
        }
    }
    return false;
}

void pc_walk_free(pc_walk *walk) {
    free(walk->taken);
    pc_set_free(&walk->seen);
}

double pc_walk_share(const pc_walk *walk) {
    uint64_t taken = 0;
    uint64_t places = 0;
    for (size_t o = 0; walk->taken != NULL && o < walk->suite->op_count; o++) {
        taken += walk->taken[o];
        places += is_wanted(walk, &walk->suite->ops[o]) ? walk->suite->ops[o].size : 0;
    }
    return places == 0 ? 0 : (double)taken / (double)places;
}

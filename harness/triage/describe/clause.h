/* A clause is a few conditions that every one of some failing cases meets, and few passing ones do.
 *
 * Clauses are judged by description length: the bits that it takes to state the conditions, and then to pick
 * the failing cases out of all that meet them. So a condition stays only if it rules out more than chance
 * would. */
#ifndef PC_TRIAGE_DESCRIBE_CLAUSE_H
#define PC_TRIAGE_DESCRIBE_CLAUSE_H

#include "triage/analysis/traits.h"

enum {
    PC_MOST_VALUES = 6,
    PC_MOST_CONDITIONS = 5
};

typedef enum pc_test {
    PC_ONE_OF,
    PC_NONE_OF,
    PC_REMAINDER, /* n mod `modulus` is from `low` to `high` */
    PC_NEAR,      /* n is from `low` to `high`, which lie evenly about a power of two */
    PC_BETWEEN,
    PC_EXACTLY,
    PC_AT_LEAST,
    PC_AT_MOST,
} pc_test;

typedef struct pc_condition {
    pc_test test;
    uint32_t trait;
    uint16_t codes[PC_MOST_VALUES];
    uint32_t code_count;
    uint64_t modulus;
    uint64_t low;
    uint64_t high;
    uint64_t edge; /* for a bound: the n of the failing case nearest to it */
    double bits;   /* to state it */
} pc_condition;

typedef struct pc_clause {
    pc_condition conditions[PC_MOST_CONDITIONS];
    uint32_t count;
} pc_clause;

typedef struct pc_cases {
    const pc_traits **items;
    size_t count;
} pc_cases;

/* An empty list with room for so many. The caller frees its items. */
pc_cases pc_room_for_cases(size_t count);

bool pc_meets(const pc_condition *condition, const pc_traits *traits);

/* A bit for each condition that the case does not meet. */
uint32_t pc_unmet(const pc_clause *clause, const pc_traits *traits);

/* The bits that it takes to pick `chosen` things out of `chosen + others`. */
double pc_bits_to_pick(double chosen, double others);

/* What fitting needs besides the cases. */
typedef struct pc_fitter {
    const pc_vocabulary *vocabulary;
    double doubt;  /* multiplies the bits of each condition: 1, or less to take what may be chance */
    uint64_t work; /* rises by about one for each case that is looked at */
} pc_fitter;

/* There must be a failing case. */
pc_clause pc_fit_clause(pc_fitter *fitter, pc_cases failing, pc_cases passing);

#endif

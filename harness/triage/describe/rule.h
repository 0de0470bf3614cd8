/* A rule is up to three clauses, of which every failing case meets at least one: a group may hold several
 * faults. */
#ifndef PC_TRIAGE_DESCRIBE_RULE_H
#define PC_TRIAGE_DESCRIBE_RULE_H

#include "triage/describe/clause.h"

enum {
    PC_MOST_CLAUSES = 3
};

typedef struct pc_rule {
    pc_clause clauses[PC_MOST_CLAUSES];
    uint32_t count;
    size_t failing[PC_MOST_CLAUSES]; /* the cases that meet this clause and no earlier one */
    size_t passing[PC_MOST_CLAUSES];
    double bits;
} pc_rule;

/* It looks for several clauses only while the fitter's work is below `most_work`. */
pc_rule pc_fit_rule(pc_fitter *fitter, pc_cases failing, pc_cases passing, uint64_t most_work);

#endif

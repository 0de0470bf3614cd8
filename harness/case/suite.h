/* Suite files, which say which cases to run. A suite is not expanded in memory. It numbers its cases, each
 * number being a place, and makes the case at a place on demand. */
#ifndef PC_CASE_SUITE_H
#define PC_CASE_SUITE_H

#include "base/set.h"
#include "case/case.h"

/* A run of places. It has one of three: a file's group, a named case, or only the printed name of one. */
typedef struct pc_suite_part {
    uint64_t start;
    struct pc_group *group;
    pc_case *named;
    char *name;
} pc_suite_part;

/* The places of one op. */
typedef struct pc_suite_op {
    const pc_grammar *grammar;
    pc_suite_part *parts;
    size_t part_count;
    uint64_t size;
} pc_suite_op;

/* All zeros is an empty one. */
typedef struct pc_suite {
    pc_suite_op *ops;
    size_t op_count;
    uint64_t digest;      /* of its files and named cases */
    uint64_t file_digest; /* of its file alone, as from pc_hash_file; 0 if it has none */
    bool has_files;       /* some case's input is a file */
    /* These two hold for the cases of groups. */
    bool stand_ins;     /* a subject that declines a case gets the nearest one that it accepts */
    uint64_t sim_limit; /* larger cases are skipped on sim; 0 for no limit */
} pc_suite;

/* Adds the file's cases. Free the suite whether or not that worked. */
bool pc_suite_load(pc_suite *suite, const char *path, const pc_grammar *const *grammars, pc_error *error);
void pc_suite_add_case(pc_suite *suite, const pc_case *named);
void pc_suite_free(pc_suite *suite);

/* Walks the distinct cases of the ops that `wanted` allows (NULL for all). */
typedef struct pc_walk {
    const pc_suite *suite;
    bool (*wanted)(const pc_grammar *grammar, const void *context);
    const void *context;
    /* In order, or else as a fair sample: the ops take turns, and each jumps about among its places. */
    bool sampled;
    uint64_t sample_seed;
    bool only_named; /* pass over the groups */

    bool named; /* whether the last case was given by its name or has a file, and so must be run as it is */
    uint64_t sim_limit; /* that holds for the last case; 0 for none */
    uint64_t *taken;
    size_t turn;
    pc_set seen;
} pc_walk;

bool pc_walk_next(pc_walk *walk, pc_case *next, pc_name *name);
void pc_walk_free(pc_walk *walk);

/* How much of its way the walk has gone, from 0 to 1. */
double pc_walk_share(const pc_walk *walk);

#endif

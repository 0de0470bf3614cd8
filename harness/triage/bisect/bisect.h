/* The reasoning of `bisect`. Given which builds pass a case and which fail it, this finds the upgrades that
 * changed the outcome, and whether the compiler, the headers or the flags are responsible. It runs nothing.
 */
#ifndef PC_TRIAGE_BISECT_H
#define PC_TRIAGE_BISECT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What an upgrade changes. A set of them is a mask of their bits. */
typedef enum pc_factor {
    PC_COMPILER,
    PC_HEADERS,
    PC_FLAGS,
    PC_FACTOR_COUNT,
} pc_factor;

enum {
    PC_FACTOR_SETS = 1 << PC_FACTOR_COUNT
};

typedef enum pc_showing {
    PC_UNCHECKED,
    PC_PASSES,
    PC_FAILS,
} pc_showing;

/* A module folder. It borrows its text, which is NULL where it is not known. */
typedef struct pc_build {
    const char *folder;
    const char *stated[PC_FACTOR_COUNT]; /* by the module */
    const char *asked[PC_FACTOR_COUNT];  /* of ci/build-modules */
    pc_showing showing;

    /* pc_arrange_builds sets these. A rank is 0 if nothing is known, and a newer value has a higher one. */
    size_t ranks[PC_FACTOR_COUNT];
    bool crossing; /* it only mixes the parts of others, and has no place in the order of releases */
} pc_build;

/* Two checked builds, of which one passes and one fails. */
typedef struct pc_upgrade {
    const pc_build *before;
    const pc_build *after;
} pc_upgrade;

/* Each of the last two has bit S set for each set of factors S that it holds. */
typedef struct pc_blame {
    pc_upgrade across; /* the upgrade that was taken apart: the change, or a longer one around it */
    uint32_t differing;
    uint32_t enough;  /* the least sets that make the change, if they alone are taken from the newer build */
    uint32_t missing; /* the mixtures without which the answer is not complete */
} pc_blame;

/* The builds are in release order, with crossings anywhere after the first. */
void pc_arrange_builds(pc_build *builds, size_t count);

/* Fills in fewer than `count` changes, in order, and returns how many. */
size_t pc_find_changes(const pc_build *builds, size_t count, pc_upgrade *changes);

pc_blame pc_assign_blame(const pc_build *builds, size_t count, pc_upgrade change);

#endif

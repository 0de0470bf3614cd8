/* The source lines at which the user has turned a check off. */
#ifndef PRIMCHECK_SIM_DETECT_SUPPRESSION_H
#define PRIMCHECK_SIM_DETECT_SUPPRESSION_H

#include <stdbool.h>
#include <stdint.h>

typedef struct pc_sim_line {
    const char *file;     /* NULL if the module has no line table */
    uint32_t number;      /* 0 if the compiler could not tell */
    const char *function; /* mangled or plain, or NULL */
} pc_sim_line;

/* Adds a suppression. The checks `lockstep` and `in-place` stand for narrower suppressions of `race`. Returns
 * an error's text, or NULL. */
const char *pc_sim_suppress(const char *check, const char *file, uint32_t line);

bool pc_sim_suppressed(const char *check, pc_sim_line line);

/* Gives a different bit for each check that can be suppressed, and 0 for any other. */
uint32_t pc_sim_check_bit(const char *check);

/* Rises whenever the suppressions change, so that what was concluded from them can be dropped. */
uint32_t pc_sim_suppressions_edition(void);

#endif

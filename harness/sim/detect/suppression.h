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

/* Adds a suppression. The check `lockstep` is for detect/lockstep.h. Returns an error's text, or NULL. */
const char *pc_sim_suppress(const char *check, const char *file, uint32_t line);

/* The same for each line of the file that reads `text`, apart from its indentation. `line` then counts only
 * if the file cannot be read. The worker finds this function by its name. */
__attribute__((visibility("default"))) const char *
primcheck_suppress_text(const char *check, const char *file, uint32_t line, const char *text);

/* Whether the check is suppressed at the line. If it is not, the line is remembered as the one whose
 * suppression would silence the finding that follows. */
bool pc_sim_suppressed(const char *check, pc_sim_line line);

/* Forgets that line, for a fault that the kernel could not safely run past. */
void pc_sim_forget_unsuppressed_line(void);

/* Ties that line to the finding that is being recorded, if it was asked about for the same check. */
void pc_sim_tie_line_to_finding(const char *check);

/* Lets the worker look for the faults that a first one hides. With `latest`, it suppresses the line of the
 * latest fault, and says whether it could. Without, it ends all such temporary suppressions. The worker finds
 * this function by its name; it is not part of the public interface. */
__attribute__((visibility("default"))) bool primcheck_pass_over(bool latest);

#endif

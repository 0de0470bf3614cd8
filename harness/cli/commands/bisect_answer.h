/* Prints the answer of `bisect`. ci/bisect-step reads two things in it: the first word of a folder's line,
 * and the number of runs that a pass needs. */
#ifndef PC_CLI_COMMANDS_BISECT_ANSWER_H
#define PC_CLI_COMMANDS_BISECT_ANSWER_H

#include "triage/bisect/bisect.h"
#include "triage/bisect/evidence.h"

/* Shows only the first line of `outcome`. */
void pc_print_folder(const pc_build *build, pc_status status, const char *outcome);
void pc_print_build(const pc_build *build, const pc_evidence *evidence);

/* Names the release, the folders that were stepped over, and what is responsible. */
void pc_print_change(const pc_build *builds, size_t count, pc_upgrade change);

/* Its first and its last part. `word` starts the line, as "Broken" does. */
void pc_print_release(const char *word, pc_upgrade change);
void pc_print_blame(const pc_build *builds, size_t count, pc_upgrade change);

/* `usual` ran as the user asked, and `crossed` with --jit the other way. Whether one passed and one failed.
 */
bool pc_print_jit(const pc_build *build, const pc_evidence *usual, const pc_evidence *crossed, bool jit);

/* Says how far the passes can be trusted, and returns whether they can. Some build must fail. */
bool pc_print_certainty(const pc_evidence *evidence, size_t count, const pc_effort *effort);

#endif

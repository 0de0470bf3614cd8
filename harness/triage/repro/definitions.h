/* Completes a reproducer's code with the definitions of kernels/vendor/repro/ that it uses. */
#ifndef PC_TRIAGE_REPRO_DEFINITIONS_H
#define PC_TRIAGE_REPRO_DEFINITIONS_H

#include "triage/repro/code.h"

/* Gives the whole source: the includes, among them `includes`, then the definitions, and then the code, which
 * is written for CUDA. `wishes` has words that call for further definitions. The caller frees the text. */
char *pc_complete_source(const pc_code *includes, const pc_code *code, const char *wishes, bool hip);

#endif

/* Translates inline assembly. AMD's plain loads, stores and waits become calls; all else that is meant for a
 * GPU becomes a call that does not compile. */
#ifndef PRIMCHECK_SIM_SOURCE_ASSEMBLY_H
#define PRIMCHECK_SIM_SOURCE_ASSEMBLY_H

#include "sim/source/token.h"

/* `keyword` is the statement's `asm`. */
void pc_rewrite_assembly(pc_token *keyword);

#endif

/* Clauses in words. */
#ifndef PC_TRIAGE_DESCRIBE_PHRASE_H
#define PC_TRIAGE_DESCRIBE_PHRASE_H

#include "triage/describe/clause.h"

#include <stdio.h>

/* Bounds on n become round numbers, as far as that lets in no further passing case. Where the cases leave it
 * open just where a bound lies, `caveats` is told so. */
void pc_put_clause(FILE *stream, FILE *caveats, const pc_vocabulary *vocabulary, pc_clause clause,
                   pc_cases passing);

#endif

/* Clauses in words. */
#ifndef PC_TRIAGE_PHRASE_H
#define PC_TRIAGE_PHRASE_H

#include "triage/clause.h"

#include <stdio.h>

/* With commas between the thousands. */
typedef struct pc_figure {
    char text[28];
} pc_figure;

pc_figure pc_figure_of(uint64_t number);

/* Bounds on n become round numbers, as far as that lets in no further passing case. Where the cases leave it
 * open just where a bound lies, `caveats` is told so. */
void pc_put_clause(FILE *stream, FILE *caveats, const pc_vocabulary *vocabulary, pc_clause clause,
                   pc_cases passing);

#endif

/* Takes a result's detail apart. A symptom is one of the faults that it lists: a finding of sim, a wrong
 * array, a stray write or an error. */
#ifndef PC_RESULT_SYMPTOMS_H
#define PC_RESULT_SYMPTOMS_H

#include "result/result.h"

#include <jansson.h>
#include <stddef.h>

enum {
    PC_MOST_PLACES = 4
};

/* A line of source, as a detail names it: "own/scan.h:16, from own/scan.cu:33". */
typedef struct pc_place {
    const char *text;
    int file_length;  /* "own/scan.h" */
    int length;       /* with the number of the line */
    int whole_length; /* with its callers */
    uint32_t line;
} pc_place;

/* Its texts point into the detail, and have no zero byte at their ends. */
typedef struct pc_symptom {
    char check[32];
    const char *text;
    int length;
    pc_place places[PC_MOST_PLACES];
    uint32_t place_count;
} pc_symptom;

/* Moves on to the result's next symptom, or from all zeros to its first. Returns false past the last. */
bool pc_next_symptom(const pc_result *result, pc_symptom *symptom);

/* The member of the result's `sources` for one of its places, as a new reference; or NULL. */
json_t *pc_source_at(const pc_result *result, const pc_place *place);

#endif

/* Reduces a symptom to the clues that can tie it to another: its check, its array, its lines of source, and
 * its wording without the numbers. Each clue is a hash. */
#ifndef PC_TRIAGE_ANALYSIS_CLUES_H
#define PC_TRIAGE_ANALYSIS_CLUES_H

#include "base/set.h"
#include "result/symptoms.h"

enum {
    PC_MOST_LINES = 3 * PC_MOST_PLACES,
    PC_MOST_SYMPTOMS = 32
};

typedef struct pc_clues {
    pc_symptom symptom;
    uint64_t array;                /* 0 if it names none */
    uint64_t identity;             /* the same for symptoms that differ only in numbers, such as a thread's */
    uint64_t lines[PC_MOST_LINES]; /* of its accesses and their callers */
    uint32_t line_count;           /* 0 unless it is a finding of sim */
    bool wrong_answer;

    /* Two symptoms of one subject that have a key in common show one fault. */
    uint64_t keys[1 + PC_MOST_PLACES + PC_MOST_LINES];
    uint32_t key_count;

    /* Whether it stands for a fault of its own. One that does not may only follow from an earlier symptom of
     * its result, since it has the check, the array or a line of that one. */
    bool leads;
} pc_clues;

/* Fills in up to PC_MOST_SYMPTOMS, which point into the result's detail. Returns how many. */
uint32_t pc_read_clues(const pc_result *result, pc_clues *clues);

/* The same for two results whose symptoms have the same identities. */
uint64_t pc_hash_symptoms(const pc_result *result);

/* The number of the incident in which the result is a suspect, or 0. */
uint64_t pc_incident_of(const pc_result *result);

/* For a run that is still going: whether a failure shows a fault that those in `seen` do not. It is added. */
bool pc_shows_new_fault(pc_set *seen, const pc_result *result);

uint64_t pc_hash_pair(uint64_t first, uint64_t second);
uint64_t pc_hash_part(const char *text, size_t length);

#endif

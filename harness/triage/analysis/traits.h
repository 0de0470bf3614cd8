/* Turns a case's name into its traits: a small number for its op and for each parameter, so that millions of
 * cases can be compared quickly. Only the text of the name is used, so an op, a parameter or a file that this
 * build does not have is no obstacle. */
#ifndef PC_TRIAGE_ANALYSIS_TRAITS_H
#define PC_TRIAGE_ANALYSIS_TRAITS_H

#include "base/dictionary.h"

#include <stdbool.h>

/* A trait is the op or a parameter. Those past the limit are ignored. */
enum {
    PC_TRAIT_OP,
    PC_TRAIT_N,
    PC_MOST_TRAITS = 64
};

/* A code stands for one value of one trait. */
enum {
    PC_CODE_ABSENT,
    PC_CODE_OTHER, /* any value that came after the codes ran out */
    PC_FIRST_CODE,
    PC_MOST_CODES = 4096
};

typedef struct pc_traits {
    uint64_t n;
    uint16_t codes[PC_MOST_TRAITS]; /* with the defaults filled in */
} pc_traits;

/* All zeros is an empty one. */
typedef struct pc_vocabulary {
    pc_dictionary traits;
    pc_dictionary values[PC_MOST_TRAITS];
    pc_traits *defaults; /* by the op's code */
} pc_vocabulary;

void pc_read_traits(pc_vocabulary *vocabulary, const char *case_name, pc_traits *traits);

uint32_t pc_trait_count(const pc_vocabulary *vocabulary);
uint32_t pc_code_count(const pc_vocabulary *vocabulary, uint32_t trait);
const char *pc_code_text(const pc_vocabulary *vocabulary, uint32_t trait, uint32_t code);
void pc_vocabulary_free(pc_vocabulary *vocabulary);

#endif

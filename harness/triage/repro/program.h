/* Composes a standalone program: the data, the library's call, the expected answer and a comparison. The
 * answer, and the freedom that a contract leaves, come from the op itself, so an op needs nothing here. */
#ifndef PC_TRIAGE_REPRO_PROGRAM_H
#define PC_TRIAGE_REPRO_PROGRAM_H

#include "run/check/case_data.h"
#include "triage/repro/needs.h"

/* An array on the host that the program reads from LABEL.npy. */
typedef struct pc_data_file {
    pc_item_text label;
    pc_type type;
    const void *items;
    uint64_t length;
} pc_data_file;

/* The ways to make a program shorter. */
typedef struct pc_style {
    uint32_t most_lines; /* of one list of items */
    bool skips_answer;   /* if the failure shows without it */
    bool prefers_files;  /* to generators and short checks */
} pc_style;

typedef struct pc_program {
    const pc_repro *repro;
    pc_needs needs;
    pc_case_data data;
    char *source;       /* without its banner. NULL if there is none, and needs.obstacle then says why */
    char function[128]; /* the first of the library's that it calls */
    pc_data_file *files;
    size_t file_count;
    bool compares; /* false if it has no room for an answer that its failure does not need */

    /* The rest is for the parts below. */
    pc_code inputs;   /* declares a vector STEM for each array STEM_in */
    pc_code before;   /* just before the call */
    pc_code expected; /* declares the answer */
    pc_code comparison;
    pc_style style;
    bool holds_for_any_n;
    void **owned;
    size_t owned_count;
} pc_program;

/* For a vendor's subject. `banner_lines` count towards the length that it aims for. */
void pc_compose_program(pc_program *program, const pc_repro *repro, size_t banner_lines);
void pc_program_free(pc_program *program);

/* array_names.c */

/* keys for keys_in and keys_out. */
pc_item_text pc_stem_of(const pc_array *array);

/* An expression for the array's length. */
pc_item_text pc_length_of(const pc_shape *shape, const pc_array *array);

/* vectors.c */

/* Zeroed memory that lasts as long as the program. */
void *pc_program_allocate(pc_program *program, uint64_t count, pc_type type);

/* Declares a std::vector: by its items or a rule, or else by reading a file. With `must_fit` there is no
 * file, and the result says whether that worked. */
bool pc_declare_vector(pc_program *program, pc_code *code, const char *name, pc_data_file data,
                       bool must_fit);

/* The reference's answer, or NULL if this machine has no room for it. */
const pc_call *pc_program_answer(pc_program *program);

void pc_declare_input(pc_program *program, const pc_array *array);

/* generators.c: declares the input by the rule that makes it. False if it has no short one. */
bool pc_generate_input(pc_code *code, const pc_shape *shape, const pc_array *array);

/* answer.c */
void pc_add_answer(pc_program *program);

/* rest.c: where the failure needs it, checks that the output is untouched at each `i` for which `defined` is
 * false. */
void pc_check_rest(pc_program *program, const pc_array *array, const char *defined);

/* short_checks.c: for a case whose answer is too long to list. Either it declares a vector expected_STEM for
 * each output, or it judges the outputs itself and sets `judged`. False if the op has no such check of this
 * case. */
bool pc_add_short_check(pc_program *program, bool *judged);

/* probes.c: what the op's `validate` accepts for each item of a float output, where it judges each by itself.
 */
typedef struct pc_ranges {
    void *lowest;
    void *highest;
    uint8_t *special; /* as compare_sums in checks.inc takes it */
} pc_ranges;

/* For sums. False if some item has no right value that it can find. */
bool pc_find_ranges(pc_program *program, const pc_array *array, pc_ranges *ranges);

/* For keys: the reference's, with the other sign on each zero that may have either. */
const void *pc_find_other_zeros(pc_program *program, const pc_array *array);

#endif

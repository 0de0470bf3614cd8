/* Drives the subjects of kernels/ through pc_backend, as a worker does. */
#ifndef PRIMCHECK_TESTS_SIM_FIXTURE_H
#define PRIMCHECK_TESTS_SIM_FIXTURE_H

#include "primcheck/module.h"

enum {
    FIXTURE_WORDS = 1024,
    FIXTURE_DEVICES = 2
};

typedef struct sim_fixture {
    const pc_backend *backend;
    const pc_module *module;
    char *memory;
    pc_call call;
    bool hides_faults; /* from the subjects, as for ordinary source */
} sim_fixture;

const pc_module *fixture_load(const char *path, int scope);
sim_fixture fixture_open(uint32_t device);
void fixture_close(const sim_fixture *fixture);
const pc_subject *fixture_subject(const sim_fixture *fixture, const char *name);

/* Fills the arrays with their first values again, and starts a watch on them. */
void fixture_begin(const sim_fixture *fixture, uint64_t schedule);

/* One watched run. The stream must fail exactly if there is a fault. */
pc_finding fixture_run(const sim_fixture *fixture, const char *name, uint64_t schedule);

bool fixture_output_is_input(const sim_fixture *fixture);

typedef struct fixture_expectation {
    char subject[32];
    char check[12]; /* empty for a right kernel */
    uint32_t lines; /* how many the report names */
    char words[80];
    bool note;
} fixture_expectation;

#define RIGHT(name)                                                                                          \
    { name, "", 0, "", false }
#define FAULT(name, check, lines, words)                                                                     \
    { name, check, lines, words, false }
#define NOTE(name, check, lines, words)                                                                      \
    { name, check, lines, words, true }

/* Each line that the finding names must have the comment "fault". */
void fixture_compare(const fixture_expectation *expected, const pc_finding *found);

/* With an nvcc, nvcc.c has these for the same kernels as PTX. */
sim_fixture fixture_open_ptx(void);
void fixture_try_ptx(const fixture_expectation *expected);

/* Returns what PTX shows of that subject. It skips the test if PTX cannot show it. */
const fixture_expectation *fixture_in_ptx(const fixture_expectation *expected);

/* The number of the next source line that the text names, or 0. It moves `text` past it. */
uint32_t fixture_next_line(const char **text, char file[static 64]);

#endif

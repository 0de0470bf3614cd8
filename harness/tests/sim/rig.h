/* Drives the trials of kernels/ through pc_backend, as a worker does. */
#ifndef PRIMCHECK_TESTS_SIM_RIG_H
#define PRIMCHECK_TESTS_SIM_RIG_H

#include "primcheck/module.h"

enum {
    RIG_WORDS = 1024,
    RIG_DEVICES = 2
};

typedef struct rig {
    const pc_backend *backend;
    const pc_module *trials;
    char *arena;
    pc_call call;
    bool hides_faults; /* from the trials, as for ordinary source */
} rig;

const pc_module *rig_load(const char *path, int scope);
rig rig_open(uint32_t device);
void rig_close(const rig *bench);
const pc_subject *rig_trial(const rig *bench, const char *name);

/* Makes the arrays dirty again, and starts a watch on them. */
void rig_begin(const rig *bench, uint64_t schedule);

/* One watched run. The stream must fail exactly if there is a fault. */
pc_finding rig_run(const rig *bench, const char *name, uint64_t schedule);

bool rig_output_is_input(const rig *bench);

typedef struct rig_expectation {
    char trial[32];
    char check[12]; /* empty for a right kernel */
    uint32_t lines; /* how many the report names */
    char words[80];
    bool note;
} rig_expectation;

#define RIGHT(name)                                                                                          \
    { name, "", 0, "", false }
#define FAULT(name, check, lines, words)                                                                     \
    { name, check, lines, words, false }
#define NOTE(name, check, lines, words)                                                                      \
    { name, check, lines, words, true }

/* Each line that the finding names must have the comment "fault". */
void rig_compare(const rig_expectation *expected, const pc_finding *found);

/* The number of the next source line that the text names, or 0. It moves `text` past it. */
uint32_t rig_next_line(const char **text, char file[static 64]);

#endif

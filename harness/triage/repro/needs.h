/* What a program must do to show one failure, beyond making the call and comparing its outputs. Where no
 * failure was seen, it cannot be known, and the program looks for all kinds. */
#ifndef PC_TRIAGE_REPRO_NEEDS_H
#define PC_TRIAGE_REPRO_NEEDS_H

#include "triage/repro/repro.h"

enum {
    PC_LARGEST_RUN_TWICE = 1 << 26 /* items */
};

typedef struct pc_needs {
    bool answer;  /* it must compare the outputs, however much that takes */
    bool guards;  /* a guard region on each side of each array */
    bool rest;    /* a look at the outputs past their count and between segments */
    bool inputs;  /* a look at the inputs */
    bool moats;   /* unmapped addresses around each array */
    bool signals; /* a time limit, and a handler for crashes */
    bool stream;
    bool graph;
    bool crowd;
    bool retries;     /* it goes on for as many seconds as its argument says */
    uint32_t seconds; /* without an argument */

    const char *blind_spot; /* why it may pass although the fault is there, or NULL */
    const char *obstacle;   /* why no program can show this failure, or NULL */
} pc_needs;

pc_needs pc_needs_of(const pc_repro *repro);

#endif

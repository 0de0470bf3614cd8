/* Finds out whether a launcher, such as mpiexec or srun, started this process as one rank of a job. It goes
 * by the variables that the launcher leaves in the environment. */
#ifndef PC_RUN_PROCESS_LAUNCHER_H
#define PC_RUN_PROCESS_LAUNCHER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct pc_launch {
    uint32_t rank;
    uint32_t count;    /* 0 without a launcher */
    bool maybe_more;   /* the launcher gives no count, so `count` is the least that makes a job */
    char variable[64]; /* the one that gives the rank */
} pc_launch;

pc_launch pc_find_launch(void);

#endif

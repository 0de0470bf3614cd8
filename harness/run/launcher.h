/* Whether mpiexec or srun started this process, by what they leave in its environment. */
#ifndef PC_RUN_LAUNCHER_H
#define PC_RUN_LAUNCHER_H

#include <stdint.h>

typedef struct pc_launch {
    uint32_t rank;
    uint32_t count; /* 0 without a launcher */
} pc_launch;

pc_launch pc_find_launch(void);

#endif

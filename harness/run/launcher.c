#include "run/launcher.h"

#include "base/memory.h"

#include <stdlib.h>

/* An mpiexec inside a Slurm job comes first. A lone task of srun is often a shell or ctest, which starts many
 * runs, and MPI can start only once in it. */
static const struct {
    const char *rank;
    const char *count;
    uint32_t fewest;
} launchers[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", 1},
    {"PMI_RANK", "PMI_SIZE", 2},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", 2},
};

pc_launch pc_find_launch(void) {
    for (size_t i = 0; i < PC_COUNT(launchers); i++) {
        const char *rank = getenv(launchers[i].rank);
        const char *count = getenv(launchers[i].count);
        if (rank != NULL && count != NULL && strtoul(count, NULL, 10) >= launchers[i].fewest) {
            return (pc_launch){(uint32_t)strtoul(rank, NULL, 10), (uint32_t)strtoul(count, NULL, 10)};
        }
    }
    return (pc_launch){0};
}

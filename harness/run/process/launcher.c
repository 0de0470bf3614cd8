#include "run/process/launcher.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct launcher {
    const char *rank;
    const char *count; /* NULL if it gives none */
    uint32_t fewest;
} launcher;

/* A launcher comes before any scheduler that it may run under. A lone task of a scheduler is often a shell or
 * ctest, which starts many runs, and MPI can start only once in it. */
static const launcher launchers[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", 1},
    {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE", 2}, /* MVAPICH */
    {"PMI_RANK", "PMI_SIZE", 2},                       /* MPICH, Intel MPI */
    {"JSM_NAMESPACE_RANK", "JSM_NAMESPACE_SIZE", 2},   /* jsrun */
    {"FLUX_TASK_RANK", "FLUX_JOB_SIZE", 2},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", 2},
    {"RANK", "WORLD_SIZE", 2}, /* torchrun */
    {"PMIX_RANK", NULL, 2},
    {"PALS_RANKID", NULL, 2}, /* Cray's mpiexec */
    {"ALPS_APP_PE", NULL, 2}, /* Cray's aprun */
    {"PMI_ID", NULL, 2},      /* MPICH, when it talks through a port */
};

/* Any other launcher shows by two variables that start alike and end in these, as ACME_RANK and ACME_SIZE. */
static const char *const rank_endings[] = {"RANK", "RANKID", "RANK_ID", "PROCID", "PROC_ID"};
static const char *const count_endings[] = {"SIZE",   "WORLD_SIZE", "NRANKS",    "RANKS",  "NUM_RANKS",
                                            "NPROCS", "NP",         "NUM_PROCS", "NTASKS", "NUM_TASKS"};

static bool read_number(const char *variable, uint32_t *number) {
    const char *text = variable != NULL ? getenv(variable) : NULL;
    if (text == NULL || !isdigit((unsigned char)text[0])) {
        return false;
    }
    char *end = NULL;
    const uint64_t value = strtoull(text, &end, 10);
    *number = (uint32_t)value;
    return *end == '\0' && value < INT32_MAX;
}

/* Whether both variables hold numbers that fit together. */
static bool read_pair(const char *rank, const char *count, pc_launch *launch) {
    *launch = (pc_launch){0};
    snprintf(launch->variable, sizeof launch->variable, "%s", rank);
    return read_number(rank, &launch->rank) && read_number(count, &launch->count) &&
           launch->rank < launch->count;
}

static bool is_known(const char *rank) {
    for (size_t i = 0; i < PC_COUNT(launchers); i++) {
        if (strcmp(rank, launchers[i].rank) == 0) {
            return true;
        }
    }
    return false;
}

/* `setting` is NAME=VALUE. A batch script is no rank, though it has SLURM_PROCID and SLURM_NTASKS. */
static bool read_unknown_pair(const char *setting, const char *rank_ending, pc_launch *launch) {
    const int stem = (int)strcspn(setting, "=") - (int)strlen(rank_ending);
    if (stem < 0 || strncmp(setting + stem, rank_ending, strlen(rank_ending)) != 0) {
        return false;
    }
    char *rank = pc_format("%.*s%s", stem, setting, rank_ending);
    bool found = false;
    for (size_t i = 0; !found && !is_known(rank) && i < PC_COUNT(count_endings); i++) {
        char *count = pc_format("%.*s%s", stem, setting, count_endings[i]);
        found = read_pair(rank, count, launch) && launch->count > 1;
        free(count);
    }
    free(rank);
    return found;
}

/* Such a pair may count only the ranks on this machine, so the count that MPI gives decides. */
static bool find_unknown(pc_launch *launch) {
    for (char **setting = environ; *setting != NULL; setting++) {
        for (size_t i = 0; i < PC_COUNT(rank_endings); i++) {
            if (read_unknown_pair(*setting, rank_endings[i], launch)) {
                launch->maybe_more = true;
                return true;
            }
        }
    }
    return false;
}

/* Any rank but 0 must be one of several. Rank 0 is taken to be so under a launcher that never gives a count,
 * unless another launcher says that the task is `alone`. */
static bool read_rank_only(const launcher *self, bool alone, pc_launch *launch) {
    uint32_t rank = 0;
    if (!read_number(self->rank, &rank) || (rank == 0 && (alone || self->count != NULL))) {
        return false;
    }
    *launch =
        (pc_launch){.rank = rank, .count = rank < self->fewest ? self->fewest : rank + 1, .maybe_more = true};
    snprintf(launch->variable, sizeof launch->variable, "%s", self->rank);
    return true;
}

pc_launch pc_find_launch(void) {
    pc_launch launch;
    bool alone = false;
    for (size_t i = 0; i < PC_COUNT(launchers); i++) {
        if (read_pair(launchers[i].rank, launchers[i].count, &launch)) {
            if (launch.count >= launchers[i].fewest) {
                return launch;
            }
            alone = true;
        }
    }
    for (size_t i = 0; i < PC_COUNT(launchers); i++) {
        if (read_rank_only(&launchers[i], alone, &launch)) {
            return launch;
        }
    }
    return find_unknown(&launch) ? launch : (pc_launch){0};
}

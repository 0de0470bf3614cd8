#include "cli/rank.h"

#include "cli/selection.h"
#include "run/identity.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

pc_exit pc_take_part(pc_prepared *self, pc_exit prepared, pc_error *error) {
    pc_plan *plan = &self->plan;
    const bool launched = plan->shard.count == 0 && pc_find_launch().count > 0;
    if (prepared != PC_EXIT_PASSED) {
        self->fleet.launch = launched ? pc_find_launch() : (pc_launch){0};
        /* The other ranks may have GPUs, so the job must not pass for skipped. */
        return prepared == PC_EXIT_NO_DEVICE && self->fleet.launch.count > 1 ? PC_EXIT_BROKEN : prepared;
    }
    plan->identity = pc_identify(plan);
    char *network = pc_home_path("lib/primcheck/mpi/network.mpi.so");
    const bool ok = !launched || pc_fleet_join(&self->fleet, plan, network, error);
    free(network);
    /* Rank 0 now has the devices of all. */
    if (launched && ok) {
        json_decref(plan->identity);
        plan->identity = pc_identify(plan);
    }
    return ok ? PC_EXIT_PASSED : PC_EXIT_BROKEN;
}

pc_exit pc_follow(pc_plan *plan, pc_error *error) {
    json_t *summary = NULL;
    plan->about = json_object();
    pc_run(plan, &summary, error);
    const json_t *problems = json_object_get(summary, "problems");
    const bool broken = summary == NULL || plan->fleet->broken;
    if (json_array_size(problems) > 0) {
        pc_set_error(error, "%s", json_string_value(json_array_get(problems, json_array_size(problems) - 1)));
        pc_prefix_error(error, "rank %" PRIu32, plan->fleet->launch.rank);
    }
    /* Open MPI kills all ranks as soon as one that it has interrupted ends, and rank 0 has yet to write. */
    if (*plan->interrupted) {
        sleep(1);
    }
    json_decref(summary);
    json_decref(plan->about);
    return broken ? PC_EXIT_BROKEN : PC_EXIT_PASSED;
}

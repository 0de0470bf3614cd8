#include "cli/setup/rank.h"

#include "base/clock.h"
#include "base/json.h"
#include "cli/setup/selection.h"
#include "report/report.h"
#include "run/record/devices.h"
#include "run/record/identity.h"
#include "run/supervisor/supervisor.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

pc_exit pc_take_part(pc_prepared *self, pc_exit prepared, pc_error *error) {
    pc_plan *plan = &self->plan;
    const bool launched = plan->selection.shard.count == 0 && pc_find_launch().count > 0;
    if (prepared != PC_EXIT_PASSED) {
        self->coordinator.launch = launched ? pc_find_launch() : (pc_launch){0};
        /* The other ranks may have GPUs, so the job must not pass for skipped. */
        return prepared == PC_EXIT_NO_DEVICE && self->coordinator.launch.count > 1 ? PC_EXIT_BROKEN
                                                                                   : prepared;
    }
    plan->output.identity = pc_identify(plan);
    if (!launched) {
        return PC_EXIT_PASSED;
    }
    char *network = pc_home_path("lib/primcheck/mpi/network.mpi.so");
    const bool joined = pc_coordinator_join(&self->coordinator, plan, network, error);
    free(network);
    if (!joined) {
        return PC_EXIT_BROKEN;
    }
    /* Rank 0 now has the devices of all ranks. */
    json_decref(plan->output.identity);
    plan->output.identity = pc_identify(plan);
    return PC_EXIT_PASSED;
}

/* On another machine, the same path may lead to another job's folder. */
static bool is_of_this_job(const json_t *run, const pc_plan *plan) {
    const pc_device_record *own = &plan->coordinator->assignment.devices.items[0];
    pc_devices devices = pc_devices_from_json(json_object_get(run, "devices"));
    const pc_device_record *entry = pc_find_device(&devices, own->index);
    const bool has_own =
        entry != NULL && entry->rank_count > 0 && pc_sharing_key(entry, true) == pc_sharing_key(own, true);
    pc_devices_free(&devices);
    return has_own &&
           pc_identity_difference(json_object_get(run, "identity"), plan->output.identity, false) == NULL;
}

/* A wrapper's final report comes after MPI has ended, when it can no longer be sent to rank 0. So this rank
 * waits until rank 0 has left the folder, and adds it there itself. */
static void amend_folder(const pc_plan *plan, const char *out, const pc_error *problem) {
    json_t *run = pc_read_run(out, NULL);
    const bool reachable = is_of_this_job(run, plan);
    json_decref(run);
    const double deadline = pc_seconds() + 2 * PC_EXIT_SECONDS;
    for (bool claimed = false; reachable && !claimed && !*plan->interrupted && pc_seconds() < deadline;) {
        usleep(50000);
        pc_folder folder;
        claimed = pc_folder_claim(&folder, out, NULL);
        run = claimed ? pc_read_run(out, NULL) : NULL;
        if (run != NULL) {
            json_array_append_new(json_object_get(run, "problems"), pc_json_printable(problem->text));
            json_object_update_new(run, json_pack("{s:b, s:b, s:i}", "finished", false, "doubtful", true,
                                                  "exit_code", PC_EXIT_BROKEN));
            pc_folder_describe(&folder, run, NULL);
            pc_report_folder(out, (pc_report_options){.program = program_invocation_name}, NULL);
        }
        json_decref(run);
        pc_folder_close(&folder);
    }
}

pc_exit pc_follow(pc_plan *plan, pc_error *error) {
    const char *out = plan->output.folder;
    plan->output.folder = NULL;
    json_t *summary = NULL;
    plan->output.about = json_object();
    pc_run(plan, &summary, error);
    const json_t *problems = json_object_get(summary, "problems");
    const bool broken = summary == NULL || plan->coordinator->broken;
    if (json_array_size(problems) > 0) {
        pc_set_error(error, "%s", json_string_value(json_array_get(problems, json_array_size(problems) - 1)));
        pc_prefix_error(error, "rank %" PRIu32, plan->coordinator->launch.rank);
    }
    if (broken && plan->method.wrap != NULL && plan->coordinator->collectives_up) {
        amend_folder(plan, out, error);
    }
    /* Open MPI kills all ranks as soon as one that it has interrupted ends, and rank 0 has yet to write. */
    if (*plan->interrupted) {
        sleep(1);
    }
    json_decref(summary);
    json_decref(plan->output.about);
    return broken ? PC_EXIT_BROKEN : PC_EXIT_PASSED;
}

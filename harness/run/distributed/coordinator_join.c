/* The start of a job. Each rank tells rank 0 its run's identity and the devices that it sees. Rank 0 checks
 * the identities, and answers each rank with the devices to use. */
#include "base/clock.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "ops/op.h"
#include "result/line.h"
#include "run/distributed/coordinator.h"
#include "run/loader/hardware.h"
#include "run/process/wrapper.h"
#include "run/record/identity.h"
#include "run/worker/relay.h"

#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    LEAST_PATIENCE_SECONDS = 5, /* a supervisor is silent while it waits for a worker to end */
    KEYS_A_MESSAGE = 4096
};

static json_t *await_message(const pc_coordinator *coordinator, const pc_plan *plan, uint32_t *from,
                             pc_error *error) {
    const double deadline = pc_seconds() + PC_START_SECONDS;
    json_t *message = NULL;
    bool closed = false;
    while (message == NULL && !closed && !*plan->interrupted && pc_seconds() < deadline) {
        poll(&(struct pollfd){.fd = coordinator->relay.socket, .events = POLLIN}, 1, 50);
        message = pc_receive_message(coordinator->relay.socket, from, &closed);
    }
    if (message == NULL) {
        pc_set_error(error, closed ? "MPI did not start" : "not all ranks came");
    }
    return message;
}

/* Each rank of a launcher that MPI cannot talk to would take itself for the whole job. */
static bool adopt_world(pc_launch *launch, const json_t *world, pc_error *error) {
    if (json_object_get(world, "error") != NULL) {
        return PC_FAIL(error, "MPI does not load: %s", pc_json_text(world, "error"));
    }
    const uint64_t count = pc_json_count(world, "count");
    if (count < launch->count || (count > launch->count && !launch->maybe_more)) {
        return PC_FAIL(
            error,
            "the launcher started %s%" PRIu32 " ranks, but MPI sees %" PRIu64
            "; use the mpiexec of the MPI that primcheck was built with, or srun --mpi=pmix, or give "
            "each task its own --shard and --out",
            launch->maybe_more ? "what may be " : "", launch->count, count);
    }
    launch->rank = (uint32_t)pc_json_count(world, "rank");
    launch->count = (uint32_t)count;
    return true;
}

static bool start_relay(pc_coordinator *coordinator, const pc_plan *plan, const char *network,
                        pc_error *error) {
    if (access(network, F_OK) != 0) {
        return PC_FAIL(
            error, "this primcheck was built without MPI; give each task its own --shard, and merge them");
    }
    const pc_setup setup = {
        .role = PC_ROLE_RELAY, .network_module = network, .jit = plan->method.jit, .wrap = plan->method.wrap};
    if (!pc_process_start(&coordinator->relay, &setup, error)) {
        return false;
    }
    uint32_t from = 0;
    json_t *first = await_message(coordinator, plan, &from, error);
    const bool ok = first != NULL && adopt_world(&coordinator->launch, first, error);
    pc_error printed;
    if (!ok &&
        pc_take_output(coordinator->relay.output, &coordinator->relay.status->output_taken, &printed)) {
        pc_append(error->text, sizeof error->text, "\n%s", printed.text);
    }
    setsockopt(coordinator->relay.socket, SOL_SOCKET, SO_SNDTIMEO,
               &(struct timeval){.tv_sec = (time_t)coordinator->patience}, sizeof(struct timeval));
    json_decref(first);
    return ok;
}

static bool hear_rank(pc_coordinator *coordinator, const pc_plan *plan, pc_rank_devices *ranks,
                      pc_error *error) {
    uint32_t from = 0;
    json_t *message = await_message(coordinator, plan, &from, error);
    if (message == NULL) {
        return false;
    }
    ranks[from].visible = pc_devices_from_json(json_object_get(message, "devices"));
    ranks[from].numbers = json_incref(json_object_get(message, "numbers"));
    const char *difference =
        pc_identity_difference(plan->output.identity, json_object_get(message, "identity"), false);
    json_decref(message);
    if (difference != NULL) {
        return PC_FAIL(error, "rank %" PRIu32 " has %s", from, difference);
    }
    snprintf(coordinator->members[from].host, sizeof coordinator->members[from].host, "%s",
             ranks[from].visible.items[0].host);
    return true;
}

static bool assign_devices(pc_coordinator *coordinator, pc_plan *plan, pc_rank_devices *ranks,
                           pc_error *error) {
    const uint32_t count = coordinator->launch.count;
    for (uint32_t heard = 1; heard < count; heard++) {
        if (!hear_rank(coordinator, plan, ranks, error)) {
            return false;
        }
    }
    const bool collective_only = (plan->selection.ops & ~pc_ops_across_ranks()) == 0;
    pc_devices_free(&plan->devices);
    plan->devices = pc_place_ranks(ranks, count, plan->selection.every_device, collective_only);
    for (size_t d = 0; plan->method.samples > 0 && d < plan->devices.count; d++) {
        if (plan->devices.items[d].rank_count > 1) {
            return PC_FAIL(error,
                           "ranks that share a GPU would spoil each other's times; start one for each");
        }
    }
    for (uint32_t rank = 1; rank < count; rank++) {
        json_t *message = pc_assignment_to_json(&ranks[rank].assignment);
        pc_send_message(coordinator->relay.socket, rank, message, 0);
        json_decref(message);
    }
    coordinator->assignment = ranks[0].assignment;
    ranks[0].assignment = (pc_assignment){0};
    return true;
}

static bool join_as_leader(pc_coordinator *coordinator, pc_plan *plan, pc_error *error) {
    pc_rank_devices *ranks = pc_allocate(coordinator->launch.count, sizeof *ranks);
    ranks[0].visible = pc_devices_copy(&plan->devices);
    ranks[0].numbers = pc_visible_numbers(plan->inventory->backend);
    const bool ok = assign_devices(coordinator, plan, ranks, error);
    for (uint32_t rank = 0; rank < coordinator->launch.count; rank++) {
        pc_rank_devices_free(&ranks[rank]);
    }
    free(ranks);
    return ok;
}

/* If the message cannot go, rank 0 is lost, and its silence ends the run. */
static void forward_result(const pc_result *result, void *context) {
    pc_coordinator *coordinator = context;
    json_t *line = pc_result_to_json(result);
    json_object_set_new(line, "seconds", json_real(result->seconds));
    if (!coordinator->broken) {
        coordinator->broken = !pc_send_message(coordinator->relay.socket, 0, line, 0);
    }
    json_decref(line);
}

static bool join_as_member(pc_coordinator *coordinator, pc_plan *plan, pc_error *error) {
    json_t *message = json_pack("{s:O, s:o, s:o}", "identity", plan->output.identity, "devices",
                                pc_devices_to_json(&plan->devices), "numbers",
                                pc_visible_numbers(plan->inventory->backend));
    uint32_t from = 0;
    pc_send_message(coordinator->relay.socket, 0, message, 0);
    json_decref(message);
    json_t *answer = await_message(coordinator, plan, &from, error);
    if (answer == NULL) {
        return false;
    }
    coordinator->assignment = pc_assignment_from_json(answer);
    json_decref(answer);
    plan->output.observer = (pc_observer){forward_result, NULL, coordinator};
    return true;
}

bool pc_coordinator_join(pc_coordinator *coordinator, pc_plan *plan, const char *network, pc_error *error) {
    const double limit = pc_time_limit(plan, 0);
    *coordinator =
        (pc_coordinator){.launch = pc_find_launch(),
                         .patience = limit > LEAST_PATIENCE_SECONDS ? limit : LEAST_PATIENCE_SECONDS};
    plan->coordinator = coordinator;
    if (!start_relay(coordinator, plan, network, error)) {
        coordinator->broken = true;
        return PC_FAIL_IN(error, "rank %" PRIu32 ", going by %s", coordinator->launch.rank,
                          coordinator->launch.variable);
    }
    coordinator->members = pc_allocate(coordinator->launch.count, sizeof *coordinator->members);
    plan->launch = coordinator->launch;
    const bool joined = coordinator->launch.rank == 0 ? join_as_leader(coordinator, plan, error)
                                                      : join_as_member(coordinator, plan, error);
    if (!joined) {
        coordinator->broken = true;
        return PC_FAIL_IN(error, "rank %" PRIu32, coordinator->launch.rank);
    }
    for (uint32_t rank = 0; rank < coordinator->launch.count; rank++) {
        coordinator->members[rank].heard = pc_seconds();
    }
    return true;
}

static void tell_all(const pc_coordinator *coordinator, json_t *message) {
    for (uint32_t rank = 1; rank < coordinator->launch.count; rank++) {
        pc_send_message(coordinator->relay.socket, rank, message, 0);
    }
    json_decref(message);
}

static void tell_done(const pc_coordinator *coordinator, const pc_recorder *recorder) {
    json_t *keys = json_array();
    for (size_t slot = 0; slot < recorder->done.capacity; slot++) {
        if (recorder->done.slots[slot] != 0) {
            json_array_append_new(keys, json_integer((json_int_t)recorder->done.slots[slot]));
        }
        if (json_array_size(keys) == KEYS_A_MESSAGE) {
            tell_all(coordinator, json_pack("{s:o}", "done", keys));
            keys = json_array();
        }
    }
    tell_all(coordinator, json_pack("{s:o, s:f}", "done", keys, "seconds", recorder->earlier_seconds));
}

static bool hear_done(const pc_coordinator *coordinator, pc_recorder *recorder, pc_error *error) {
    bool last = false;
    uint32_t from = 0;
    for (json_t *message = NULL;
         !last && (message = await_message(coordinator, recorder->plan, &from, error)) != NULL;
         json_decref(message)) {
        const json_t *keys = json_object_get(message, "done");
        for (size_t i = 0; i < json_array_size(keys); i++) {
            pc_set_add(&recorder->done, (uint64_t)json_integer_value(json_array_get(keys, i)));
        }
        last = json_object_get(message, "seconds") != NULL;
        recorder->earlier_seconds = json_number_value(json_object_get(message, "seconds"));
    }
    return last;
}

void pc_coordinator_begin(pc_coordinator *coordinator, pc_recorder *recorder) {
    pc_error error;
    if (coordinator->launch.rank == 0) {
        tell_done(coordinator, recorder);
    } else if (!hear_done(coordinator, recorder, &error)) {
        pc_recorder_complain(recorder, "rank 0 did not begin");
        coordinator->broken = recorder->halted = true;
    }
}

void pc_coordinator_leave(pc_coordinator *coordinator) {
    if (coordinator->relay.id != 0) {
        pc_error how;
        pc_process_end(&coordinator->relay,
                       coordinator->dismissed && !coordinator->broken ? PC_EXIT_SECONDS : 0, &how);
        pc_process_close(&coordinator->relay);
    }
    pc_assignment_free(&coordinator->assignment);
    free(coordinator->members);
}

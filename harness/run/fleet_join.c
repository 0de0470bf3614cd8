/* The roll call: each rank says what it would run and which devices it sees, and rank 0 places it. */
#include "base/clock.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "ops/op.h"
#include "result/line.h"
#include "run/courier.h"
#include "run/fleet.h"
#include "run/hardware.h"
#include "run/identity.h"
#include "run/placement.h"
#include "run/seat.h"
#include "run/wrapper.h"

#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

/* A supervisor is silent while it waits for a worker to end. */
enum {
    LEAST_PATIENCE_SECONDS = 5,
    KEYS_A_LETTER = 4096
};

static json_t *await_letter(const pc_fleet *fleet, const pc_plan *plan, uint32_t *from, pc_error *error) {
    const double deadline = pc_seconds() + PC_START_SECONDS;
    json_t *letter = NULL;
    bool closed = false;
    while (letter == NULL && !closed && !*plan->interrupted && pc_seconds() < deadline) {
        poll(&(struct pollfd){.fd = fleet->courier.socket, .events = POLLIN}, 1, 50);
        letter = pc_take_letter(fleet->courier.socket, from, &closed);
    }
    pc_set_error(letter == NULL ? error : NULL, closed ? "MPI did not start" : "not all ranks came");
    return letter;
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

static bool start_courier(pc_fleet *fleet, const pc_plan *plan, const char *network, pc_error *error) {
    if (access(network, F_OK) != 0) {
        return PC_FAIL(
            error, "this primcheck was built without MPI; give each task its own --shard, and merge them");
    }
    json_t *setup = json_pack("{s:o, s:b, s:s*}", "network", pc_json_printable(network), "jit", plan->jit,
                              "wrap", plan->wrap);
    uint32_t from = 0;
    json_t *first =
        pc_process_start(&fleet->courier, setup, error) ? await_letter(fleet, plan, &from, error) : NULL;
    const bool ok = first != NULL && adopt_world(&fleet->launch, first, error);
    pc_error printed;
    if (!ok && fleet->courier.id != 0 &&
        pc_take_output(fleet->courier.output, &fleet->courier.board->output_taken, &printed)) {
        pc_append(error->text, sizeof error->text, "\n%s", printed.text);
    }
    setsockopt(fleet->courier.socket, SOL_SOCKET, SO_SNDTIMEO,
               &(struct timeval){.tv_sec = (time_t)fleet->patience}, sizeof(struct timeval));
    json_decref(first);
    json_decref(setup);
    return ok;
}

static bool hear_rank(pc_fleet *fleet, const pc_plan *plan, json_t *visible, json_t *numbers,
                      pc_error *error) {
    uint32_t from = 0;
    json_t *letter = await_letter(fleet, plan, &from, error);
    const char *difference =
        pc_identity_difference(plan->identity, json_object_get(letter, "identity"), false);
    const bool ok =
        letter != NULL && (difference == NULL || PC_FAIL(error, "rank %" PRIu32 " has %s", from, difference));
    if (ok) {
        json_t *devices = json_object_get(letter, "devices");
        json_array_set(visible, from, devices);
        json_array_set(numbers, from, json_object_get(letter, "numbers"));
        snprintf(fleet->members[from].host, sizeof fleet->members[from].host, "%s",
                 pc_json_text(json_array_get(devices, 0), "host"));
    }
    json_decref(letter);
    return ok;
}

static bool has_no_shared_device(const json_t *devices, pc_error *error) {
    bool shared = false;
    for (size_t d = 0; d < json_array_size(devices); d++) {
        shared |= json_array_size(json_object_get(json_array_get(devices, d), "ranks")) > 1;
    }
    return !shared ||
           PC_FAIL(error, "ranks that share a GPU would spoil each other's times; start one for each");
}

static bool call_roll(pc_fleet *fleet, pc_plan *plan, pc_error *error) {
    json_t *visible = json_array();
    json_t *numbers = json_array();
    for (uint32_t rank = 0; rank < fleet->launch.count; rank++) {
        json_array_append(visible, plan->devices);
        json_array_append_new(numbers, pc_visible_numbers(plan->inventory->backend));
    }
    bool ok = true;
    for (uint32_t heard = 1; ok && heard < fleet->launch.count; heard++) {
        ok = hear_rank(fleet, plan, visible, numbers, error);
    }
    pc_mark_partitions_of_ranks(visible, numbers);
    json_decref(numbers);
    json_decref(plan->devices);
    plan->devices = json_array();
    json_t *placed =
        pc_place_ranks(visible, plan->every_device, (plan->ops & ~pc_ops_across_ranks()) == 0, plan->devices);
    ok = ok && (plan->samples == 0 || has_no_shared_device(plan->devices, error));
    for (uint32_t rank = 1; ok && rank < fleet->launch.count; rank++) {
        pc_post_letter(fleet->courier.socket, rank, json_array_get(placed, rank), 0);
    }
    fleet->own_devices = json_incref(json_array_get(placed, 0));
    json_decref(placed);
    json_decref(visible);
    return ok;
}

/* If the letter cannot go, rank 0 is lost, and its silence ends the run. */
static void forward_result(const pc_result *result, void *context) {
    pc_fleet *fleet = context;
    json_t *line = pc_result_to_json(result);
    fleet->broken = fleet->broken || !pc_post_letter(fleet->courier.socket, 0, line, 0);
    json_decref(line);
}

static bool answer_roll(pc_fleet *fleet, pc_plan *plan, pc_error *error) {
    json_t *letter = json_pack("{s:O, s:O, s:o}", "identity", plan->identity, "devices", plan->devices,
                               "numbers", pc_visible_numbers(plan->inventory->backend));
    uint32_t from = 0;
    pc_post_letter(fleet->courier.socket, 0, letter, 0);
    json_decref(letter);
    fleet->own_devices = await_letter(fleet, plan, &from, error);
    plan->observer = (pc_observer){forward_result, NULL, fleet};
    return fleet->own_devices != NULL;
}

bool pc_fleet_join(pc_fleet *fleet, pc_plan *plan, const char *network, pc_error *error) {
    const double limit = pc_time_limit(plan, 0);
    *fleet = (pc_fleet){.launch = pc_find_launch(),
                        .patience = limit > LEAST_PATIENCE_SECONDS ? limit : LEAST_PATIENCE_SECONDS};
    plan->fleet = fleet;
    if (!start_courier(fleet, plan, network, error)) {
        fleet->broken = true;
        return PC_FAIL_IN(error, "rank %" PRIu32 ", going by %s", fleet->launch.rank, fleet->launch.variable);
    }
    fleet->members = pc_allocate(fleet->launch.count, sizeof *fleet->members);
    fleet->broken = !(fleet->launch.rank == 0 ? call_roll : answer_roll)(fleet, plan, error);
    for (uint32_t rank = 0; rank < fleet->launch.count; rank++) {
        fleet->members[rank].heard = pc_seconds();
    }
    return !fleet->broken || PC_FAIL_IN(error, "rank %" PRIu32, fleet->launch.rank);
}

static void tell_all(const pc_fleet *fleet, json_t *letter) {
    for (uint32_t rank = 1; rank < fleet->launch.count; rank++) {
        pc_post_letter(fleet->courier.socket, rank, letter, 0);
    }
    json_decref(letter);
}

static void tell_done(const pc_fleet *fleet, const pc_ledger *ledger) {
    json_t *keys = json_array();
    for (size_t slot = 0; slot < ledger->done.capacity; slot++) {
        if (ledger->done.slots[slot] != 0) {
            json_array_append_new(keys, json_integer((json_int_t)ledger->done.slots[slot]));
        }
        if (json_array_size(keys) == KEYS_A_LETTER) {
            tell_all(fleet, json_pack("{s:o}", "done", keys));
            keys = json_array();
        }
    }
    tell_all(fleet, json_pack("{s:o, s:f}", "done", keys, "seconds", ledger->earlier_seconds));
}

static bool hear_done(const pc_fleet *fleet, pc_ledger *ledger, pc_error *error) {
    bool last = false;
    uint32_t from = 0;
    for (json_t *letter = NULL; !last && (letter = await_letter(fleet, ledger->plan, &from, error)) != NULL;
         json_decref(letter)) {
        const json_t *keys = json_object_get(letter, "done");
        for (size_t i = 0; i < json_array_size(keys); i++) {
            pc_set_add(&ledger->done, (uint64_t)json_integer_value(json_array_get(keys, i)));
        }
        last = json_object_get(letter, "seconds") != NULL;
        ledger->earlier_seconds = json_number_value(json_object_get(letter, "seconds"));
    }
    return last;
}

void pc_fleet_begin(pc_fleet *fleet, pc_ledger *ledger) {
    pc_error error;
    if (fleet->launch.rank == 0) {
        tell_done(fleet, ledger);
    } else if (!hear_done(fleet, ledger, &error)) {
        pc_ledger_complain(ledger, "rank 0 did not begin");
        fleet->broken = ledger->halted = true;
    }
}

void pc_fleet_leave(pc_fleet *fleet) {
    if (fleet->courier.id != 0) {
        pc_error how;
        pc_process_end(&fleet->courier, fleet->dismissed && !fleet->broken ? PC_EXIT_SECONDS : 0, &how);
        pc_process_close(&fleet->courier);
    }
    json_decref(fleet->own_devices);
    free(fleet->members);
}

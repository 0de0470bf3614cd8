#include "run/distributed/placement.h"

#include "base/json.h"
#include "base/memory.h"
#include "run/record/devices.h"

#include <stdlib.h>

json_t *pc_assignment_to_json(const pc_assignment *assignment) {
    json_t *shares = json_array();
    for (size_t d = 0; d < assignment->devices.count; d++) {
        const pc_share share = assignment->shares[d];
        json_array_append_new(shares, json_pack("{s:I, s:I}", "index", (json_int_t)share.index, "count",
                                                (json_int_t)share.count));
    }
    return json_pack("{s:o, s:o}", "devices", pc_devices_to_json(&assignment->devices), "shares", shares);
}

pc_assignment pc_assignment_from_json(const json_t *message) {
    pc_assignment assignment = {.devices = pc_devices_from_json(json_object_get(message, "devices"))};
    assignment.shares = pc_allocate(assignment.devices.count, sizeof *assignment.shares);
    for (size_t d = 0; d < assignment.devices.count; d++) {
        const json_t *share = json_array_get(json_object_get(message, "shares"), d);
        assignment.shares[d] =
            (pc_share){(uint32_t)pc_json_count(share, "index"), (uint32_t)pc_json_count(share, "count")};
    }
    return assignment;
}

void pc_assignment_free(pc_assignment *assignment) {
    pc_devices_free(&assignment->devices);
    free(assignment->shares);
}

void pc_rank_devices_free(pc_rank_devices *rank) {
    pc_devices_free(&rank->visible);
    json_decref(rank->numbers);
    pc_assignment_free(&rank->assignment);
}

/* Whether some rank shows that the device's address belongs to more than one. `number` is the device's number
 * on its whole machine, or NULL. */
static bool shares_address(const pc_device_record *device, const json_t *number, const pc_rank_devices *ranks,
                           uint32_t count) {
    const uint64_t address = pc_address_key(device);
    for (const pc_rank_devices *rank = ranks; rank < ranks + count; rank++) {
        for (size_t d = 0; d < rank->visible.count; d++) {
            const pc_device_record *other = &rank->visible.items[d];
            const json_t *other_number = json_array_get(rank->numbers, pc_local_index(other));
            const bool differs = number != NULL && other_number != NULL && !json_equal(number, other_number);
            if ((differs || other->has_partition) && pc_address_key(other) == address) {
                return true;
            }
        }
    }
    return false;
}

/* A rank that sees only one partition of a GPU cannot tell by itself that it is one. */
static void mark_partitions(pc_rank_devices *ranks, uint32_t count) {
    for (pc_rank_devices *rank = ranks; rank < ranks + count; rank++) {
        for (size_t d = 0; d < rank->visible.count; d++) {
            pc_device_record *device = &rank->visible.items[d];
            const json_t *number = json_array_get(rank->numbers, pc_local_index(device));
            if (pc_has_address(device) && !device->has_partition &&
                shares_address(device, number, ranks, count)) {
                pc_mark_partition(device, rank->numbers);
            }
        }
    }
}

/* Returns the device's record among those that are used. */
static pc_device_record *assign(pc_devices *used, const pc_device_record *device, uint32_t rank,
                                pc_assignment *assignment) {
    pc_device_record *entry = pc_enrol_device(used, device);
    pc_device_add_rank(entry, rank);
    pc_device_record *own = pc_devices_add(&assignment->devices, device);
    own->has_local_index = true;
    own->local_index = device->index;
    own->index = entry->index;
    return entry;
}

static size_t count_ranks_on(const pc_devices *used, const pc_device_record *device) {
    const pc_device_record *entry = pc_find_same_device(used, device);
    return entry != NULL ? entry->rank_count : 0;
}

static const pc_device_record *find_least_used(const pc_devices *used, const pc_devices *choices) {
    const pc_device_record *best = &choices->items[0];
    for (size_t d = 1; d < choices->count; d++) {
        if (count_ranks_on(used, &choices->items[d]) < count_ranks_on(used, best)) {
            best = &choices->items[d];
        }
    }
    return best;
}

/* Whether any of the devices shares its cases with this one. */
static bool has_sharer(const pc_devices *devices, const pc_device_record *device, bool every_device) {
    for (size_t i = 0; i < devices->count; i++) {
        if (pc_sharing_key(&devices->items[i], every_device) == pc_sharing_key(device, every_device)) {
            return true;
        }
    }
    return false;
}

static void divide_cases(pc_rank_devices *ranks, uint32_t count, bool every_device) {
    for (uint32_t rank = 0; rank < count; rank++) {
        pc_assignment *own = &ranks[rank].assignment;
        own->shares = pc_allocate(own->devices.count, sizeof *own->shares);
        for (size_t d = 0; d < own->devices.count; d++) {
            for (uint32_t other = 0; other < count; other++) {
                if (has_sharer(&ranks[other].assignment.devices, &own->devices.items[d], every_device)) {
                    own->shares[d].index += other < rank;
                    own->shares[d].count++;
                }
            }
        }
    }
}

pc_devices pc_place_ranks(pc_rank_devices *ranks, uint32_t count, bool every_device, bool collective_only) {
    mark_partitions(ranks, count);
    pc_devices used = {0};
    for (uint32_t rank = 0; rank < count; rank++) {
        const pc_device_record *device = find_least_used(&used, &ranks[rank].visible);
        assign(&used, device, rank, &ranks[rank].assignment)->in_collective = true;
    }
    /* A device that must run the cases, and has no rank yet, goes to the first rank that sees it. */
    for (uint32_t rank = 0; !collective_only && rank < count; rank++) {
        for (size_t d = 0; d < ranks[rank].visible.count; d++) {
            const pc_device_record *device = &ranks[rank].visible.items[d];
            if (!has_sharer(&used, device, every_device)) {
                assign(&used, device, rank, &ranks[rank].assignment);
            }
        }
    }
    divide_cases(ranks, count, every_device);
    return used;
}

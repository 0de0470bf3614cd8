#include "run/record/placement.h"

#include "base/json.h"
#include "base/text.h"

uint64_t pc_stored_local_index(const json_t *device) {
    return pc_json_count(device, json_object_get(device, "local_index") != NULL ? "local_index" : "index");
}

static bool has_address(const json_t *device) {
    return pc_json_text(device, "uuid")[0] != '\0' || pc_json_text(device, "pci")[0] != '\0';
}

/* A scheduler may show each rank its own GPU as number 0, so the number decides only where nothing else can.
 */
static uint64_t address_key(const json_t *device) {
    const uint64_t number = has_address(device) ? 0 : pc_stored_local_index(device);
    return pc_hash_text(
        pc_json_text(device, "host"),
        pc_hash_text(pc_json_text(device, "pci"), pc_hash_text(pc_json_text(device, "uuid"), number)));
}

static uint64_t device_key(const json_t *device) {
    return address_key(device) + pc_json_count(device, "partition");
}

/* Different chips can have one name, such as "AMD Radeon Graphics". */
uint64_t pc_sharing_key(const json_t *device, bool every_device) {
    if (every_device) {
        return device_key(device);
    }
    return pc_hash_text(pc_json_text(device, "model"), pc_hash_text(pc_json_text(device, "architecture"),
                                                                    pc_json_count(device, "wave_size")));
}

static void mark_partition(json_t *device, const json_t *numbers) {
    json_t *number = json_array_get(numbers, pc_stored_local_index(device));
    json_object_set(device, "partition", number != NULL ? number : json_object_get(device, "index"));
}

void pc_mark_partitions(const json_t *devices, const json_t *numbers) {
    const size_t count = json_array_size(devices);
    for (size_t d = 0; d < count; d++) {
        json_t *device = json_array_get(devices, d);
        for (size_t other = 0; other < count; other++) {
            if (other != d && address_key(json_array_get(devices, other)) == address_key(device)) {
                mark_partition(device, json_array_size(numbers) >= count ? numbers : NULL);
            }
        }
    }
}

/* Whether some rank shows that the device's address belongs to more than one. */
static bool shares_address(const json_t *device, const json_t *number, const json_t *visible,
                           const json_t *numbers) {
    const uint64_t address = address_key(device);
    for (size_t rank = 0; rank < json_array_size(visible); rank++) {
        for (size_t d = 0; d < json_array_size(json_array_get(visible, rank)); d++) {
            const json_t *other = json_array_get(json_array_get(visible, rank), d);
            const json_t *other_number =
                json_array_get(json_array_get(numbers, rank), pc_stored_local_index(other));
            const bool differs = number != NULL && other_number != NULL && !json_equal(number, other_number);
            if ((differs || json_object_get(other, "partition") != NULL) && address_key(other) == address) {
                return true;
            }
        }
    }
    return false;
}

void pc_mark_partitions_of_ranks(const json_t *visible, const json_t *numbers) {
    for (size_t rank = 0; rank < json_array_size(visible); rank++) {
        const json_t *own = json_array_get(numbers, rank);
        for (size_t d = 0; d < json_array_size(json_array_get(visible, rank)); d++) {
            json_t *device = json_array_get(json_array_get(visible, rank), d);
            if (has_address(device) && json_object_get(device, "partition") == NULL &&
                shares_address(device, json_array_get(own, pc_stored_local_index(device)), visible,
                               numbers)) {
                mark_partition(device, own);
            }
        }
    }
}

/* From the end, where a merge of many machines has the devices of the shard in hand. */
static json_t *find_device(const json_t *devices, const json_t *device) {
    const uint64_t key = device_key(device);
    for (size_t i = json_array_size(devices); i-- > 0;) {
        if (device_key(json_array_get(devices, i)) == key) {
            return json_array_get(devices, i);
        }
    }
    return NULL;
}

json_t *pc_enrol_device(json_t *devices, const json_t *device) {
    json_t *entry = find_device(devices, device);
    if (entry != NULL) {
        return entry;
    }
    uint64_t next = 0;
    bool taken = false;
    for (size_t i = 0; i < json_array_size(devices); i++) {
        const uint64_t index = pc_json_count(json_array_get(devices, i), "index");
        next = index >= next ? index + 1 : next;
        taken |= index == pc_json_count(device, "index");
    }
    entry = json_deep_copy(device);
    if (taken) {
        json_object_set_new(entry, "local_index", json_integer((json_int_t)pc_stored_local_index(device)));
        json_object_set_new(entry, "index", json_integer((json_int_t)next));
    }
    json_array_append_new(devices, entry);
    return entry;
}

static void take(json_t *devices, const json_t *device, size_t rank, json_t *taken) {
    json_t *entry = pc_enrol_device(devices, device);
    if (json_object_get(entry, "ranks") == NULL) {
        json_object_set_new(entry, "ranks", json_array());
    }
    json_array_append_new(json_object_get(entry, "ranks"), json_integer((json_int_t)rank));
    json_t *own = json_deep_copy(device);
    json_object_set(own, "local_index", json_object_get(device, "index"));
    json_object_set(own, "index", json_object_get(entry, "index"));
    json_array_append_new(taken, own);
}

static size_t takers(const json_t *devices, const json_t *device) {
    return json_array_size(json_object_get(find_device(devices, device), "ranks"));
}

static bool has_like(const json_t *devices, const json_t *device, bool every_device) {
    bool found = false;
    for (size_t i = 0; !found && i < json_array_size(devices); i++) {
        found =
            pc_sharing_key(json_array_get(devices, i), every_device) == pc_sharing_key(device, every_device);
    }
    return found;
}

static void divide_cases(const json_t *placed, bool every_device) {
    for (size_t rank = 0; rank < json_array_size(placed); rank++) {
        for (size_t d = 0; d < json_array_size(json_array_get(placed, rank)); d++) {
            json_t *device = json_array_get(json_array_get(placed, rank), d);
            json_int_t share = 0;
            json_int_t shares = 0;
            for (size_t other = 0; other < json_array_size(placed); other++) {
                const bool shared = has_like(json_array_get(placed, other), device, every_device);
                share += shared && other < rank;
                shares += shared;
            }
            json_object_update_new(device, json_pack("{s:I, s:I}", "share", share, "shares", shares));
        }
    }
}

json_t *pc_place_ranks(const json_t *visible, bool every_device, bool collective_only, json_t *devices) {
    json_t *placed = json_array();
    for (size_t rank = 0; rank < json_array_size(visible); rank++) {
        const json_t *choices = json_array_get(visible, rank);
        const json_t *least_used = json_array_get(choices, 0);
        for (size_t d = 1; d < json_array_size(choices); d++) {
            const json_t *device = json_array_get(choices, d);
            least_used = takers(devices, device) < takers(devices, least_used) ? device : least_used;
        }
        json_array_append_new(placed, json_array());
        take(devices, least_used, rank, json_array_get(placed, rank));
        json_object_set_new(find_device(devices, least_used), "in_team", json_true());
    }
    /* A device that must meet the cases, and has no rank yet, goes to the first that sees it. */
    for (size_t rank = 0; !collective_only && rank < json_array_size(visible); rank++) {
        for (size_t d = 0; d < json_array_size(json_array_get(visible, rank)); d++) {
            const json_t *device = json_array_get(json_array_get(visible, rank), d);
            if (!has_like(devices, device, every_device)) {
                take(devices, device, rank, json_array_get(placed, rank));
            }
        }
    }
    divide_cases(placed, every_device);
    return placed;
}

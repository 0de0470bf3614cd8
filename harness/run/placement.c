#include "run/placement.h"

#include "base/json.h"

#include <string.h>

static bool same_text(const json_t *a, const json_t *b, const char *key) {
    return strcmp(pc_json_text(a, key), pc_json_text(b, key)) == 0;
}

uint64_t pc_local_index(const json_t *device) {
    return pc_json_count(device, json_object_get(device, "local_index") != NULL ? "local_index" : "index");
}

/* A scheduler may show each rank its own GPU as number 0, so the UUID decides where there is one. */
static bool is_same_device(const json_t *a, const json_t *b) {
    return same_text(a, b, "host") && same_text(a, b, "uuid") && same_text(a, b, "pci") &&
           (pc_json_text(a, "uuid")[0] != '\0' || pc_local_index(a) == pc_local_index(b));
}

bool pc_share_cases(const json_t *a, const json_t *b, bool every_device) {
    return every_device
               ? is_same_device(a, b)
               : same_text(a, b, "model") && pc_json_count(a, "wave_size") == pc_json_count(b, "wave_size");
}

static json_t *find_device(const json_t *devices, const json_t *device) {
    for (size_t i = 0; i < json_array_size(devices); i++) {
        if (is_same_device(json_array_get(devices, i), device)) {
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
        json_object_set_new(entry, "local_index", json_integer((json_int_t)pc_local_index(device)));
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
        found = pc_share_cases(json_array_get(devices, i), device, every_device);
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

json_t *pc_place_ranks(const json_t *visible, bool every_device, json_t *devices) {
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
    }
    /* A device that must meet the cases, and has no rank yet, goes to the first that sees it. */
    for (size_t rank = 0; rank < json_array_size(visible); rank++) {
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

#include "run/record/devices.h"

#include "base/text.h"

bool pc_has_address(const pc_device_record *device) {
    return device->uuid[0] != '\0' || device->pci[0] != '\0';
}

/* A scheduler may show each rank its own GPU as number 0, so the number counts only if there is no address.
 */
uint64_t pc_address_key(const pc_device_record *device) {
    const uint64_t number = pc_has_address(device) ? 0 : pc_local_index(device);
    return pc_hash_text(device->host, pc_hash_text(device->pci, pc_hash_text(device->uuid, number)));
}

static uint64_t device_key(const pc_device_record *device) {
    return pc_address_key(device) + device->partition;
}

/* Different chips can have one name, such as "AMD Radeon Graphics". */
uint64_t pc_sharing_key(const pc_device_record *device, bool every_device) {
    if (every_device) {
        return device_key(device);
    }
    return pc_hash_text(device->model, pc_hash_text(device->architecture, device->wave_size));
}

void pc_mark_partition(pc_device_record *device, const json_t *numbers) {
    const json_t *number = json_array_get(numbers, pc_local_index(device));
    device->has_partition = true;
    device->partition = number != NULL ? (uint64_t)json_integer_value(number) : device->index;
}

void pc_mark_partitions(pc_devices *devices, const json_t *numbers) {
    for (size_t d = 0; d < devices->count; d++) {
        pc_device_record *device = &devices->items[d];
        for (size_t other = 0; other < devices->count; other++) {
            if (other != d && pc_address_key(&devices->items[other]) == pc_address_key(device)) {
                pc_mark_partition(device, json_array_size(numbers) >= devices->count ? numbers : NULL);
            }
        }
    }
}

/* It searches from the end, where a merge of many machines has the devices of the current shard. */
pc_device_record *pc_find_same_device(const pc_devices *devices, const pc_device_record *device) {
    const uint64_t key = device_key(device);
    for (size_t i = devices->count; i-- > 0;) {
        if (device_key(&devices->items[i]) == key) {
            return &devices->items[i];
        }
    }
    return NULL;
}

pc_device_record *pc_enrol_device(pc_devices *devices, const pc_device_record *device) {
    pc_device_record *known = pc_find_same_device(devices, device);
    if (known != NULL) {
        return known;
    }
    pc_device_record entry = *device;
    if (pc_find_device(devices, device->index) != NULL) {
        entry.has_local_index = true;
        entry.local_index = pc_local_index(device);
        for (size_t i = 0; i < devices->count; i++) {
            if (devices->items[i].index >= entry.index) {
                entry.index = devices->items[i].index + 1;
            }
        }
    }
    return pc_devices_add(devices, &entry);
}

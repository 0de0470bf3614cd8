/* Tells devices apart. A run may gather the devices of several processes and machines in one list, and each
 * process numbers its own from 0, so a device is known by its address and not by its number. */
#ifndef PC_RUN_RECORD_DEVICES_H
#define PC_RUN_RECORD_DEVICES_H

#include "result/records.h"

/* Whether it has a UUID or a PCI address. */
bool pc_has_address(const pc_device_record *device);

/* A hash of its host and its address. Partitions of one GPU may have the same. */
uint64_t pc_address_key(const pc_device_record *device);

/* Devices with the same key share their cases, so that only one of them runs each. */
uint64_t pc_sharing_key(const pc_device_record *device, bool every_device);

/* Gives the device a `partition`, which is its number on the whole machine. `numbers` is from
 * pc_visible_numbers, or NULL. */
void pc_mark_partition(pc_device_record *device, const json_t *numbers);

/* Does that for each device of one process that has the same address as another. */
void pc_mark_partitions(pc_devices *devices, const json_t *numbers);

/* The list's record of the same physical device, or NULL. */
pc_device_record *pc_find_same_device(const pc_devices *devices, const pc_device_record *device);

/* The same, but it adds a device that is new. That keeps its index if the index is free. Otherwise it gets
 * the next free one, and its `local_index` has the old. */
pc_device_record *pc_enrol_device(pc_devices *devices, const pc_device_record *device);

#endif

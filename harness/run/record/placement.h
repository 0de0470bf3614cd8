/* The devices of several processes, which may be on several machines, in one list. */
#ifndef PC_RUN_RECORD_PLACEMENT_H
#define PC_RUN_RECORD_PLACEMENT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* Partitions of one GPU may report the same UUID and PCI address. This gives each such device, of all that
 * one process lists, a `partition`: its number on the whole machine. `numbers` is from pc_visible_numbers. */
void pc_mark_partitions(const json_t *devices, const json_t *numbers);

/* The same for partitions of which each rank sees only one. Both arrays have an item for each rank. */
void pc_mark_partitions_of_ranks(const json_t *visible, const json_t *numbers);

/* The list's entry for this device, added if it is new. It keeps its index if that is free; otherwise its
 * `local_index` has it. */
json_t *pc_enrol_device(json_t *devices, const json_t *device);

/* The number that --device takes on the device's machine. */
uint64_t pc_stored_local_index(const json_t *device);

/* Devices with one key share their cases. */
uint64_t pc_sharing_key(const json_t *device, bool every_device);

/* `visible` has an array of devices for each rank. Gives each rank's array of those that it is to use, with
 * their `share` and `shares` of the cases, and enrols them in `devices`, with their `ranks`. The first of
 * each is `in_team`, and under `collective_only` there is no other. */
json_t *pc_place_ranks(const json_t *visible, bool every_device, bool collective_only, json_t *devices);

#endif

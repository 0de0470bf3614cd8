/* Decides which devices each rank of a job uses, and which share of the cases it runs on each. */
#ifndef PC_RUN_DISTRIBUTED_PLACEMENT_H
#define PC_RUN_DISTRIBUTED_PLACEMENT_H

#include "result/records.h"
#include "run/record/shard.h"

/* The devices that one rank is to use. It uses the first for the ops across ranks. */
typedef struct pc_assignment {
    pc_devices devices;
    pc_share *shares; /* one for each device */
} pc_assignment;

json_t *pc_assignment_to_json(const pc_assignment *assignment);
pc_assignment pc_assignment_from_json(const json_t *message);
void pc_assignment_free(pc_assignment *assignment);

typedef struct pc_rank_devices {
    pc_devices visible; /* never empty */
    json_t *numbers;    /* from that rank's pc_visible_numbers */
    pc_assignment assignment;
} pc_rank_devices;

/* Sets each rank's assignment, and returns a new list of all devices that some rank uses. Under
 * `collective_only`, each rank gets just one device. */
pc_devices pc_place_ranks(pc_rank_devices *ranks, uint32_t count, bool every_device, bool collective_only);

/* Frees what the rank points to. */
void pc_rank_devices_free(pc_rank_devices *rank);

#endif

/* Chooses the devices that a plan uses, among those of the backend's inventory. */
#ifndef PC_CLI_SETUP_DEVICES_H
#define PC_CLI_SETUP_DEVICES_H

#include "cli/setup/options.h"
#include "run/record/plan.h"

/* Sets the devices of a plan that has its subjects: those of --device, or else all that it has use for. */
bool pc_choose_devices(const pc_options *options, pc_plan *plan, pc_error *error);

/* So that two benchmarks time each case on the same card. Under `every_device` all stay. */
void pc_keep_first_of_each_model(pc_plan *plan);

#endif

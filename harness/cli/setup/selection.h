/* Applies the options that choose what to work on: --suite, --case, --op, --backend, --modules, --subject and
 * --device. */
#ifndef PC_CLI_SETUP_SELECTION_H
#define PC_CLI_SETUP_SELECTION_H

#include "case/suite.h"
#include "cli/setup/options.h"
#include "result/known.h"
#include "run/loader/inventory.h"

/* A path below the folder that holds bin/primcheck. The caller frees it. */
char *pc_home_path(const char *relative);

/* --golden, or the built-in folder. The caller frees it. */
char *pc_golden_folder(const pc_options *options);

/* A built-in suite by its name, or a file. Both open the cases' data files. Free the suite whether or not
 * they worked. */
bool pc_load_named_suite(pc_suite *suite, const char *name, pc_error *error);
bool pc_select_cases(const pc_options *options, pc_suite *suite, pc_error *error);

/* Says how each data file was read, unless that has been said. Under a launcher only rank 0 prints. */
void pc_print_readings(void);

/* pc_op_code bits: those of --op, or all. */
bool pc_select_ops(const pc_options *options, uint32_t *ops, pc_error *error);
uint32_t pc_ops_in(const pc_suite *suite);

/* Sets NULL if --backend was not given. */
bool pc_select_backend(const pc_options *options, const char **backend, pc_error *error);

/* Looks in the folders of --modules. Free the inventory only if this worked. */
bool pc_select_inventory(const pc_options *options, const char *backend, pc_inventory *inventory,
                         pc_error *error);

/* Each --subject must match one of these. */
bool pc_check_subjects(const pc_options *options, const pc_subjects *subjects, pc_error *error);

/* Nor may a --subject or an --op have dropped out on the way to these. */
bool pc_check_all_used(const pc_options *options, const pc_subjects *subjects, uint32_t ops, pc_error *error);

/* A new list of those that --subject matches and that do any of `ops`. */
pc_subjects pc_select_subjects(const pc_options *options, const pc_subjects *subjects, uint32_t ops);

/* Adds those of --device, or else all, to an empty list. */
bool pc_select_devices(const pc_options *options, const pc_inventory *inventory, pc_devices *selected,
                       pc_error *error);

uint32_t pc_ops_done_by(const pc_subjects *subjects);

/* The built-in known issues, and those of --known. Free the list whether or not that worked. */
bool pc_select_known(const pc_options *options, pc_known *known, pc_error *error);

#endif

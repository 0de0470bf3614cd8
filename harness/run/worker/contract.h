/* Asks a subject for its contract on a case, which takes no device. A worker does the asking, since a module
 * stays loaded for good and may crash. */
#ifndef PC_RUN_WORKER_CONTRACT_H
#define PC_RUN_WORKER_CONTRACT_H

#include "case/case.h"
#include "primcheck/subject.h"
#include "run/loader/inventory.h"
#include "run/process/setup.h"

/* Starts such a worker for one of the inventory's subjects. Fails, with the reason, if it declines the case.
 */
bool pc_fetch_contract(const pc_inventory *inventory, const pc_subject_record *subject, const pc_case *named,
                       pc_contract *contract, pc_error *error);

/* The worker's side. The setup has one module and one subject. */
void pc_send_contract(const pc_setup *setup);

#endif

#ifndef PC_RUN_RESUME_H
#define PC_RUN_RESUME_H

#include "run/ledger.h"

/* Takes up the run in the ledger's folder, which it has claimed. A refusal leaves the folder as it was. */
bool pc_resume(pc_ledger *ledger, pc_error *error);

#endif

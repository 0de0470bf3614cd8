/* Shows the supervisor the whole paths of the source files that sim's findings name. */
#ifndef PC_RUN_WORKER_SOURCE_FILES_H
#define PC_RUN_WORKER_SOURCE_FILES_H

#include "run/process/protocol.h"

/* Once the backend is loaded. With any other backend it does nothing. */
void pc_show_source_files(pc_worker_status *status);

#endif

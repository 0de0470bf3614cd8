/* Tells the supervisor the whole paths of the source files that sim's findings name. */
#ifndef PC_RUN_WORKER_SOURCE_FILES_H
#define PC_RUN_WORKER_SOURCE_FILES_H

#include <stdint.h>

/* Once the backend is loaded. With any other backend it does nothing. */
void pc_watch_source_files(void);

/* Before a subject's result: sends the files that were named since the last call. */
void pc_send_source_files(uint32_t subject);

#endif

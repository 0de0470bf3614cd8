/* Copies the source lines around sim's findings into their results. A report then needs no source file, and
 * shows the lines as they were during the run. */
#ifndef PC_RUN_RECORD_SOURCES_H
#define PC_RUN_RECORD_SOURCES_H

#include "base/dictionary.h"
#include "run/process/protocol.h"

/* Adds the files that a worker's findings have named to those that the run knows. */
void pc_learn_source_files(pc_dictionary *files, const pc_worker_status *status);

/* The text for a result's `sources`, which the caller frees. NULL if it names no line of a file that can be
 * read. `module` is the path of the subject's. */
char *pc_quote_sources(const pc_dictionary *files, uint32_t subject, const char *module,
                       const pc_result *result);

#endif

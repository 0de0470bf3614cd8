/* Copies the source lines around sim's findings into their results. A report then needs no source file, and
 * shows the lines as they were during the run. */
#ifndef PC_RUN_RECORD_SOURCES_H
#define PC_RUN_RECORD_SOURCES_H

#include "base/dictionary.h"
#include "result/result.h"

/* Adds a file that one of a subject's findings has named to those that the run knows. */
void pc_add_source_file(pc_dictionary *files, uint32_t subject, const char *path);

/* The text for a result's `sources`, which the caller frees. NULL if it names no line of a file that can be
 * read. `module` is the path of the subject's. */
char *pc_quote_sources(const pc_dictionary *files, uint32_t subject, const char *module,
                       const pc_result *result);

#endif

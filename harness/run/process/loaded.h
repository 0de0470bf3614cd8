/* Tells which shared libraries this process has loaded, and takes their digests. */
#ifndef PC_RUN_PROCESS_LOADED_H
#define PC_RUN_PROCESS_LOADED_H

#include <stdbool.h>
#include <stdint.h>

/* Of a library's bytes; of its build id and size, if it is large and has one. 0 if it cannot be read. */
uint64_t pc_digest_library(const char *path);

typedef void (*pc_library_visitor)(const char *path, uint64_t digest, void *context);

/* From here on, pc_look_for_libraries calls `visit`, and so does dlclose, for a library that is about to go.
 */
void pc_watch_libraries(pc_library_visitor visit, void *context);

/* Visits each library that is new, or whose file has changed. Unless it is `thorough`, it costs next to
 * nothing while none has been loaded since the last look. Any thread may call it. */
void pc_look_for_libraries(bool thorough);

#endif

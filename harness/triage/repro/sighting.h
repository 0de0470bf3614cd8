/* What was seen of a failure, as text that is fit to send: without home folders, the host's name or the path
 * of the user's data. Each function gives a new string. */
#ifndef PC_TRIAGE_REPRO_SIGHTING_H
#define PC_TRIAGE_REPRO_SIGHTING_H

#include "triage/repro/repro.h"

/* Any text from a module, a tool or the user. */
char *pc_shareable(const pc_repro *repro, const char *text);

char *pc_shareable_case(const pc_case *named);

/* The outcome's detail, or why the case could not be run. */
char *pc_shareable_detail(const pc_repro *repro);

/* "CUB 3.0.1", or the subject's name if it has no library. */
char *pc_library_text(const pc_repro *repro);

/* A sentence that says where it failed, or that it did not. One that ends with a colon introduces the detail.
 */
char *pc_sighting_text(const pc_repro *repro);

/* The shell line that builds and runs the program in this file. */
char *pc_build_line(const pc_repro *repro, const char *file);

#endif

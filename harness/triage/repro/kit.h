/* Copies what a kit needs to run its case on another machine. */
#ifndef PC_TRIAGE_REPRO_KIT_H
#define PC_TRIAGE_REPRO_KIT_H

#include "triage/repro/repro.h"

/* Fills PC_KIT_FOLDER in `folder`, and appends each file's path from `folder` on to the array `files`. */
bool pc_copy_kit(const pc_kit *kit, const char *folder, json_t *files, pc_error *error);

/* The lines of repro.sh that follow its banner. The caller frees them. */
char *pc_kit_script(const pc_kit *kit);

#endif

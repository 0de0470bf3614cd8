/* Withdraws an older pass from the folder of a run, a merge or a qualification as soon as the command starts.
 * Otherwise a command that fails early, or is killed, would leave that pass to be taken for its own. A folder
 * that is new, in use or not primcheck's is left for the command itself to take or refuse. */
#ifndef PC_CLI_SETUP_RETRACT_H
#define PC_CLI_SETUP_RETRACT_H

#include "result/folder.h"

#define PC_NOT_BEGUN "it has not begun"

/* To be called before anything that may fail or take time. A finished run is moved aside, and `blank`, which
 * this takes over, becomes the folder's record. An unfinished one stays until the command has really begun,
 * so that it can still be resumed. With `resume`, a pass is copied aside and marked as not begun, and any
 * other run stays as it is. */
void pc_retract(const char *out, const pc_record *record, bool resume, json_t *blank);

/* For a run that does begin afresh. */
void pc_set_unfinished_aside(const char *out);

/* Gives a folder that is still marked as not begun the reason, and reports that show it. */
void pc_explain_no_start(const char *out, const pc_record *record, const char *program, pc_exit exit_code,
                         const char *reason);

#endif

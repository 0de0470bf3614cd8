/* Moves the run or the qualification in a folder into a subfolder, to make room for the next. There is one
 * subfolder for each way of ending, so that a run only ever takes the place of one that ended as it did.
 * docs/results.md has the rule.
 *
 * The caller has claimed the folder. `notices`, which may be NULL, is told where things went. */
#ifndef PC_RESULT_ASIDE_H
#define PC_RESULT_ASIDE_H

#include "result/reader.h"

/* Leaves the folder with no results and no reports. A record with no results stays. */
bool pc_set_aside(const char *folder, const pc_record *record, FILE *notices, pc_error *error);

/* For a run that is to be resumed: only its reports leave the folder. */
bool pc_copy_aside(const char *folder, const pc_record *record, FILE *notices, pc_error *error);

/* Withdraws each junit.xml of the run, of its parts and of what was set aside, since CI finds them by name.
 */
bool pc_withdraw_junit(const char *folder, FILE *notices, pc_error *error);

bool pc_has_set_aside(const char *folder, const pc_record *record);

/* Whether the path is one of the subfolders. */
bool pc_is_set_aside_in(const char *folder, const char *path);

/* Whether the folder has results of a run or a qualification that did not finish. */
bool pc_holds_unfinished(const char *folder);

#endif

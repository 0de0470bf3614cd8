/* Tells the files that primcheck wrote from those that the user made or edited. Each folder has a list of the
 * digests of what was written there. A file that the list lacks, or that no longer has its digest, is the
 * user's; so where a list is lost or cannot be written, nothing gets replaced. */
#ifndef PC_BASE_WRITTEN_H
#define PC_BASE_WRITTEN_H

#include "base/error.h"

#include <stdio.h>

/* Names that start so are primcheck's own, in any folder. */
#define PC_OWN_PREFIX ".primcheck-"

bool pc_is_own_name(const char *name);

/* Enters the file, as it is now, in its folder's list. */
void pc_note_written(const char *folder, const char *name);

/* Whether the name is free, or that of a regular file which is as primcheck wrote it. */
bool pc_may_write(const char *folder, const char *name, pc_error *error);

/* Moves a file or a folder, if there is one, together with its entry in the list. */
bool pc_move_written(const char *from, const char *to, const char *name, pc_error *error);

/* Renames a file or a folder to NAME.kept-N, with the first N that is free. Gives the new path, which the
 * caller frees, or NULL. */
char *pc_keep(const char *folder, const char *name, pc_error *error);

/* Calls pc_keep if the file is the user's, and says so on `notices`, which may be NULL. */
bool pc_make_way(const char *folder, const char *name, FILE *notices, pc_error *error);

/* Frees the name: keeps a user's file as pc_make_way does, and removes a file that primcheck wrote. */
bool pc_withdraw(const char *folder, const char *name, FILE *notices, pc_error *error);

#endif

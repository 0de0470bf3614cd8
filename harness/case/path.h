/* Reads and prints the path in input=@FILE. Only case/ includes this. */
#ifndef PC_CASE_PATH_H
#define PC_CASE_PATH_H

#include "case/case.h"

/* Makes the input the file that the text after '@' names. The text is used up. */
bool pc_read_path(pc_case *self, char *text, pc_error *error);

/* Appends '@' and the path, with %XX for each byte that a name or a shell would not take as it stands. */
void pc_append_path(const char *path, pc_name *name);

#endif

/* Writes an array as a NumPy .npy file, so that users can load a case's data in their own tools. */
#ifndef PC_RESULT_NPY_H
#define PC_RESULT_NPY_H

#include "base/error.h"
#include "primcheck/call.h"

/* Writes FOLDER/STEM.npy. NumPy has no bf16, which goes as its bits, and no u128, which goes as two halves.
 */
bool pc_write_npy(const char *folder, const char *stem, pc_type type, const void *items, uint64_t length,
                  pc_error *error);

/* Whether that would spare the user's files, for a command to ask before it does any work. */
bool pc_may_write_npy(const char *folder, const char *stem, pc_error *error);

#endif

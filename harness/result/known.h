/* Known issues: failures that a library is expected to have. docs/checks.md has the format. */
#ifndef PC_RESULT_KNOWN_H
#define PC_RESULT_KNOWN_H

#include "case/case.h"
#include "result/faults.h"
#include "result/result.h"

/* What an entry may depend on, besides the result. */
typedef struct pc_setting {
    const char *version; /* of the subject's library */
    const char *architecture;
    const char *driver;
    const char *compiler;
} pc_setting;

/* All zeros is an empty one. */
typedef struct pc_known {
    struct pc_issue *issues;
    size_t count;
    struct pc_issue_index *index;
    uint64_t digest; /* of its files */
} pc_known;

/* Adds a file's entries. Free the list whether or not that worked. */
bool pc_known_load(pc_known *known, const char *path, pc_error *error);
void pc_known_free(pc_known *known);

/* Turns a failure into `known` if entries expect all its faults, and a pass of an entry's example into
 * `fixed`. `wrong` goes with the result's own check, and `others` are its other faults. A fault that no entry
 * expects becomes the result's check, unless the worker died.
 *
 * Returns the detail that tells of them all, which the caller frees; or NULL if the result's own does. */
char *pc_known_apply(const pc_known *known, const pc_setting *setting, pc_result *result,
                     const pc_wrong_items *wrong, const pc_faults *others);

/* Whether an entry expects the subject to fail this case in some way; with NULL, any case. */
bool pc_known_covers(const pc_known *known, const pc_setting *setting, const char *subject,
                     const char *backend, const char *case_name);

/* Whether an intermittent entry expects the subject to fail this case with launch=crowded; with NULL, any
 * case. Such a fault could also appear while other cases run beside it, and be blamed on them. */
bool pc_known_expects_when_crowded(const pc_known *known, const pc_setting *setting, const char *subject,
                                   const char *backend, const char *case_name);

#endif

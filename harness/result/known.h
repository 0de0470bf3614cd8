/* Known issues: failures that a library is expected to have. docs/checks.md has the format. */
#ifndef PC_RESULT_KNOWN_H
#define PC_RESULT_KNOWN_H

#include "base/set.h"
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
    struct pc_tried *tried;
    size_t tried_count;
    uint64_t digest; /* of its files */
} pc_known;

/* Adds a file's entries. Free the list whether or not that worked. */
bool pc_known_load(pc_known *known, const char *path, pc_error *error);
void pc_known_free(pc_known *known);

/* Starts each line of a detail that names an entry: in a `known` result, and in a `note` that a fault is
 * gone. */
extern const char pc_issue_prefix[];

/* Comes before the check and the text of each fault in a detail but the first. */
extern const char pc_further_prefix[];

/* Stands for the text of the faults for which a result had no room. */
extern const char pc_unlisted_text[];

/* Turns a failure into `known` if entries expect all its faults. It turns a pass of an entry's example into
 * `fixed`, or into a `note` in a release that the entry's file has not tried. `wrong` goes with the result's
 * own check, and `others` are its other faults. A fault that no entry expects becomes the result's check,
 * unless the worker died.
 *
 * Returns the detail that tells of them all, which the caller frees; or NULL if the result's own does. */
char *pc_known_apply(const pc_known *known, const pc_setting *setting, pc_result *result,
                     const pc_wrong_items *wrong, const pc_faults *others);

/* An entry cannot both be gone and excuse a failure. Of two such results, this makes the later fail the run.
 * `seen` keeps what earlier results said, and `where` stands for the subject and the device.
 *
 * Returns the result's new detail, which the caller frees; or NULL if the result stands. */
char *pc_known_reconcile(pc_set *seen, uint64_t where, pc_result *result);

/* Whether an entry expects the subject to fail this case in some way; with NULL, any case. The entry's
 * versions do not count, since a failure outside them is held against it too. */
bool pc_known_covers(const pc_known *known, const pc_setting *setting, const char *subject,
                     const char *backend, const char *case_name);

/* Whether an intermittent entry expects the subject to fail this case with launch=crowded; with NULL, any
 * case. Such a fault could also appear while other cases run beside it, and be blamed on them. */
bool pc_known_expects_when_crowded(const pc_known *known, const pc_setting *setting, const char *subject,
                                   const char *backend, const char *case_name);

/* For `list issues`. Whether the entry with this number is for the op, the backend and the subject, of which
 * the last two may be NULL; and its fields on one line, separated by two spaces, which the caller frees. */
bool pc_known_concerns(const pc_known *known, size_t number, uint32_t ops, const char *backend,
                       const char *subject);
char *pc_known_line(const pc_known *known, size_t number);

#endif

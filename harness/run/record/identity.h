/* A run's identity: digests of all that must be alike for results to belong to one run, such as the cases,
 * the build and the devices. A resumption, a merge and the ranks of a job compare identities before they mix
 * results. */
#ifndef PC_RUN_RECORD_IDENTITY_H
#define PC_RUN_RECORD_IDENTITY_H

#include "run/record/plan.h"

/* An object of digests and text, as in run.json. */
json_t *pc_identify(const pc_plan *plan);

/* What the second has that the first has not, such as "other cases"; NULL if they are alike. The text lasts
 * until the next call. */
const char *pc_identity_difference(const json_t *a, const json_t *b, bool with_devices);

/* For a resumption: takes over the libraries that the earlier run's workers loaded as they went. Says, as
 * above, if one is no longer as it was. */
const char *pc_identity_take_over(json_t *identity, const json_t *earlier);

/* For a merge: the same, but the files are not looked at. */
const char *pc_identity_join(json_t *identity, const json_t *other);

#endif

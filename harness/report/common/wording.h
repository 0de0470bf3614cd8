/* The sentences that the terminal and the page share. */
#ifndef PC_REPORT_COMMON_WORDING_H
#define PC_REPORT_COMMON_WORDING_H

#include "triage/analysis/findings.h"

#include <stdio.h>

/* Printable, and cut if it is too long. */
typedef struct pc_sentence {
    char text[1536];
} pc_sentence;

/* PASSED, FAILED or INCOMPLETE. */
const char *pc_verdict_name(pc_exit verdict);

/* These begin a line with "PASSED: " or "FLAKY ", which the terminal's filter lets nothing else do. */
void pc_print_verdict(FILE *stream, pc_exit verdict);
void pc_print_label(FILE *stream, pc_status status);

/* What a pass on sim is worth. */
extern const char pc_simulation_caveat[];

/* Such as "120 fail, 3 flaky". */
pc_sentence pc_say_statuses(pc_rows rows);

/* The counts behind a group's description, such as "20 of the 21 such cases fail. The other 281 cases pass."
 */
pc_sentence pc_say_counts(const pc_group *group);

/* What other subjects did with a group's cases, and what that suggests. */
pc_sentence pc_say_peers(const pc_group *group, const pc_table *table);

/* How many faults the groups of failures may be. Empty if no two of them are alike. */
pc_sentence pc_say_distinct(const pc_findings *findings);

/* Whether the devices agree. Empty without --every-device. */
pc_sentence pc_say_agreement(const pc_findings *findings);

/* Names a device that disagrees with the others, and says how often it does. */
pc_sentence pc_say_outlier(const pc_outlier *outlier);

/* That the run was a sample or a shard; else empty. */
pc_sentence pc_say_extent(const json_t *run);

#endif

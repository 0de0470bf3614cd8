/* The sentences that the terminal and the page share. */
#ifndef PC_REPORT_COMMON_WORDING_H
#define PC_REPORT_COMMON_WORDING_H

#include "triage/analysis/findings.h"

#include <stdio.h>

/* Printable, and cut if it is too long. */
typedef struct pc_sentence {
    char text[1536];
} pc_sentence;

#define PC_SAY(sentence, ...) pc_append((sentence).text, sizeof(sentence).text, __VA_ARGS__)

static inline const char *pc_by_number(size_t count, const char *one, const char *several) {
    return count == 1 ? one : several;
}

/* PASSED, FAILED or INCOMPLETE. */
const char *pc_verdict_name(pc_exit verdict);

/* These begin a line with "PASSED: " or "FLAKY ", which the terminal's filter lets nothing else do. */
void pc_print_verdict(FILE *stream, pc_exit verdict);
void pc_print_label(FILE *stream, pc_status status);

/* What a pass on sim is worth. */
extern const char pc_simulation_caveat[];

/* Such as "120 fail, 3 flaky". */
pc_sentence pc_say_statuses(pc_rows rows);

/* Whether the devices agree. Empty without --every-device. */
pc_sentence pc_say_agreement(const pc_findings *findings);

/* Names a device that disagrees with the others, and says how often it does. */
pc_sentence pc_say_outlier(const pc_outlier *outlier);

/* Such as "nightly, commit 3f2a9c1". Empty if the run or the qualification has neither. */
pc_sentence pc_say_label(const json_t *run);

/* That the run was a sample or a shard; else empty. */
pc_sentence pc_say_extent(const json_t *run);

#endif

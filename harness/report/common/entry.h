/* The words of a group's entry, which the terminal, the page and junit.xml share. */
#ifndef PC_REPORT_COMMON_ENTRY_H
#define PC_REPORT_COMMON_ENTRY_H

#include "report/common/wording.h"

/* Such as "race and barrier". */
pc_sentence pc_say_checks(const pc_group *group, const pc_table *table);

/* Such as "at own/scan.h:16 and own/scan.h:19". Empty unless the fault is a finding of sim. */
pc_sentence pc_say_places(const pc_group *group, const pc_table *table);

/* The counts behind a group's description, such as "20 of the 21 such cases fail. The other 281 cases pass."
 */
pc_sentence pc_say_counts(const pc_group *group);

/* Whether other subjects passed the group's cases. */
pc_sentence pc_say_peers(const pc_group *group);

/* Names a subject that has the same fault, and gives the evidence. */
pc_sentence pc_say_joined(const pc_group *joined, const pc_table *table);

/* Introduces the suspects of an incident. */
extern const char pc_suspects_heading[];

/* Writes the entry of a group that fails the run as plain text, with `indent` before each line: all that is
 * known of it but its heading and its example. The first line of `symptom` is included, if it has one. */
void pc_write_evidence(FILE *stream, const char *indent, pc_table *table, const pc_group *group,
                       const char *symptom);

#endif

/* What a verdict does and does not speak for, in the words that the terminal and the page share. */
#ifndef PC_REPORT_COMMON_COVERAGE_H
#define PC_REPORT_COMMON_COVERAGE_H

#include "report/common/wording.h"

#include <jansson.h>

/* For a part of a qualification that has been judged: as pc_verdict_name, or DECLINED. */
const char *pc_part_verdict_name(const json_t *part);

/* A new array of sentences, from a run.json or from a qualification.json that has been judged. */
json_t *pc_say_not_covered(const json_t *record);

/* Such as "n up to 4,500; types u32 u64; 19 patterns", from what pc_widen_extent has made. */
pc_sentence pc_say_checked_on(const json_t *extent);

#endif

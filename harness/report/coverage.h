/* What a qualification's verdict does and does not speak for, in the words that the terminal and the page
 * share. Both take members of a qualification.json that has been judged. */
#ifndef PC_REPORT_COVERAGE_H
#define PC_REPORT_COVERAGE_H

#include <jansson.h>

/* As pc_verdict_name, or DECLINED. */
const char *pc_part_verdict_name(const json_t *part);

/* A new array of sentences. */
json_t *pc_say_not_covered(const json_t *qualification);

#endif

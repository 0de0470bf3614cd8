/* Result folders that a test makes up. */
#ifndef PC_TESTS_TRIAGE_MADE_UP_H
#define PC_TESTS_TRIAGE_MADE_UP_H

#include "tests/support.h"

#define PASSES "'status': 'pass'"
#define FAILS "'status': 'fail', 'check': 'reference', 'detail': 'wrong'"

/* Starts a finished run on cuda, with one H100. In all JSON here, ' stands for ". `members` replace
 * run.json's. */
void begin_run(const char *folder, const char *members);

void add_result(const char *subject, uint32_t device, const char *members, const char *case_name);

/* Adds results of scan:n=FIRST to scan:n=LAST. */
void add_scans(const char *subject, uint32_t device, const char *members, uint32_t first, uint32_t last);

void end_run(void);

#endif

/* What the golden files should hold for a suite, computed from the references on all cores. */
#ifndef PC_RESULT_FREEZE_H
#define PC_RESULT_FREEZE_H

#include "case/suite.h"
#include "result/golden_file.h"

/* The digests of each case, for digests.txt. */
void pc_freeze_cases(pc_golden_file *file, const pc_suite *suite);

/* The same for just the cases that the suite names, for large.txt. */
void pc_freeze_named_cases(pc_golden_file *file, const pc_suite *suite);

/* Each case in full, for examples.txt. */
void pc_freeze_examples(pc_golden_file *file, const pc_suite *suite);

/* One digest for each op, over all its cases, for a file named after the suite. */
void pc_freeze_ops(pc_golden_file *file, const pc_suite *suite);

#endif

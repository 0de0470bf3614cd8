#ifndef PC_REPORT_JUNIT_H
#define PC_REPORT_JUNIT_H

#include "base/error.h"

/* Writes junit.xml in a result folder, from the files there. */
bool pc_write_junit(const char *folder, pc_error *error);

#endif

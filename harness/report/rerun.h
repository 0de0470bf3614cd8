/* This header has moved. */
#include "report/common/rerun.h"

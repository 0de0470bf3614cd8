/* This header has moved. */
#include "report/common/wording.h"

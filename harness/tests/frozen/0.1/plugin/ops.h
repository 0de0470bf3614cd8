/* Every op on the host, for a few items of 32 bits. */
#ifndef FROZEN_OPS_H
#define FROZEN_OPS_H

#include <primcheck/subject.h>

/* If `liberal`, it takes every liberty that a contract can grant. */
const char *perform(const pc_call *call, bool liberal);

#endif

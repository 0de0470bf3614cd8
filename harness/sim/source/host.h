/* AMD's compiler lets a __host__ function and a __device__ function have one signature. C++ does not. */
#ifndef PRIMCHECK_SIM_SOURCE_HOST_H
#define PRIMCHECK_SIM_SOURCE_HOST_H

#include "sim/source/token.h"

/* Drops both keywords. Where two such functions are neighbours, it renames the host's. */
void pc_rewrite_host_functions(pc_tokens tokens);

#endif

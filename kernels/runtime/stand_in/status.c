/* Errors. sim's statuses have CUDA's numbers. */
#include "stand_in.h"

#include <stdio.h>

static char lacking[256] = "operation not supported";

/* Launchers often exit at any error, and a finding would be lost with the process. */
__attribute__((constructor)) static void hide_faults(void) {
    pc_sim_hide_faults();
}

cudaError_t pc_stand_in_keep(cudaError_t status) {
    return (cudaError_t)pc_sim_keep((pc_sim_status)status);
}

cudaError_t pc_stand_in_lack(const char *what) {
    (void)snprintf(lacking, sizeof lacking, "sim does not support %s", what);
    pc_sim_refuse(lacking);
    return pc_stand_in_keep(cudaErrorNotSupported);
}

cudaError_t cudaGetLastError(void) {
    return (cudaError_t)pc_sim_last_error(true);
}

cudaError_t cudaPeekAtLastError(void) {
    return (cudaError_t)pc_sim_last_error(false);
}

const char *cudaGetErrorName(cudaError_t error) {
    return pc_sim_status_name((pc_sim_status)error);
}

const char *cudaGetErrorString(cudaError_t error) {
    return error == cudaErrorNotSupported ? lacking : pc_sim_status_text((pc_sim_status)error);
}

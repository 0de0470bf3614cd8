/* Errors. sim's statuses have CUDA's numbers. */
#include "stand_in.h"

#include <stdio.h>

static char lacking[256] = "operation not supported";

typedef struct status_words {
    cudaError_t error;
    const char *name;
    const char *text;
} status_words;

/* Those that sim's own runtime never gives. */
#define NAMED(error) error, #error
static const status_words own_statuses[] = {
    {NAMED(cudaErrorInvalidPitchValue), "invalid pitch argument"},
    {NAMED(cudaErrorInvalidMemcpyDirection), "invalid copy direction for memcpy"},
    {NAMED(cudaErrorMissingConfiguration), "the launch has no configuration"},
    {NAMED(cudaErrorInvalidDeviceFunction), "invalid device function"},
    {NAMED(cudaErrorUnsupportedLimit), "limit is not supported on this architecture"},
    {NAMED(cudaErrorInvalidPtx), "sim cannot read the kernel's PTX"},
    {NAMED(cudaErrorCooperativeLaunchTooLarge), "too many blocks in cooperative launch"},
    {NAMED(cudaErrorNotSupported), lacking},
};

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

static const status_words *own_words(cudaError_t error) {
    for (size_t index = 0; index < sizeof own_statuses / sizeof *own_statuses; index++) {
        if (own_statuses[index].error == error) {
            return &own_statuses[index];
        }
    }
    return NULL;
}

const char *cudaGetErrorName(cudaError_t error) {
    const status_words *words = own_words(error);
    return words != NULL ? words->name : pc_sim_status_name((pc_sim_status)error);
}

const char *cudaGetErrorString(cudaError_t error) {
    const status_words *words = own_words(error);
    return words != NULL ? words->text : pc_sim_status_text((pc_sim_status)error);
}

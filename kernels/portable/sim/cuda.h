// Of CUDA's driver interface, sim has only what error handlers name.
#pragma once

#include "cuda_runtime.h"

enum CUresult {
    CUDA_SUCCESS
};

inline CUresult cuGetErrorString(CUresult status, const char **text) {
    *text = pc_sim_status_text(static_cast<pc_sim_status>(status));
    return CUDA_SUCCESS;
}

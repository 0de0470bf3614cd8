// On sim, the runtime is one header.
#include "cuda_runtime.h"

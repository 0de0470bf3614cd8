// On sim, the runtime is one header.
#include "../hip_runtime.h"

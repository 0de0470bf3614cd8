// Lets the harness learn whether the driver compiles PTX of some version, before it runs a subject from such
// PTX.
#include "portable/platform.h"

#if defined(PC_BACKEND_CUDA)

#include "runtime/driver.h"

// Returns NULL or an error. The text must have a kernel named `trial`.
extern "C" __attribute__((visibility("default"))) const char *primcheck_try_ptx(uint32_t device,
                                                                                const char *text) {
    PC_TRY(pc::error_text(cudaSetDevice(static_cast<int>(device))));
    // This makes the context, which the driver's own calls need.
    PC_TRY(pc::error_text(cudaFree(nullptr)));
    CUmodule module = nullptr;
    PC_TRY(pc::error_text(PC_DRIVER(cuModuleLoadData)(&module, text)));
    // A lazy driver compiles only now.
    CUfunction kernel = nullptr;
    const CUresult status = PC_DRIVER(cuModuleGetFunction)(&kernel, module, "trial");
    (void)PC_DRIVER(cuModuleUnload)(module);
    return pc::error_text(status);
}

#endif

// Calls into CUDA's driver, for what its runtime does not offer.
#ifndef PC_RUNTIME_DRIVER_H
#define PC_RUNTIME_DRIVER_H

#include <cuda.h>
#include <cuda_runtime.h>

namespace pc {

// A module that linked to the driver would not load without one.
template <class Function>
Function *find_in_driver(const char *name) {
    void *function = nullptr;
#if CUDART_VERSION >= 12050
    (void)cudaGetDriverEntryPointByVersion(name, &function, 12000, cudaEnableDefault, nullptr);
#else
    (void)cudaGetDriverEntryPoint(name, &function, cudaEnableDefault, nullptr);
#endif
    return reinterpret_cast<Function *>(function);
}

#define PC_DRIVER(name)                                                                                      \
    [] {                                                                                                     \
        static const auto function = pc::find_in_driver<decltype(name)>(#name);                              \
        return function;                                                                                     \
    }()

inline const char *error_text(CUresult status) {
    const char *text = status == CUDA_SUCCESS ? nullptr : "an unknown error of the driver";
    if (text != nullptr) {
        (void)PC_DRIVER(cuGetErrorString)(status, &text);
    }
    return text;
}

} // namespace pc

#endif

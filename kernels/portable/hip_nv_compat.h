// Lets HIP 5's own headers compile under nvcc 12 and 13. The build includes it first on HIP's NVIDIA
// platform. What CUDA has removed (texture references, multi-device launch) returns "not supported".
#pragma once

// Neither HIP's headers nor these stand-ins are held to our warnings.
#pragma GCC system_header

#include <cuda.h>
#include <cuda_fp16.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>
#include <hip/hip_version.h>
struct textureReference;
template <class T, int D, enum cudaTextureReadMode M>
struct texture;
#define cudaBindTexture(...) cudaErrorNotSupported
#define cudaBindTexture2D(...) cudaErrorNotSupported
#define cudaBindTextureToArray(...) cudaErrorNotSupported
#define cudaUnbindTexture(...) cudaErrorNotSupported
#define cudaGetTextureAlignmentOffset(...) cudaErrorNotSupported
#if CUDART_VERSION >= 13000 && HIP_VERSION_MAJOR < 6
struct hipnv_prop : cudaDeviceProp {
    int clockRate, memoryClockRate, computeMode, kernelExecTimeoutEnabled, cooperativeMultiDeviceLaunch;
};
static inline cudaError_t hipnv_get_prop(hipnv_prop *p, int d) {
    *p = hipnv_prop();
    cudaError_t e = cudaGetDeviceProperties(p, d);
    if (!e)
        e = cudaDeviceGetAttribute(&p->clockRate, cudaDevAttrClockRate, d);
    if (!e)
        e = cudaDeviceGetAttribute(&p->memoryClockRate, cudaDevAttrMemoryClockRate, d);
    if (!e)
        e = cudaDeviceGetAttribute(&p->computeMode, cudaDevAttrComputeMode, d);
    if (!e)
        e = cudaDeviceGetAttribute(&p->kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout, d);
    return e;
}
static inline cudaMemLocation hipnv_loc(int d) {
    cudaMemLocation l = {};
    l.type = d == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
    l.id = d == cudaCpuDeviceId ? 0 : d;
    return l;
}
#define cudaDeviceProp hipnv_prop
#define cudaGetDeviceProperties hipnv_get_prop
#define cudaMemAdvise(p, n, a, d) cudaMemAdvise(p, n, a, hipnv_loc(d))
#define cudaMemPrefetchAsync(p, n, d, s) cudaMemPrefetchAsync(p, n, hipnv_loc(d), 0, s)
#define cudaDevAttrCooperativeMultiDeviceLaunch cudaDevAttrReserved96
#define cudaLaunchCooperativeKernelMultiDevice(...) cudaErrorNotSupported
#pragma push_macro("cuCtxCreate")
#undef cuCtxCreate
#define cuCtxCreate(c, f, d) cuCtxCreate_v4(c, nullptr, f, d)
#define cudaGraphAddDependencies(g, f, t, n) cudaGraphAddDependencies(g, f, t, nullptr, n)
#define cudaGraphRemoveDependencies(g, f, t, n) cudaGraphRemoveDependencies(g, f, t, nullptr, n)
#define cudaGraphGetEdges(g, f, t, n) cudaGraphGetEdges(g, f, t, nullptr, n)
#define cudaGraphNodeGetDependencies(g, p, n) cudaGraphNodeGetDependencies(g, p, nullptr, n)
#define cudaGraphNodeGetDependentNodes(g, p, n) cudaGraphNodeGetDependentNodes(g, p, nullptr, n)
#define cudaStreamGetCaptureInfo_v2(s, st, id, g, d, n) cudaStreamGetCaptureInfo(s, st, id, g, d, nullptr, n)
#define cuStreamGetCaptureInfo_v2(s, st, id, g, d, n) cuStreamGetCaptureInfo(s, st, id, g, d, nullptr, n)
#define cudaStreamUpdateCaptureDependencies(s, d, n, f)                                                      \
    cudaStreamUpdateCaptureDependencies(s, d, nullptr, n, f)
#endif
#include <hip/hip_runtime.h>
/* HIP 5.2 defines device assert(C) as if(!C) without parentheses: restore the real one. */
#undef assert
#include <assert.h>
#if CUDART_VERSION >= 13000 && HIP_VERSION_MAJOR < 6
#undef cudaDeviceProp
#undef cudaGetDeviceProperties
#undef cudaMemAdvise
#undef cudaMemPrefetchAsync
#undef cudaDevAttrCooperativeMultiDeviceLaunch
#undef cudaLaunchCooperativeKernelMultiDevice
#pragma pop_macro("cuCtxCreate")
#undef cudaGraphAddDependencies
#undef cudaGraphRemoveDependencies
#undef cudaGraphGetEdges
#undef cudaGraphNodeGetDependencies
#undef cudaGraphNodeGetDependentNodes
#undef cudaStreamGetCaptureInfo_v2
#undef cuStreamGetCaptureInfo_v2
#undef cudaStreamUpdateCaptureDependencies
#endif

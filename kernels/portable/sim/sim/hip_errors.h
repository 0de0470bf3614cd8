// The part of hip_runtime.h that names errors, with HIP's numbers.
#pragma once

// Those that runtime.h lacks.
#define PC_SIM_HIP_ERRORS(X)                                                                                 \
    X(OutOfMemory, 2)                                                                                        \
    X(NotInitialized, 3)                                                                                     \
    X(InvalidDevicePointer, 17)                                                                              \
    X(InvalidMemcpyDirection, 21)                                                                            \
    X(MissingConfiguration, 52)                                                                              \
    X(PriorLaunchFailure, 53)                                                                                \
    X(InvalidDeviceFunction, 98)                                                                             \
    X(MapFailed, 205)                                                                                        \
    X(NoBinaryForGpu, 209)                                                                                   \
    X(UnsupportedLimit, 215)                                                                                 \
    X(SharedObjectSymbolNotFound, 302)                                                                       \
    X(SharedObjectInitFailed, 303)                                                                           \
    X(InvalidHandle, 400)                                                                                    \
    X(IllegalAddress, 700)                                                                                   \
    X(LaunchOutOfResources, 701)                                                                             \
    X(LaunchTimeOut, 702)                                                                                    \
    X(PeerAccessAlreadyEnabled, 704)                                                                         \
    X(PeerAccessNotEnabled, 705)                                                                             \
    X(SetOnActiveProcess, 708)                                                                               \
    X(StreamCaptureInvalidated, 901)                                                                         \
    X(Tbd, 1054)

#define PC_SIM_DEFINE(name, number) constexpr hipError_t hipError##name = hipError_t(number);
PC_SIM_HIP_ERRORS(PC_SIM_DEFINE)
#undef PC_SIM_DEFINE

constexpr hipError_t hipErrorInitializationError = hipErrorNotInitialized;
constexpr hipError_t hipErrorMapBufferObjectFailed = hipErrorMapFailed;

inline const char *hipGetErrorName(hipError_t status) {
#define PC_SIM_NAME(name, ...)                                                                               \
    case hipError##name:                                                                                     \
        return "hipError" #name;
    switch (static_cast<int>(status)) {
    case hipSuccess:
        return "hipSuccess";
        PC_SIM_NAME(InvalidValue)
        PC_SIM_NAME(InvalidConfiguration)
        PC_SIM_NAME(InvalidSymbol)
        PC_SIM_NAME(NoDevice)
        PC_SIM_NAME(InvalidDevice)
        PC_SIM_NAME(NotReady)
        PC_SIM_NAME(Assert)
        PC_SIM_NAME(HostMemoryAlreadyRegistered)
        PC_SIM_NAME(HostMemoryNotRegistered)
        PC_SIM_NAME(LaunchFailure)
        PC_SIM_NAME(NotSupported)
        PC_SIM_NAME(StreamCaptureUnsupported)
        PC_SIM_HIP_ERRORS(PC_SIM_NAME)
    default:
        return "hipErrorUnknown";
    }
#undef PC_SIM_NAME
}

#undef PC_SIM_HIP_ERRORS

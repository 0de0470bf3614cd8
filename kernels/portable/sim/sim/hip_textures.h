// The part of hip_runtime.h that has textures: only those over linear memory, read as they are stored. An
// object is its array's address, so a fetch past the end fails `bounds`.
#pragma once

using hipTextureObject_t = struct pc_sim_texture *;

enum hipResourceType {
    hipResourceTypeLinear = 2
};

enum hipTextureReadMode {
    hipReadModeElementType
};

// The type of a fetch says how to read the bytes.
struct hipChannelFormatDesc {};

struct hipResourceDesc {
    hipResourceType resType;
    struct {
        struct {
            void *devPtr;
            hipChannelFormatDesc desc;
            size_t sizeInBytes;
        } linear;
    } res;
};

struct hipTextureDesc {
    hipTextureReadMode readMode;
};

template <class T>
hipChannelFormatDesc hipCreateChannelDesc() {
    return {};
}

inline hipError_t hipCreateTextureObject(hipTextureObject_t *texture, const hipResourceDesc *resource,
                                         const hipTextureDesc *, std::nullptr_t) {
    *texture = static_cast<hipTextureObject_t>(resource->res.linear.devPtr);
    return pc_sim_keep(resource->resType == hipResourceTypeLinear && *texture != nullptr
                           ? hipSuccess
                           : hipErrorInvalidValue);
}

inline hipError_t hipDestroyTextureObject(hipTextureObject_t) {
    return hipSuccess;
}

template <class T>
PC_SIM_INLINE T tex1Dfetch(hipTextureObject_t texture, int index) {
    return reinterpret_cast<const T *>(texture)[index];
}

template <class T>
PC_SIM_INLINE void tex1Dfetch(T *value, hipTextureObject_t texture, int index) {
    *value = tex1Dfetch<T>(texture, index);
}

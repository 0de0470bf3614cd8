// The part of runtime.h that asks about the device, or tunes it. Only the size of shared memory matters here.

enum PC_SIM_API(ComputeMode) {
    PC_SIM_API(ComputeModeDefault),
    PC_SIM_API(ComputeModeExclusive),
    PC_SIM_API(ComputeModeProhibited),
    PC_SIM_API(ComputeModeExclusiveProcess),
};

enum PC_SIM_API(FuncAttribute) {
    PC_SIM_API(FuncAttributeMaxDynamicSharedMemorySize) = 8,
    PC_SIM_API(FuncAttributePreferredSharedMemoryCarveout),
};

enum PC_SIM_API(FuncCache) {
    PC_SIM_API(FuncCachePreferNone),
    PC_SIM_API(FuncCachePreferShared),
    PC_SIM_API(FuncCachePreferL1),
    PC_SIM_API(FuncCachePreferEqual),
};

inline pc_sim_status PC_SIM_API(GetDeviceCount)(int *count) {
    *count = 1;
    return PC_SIM_SUCCESS;
}

inline pc_sim_status PC_SIM_API(GetDevice)(int *device) {
    *device = 0;
    return PC_SIM_SUCCESS;
}

inline pc_sim_status PC_SIM_API(SetDevice)(int device) {
    return pc_sim::check_device(device);
}

// Inlined, because the GPU's name may differ between the files of one module.
PC_SIM_INLINE pc_sim_status PC_SIM_API(GetDeviceProperties)(pc_sim::device_properties *properties,
                                                            int device) {
    *properties = {};
    strcpy(properties->gcnArchName, PC_SIM_GPU_NAME);
    return pc_sim::check_device(device);
}

// Each runtime lists its attributes in the order of pc_sim::device_attribute.
template <class Attribute, class = std::enable_if_t<std::is_enum_v<Attribute>>>
pc_sim_status PC_SIM_API(DeviceGetAttribute)(int *value, Attribute attribute, int device) {
    *value = pc_sim::value_of(static_cast<pc_sim::device_attribute>(attribute));
    return pc_sim::check_device(device);
}

// Error handlers call it before they exit.
inline pc_sim_status PC_SIM_API(DeviceReset)() {
    return pc_sim_synchronise_device();
}

inline pc_sim_status PC_SIM_API(DeviceSetCacheConfig)(PC_SIM_API(FuncCache)) {
    return PC_SIM_SUCCESS;
}

template <class Kernel>
pc_sim_status PC_SIM_API(FuncSetCacheConfig)(Kernel, PC_SIM_API(FuncCache)) {
    return PC_SIM_SUCCESS;
}

template <class Kernel>
pc_sim_status PC_SIM_API(FuncSetAttribute)([[maybe_unused]] Kernel kernel,
                                           PC_SIM_API(FuncAttribute) attribute, int value) {
    if (value > PC_SIM_MOST_SHARED_BYTES) {
        return pc_sim_keep(PC_SIM_INVALID_VALUE);
    }
    if (attribute == PC_SIM_API(FuncAttributeMaxDynamicSharedMemorySize)) {
#ifdef PC_SIM_TRANSLATED
        pc_sim::allow_shared(kernel, value);
#endif
    }
    return PC_SIM_SUCCESS;
}

template <class Kernel>
pc_sim_status PC_SIM_API(OccupancyMaxActiveBlocksPerMultiprocessor)(int *blocks, Kernel, int threads,
                                                                    size_t shared_bytes) {
    *blocks = threads <= PC_SIM_MOST_THREADS && shared_bytes <= PC_SIM_MOST_SHARED_BYTES;
    return PC_SIM_SUCCESS;
}

template <class Kernel>
pc_sim_status PC_SIM_API(OccupancyMaxPotentialBlockSize)(int *blocks, int *threads, Kernel, size_t = 0,
                                                         int most_threads = 0) {
    *blocks = pc_sim::value_of(pc_sim::attribute_MultiProcessorCount);
    *threads = most_threads > 0 && most_threads < PC_SIM_MOST_THREADS ? most_threads : PC_SIM_MOST_THREADS;
    return PC_SIM_SUCCESS;
}

// The part of runtime.h that allocates, copies and fills.

constexpr unsigned PC_SIM_API(MemAttachGlobal) = 1;
constexpr unsigned PC_SIM_API(MemAttachHost) = 2;
constexpr unsigned PC_SIM_API(HostAllocDefault) = 0;
constexpr unsigned PC_SIM_API(HostAllocPortable) = 1;
constexpr unsigned PC_SIM_API(HostAllocMapped) = 2;
constexpr unsigned PC_SIM_API(HostAllocWriteCombined) = 4;
constexpr unsigned PC_SIM_API(HostRegisterDefault) = 0;
constexpr unsigned PC_SIM_API(HostRegisterPortable) = 1;
constexpr unsigned PC_SIM_API(HostRegisterMapped) = 2;
constexpr unsigned PC_SIM_API(HostRegisterIoMemory) = 4;
constexpr unsigned PC_SIM_API(HostRegisterReadOnly) = 8;
constexpr int PC_SIM_API(CpuDeviceId) = -1;

enum PC_SIM_API(MemcpyKind) {
    PC_SIM_API(MemcpyHostToHost),
    PC_SIM_API(MemcpyHostToDevice),
    PC_SIM_API(MemcpyDeviceToHost),
    PC_SIM_API(MemcpyDeviceToDevice),
    PC_SIM_API(MemcpyDefault),
};

template <class T>
pc_sim_status PC_SIM_API(Malloc)(T **memory, size_t bytes) {
    return pc_sim_malloc((void **)memory, bytes, false);
}

template <class T>
PC_SIM_INLINE pc_sim_status PC_SIM_API(MallocAsync)(T **memory, size_t bytes, pc_sim_stream *stream) {
    return pc_sim_enqueue_malloc((void **)memory, bytes, stream);
}

template <class T>
pc_sim_status PC_SIM_API(MallocManaged)(T **memory, size_t bytes, unsigned = 0) {
    return pc_sim_malloc((void **)memory, bytes, true);
}

template <class T>
pc_sim_status PC_SIM_API(MallocHost)(T **memory, size_t bytes, unsigned = 0) {
    return pc_sim_malloc_pinned((void **)memory, bytes);
}

template <class T>
pc_sim_status PC_SIM_API(HostAlloc)(T **memory, size_t bytes, unsigned) {
    return pc_sim_malloc_pinned((void **)memory, bytes);
}

PC_SIM_INLINE pc_sim_status PC_SIM_API(Free)(void *memory) {
    return pc_sim_free(memory);
}

PC_SIM_INLINE pc_sim_status PC_SIM_API(FreeAsync)(void *memory, pc_sim_stream *stream) {
    return pc_sim_enqueue_free(memory, stream);
}

inline pc_sim_status PC_SIM_API(FreeHost)(void *memory) {
    return pc_sim_free(memory);
}

inline pc_sim_status PC_SIM_API(MemGetInfo)(size_t *free_bytes, size_t *total_bytes) {
    pc_sim_memory_left(free_bytes, total_bytes);
    return PC_SIM_SUCCESS;
}

inline pc_sim_status PC_SIM_API(MemPrefetchAsync)(const void *, size_t, int, pc_sim_stream * = nullptr) {
    return PC_SIM_SUCCESS;
}

inline pc_sim_status PC_SIM_API(HostRegister)(void *memory, size_t bytes, unsigned) {
    return pc_sim_register(memory, bytes);
}

inline pc_sim_status PC_SIM_API(HostUnregister)(void *memory) {
    return pc_sim_unregister(memory);
}

template <class T>
pc_sim_status PC_SIM_API(HostGetDevicePointer)(T **device, void *host, unsigned) {
    return pc_sim_device_pointer((void **)device, host);
}

PC_SIM_INLINE pc_sim_status PC_SIM_API(MemcpyAsync)(void *to, const void *from, size_t bytes,
                                                    PC_SIM_API(MemcpyKind), pc_sim_stream *stream = nullptr) {
    return pc_sim::copy(to, from, bytes, stream, false);
}

PC_SIM_INLINE pc_sim_status PC_SIM_API(Memcpy)(void *to, const void *from, size_t bytes,
                                               PC_SIM_API(MemcpyKind)) {
    return pc_sim::copy(to, from, bytes, nullptr, true);
}

PC_SIM_INLINE pc_sim_status PC_SIM_API(Memcpy2DAsync)(void *to, size_t to_pitch, const void *from,
                                                      size_t from_pitch, size_t row_bytes, size_t rows,
                                                      PC_SIM_API(MemcpyKind),
                                                      pc_sim_stream *stream = nullptr) {
    return pc_sim::copy_rows(to, to_pitch, from, from_pitch, row_bytes, rows, stream, false);
}

PC_SIM_INLINE pc_sim_status PC_SIM_API(Memcpy2D)(void *to, size_t to_pitch, const void *from,
                                                 size_t from_pitch, size_t row_bytes, size_t rows,
                                                 PC_SIM_API(MemcpyKind)) {
    return pc_sim::copy_rows(to, to_pitch, from, from_pitch, row_bytes, rows, nullptr, true);
}

PC_SIM_INLINE pc_sim_status PC_SIM_API(MemsetAsync)(void *memory, int byte, size_t bytes,
                                                    pc_sim_stream *stream = nullptr) {
    return pc_sim_fill_memory(memory, static_cast<uint8_t>(byte), bytes, stream, false, nullptr);
}

PC_SIM_INLINE pc_sim_status PC_SIM_API(Memset)(void *memory, int byte, size_t bytes) {
    return pc_sim_fill_memory(memory, static_cast<uint8_t>(byte), bytes, nullptr, true, nullptr);
}

// __device__ and __constant__ variables

template <class T>
pc_sim_status PC_SIM_API(GetSymbolSize)(size_t *bytes, const T &variable) {
    return pc_sim_find_variable(pc_sim::address_of(variable), bytes);
}

template <class T>
pc_sim_status PC_SIM_API(GetSymbolAddress)(void **address, const T &variable) {
    return pc_sim::find_in_variable(address, variable, 0, 0);
}

template <class T>
PC_SIM_INLINE pc_sim_status PC_SIM_API(MemcpyToSymbolAsync)(
    const T &variable, const void *from, size_t bytes, size_t offset = 0,
    PC_SIM_API(MemcpyKind) = PC_SIM_API(MemcpyDefault), pc_sim_stream *stream = nullptr) {
    void *to = nullptr;
    const pc_sim_status status = pc_sim::find_in_variable(&to, variable, offset, bytes);
    return status != PC_SIM_SUCCESS ? status : pc_sim::copy(to, from, bytes, stream, false);
}

template <class T>
PC_SIM_INLINE pc_sim_status PC_SIM_API(MemcpyFromSymbolAsync)(
    void *to, const T &variable, size_t bytes, size_t offset = 0,
    PC_SIM_API(MemcpyKind) = PC_SIM_API(MemcpyDefault), pc_sim_stream *stream = nullptr) {
    void *from = nullptr;
    const pc_sim_status status = pc_sim::find_in_variable(&from, variable, offset, bytes);
    return status != PC_SIM_SUCCESS ? status : pc_sim::copy(to, from, bytes, stream, false);
}

template <class T>
PC_SIM_INLINE pc_sim_status PC_SIM_API(MemcpyToSymbol)(const T &variable, const void *from, size_t bytes,
                                                       size_t offset = 0,
                                                       PC_SIM_API(MemcpyKind) = PC_SIM_API(MemcpyDefault)) {
    void *to = nullptr;
    const pc_sim_status status = pc_sim::find_in_variable(&to, variable, offset, bytes);
    return status != PC_SIM_SUCCESS ? status : pc_sim::copy(to, from, bytes, nullptr, true);
}

template <class T>
PC_SIM_INLINE pc_sim_status PC_SIM_API(MemcpyFromSymbol)(void *to, const T &variable, size_t bytes,
                                                         size_t offset = 0,
                                                         PC_SIM_API(MemcpyKind) = PC_SIM_API(MemcpyDefault)) {
    void *from = nullptr;
    const pc_sim_status status = pc_sim::find_in_variable(&from, variable, offset, bytes);
    return status != PC_SIM_SUCCESS ? status : pc_sim::copy(to, from, bytes, nullptr, true);
}

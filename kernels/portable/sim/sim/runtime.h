// The runtime calls that CUDA and HIP share. Included once for each, with PC_SIM_API giving the prefix.

using PC_SIM_API(Error_t) = pc_sim_status;
using PC_SIM_API(Stream_t) = pc_sim_stream *;
using PC_SIM_API(Event_t) = pc_sim_event *;

constexpr pc_sim_status PC_SIM_API(Success) = PC_SIM_SUCCESS;
constexpr pc_sim_status PC_SIM_API(ErrorInvalidValue) = PC_SIM_INVALID_VALUE;
constexpr pc_sim_status PC_SIM_API(ErrorMemoryAllocation) = PC_SIM_OUT_OF_MEMORY;
constexpr pc_sim_status PC_SIM_API(ErrorInvalidConfiguration) = PC_SIM_INVALID_CONFIGURATION;
constexpr pc_sim_status PC_SIM_API(ErrorHostMemoryAlreadyRegistered) = PC_SIM_ALREADY_REGISTERED;
constexpr pc_sim_status PC_SIM_API(ErrorHostMemoryNotRegistered) = PC_SIM_NOT_REGISTERED;
constexpr pc_sim_status PC_SIM_API(ErrorLaunchFailure) = PC_SIM_STOPPED;
constexpr pc_sim_status PC_SIM_API(ErrorStreamCaptureUnsupported) = PC_SIM_CAPTURING;

constexpr unsigned PC_SIM_API(StreamDefault) = 0;
constexpr unsigned PC_SIM_API(StreamNonBlocking) = 1;
constexpr unsigned PC_SIM_API(EventDisableTiming) = 2;
constexpr unsigned PC_SIM_API(HostRegisterDefault) = 0;
constexpr unsigned PC_SIM_API(HostRegisterPortable) = 1;
constexpr unsigned PC_SIM_API(HostRegisterMapped) = 2;
constexpr unsigned PC_SIM_API(HostRegisterIoMemory) = 4;
constexpr unsigned PC_SIM_API(HostRegisterReadOnly) = 8;

enum PC_SIM_API(MemcpyKind) {
    PC_SIM_API(MemcpyHostToHost),
    PC_SIM_API(MemcpyHostToDevice),
    PC_SIM_API(MemcpyDeviceToHost),
    PC_SIM_API(MemcpyDeviceToDevice),
    PC_SIM_API(MemcpyDefault),
};

inline const char *PC_SIM_API(GetErrorString)(pc_sim_status status) {
    return pc_sim_status_text(status);
}

inline pc_sim_status PC_SIM_API(GetLastError)() {
    return pc_sim_last_error(true);
}

inline pc_sim_status PC_SIM_API(PeekAtLastError)() {
    return pc_sim_last_error(false);
}

inline pc_sim_status PC_SIM_API(GetDevice)(int *device) {
    *device = 0;
    return PC_SIM_SUCCESS;
}

template <class T>
pc_sim_status PC_SIM_API(Malloc)(T **memory, size_t bytes) {
    return pc_sim_malloc((void **)memory, bytes, false);
}

template <class T>
pc_sim_status PC_SIM_API(MallocManaged)(T **memory, size_t bytes) {
    return pc_sim_malloc((void **)memory, bytes, true);
}

template <class T>
pc_sim_status PC_SIM_API(MallocHost)(T **memory, size_t bytes) {
    return pc_sim_malloc((void **)memory, bytes, true);
}

inline pc_sim_status PC_SIM_API(Free)(void *memory) {
    return pc_sim_free(memory);
}

inline pc_sim_status PC_SIM_API(FreeHost)(void *memory) {
    return pc_sim_free(memory);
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
    return pc_sim_enqueue_copy(to, from, bytes, stream);
}

PC_SIM_INLINE pc_sim_status PC_SIM_API(Memcpy)(void *to, const void *from, size_t bytes,
                                               PC_SIM_API(MemcpyKind)) {
    const pc_sim_status status = pc_sim_synchronise_device();
    return status != PC_SIM_SUCCESS ? status : pc_sim_enqueue_copy(to, from, bytes, nullptr);
}

PC_SIM_INLINE pc_sim_status PC_SIM_API(MemsetAsync)(void *memory, int byte, size_t bytes,
                                                    pc_sim_stream *stream = nullptr) {
    return pc_sim_enqueue_fill(memory, static_cast<uint8_t>(byte), bytes, stream);
}

PC_SIM_INLINE pc_sim_status PC_SIM_API(Memset)(void *memory, int byte, size_t bytes) {
    return PC_SIM_API(MemsetAsync)(memory, byte, bytes);
}

inline pc_sim_status PC_SIM_API(DeviceSynchronize)() {
    return pc_sim_synchronise_device();
}

inline pc_sim_status PC_SIM_API(StreamSynchronize)(pc_sim_stream *stream) {
    return pc_sim_synchronise_stream(stream);
}

inline pc_sim_status PC_SIM_API(StreamCreate)(pc_sim_stream **stream) {
    return pc_sim_create_stream(stream);
}

inline pc_sim_status PC_SIM_API(StreamCreateWithFlags)(pc_sim_stream **stream, unsigned) {
    return pc_sim_create_stream(stream);
}

inline pc_sim_status PC_SIM_API(StreamDestroy)(pc_sim_stream *stream) {
    return pc_sim_destroy_stream(stream);
}

inline pc_sim_status PC_SIM_API(StreamWaitEvent)(pc_sim_stream *stream, pc_sim_event *event, unsigned = 0) {
    return pc_sim_wait_for_event(stream, event);
}

inline pc_sim_status PC_SIM_API(EventCreate)(pc_sim_event **event) {
    return pc_sim_create_event(event);
}

inline pc_sim_status PC_SIM_API(EventCreateWithFlags)(pc_sim_event **event, unsigned) {
    return pc_sim_create_event(event);
}

inline pc_sim_status PC_SIM_API(EventRecord)(pc_sim_event *event, pc_sim_stream *stream = nullptr) {
    return pc_sim_record_event(event, stream);
}

inline pc_sim_status PC_SIM_API(EventSynchronize)(pc_sim_event *) {
    return pc_sim_synchronise_device();
}

inline pc_sim_status PC_SIM_API(EventDestroy)(pc_sim_event *event) {
    return pc_sim_destroy_event(event);
}

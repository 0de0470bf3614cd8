// The cuda and hip backends.
#include "portable/platform.h"
#include "primcheck/backend.h"
#include "runtime/moats.h"

#include <cctype>
#include <cstdio>

namespace {

using pc::error_text;
using pc::stream_t;

#if defined(PC_BACKEND_HIP)
using properties_t = hipDeviceProp_t;
constexpr auto out_of_memory = hipErrorOutOfMemory;
#else
using properties_t = cudaDeviceProp;
constexpr auto out_of_memory = cudaErrorMemoryAllocation;
#endif

// More streams than this only queue up behind the runtime's own locks.
constexpr uint32_t most_streams = 16;

const char *count_devices(uint32_t *count) {
    int found = 0;
    const auto status = PC_RUNTIME(GetDeviceCount)(&found);
    *count = status == PC_RUNTIME(Success) ? static_cast<uint32_t>(found) : 0;
    // Without a driver the runtime only says that its version is insufficient.
    int version = 0;
    if (status == PC_RUNTIME(ErrorInsufficientDriver) &&
        PC_RUNTIME(DriverGetVersion)(&version) == PC_RUNTIME(Success) && version == 0) {
        return "its library is not installed";
    }
    return status == PC_RUNTIME(ErrorNoDevice) ? nullptr : error_text(status);
}

template <size_t Size>
void write_version(char (&text)[Size], int version) {
#if defined(PC_BACKEND_HIP) && !defined(__HIP_PLATFORM_NVIDIA__)
    snprintf(text, Size, "%d.%d.%d", version / 10000000, version / 100000 % 100, version % 100000);
#else
    snprintf(text, Size, "%d.%d", version / 1000, version % 1000 / 10);
#endif
}

#if defined(PC_BACKEND_HIP) && !defined(__HIP_PLATFORM_NVIDIA__)
const char *identify(int index, const properties_t &properties, pc_device *device) {
    hipUUID uuid = {};
    PC_TRY(error_text(hipDeviceGetUuid(&uuid, index)));
    snprintf(device->uuid, sizeof device->uuid, "GPU-%.16s", uuid.bytes);
    sscanf(properties.gcnArchName, "%63[^:]", device->architecture);
    int version = 0;
    PC_TRY(error_text(hipDriverGetVersion(&version)));
    write_version(device->driver, version);
    return nullptr;
}
#else
// HIP's NVIDIA platform comes here too: its own properties have no UUID.
const char *identify(int index, const properties_t &properties, pc_device *device) {
    cudaDeviceProp own = {};
    if (const cudaError_t status = cudaGetDeviceProperties(&own, index)) {
        return cudaGetErrorString(status);
    }
    int length = snprintf(device->uuid, sizeof device->uuid, "GPU");
    for (int byte = 0; byte < 16; byte++) {
        const bool dash = byte == 0 || byte == 4 || byte == 6 || byte == 8 || byte == 10;
        length += snprintf(device->uuid + length, sizeof device->uuid - length, "%s%02x", dash ? "-" : "",
                           static_cast<uint8_t>(own.uuid.bytes[byte]));
    }
    snprintf(device->architecture, sizeof device->architecture, "sm_%d%d", properties.major,
             properties.minor);

    // The runtime knows only the CUDA version that the driver supports. The kernel module knows its release.
    int version = 0;
    PC_TRY(error_text(PC_RUNTIME(DriverGetVersion)(&version)));
    char supported[16];
    write_version(supported, version);
    char release[32] = "unknown";
    if (FILE *file = fopen("/sys/module/nvidia/version", "r")) {
        (void)!fscanf(file, "%31s", release);
        fclose(file);
    }
    snprintf(device->driver, sizeof device->driver, "%s (CUDA %s)", release, supported);
    return nullptr;
}
#endif

const char *describe_device(uint32_t index, pc_device *device) {
    properties_t properties = {};
    PC_TRY(error_text(PC_RUNTIME(GetDeviceProperties)(&properties, static_cast<int>(index))));
    *device = {};
    snprintf(device->model, sizeof device->model, "%.127s", properties.name);
    // The properties lack the PCI function, in which alone the partitions of an MI300 differ.
    PC_TRY(
        error_text(PC_RUNTIME(DeviceGetPCIBusId)(device->pci, sizeof device->pci, static_cast<int>(index))));
    for (char &letter : device->pci) {
        letter = static_cast<char>(tolower(letter));
    }
    device->wave_size = static_cast<uint32_t>(properties.warpSize);
    device->streams = most_streams;
    device->moats = pc::has_moats(static_cast<int>(index));
    device->memory_bytes = properties.totalGlobalMem;
    int version = 0;
    PC_TRY(error_text(PC_RUNTIME(RuntimeGetVersion)(&version)));
    write_version(device->runtime, version);
    return identify(static_cast<int>(index), properties, device);
}

__global__ void do_nothing() {
}

// A build for another architecture fails here, where no subject can be blamed for it.
const char *open_device(uint32_t index) {
    PC_TRY(error_text(PC_RUNTIME(SetDevice)(static_cast<int>(index))));
    PC_TRY(pc::launch(do_nothing, {1, 1}, nullptr));
    return error_text(PC_RUNTIME(StreamSynchronize)(nullptr));
}

const char *allocation_error(PC_RUNTIME(Error_t) status, void **memory) {
    if (status != out_of_memory) {
        return error_text(status);
    }
    (void)PC_RUNTIME(GetLastError)();
    *memory = nullptr;
    return nullptr;
}

const char *allocate(size_t bytes, void **memory) {
    return allocation_error(PC_RUNTIME(Malloc)(memory, bytes), memory);
}

void release(void *memory) {
    (void)PC_RUNTIME(Free)(memory);
}

uint64_t free_bytes() {
    size_t available = 0;
    size_t total = 0;
    (void)PC_RUNTIME(MemGetInfo)(&available, &total);
    return available;
}

const char *allocate_host(size_t bytes, void **memory) {
#if defined(PC_BACKEND_HIP)
    return allocation_error(hipHostMalloc(memory, bytes, hipHostMallocDefault), memory);
#else
    return allocation_error(cudaMallocHost(memory, bytes), memory);
#endif
}

void release_host(void *memory) {
#if defined(PC_BACKEND_HIP)
    (void)hipHostFree(memory);
#else
    (void)cudaFreeHost(memory);
#endif
}

// Lower numbers are more urgent, and the runtime clamps them to its range.
const char *create_stream(uint32_t priority, void **stream) {
    stream_t created = nullptr;
    PC_TRY(error_text(PC_RUNTIME(StreamCreateWithPriority)(&created, PC_RUNTIME(StreamNonBlocking),
                                                           -static_cast<int>(priority))));
    *stream = created;
    return nullptr;
}

const char *copy(void *to, const void *from, size_t bytes, void *stream) {
    return error_text(
        PC_RUNTIME(MemcpyAsync)(to, from, bytes, PC_RUNTIME(MemcpyDefault), static_cast<stream_t>(stream)));
}

const char *synchronise(void *stream) {
    return error_text(stream == nullptr ? PC_RUNTIME(DeviceSynchronize)()
                                        : PC_RUNTIME(StreamSynchronize)(static_cast<stream_t>(stream)));
}

// Thread-local capture refuses the subject's own unsafe calls, and leaves the other threads free.
const char *begin_capture(void *stream) {
    return error_text(PC_RUNTIME(StreamBeginCapture)(static_cast<stream_t>(stream),
                                                     PC_RUNTIME(StreamCaptureModeThreadLocal)));
}

const char *end_capture(void *stream, void **graph) {
    PC_RUNTIME(Graph_t) captured = nullptr;
    PC_TRY(error_text(PC_RUNTIME(StreamEndCapture)(static_cast<stream_t>(stream), &captured)));
    PC_RUNTIME(GraphExec_t) executable = nullptr;
    const auto status = PC_RUNTIME(GraphInstantiate)(&executable, captured, nullptr, nullptr, 0);
    (void)PC_RUNTIME(GraphDestroy)(captured);
    *graph = executable;
    return error_text(status);
}

const char *replay(void *graph, void *stream) {
    return error_text(
        PC_RUNTIME(GraphLaunch)(static_cast<PC_RUNTIME(GraphExec_t)>(graph), static_cast<stream_t>(stream)));
}

void release_graph(void *graph) {
    (void)PC_RUNTIME(GraphExecDestroy)(static_cast<PC_RUNTIME(GraphExec_t)>(graph));
}

pc_backend functions() {
    return {
        count_devices, describe_device,       open_device,  allocate,      release,
        free_bytes,    allocate_host,         release_host, create_stream, copy,
        synchronise,   begin_capture,         end_capture,  replay,        release_graph,
        nullptr,       pc::map_between_moats, pc::unmap,
    };
}

} // namespace

// hipcc would also emit a constant initialiser for the device, where these functions do not exist.
extern "C" const pc_backend pc_module_backend = functions();

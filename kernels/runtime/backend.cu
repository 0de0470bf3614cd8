// The cuda and hip backends.
#include "primcheck/backend.h"
#include "runtime/identity.h"
#include "runtime/maker.h"
#include "runtime/moats.h"

#include <cctype>
#include <cstdio>
#include <cstdlib>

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

#if defined(PC_ON_AMD)

const char *count_devices(uint32_t *count) {
    *count = 0;
    // ROCm 5.2 takes an empty list for none at all, and shows every device. Later releases show no device.
    const char *visible = getenv("HIP_VISIBLE_DEVICES");
    if (visible != nullptr && visible[0] == '\0') {
        return nullptr;
    }
    int found = 0;
    const hipError_t status = hipGetDeviceCount(&found);
    *count = status == hipSuccess ? static_cast<uint32_t>(found) : 0;
    // The runtime's own words for this are "invalid device ordinal".
    if (status == hipErrorInvalidDevice) {
        return "ROCm's runtime cannot initialise; AMD_LOG_LEVEL=1 makes it say why";
    }
    return status == hipErrorNoDevice ? nullptr : error_text(status);
}

const char *identify(int index, const properties_t &properties, int runtime, pc_device *device) {
    snprintf(device->runtime, sizeof device->runtime, "%d.%d.%d", runtime / 10000000, runtime / 100000 % 100,
             runtime % 100000);
    hipUUID uuid = {};
    PC_TRY(error_text(hipDeviceGetUuid(&uuid, index)));
    const pc_runtime_facts facts = {properties.name, uuid.bytes, properties.gcnArchName,
                                    properties.multiProcessorCount, 0};
    pc_identify_amd(&facts, device);
    return nullptr;
}

// Up to ROCm 7.2 at least, a stream whose capture was invalidated refuses all work even after the capture has
// ended. A capture that succeeds sets it right.
void revive(stream_t stream) {
    hipGraph_t empty = nullptr;
    if (hipStreamBeginCapture(stream, hipStreamCaptureModeThreadLocal) == hipSuccess &&
        hipStreamEndCapture(stream, &empty) == hipSuccess) {
        (void)hipGraphDestroy(empty);
    }
}

#else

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

const char *identify(int index, const properties_t &properties, int runtime, pc_device *device) {
    snprintf(device->runtime, sizeof device->runtime, "%d.%d", runtime / 1000, runtime % 1000 / 10);
    // This call gives a MIG instance's own UUID, and not its GPU's.
    CUuuid uuid = {};
    PC_TRY(error_text(PC_DRIVER(cuDeviceGetUuid)(&uuid, index)));
    char architecture[32];
    snprintf(architecture, sizeof architecture, "sm_%d%d", properties.major, properties.minor);
    pc_runtime_facts facts = {properties.name, uuid.bytes, architecture, properties.multiProcessorCount, 0};
    PC_TRY(error_text(PC_RUNTIME(DriverGetVersion)(&facts.cuda_version)));
    pc_identify_nvidia(&facts, device);
    return nullptr;
}

#endif

const char *describe_device(uint32_t index, pc_device *device) {
    properties_t properties = {};
    PC_TRY(error_text(PC_RUNTIME(GetDeviceProperties)(&properties, static_cast<int>(index))));
    *device = {};
    // The properties lack the PCI function, in which alone the partitions of an MI300 differ.
    PC_TRY(
        error_text(PC_RUNTIME(DeviceGetPCIBusId)(device->pci, sizeof device->pci, static_cast<int>(index))));
    for (char &letter : device->pci) {
        letter = static_cast<char>(tolower(letter));
    }
    device->wave_size = static_cast<uint32_t>(properties.warpSize);
    device->streams = most_streams;
    device->moats = primcheck_why_no_moats(index) == nullptr;
    device->memory_bytes = properties.totalGlobalMem;
    int runtime = 0;
    PC_TRY(error_text(PC_RUNTIME(RuntimeGetVersion)(&runtime)));
    return identify(static_cast<int>(index), properties, runtime, device);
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
    pc::forget_error();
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
    const auto ended = PC_RUNTIME(StreamEndCapture)(static_cast<stream_t>(stream), &captured);
#if defined(PC_ON_AMD)
    if (ended == hipErrorStreamCaptureInvalidated) {
        revive(static_cast<stream_t>(stream));
    }
#endif
    PC_TRY(error_text(ended));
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

#include "runtime/moats.h"

#include "portable/platform.h"

#if defined(PC_BACKEND_HIP)

// The HIP that this is built against cannot map memory at an address of its choice.
bool pc::has_moats(int) {
    return false;
}

const char *pc::map_between_moats(size_t *, void **) {
    return "this backend has no moats";
}

void pc::unmap(void *, size_t) {
}

#else

#include <cuda.h>

namespace {

// A store 2^32 items of 16 bytes astray still lands in it.
constexpr size_t moat_bytes = size_t{1} << 36;

// A module that linked to the driver would not load without one.
template <class Function>
Function *find(const char *name) {
    void *function = nullptr;
#if CUDART_VERSION >= 12050
    (void)cudaGetDriverEntryPointByVersion(name, &function, 12000, cudaEnableDefault, nullptr);
#else
    (void)cudaGetDriverEntryPoint(name, &function, cudaEnableDefault, nullptr);
#endif
    return reinterpret_cast<Function *>(function);
}

#define DRIVER(name)                                                                                         \
    [] {                                                                                                     \
        static const auto function = find<decltype(name)>(#name);                                            \
        return function;                                                                                     \
    }()

const char *driver_error(CUresult status) {
    const char *text = status == CUDA_SUCCESS ? nullptr : "an unknown error of the driver";
    if (text != nullptr) {
        (void)DRIVER(cuGetErrorString)(status, &text);
    }
    return text;
}

CUresult map_at(CUdeviceptr start, size_t bytes, const CUmemAllocationProp &properties) {
    CUmemGenericAllocationHandle pages = 0;
    if (const CUresult status = DRIVER(cuMemCreate)(&pages, bytes, &properties, 0)) {
        return status;
    }
    // The mapping keeps the pages alive.
    const CUresult status = DRIVER(cuMemMap)(start, bytes, 0, pages, 0);
    (void)DRIVER(cuMemRelease)(pages);
    const CUmemAccessDesc access = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    return status != CUDA_SUCCESS ? status : DRIVER(cuMemSetAccess)(start, bytes, &access, 1);
}

} // namespace

bool pc::has_moats(int device) {
    int supported = 0;
    const auto ask = DRIVER(cuDeviceGetAttribute);
    return ask != nullptr &&
           ask(&supported, CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, device) == CUDA_SUCCESS &&
           supported != 0;
}

const char *pc::map_between_moats(size_t *bytes, void **memory) {
    CUmemAllocationProp properties = {};
    properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    properties.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
    PC_TRY(error_text(cudaGetDevice(&properties.location.id)));
    size_t page = 0;
    PC_TRY(driver_error(
        DRIVER(cuMemGetAllocationGranularity)(&page, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM)));
    *bytes = (*bytes + page - 1) / page * page;
    *memory = nullptr;

    CUdeviceptr reserved = 0;
    CUresult status = DRIVER(cuMemAddressReserve)(&reserved, *bytes + 2 * moat_bytes, page, 0, 0);
    if (status == CUDA_SUCCESS) {
        status = map_at(reserved + moat_bytes, *bytes, properties);
        *memory = reinterpret_cast<void *>(reserved + moat_bytes);
    }
    if (status != CUDA_SUCCESS && *memory != nullptr) {
        unmap(*memory, *bytes);
        *memory = nullptr;
    }
    return status == CUDA_ERROR_OUT_OF_MEMORY ? nullptr : driver_error(status);
}

void pc::unmap(void *memory, size_t bytes) {
    const auto start = reinterpret_cast<CUdeviceptr>(memory);
    (void)DRIVER(cuMemUnmap)(start, bytes);
    (void)DRIVER(cuMemAddressFree)(start - moat_bytes, bytes + 2 * moat_bytes);
}

#endif

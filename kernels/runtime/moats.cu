#include "runtime/moats.h"

#include "runtime/maker.h"

#include <cstring>

namespace {

// A store 2^32 items of 16 bytes astray still lands in it.
constexpr size_t moat_bytes = size_t{1} << 36;

constexpr const char *unsupported = "the driver has no virtual memory management";

// The two makers' calls for virtual memory differ only in their names and types.
#if defined(PC_ON_AMD)

#define VIRTUAL(name) hipMem##name
using status_t = hipError_t;
using address_t = void *;
using pages_t = hipMemGenericAllocationHandle_t;
using placement_t = hipMemAllocationProp;
using access_t = hipMemAccessDesc;
constexpr auto success = hipSuccess;
constexpr auto out_of_memory = hipErrorOutOfMemory;
constexpr auto pinned = hipMemAllocationTypePinned;
constexpr auto on_device = hipMemLocationTypeDevice;
constexpr auto smallest_page = hipMemAllocationGranularityMinimum;
constexpr auto read_write = hipMemAccessFlagsProtReadWrite;

// HIP 5.2's headers lack the name.
constexpr auto has_virtual_memory = static_cast<hipDeviceAttribute_t>(89);
#if HIP_VERSION >= 50700000
static_assert(has_virtual_memory == hipDeviceAttributeVirtualMemoryManagementSupported);
#endif

// Up to ROCm 6.0 the calls do nothing on Linux. 6.1 maps only whole reservations, 6.3 has crashed in freeing
// one, and 6.4.0 never gives the memory back.
constexpr int rocm_6_4_2 = 60443484;

const char *find_obstacle(int device) {
    int version = 0;
    if (hipRuntimeGetVersion(&version) != hipSuccess || version < rocm_6_4_2) {
        return "they need ROCm 6.4.2 or later";
    }
    int supported = 0;
    if (hipDeviceGetAttribute(&supported, has_virtual_memory, device) != hipSuccess || supported == 0) {
        return unsupported;
    }
    // https://github.com/ROCm/rocm-systems/issues/11693. A right kernel would get the blame.
    hipDeviceProp_t properties = {};
    if (hipGetDeviceProperties(&properties, device) != hipSuccess ||
        std::strncmp(properties.gcnArchName, "gfx120", 6) == 0) {
        return "AMD's driver can lose stores to new mappings on RDNA 4";
    }
    void *reserved = nullptr;
    if (hipMemAddressReserve(&reserved, 2 * moat_bytes, 0, nullptr, 0) != hipSuccess) {
        return "the driver cannot reserve 128 GiB of addresses";
    }
    (void)hipMemAddressFree(reserved, 2 * moat_bytes);
    return nullptr;
}

#else

#define VIRTUAL(name) PC_DRIVER(cuMem##name)
using status_t = CUresult;
using address_t = CUdeviceptr;
using pages_t = CUmemGenericAllocationHandle;
using placement_t = CUmemAllocationProp;
using access_t = CUmemAccessDesc;
constexpr auto success = CUDA_SUCCESS;
constexpr auto out_of_memory = CUDA_ERROR_OUT_OF_MEMORY;
constexpr auto pinned = CU_MEM_ALLOCATION_TYPE_PINNED;
constexpr auto on_device = CU_MEM_LOCATION_TYPE_DEVICE;
constexpr auto smallest_page = CU_MEM_ALLOC_GRANULARITY_MINIMUM;
constexpr auto read_write = CU_MEM_ACCESS_FLAGS_PROT_READWRITE;

const char *find_obstacle(int device) {
    int supported = 0;
    const auto ask = PC_DRIVER(cuDeviceGetAttribute);
    const bool answered =
        ask != nullptr &&
        ask(&supported, CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, device) == CUDA_SUCCESS;
    return answered && supported != 0 ? nullptr : unsupported;
}

#endif

address_t address_of(char *memory) {
    return reinterpret_cast<address_t>(memory);
}

// Any failure but a lack of memory ends the worker, so it is not cleaned up after. HIP's hipMemMap hides its
// own failure until the next call, and to unmap then would crash.
status_t map_at(address_t start, size_t bytes, const placement_t &placement) {
    pages_t pages = {};
    status_t status = VIRTUAL(Create)(&pages, bytes, &placement, 0);
    if (status != success) {
        return status;
    }
    // The mapping keeps the pages alive.
    status = VIRTUAL(Map)(start, bytes, 0, pages, 0);
    (void)VIRTUAL(Release)(pages);
    if (status != success) {
        return status;
    }
    const access_t access = {placement.location, read_write};
    status = VIRTUAL(SetAccess)(start, bytes, &access, 1);
    if (status == out_of_memory) {
        (void)VIRTUAL(Unmap)(start, bytes);
    }
    return status;
}

} // namespace

const char *primcheck_why_no_moats(uint32_t device) {
    return find_obstacle(static_cast<int>(device));
}

const char *pc::map_between_moats(size_t *bytes, void **memory) {
    placement_t placement = {};
    placement.type = pinned;
    placement.location.type = on_device;
    PC_TRY(error_text(PC_RUNTIME(GetDevice)(&placement.location.id)));
    size_t page = 0;
    PC_TRY(error_text(VIRTUAL(GetAllocationGranularity)(&page, &placement, smallest_page)));
    *bytes = (*bytes + page - 1) / page * page;
    *memory = nullptr;

    address_t reserved = {};
    status_t status = VIRTUAL(AddressReserve)(&reserved, *bytes + 2 * moat_bytes, page, address_t{}, 0);
    if (status == success) {
        char *start = reinterpret_cast<char *>(reserved) + moat_bytes;
        status = map_at(address_of(start), *bytes, placement);
        if (status == success) {
            *memory = start;
        } else if (status == out_of_memory) {
            (void)VIRTUAL(AddressFree)(reserved, *bytes + 2 * moat_bytes);
        }
    }
    if (status != out_of_memory) {
        return error_text(status);
    }
    forget_error();
    return nullptr;
}

void pc::unmap(void *memory, size_t bytes) {
    char *start = static_cast<char *>(memory);
    (void)VIRTUAL(Unmap)(address_of(start), bytes);
    (void)VIRTUAL(AddressFree)(address_of(start - moat_bytes), bytes + 2 * moat_bytes);
}

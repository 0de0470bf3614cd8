// HIP source, for either wave size.
#include <hip/hip_runtime.h>

#include <hip/hip_cooperative_groups.h>
#include <primcheck/subject.h>

template <class Key, unsigned Threads>
__global__ void flag_heads(const Key *keys, uint8_t *flags, uint64_t n) {
#if defined(__HIP_DEVICE_COMPILE__) && defined(__HIP_PLATFORM_AMD__)
    const uint64_t index = uint64_t{hipBlockIdx_x} * Threads + cooperative_groups::this_thread_block().thread_rank();
    const Key key = index < n ? keys[index] : 0;
    const Key before = __shfl_up(key, 1);
    if (index < n) {
        flags[index] = index == 0 || key != (__lane_id() == 0 ? keys[index - 1] : before);
    }
#endif
}

static const char *accept(const pc_call *call, pc_contract *contract) {
    contract->allows_graph = true;
    return call->key == PC_U32 ? nullptr : "only u32 keys";
}

static const char *run(const pc_call *call) {
    hipLaunchKernelGGL(HIP_KERNEL_NAME(flag_heads<uint32_t, THREADS>), dim3(call->n / THREADS + 1), dim3(THREADS), 0,
                       static_cast<hipStream_t>(call->stream), static_cast<const uint32_t *>(call->keys_in),
                       call->flags_out, call->n);
    const hipError_t status = hipGetLastError();
    return status == hipSuccess ? nullptr : hipGetErrorString(status);
}

PC_SUBJECT("ordinary/heads", PC_HEADS, nullptr, nullptr, accept, nullptr, run);

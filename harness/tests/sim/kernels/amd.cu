// AMD's builtins and HIP's own calls. The lanes that are written out here follow from the formulas in AMD's
// guides to its instruction sets.
#include "subject.h"

#include <hip/hip_runtime.h>

namespace {

constexpr int kept = -7;
constexpr int all = 0xf;

// A lane sends 100 more than its number, so that lane 0 does not look like a zero.
__device__ int word_of(int lane) {
    return lane == kept ? kept : 100 + lane;
}

// `columns` has the column that each lane of a row reads.
PC_SIM_INLINE void expect_in_rows(int control, const int (&columns)[16]) {
    const int lane = __lane_id();
    const int column = columns[lane % 16];
    const int expected = word_of(column == kept ? kept : lane / 16 * 16 + column);
    assert(__builtin_amdgcn_update_dpp(kept, word_of(lane), control, all, all, false) == expected);
    assert(__builtin_amdgcn_mov_dpp(word_of(lane), control, all, all, true) ==
           (column == kept ? 0 : expected));
}

PC_SIM_INLINE int moved(int control, int rows = all, int banks = all, bool zero = false) {
    return __builtin_amdgcn_update_dpp(kept, word_of(__lane_id()), control, rows, banks, zero);
}

__global__ void move_in_rows(arrays) {
    constexpr int k = kept;
    expect_in_rows(0x1b, {3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12});
    expect_in_rows(0x103, {3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, k, k, k});
    expect_in_rows(0x112, {k, k, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13});
    expect_in_rows(0x123, {13, 14, 15, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
    expect_in_rows(0x140, {15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0});
    expect_in_rows(0x141, {7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8});
    expect_in_rows(0x155, {5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5});

    // The masks win over the zero.
    const int lane = __lane_id();
    assert(moved(0x111, 0x2, 0x1, true) == (lane == 16               ? 0
                                            : lane > 16 && lane < 20 ? word_of(lane - 1)
                                                                     : kept));

    // A lane that takes no part is no source.
    if (lane != 4) {
        assert(moved(0x111) == (lane % 16 == 0 || lane == 5 ? kept : word_of(lane - 1)));
    }
}
SUBJECT("dpp-in-rows", move_in_rows, 1, 128);

__global__ void move_across_rows(arrays) {
    const int lane = __lane_id();
    if (warpSize == 64) {
        assert(moved(0x130) == word_of(lane == 63 ? kept : lane + 1));
        assert(moved(0x134) == word_of(lane == 63 ? 0 : lane + 1));
        assert(moved(0x138) == word_of(lane == 0 ? kept : lane - 1));
        assert(moved(0x13c) == word_of(lane == 0 ? 63 : lane - 1));
        constexpr int from_row_before[] = {kept, 15, 31, 47};
        assert(moved(0x142) == word_of(from_row_before[lane / 16]));
        assert(moved(0x143) == word_of(lane < 32 ? kept : 31));
    } else {
        expect_in_rows(0x165, {5, 4, 7, 6, 1, 0, 3, 2, 13, 12, 15, 14, 9, 8, 11, 10});
        const int word = word_of(lane);
        assert(__builtin_amdgcn_permlane16(kept, word, 0x87654321, 0x0fedcba9, false, false) ==
               word_of(lane / 16 * 16 + (lane + 1) % 16));
        assert(__builtin_amdgcn_permlanex16(kept, word, ~0U, ~0U, false, false) ==
               word_of(lane < 16 ? 31 : 15));
        if (lane < 16) {
            assert(__builtin_amdgcn_permlanex16(kept, word, 0, 0, false, false) == kept);
            assert(__builtin_amdgcn_permlanex16(kept, word, 0, 0, false, true) == 0);
        }
    }
}
SUBJECT("dpp-across-rows", move_across_rows, 1, 128);

__global__ void move_as_the_other_gpu(arrays a) {
    a.out[threadIdx.x] = __builtin_amdgcn_mov_dpp(1, warpSize == 64 ? 0x161 : 0x142, all, all, true); // fault
}
SUBJECT("foreign-dpp", move_as_the_other_gpu, 1, 64);

__global__ void permute(arrays) {
    const int lane = __lane_id();
    const int word = word_of(lane);
    assert(__builtin_amdgcn_ds_swizzle(word, 0x801b) == word_of(lane ^ 3));
    assert(__builtin_amdgcn_ds_swizzle(word, 0x401f) == word_of(lane ^ 16));
    assert(__builtin_amdgcn_ds_swizzle(word, 0x01e0) == word_of(lane < 32 ? 15 : 47));

    // An address is in bytes, and wraps.
    assert(__builtin_amdgcn_ds_bpermute(4 * (lane + 1) + 3, word) == word_of((lane + 1) % warpSize));
    assert(__builtin_amdgcn_ds_permute(4 * (lane + 1), word) == word_of((lane + warpSize - 1) % warpSize));

    // Of several senders the highest wins, and a lane with none gets 0.
    assert(__builtin_amdgcn_ds_permute(4 * (lane / 8), word) ==
           (lane < warpSize / 8 ? word_of(8 * lane + 7) : 0));

    assert(__builtin_amdgcn_readlane(word, 9) == 109 && __builtin_amdgcn_readlane(word, warpSize) == 100);
    if (lane >= 6) {
        assert(__builtin_amdgcn_readfirstlane(word) == 106);
        assert(__builtin_amdgcn_ds_bpermute(4 * 5, word) == 0);
    }
}
SUBJECT("permutes", permute, 1, 128);

__global__ void count_lanes(arrays) {
    const unsigned lane = __lane_id();
    assert(__builtin_amdgcn_wavefrontsize() == warpSize);
    assert(__builtin_amdgcn_mbcnt_lo(0xaaaaaaaa, 5) == 5 + (lane < 32 ? lane / 2 : 16));
    assert(__builtin_amdgcn_mbcnt_hi(0xaaaaaaaa, 5) == 5 + (lane < 32 ? 0 : lane / 2 - 16));
    assert(__builtin_amdgcn_ballot_w32(lane % 16 == 1) == 0x10001 * 2);
    assert(__ballot64(lane == warpSize - 1) == uint64_t{1} << (warpSize - 1));

    assert(__bitextract_u32(0xabcdef12, 8, 12) == 0xdef && __bitextract_u32(0xabcdef12, 0, 32) == 0);
    assert(__bitextract_u64(0xabcdef1200000000, 64 + 40, 12) == 0xdef);
    assert(__bitinsert_u32(0xabcdef12, 0x7345, 8, 12) == 0xabc34512);
    assert(__bitinsert_u64(1, 0xff, 60, 4) == 0xf000000000000001);
}
SUBJECT("lane-counts", count_lanes, 1, 128);

// The block with the first ticket hands a word to the other.
template <int WritersOrder, int ReadersOrder, bool WholeDevice>
__global__ void hand_over(arrays a) {
    const char *const scope = WholeDevice ? "agent" : "workgroup";
    if (__hip_atomic_fetch_add(a.scratch, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT) == 0) {
        a.out[0] = 7; // fault
        __builtin_amdgcn_fence(WritersOrder, scope);
        __builtin_amdgcn_s_waitcnt(0);
        __hip_atomic_store(a.scratch + 1, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    } else {
        while (__hip_atomic_load(a.scratch + 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT) == 0) {
            __builtin_amdgcn_s_sleep(1);
        }
        __builtin_amdgcn_fence(ReadersOrder, scope);
        assert(a.out[0] == 7); // fault
    }
}
SUBJECT("amd-fences", (hand_over<__ATOMIC_RELEASE, __ATOMIC_ACQUIRE, true>), 2, 1);
SUBJECT("amd-full-fences", (hand_over<__ATOMIC_SEQ_CST, __ATOMIC_ACQ_REL, true>), 2, 1);
SUBJECT("amd-only-acquires", (hand_over<__ATOMIC_ACQUIRE, __ATOMIC_ACQUIRE, true>), 2, 1);
SUBJECT("amd-only-releases", (hand_over<__ATOMIC_RELEASE, __ATOMIC_RELEASE, true>), 2, 1);
SUBJECT("amd-workgroup-fences", (hand_over<__ATOMIC_RELEASE, __ATOMIC_ACQUIRE, false>), 2, 1);

// On AMD's GPUs every lane of a wave has read before any of them writes.
__global__ void rotate_in_lockstep(arrays) {
    __shared__ uint32_t words[128];
    const uint32_t neighbour = (threadIdx.x + 1) % blockDim.x;
    words[threadIdx.x] = threadIdx.x;
    __syncthreads();
    const uint32_t next = words[neighbour]; // fault
    words[threadIdx.x] = next;              // fault
    assert(next == neighbour);
}
SUBJECT("needs-lockstep", rotate_in_lockstep, 1, 32);
SUBJECT("needs-more-than-lockstep", rotate_in_lockstep, 1, 128);

__global__ void fetch_texels(arrays, hipTextureObject_t texture) {
    assert(tex1Dfetch<uint32_t>(texture, threadIdx.x) == threadIdx.x + 2);
}

void ask_hip(arrays a) {
    hipDevice_t device = -1;
    assert(hipStreamGetDevice(a.stream, &device) == hipSuccess && device == 0);
    assert(hipGetStreamDeviceId(a.stream) == 0);
    int lanes = 0;
    assert(hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, 0) == hipSuccess && lanes == warpSize);

    // As in ROCm 7, an error stays until it is fetched.
    assert(hipSetDevice(1) == hipErrorInvalidDevice && hipSetDevice(0) == hipSuccess);
    assert(strcmp(hipGetErrorName(hipGetLastError()), "hipErrorInvalidDevice") == 0);
    assert(strcmp(hipGetErrorName(hipGetLastError()), "hipSuccess") == 0);
    assert(strcmp(hipGetErrorName(hipErrorMemoryAllocation), "hipErrorOutOfMemory") == 0);

    hipResourceDesc resource = {};
    resource.resType = hipResourceTypeLinear;
    resource.res.linear = {const_cast<uint32_t *>(a.in + 2), hipCreateChannelDesc<uint32_t>(), 256};
    const hipTextureDesc reading = {hipReadModeElementType};
    hipTextureObject_t texture = nullptr;
    assert(hipCreateTextureObject(&texture, &resource, &reading, nullptr) == hipSuccess);
    pc_sim_launch(fetch_texels, 1, 64, 0, a.stream, a, texture);
    assert(hipDestroyTextureObject(texture) == hipSuccess);
}
HOST_SUBJECT("hip-calls", ask_hip);

hipStreamCaptureStatus capture_of(hipStream_t stream) {
    hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
    assert(hipStreamIsCapturing(stream, &status) == hipSuccess);
    return status;
}

void spoil_capture(arrays a) {
    assert(capture_of(a.stream) == hipStreamCaptureStatusActive);
    assert(hipStreamSynchronize(a.stream) == hipErrorStreamCaptureUnsupported);
    assert(capture_of(a.stream) == hipStreamCaptureStatusInvalidated);
}
HOST_SUBJECT("spoil-capture", spoil_capture);
HOST_SUBJECT("no-capture", [](arrays a) { assert(capture_of(a.stream) == hipStreamCaptureStatusNone); });

} // namespace

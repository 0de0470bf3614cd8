// Accesses outside an array, and reads of what nothing wrote.
#include "subject.h"

namespace {

template <int64_t Offset>
__global__ void write_at(arrays a) {
    a.out[Offset] = 1; // fault
}
SUBJECT("write-past-end", write_at<1024>, 1, 1);
SUBJECT("write-before-start", write_at<-1>, 1, 1);
SUBJECT("write-far-away", write_at<INT32_MIN>, 1, 1);

__global__ void read_across_end(arrays a) {
    memcpy(a.out, a.in + a.n - 2, 12); // fault
}
SUBJECT("read-across-end", read_across_end, 1, 1);

__global__ void update(uint32_t *word) {
    atomicAdd(word, 1); // fault
}
HOST_SUBJECT("null-pointer", [](arrays a) { pc_sim_launch(update, 1, 1, 0, a.stream, nullptr); });
HOST_SUBJECT("host-pointer", [](arrays a) { pc_sim_launch(update, 1, 1, 0, a.stream, &a.n); });
HOST_SUBJECT("unzeroed-counter", [](arrays a) { pc_sim_launch(update, 3, 64, 0, a.stream, a.scratch); });
HOST_SUBJECT("misaligned-atomic", [](arrays a) {
    pc_sim_launch(update, 1, 1, 0, a.stream,
                  reinterpret_cast<uint32_t *>(reinterpret_cast<char *>(a.out) + 2));
});

__global__ void read_vector(arrays a) {
    const uint4 words = *reinterpret_cast<const uint4 *>(a.in + 2); // fault
    a.out[0] = words.x + words.w;
}
SUBJECT("misaligned-vector", read_vector, 1, 1);

__global__ void write_through_reference(arrays) {
    __shared__ uint64_t pairs[2];
    uint64_t &word = *reinterpret_cast<uint64_t *>(reinterpret_cast<uint32_t *>(pairs) + 1); // fault
    word = 1;                                                                                // fault
    KEEP(pairs);
}
SUBJECT("misaligned-reference", write_through_reference, 1, 1);

__global__ void overrun_shared(arrays) {
    __shared__ uint32_t tile[32];
    uint32_t *words = tile;
    words[threadIdx.x] = 1; // fault
    KEEP(tile);
}
SUBJECT("shared-past-end", overrun_shared, 1, 33);

__global__ void overrun_dynamic(arrays) {
    extern __shared__ uint32_t dynamic[];
    dynamic[threadIdx.x] = 1; // fault
}
SUBJECT("dynamic-past-end", overrun_dynamic, 1, 33, 128);

__global__ void underrun_member(arrays) {
    [[maybe_unused]] __shared__ struct { uint32_t before[4], keys[32], after[4]; } storage;
    storage.keys[static_cast<int>(threadIdx.x) - 1] = 1; // fault
}
SUBJECT("member-before-start", underrun_member, 1, 32);

__global__ void read_unwritten_shared(arrays a) {
    __shared__ uint32_t tile[64];
    if (blockIdx.x != 0 || threadIdx.x != 5) {
        tile[threadIdx.x] = 1;
    }
    __syncthreads();
    a.out[blockIdx.x * 64 + threadIdx.x] = tile[63 - threadIdx.x]; // fault
    __syncthreads();
}
SUBJECT("unwritten-shared", read_unwritten_shared, 16, 64);

__global__ void accumulate(arrays a) {
    a.out[threadIdx.x] += 1; // fault
}
SUBJECT("unwritten-output", accumulate, 1, 1);

// The copy takes 64 written words and one that is not.
HOST_SUBJECT("copied-unwritten", [](arrays a) {
    cudaMemset(a.scratch, 0, 256);
    cudaMemcpy(a.out, a.scratch, 260, cudaMemcpyDeviceToDevice);
    launch(accumulate, a, 1, 65);
});

void read_back_unwritten(arrays a) {
    cudaMemcpy(&a.n, a.out, sizeof a.n, cudaMemcpyDeviceToHost); // fault
}
HOST_SUBJECT("unwritten-count", read_back_unwritten);

void fill_too_much(arrays a) {
    cudaMemsetAsync(a.out, 0, 4 * a.n + 1, a.stream); // fault
}
HOST_SUBJECT("fill-past-end", fill_too_much);

void copy_too_much(arrays a) {
    cudaMemcpyAsync(a.out + 1, a.in, 4 * a.n, cudaMemcpyDeviceToDevice, a.stream); // fault
}
HOST_SUBJECT("copy-past-end", copy_too_much);

void write_from_host(arrays a) {
    a.out[3] = 1; // fault
}
HOST_SUBJECT("host-access", write_from_host);

HOST_SUBJECT("allocation-past-end", [](arrays a) {
    uint32_t *words = nullptr;
    cudaMalloc(&words, 8);
    pc_sim_launch(update, 1, 1, 0, a.stream, words + 2);
    cudaFree(words);
});

// The stray stores land past the scratch, which is then the nearest array.
__global__ void overrun_by_a_tile(arrays a) {
    a.out[threadIdx.x < 3 ? threadIdx.x : 3 * a.n + threadIdx.x] = 0; // fault
}
SUBJECT("overrun-by-a-tile", overrun_by_a_tile, 1, 512);

__global__ void wrapped_shared_index(arrays a) {
    __shared__ uint32_t tile[32];
    uint32_t *volatile words = tile;
    words[threadIdx.x - a.in[1]] = 0; // fault
}
SUBJECT("wrapped-shared-index", wrapped_shared_index, 1, 32);

} // namespace

// The host's side of a copy.
#include "compact.h"

#include <stdlib.h>
#include <vector>

namespace {

// So that the compiler cannot tell which copies overrun.
volatile size_t word_bytes = sizeof(int64_t);

// Nor can it tell here where the pointer came from.
__attribute__((noipa)) void read_words(int64_t *host, const int64_t *device, size_t words,
                                       cudaStream_t stream) {
    cudaMemcpyAsync(host, device, words * word_bytes, cudaMemcpyDeviceToHost, stream); // fault
    cudaStreamSynchronize(stream);
}

template <size_t words>
void read_to_stack(job j) {
    int64_t count[1];
    compact<<<1, 1, 0, j.stream>>>(j, j.scratch);
    cudaMemcpyAsync(count, j.scratch, words * word_bytes, cudaMemcpyDeviceToHost, j.stream); // fault
    cudaStreamSynchronize(j.stream);
    store<<<1, 1, 0, j.stream>>>(j.count, count[0]);
}
SUBJECT("right/to-stack", plain, read_to_stack<1>);
SUBJECT("wrong/to-stack", plain, read_to_stack<2>);

template <size_t words>
void write_from_stack(job j) {
    const int64_t zeros[1] = {};
    cudaMemcpy(j.scratch, zeros, words * word_bytes, cudaMemcpyHostToDevice); // fault
    compact<<<1, 1>>>(j, j.count);
}
SUBJECT("right/from-stack", synchronous, write_from_stack<1>);
SUBJECT("wrong/from-stack", synchronous, write_from_stack<2>);

template <size_t words>
void read_to_callers_stack(job j) {
    int64_t count[1];
    int64_t *device = nullptr;
    cudaMalloc(&device, words * word_bytes);
    compact<<<1, 1, 0, j.stream>>>(j, device);
    read_words(count, device, words, j.stream);
    store<<<1, 1, 0, j.stream>>>(j.count, count[0]);
    cudaFree(device);
}
SUBJECT("right/to-callers-stack", plain, read_to_callers_stack<1>);
SUBJECT("wrong/to-callers-stack", plain, read_to_callers_stack<100>);

template <size_t words>
void read_to_heap(job j) {
    std::vector<int64_t> count(1);
    compact<<<1, 1, 0, j.stream>>>(j, j.scratch);
    read_words(count.data(), j.scratch, words, j.stream);
    store<<<1, 1, 0, j.stream>>>(j.count, count[0]);
}
SUBJECT("right/to-heap", plain, read_to_heap<1>);
SUBJECT("wrong/to-heap", plain, read_to_heap<2>);

// A block that the heap gives out again, unseen, is not held to its old size.
void read_to_reused_block(job j) {
    void *volatile small = malloc(1);
    free(small);
    auto *count = static_cast<int64_t *>(aligned_alloc(sizeof(int64_t), 2 * sizeof(int64_t)));
    compact<<<1, 1, 0, j.stream>>>(j, j.scratch);
    read_words(count, j.scratch, 2, j.stream);
    store<<<1, 1, 0, j.stream>>>(j.count, count[0]);
    free(count);
}
SUBJECT("right/to-reused-block", plain, read_to_reused_block);

int64_t last_count[1];

template <size_t words>
void read_to_variable(job j) {
    compact<<<1, 1, 0, j.stream>>>(j, j.scratch);
    read_words(last_count, j.scratch, words, j.stream);
    store<<<1, 1, 0, j.stream>>>(j.count, last_count[0]);
}
SUBJECT("right/to-variable", synchronous, read_to_variable<1>);
SUBJECT("wrong/to-variable", synchronous, read_to_variable<2>);

} // namespace

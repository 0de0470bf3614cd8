// Waits between streams, and between a stream and the host.
#include "compact.h"

#include <stdlib.h>
#include <string.h>

namespace {

struct side_stream {
    cudaStream_t stream = nullptr;
    side_stream(unsigned flags = cudaStreamNonBlocking) {
        cudaStreamCreateWithFlags(&stream, flags);
    }
    ~side_stream() {
        cudaStreamDestroy(stream);
    }
    operator cudaStream_t() const {
        return stream;
    }
};

void follow(cudaStream_t later, cudaStream_t earlier) {
    cudaEvent_t event;
    cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
    cudaEventRecord(event, earlier);
    cudaStreamWaitEvent(later, event, 0);
    cudaEventDestroy(event);
}

// Between streams

enum omission {
    nothing,
    the_fork,
    the_wait,
    the_join
};

template <omission omitted>
void fork_and_join(job j) {
    const side_stream side;
    if (omitted != the_fork) {
        follow(side, j.stream);
    }
    compact<<<1, 1, 0, side>>>(j, j.scratch);
    if (omitted == the_join) {
        forward<<<1, 1, 0, side>>>(j.count, j.scratch);
        return;
    }
    if (omitted != the_wait) {
        follow(j.stream, side);
    }
    forward<<<1, 1, 0, j.stream>>>(j.count, j.scratch);
    follow(j.stream, side);
}
SUBJECT("right/fork-and-join", graphs, fork_and_join<nothing>);
SUBJECT("wrong/no-fork", plain, fork_and_join<the_fork>);
SUBJECT("wrong/no-wait", graphs, fork_and_join<the_wait>);
SUBJECT("wrong/no-join", graphs, fork_and_join<the_join>);

template <bool right>
void event_in_time(job j) {
    const side_stream side;
    cudaEvent_t event;
    cudaEventCreate(&event);
    cudaEventRecord(event, j.stream);
    compact<<<1, 1, 0, j.stream>>>(j, j.scratch);
    if (right) {
        cudaEventRecord(event, j.stream);
    }
    cudaStreamWaitEvent(side, event, 0);
    cudaMemcpyAsync(j.count, j.scratch, sizeof *j.count, cudaMemcpyDeviceToDevice, side); // fault
    follow(j.stream, side);
    cudaEventDestroy(event);
}
SUBJECT("right/event-in-time", graphs, event_in_time<true>);
SUBJECT("wrong/event-too-early", graphs, event_in_time<false>);

// The fill comes after a read of what it overwrites.
template <bool right>
void reuse(job j) {
    const side_stream side;
    compact<<<1, 1, 0, j.stream>>>(j, j.scratch);
    follow(side, j.stream);
    forward<<<1, 1, 0, side>>>(j.count, j.scratch);
    cudaMemsetAsync(j.scratch + (right ? 1 : 0), 0, sizeof *j.scratch, j.stream); // fault
    follow(j.stream, side);
}
SUBJECT("right/fill-beside", plain, reuse<true>);
SUBJECT("wrong/fill-too-early", plain, reuse<false>);

__global__ void count_half(job j, uint32_t half) {
    for (uint32_t index = half; index < j.n; index += 2) {
        atomicAdd(reinterpret_cast<unsigned long long *>(j.count), j.items[index] % 2ULL);
    }
}

void share_reads_and_atomics(job j) {
    const side_stream side;
    cudaMemsetAsync(j.count, 0, sizeof *j.count, j.stream);
    follow(side, j.stream);
    count_half<<<1, 1, 0, side>>>(j, 0);
    count_half<<<1, 1, 0, j.stream>>>(j, 1);
    compact<<<1, 1, 0, j.stream>>>(j, j.scratch);
    follow(j.stream, side);
}
SUBJECT("right/shared-reads-and-atomics", graphs, share_reads_and_atomics);

__global__ void keep_one(job j, uint32_t index) {
    if (j.items[index] % 2 != 0) {
        j.kept[atomicAdd(reinterpret_cast<unsigned long long *>(j.count), 1ULL)] = j.items[index];
    }
}

// A launch for each item.
void spread_over_streams(job j) {
    const side_stream sides[3];
    cudaMemsetAsync(j.count, 0, sizeof *j.count, j.stream);
    for (const side_stream &side : sides) {
        follow(side, j.stream);
    }
    for (uint32_t index = 0; index < j.n; index++) {
        keep_one<<<1, 1, 0, sides[index % 3]>>>(j, index);
    }
    for (const side_stream &side : sides) {
        follow(j.stream, side);
    }
}
SUBJECT("right/many-launches", unordered, spread_over_streams);

// The null stream

template <bool waits>
void on_null_stream(job j) {
    if (waits) {
        cudaStreamSynchronize(j.stream);
    }
    compact<<<1, 1>>>(j, j.count);
    if (waits) {
        cudaStreamSynchronize(nullptr);
    }
}
SUBJECT("right/null-stream-declared", synchronous, on_null_stream<false>);
SUBJECT("right/null-stream-with-waits", plain, on_null_stream<true>);
SUBJECT("wrong/null-stream", plain, on_null_stream<false>);

template <unsigned flags>
void beside_null_stream(job j) {
    const side_stream side(flags);
    cudaMemset(j.scratch, 0, sizeof *j.scratch); // fault
    compact<<<1, 1, 0, side>>>(j, j.scratch);
    cudaMemcpy(j.count, j.scratch, sizeof *j.count, cudaMemcpyDeviceToDevice);
}
SUBJECT("right/blocking-stream", synchronous, beside_null_stream<cudaStreamDefault>);
SUBJECT("wrong/non-blocking-stream", synchronous, beside_null_stream<cudaStreamNonBlocking>);

// The host

enum memory_kind {
    pinned,
    managed,
    registered
};

// Whole pages, whatever its kind.
template <memory_kind kind>
struct host_words {
    static constexpr size_t bytes = 4096;
    int64_t *words = nullptr;
    host_words() {
        if (kind == registered) {
            words = static_cast<int64_t *>(aligned_alloc(bytes, bytes));
            cudaHostRegister(words, bytes, cudaHostRegisterDefault);
        } else if (kind == managed) {
            cudaMallocManaged(&words, bytes);
        } else {
            cudaMallocHost(&words, bytes);
        }
    }
    ~host_words() {
        if (kind == registered) {
            cudaHostUnregister(words);
            free(words);
        } else if (kind == managed) {
            cudaFree(words);
        } else {
            cudaFreeHost(words);
        }
    }
};

void no_wait(cudaStream_t) {
}

void wait_for_stream(cudaStream_t stream) {
    cudaStreamSynchronize(stream);
}

void wait_for_null_stream(cudaStream_t) {
    cudaStreamSynchronize(nullptr);
}

void wait_for_event(cudaStream_t stream) {
    cudaEvent_t event;
    cudaEventCreate(&event);
    cudaEventRecord(event, stream);
    cudaEventSynchronize(event);
    cudaEventDestroy(event);
}

void query_once(cudaStream_t stream) {
    cudaStreamQuery(stream);
}

void query_until_done(cudaStream_t stream) {
    while (cudaStreamQuery(stream) == cudaErrorNotReady) {
    }
}

template <memory_kind kind, void (*wait)(cudaStream_t)>
void read_back(job j) {
    const host_words<kind> host;
    compact<<<1, 1, 0, j.stream>>>(j, j.scratch);
    cudaMemcpyAsync(host.words, j.scratch, sizeof *j.scratch, cudaMemcpyDefault, j.stream); // fault
    volatile int64_t *neighbour = host.words + 1;
    *neighbour = 1;
    wait(j.stream);
    const int64_t count = host.words[0] * *neighbour; // fault
    store<<<1, 1, 0, j.stream>>>(j.count, count);
}
SUBJECT("right/read-after-wait", plain, read_back<pinned, wait_for_stream>);
SUBJECT("right/read-after-event", plain, read_back<managed, wait_for_event>);
SUBJECT("right/read-after-queries", plain, read_back<registered, query_until_done>);
SUBJECT("wrong/read-pinned", plain, read_back<pinned, no_wait>);
SUBJECT("wrong/read-registered", plain, read_back<registered, no_wait>);
SUBJECT("wrong/read-after-other-wait", plain, read_back<pinned, wait_for_null_stream>);
SUBJECT("wrong/read-after-one-query", plain, read_back<pinned, query_once>);

template <void (*wait)(cudaStream_t)>
void read_managed(job j) {
    const host_words<managed> host;
    compact<<<1, 1, 0, j.stream>>>(j, host.words);
    wait(j.stream);
    const int64_t count = host.words[0]; // fault
    store<<<1, 1, 0, j.stream>>>(j.count, count);
}
SUBJECT("right/read-managed", plain, read_managed<wait_for_stream>);
SUBJECT("wrong/read-managed", plain, read_managed<no_wait>);

__device__ __managed__ int64_t managed_count;

template <void (*wait)(cudaStream_t)>
void read_managed_variable(job j) {
    compact<<<1, 1, 0, j.stream>>>(j, &managed_count);
    wait(j.stream);
    const int64_t count = managed_count; // fault
    store<<<1, 1, 0, j.stream>>>(j.count, count);
}
SUBJECT("right/read-managed-variable", synchronous, read_managed_variable<wait_for_stream>);
SUBJECT("wrong/read-managed-variable", synchronous, read_managed_variable<no_wait>);

__global__ void signal(volatile int64_t *flag) {
    __threadfence_system();
    *flag = 1;
}

void poll_flag(job j) {
    const host_words<pinned> host;
    volatile int64_t *flag = host.words + 1;
    *flag = 0;
    compact<<<1, 1, 0, j.stream>>>(j, host.words);
    signal<<<1, 1, 0, j.stream>>>(flag);
    while (*flag == 0) {
    }
    store<<<1, 1, 0, j.stream>>>(j.count, *static_cast<volatile int64_t *>(host.words));
}
SUBJECT("right/poll-flag", plain, poll_flag);

template <bool fences>
__global__ void add_one(int64_t *word) {
    if (fences) {
        __threadfence_system();
    }
    atomicAdd(reinterpret_cast<unsigned long long *>(word), 1ULL); // fault
}

template <bool polls>
void read_counter(job j) {
    const host_words<managed> host;
    volatile int64_t *counter = host.words;
    *counter = 0;
    compact<<<1, 1, 0, j.stream>>>(j, j.count);
    add_one<polls><<<1, 1, 0, j.stream>>>(host.words);
    while (*counter == 0 && polls) { // fault
    }
}
SUBJECT("right/poll-counter", plain, read_counter<true>);
SUBJECT("wrong/read-counter", plain, read_counter<false>);

void double_count(void *words) {
    static_cast<int64_t *>(words)[1] = static_cast<int64_t *>(words)[0];
}

void host_function(job j) {
    const host_words<pinned> host;
    compact<<<1, 1, 0, j.stream>>>(j, host.words);
    cudaLaunchHostFunc(j.stream, double_count, host.words);
    cudaMemcpyAsync(j.count, host.words + 1, sizeof *j.count, cudaMemcpyHostToDevice, j.stream);
}
SUBJECT("right/host-function", plain, host_function);

template <void (*wait)(cudaStream_t)>
void through_pageable(job j) {
    int64_t count = 0;
    compact<<<1, 1, 0, j.stream>>>(j, j.scratch);
    cudaMemcpyAsync(&count, j.scratch, sizeof count, cudaMemcpyDeviceToHost, j.stream); // fault
    wait(j.stream);
    cudaMemcpyAsync(j.count, &count, sizeof count, cudaMemcpyHostToDevice, j.stream);
    *static_cast<volatile int64_t *>(&count) = -1;
}
SUBJECT("right/pageable", plain, through_pageable<wait_for_stream>);
SUBJECT("noted/pageable", plain, through_pageable<no_wait>);

template <void (*wait)(cudaStream_t)>
void change_source(job j) {
    const host_words<pinned> host;
    compact<<<1, 1, 0, j.stream>>>(j, host.words);
    cudaStreamSynchronize(j.stream);
    cudaMemcpyAsync(j.count, host.words, sizeof *j.count, cudaMemcpyHostToDevice, j.stream); // fault
    const size_t bytes = host.words[0] < 0 ? 0 : host.bytes;
    wait(j.stream);
    memset(host.words, 0, bytes); // fault
    cudaStreamSynchronize(j.stream);
}
SUBJECT("right/change-source", plain, change_source<wait_for_stream>);
SUBJECT("wrong/change-source", plain, change_source<no_wait>);

// The next call of a sequence overwrites what the stream has not yet read.
template <void (*wait)(cudaStream_t)>
void stage_for_every_call(job j) {
    static thread_local int64_t *staged;
    if (staged == nullptr) {
        cudaMallocHost(&staged, sizeof *staged);
    }
    wait(j.stream);
    *staged = j.n;                                                                        // fault
    cudaMemcpyAsync(j.scratch, staged, sizeof *staged, cudaMemcpyHostToDevice, j.stream); // fault
    compact<<<1, 1, 0, j.stream>>>(j, j.count);
}
SUBJECT("right/staging", plain, stage_for_every_call<wait_for_stream>);
SUBJECT("wrong/staging", plain, stage_for_every_call<no_wait>);

// Allocations

template <bool waits_for_allocation, bool waits_to_free>
void ordered_allocation(job j) {
    const side_stream side;
    int64_t *count = nullptr;
    follow(side, j.stream);
    cudaMallocAsync(&count, sizeof *count, j.stream); // fault
    if (waits_for_allocation) {
        follow(side, j.stream);
    }
    compact<<<1, 1, 0, side>>>(j, count);
    forward<<<1, 1, 0, side>>>(j.count, count);
    cudaFreeAsync(count, waits_to_free ? side.stream : j.stream); // fault
    follow(j.stream, side);
}
SUBJECT("right/ordered-allocation", graphs, ordered_allocation<true, true>);
SUBJECT("wrong/use-before-allocation", graphs, ordered_allocation<false, true>);
SUBJECT("wrong/free-in-other-stream", graphs, ordered_allocation<true, false>);

// cudaFree waits for the device, unless the memory came from cudaMallocAsync.
template <bool ordered>
void free_at_once(job j) {
    int64_t *count = nullptr;
    if (ordered) {
        cudaMallocAsync(&count, sizeof *count, j.stream);
    } else {
        cudaMalloc(&count, sizeof *count);
    }
    compact<<<1, 1, 0, j.stream>>>(j, count);
    forward<<<1, 1, 0, j.stream>>>(j.count, count);
    cudaFree(count); // fault
}
SUBJECT("right/free-at-once", plain, free_at_once<false>);
SUBJECT("wrong/free-at-once", plain, free_at_once<true>);

} // namespace

// Memory that kernels in other processes of one machine can reach: IPC on a GPU, shared memory on sim.
#pragma once

#include "portable/platform.h"

#if defined(PC_BACKEND_SIM) || defined(PC_SIM_FROM_PTX)
#include <cstdio>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace pc {

#if defined(PC_BACKEND_SIM) || defined(PC_SIM_FROM_PTX)

struct peer_handle {
    pid_t process;
    int file;
};

inline const char *map_file(int file, size_t bytes, void *&memory) {
    memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    return memory == MAP_FAILED ? "cannot map shared memory" : error_text(cudaHostRegister(memory, bytes, 0));
}

inline const char *export_memory(size_t bytes, void *&memory, peer_handle &handle) {
    handle = {getpid(), memfd_create("primcheck-peer", MFD_CLOEXEC)};
    return ftruncate(handle.file, static_cast<off_t>(bytes)) == 0 ? map_file(handle.file, bytes, memory)
                                                                  : "cannot make shared memory";
}

// The lock lasts as long as the mapping, and tells the owner that the memory is open.
inline const char *open_peer(const peer_handle &handle, size_t bytes, void *&memory) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd/%d", handle.process, handle.file);
    const int file = open(path, O_RDWR | O_CLOEXEC);
    const char *const problem =
        flock(file, LOCK_SH) == 0 ? map_file(file, bytes, memory) : "cannot open a peer's memory";
    close(file);
    return problem;
}

inline const char *close_peer(void *memory, size_t bytes) {
    PC_TRY(error_text(cudaHostUnregister(memory)));
    return munmap(memory, bytes) == 0 ? nullptr : "cannot unmap shared memory";
}

// CUDA leaves it undefined to free memory that a peer has open.
inline const char *free_exported(void *memory, size_t bytes, const peer_handle &handle) {
    const bool open_elsewhere = flock(handle.file, LOCK_EX | LOCK_NB) != 0;
    close(handle.file);
    PC_TRY(close_peer(memory, bytes));
    return open_elsewhere ? "the memory was freed while a peer had it open" : nullptr;
}

#else

using peer_handle = PC_RUNTIME(IpcMemHandle_t);

inline const char *export_memory(size_t bytes, void *&memory, peer_handle &handle) {
    PC_TRY(error_text(PC_RUNTIME(Malloc)(&memory, bytes)));
    return error_text(PC_RUNTIME(IpcGetMemHandle)(&handle, memory));
}

inline const char *open_peer(const peer_handle &handle, size_t, void *&memory) {
    return error_text(PC_RUNTIME(IpcOpenMemHandle)(&memory, handle, PC_RUNTIME(IpcMemLazyEnablePeerAccess)));
}

inline const char *close_peer(void *memory, size_t) {
    return error_text(PC_RUNTIME(IpcCloseMemHandle)(memory));
}

inline const char *free_exported(void *memory, size_t, const peer_handle &) {
    return error_text(PC_RUNTIME(Free)(memory));
}

#endif

// Waits for the stream.
inline const char *copy_to_device(void *device, const void *host, size_t bytes, stream_t stream) {
    PC_TRY(error_text(PC_RUNTIME(MemcpyAsync)(device, host, bytes, PC_RUNTIME(MemcpyHostToDevice), stream)));
    return error_text(PC_RUNTIME(StreamSynchronize)(stream));
}

} // namespace pc

// A subject describes its scratch once, in a function that takes its arrays from an arena. The same function
// measures the scratch and later divides it.
#pragma once

#include "items.h"

namespace pc::own {

class arena {
  public:
    // The scratch may start anywhere.
    explicit arena(void *scratch) : start(align(reinterpret_cast<uintptr_t>(scratch))) {
    }

    template <class T>
    T *take(uint64_t count) {
        const uintptr_t offset = align(used);
        used = offset + count * sizeof(T);
        return reinterpret_cast<T *>(start + offset);
    }

    size_t bytes_needed() const {
        return used + alignment - 1;
    }

  private:
    static constexpr uintptr_t alignment = sizeof(u128);

    static uintptr_t align(uintptr_t offset) {
        return (offset + alignment - 1) / alignment * alignment;
    }

    uintptr_t start;
    uintptr_t used = 0;
};

template <auto Plan>
const char *size_scratch(const pc_call *call, size_t *bytes) {
    arena scratch(nullptr);
    Plan(*call, scratch);
    *bytes = scratch.bytes_needed();
    return nullptr;
}

template <class Workspace>
Workspace place(Workspace (*plan)(const pc_call &, arena &), const pc_call &call) {
    arena scratch(call.scratch);
    return plan(call, scratch);
}

// An algorithm that would overwrite what it has yet to read works in place from a copy of its input.
struct staged {
    mover array; // reads the copy, if there is one
    mover backup;

    const char *prepare(uint64_t n, stream_t stream) const {
        return move_all(backup, n, stream);
    }
};

inline staged stage_if(bool needed, const mover &array, uint64_t n, arena &scratch) {
    if (!needed) {
        return {array, {}};
    }
    void *const spare = scratch.take<uint8_t>(n * array.bytes);
    return {{spare, array.out, array.bytes}, {array.in, spare, array.bytes}};
}

// The `accept` of a subject that takes every call of its ops, however it is made.
inline const char *accept_all(const pc_call *, pc_contract *contract) {
    contract->allows_inplace = true;
    contract->allows_graph = true;
    return nullptr;
}

} // namespace pc::own

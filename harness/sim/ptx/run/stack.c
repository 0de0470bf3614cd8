#include "sim/ptx/run/stack.h"

#include "sim/common/host_memory.h"

#include <stdlib.h>

/* Returns the marks of the bytes from `start` on, or NULL if they have none. */
static pc_sim_cause *marks_at(const pc_ptx_wave *wave, const char *start) {
    const uintptr_t offset = (uintptr_t)start - (uintptr_t)wave->stacks;
    const bool marked = wave->stack_marks != NULL && offset < (size_t)PC_PTX_LANES * wave->stack_bytes;
    return marked ? &wave->stack_marks[offset] : NULL;
}

pc_sim_undefined pc_ptx_find_undefined_locals(const pc_ptx_wave *wave, const char *start, uint32_t bytes) {
    const pc_sim_cause *marks = marks_at(wave, start);
    pc_sim_undefined found = {0};
    for (uint32_t byte = bytes; marks != NULL && byte-- > 0;) {
        if (marks[byte] != 0) {
            found = (pc_sim_undefined){found.bytes | 1U << byte, marks[byte] - 1};
        }
    }
    return found;
}

void pc_ptx_mark_locals(pc_ptx_wave *wave, const char *start, uint32_t bytes, pc_sim_undefined undefined) {
    if (undefined.bytes != 0 && wave->stack_marks == NULL) {
        wave->stack_marks =
            pc_sim_need(calloc((size_t)PC_PTX_LANES * wave->stack_bytes, sizeof *wave->stack_marks));
    }
    pc_sim_cause *marks = marks_at(wave, start);
    for (uint32_t byte = 0; marks != NULL && byte < bytes; byte++, undefined.bytes >>= 1) {
        marks[byte] = (undefined.bytes & 1) != 0 ? undefined.cause + 1 : 0;
    }
}

void pc_ptx_copy_locals(const pc_ptx_wave *wave, char *to, const char *from, uint32_t bytes) {
    memcpy(to, from, bytes);
    if (wave->stack_marks != NULL) {
        memcpy(&wave->stack_marks[to - wave->stacks], &wave->stack_marks[from - wave->stacks],
               bytes * sizeof *wave->stack_marks);
    }
}

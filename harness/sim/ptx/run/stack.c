#include "sim/ptx/run/stack.h"

#include "sim/common/host_memory.h"

#include <stdlib.h>

static size_t bytes_of_stacks(const pc_ptx_wave *wave) {
    return (size_t)PC_PTX_LANES * wave->stack_bytes;
}

pc_ptx_doubt pc_ptx_find_undefined_locals(const pc_ptx_wave *wave, uintptr_t address, uint32_t bytes) {
    pc_ptx_doubt found = {0};
    if (wave->stack_marks == NULL || !pc_sim_within(address, bytes, wave->stacks, bytes_of_stacks(wave))) {
        return found;
    }
    const pc_ptx_mark *marks = &wave->stack_marks[address - (uintptr_t)wave->stacks];
    for (uint32_t byte = bytes; byte-- > 0;) {
        found.bits = found.bits << 8 | marks[byte].bits;
        found.cause = marks[byte].bits != 0 ? marks[byte].cause : found.cause;
    }
    return found;
}

void pc_ptx_mark_locals(pc_ptx_wave *wave, uintptr_t address, uint32_t bytes, pc_ptx_doubt doubt) {
    if ((wave->stack_marks == NULL && doubt.bits == 0) ||
        !pc_sim_within(address, bytes, wave->stacks, bytes_of_stacks(wave))) {
        return;
    }
    if (wave->stack_marks == NULL) {
        wave->stack_marks = pc_sim_need(calloc(bytes_of_stacks(wave), sizeof *wave->stack_marks));
    }
    pc_ptx_mark *marks = &wave->stack_marks[address - (uintptr_t)wave->stacks];
    for (uint32_t byte = 0; byte < bytes; byte++, doubt.bits >>= 8) {
        marks[byte] = (pc_ptx_mark){(uint8_t)doubt.bits, doubt.cause};
    }
}

void pc_ptx_copy_locals(const pc_ptx_wave *wave, char *to, const char *from, uint32_t bytes) {
    memcpy(to, from, bytes);
    if (wave->stack_marks != NULL) {
        memcpy(&wave->stack_marks[to - wave->stacks], &wave->stack_marks[from - wave->stacks],
               bytes * sizeof *wave->stack_marks);
    }
}

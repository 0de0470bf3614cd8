/* A module that poses as the built-in FAMILY on the mock of a GPU, with kernels packed as nvcc packs them.
 * Its sort misbehaves if the variable FAULT is FAMILY, a space, and one of the words that it looks for. */
#include "primcheck/module.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern uint32_t mock_opened;
extern bool mock_forced_to_ptx;
const char *primcheck_try_ptx(uint32_t device, const char *text);

enum {
    PTX = 1,
    MACHINE_CODE = 2
};

typedef struct entry {
    uint16_t kind;
    uint16_t version;
    uint32_t header_bytes;
    uint64_t code_bytes;
    uint64_t unused;
    uint16_t minor;
    uint16_t major;
    uint32_t architecture;
    char code[16];
} entry;

static const volatile struct {
    uint32_t magic;
    uint16_t version;
    uint16_t header_bytes;
    uint64_t entry_bytes;
    entry entries[2];
} kernels __attribute__((section(".nv_fatbin"), used)) = {
    0xba55ed50,
    1,
    16,
    2 * sizeof(entry),
    {{MACHINE_CODE, 0, 32, 16, 0, 8, 1, 0, "machine code"}, {PTX, 0, 32, 16, 0, 2, 9, 0, "ptx"}}};

static bool has_ptx_only(void) {
    return kernels.entry_bytes == sizeof(entry) && kernels.entries[0].kind == PTX &&
           kernels.entries[0].code[0] == 'p';
}

static bool has_fault(const char *word) {
    const char *fault = getenv("FAULT");
    return fault != NULL && strncmp(fault, FAMILY " ", strlen(FAMILY " ")) == 0 &&
           strcmp(fault + strlen(FAMILY " "), word) == 0;
}

static const char *accept(const pc_call *call, pc_contract *contract) {
    const char *told = getenv("CUDA_FORCE_PTX_JIT");
    contract->synchronous = has_fault("synchronous");
    if (has_fault("declines") || (has_fault("declines-jit") && told != NULL && told[0] == '1')) {
        return "not today";
    }
    return call->key == PC_U32 && call->value == PC_NONE ? NULL : "only u32 keys";
}

static int compare_keys(const void *left, const void *right) {
    return (*(const uint32_t *)left > *(const uint32_t *)right) -
           (*(const uint32_t *)left < *(const uint32_t *)right);
}

static const char *sort(const pc_call *call) {
    const bool from_ptx = has_ptx_only() || mock_forced_to_ptx;
    const char *refusal = from_ptx ? primcheck_try_ptx(0, ".version 9.2") : NULL;
    if (refusal != NULL) {
        return refusal;
    }
    if (from_ptx && kernels.entries[0].kind != PTX && kernels.entries[1].kind != PTX) {
        return "no kernel image is available";
    }
    if (has_fault("kills") && call->n == 33) {
        kill(getppid(), from_ptx ? SIGKILL : SIGTERM);
        sleep(5);
    }
    memcpy(call->keys_out, call->keys_in, call->n * sizeof(uint32_t));
    if (!(has_fault("jit") && from_ptx) && !(has_fault("forced") && mock_forced_to_ptx) &&
        !(has_fault("device-1") && mock_opened == 1 && call->n == 33)) {
        qsort(call->keys_out, call->n, sizeof(uint32_t), compare_keys);
    }
    return NULL;
}

PC_SUBJECT(FAMILY "/sort", PC_SORT, "<Acme>", "1.0", accept, NULL, sort);

PC_MODULE(BACKEND, 0, "cc", "", NULL)

/* The functions that gcc's instrumentation calls, and those that a module's link redirects here. The hooks
 * for plain accesses of a fixed size are in access.c, beside their short path. */
#include "sim/detect.h"
#include "sim/execute.h"
#include "sim/report.h"

#include <stdlib.h>
#include <string.h>

/* The symbols are reserved names, so each function has an ordinary one as well. */
#define HOOK(type, name, symbol, parameters)                                                                 \
    PC_SIM_EXPORT type hook_##name parameters __asm__(symbol);                                               \
    type hook_##name parameters
#define TSAN(type, name, ...) HOOK(type, name, "__tsan_" #name, (__VA_ARGS__))
#define WRAP(type, name, ...) HOOK(type, name, "__wrap_" #name, (__VA_ARGS__))
#define OWN_SITE pc_sim_own_site(PC_SIM_FRAME)

void *real_tls_get_addr(const pc_sim_tls_index *index) __asm__("__tls_get_addr");
_Noreturn void real_assert_fail(const char *condition, const char *file, unsigned line,
                                const char *function) __asm__("__assert_fail");

TSAN(void, init, void) {
}

TSAN(void, read_range, const void *memory, size_t bytes) {
    pc_sim_touch(memory, bytes, PC_SIM_READ, PC_SIM_SITE);
}

TSAN(void, write_range, const void *memory, size_t bytes) {
    pc_sim_touch(memory, bytes, PC_SIM_WRITE, PC_SIM_SITE);
}

TSAN(void, vptr_update, const void *memory) {
    pc_sim_touch(memory, sizeof(void *), PC_SIM_WRITE, PC_SIM_SITE);
}

#define VOLATILE_HOOKS(bytes)                                                                                \
    TSAN(void, volatile_read##bytes, const void *memory) {                                                   \
        pc_sim_touch_volatile(memory, bytes, PC_SIM_READ, OWN_SITE);                                         \
    }                                                                                                        \
    TSAN(void, volatile_write##bytes, const void *memory) {                                                  \
        pc_sim_touch_volatile(memory, bytes, PC_SIM_WRITE, OWN_SITE);                                        \
    }

VOLATILE_HOOKS(1)
VOLATILE_HOOKS(2)
VOLATILE_HOOKS(4)
VOLATILE_HOOKS(8)
VOLATILE_HOOKS(16)

#define RUN_ATOMIC(bits, op, value, expected)                                                                \
    (uint##bits##_t)                                                                                         \
        pc_sim_run_atomic(&(pc_sim_atomic_call){op, memory, (bits) / 8, value, expected, order, OWN_SITE})

#define UPDATE_HOOK(bits, name, op)                                                                          \
    TSAN(uint##bits##_t, atomic##bits##_##name, void *memory, uint##bits##_t value, int order) {             \
        return RUN_ATOMIC(bits, op, value, 0);                                                               \
    }

#define COMPARE_HOOK(bits, name)                                                                             \
    TSAN(bool, atomic##bits##_##name, void *memory, uint##bits##_t *expected, uint##bits##_t value,          \
         int order) {                                                                                        \
        const uint##bits##_t wanted = *expected;                                                             \
        *expected = RUN_ATOMIC(bits, PC_SIM_COMPARE_EXCHANGE, value, wanted);                                \
        return *expected == wanted;                                                                          \
    }

#define ATOMIC_HOOKS(bits)                                                                                   \
    TSAN(uint##bits##_t, atomic##bits##_load, void *memory, int order) {                                     \
        return RUN_ATOMIC(bits, PC_SIM_LOAD, 0, 0);                                                          \
    }                                                                                                        \
    UPDATE_HOOK(bits, store, PC_SIM_STORE)                                                                   \
    UPDATE_HOOK(bits, exchange, PC_SIM_EXCHANGE)                                                             \
    UPDATE_HOOK(bits, fetch_add, PC_SIM_ADD)                                                                 \
    UPDATE_HOOK(bits, fetch_sub, PC_SIM_SUBTRACT)                                                            \
    UPDATE_HOOK(bits, fetch_and, PC_SIM_AND)                                                                 \
    UPDATE_HOOK(bits, fetch_or, PC_SIM_OR)                                                                   \
    UPDATE_HOOK(bits, fetch_xor, PC_SIM_XOR)                                                                 \
    UPDATE_HOOK(bits, fetch_nand, PC_SIM_NAND)                                                               \
    COMPARE_HOOK(bits, compare_exchange_strong)                                                              \
    COMPARE_HOOK(bits, compare_exchange_weak)

ATOMIC_HOOKS(8)
ATOMIC_HOOKS(16)
ATOMIC_HOOKS(32)
ATOMIC_HOOKS(64)

TSAN(void, atomic_thread_fence, int order) {
    if (pc_sim.thread != NULL && order != __ATOMIC_RELAXED) {
        pc_sim_order_fence(PC_SIM_DEVICE_SCOPE, order != __ATOMIC_RELEASE, order >= __ATOMIC_RELEASE);
    }
}

TSAN(void, atomic_signal_fence, void) {
}

/* gcc does not always align the stack for this call. */
__attribute__((force_align_arg_pointer)) WRAP(void *, __tls_get_addr, const pc_sim_tls_index *index) {
    return pc_sim.thread == NULL ? real_tls_get_addr(index) : pc_sim_shared_address(index, PC_SIM_SITE);
}

/* In host code these are not checked: a plug-in in plain C may do its work there. */

static void *move(void *to, const void *from, size_t bytes, uintptr_t site) {
    if (pc_sim.thread != NULL) {
        pc_sim_touch(from, bytes, PC_SIM_READ, site);
        pc_sim_touch(to, bytes, PC_SIM_WRITE, site);
    }
    return bytes == 0 ? to : memmove(to, from, bytes);
}

WRAP(void *, memcpy, void *to, const void *from, size_t bytes) {
    return move(to, from, bytes, OWN_SITE);
}

WRAP(void *, memmove, void *to, const void *from, size_t bytes) {
    return move(to, from, bytes, OWN_SITE);
}

WRAP(void *, memset, void *memory, int byte, size_t bytes) {
    if (pc_sim.thread != NULL) {
        pc_sim_touch(memory, bytes, PC_SIM_WRITE, PC_SIM_SITE);
    }
    return bytes == 0 ? memory : memset(memory, byte, bytes);
}

WRAP(void *, malloc, size_t bytes) {
    if (pc_sim.thread != NULL) {
        pc_sim_fail("sim does not support malloc or new in device code");
    }
    return malloc(bytes);
}

WRAP(void, __assert_fail, const char *condition, const char *file, unsigned line, const char *function) {
    if (pc_sim.thread != NULL) {
        pc_sim_fail("assertion failed: %s\nin %s at %s", condition,
                    pc_sim_thread_text(pc_sim.thread->id).text,
                    pc_sim_line_text((pc_sim_line){file, line}).text);
    }
    real_assert_fail(condition, file, line, function);
}

void pc_sim_trap(void) {
    if (pc_sim.thread != NULL) {
        pc_sim_fail("a kernel trapped\nin %s at %s", pc_sim_thread_text(pc_sim.thread->id).text,
                    pc_sim_site_text(PC_SIM_SITE).text);
    }
    abort();
}

/* UBSan's descriptions. Its checks see what addresses cannot show: an index that runs from one member of a
 * struct into the next, and a vector access that the compiler splits into aligned parts. */

typedef struct ubsan_type {
    uint16_t kind;
    uint16_t information; /* for an integer, 1 if it is signed, plus twice the log2 of its bits */
    char name[];
} ubsan_type;

typedef struct ubsan_location {
    const char *file;
    uint32_t line;
    uint32_t column;
} ubsan_location;

typedef struct ubsan_index {
    ubsan_location location;
    const ubsan_type *array;
    const ubsan_type *index;
} ubsan_index;

typedef struct ubsan_pointer {
    ubsan_location location;
    const ubsan_type *type;
    uint8_t log_alignment;
    uint8_t use; /* 0 for a load, 1 for a store, 3 for a member's; the others only form a reference */
} ubsan_pointer;

WRAP(void, __ubsan_handle_out_of_bounds, const ubsan_index *check, uint64_t index) {
    const uint32_t bits = 1U << (check->index->information >> 1);
    if ((check->index->information & 1) != 0 && bits < 64 && (index >> (bits - 1) & 1) != 0) {
        index |= UINT64_MAX << bits;
    }
    if (pc_sim.thread != NULL) {
        pc_sim_report_index(check->array->name, (int64_t)index, PC_SIM_SITE);
    }
}

WRAP(void, __ubsan_handle_type_mismatch_v1, const ubsan_pointer *check, uintptr_t address) {
    /* A GPU compiler keeps a local variable in registers, or aligns it as its uses need. */
    const bool local = address - pc_sim.stack < PC_SIM_STACK_BYTES;
    if (pc_sim.thread != NULL && !local && (check->use <= 1 || check->use == 3)) {
        pc_sim_report_misaligned(address, 1U << check->log_alignment, OWN_SITE);
    }
}

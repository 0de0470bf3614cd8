#include "sim/native/fiber.h"

#include "sim/common/host_memory.h"

#include <sanitizer/asan_interface.h>
#include <stdlib.h>
#include <sys/mman.h>

/* Unless valgrind knows the stacks, it reports each switch, and so fails every kernel under --wrap. */
#if __has_include(<valgrind/valgrind.h>)
#include <valgrind/valgrind.h>
#else
#define VALGRIND_STACK_REGISTER(start, end) 0
#endif

/* Boost.Context's functions have C linkage, but only a C++ header. */
typedef struct transfer {
    void *context;
    void *data;
} transfer;
transfer jump_fcontext(void *to, void *data);
void *make_fcontext(void *top, size_t bytes, void (*entry)(transfer));

enum {
    PAGE_BYTES = 4096,
    LINE_BYTES = 64
};

static struct {
    pc_sim_fiber host;
    size_t host_stack_bytes;
    pc_sim_fiber *all;
    pc_sim_fiber *idle;
    pc_sim_fiber *entering;
    void (*main)(pc_sim_fiber *self);
} fibers;

static void arrive(transfer from, void *fake_stack) {
    pc_sim_fiber *left = from.data;
    left->context = from.context;
#ifdef __SANITIZE_ADDRESS__
    const void *stack = NULL;
    size_t bytes = 0;
    __sanitizer_finish_switch_fiber(fake_stack, &stack, &bytes);
    if (left == &fibers.host) {
        left->stack = (char *)stack;
        fibers.host_stack_bytes = bytes;
    }
#else
    (void)fake_stack;
#endif
}

void pc_sim_switch(pc_sim_fiber *from, pc_sim_fiber *to) {
    from = from == NULL ? &fibers.host : from;
    to = to == NULL ? &fibers.host : to;
    void *fake_stack = NULL;
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_start_switch_fiber(&fake_stack, to->stack,
                                   to == &fibers.host ? fibers.host_stack_bytes : PC_SIM_STACK_BYTES);
#endif
    const transfer back = jump_fcontext(to->context, from);
    arrive(back, fake_stack);
}

static void enter(transfer from) {
    arrive(from, NULL);
    fibers.main(fibers.entering);
}

static pc_sim_fiber *create_fiber(void) {
    pc_sim_fiber *fiber = pc_sim_need(calloc(1, sizeof *fiber));
    char *guard = pc_sim_reserve(PAGE_BYTES + PC_SIM_STACK_BYTES);
    pc_sim_need(mprotect(guard, PAGE_BYTES, PROT_NONE) == 0 ? guard : NULL);
    fiber->stack = guard + PAGE_BYTES;
    (void)VALGRIND_STACK_REGISTER(fiber->stack, fiber->stack + PC_SIM_STACK_BYTES);
    fiber->next = fibers.all;
    fibers.all = fiber;
    return fiber;
}

pc_sim_fiber *pc_sim_take_fiber(void (*main)(pc_sim_fiber *self)) {
    pc_sim_fiber *fiber = fibers.idle;
    if (fiber == NULL) {
        fiber = create_fiber();
    } else {
        fibers.idle = fiber->next_idle;
    }
    if (fiber->context == NULL) {
        /* Stacks that all began at the same place in a page would compete for a few cache sets. */
        const size_t stagger = (uintptr_t)fiber->stack / PAGE_BYTES * 5 * LINE_BYTES % PAGE_BYTES;
        const size_t bytes = PC_SIM_STACK_BYTES - stagger;
        ASAN_UNPOISON_MEMORY_REGION(fiber->stack, PC_SIM_STACK_BYTES);
        fiber->context = make_fcontext(fiber->stack + bytes, bytes, enter);
        fibers.main = main;
        fibers.entering = fiber;
    }
    return fiber;
}

void pc_sim_release_fiber(pc_sim_fiber *fiber) {
    fiber->next_idle = fibers.idle;
    fibers.idle = fiber;
}

void pc_sim_reset_fibers(void) {
    fibers.idle = NULL;
    for (pc_sim_fiber *fiber = fibers.all; fiber != NULL; fiber = fiber->next) {
        fiber->context = NULL;
        pc_sim_release_fiber(fiber);
    }
}

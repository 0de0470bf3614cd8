/* To the compiler, a __shared__ variable is thread_local. This file redirects the look-up of its address to
 * the current block's copy. g++ names a variable by its offset, and clang by a record in the module's data.
 */
#include "sim/detect/shared.h"
#include "sim/common/host_memory.h"
#include "sim/common/machine.h"
#include "sim/detect/describe.h"
#include "sim/detect/finding.h"
#include "sim/detect/symbols.h"
#include "sim/native/hook.h"

/* The argument of __tls_get_addr. */
typedef struct tls_index {
    uint64_t module;
    uint64_t offset;
} tls_index;

/* The start of the argument of __emutls_get_address. */
typedef struct emulated_variable {
    uint64_t bytes;
} emulated_variable;

void *real_tls_get_addr(const tls_index *index) __asm__("__tls_get_addr");
void *real_emutls_get_address(emulated_variable *variable) __asm__("__emutls_get_address");

static void *find_copy(uint64_t key) {
    const pc_sim_block *block = pc_sim.block;
    for (uint32_t slot = 0; slot < block->variable_count; slot++) {
        if (block->variable_keys[slot] == key) {
            return pc_sim_pointer(block->variables[slot].start);
        }
    }
    return NULL;
}

typedef struct shared_limit {
    void (*run)(const void *arguments);
    size_t static_bytes;
    size_t total_bytes;
} shared_limit;

static struct {
    shared_limit *kernels;
    size_t count;
    size_t capacity;
} limits;

static shared_limit *limit_of(void (*run)(const void *arguments)) {
    for (size_t index = limits.count; index-- > 0;) {
        if (limits.kernels[index].run == run) {
            return &limits.kernels[index];
        }
    }
    limits.kernels = pc_sim_grow(limits.kernels, sizeof *limits.kernels, limits.count, &limits.capacity);
    limits.kernels[limits.count] = (shared_limit){run, PC_SIM_MOST_SHARED_BYTES, PC_SIM_MOST_SHARED_BYTES};
    return &limits.kernels[limits.count++];
}

void pc_sim_limit_shared(void (*run)(const void *arguments), size_t static_bytes, size_t total_bytes) {
    *limit_of(run) = (shared_limit){run, static_bytes, total_bytes};
}

/* The compiler does not say which variables a kernel has, so they count as they are touched. */
static void count_static(const char *name, size_t bytes, uintptr_t site) {
    pc_sim_block *block = pc_sim.block;
    const pc_sim_kernel *kernel = &block->grid->kernel;
    const shared_limit *limit = limit_of(kernel->run);
    block->static_bytes += bytes;
    if (block->static_bytes > limit->static_bytes) {
        pc_sim_fail("a block may have %zu bytes of static shared memory, and with %s it has %zu\nat %s",
                    limit->static_bytes, name, block->static_bytes, pc_sim_site_text(site).text);
    } else if (block->static_bytes + kernel->shared_bytes > limit->total_bytes) {
        pc_sim_fail(
            "a block of this kernel may have %zu bytes of shared memory, and with %s it has %zu static "
            "and %zu dynamic\nat %s",
            limit->total_bytes, name, block->static_bytes, kernel->shared_bytes, pc_sim_site_text(site).text);
    }
}

/* `emulated` is NULL for a variable of g++'s. */
__attribute__((noinline)) static void *add_copy(uint64_t key, const emulated_variable *emulated,
                                                uintptr_t site) {
    const pc_sim_symbol *symbol =
        emulated != NULL ? pc_sim_data_symbol(site, key) : pc_sim_tls_symbol(site, key);
    if (symbol == NULL) {
        pc_sim_fail("sim needs the module's symbol table to size its shared variables: do not strip it");
        return NULL;
    }
    if (symbol->role == PC_SIM_BOOKKEEPING) {
        return (void *)&pc_sim_constructed;
    }
    const size_t declared_bytes = emulated != NULL ? emulated->bytes : symbol->bytes;
    const bool dynamic = symbol->role == PC_SIM_DYNAMIC_SHARED;
    const size_t bytes = dynamic ? pc_sim.block->grid->kernel.shared_bytes : declared_bytes;
    if (!dynamic) {
        count_static(symbol->name, bytes, site);
    }
    return pc_sim_add_shared(pc_sim.block, key, symbol->name, bytes, site);
}

/* gcc does not always align the stack for this call. */
__attribute__((force_align_arg_pointer)) PC_SIM_WRAP(void *, __tls_get_addr, const tls_index *index) {
    if (!pc_sim_is_device_code()) {
        return real_tls_get_addr(index);
    }
    void *copy = find_copy(index->offset);
    return copy != NULL ? copy : add_copy(index->offset, NULL, PC_SIM_SITE);
}

PC_SIM_WRAP(void *, __emutls_get_address, emulated_variable *variable) {
    if (!pc_sim_is_device_code()) {
        return real_emutls_get_address(variable);
    }
    void *copy = find_copy((uintptr_t)variable);
    return copy != NULL ? copy : add_copy((uintptr_t)variable, variable, PC_SIM_SITE);
}

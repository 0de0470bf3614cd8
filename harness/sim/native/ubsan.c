/* The hooks of UBSan, whose checks see what addresses cannot show: an index that runs from one member of a
 * struct into the next, and a vector access that the compiler splits into aligned parts. The structs are
 * UBSan's. */
#include "sim/common/machine.h"
#include "sim/detect/bounds.h"
#include "sim/detect/region.h"
#include "sim/native/hook.h"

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

PC_SIM_WRAP(void, __ubsan_handle_out_of_bounds, const ubsan_index *check, uint64_t index) {
    const uint32_t bits = 1U << (check->index->information >> 1);
    if ((check->index->information & 1) != 0 && bits < 64 && (index >> (bits - 1) & 1) != 0) {
        index |= UINT64_MAX << bits;
    }
    if (pc_sim_is_device_code()) {
        pc_sim_report_index(check->array->name, (int64_t)index, PC_SIM_SITE);
    }
}

/* clang checks a reference only where it is bound, and not at each access through it. In shared memory,
 * whose variables a kernel lays out itself, that stands for the accesses. */
static bool binds_shared(const ubsan_pointer *check, uintptr_t address) {
    const pc_sim_region *region = check->use == 2 ? pc_sim_nearest_region(address) : NULL;
    return region != NULL && region->space == PC_SIM_SHARED && pc_sim_holds(region, address, 1);
}

PC_SIM_WRAP(void, __ubsan_handle_type_mismatch_v1, const ubsan_pointer *check, uintptr_t address) {
    /* A GPU compiler keeps a local variable in registers, or aligns it as its uses need. */
    const bool local = address - pc_sim.stack < PC_SIM_STACK_BYTES;
    if (pc_sim_is_device_code() && !local &&
        (check->use <= 1 || check->use == 3 || binds_shared(check, address))) {
        pc_sim_report_misaligned(address, 1U << check->log_alignment, PC_SIM_OWN_SITE);
    }
}

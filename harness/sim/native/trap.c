/* The calls that end a kernel: a trap, a failed assertion, and what sim does not support. */
#include "sim/common/machine.h"
#include "sim/detect/describe.h"
#include "sim/detect/finding.h"
#include "sim/detect/suppression.h"
#include "sim/native/hook.h"

#include <stdlib.h>

_Noreturn void real_assert_fail(const char *condition, const char *file, unsigned line,
                                const char *function) __asm__("__assert_fail");

PC_SIM_WRAP(void, __assert_fail, const char *condition, const char *file, unsigned line,
            const char *function) {
    if (pc_sim_is_device_code()) {
        pc_sim_fail("assertion failed: %s\nin %s at %s", condition,
                    pc_sim_thread_text(pc_sim.thread->id).text,
                    pc_sim_line_text((pc_sim_line){file, line, function}).text);
    }
    real_assert_fail(condition, file, line, function);
}

_Noreturn static void end_kernel(const char *reason, uintptr_t site) {
    if (pc_sim_is_device_code()) {
        pc_sim_fail("%s\nin %s at %s", reason, pc_sim_thread_text(pc_sim.thread->id).text,
                    pc_sim_site_text(site).text);
    }
    abort();
}

void pc_sim_trap(void) {
    end_kernel("a kernel trapped", PC_SIM_SITE);
}

void pc_sim_unsupported(const char *reason) {
    end_kernel(reason, PC_SIM_SITE);
}

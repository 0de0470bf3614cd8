/* The calls that end a kernel: a trap, a failed assertion, and the unsupported malloc. */
#include "sim/common/machine.h"
#include "sim/detect/describe.h"
#include "sim/detect/finding.h"
#include "sim/detect/suppression.h"
#include "sim/native/hook.h"

#include <stdlib.h>

_Noreturn void real_assert_fail(const char *condition, const char *file, unsigned line,
                                const char *function) __asm__("__assert_fail");

PC_SIM_WRAP(void *, malloc, size_t bytes) {
    if (pc_sim.thread != NULL) {
        pc_sim_fail("sim does not support malloc or new in device code");
    }
    return malloc(bytes);
}

PC_SIM_WRAP(void, __assert_fail, const char *condition, const char *file, unsigned line,
            const char *function) {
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

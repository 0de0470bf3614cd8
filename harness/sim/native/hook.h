/* Macros for the functions that a natively compiled kernel calls. g++ or clang compiles such a kernel with
 * the instrumentation of ThreadSanitizer and UBSan, and the files of this folder supply the hooks in their
 * place.
 */
#ifndef PRIMCHECK_SIM_NATIVE_HOOK_H
#define PRIMCHECK_SIM_NATIVE_HOOK_H

#include "sim/common/lock.h"
#include "sim/common/machine.h"
#include "sim/detect/lines.h"

/* In a function that a kernel calls, these give the address of the call, the frame that leads to its callers,
 * and the nearest call in the kernel's own source. */
#define PC_SIM_SITE ((uintptr_t)__builtin_return_address(0))
#define PC_SIM_FRAME ((const pc_sim_frame *)__builtin_frame_address(0))
#define PC_SIM_OWN_SITE (pc_sim_is_device_code() ? pc_sim_own_site(PC_SIM_FRAME) : PC_SIM_SITE)

/* These start the definition of an exported hook. Its symbol is a reserved name, so the function has an
 * ordinary one as well. PC_SIM_WRAP is for a function that a module's link redirects here, with --wrap. */
#define PC_SIM_HOOK(type, name, symbol, parameters)                                                          \
    __attribute__((visibility("default"))) type hook_##name parameters __asm__(symbol);                      \
    type hook_##name parameters
#define PC_SIM_TSAN(type, name, ...) PC_SIM_HOOK(type, name, "__tsan_" #name, (__VA_ARGS__))
#define PC_SIM_WRAP(type, name, ...) PC_SIM_HOOK(type, name, "__wrap_" #name, (__VA_ARGS__))

#endif

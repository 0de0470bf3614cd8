/* Gives a natively compiled kernel the GPU's results where an x86 division traps, or the C library's differ.
 * Shifts and conversions are mended in the kernel's own code, by kernels/portable/sim/sim/translated.h and
 * conversion.h. */
#ifndef PRIMCHECK_SIM_NATIVE_ARITHMETIC_H
#define PRIMCHECK_SIM_NATIVE_ARITHMETIC_H

/* Between these two calls, a kernel's division by zero, or of the least integer by -1, has a result. */
void pc_sim_catch_divisions(void);
void pc_sim_release_divisions(void);

#endif

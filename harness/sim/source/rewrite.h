/* Turns preprocessed CUDA or HIP into C++ that calls kernels/portable/sim/sim/translated.h:
 *
 *     __global__ void k(int *p) { BODY }    void k(int *p) { pc_sim::start([=]() mutable { BODY }); }
 *     k<<<grid, block>>>(p)                 (pc_sim::launch(grid, block), k(p))
 *     cudaLaunchKernel((void *)k, ...)      cudaLaunchKernel(k, ...)
 *     asm("mov.u32 ...")                    pc_sim::inline_assembly()
 *     asm("flat_load_dword ..." ...)        pc_sim::assembly_load<unsigned>(result, address)
 *     a >> b, in CUDA device code           a >> pc_sim::shift() >> b
 *     a >>= b, likewise                     a >>= pc_sim::shift() = b
 *
 * A launch stays an ordinary call, so overloads, deduction, defaults and conversions work as they do on a
 * GPU.
 */
#ifndef PRIMCHECK_SIM_SOURCE_REWRITE_H
#define PRIMCHECK_SIM_SOURCE_REWRITE_H

#include <stdio.h>

/* Writes the translation to the stream. Text that it does not understand is left for the compiler to report.
 */
void pc_rewrite(const char *text, FILE *stream);

#endif

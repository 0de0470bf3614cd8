/* The grids of one launch from the host, its own and those that its kernels launch, and which of their blocks
 * are resident. */
#ifndef PRIMCHECK_SIM_EXECUTE_GRID_H
#define PRIMCHECK_SIM_EXECUTE_GRID_H

#include "sim/common/machine.h"

/* Returns a copy whose arguments the caller must free. */
pc_sim_kernel pc_sim_copy_kernel(const pc_sim_kernel *kernel);

/* Whether a GPU allows the sizes of its grid and its blocks. */
bool pc_sim_has_valid_sizes(const pc_sim_kernel *kernel);

/* All blocks of a `cooperative` grid are resident at once, so it must pass pc_sim_fits_device. */
void pc_sim_begin_launch(const pc_sim_kernel *kernel, bool cooperative);

/* Frees the launch's grids. If any thread has not finished, it stops the machine. */
void pc_sim_end_launch(void);

/* Launches a grid from the current thread. If it is `in_stream`, it waits for the grid that the same block
 * last launched in that stream. */
pc_sim_status pc_sim_launch_child(const pc_sim_kernel *kernel, const pc_sim_stream *stream, bool in_stream);

/* The same for a grid that waits until the thread's own has ended, with all that it launched before. */
pc_sim_status pc_sim_launch_tail(const pc_sim_kernel *kernel);

/* For a stream that is destroyed. A later one may get the same address, but must not wait for this one's
 * grids. */
void pc_sim_forget_stream(const pc_sim_stream *stream);

/* Whether the device that sim poses as has room for all the kernel's blocks at once. */
bool pc_sim_fits_device(const pc_sim_kernel *kernel);

/* Starts as many blocks as this launch lets be resident. It is called at each change of blocks. If none
 * finishes for long, they may be waiting for the others, so the device is filled. */
void pc_sim_admit_blocks(void);
void pc_sim_finish_block(pc_sim_block *block);

#endif

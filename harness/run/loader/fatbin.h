/* Reads and edits the fat binaries of a CUDA module: the containers in which nvcc puts each source file's
 * kernels, both as machine code and as PTX. jit.h uses this to leave the driver only the PTX. */
#ifndef PC_RUN_LOADER_FATBIN_H
#define PC_RUN_LOADER_FATBIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* In the bytes of a shared library, takes the machine code out of each container that has PTX. False if there
 * is no such container, or if any is not of the known form; the bytes are then of no further use. */
bool pc_drop_machine_code(uint8_t *library, size_t bytes);

typedef struct pc_ptx {
    uint16_t major; /* of its version; 0 if there is no PTX */
    uint16_t minor;
    uint32_t architecture; /* such as 90 */
} pc_ptx;

/* Of the library's PTX that a GPU of this architecture can use, finds that with the latest version. False if
 * the library does not tell, as when its kernels lie in another file. */
bool pc_find_newest_ptx(uint8_t *library, size_t bytes, uint32_t architecture, pc_ptx *newest);

#endif

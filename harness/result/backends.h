/* The table of backends, with what each can do and how its GPUs show on a machine. Code asks a backend's row,
 * and never tests its name, so a new backend is one more row. */
#ifndef PC_RESULT_BACKENDS_H
#define PC_RESULT_BACKENDS_H

#include <stdbool.h>
#include <stdint.h>

enum {
    PC_BACKEND_COUNT = 3,
    PC_LONGEST_LIST = 6 /* in a row, with the NULL that ends it */
};

typedef struct pc_capabilities {
    const char *name;
    bool simulated;         /* it runs kernels on the CPU: slowly, on any machine, and always with moats */
    bool has_jit;           /* its driver can compile the kernels from PTX, as --jit asks */
    bool captures_alone;    /* other threads' calls can spoil a graph's capture, whatever its mode */
    const char *last_error; /* the runtime's function that takes a thread's last error, or NULL */
    const char *families[PC_LONGEST_LIST]; /* of the subjects that a whole build has for it */

    /* Signs of its GPUs that need no driver. The lists hold patterns for glob, of which any one is enough. */
    uint64_t pci_vendor;
    const char
        *device_files[PC_LONGEST_LIST]; /* for a container with no view of the bus, or a GPU on no bus */
    const char *wsl_drivers[PC_LONGEST_LIST]; /* WSL2 shows any maker's GPU as /dev/dxg */
    const char *given_files[PC_LONGEST_LIST]; /* which a container has only if it was given a GPU */

    /* A GPU in one PCI device with this maker's functions is part of a processor, and mostly serves a screen.
     * It counts only on a machine that has one of the `runtime_files`, or has `runtime_variable` set. */
    uint64_t processor_vendor;
    const char *runtime_files[PC_LONGEST_LIST];
    const char *runtime_variable;

    /* Environment variables that hide and renumber its devices. Each may be NULL. */
    const char *visibility;
    const char *fallback_visibility; /* counts if `visibility` is not set */
    const char *platform_visibility; /* is applied first, and the others choose among what it leaves */
} pc_capabilities;

/* The best comes first. The last is simulated, and so never lacks a device. */
extern const pc_capabilities pc_backend_table[PC_BACKEND_COUNT];

/* Never NULL. A name from a result folder may be unknown, and gets a row with no capabilities. */
const pc_capabilities *pc_capabilities_of(const char *backend);

#endif

/* The container in which nvcc keeps a file's device code. */
#ifndef PRIMCHECK_BASE_FATBIN_LAYOUT_H
#define PRIMCHECK_BASE_FATBIN_LAYOUT_H

#include <stdint.h>

enum {
    PC_FATBIN_PTX = 1 /* an entry's kind */
};

/* Its entries follow. */
typedef struct pc_fatbin {
    uint32_t magic;
    uint16_t version;
    uint16_t header_bytes;
    uint64_t entry_bytes;
} pc_fatbin;

/* The start of an entry's header. Its code follows the whole header. */
typedef struct pc_fatbin_entry {
    uint16_t kind;
    uint16_t version;
    uint32_t header_bytes;
    uint64_t code_bytes;
    uint32_t compressed_bytes; /* 0 if the code is not compressed */
    uint32_t unused;
    uint16_t minor; /* for PTX, of its version */
    uint16_t major;
    uint32_t architecture;
} pc_fatbin_entry;

#endif

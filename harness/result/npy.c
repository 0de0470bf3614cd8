#include "result/npy.h"

#include "base/file.h"
#include "base/memory.h"
#include "input/type.h"

#include <inttypes.h>
#include <stdlib.h>

/* The magic, the version and the header's length take 10 bytes, and the data starts on a multiple of 64. */
enum {
    HEADER_BYTES = 118
};

static char *describe(pc_type type) {
    if (type == PC_U128) {
        return pc_format("[('low', '<u8'), ('high', '<u8')]");
    }
    if (pc_is_struct(type)) {
        return pc_format("[('number', '<u8'), ('rest', '<u4', (%" PRIu32 ",))]", pc_type_bytes(type) / 4 - 2);
    }
    const bool is_float = pc_type_is_float(type) && type != PC_BF16;
    return pc_format("'%s%s%" PRIu32 "'", pc_type_bytes(type) == 1 ? "|" : "<",
                     is_float                  ? "f"
                     : pc_type_is_signed(type) ? "i"
                                               : "u",
                     pc_type_bytes(type));
}

bool pc_may_write_npy(const char *folder, const char *stem, pc_error *error) {
    char *name = pc_format("%s.npy", stem);
    const bool ok = pc_may_write(folder, name, error);
    free(name);
    return ok;
}

bool pc_write_npy(const char *folder, const char *stem, pc_type type, const void *items, uint64_t length,
                  pc_error *error) {
    char *name = pc_format("%s.npy", stem);
    char *dtype = describe(type);
    char *header =
        pc_format("{'descr': %s, 'fortran_order': False, 'shape': (%" PRIu64 ",), }", dtype, length);
    pc_draft draft;
    bool ok = pc_draft_open(&draft, folder, name, error);
    if (ok) {
        fprintf(draft.stream, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, HEADER_BYTES, 0, HEADER_BYTES - 1, header);
        fwrite(items, pc_type_bytes(type), length, draft.stream);
        ok = pc_draft_commit(&draft, error);
    }
    free(header);
    free(dtype);
    free(name);
    return ok;
}

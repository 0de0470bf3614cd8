#include "tests/fuzz/target.h"
#include "input/type.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

_Noreturn void broken(const char *file, int32_t line, const char *rule) {
    fprintf(stderr, "%s:%" PRId32 ": this does not hold: %s\n", file, line, rule);
    abort();
}

const char *memory_file(const void *bytes, size_t size) {
    static int file = -1;
    static char name[16];
    if (file < 0) {
        file = memfd_create("fuzz", MFD_CLOEXEC);
        snprintf(name, sizeof name, "%d", file);
    }
    REQUIRE(pwrite(file, bytes, size, 0) == (ssize_t)size && ftruncate(file, (off_t)size) == 0);
    return name;
}

pc_column wanted_column(pc_type type, pc_leeway leeway) {
    return (pc_column){.type = type,
                       .type_name = "T",
                       .parameter = leeway == PC_ANY_INTEGER ? NULL : "key",
                       .leeway = leeway,
                       .most_mib = 1};
}

pc_bits item_at(const pc_column *column, uint64_t index) {
    return pc_get(column->items, column->type, index);
}

#include "run/loader/fatbin.h"
#include "tests/support.h"

#include <stdio.h>

static void set_up(void) {
    enter_scratch();
    cr_assert(shell("mkdir m && cp " MODULES "/mock/backend.cuda.so " MODULES "/families/cub.cuda.so m") ==
              0);
}

TestSuite(jit, .init = set_up, .fini = leave_scratch);

#define RUN "primcheck run --out out --backend cuda --modules m --case sort:n=9 --subject cub/sort "

Test(jit, a_built_in_module_loses_its_machine_code_and_the_driver_keeps_its_cache) {
    EXPECT_EXIT(0, "FAULT='cub jit' " RUN);
    EXPECT_EXIT(1, "FAULT='cub jit' " RUN "--jit");
    EXPECT_EXIT(0, "FAULT='cub forced' " RUN "--jit");
    EXPECT_EXIT(3, "FAULT='cub declines-jit' " RUN "--jit");
    EXPECT_EXIT(0, "cmp m/cub.cuda.so " MODULES "/families/cub.cuda.so");
}

Test(jit, any_other_module_forces_the_whole_process) {
    EXPECT_EXIT(1, "cp " MODULES "/mock/wrong.cuda.so m && FAULT='cub forced' " RUN
                   "--jit --subject right/sort");
    EXPECT_EXIT(1, "mv m/cub.cuda.so m/acme.cuda.so && FAULT='cub forced' " RUN "--jit");
}

static uint8_t library[1 << 20];

/* The module's bytes, with one byte of its container changed. */
static size_t load_with(size_t offset, uint8_t byte) {
    FILE *file = fopen("m/cub.cuda.so", "rb");
    const size_t bytes = fread(library, 1, sizeof library, file);
    fclose(file);
    uint8_t *container = memmem(library, bytes, "\x50\xed\x55\xba\x01", 5);
    cr_assert(container != NULL && bytes < sizeof library);
    container[offset] = byte;
    return bytes;
}

Test(jit, a_container_of_another_form_is_not_trusted) {
    static const struct {
        const char *what;
        size_t offset;
        uint8_t byte;
    } changes[] = {{"magic", 0, 0x51},        {"version", 4, 2},          {"size", 8, 65},
                   {"entry's header", 20, 0}, {"entry's size", 31, 0xff}, {"no PTX", 48, 2}};
    cr_expect(pc_drop_machine_code(library, load_with(0, 0x50)));
    cr_expect(!pc_drop_machine_code(library, load_with(0, 0x50) / 2));
    for (size_t i = 0; i < PC_COUNT(changes); i++) {
        cr_expect(!pc_drop_machine_code(library, load_with(changes[i].offset, changes[i].byte)), "%s",
                  changes[i].what);
    }
}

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

Test(jit, ptx_that_the_driver_rejects_is_no_fault_of_a_subject) {
    static const char *const ways[] = {RUN "--jit", "CUDA_FORCE_PTX_JIT=1 " RUN,
                                       "mv m/cub.cuda.so m/acme.cuda.so && " RUN "--jit"};
    EXPECT_EXIT(0, "MOCK_PTX=9.1 " RUN);
    EXPECT_EXIT(0, "MOCK_PTX=9.2 " RUN "--jit");
    for (size_t i = 0; i < PC_COUNT(ways); i++) {
        EXPECT_EXIT(3, "export MOCK_PTX=9.1 MOCK_DRIVER=580.1; %s", ways[i]);
        EXPECT_CONTAINS(printed(), "the driver, 580.1, cannot compile the PTX 9.2 of ");
        cr_expect(count_results("cub/sort") == 0);
    }
}

/* Offsets in the container of modules/family.c. */
enum {
    PTX_KIND_AT = 64,
    PTX_ARCHITECTURE_AT = 92
};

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
    } changes[] = {{"magic", 0, 0x51},        {"version", 4, 2},          {"size", 8, 97},
                   {"entry's header", 20, 0}, {"entry's size", 31, 0xff}, {"no PTX", PTX_KIND_AT, 2}};
    cr_expect(pc_drop_machine_code(library, load_with(0, 0x50)));
    cr_expect(!pc_drop_machine_code(library, load_with(0, 0x50) / 2));
    for (size_t i = 0; i < PC_COUNT(changes); i++) {
        cr_expect(!pc_drop_machine_code(library, load_with(changes[i].offset, changes[i].byte)), "%s",
                  changes[i].what);
    }
}

Test(jit, a_module_without_ptx_for_the_device_is_no_fault_of_a_subject) {
    static const size_t offsets[] = {PTX_KIND_AT, PTX_ARCHITECTURE_AT};
    for (size_t i = 0; i < PC_COUNT(offsets); i++) {
        EXPECT_EXIT(0, "cp " MODULES "/families/cub.cuda.so m");
        const size_t bytes = load_with(offsets[i], 2);
        FILE *file = fopen("m/cub.cuda.so", "wb");
        cr_assert(fwrite(library, 1, bytes, file) == bytes && fclose(file) == 0);
        EXPECT_EXIT(0, RUN);
        EXPECT_EXIT(3, RUN "--jit");
        EXPECT_CONTAINS(printed(), "cub.cuda.so has no PTX for the driver to compile for sm_00");
        cr_expect(count_results("cub/sort") == 0);
    }
}

/* A module that cannot be used is named, with the cause. */
#include "tests/support.h"

TestSuite(modules, .init = enter_scratch, .fini = leave_scratch);

static void expect_cause(const char *folder, const char *cause) {
    static const char *const commands[] = {"run --case sort:n=1", "list subjects"};
    for (size_t i = 0; i < PC_COUNT(commands); i++) {
        EXPECT_EXIT(3, "primcheck %s --backend sim --modules %s", commands[i], folder);
        EXPECT_CONTAINS(printed(), folder);
        EXPECT_CONTAINS(printed(), cause);
    }
}

Test(modules, another_interface_version) {
    expect_cause(MODULES "/future", "built for interface version 2, and this primcheck has version 1");
}

Test(modules, a_missing_symbol) {
    expect_cause(MODULES "/missing_symbol", "misfit.sim.so: undefined symbol: misfit_helper");
    expect_cause(MODULES "/no_entry", "misfit.sim.so: it lacks the symbol primcheck_module");
}

Test(modules, a_missing_library) {
    expect_cause(MODULES "/missing_library",
                 "misfit.sim.so needs a library that is missing or does not load: libmisfit-helper.so");
    EXPECT_EXIT(0, "LD_LIBRARY_PATH=" MODULES "/.. primcheck list subjects --backend sim --modules " MODULES
                   "/missing_library");
}

Test(modules, a_file_that_is_no_library) {
    cr_assert(shell("mkdir text empty half && seq 100 >text/a.sim.so && touch empty/a.sim.so && "
                    "head -c 5000 " MODULES "/wrong/wrong.sim.so >half/a.sim.so") == 0);
    expect_cause("text", "a.sim.so: invalid ELF header");
    expect_cause("empty", "a.sim.so: file too short");
    expect_cause("half", "a.sim.so: the file is cut short");
}

Test(modules, another_backend) {
    cr_assert(shell("mkdir renamed && cp " MODULES "/mock/wrong.cuda.so renamed/a.sim.so") == 0);
    expect_cause("renamed", "it was built for the backend cuda, not for sim");
    expect_cause(MODULES "/no_backend", "it was built for the backend NULL");
}

Test(modules, nothing_in_it) {
    expect_cause(MODULES "/no_subjects", "it has no subjects");
    expect_cause(MODULES "/null_module", "its primcheck_module returns NULL");
    cr_assert(shell("mkdir posing && cp " MODULES "/wrong/wrong.sim.so posing/backend.sim.so") == 0);
    expect_cause("posing", "backend.sim.so holds no backend");
}

Test(modules, a_subject_that_is_not_whole) {
    expect_cause(MODULES "/no_run", "the subject acme/sort has no `run`");
    expect_cause(MODULES "/no_ops", "the subject acme/sort has no `ops`");
    expect_cause(MODULES "/bad_name", "the subject name 'acme/my sort' is not family/name");
    expect_cause(MODULES "/no_name", "the subject name '' is not family/name");
}

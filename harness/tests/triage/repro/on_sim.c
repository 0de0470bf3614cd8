/* Runs a reproducer that was built as a shared library on sim:
 *
 *     on_sim BACKEND_MODULE DEVICE SUPPRESSIONS VERSION LIBRARY
 *
 * VERSION is that of the vendor's library. It exits as the reproducer does, or else with 3. */
#include "primcheck/module.h"
#include "result/suppressions.h"
#include "run/worker/suppressions.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const pc_backend *backend;

static void *find(const char *path, const char *symbol) {
    void *library = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    return library != NULL ? dlsym(library, symbol) : NULL;
}

/* The reproducer ends here. If the detectors stopped its kernel, its outputs are no GPU's, and prove nothing.
 */
__attribute__((visibility("default"))) void _Exit(int status) {
    pc_finding finding = {0};
    backend->detectors->end(&finding);
    const bool stopped = finding.check != NULL && !finding.note;
    if (stopped) {
        fprintf(stderr, "on_sim: sim stopped it: %s: %s\n", finding.check, finding.detail);
    }
    _exit(stopped ? 3 : status);
}

int main(int argc, char **argv) {
    const pc_module *(*describe)(void) = argc == 6 ? find(argv[1], "primcheck_module") : NULL;
    int (*program)(int, char **) = describe != NULL ? find(argv[5], "main") : NULL;
    if (program == NULL || describe()->implementation->open_device(argv[2][0] == '1') != NULL) {
        fprintf(stderr, "on_sim: cannot load the backend and the program: %s\n", dlerror());
        return 3;
    }
    backend = describe()->implementation;
    static pc_worker worker;
    worker.backend = backend;
    json_t *suppressions = json_array();
    pc_error error;
    if (!pc_suppressions_load(suppressions, argv[3], &error)) {
        fprintf(stderr, "on_sim: %s\n", error.text);
        return 3;
    }
    worker.suppressions = suppressions;
    pc_choose_suppressions(&worker, &(pc_subject){.version = argv[4]});
    _Exit(program(1, argv));
}

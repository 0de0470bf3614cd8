/* Runs a reproducer that was built as a shared library on sim: on_sim BACKEND_MODULE DEVICE LIBRARY */
#include "primcheck/module.h"

#include <dlfcn.h>
#include <stdio.h>

static void *find(const char *path, const char *symbol) {
    void *library = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    return library != NULL ? dlsym(library, symbol) : NULL;
}

int main(int argc, char **argv) {
    const pc_module *(*describe)(void) = argc == 4 ? find(argv[1], "primcheck_module") : NULL;
    int (*program)(int, char **) = describe != NULL ? find(argv[3], "main") : NULL;
    if (program == NULL || describe()->implementation->open_device(argv[2][0] == '1') != NULL) {
        fprintf(stderr, "on_sim: cannot load the backend and the program: %s\n", dlerror());
        return 3;
    }
    return program(1, argv);
}

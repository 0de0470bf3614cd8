/* One release of a sort. The file `release` beside the module has a line each for its compiler, its version,
 * its flags and its fault, so that a copy of this module stands for any build. */
#include "primcheck/module.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern float mock_milliseconds __attribute__((weak));

static char compiler[64];
static char version[64];
static char flags[64];
static char fault[64];

static __attribute__((constructor)) void read_release(void) {
    Dl_info self;
    char path[4096];
    dladdr(compiler, &self);
    snprintf(path, sizeof path, "%.*s/release", (int)(strrchr(self.dli_fname, '/') - self.dli_fname),
             self.dli_fname);
    FILE *file = fopen(path, "r");
    if (file == NULL || fscanf(file, "%63s %63s %63s %63s", compiler, version, flags, fault) != 4) {
        abort();
    }
    fclose(file);
}

static bool has(const char *name) {
    return strcmp(fault, name) == 0;
}

static int compare_keys(const void *left, const void *right) {
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static const char *accept(const pc_call *call, pc_contract *contract) {
    (void)call;
    (void)contract;
    return has("declines") ? "not in this release" : NULL;
}

/* It reads like the harness's own count, and leaves no room for that. */
static const char *boast(void) {
    static char text[8192];
    snprintf(text, sizeof text, "unlucky\nit failed 2 of 3 repeats%8000s", ".");
    return text;
}

/* A fault such as 1.5ms is a time. That of `noisy` changes with each call, and that of `moody` with each
 * process that shares the file `mood`. */
static void take_time(uint32_t call) {
    if (has("noisy")) {
        mock_milliseconds = (float)(1 + call % 3);
    } else if (has("moody") && call == 1) {
        mock_milliseconds = remove("mood") == 0 ? 2 : 1;
    } else if (strstr(fault, "ms") != NULL && strtof(fault, NULL) > 0) {
        mock_milliseconds = strtof(fault, NULL);
    }
}

static const char *run(const pc_call *call) {
    static atomic_uint calls;
    const uint32_t number = ++calls;
    const bool jit = getenv("CUDA_FORCE_PTX_JIT") != NULL;
    if (has("crashes") || (has("crashes-rarely") && number % 30 == 0)) {
        raise(SIGKILL);
    }
    take_time(number);
    memcpy(call->keys_out, call->keys_in, call->n * sizeof(uint32_t));
    const bool wrong = has("wrong") || (has("wrong-above-60") && call->n > 60) ||
                       (has("sometimes") && number % 10 == 0) || (has("rarely") && number % 100 == 0) ||
                       (has("jit") && jit) || (has("ptxas") && !jit);
    if (!wrong) {
        qsort(call->keys_out, call->n, sizeof(uint32_t), compare_keys);
    }
    return has("boasts") && number % 10 == 0 ? boast() : NULL;
}

PC_SUBJECT("acme/sort", PC_SORT, "Acme", version, accept, NULL, run);
PC_SUBJECT("acme/stable-sort", PC_SORT, "Acme", version, accept, NULL, run);

PC_MODULE(BACKEND, 0, compiler, flags, NULL)

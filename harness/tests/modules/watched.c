/* Subjects that sort rightly, with a mock of the part of compute-sanitizer that lives in their process.
 *
 * As the real one does, it prints only the first 100 findings, reports leaks at the end, and ends with its
 * summaries. Memory that the harness has not given back to sim is a leak too. TOOL may hold:
 *   quiet  no summaries
 *   late   a finding is printed during the next call, or at the end
 * With TOOL_LOG it writes to that file. */
#include "primcheck/module.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    PRINT_LIMIT = 100
};

static FILE *log_file;
static const pc_backend *backend;
static uint64_t free_at_start;
static int errors, leaks, delayed, calls;

static bool is(const char *word) {
    const char *setting = getenv("TOOL");
    return setting != NULL && strstr(setting, word) != NULL;
}

static void report(const char *what, int count) {
    for (int i = 0; i < count; i++) {
        if (errors++ < PRINT_LIMIT) {
            fprintf(log_file, "========= %s\n", what);
        }
    }
    fflush(log_file);
}

__attribute__((constructor)) static void attach(void) {
    const char *path = getenv("TOOL_LOG");
    log_file = getenv("TOOL") == NULL ? NULL : path != NULL ? fopen(path, "w") : stdout;
    const pc_module *(*entry)(void) = dlsym(dlopen(NULL, RTLD_NOW), "primcheck_module");
    backend = entry()->implementation;
    free_at_start = backend->free_bytes();
}

__attribute__((destructor)) static void detach(void) {
    if (log_file == NULL) {
        return;
    }
    leaks += backend->free_bytes() != free_at_start;
    report("Invalid read", delayed);
    report("Leaked 256 bytes", leaks);
    if (!is("quiet")) {
        fprintf(log_file, "========= LEAK SUMMARY: %d bytes leaked in %d allocations\n", 256 * leaks, leaks);
        fprintf(log_file, "========= ERROR SUMMARY: %d errors\n", errors);
    }
}

static const char *accept(const pc_call *call, pc_contract *contract) {
    contract->synchronous = true;
    return call->key == PC_U32 && call->value == PC_NONE ? NULL : "only u32 keys";
}

static int compare(const void *left, const void *right) {
    return (*(const uint32_t *)left > *(const uint32_t *)right) -
           (*(const uint32_t *)left < *(const uint32_t *)right);
}

static const char *sort(const pc_call *call) {
    report("Invalid read", delayed);
    delayed = 0;
    memcpy(call->keys_out, call->keys_in, call->n * sizeof(uint32_t));
    qsort(call->keys_out, call->n, sizeof(uint32_t), compare);
    return NULL;
}

static const char *misread(const pc_call *call) {
    sort(call);
    delayed = call->n == 3 || call->n == 7 ? PRINT_LIMIT + 50 : 0;
    if (!is("late")) {
        report("Invalid read", delayed);
        delayed = 0;
    }
    return NULL;
}

static const char *leak(const pc_call *call) {
    leaks += call->n == 5;
    return sort(call);
}

static const char *leak_always(const pc_call *call) {
    leaks++;
    return sort(call);
}

static const char *leak_when_called_again(const pc_call *call) {
    leaks += calls++ > 0;
    return sort(call);
}

static const char *leak_then_crash(const pc_call *call) {
    if (call->n == 8) {
        raise(SIGKILL);
    }
    return leak(call);
}

#define SORT(name, run) PC_SUBJECT(name, PC_SORT, "Acme", "1.0", accept, NULL, run)

SORT("watched/clean", sort);
SORT("watched/misreads", misread);
SORT("watched/misreads-too", misread);
SORT("watched/leaks", leak);
SORT("watched/leaks-always", leak_always);
SORT("watched/leaks-again", leak_when_called_again);
SORT("watched/leaks-then-crashes", leak_then_crash);

PC_MODULE(BACKEND, 0, "cc", "", NULL)

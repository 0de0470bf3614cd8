#include "run/worker/source_files.h"

#include "base/memory.h"
#include "run/device/simulator.h"
#include "run/process/reply.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum {
    MOST_FILES = 64,
    PATH_BYTES = 1024
};

typedef struct named_files {
    uint32_t count;
    char paths[MOST_FILES][PATH_BYTES];
} named_files;

/* The copy of a worker that looks for further findings shares it. sim has only one thread. */
static named_files *named;

static void add_file(const char *path) {
    uint32_t place = 0;
    while (place < named->count && place < MOST_FILES &&
           strncmp(named->paths[place], path, PATH_BYTES) != 0) {
        place++;
    }
    if (place == named->count && place < MOST_FILES) {
        snprintf(named->paths[named->count++], PATH_BYTES, "%s", path);
    }
}

void pc_watch_source_files(void) {
    __typeof__(primcheck_watch_files) *const watch = dlsym(RTLD_DEFAULT, "primcheck_watch_files");
    if (watch == NULL) {
        return;
    }
    void *mapped = mmap(NULL, sizeof *named, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) {
        pc_run_short("host memory");
    }
    named = mapped;
    watch(add_file);
}

void pc_send_source_files(uint32_t subject) {
    if (named == NULL) {
        return;
    }
    for (uint32_t i = 0; i < named->count && i < MOST_FILES; i++) {
        pc_reply reply = {.kind = PC_SOURCE_FILE, .subject = subject};
        pc_set_error(&reply.verdict.detail, "%.*s", (int)PATH_BYTES, named->paths[i]);
        pc_send_reply(&reply);
    }
    named->count = 0;
}

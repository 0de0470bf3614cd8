#include "run/worker/source_files.h"

#include "run/device/simulator.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

/* The copy of a worker that looks for further findings shares it too. */
static pc_worker_status *shared;

/* sim has one thread. Once the list is full, a new file takes the place of the oldest. */
static void show_file(const char *path) {
    const uint32_t subject = shared->threads[0].subject;
    for (const pc_named_file *file = shared->named_files; file < shared->named_files + PC_MOST_NAMED_FILES;
         file++) {
        if (file->subject == subject && strncmp(file->path, path, sizeof file->path) == 0) {
            return;
        }
    }
    pc_named_file *file = &shared->named_files[shared->named_file_count++ % PC_MOST_NAMED_FILES];
    file->subject = subject;
    snprintf(file->path, sizeof file->path, "%s", path);
}

void pc_show_source_files(pc_worker_status *status) {
    __typeof__(primcheck_watch_files) *const watch = dlsym(RTLD_DEFAULT, "primcheck_watch_files");
    if (watch != NULL) {
        shared = status;
        watch(show_file);
    }
}

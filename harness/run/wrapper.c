#include "run/wrapper.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A tool may print from another process, a little after the fact. */
enum {
    QUIET_MICROSECONDS = 100000,
    MOST_WAITS = 50
};

static off_t size_of(int file) {
    struct stat status = {0};
    fstat(file, &status);
    return status.st_size;
}

bool pc_take_output(int file, _Atomic off_t *offset, pc_error *text) {
    off_t size = *offset;
    for (int waits = 0; waits < MOST_WAITS && size_of(file) > size; waits++) {
        size = size_of(file);
        usleep(QUIET_MICROSECONDS);
    }
    const ssize_t bytes = size > *offset ? pread(file, text->text, sizeof text->text - 1, *offset) : 0;
    text->text[bytes > 0 ? bytes : 0] = '\0';
    *offset = size;
    return bytes > 0;
}

bool pc_counts_findings(const char *text) {
    static const char label[] = "SUMMARY:";
    const char *summary = strstr(text, label);
    return summary != NULL && strtoul(summary + strlen(label), NULL, 10) > 0;
}

/* From a path to its bytes. */
#include "input/column.h"

#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FIRST_ROOM = 1 << 16,
    WRITER_SECONDS = 3 /* for a program to open the other end of a named pipe */
};

bool pc_column_has_room(const pc_column *column, pc_bits bytes, pc_error *error) {
    return bytes <= column->most_bytes ||
           PC_FAIL(error, "it takes more than %" PRIu64 " MiB, the limit for one array on this machine",
                   column->most_bytes >> 20);
}

/* A pipe has no size, so the room grows. */
static bool read_to_end(int file, const pc_column *column, size_t room, char **bytes, size_t *size,
                        pc_error *error) {
    for (;; room = 2 * room <= column->most_bytes ? 2 * room : column->most_bytes + 1) {
        char *grown = realloc(*bytes, room);
        if (grown == NULL) {
            return PC_FAIL(error, "%m");
        }
        *bytes = grown;
        while (*size < room) {
            const ssize_t got = read(file, *bytes + *size, room - *size);
            if (got <= 0) {
                (*bytes)[*size] = '\0';
                return got == 0 || PC_FAIL(error, "%m");
            }
            *size += (size_t)got;
            if (!pc_column_has_room(column, *size, error)) {
                return false;
            }
        }
    }
}

static bool read_file(int file, const pc_column *column, char **bytes, size_t *size, pc_error *error) {
    struct stat status;
    if (fstat(file, &status) != 0 || fcntl(file, F_SETFL, 0) != 0) {
        return PC_FAIL(error, "%m");
    }
    if ((S_ISCHR(status.st_mode) && !isatty(file)) || S_ISBLK(status.st_mode)) {
        return PC_FAIL(error, "it is a device, not a file");
    }
    /* A writer that has the pipe open may take as long as it likes. */
    const bool silent =
        S_ISFIFO(status.st_mode) && poll(&(struct pollfd){file, POLLIN, 0}, 1, 1000 * WRITER_SECONDS) == 0;
    return pc_column_has_room(column, (pc_bits)status.st_size, error) &&
           read_to_end(file, column, (size_t)status.st_size + FIRST_ROOM, bytes, size, error) &&
           (*size > 0 || !silent || PC_FAIL(error, "it is a pipe that nothing writes to"));
}

bool pc_read_column_bytes(const char *path, const pc_column *column, char **bytes, size_t *size,
                          pc_error *error) {
    /* Otherwise the opening of a named pipe would wait for a writer, without end. */
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    const bool ok = file >= 0 ? read_file(file, column, bytes, size, error) : PC_FAIL(error, "%m");
    if (file >= 0) {
        close(file);
    }
    return ok || PC_FAIL_IN(error, "cannot read %s", path);
}

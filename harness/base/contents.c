#include "base/contents.h"

#include "base/memory.h"

#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    PIECE_BYTES = 1 << 16, /* stored hashes depend on it */
    PIPE_WAIT_MS = 3000
};

pc_opening pc_open_regular(const char *path, uint64_t most_bytes, FILE **stream) {
    *stream = NULL;
    struct stat status;
    if (stat(path, &status) != 0) {
        return PC_UNREADABLE;
    }
    if (!S_ISREG(status.st_mode)) {
        return PC_NOT_REGULAR;
    }
    if ((uint64_t)status.st_size > most_bytes) {
        return PC_TOO_LARGE;
    }
    *stream = fopen(path, "re");
    return *stream != NULL ? PC_OPENED : PC_UNREADABLE;
}

/* A plain open would wait for ever on a pipe that nothing writes to. */
FILE *pc_open_file_or_pipe(const char *path) {
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return NULL;
    }
    poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, PIPE_WAIT_MS);
    fcntl(descriptor, F_SETFL, 0);
    return fdopen(descriptor, "r");
}

uint64_t pc_hash_file(const char *path) {
    FILE *file = NULL;
    if (pc_open_regular(path, UINT64_MAX, &file) != PC_OPENED) {
        return 0;
    }
    char *piece = pc_allocate(PIECE_BYTES, 1);
    uint64_t hash = 0;
    for (size_t bytes = 0; (bytes = fread(piece, 1, PIECE_BYTES, file)) > 0;) {
        hash = XXH64(piece, bytes, hash);
    }
    free(piece);
    fclose(file);
    return hash;
}

static bool read_stream(pc_contents *contents, FILE *file, const char *path, size_t most_mib,
                        pc_error *error) {
    struct stat status = {0};
    fstat(fileno(file), &status);
    bool fits = (uint64_t)status.st_size <= most_mib << 20;
    for (size_t pieces = 0; fits && !feof(file) && !ferror(file); pieces++) {
        char piece[PIECE_BYTES];
        const size_t bytes = fread(piece, 1, sizeof piece, file);
        contents->text = pc_grow(contents->text, pieces, sizeof piece);
        memcpy(contents->text + contents->bytes, piece, bytes);
        contents->hash = bytes > 0 ? XXH64(piece, bytes, contents->hash) : contents->hash;
        contents->bytes += bytes;
        fits = contents->bytes <= most_mib << 20;
    }
    if (ferror(file)) {
        return PC_FAIL(error, "cannot read %s: %m", path);
    }
    if (!fits) {
        return PC_FAIL(error, "%s: the file may hold at most %zu MiB", path, most_mib);
    }
    if (contents->bytes == 0 && S_ISFIFO(status.st_mode)) {
        return PC_FAIL(error, "cannot read %s: nothing came through this pipe", path);
    }
    return true;
}

bool pc_read_contents(pc_contents *contents, const char *path, size_t most_mib, pc_error *error) {
    *contents = (pc_contents){0};
    FILE *file = pc_open_file_or_pipe(path);
    if (file == NULL) {
        return PC_FAIL(error, "cannot read %s: %m", path);
    }
    const bool ok = read_stream(contents, file, path, most_mib, error);
    fclose(file);
    return ok;
}

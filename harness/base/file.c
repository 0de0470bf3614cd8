#include "base/file.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    OPEN_FOLDERS = 4,
    PIECE_BYTES = 1 << 16,
    PIPE_WAIT_MS = 3000
};

static void free_draft(pc_draft *draft) {
    free(draft->folder);
    free(draft->name);
    free(draft->draft_path);
}

bool pc_draft_open_over(pc_draft *draft, const char *folder, const char *name, pc_error *error) {
    *draft = (pc_draft){.folder = pc_format("%s", folder),
                        .name = pc_format("%s", name),
                        .draft_path = pc_format("%s/" PC_OWN_PREFIX "draft-%s", folder, name)};
    /* A kill may have left one. It is made anew so that no link is followed. */
    unlink(draft->draft_path);
    draft->stream = fopen(draft->draft_path, "wxe");
    if (draft->stream == NULL) {
        pc_set_error(error, "cannot write %s/%s: %m", folder, name);
        free_draft(draft);
        return false;
    }
    return true;
}

bool pc_draft_open(pc_draft *draft, const char *folder, const char *name, pc_error *error) {
    if (!pc_may_write(folder, name, error) || !pc_draft_open_over(draft, folder, name, error)) {
        return false;
    }
    draft->listed = true;
    return true;
}

bool pc_draft_commit(pc_draft *draft, pc_error *error) {
    char *path = pc_format("%s/%s", draft->folder, draft->name);
    const bool written = !ferror(draft->stream);
    const bool ok = fclose(draft->stream) == 0 && written && rename(draft->draft_path, path) == 0;
    if (!ok) {
        pc_set_error(error, "cannot write %s: %m", path);
        remove(draft->draft_path);
    } else if (draft->listed) {
        pc_note_written(draft->folder, draft->name);
    }
    free(path);
    free_draft(draft);
    return ok;
}

void pc_draft_discard(pc_draft *draft) {
    fclose(draft->stream);
    remove(draft->draft_path);
    free_draft(draft);
}

bool pc_make_folder(const char *path, pc_error *error) {
    char *partial = pc_format("%s/", path);
    bool ok = true;
    for (char *slash = strchr(partial + 1, '/'); ok && slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        ok = mkdir(partial, 0777) == 0 || errno == EEXIST ||
             PC_FAIL(error, "cannot make the folder %s: %m", partial);
        *slash = '/';
    }
    free(partial);
    return ok;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status;
    (void)type;
    (void)place;
    return remove(path);
}

void pc_remove_folder(const char *path) {
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

uint64_t pc_hash_file(const char *path) {
    char piece[PIECE_BYTES];
    uint64_t hash = 0;
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    for (size_t bytes = 0; file != NULL && (bytes = fread(piece, 1, sizeof piece, file)) > 0;) {
        hash = XXH64(piece, bytes, hash);
    }
    if (file != NULL) {
        fclose(file);
    }
    return hash;
}

/* A plain open would wait for ever on a pipe that nothing writes to. */
static FILE *open_input(const char *path) {
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return NULL;
    }
    poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, PIPE_WAIT_MS);
    fcntl(descriptor, F_SETFL, 0);
    return fdopen(descriptor, "r");
}

bool pc_copy_file(const char *from, const char *to, const char *name, pc_error *error) {
    char *path = pc_format("%s/%s", from, name);
    FILE *source = open_input(path);
    pc_draft draft;
    bool ok =
        source != NULL ? pc_draft_open(&draft, to, name, error) : PC_FAIL(error, "cannot read %s: %m", path);
    if (ok) {
        char piece[PIECE_BYTES];
        while (!feof(source) && !ferror(source) && !ferror(draft.stream)) {
            fwrite(piece, 1, fread(piece, 1, sizeof piece, source), draft.stream);
        }
        if (ferror(source)) {
            ok = PC_FAIL(error, "cannot read %s: %m", path);
            pc_draft_discard(&draft);
        } else {
            ok = pc_draft_commit(&draft, error);
        }
    }
    if (source != NULL) {
        fclose(source);
    }
    free(path);
    return ok;
}

bool pc_is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool pc_read_contents(pc_contents *contents, const char *path, size_t most_mib, pc_error *error) {
    *contents = (pc_contents){0};
    FILE *file = open_input(path);
    if (file == NULL) {
        return PC_FAIL(error, "cannot read %s: %m", path);
    }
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
    const bool ok = (!ferror(file) || PC_FAIL(error, "cannot read %s: %m", path)) &&
                    (fits || PC_FAIL(error, "%s: the file may hold at most %zu MiB", path, most_mib)) &&
                    (contents->bytes > 0 || !S_ISFIFO(status.st_mode) ||
                     PC_FAIL(error, "cannot read %s: nothing came through this pipe", path));
    fclose(file);
    return ok;
}

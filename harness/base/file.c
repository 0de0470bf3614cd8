#include "base/file.h"

#include "base/memory.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    OPEN_FOLDERS = 4,
    PIECE_BYTES = 1 << 16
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
        if (mkdir(partial, 0777) != 0 && errno != EEXIST) {
            ok = PC_FAIL(error, "cannot make the folder %s: %m", partial);
        }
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

static bool copy_stream(FILE *source, const char *path, const char *to, const char *name, pc_error *error) {
    pc_draft draft;
    if (!pc_draft_open(&draft, to, name, error)) {
        return false;
    }
    char piece[PIECE_BYTES];
    while (!feof(source) && !ferror(source) && !ferror(draft.stream)) {
        fwrite(piece, 1, fread(piece, 1, sizeof piece, source), draft.stream);
    }
    if (ferror(source)) {
        pc_set_error(error, "cannot read %s: %m", path);
        pc_draft_discard(&draft);
        return false;
    }
    return pc_draft_commit(&draft, error);
}

bool pc_copy_file(const char *from, const char *to, const char *name, pc_error *error) {
    char *path = pc_format("%s/%s", from, name);
    FILE *source = pc_open_file_or_pipe(path);
    if (source == NULL) {
        pc_set_error(error, "cannot read %s: %m", path);
        free(path);
        return false;
    }
    const bool ok = copy_stream(source, path, to, name, error);
    fclose(source);
    free(path);
    return ok;
}

bool pc_is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

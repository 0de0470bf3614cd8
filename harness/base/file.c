#include "base/file.h"

#include "base/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void free_draft(pc_draft *draft) {
    free(draft->path);
    free(draft->draft_path);
}

#define XXH_INLINE_ALL
#include <xxhash.h>

bool pc_draft_open(pc_draft *draft, const char *folder, const char *name, pc_error *error) {
    draft->path = pc_format("%s/%s", folder, name);
    draft->draft_path = pc_format("%s" PC_DRAFT_SUFFIX, draft->path);
    draft->stream = fopen(draft->draft_path, "we");
    if (draft->stream == NULL) {
        pc_set_error(error, "cannot write %s: %m", draft->path);
        free_draft(draft);
        return false;
    }
    return true;
}

bool pc_draft_commit(pc_draft *draft, pc_error *error) {
    const bool written = !ferror(draft->stream);
    const bool ok = fclose(draft->stream) == 0 && written && rename(draft->draft_path, draft->path) == 0;
    if (!ok) {
        pc_set_error(error, "cannot write %s: %m", draft->path);
        remove(draft->draft_path);
    }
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

uint64_t pc_hash_file(const char *path) {
    char piece[1 << 16];
    uint64_t hash = 0;
    FILE *file = fopen(path, "re");
    for (size_t bytes = 0; file != NULL && (bytes = fread(piece, 1, sizeof piece, file)) > 0;) {
        hash = XXH64(piece, bytes, hash);
    }
    if (file != NULL) {
        fclose(file);
    }
    return hash;
}

#include "base/written.h"

#include "base/contents.h"
#include "base/json.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool pc_is_own_name(const char *name) {
    return strncmp(name, PC_OWN_PREFIX, strlen(PC_OWN_PREFIX)) == 0;
}

/* Gives NULL if there is no list. It stays locked until it is closed. */
static FILE *open_list(const char *folder, bool to_write) {
    char *path = pc_format("%s/" PC_OWN_PREFIX "files", folder);
    const int file =
        open(path, (to_write ? O_RDWR | O_CREAT : O_RDONLY) | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0666);
    free(path);
    if (file < 0) {
        return NULL;
    }
    flock(file, to_write ? LOCK_EX : LOCK_SH);
    return fdopen(file, to_write ? "r+" : "r");
}

/* A new reference, or NULL. */
static json_t *entry_of(const char *folder, const char *name) {
    FILE *file = open_list(folder, false);
    if (file == NULL) {
        return NULL;
    }
    json_t *list = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL);
    json_t *entry = json_incref(json_object_get(list, name));
    json_decref(list);
    fclose(file);
    return entry;
}

/* Takes over the entry. The list is written in place, which needs no room on a full disk; readers stop at its
 * closing brace. */
static void enter(const char *folder, const char *name, json_t *entry) {
    FILE *file = open_list(folder, true);
    if (file == NULL) {
        json_decref(entry);
        return;
    }
    json_t *earlier = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL);
    json_t *list = json_object();
    json_object_update(list, earlier);
    json_object_set_new(list, name, entry);
    rewind(file);
    json_dumpf(list, file, JSON_INDENT(2) | JSON_SORT_KEYS);
    fclose(file);
    json_decref(list);
    json_decref(earlier);
}

static json_t *digest_of(const char *folder, const char *name) {
    char *path = pc_format("%s/%s", folder, name);
    json_t *digest = json_sprintf("%016" PRIx64, pc_hash_file(path));
    free(path);
    return digest;
}

/* Its type as in st_mode, without following a link; 0 if there is no such file. */
static mode_t type_of(const char *folder, const char *name) {
    char *path = pc_format("%s/%s", folder, name);
    struct stat status;
    const mode_t type = lstat(path, &status) == 0 ? status.st_mode & S_IFMT : 0;
    free(path);
    return type;
}

void pc_note_written(const char *folder, const char *name) {
    enter(folder, name, digest_of(folder, name));
}

bool pc_may_write(const char *folder, const char *name, pc_error *error) {
    const mode_t type = type_of(folder, name);
    if (type == 0) {
        return true;
    }
    if (type == S_IFDIR) {
        return PC_FAIL(error, "cannot write %s/%s: %s", folder, name, strerror(EISDIR));
    }
    json_t *entry = type == S_IFREG ? entry_of(folder, name) : NULL;
    json_t *digest = entry != NULL ? digest_of(folder, name) : NULL;
    const bool unchanged = json_equal(entry, digest);
    const char *why = entry != NULL ? "has changed since primcheck wrote it" : "may be your own";
    json_decref(entry);
    json_decref(digest);
    if (!unchanged) {
        return PC_FAIL(error, "%s/%s %s, so it is not replaced; move it away, or give another --out", folder,
                       name, why);
    }
    return true;
}

bool pc_move_written(const char *from, const char *to, const char *name, pc_error *error) {
    if (type_of(from, name) == 0) {
        return true;
    }
    json_t *entry = entry_of(from, name);
    if (entry != NULL) {
        enter(to, name, entry);
    }
    char *source = pc_format("%s/%s", from, name);
    char *target = pc_format("%s/%s", to, name);
    const bool ok = rename(source, target) == 0;
    if (!ok) {
        pc_set_error(error, "cannot move %s aside: %m", source);
    }
    free(source);
    free(target);
    return ok;
}

char *pc_keep(const char *folder, const char *name, pc_error *error) {
    char *path = pc_format("%s/%s", folder, name);
    char *kept = NULL;
    struct stat status;
    for (uint32_t number = 1; kept == NULL || lstat(kept, &status) == 0; number++) {
        free(kept);
        kept = pc_format("%s.kept-%" PRIu32, path, number);
    }
    if (rename(path, kept) != 0) {
        pc_set_error(error, "cannot move %s aside: %m", path);
        free(kept);
        kept = NULL;
    }
    free(path);
    return kept;
}

/* A folder of that name holds no verdict, and no file can replace it. */
bool pc_make_way(const char *folder, const char *name, FILE *notices, pc_error *error) {
    if (type_of(folder, name) == S_IFDIR || pc_may_write(folder, name, NULL)) {
        return true;
    }
    char *kept = pc_keep(folder, name, error);
    if (kept == NULL) {
        return false;
    }
    if (notices != NULL) {
        fprintf(notices, "primcheck: %s may hold your own work, and is kept as %s\n", name, kept);
    }
    free(kept);
    return true;
}

bool pc_withdraw(const char *folder, const char *name, FILE *notices, pc_error *error) {
    if (!pc_make_way(folder, name, notices, error)) {
        return false;
    }
    char *path = pc_format("%s/%s", folder, name);
    const bool ok = type_of(folder, name) != S_IFREG || unlink(path) == 0;
    if (!ok) {
        pc_set_error(error, "cannot remove %s: %m", path);
    }
    free(path);
    return ok;
}

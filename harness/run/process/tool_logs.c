#include "run/process/tool_logs.h"

#include "base/memory.h"
#include "base/text.h"

#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    HASHED_BYTES = 4096
};

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_earlier(struct timespec a, struct timespec b) {
    return a.tv_sec < b.tv_sec || (a.tv_sec == b.tv_sec && a.tv_nsec < b.tv_nsec);
}

static const pc_log *find(const pc_logs *logs, const struct stat *status) {
    for (size_t i = 0; i < logs->count; i++) {
        if (is_same_file(&logs->items[i].status, status)) {
            return &logs->items[i];
        }
    }
    return NULL;
}

static uint64_t hash_before(int file, off_t end) {
    char text[HASHED_BYTES + 1] = "";
    const off_t start = end > HASHED_BYTES ? end - HASHED_BYTES : 0;
    return pread(file, text, (size_t)(end - start), start) > 0 ? pc_hash_text(text, 0) : 0;
}

/* What this program prints, findings among it, is no tool's log. */
static bool may_be_log(const char *path, struct stat *status) {
    if (stat(path, status) != 0 || !S_ISREG(status->st_mode) || status->st_nlink == 0) {
        return false;
    }
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        struct stat own;
        if (fstat(stream, &own) == 0 && is_same_file(&own, status)) {
            return false;
        }
    }
    return true;
}

static pc_log describe(int file, const struct stat *status) {
    return (pc_log){file, *status, status->st_size, hash_before(file, status->st_size)};
}

/* Tools replace %p and %q{NAME} in a log's name, and the shell replaces $NAME. */
static char *pattern_for(const char *word) {
    char *pattern = pc_format("%s", word);
    char *end = pattern;
    while (*word != '\0') {
        const bool braced = (word[0] == '$' && word[1] == '{') || strncmp(word, "%q{", 3) == 0;
        const size_t replaced = braced           ? strcspn(word, "}") + 1
                                : word[0] == '%' ? 2
                                : word[0] == '$' ? strcspn(word, "/.-")
                                                 : 0;
        *end++ = (char)(replaced > 0 ? '*' : *word);
        word += strnlen(word, replaced > 0 ? replaced : 1);
    }
    *end = '\0';
    return pattern;
}

/* Calls `visit` for each file that a word of the command names. */
static void visit_named(const char *command, void (*visit)(const char *path, void *context), void *context) {
    char *words = pc_format("%s", command);
    char *rest = words;
    for (const char *word = NULL; (word = strsep(&rest, " \t\n=>'\";")) != NULL;) {
        char *pattern = pattern_for(word);
        glob_t found = {0};
        if (strspn(pattern, "*") < strlen(pattern)) {
            glob(pattern, GLOB_TILDE | GLOB_NOSORT, NULL, &found);
        }
        for (size_t i = 0; i < found.gl_pathc; i++) {
            visit(found.gl_pathv[i], context);
        }
        globfree(&found);
        free(pattern);
    }
    free(words);
}

/* With %p there may be one from each earlier worker, so they are not kept open. */
static void note_named(const char *path, void *context) {
    pc_logs *logs = context;
    struct stat status;
    const int file = may_be_log(path, &status) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file >= 0) {
        pc_log *log = PC_PUSH(logs->items, logs->count);
        *log = describe(file, &status);
        log->file = -1;
        close(file);
    }
}

void pc_watch_named_logs(pc_logs *logs, const char *command) {
    logs->command = pc_format("%s", command);
    visit_named(command, note_named, logs);
}

static pid_t parent_of(pid_t id) {
    char *path = pc_format("/proc/%d/stat", id);
    char line[512] = "";
    FILE *file = fopen(path, "re");
    free(path);
    if (file == NULL) {
        return 0;
    }
    const char *name_end = fgets(line, sizeof line, file) != NULL ? strrchr(line, ')') : NULL;
    fclose(file);
    return name_end != NULL ? (pid_t)strtol(name_end + strlen(") S "), NULL, 10) : 0;
}

/* A link in /proc/ID/fd has the permissions that its file was opened with. */
static bool watch_open(pc_logs *logs, const char *link, pc_error *error) {
    char path[PATH_MAX];
    struct stat status;
    if (lstat(link, &status) != 0 || (status.st_mode & S_IWUSR) == 0 || !may_be_log(link, &status)) {
        return true;
    }
    pc_log *log = (pc_log *)find(logs, &status);
    if (log != NULL && log->file >= 0) {
        return true;
    }
    /* The tool may have emptied it since the start. */
    log = log != NULL ? log : PC_PUSH(logs->items, logs->count);
    *log = describe(open(link, O_RDWR | O_CLOEXEC), &status);
    const char *name = basename(realpath(link, path) != NULL ? path : link);
    if (log->file >= 0 && strstr(logs->command, name) != NULL &&
        fcntl(log->file, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK}) != 0) {
        return PC_FAIL(error, "the tools of several workers write the log %s; put %%p in its name", name);
    }
    return true;
}

bool pc_watch_open_logs(pc_logs *logs, pid_t worker, pc_error *error) {
    bool ok = true;
    for (pid_t id = worker; id > 1 && id != getpid(); id = parent_of(id)) {
        char *pattern = pc_format("/proc/%d/fd/*", id);
        glob_t links = {0};
        glob(pattern, GLOB_NOSORT, NULL, &links);
        for (size_t i = 0; i < links.gl_pathc; i++) {
            ok &= watch_open(logs, links.gl_pathv[i], error);
        }
        globfree(&links);
        free(pattern);
    }
    return ok;
}

typedef struct search {
    const pc_logs *watched;
    pc_logs written;
} search;

/* A log that has grown and kept its old text was appended to. Any other was written anew. */
static void take_if_written(const char *path, void *context) {
    search *self = context;
    struct stat status;
    if (!may_be_log(path, &status) || find(&self->written, &status) != NULL) {
        return;
    }
    const pc_log *before = find(self->watched, &status);
    if (before != NULL && before->bytes == status.st_size &&
        !is_earlier(before->status.st_mtim, status.st_mtim)) {
        return;
    }
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    const bool appended =
        before != NULL && before->bytes < status.st_size && before->hash == hash_before(file, before->bytes);
    if (file >= 0) {
        *PC_PUSH(self->written.items, self->written.count) =
            (pc_log){.file = file, .status = status, .bytes = appended ? before->bytes : 0};
    }
}

/* The names come second, since with %p they also match the logs of other workers' tools. */
pc_logs pc_written_logs(const pc_logs *watched) {
    search self = {.watched = watched};
    for (size_t i = 0; i < watched->count; i++) {
        char *link = pc_format("/proc/self/fd/%d", watched->items[i].file);
        take_if_written(link, &self);
        free(link);
    }
    if (watched->command != NULL && (self.written.count == 0 || strchr(watched->command, '%') == NULL)) {
        visit_named(watched->command, take_if_written, &self);
    }
    return self.written;
}

void pc_logs_free(pc_logs *logs) {
    for (size_t i = 0; i < logs->count; i++) {
        if (logs->items[i].file >= 0) {
            close(logs->items[i].file);
        }
    }
    free(logs->items);
    free(logs->command);
    *logs = (pc_logs){0};
}

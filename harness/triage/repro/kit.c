#include "triage/repro/kit.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/pattern.h"
#include "base/redact.h"

#include <ctype.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_MIB = 1 << 12 /* of one file */
};

typedef struct copier {
    const char *folder;
    json_t *files;
    pc_error *error;
} copier;

/* A compiler leaves the paths of its sources in a module. Each home folder becomes /~ and as many slashes as
 * keep its length, so that nothing in the file moves. */
static void hide_homes(pc_contents *contents) {
    for (char *at = contents->text;
         (at = memchr(at, '/', contents->bytes - (size_t)(at - contents->text)));) {
        size_t length = 0;
        while (isprint((unsigned char)at[length]) || (unsigned char)at[length] >= 0x80) {
            length++;
        }
        char *path = pc_format("%.*s", (int)length, at);
        char *shown = pc_redact_homes(path, "/");
        /* One of several paths in a row is taken at a time. */
        size_t home = 0;
        for (size_t end = 2; shown[0] == '~' && home == 0 && end <= length; end++) {
            const char held = path[end];
            path[end] = '\0';
            char *start = held == '\0' || strchr("/ :\"'", held) != NULL ? pc_redact_homes(path, "/") : NULL;
            home = start != NULL && strcmp(start, "~") == 0 ? end : 0;
            path[end] = held;
            free(start);
        }
        if (home > 0) {
            memset(at, '/', home);
            at[1] = '~';
        }
        at += home > 0 ? home : strcspn(path, " :=\"',;");
        free(shown);
        free(path);
    }
}

/* `path` is from the reproducer's folder on, and is taken over. */
static bool write_copy(const copier *self, char *path, const pc_contents *contents) {
    json_array_append_new(self->files, json_string_nocheck(path));
    char *target = pc_format("%s/%s", self->folder, path);
    char *name = strrchr(target, '/');
    *name = '\0';
    pc_draft draft;
    bool ok = pc_make_folder(target, self->error) && pc_draft_open(&draft, target, name + 1, self->error);
    if (ok) {
        fwrite(contents->text, 1, contents->bytes, draft.stream);
        ok = pc_draft_commit(&draft, self->error);
    }
    free(target);
    free(path);
    return ok;
}

static bool copy_as(const copier *self, const char *source, char *path) {
    pc_contents contents;
    bool ok = pc_read_contents(&contents, source, MOST_MIB, self->error);
    if (ok) {
        hide_homes(&contents);
        ok = write_copy(self, path, &contents);
    } else {
        free(path);
    }
    free(contents.text);
    return ok;
}

static bool copy_into(const copier *self, const char *source, const char *subfolder) {
    return copy_as(self, source, pc_format(PC_KIT_FOLDER "/%s/%s", subfolder, basename(source)));
}

/* Those of the system, and of a GPU's runtime, belong to the machine. */
static bool is_users_library(const char *path) {
    return !pc_pattern_matches("@(/lib?(64)/*|/usr/lib?(64)/*|*/lib@(cuda|amdhip|hsa|amd_comgr|nv)*([!/]))",
                               path);
}

static bool copy_libraries(const copier *self, const char *module) {
    FILE *listing = tmpfile();
    if (listing == NULL) {
        return PC_FAIL(self->error, "cannot make a temporary file: %m");
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(listing), STDOUT_FILENO);
    const char *const arguments[] = {"ldd", "--", module, NULL};
    pid_t child = 0;
    bool ok = posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ) == 0 &&
              waitpid(child, NULL, 0) == child;
    posix_spawn_file_actions_destroy(&actions);
    if (!ok) {
        pc_set_error(self->error, "cannot run ldd, to find the libraries that %s needs", module);
    }
    rewind(listing);
    char *line = NULL;
    for (size_t bytes = 0; ok && getline(&line, &bytes, listing) > 0;) {
        char *arrow = strstr(line, " => ");
        char *address = strrchr(line, '(');
        if (arrow != NULL && address != NULL && address > arrow + strlen(" => ")) {
            address[-1] = '\0';
            const char *path = arrow + strlen(" => ");
            ok = !is_users_library(path) || copy_into(self, path, "lib");
        }
    }
    free(line);
    fclose(listing);
    return ok;
}

char *pc_kit_path(size_t suppression) {
    return pc_format(PC_KIT_FOLDER "/share/suppressions-%zu.yaml", suppression + 1);
}

bool pc_copy_kit(const pc_kit *kit, const char *folder, json_t *files, pc_error *error) {
    static const char *const own_files[] = {"share/primcheck/cases/suppressions.yaml",
                                            "share/primcheck/golden/digests.txt",
                                            "share/primcheck/golden/large.txt"};
    /* So that a known issue fails too. */
    static char no_issues[] = "version: 1\nissues: []\n";
    const copier self = {folder, files, error};
    bool ok = copy_as(&self, "/proc/self/exe", pc_format(PC_KIT_FOLDER "/bin/primcheck")) &&
              write_copy(&self, pc_format(PC_KIT_FOLDER "/share/primcheck/cases/known-issues.yaml"),
                         &(pc_contents){.text = no_issues, .bytes = strlen(no_issues)});
    for (size_t i = 0; ok && i < PC_COUNT(own_files); i++) {
        char *source = pc_format("%s/%s", kit->home, own_files[i]);
        ok = copy_as(&self, source, pc_format(PC_KIT_FOLDER "/%s", own_files[i]));
        free(source);
    }
    for (size_t i = 0; ok && i < kit->module_count; i++) {
        ok = copy_into(&self, kit->modules[i], "lib/primcheck") &&
             (i == 0 || copy_libraries(&self, kit->modules[i]));
    }
    for (size_t i = 0; ok && i < kit->suppression_count; i++) {
        ok = copy_as(&self, kit->suppressions[i], pc_kit_path(i));
    }
    char *program = pc_format("%s/" PC_KIT_FOLDER "/bin/primcheck", folder);
    chmod(program, 0755);
    free(program);
    return ok;
}

/* A run's results name the host, and are kept out of the folder. An archive may have lost the program's mode.
 */
char *pc_kit_script(const pc_kit *kit) {
    return pc_format("cd -- \"$(dirname -- \"$0\")\" || exit 2\n"
                     "case \" $*\" in *' --out'*) ;; *) set -- --out \"$(mktemp -d)\" \"$@\" ;; esac\n"
                     "test -x " PC_KIT_FOLDER "/bin/primcheck || chmod +x " PC_KIT_FOLDER "/bin/primcheck\n"
                     "export LD_LIBRARY_PATH=\"$PWD/" PC_KIT_FOLDER
                     "/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}\"\n"
                     "exec %s \"$@\"\n",
                     kit->command);
}

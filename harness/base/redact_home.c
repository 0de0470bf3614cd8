/* Finds home folders in text. */
#include "base/memory.h"
#include "base/redact.h"
#include "base/text.h"

#include <fnmatch.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define AROUND_PATHS " \t\n\"'`:,;=()[]{}<>"

/* How many bytes at the start of the text are the folder, if the text is a path in it; else 0. */
static size_t folder_length(const char *text, const char *folder) {
    const size_t length = pc_spelt_length(text, folder);
    return strchr("/" AROUND_PATHS, text[length + (text[length] == '.')]) != NULL ? length : 0;
}

/* The kernel gives paths with their links followed, so a home has two names. */
static size_t own_home_length(const char *path) {
    static char named[PATH_MAX];
    static char real[PATH_MAX];
    const char *home = getenv("HOME");
    if (home == NULL || home[0] != '/') {
        return 0;
    }
    size_t length = strlen(home);
    while (length > 0 && home[length - 1] == '/') {
        length--;
    }
    if (strlen(named) != length || strncmp(named, home, length) != 0) {
        snprintf(named, sizeof named, "%.*s", (int)length, home);
        if (realpath(named, real) == NULL) {
            real[0] = '\0';
        }
    }
    length = folder_length(path, named);
    return length > 0 ? length : folder_length(path, real);
}

/* A folder may come from another machine, whose users are not known here, so homes go by their form. */
static size_t other_home_length(const char *path) {
    const size_t end = strcspn(path, AROUND_PATHS);
    for (size_t at = 0; at < end; at += 1 + strcspn(path + at + 1, "/")) {
        char part[16];
        const size_t length = strcspn(path + at + 1, "/");
        snprintf(part, sizeof part, "%.*s", (int)length, path + at + 1);
        const size_t name = at + length + 2;
        if (name < end && fnmatch("@(home?(s|+([0-9]))|[Uu]sers)", part, FNM_EXTMATCH) == 0) {
            return name + strcspn(path + name, "/" AROUND_PATHS);
        }
    }
    /* $HOME need not be the account's home, as under sudo. */
    static char *account;
    if (account == NULL) {
        const struct passwd *user = getpwuid(getuid());
        account = pc_format("%s", user != NULL && strlen(user->pw_dir) > 1 ? user->pw_dir : "");
    }
    const size_t length = folder_length(path, account);
    return length > 0 ? length : folder_length(path, "/root");
}

static void put_other_home(FILE *stream, const char *home, size_t length, const char *folder) {
    char current[PATH_MAX];
    folder = folder != NULL ? folder : getcwd(current, sizeof current);
    if (folder == NULL || strncmp(folder, home, length) != 0 || strchr("/", folder[length]) == NULL) {
        fputc('~', stream);
        return;
    }
    fputc('.', stream);
    for (const char *at = strchr(folder + length, '/'); at != NULL; at = strchr(at + 1, '/')) {
        fputs("/..", stream);
    }
}

/* Writes what stands for a home folder at the start of a word, and returns how much of the word that was. */
static size_t put_home(FILE *stream, const char *word, bool of_others, const char *folder) {
    /* As in -I/home/ann, ../../home/ann and file:///home/ann. */
    const size_t flag = word[0] == '-' ? strspn(word, "-abcdefghijklmnopqrstuvwxyzBFILR") : 0;
    const char *path = word + flag;
    while (strncmp(path, "..", 2) == 0 || strncmp(path, "/..", 3) == 0 || strncmp(path, "//", 2) == 0) {
        path += path[0] == '.' ? 2 : 1;
    }
    if (path[0] != '/') {
        return 0;
    }
    const size_t own = own_home_length(path);
    const bool address = strspn(word, "/") == 2;
    const size_t length = own > 0 || !of_others || address ? own : other_home_length(path);
    if (length == 0) {
        return 0;
    }
    fwrite(word, 1, flag, stream);
    if (own > 0) {
        fputc('~', stream);
    } else {
        put_other_home(stream, path, length, folder);
    }
    /* $HOME may end with a slash. */
    return (size_t)(path - word) + length + (strncmp(path + length, "//", 2) == 0);
}

static char *replace_homes(const char *text, bool of_others, const char *folder) {
    if (strchr(text, '/') == NULL) {
        return pc_format("%s", text);
    }
    char *result = NULL;
    size_t bytes = 0;
    FILE *stream = open_memstream(&result, &bytes);
    for (const char *at = text; *at != '\0';) {
        const size_t home = put_home(stream, at, of_others, folder);
        /* A case's name knows "~/", and not "~" alone. */
        fputs(home > 0 && at > text && at[-1] == '@' && at[home] != '/' ? "/" : "", stream);
        at += home;
        size_t rest = strcspn(at, "@" AROUND_PATHS);
        rest += at[rest] != '\0';
        fwrite(at, 1, rest, stream);
        at += rest;
    }
    fclose(stream);
    return result;
}

char *pc_redact_homes(const char *text, const char *folder) {
    return replace_homes(text, true, folder);
}

char *pc_redact_own_home(const char *text) {
    return replace_homes(text, false, NULL);
}

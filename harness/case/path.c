#include "case/path.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const pc_choice file_choice = {.name = "@FILE", .form = PC_PATH};

void pc_append_path(const char *path, pc_name *name) {
    pc_append(name->text, sizeof name->text, "@");
    for (const unsigned char *at = (const unsigned char *)path; *at != '\0'; at++) {
        const bool plain = *at < 0x80 && (isalnum(*at) || strchr("_-+./", *at) != NULL);
        pc_append(name->text, sizeof name->text, plain ? "%c" : "%%%02X", *at);
    }
}

bool pc_case_set_file(pc_case *self, const char *path, pc_error *error) {
    pc_name printed = {""};
    pc_append_path(path, &printed);
    if (strlen(printed.text) > PC_PATH_BYTES) {
        return PC_FAIL(error, "the path '%.40s...' takes more than %d bytes in a name; use a shorter one",
                       path, PC_PATH_BYTES - 1);
    }
    snprintf(self->path, sizeof self->path, "%s", path);
    self->input = pc_value_of(&file_choice);
    return true;
}

static void unescape(char *text) {
    for (const char *at = text; *at != '\0'; at++) {
        const bool escape = at[0] == '%' && isxdigit((unsigned char)at[1]) &&
                            isxdigit((unsigned char)at[2]) && strncmp(at, "%00", 3) != 0;
        *text++ = (char)(escape ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at);
        at += escape ? 2 : 0;
    }
    *text = '\0';
}

bool pc_read_path(pc_case *self, char *text, pc_error *error) {
    if (text[0] == '\0') {
        return PC_FAIL(error, "@ needs a path, as in @keys.npy");
    }
    /* A shell leaves a tilde alone in the middle of a word. */
    const char *home = strncmp(text, "~/", 2) == 0 ? getenv("HOME") : NULL;
    unescape(text);
    char *path = pc_format("%s%s", home != NULL ? home : "", text + (home != NULL));
    const bool ok = pc_case_set_file(self, path, error);
    free(path);
    return ok;
}

bool pc_case_anchor(pc_case *self, const char *neighbour, pc_error *error) {
    const char *slash = strrchr(neighbour, '/');
    if (!pc_has_file(self) || self->path[0] == '/' || slash == NULL) {
        return true;
    }
    char *path = pc_format("%.*s/%s", (int)(slash - neighbour), neighbour, self->path);
    const bool ok = pc_case_set_file(self, path, error);
    free(path);
    return ok;
}

/* Keeps written arrays off the files that a case reads. */
#include "base/memory.h"
#include "base/text.h"
#include "ops/common/given.h"

#include <dirent.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

/* Whether the path, once its links are followed, is the folder or has an array's name in it. */
static bool is_at_risk(const char *path, const char *real_folder) {
    char *real = realpath(path, NULL);
    if (real == NULL) {
        return false;
    }
    const char *name = strrchr(real, '/') + 1;
    const bool is_array = strncmp(name, "in_", 3) == 0 || strncmp(name, "out_", 4) == 0;
    const bool at_risk =
        strcmp(real, real_folder) == 0 || (is_array && strcmp(dirname(real), real_folder) == 0);
    free(real);
    return at_risk;
}

/* A folder of arrays may hold links to files elsewhere. */
static bool has_array_at_risk(const char *path, const char *real_folder) {
    DIR *arrays = opendir(path);
    if (arrays == NULL) {
        return false;
    }
    bool at_risk = false;
    for (const struct dirent *entry = readdir(arrays); !at_risk && entry != NULL; entry = readdir(arrays)) {
        char *array = pc_format("%s/%s", path, entry->d_name);
        at_risk = strncmp(entry->d_name, "in_", 3) == 0 && is_at_risk(array, real_folder);
        free(array);
    }
    closedir(arrays);
    return at_risk;
}

bool pc_spares_input(const pc_case *named, const char *folder, pc_error *error) {
    char *real_folder = pc_has_file(named) ? realpath(folder, NULL) : NULL;
    const bool at_risk = real_folder != NULL && (is_at_risk(named->path, real_folder) ||
                                                 has_array_at_risk(named->path, real_folder));
    free(real_folder);
    if (at_risk) {
        return PC_FAIL(error, "writing into %s could replace the input; give another --out", folder);
    }
    return true;
}

#include "cli/setup/leftovers.h"

#include "base/pattern.h"
#include "base/written.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

static bool is_among(const char *name, const json_t *names) {
    for (size_t i = 0; i < json_array_size(names); i++) {
        if (strcmp(name, json_string_value(json_array_get(names, i))) == 0) {
            return true;
        }
    }
    return false;
}

void pc_clear_leftovers(const char *folder, const char *pattern, const json_t *written) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    for (int e = 0; e < count; e++) {
        const char *name = entries[e]->d_name;
        if (pc_pattern_matches(pattern, name) && !is_among(name, written)) {
            if (pc_may_write(folder, name, NULL) && pc_withdraw(folder, name, NULL, NULL)) {
                printf("Removed %s/%s, which an earlier command wrote\n", folder, name);
            } else {
                printf("%s/%s was there before, and is no part of this output\n", folder, name);
            }
        }
        free(entries[e]);
    }
    free(entries);
}

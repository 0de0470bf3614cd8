#include "run/loader/runtime.h"

#include "base/text.h"

#include <link.h>
#include <string.h>

#define RUNTIME "libamdhip64.so"
#define REMEDY "primcheck-rebuild builds the backend and the built-in subjects for this machine's ROCm"

static int find_two(struct dl_phdr_info *library, size_t size, void *context) {
    (void)size;
    const char **found = context;
    if (strncmp(basename(library->dlpi_name), RUNTIME, strlen(RUNTIME)) == 0) {
        found[found[0] != NULL] = library->dlpi_name;
    }
    return found[1] != NULL;
}

bool pc_check_one_runtime(pc_error *error) {
    const char *found[2] = {NULL, NULL};
    if (dl_iterate_phdr(find_two, found) != 0) {
        return PC_FAIL(error, "it needs %s, but the backend or another module has loaded %s. " REMEDY,
                       found[1], found[0]);
    }
    return true;
}

void pc_explain_missing_runtime(pc_error *error) {
    if (strstr(error->text, RUNTIME) != NULL) {
        pc_append(error->text, sizeof error->text,
                  ". It was built for another ROCm, or none is installed; " REMEDY);
    }
}

/* The program sim-translate. With `-no-integrated-cpp -wrapper sim-translate`, g++ runs each of its steps
 * through it. Before the step that compiles the preprocessor's output, it rewrites that temporary file.
 * For clang, cmake/backends/sim-compile.sh runs that step in the same way. */
#include "sim/source/rewrite.h"

#include <errno.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool read_and_empty(FILE *file, char **text) {
    size_t capacity = 0;
    if (getdelim(text, &capacity, '\0', file) < 0) {
        return false;
    }
    if (fseek(file, 0, SEEK_SET) != 0) {
        return false;
    }
    return ftruncate(fileno(file), 0) == 0;
}

/* Rewrites the file in place. If it returns false, `errno` says why. */
static bool translate(const char *path) {
    FILE *file = fopen(path, "r+e");
    if (file == NULL) {
        return false;
    }
    char *text = NULL;
    const bool read = read_and_empty(file, &text);
    if (read) {
        pc_rewrite(text, file);
    }
    free(text);
    const bool written = read && ferror(file) == 0;
    const bool closed = fclose(file) == 0;
    return written && closed;
}

int main(int count, char **arguments) {
    if (count < 2) {
        fputs("primcheck_add_subject has g++ run this program; it is of no use by hand\n", stderr);
        return 2;
    }
    for (int index = 2; index + 1 < count; index++) {
        if (strcmp(arguments[index], "-fpreprocessed") != 0) {
            continue;
        }
        if (!translate(arguments[index + 1])) {
            perror(arguments[index + 1]);
            return 1;
        }
    }
    pid_t step = 0;
    int status = 0;
    errno = posix_spawnp(&step, arguments[1], NULL, NULL, arguments + 1, environ);
    if (errno != 0) {
        perror(arguments[1]);
        return 1;
    }
    if (waitpid(step, &status, 0) < 0) {
        perror(arguments[1]);
        return 1;
    }
    if (status != 0) {
        fputs(
            "primcheck: this file does not compile for sim from source. PTX and NVIDIA's CUB and Thrust need "
            "nvcc and SIM_FROM ptx in primcheck_add_subject. For anything else that sim lacks, leave sim out "
            "of BACKENDS.\n",
            stderr);
    }
    return status != 0;
}

/* In place of libFuzzer: gives the target each file that is named. */
#include "tests/fuzz/target.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

int main(int count, char **paths) {
    REQUIRE(count > 1);
    for (int i = 1; i < count; i++) {
        fprintf(stderr, "%s\n", paths[i]);
        struct stat status;
        FILE *file = fopen(paths[i], "re");
        REQUIRE(file != NULL && fstat(fileno(file), &status) == 0);
        /* With no byte to spare, so that ASan sees a read past the end. */
        const size_t size = (size_t)status.st_size;
        uint8_t *bytes = malloc(size);
        REQUIRE(bytes != NULL && fread(bytes, 1, size, file) == size && fclose(file) == 0);
        LLVMFuzzerTestOneInput(bytes, size);
        free(bytes);
    }
    return 0;
}

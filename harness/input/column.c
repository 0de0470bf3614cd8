/* From a path to its bytes, and from those to their format. */
#include "input/column.h"

#include "base/file.h"
#include "base/memory.h"

#include <ctype.h>
#include <iconv.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool has_ending(const char *path, const char *const *endings) {
    const char *dot = strrchr(path, '.');
    while (*endings != NULL && (dot == NULL || strcasecmp(dot, *endings) != 0)) {
        endings++;
    }
    return *endings != NULL;
}

static bool is_utf16(const char *bytes) {
    return strncmp(bytes, "\xff\xfe", 2) == 0 || strncmp(bytes, "\xfe\xff", 2) == 0;
}

static bool is_raw(const char *path, const char *bytes, size_t size) {
    if (has_ending(path, (const char *[]){".bin", ".raw", NULL})) {
        return true;
    }
    bool controls = false;
    for (size_t i = 0; !controls && i < size; i++) {
        controls = iscntrl((unsigned char)bytes[i]) && !isspace((unsigned char)bytes[i]);
    }
    return controls && !is_utf16(bytes) && !has_ending(path, (const char *[]){".txt", ".csv", ".tsv", NULL});
}

/* As Windows PowerShell writes text. */
static bool convert_utf16(char **bytes, size_t *size) {
    size_t room = 2 * *size;
    char *text = pc_allocate(room, 1);
    char *to = text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    const bool opened = (intptr_t)converter != -1;
    const bool ok = opened && iconv(converter, &(char *){*bytes}, size, &to, &room) == 0;
    if (opened) {
        iconv_close(converter);
    }
    free(*bytes);
    *bytes = text;
    *size = (size_t)(to - text);
    return ok;
}

static bool parse(const char *path, char **bytes, size_t size, pc_column *column, uint64_t *line,
                  pc_error *error) {
    if (size == 0) {
        return PC_FAIL(error, "it is empty");
    }
    if (pc_is_npy(*bytes, size) || has_ending(path, (const char *[]){".npy", NULL})) {
        column->format = "NumPy";
        return pc_parse_npy(*bytes, size, column, error);
    }
    if (has_ending(path, (const char *[]){".npz", ".gz", ".xz", ".zst", ".bz2", ".zip", ".xlsx", ".pt",
                                          ".pkl", ".safetensors", ".h5", ".parquet", ".mat", NULL})) {
        return PC_FAIL(error, "this kind of file is not read; save the array as .npy, raw binary or text");
    }
    if (is_raw(path, *bytes, size)) {
        column->format = "raw binary";
        return pc_parse_raw(*bytes, size, column, error);
    }
    if ((is_utf16(*bytes) && !convert_utf16(bytes, &size)) || strlen(*bytes) != size) {
        return PC_FAIL(error, "it is not text; the name of a raw binary file should end in .bin");
    }
    column->format = "text";
    column->is_sheet = has_ending(path, (const char *[]){".csv", ".tsv", NULL});
    return pc_parse_text(*bytes, column, line, error);
}

/* One such as /dev/zero would be read up to the limit, which is much of the machine's memory. */
static bool is_device(const char *path) {
    struct stat status;
    const bool typed = strcmp(path, "/dev/stdin") == 0 && isatty(STDIN_FILENO);
    return !typed && stat(path, &status) == 0 && (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode));
}

bool pc_read_column(const char *path, pc_column *column, pc_error *error) {
    if (is_device(path)) {
        return PC_FAIL(error, "cannot read %s: it is a device, not a file", path);
    }
    pc_contents file;
    uint64_t line = 0;
    const bool ok =
        pc_read_contents(&file, path, column->most_mib, error) &&
        (parse(path, &file.text, file.bytes, column, &line, error) ||
         (line > 0 ? PC_FAIL_IN(error, "%s, line %" PRIu64, path, line) : PC_FAIL_IN(error, "%s", path)));
    free(file.text);
    return ok;
}

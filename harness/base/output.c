#include "base/output.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct filter {
    FILE *destination;
    char *line;
    size_t length;
} filter;

/* A stream's cookie cannot be had from the stream. */
static bool unfiltered;

static bool is_verdict(const char *line) {
    static const char *const starts[] = {"PASS", "FAIL", "INCOMPLETE"};
    for (size_t i = 0; i < PC_COUNT(starts); i++) {
        if (strncmp(line, starts[i], strlen(starts[i])) == 0) {
            return true;
        }
    }
    return false;
}

static void add_byte(filter *self, char byte) {
    *PC_PUSH(self->line, self->length) = byte;
}

static void pass_line(filter *self) {
    add_byte(self, '\0');
    pc_make_printable(self->line);
    fputs(is_verdict(self->line) ? "?" : "", self->destination);
    fputs(self->line, self->destination);
    self->length = 0;
}

static ssize_t write_filtered(void *cookie, const char *bytes, size_t count) {
    filter *self = cookie;
    if (unfiltered) {
        pass_line(self);
        fwrite(bytes, 1, count, self->destination);
    }
    for (size_t i = 0; !unfiltered && i < count; i++) {
        add_byte(self, (char)(bytes[i] != '\0' ? bytes[i] : '?'));
        if (bytes[i] == '\n') {
            pass_line(self);
        }
    }
    return fflush(self->destination) == 0 && !ferror(self->destination) ? (ssize_t)count : 0;
}

static int close_filter(void *cookie) {
    filter *self = cookie;
    pass_line(self);
    const int flushed = fflush(self->destination);
    free(self->line);
    free(self);
    return flushed;
}

FILE *pc_open_filter(FILE *destination) {
    filter *self = pc_allocate(1, sizeof *self);
    self->destination = destination;
    FILE *stream =
        fopencookie(self, "w", (cookie_io_functions_t){.write = write_filtered, .close = close_filter});
    const int file = fileno(destination);
    setvbuf(stream, NULL, file == STDERR_FILENO || isatty(file) ? _IOLBF : _IOFBF, 0);
    return stream;
}

void pc_put_unfiltered(FILE *stream, const char *text) {
    fflush(stream);
    unfiltered = true;
    fputs(text, stream);
    fflush(stream);
    unfiltered = false;
}

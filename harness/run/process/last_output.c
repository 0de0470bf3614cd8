#include "run/process/last_output.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 4096,
    MOST_CHUNKS = 64, /* at a time, so that a worker that prints without end still meets its time limit */
    LONGEST_LINE = 65536,
    LINES_KEPT = 12,
    EXCEPTION_BYTES = 600
};

static void take_chunk(pc_last_output *self, char *chunk, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        self->open_line = chunk[i] == '\n' ? 0 : self->open_line + 1;
        if (chunk[i] == '\0') {
            chunk[i] = '?';
        }
    }
    fwrite(chunk, 1, bytes, stderr);
    /* The terminal's filter holds a line back until it ends. */
    if (self->open_line >= LONGEST_LINE) {
        fputc('\n', stderr);
        self->open_line = 0;
    }
    const size_t room = sizeof self->text - 1 - bytes;
    const size_t kept = self->length < room ? self->length : room;
    memmove(self->text, self->text + self->length - kept, kept);
    memcpy(self->text + kept, chunk, bytes);
    self->length = kept + bytes;
    self->text[self->length] = '\0';
}

void pc_pass_output_on(pc_last_output *output, int pipe) {
    char chunk[CHUNK_BYTES];
    ssize_t bytes = 0;
    for (uint32_t i = 0; i < MOST_CHUNKS && (bytes = read(pipe, chunk, sizeof chunk)) > 0; i++) {
        take_chunk(output, chunk, (size_t)bytes);
    }
}

void pc_finish_output(pc_last_output *output, int pipe) {
    pc_pass_output_on(output, pipe);
    if (output->open_line > 0) {
        fputc('\n', stderr);
        output->open_line = 0;
    }
}

/* What follows the last of these words in the text, or NULL. */
static const char *after_last(const char *text, const char *words) {
    const char *after = NULL;
    for (const char *at = text; (at = strstr(at, words)) != NULL;) {
        at += strlen(words);
        after = at;
    }
    return after;
}

/* A cut falls between words, since only a whole word can be known for private text. */
static int first_line_length(const char *text) {
    size_t length = strcspn(text, "\n");
    if (length > EXCEPTION_BYTES) {
        const char *space = memrchr(text, ' ', EXCEPTION_BYTES);
        length = space != NULL ? (size_t)(space - text) : 0;
    }
    return (int)length;
}

/* libstdc++ and libc++ each print the exception before they abort. */
static void name_exception(const char *text, pc_error *detail) {
    const char *gnu = after_last(text, "terminate called after throwing an instance of '");
    const char *llvm = after_last(text, "uncaught exception of type ");
    if (gnu != NULL) {
        const char *what = after_last(gnu, "\n  what():  ");
        pc_append(detail->text, sizeof detail->text, ": uncaught %.*s", (int)strcspn(gnu, "'\n"), gnu);
        if (what != NULL) {
            pc_append(detail->text, sizeof detail->text, ": %.*s", first_line_length(what), what);
        }
    } else if (llvm != NULL) {
        pc_append(detail->text, sizeof detail->text, ": uncaught %.*s", first_line_length(llvm), llvm);
    }
    pc_make_printable(detail->text);
}

static const char *last_lines(const pc_last_output *self, size_t most_bytes) {
    const char *end = self->text + self->length;
    const char *start = self->text;
    if (self->length > most_bytes) {
        start = end - most_bytes;
        const char *line = memchr(start, '\n', most_bytes - 1);
        start = line != NULL ? line : strchrnul(start, ' ');
    }
    uint32_t lines = 0;
    for (const char *at = end - 1; at > start; at--) {
        if (at[-1] == '\n' && ++lines == LINES_KEPT) {
            return at;
        }
    }
    return start + strspn(start, "\n");
}

void pc_keep_last_output(const pc_last_output *output, pc_verdict *death) {
    if (output->length == 0) {
        return;
    }
    if (death->status == PC_CRASH) {
        name_exception(output->text, &death->detail);
    }
    char *kept = death->output.text;
    pc_set_error(&death->output, "%s", last_lines(output, sizeof death->output.text - 1));
    for (size_t length = strlen(kept); length > 0 && kept[length - 1] == '\n'; length--) {
        kept[length - 1] = '\0';
    }
    for (char *tab = kept; (tab = strchr(tab, '\t')) != NULL;) {
        *tab = ' ';
    }
    pc_make_printable(kept);
}

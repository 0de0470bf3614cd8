#include "report/markup.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static void put_part(FILE *stream, const char *text, size_t length, size_t most) {
    size_t shown = length < most ? length : most;
    while (shown > 0 && (text[shown] & 0xc0) == 0x80) {
        shown--;
    }
    char *printable = pc_format("%.*s", (int)shown, text);
    pc_make_printable(printable);
    for (const char *at = printable; *at != '\0';) {
        const size_t plain = strcspn(at, "<>&\"");
        fwrite(at, 1, plain, stream);
        at += plain;
        if (*at != '\0') {
            fprintf(stream, "&#%d;", *at++);
        }
    }
    fputs(shown < length ? "&#8230;" : "", stream);
    free(printable);
}

void pc_put_text(FILE *stream, const char *text, size_t most) {
    put_part(stream, text, strlen(text), most);
}

void pc_put_line(FILE *stream, const char *text, size_t most) {
    put_part(stream, text, strcspn(text, "\n"), most);
}

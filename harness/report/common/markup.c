#include "report/common/markup.h"

#include "base/redact.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* Home folders go first, since the cut could leave part of one. */
static void put_part(FILE *stream, const char *text, const char *ends, size_t most) {
    char *printable = pc_redact_homes(text, NULL);
    const size_t length = strcspn(printable, ends);
    size_t shown = length < most ? length : most;
    while (shown > 0 && (printable[shown] & 0xc0) == 0x80) {
        shown--;
    }
    printable[shown] = '\0';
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
    put_part(stream, text, "", most);
}

void pc_put_line(FILE *stream, const char *text, size_t most) {
    put_part(stream, text, "\n", most);
}

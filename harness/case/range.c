#include "case/range.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

bool pc_is_range(const char *text) {
    return text[0] != '@' && strstr(text, "..") != NULL;
}

bool pc_parse_range(const char *text, pc_range *range) {
    char *first = pc_format("%s", text);
    char *step = first;
    strsep(&step, "/");
    char *dots = strstr(first, "..");
    if (dots != NULL) {
        *dots = '\0';
    }
    range->step = 1;
    const bool ok = pc_parse_number(first, &range->first) &&
                    pc_parse_number(dots != NULL ? pc_trim(dots + 2) : first, &range->last) &&
                    (step == NULL || (dots != NULL && pc_parse_number(step, &range->step)));
    free(first);
    return ok && range->first <= range->last && range->step > 0;
}

bool pc_parse_open_range(const char *text, pc_range bounds, pc_range *range) {
    const size_t length = strlen(text);
    const bool no_first = strncmp(text, "..", 2) == 0;
    const bool no_last = length > 2 && strcmp(text + length - 2, "..") == 0;
    char *closed = pc_format("%s%s%s", no_first ? pc_print_number(bounds.first).text : "", text,
                             no_last ? pc_print_number(bounds.last).text : "");
    const bool ok = pc_parse_range(closed, range) && range->step == 1;
    free(closed);
    return ok;
}

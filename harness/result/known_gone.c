/* Keeps an entry whose example has passed from excusing the same subject's other failures. */
#include "base/memory.h"
#include "base/text.h"
#include "result/known.h"

#include <stdlib.h>
#include <string.h>

const char pc_issue_prefix[] = "known issue at ";

/* Notes what the line says of its entry. Returns the entry's place if an earlier result said the opposite. */
static char *note_entry(pc_set *seen, uint64_t where, const char *line, bool gone) {
    const char *start = line + strlen(pc_issue_prefix);
    const char *end = strstr(start, ": ");
    char *place = pc_format("%.*s", end != NULL ? (int)(end - start) : 0, start);
    const uint64_t key = pc_hash_text(place, where);
    pc_set_add(seen, key + gone);
    if (pc_set_has(seen, key + !gone)) {
        return place;
    }
    free(place);
    return NULL;
}

char *pc_known_reconcile(pc_set *seen, uint64_t where, pc_result *result) {
    if (result->status != PC_KNOWN && result->status != PC_NOTE) {
        return NULL;
    }
    const bool gone = result->status == PC_NOTE;
    char *place = NULL;
    for (const char *line = result->detail; place == NULL && *line != '\0'; line += strspn(line, "\n")) {
        if (strncmp(line, pc_issue_prefix, strlen(pc_issue_prefix)) == 0) {
            place = note_entry(seen, where, line, gone);
        }
        line += strcspn(line, "\n");
    }
    if (place == NULL) {
        return NULL;
    }
    char *detail =
        gone ? pc_format("the example of the known issue at %s now passes, so the other failures that the "
                         "entry matched may be a new fault; narrow that entry or remove it",
                         place)
             : pc_format("%s\nbut the example of the entry at %s passes, so this may be a new fault",
                         result->detail, place);
    free(place);
    result->status = gone ? PC_FIXED : PC_FAILED;
    result->intermittent = false;
    result->detail = detail;
    return detail;
}

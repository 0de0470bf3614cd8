#include "sim/detect/suppression.h"

#include "sim/common/host_memory.h"
#include "sim/detect/source_text.h"

#include <stdlib.h>
#include <string.h>

typedef struct suppression {
    const char *check;
    char *file;
    uint32_t line;
    char *text; /* or NULL */
} suppression;

static struct {
    suppression *entries;
    size_t count;
    size_t capacity;
    size_t temporary;        /* how many of the last entries primcheck_pass_over added */
    const char *asked_check; /* the latest check that was not suppressed, and its line */
    pc_sim_line asked_line;
    const char *fault_check; /* the same for the latest fault, if it could have been suppressed */
    pc_sim_line fault_line;
} table;

const char *primcheck_suppress_text(const char *check, const char *file, uint32_t line, const char *text) {
    static const char *const checks[] = {"race", "barrier", "uninit", "bounds", "lockstep"};
    for (size_t index = 0; index < sizeof checks / sizeof *checks; index++) {
        if (strcmp(check, checks[index]) == 0) {
            table.entries = pc_sim_grow(table.entries, sizeof(suppression), table.count, &table.capacity);
            table.entries[table.count++] = (suppression){checks[index], pc_sim_need(strdup(file)), line,
                                                         text == NULL ? NULL : pc_sim_need(strdup(text))};
            return NULL;
        }
    }
    return "only race, barrier, uninit and bounds can be suppressed";
}

const char *pc_sim_suppress(const char *check, const char *file, uint32_t line) {
    return primcheck_suppress_text(check, file, line, NULL);
}

bool primcheck_pass_over(bool latest) {
    if (!latest) {
        for (; table.temporary > 0; table.temporary--) {
            table.count--;
            free(table.entries[table.count].file);
        }
        return false;
    }
    if (table.fault_check == NULL || table.fault_line.file == NULL) {
        return false;
    }
    table.temporary++;
    return pc_sim_suppress(table.fault_check, table.fault_line.file, table.fault_line.number) == NULL;
}

void pc_sim_forget_unsuppressed_line(void) {
    table.asked_check = NULL;
}

void pc_sim_tie_line_to_finding(const char *check) {
    table.fault_check = table.asked_check != NULL && strcmp(table.asked_check, check) == 0 ? check : NULL;
    table.fault_line = table.asked_line;
}

/* It compares whole names, so that scan.cu does not match level_scan.cu. */
static bool path_ends_in(const char *path, const char *suffix) {
    const size_t length = strlen(path);
    if (strlen(suffix) > length) {
        return false;
    }
    const char *tail = path + length - strlen(suffix);
    return strcmp(tail, suffix) == 0 && (tail == path || tail[-1] == '/' || tail[0] == '/');
}

static bool names_line(const suppression *entry, pc_sim_line line) {
    if ((entry->text == NULL && entry->line != line.number) || !path_ends_in(line.file, entry->file)) {
        return false;
    }
    const char *text = entry->text == NULL ? NULL : pc_sim_source_text(line.file, line.number);
    return text != NULL ? strcmp(text, entry->text) == 0
                        : entry->line == line.number && (entry->text == NULL || line.number != 0);
}

bool pc_sim_suppressed(const char *check, pc_sim_line line) {
    for (size_t index = 0; line.file != NULL && index < table.count; index++) {
        const suppression *entry = &table.entries[index];
        if (strcmp(entry->check, check) == 0 && names_line(entry, line)) {
            return true;
        }
    }
    if (strcmp(check, "lockstep") != 0) {
        table.asked_check = check;
        table.asked_line = line;
    }
    return false;
}

#include "sim/detect/suppression.h"

#include "run/device/simulator.h"
#include "sim/common/host_memory.h"
#include "sim/detect/function.h"
#include "sim/detect/source_text.h"

#include <stdlib.h>
#include <string.h>

static struct {
    pc_suppression *entries; /* own their texts */
    size_t count;
    size_t capacity;
    uint32_t edition;
} table;

uint32_t pc_sim_check_bit(const char *check) {
    static const char *const checks[] = {"race", "uninit", "lockstep", "in-place", "bounds", "barrier"};
    for (size_t index = 0; index < sizeof checks / sizeof *checks; index++) {
        if (strcmp(check, checks[index]) == 0) {
            return 1U << index;
        }
    }
    return 0;
}

static const char *copy_of(const char *text) {
    return text == NULL ? NULL : pc_sim_need(strdup(text));
}

static const char *add(const pc_suppression *entry) {
    if (pc_sim_check_bit(entry->check) == 0) {
        return "only race, barrier, uninit and bounds can be suppressed";
    }
    table.entries = pc_sim_grow(table.entries, sizeof *entry, table.count, &table.capacity);
    table.entries[table.count++] =
        (pc_suppression){copy_of(entry->check), copy_of(entry->file), copy_of(entry->function),
                         copy_of(entry->text), entry->line};
    table.edition++;
    return NULL;
}

const char *pc_sim_suppress(const char *check, const char *file, uint32_t line) {
    return add(&(pc_suppression){.check = check, .file = file, .line = line});
}

const char *primcheck_set_suppressions(const pc_suppression *entries, size_t count) {
    for (; table.count > 0; table.count--) {
        const pc_suppression *last = &table.entries[table.count - 1];
        free((void *)last->check);
        free((void *)last->file);
        free((void *)last->function);
        free((void *)last->text);
    }
    table.edition++;
    const char *problem = NULL;
    for (size_t index = 0; problem == NULL && index < count; index++) {
        problem = add(&entries[index]);
    }
    return problem;
}

uint32_t pc_sim_suppressions_edition(void) {
    return table.edition;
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

static bool names_line(const pc_suppression *entry, pc_sim_line line) {
    if ((entry->file != NULL && !path_ends_in(line.file, entry->file)) ||
        (entry->function != NULL &&
         (line.function == NULL || !pc_sim_is_function(line.function, entry->function)))) {
        return false;
    }
    const char *text = entry->text == NULL ? NULL : pc_sim_source_text(line.file, line.number);
    if (text != NULL) {
        return strcmp(text, entry->text) == 0;
    }
    return entry->line != 0 ? entry->line == line.number : entry->text == NULL && entry->function != NULL;
}

bool pc_sim_suppressed(const char *check, pc_sim_line line) {
    for (size_t index = 0; line.file != NULL && index < table.count; index++) {
        const pc_suppression *entry = &table.entries[index];
        if (strcmp(entry->check, check) == 0 && names_line(entry, line)) {
            return true;
        }
    }
    return false;
}

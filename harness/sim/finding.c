/* The one finding of a watch, and the suppressions. */
#include "sim/execute.h"
#include "sim/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct suppression {
    const char *check;
    char *file;
    uint32_t line;
} suppression;

static struct {
    pc_finding finding;
    bool suspicion;
    suppression *suppressions;
    size_t suppression_count;
    size_t suppression_capacity;
    size_t passed_over;      /* of the last suppressions, which primcheck_pass_over added */
    const char *asked_check; /* the latest that was not suppressed, and its line */
    pc_sim_line asked_line;
    const char *fault_check; /* the same for the latest fault, if it could have been */
    pc_sim_line fault_line;
} found;

const char *pc_sim_suppress(const char *check, const char *file, uint32_t line) {
    static const char *const checks[] = {"race", "barrier", "uninit", "bounds"};
    for (size_t index = 0; index < sizeof checks / sizeof *checks; index++) {
        if (strcmp(check, checks[index]) == 0) {
            found.suppressions = pc_sim_grow(found.suppressions, sizeof(suppression), found.suppression_count,
                                             &found.suppression_capacity);
            found.suppressions[found.suppression_count++] =
                (suppression){checks[index], pc_sim_need(strdup(file)), line};
            return NULL;
        }
    }
    return "only race, barrier, uninit and bounds can be suppressed";
}

bool primcheck_pass_over(bool latest) {
    for (; !latest && found.passed_over > 0; found.passed_over--) {
        free(found.suppressions[--found.suppression_count].file);
    }
    if (!latest || found.fault_check == NULL || found.fault_line.file == NULL) {
        return false;
    }
    found.passed_over++;
    return pc_sim_suppress(found.fault_check, found.fault_line.file, found.fault_line.number) == NULL;
}

void pc_sim_forbid_passing_over(void) {
    found.asked_check = NULL;
}

/* By whole names, so that scan.cu does not stand for level_scan.cu. */
static bool path_ends_in(const char *path, const char *suffix) {
    const size_t length = strlen(path);
    if (strlen(suffix) > length) {
        return false;
    }
    const char *tail = path + length - strlen(suffix);
    return strcmp(tail, suffix) == 0 && (tail == path || tail[-1] == '/' || tail[0] == '/');
}

bool pc_sim_suppressed(const char *check, pc_sim_line line) {
    for (size_t index = 0; line.file != NULL && index < found.suppression_count; index++) {
        const suppression *entry = &found.suppressions[index];
        if (entry->line == line.number && strcmp(entry->check, check) == 0 &&
            path_ends_in(line.file, entry->file)) {
            return true;
        }
    }
    found.asked_check = check;
    found.asked_line = line;
    return false;
}

static bool has_fault(void) {
    return found.finding.check != NULL && !found.finding.note;
}

__attribute__((format(printf, 3, 0))) static void record(const char *check, bool note, const char *format,
                                                         va_list arguments) {
    found.finding.check = check;
    found.finding.note = note;
    found.fault_check = found.asked_check != NULL && strcmp(found.asked_check, check) == 0 ? check : NULL;
    found.fault_line = found.asked_line;
    (void)vsnprintf(found.finding.detail, sizeof found.finding.detail, format, arguments);
}

void pc_sim_fault(const char *check, const char *format, ...) {
    if (!has_fault() || (found.suspicion && strcmp(check, "race") == 0)) {
        va_list arguments;
        va_start(arguments, format);
        record(check, false, format, arguments);
        va_end(arguments);
    }
    found.suspicion = false;
    pc_sim_stop();
}

void pc_sim_suspect(const char *check, const char *format, ...) {
    if (!has_fault()) {
        va_list arguments;
        va_start(arguments, format);
        record(check, false, format, arguments);
        va_end(arguments);
        found.suspicion = true;
    }
}

bool pc_sim_has_suspicion(void) {
    return found.suspicion;
}

void pc_sim_note(const char *check, const char *format, ...) {
    if (pc_sim_wants_note()) {
        va_list arguments;
        va_start(arguments, format);
        record(check, true, format, arguments);
        va_end(arguments);
    }
}

bool pc_sim_wants_note(void) {
    return found.finding.check == NULL;
}

const pc_finding *pc_sim_finding(void) {
    return &found.finding;
}

void pc_sim_clear_finding(void) {
    found.finding = (pc_finding){0};
    found.suspicion = false;
}

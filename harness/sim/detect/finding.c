#include "sim/detect/finding.h"

#include "sim/common/machine.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static struct {
    pc_finding finding;
    bool provisional;
} found;

static bool has_fault(void) {
    return found.finding.check != NULL && !found.finding.note;
}

__attribute__((format(printf, 3, 0))) static void record(const char *check, bool note, const char *format,
                                                         va_list arguments) {
    found.finding.check = check;
    found.finding.note = note;
    (void)vsnprintf(found.finding.detail, sizeof found.finding.detail, format, arguments);
}

void pc_sim_fault(const char *check, const char *format, ...) {
    if (!has_fault() || (found.provisional && strcmp(check, "race") == 0)) {
        va_list arguments;
        va_start(arguments, format);
        record(check, false, format, arguments);
        va_end(arguments);
    }
    found.provisional = false;
    pc_sim_stop();
}

void pc_sim_provisional_fault(const char *check, const char *format, ...) {
    if (!has_fault()) {
        va_list arguments;
        va_start(arguments, format);
        record(check, false, format, arguments);
        va_end(arguments);
        found.provisional = true;
    }
}

bool pc_sim_has_provisional_fault(void) {
    return found.provisional;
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
    found.provisional = false;
}

#include "run/process/wrapper.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A tool may print from another process, a little after the fact. */
enum {
    QUIET_MICROSECONDS = 100000,
    MOST_WAITS = 50,
    QUOTED_BYTES = 1200
};

static off_t size_of(int file) {
    struct stat status = {0};
    fstat(file, &status);
    return status.st_size;
}

bool pc_take_output(int file, _Atomic off_t *offset, pc_error *text) {
    off_t size = *offset;
    for (int waits = 0; waits < MOST_WAITS && size_of(file) > size; waits++) {
        size = size_of(file);
        usleep(QUIET_MICROSECONDS);
    }
    const ssize_t bytes = size > *offset ? pread(file, text->text, sizeof text->text - 1, *offset) : 0;
    text->text[bytes > 0 ? bytes : 0] = '\0';
    *offset = size;
    return bytes > 0;
}

bool pc_wrapper_has_printed(const pc_process *process) {
    return process->status->output_taken > process->status->greeting_bytes;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* A log may also be a trace or a profile. These are how compute-sanitizer, valgrind and clang's sanitizers
 * begin their lines, in text and in XML. */
static bool is_marked(const char *line) {
    line += strspn(line, " \t");
    return starts_with(line, "==") || starts_with(line, "<record>") || starts_with(line, "<error>");
}

/* Any number counts, since racecheck may say "0 hazards displayed (2 errors, 0 warnings)". */
static void read_summary(const char *counts, pc_tool_report *report) {
    const char *suppressed = strstr(counts, "(suppressed");
    for (const char *digit = counts;
         (digit = strpbrk(digit, "123456789")) != NULL && (suppressed == NULL || digit < suppressed);
         digit += strspn(digit, "0123456789")) {
        report->count += strtoull(digit, NULL, 10);
        report->faulted = true;
    }
    report->cleared |= strstr(counts, " 0 errors") != NULL || strstr(counts, "(0 errors") != NULL;
}

static void read_lines(int file, off_t offset, bool is_log, pc_tool_report *report) {
    FILE *stream = fdopen(dup(file), "r");
    if (stream == NULL) {
        report->faulted = true;
        pc_append(report->text.text, sizeof report->text.text, "its output cannot be read: %m\n");
        return;
    }
    fseeko(stream, offset, SEEK_SET);
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stream) > 0) {
        const char *summary = strstr(line, "SUMMARY:");
        if (summary == NULL && (is_log ? !is_marked(line) : line[0] == '\n')) {
            continue;
        }
        if (summary != NULL) {
            read_summary(summary, report);
        }
        report->lines++;
        if (summary != NULL || strlen(report->text.text) < QUOTED_BYTES) {
            pc_append(report->text.text, sizeof report->text.text, "%.200s\n", pc_trim(line));
        }
    }
    free(line);
    fclose(stream);
}

void pc_read_tool_report(const pc_process *process, pc_ending ending, const pc_error *how,
                         pc_tool_report *report) {
    *report = (pc_tool_report){.faulted = ending != PC_ENDED_WELL};
    const off_t rest = process->status->output_taken;
    pc_error start;
    if (pc_take_output(process->output, &process->status->output_taken, &start)) {
        read_lines(process->output, rest, false, report);
    }
    pc_logs written = pc_written_logs(&process->logs);
    for (const pc_log *log = written.items; log < written.items + written.count; log++) {
        read_lines(log->file, log->bytes, true, report);
    }
    pc_logs_free(&written);
    if (ending != PC_ENDED_WELL) {
        pc_append(report->text.text, sizeof report->text.text, "%s", how->text);
    }
    pc_trim(report->text.text);
    pc_make_printable(report->text.text);
}

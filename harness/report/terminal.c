#include "report/terminal.h"

#include "base/json.h"
#include "base/memory.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Of one subject, status and check. The rest are in results.jsonl. */
enum {
    FAILURES_SHOWN = 5,
    OTHERS_SHOWN = 1,
    LOG_SECONDS = 10
};

void pc_terminal_begin(pc_terminal *terminal, const pc_plan *plan, const char *suite_name,
                       bool backend_chosen) {
    const char *backend = plan->inventory->backend;
    const bool simulated = strcmp(backend, "sim") == 0;
    fprintf(terminal->stream, "primcheck: %s on %s%s\n", suite_name, backend,
            !backend_chosen ? ""
            : simulated     ? ", since this machine has no GPU"
                            : ", the best backend present");
    for (size_t i = 0; i < json_array_size(plan->devices); i++) {
        const json_t *device = json_array_get(plan->devices, i);
        const bool moats = simulated || (json_is_true(json_object_get(device, "moats")) &&
                                         plan->verify != PC_VERIFY_ON_HOST);
        fprintf(terminal->stream, "  %s:%" PRIu64 "  %s, driver %s%s\n", backend,
                pc_json_count(device, "index"), pc_json_text(device, "model"), pc_json_text(device, "driver"),
                moats ? "" : "; without moats, so stray reads and distant stray writes may go unseen");
    }
    if (simulated) {
        fputs("  sim runs the kernels' source on the CPU: it checks their logic, not a GPU, its compiler or "
              "its driver\n",
              terminal->stream);
    }
    fflush(terminal->stream);
}

static void clear_line(pc_terminal *terminal) {
    fputs(terminal->line_open ? "\r\033[K" : "", terminal->stream);
    terminal->line_open = false;
}

static json_int_t count_kind(pc_terminal *terminal, const pc_result *result) {
    char *kind =
        pc_format("%s %d %s %d", result->subject, result->status, result->check, result->short_of_memory);
    terminal->seen = terminal->seen != NULL ? terminal->seen : json_object();
    const json_int_t count = json_integer_value(json_object_get(terminal->seen, kind)) + 1;
    json_object_set_new(terminal->seen, kind, json_integer(count));
    free(kind);
    return count;
}

static void print_command(const pc_terminal *terminal, const pc_result *result) {
    FILE *stream = terminal->stream;
    fprintf(stream, "      %s run --backend %s", terminal->program, result->backend);
    if (terminal->device_count > 1) {
        fprintf(stream, " --device %" PRIu32, result->device);
    }
    if (result->repeats > 1) {
        fprintf(stream, " --repeat %" PRIu32, result->repeats);
    }
    fprintf(stream, "%s --subject %s --case %s\n", terminal->options, result->subject, result->case_name);
}

static void print_result(pc_terminal *terminal, const pc_result *result) {
    FILE *stream = terminal->stream;
    clear_line(terminal);
    char label[8] = "";
    for (size_t i = 0; pc_status_names[result->status][i] != '\0'; i++) {
        label[i] = (char)toupper(pc_status_names[result->status][i]);
    }
    fprintf(stream, "%-5s %s on %s:%" PRIu32 "  %s\n", label, result->subject, result->backend,
            result->device, result->case_name);
    /* A wrong answer speaks for itself; the other checks are named. */
    const bool named = result->check[0] != '\0' && strcmp(result->check, "reference") != 0;
    for (const char *line = result->detail; *line != '\0'; line += strspn(line, "\n")) {
        const bool first = named && line == result->detail;
        const int length = (int)strcspn(line, "\n");
        fprintf(stream, "      %s%s%.*s\n", first ? result->check : "", first ? ": " : "", length, line);
        line += length;
    }
    if (result->status != PC_SKIP) {
        print_command(terminal, result);
    }
    fflush(stream);
}

static void on_result(const pc_result *result, void *context) {
    pc_terminal *terminal = context;
    if (result->status == PC_PASS ||
        (result->status == PC_SKIP && !result->short_of_memory && !terminal->every_skip)) {
        return;
    }
    const bool fails = pc_fails_run(result, terminal->strict);
    if (count_kind(terminal, result) <= (fails ? FAILURES_SHOWN : OTHERS_SHOWN)) {
        print_result(terminal, result);
    } else {
        terminal->hidden += fails;
    }
}

static void on_progress(const pc_progress *progress, void *context) {
    pc_terminal *terminal = context;
    if (!terminal->interactive && progress->seconds - terminal->last_line < LOG_SECONDS) {
        return;
    }
    uint64_t results = 0;
    uint64_t failures = 0;
    for (uint32_t status = 0; status < PC_STATUS_COUNT; status++) {
        results += progress->totals[status];
        failures += pc_is_failure(status) ? progress->totals[status] : 0;
    }
    clear_line(terminal);
    fprintf(terminal->stream, "%3.0f%%  %" PRIu64 " results, %" PRIu64 " failed, %.0f s%s",
            100 * progress->share, results, failures, progress->seconds, terminal->interactive ? "" : "\n");
    fflush(terminal->stream);
    terminal->line_open = terminal->interactive;
    terminal->last_line = progress->seconds;
}

pc_observer pc_terminal_observer(pc_terminal *terminal) {
    return (pc_observer){on_result, on_progress, terminal};
}

static void print_totals(FILE *stream, const json_t *totals) {
    for (uint32_t status = 0; status < PC_STATUS_COUNT; status++) {
        const uint64_t count = pc_json_count(totals, pc_status_names[status]);
        if (count > 0 || status == PC_PASS) {
            fprintf(stream, "%s%" PRIu64 " %s", status == PC_PASS ? "" : ", ", count,
                    pc_status_names[status]);
        }
    }
}

static void print_summary(const pc_terminal *terminal, const json_t *summary) {
    FILE *stream = terminal->stream;
    const json_t *subjects = json_object_get(summary, "subjects");
    for (size_t i = 0; json_array_size(subjects) > 1 && i < json_array_size(subjects); i++) {
        fprintf(stream, "  %-32s ", pc_json_text(json_array_get(subjects, i), "name"));
        print_totals(stream, json_object_get(json_array_get(subjects, i), "totals"));
        fputc('\n', stream);
    }
    if (terminal->hidden > 0) {
        fprintf(stream, "%" PRIu64 " more failures like those above are in results.jsonl\n",
                terminal->hidden);
    }
    if (json_object_get(summary, "budget_seconds") != NULL) {
        fprintf(stream, "the budget reached %.3g%% of the suite\n",
                100 * json_number_value(json_object_get(summary, "share")));
    }
    const json_t *problems = json_object_get(summary, "problems");
    for (size_t i = 0; i < json_array_size(problems); i++) {
        fprintf(stream, "problem: %s\n", json_string_value(json_array_get(problems, i)));
    }
}

void pc_terminal_end(pc_terminal *terminal, const json_t *summary, const char *out, pc_exit exit_code) {
    clear_line(terminal);
    json_decref(terminal->seen);
    if (summary == NULL) {
        return;
    }
    print_summary(terminal, summary);
    fprintf(terminal->stream, "%s: ",
            exit_code == PC_EXIT_PASSED   ? "PASSED"
            : exit_code == PC_EXIT_FAILED ? "FAILED"
                                          : "INCOMPLETE");
    print_totals(terminal->stream, json_object_get(summary, "totals"));
    fprintf(terminal->stream, " in %.1f s; results in %s\n",
            json_number_value(json_object_get(summary, "seconds")), out);
}

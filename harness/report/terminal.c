#include "report/terminal.h"

#include "base/output.h"
#include "base/text.h"
#include "report/common/wording.h"
#include "result/backends.h"
#include "triage/analysis/clues.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    LOG_SECONDS = 10
};

void pc_terminal_begin(pc_terminal *terminal, const pc_plan *plan, const char *suite_name,
                       bool backend_chosen) {
    const char *backend = plan->inventory->backend;
    const bool simulated = pc_capabilities_of(backend)->simulated;
    fprintf(terminal->stream, "primcheck: %s%s on %s%s\n", suite_name,
            plan->method.jit ? ", compiled by the driver," : "", backend,
            !backend_chosen ? ""
            : simulated     ? ", since this machine has no GPU"
                            : ", the best backend present");
    for (size_t i = 0; i < plan->devices.count; i++) {
        const pc_device_record *device = &plan->devices.items[i];
        const bool moats = simulated || (device->moats && plan->method.verify != PC_VERIFY_ON_HOST);
        char ranks[128] = "";
        const size_t rank_count = device->rank_count;
        if (rank_count > 0) {
            pc_append(ranks, sizeof ranks, ", %zu %s on %s", rank_count, rank_count == 1 ? "rank" : "ranks",
                      device->host);
        }
        fprintf(terminal->stream, "  %s:%" PRIu64 "  %s, driver %s%s%s\n", backend, device->index,
                device->model, device->driver, ranks,
                moats ? "" : "; without moats, so stray reads and distant stray writes may go unseen");
        if (device->why_no_moats != NULL) {
            fprintf(terminal->stream, "    no moats, since %s\n", device->why_no_moats);
        }
    }
    if (simulated) {
        fprintf(terminal->stream, "  %s\n", pc_simulation_caveat);
    }
    fflush(terminal->stream);
}

static void clear_line(pc_terminal *terminal) {
    pc_put_unfiltered(terminal->stream, terminal->line_open ? "\r\033[K" : "");
    terminal->line_open = false;
}

void pc_print_result(FILE *stream, const pc_rerun *rerun, const pc_result *result) {
    char *device = pc_device_name(rerun, result->backend, result->device);
    pc_print_label(stream, result->status);
    fprintf(stream, "%s on %s  %s\n", result->subject, device, result->case_name);
    free(device);
    /* A wrong answer speaks for itself; the other checks are named. */
    const bool named = result->check[0] != '\0' && strcmp(result->check, "reference") != 0;
    for (const char *line = result->detail; *line != '\0'; line += strspn(line, "\n")) {
        const bool first = named && line == result->detail;
        const int length = (int)strcspn(line, "\n");
        fprintf(stream, "      %s%s%.*s\n", first ? result->check : "", first ? ": " : "", length, line);
        line += length;
    }
    if (result->output != NULL) {
        fputs("      the worker's last output:\n", stream);
        for (const char *line = result->output; *line != '\0'; line += strspn(line, "\n")) {
            const int length = (int)strcspn(line, "\n");
            fprintf(stream, "      | %.*s\n", length, line);
            line += length;
        }
    }
    if (result->status != PC_SKIP) {
        pc_print_command(stream, rerun, "run", result);
    }
}

static void print_phases(pc_terminal *terminal, const pc_result *result) {
    clear_line(terminal);
    pc_print_label(terminal->stream, PC_PASS);
    fprintf(terminal->stream, "%s  %s\n      median ms:", result->subject, result->case_name);
    for (uint32_t i = 0; i < result->phases.count; i++) {
        fprintf(terminal->stream, "%s %s %.3f", i > 0 ? "," : "", result->phases.names[i],
                result->phases.milliseconds[i]);
    }
    fputc('\n', terminal->stream);
}

static bool starts_group(pc_terminal *terminal, const pc_result *result) {
    if (pc_is_failure(result->status)) {
        return pc_shows_new_fault(&terminal->groups, result);
    }
    char reason[PC_REASON_BYTES];
    pc_reason_of(result, reason);
    const uint64_t kind = pc_hash_text(result->subject, pc_group_kind_of(result->status));
    return pc_set_add(&terminal->groups, pc_hash_text(reason, pc_hash_text(result->check, kind)));
}

static void on_result(const pc_result *result, void *context) {
    pc_terminal *terminal = context;
    if (result->status == PC_PASS && result->phases.count > 0 && terminal->named_cases) {
        print_phases(terminal, result);
    }
    if (result->status == PC_PASS ||
        (result->status == PC_SKIP && !result->short_of_memory && !terminal->named_cases)) {
        return;
    }
    if (starts_group(terminal, result)) {
        clear_line(terminal);
        pc_print_result(terminal->stream, &terminal->rerun, result);
        fflush(terminal->stream);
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
    /* A run ends with its suite or with its budget, whichever comes first. */
    const double spent = terminal->budget_seconds > 0 ? progress->seconds / terminal->budget_seconds : 0;
    const double done = spent > 1 ? 1 : spent > progress->share ? spent : progress->share;
    clear_line(terminal);
    char line[128];
    snprintf(line, sizeof line, "%3.0f%%  %" PRIu64 " results, %" PRIu64 " failed, %.0f s%s", 100 * done,
             results, failures, progress->seconds, terminal->interactive ? "" : "\n");
    pc_put_unfiltered(terminal->stream, line);
    terminal->line_open = terminal->interactive;
    terminal->last_line = progress->seconds;
}

pc_observer pc_terminal_observer(pc_terminal *terminal) {
    return (pc_observer){on_result, on_progress, terminal};
}

void pc_terminal_end(pc_terminal *terminal) {
    clear_line(terminal);
    pc_set_free(&terminal->groups);
}

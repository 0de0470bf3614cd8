/* The page that a driver's qualifier signs. It needs none of the parts' folders, to which it links. */
#include "base/json.h"
#include "report/common/coverage.h"
#include "report/common/wording.h"
#include "report/page/parts.h"
#include "result/totals.h"
#include "triage/analysis/environment.h"
#include "triage/analysis/figure.h"
#include "triage/qualification/groups.h"

#include <stdlib.h>
#include <string.h>

static const char *const titles[PC_FOUND_NOTHING] = {"Failures", "Known issues", "Known issues that now pass",
                                                     "Notes", "Skips"};

/* For one who signs, and has not read the manual. */
static const char *const meanings[PC_FOUND_NOTHING] = {
    "Each fails the qualification. The page of its suite has it in full, with a command that repeats it.",
    "Failures on record for these versions of the libraries. They count only with --strict.",
    "Each fails the qualification, until its entry is taken off the record.",
    "No faults, but worth knowing. They do not count against the verdict.",
    "Each subject is offered every case of its op. These were not checked, for the reasons given."};

#define HEAD(title) "<th>" title "</th>"
#define NUMBER_HEAD(title) "<th class=\"number\">" title "</th>"

static void begin_table(FILE *stream, const char *id, const char *title, const char *meaning,
                        const char *heads) {
    fprintf(stream, "<section id=\"%s\"><h2>%s</h2>\n", id, title);
    if (meaning != NULL) {
        fprintf(stream, "<p class=\"meaning\">%s</p>\n", meaning);
    }
    fprintf(stream, "<div class=\"scroll whole\"><table><thead><tr>%s</tr></thead><tbody>\n", heads);
}

static void end_table(FILE *stream) {
    fputs("</tbody></table></div></section>\n", stream);
}

static void put_cell(FILE *stream, const json_t *object, const char *key) {
    char *text = pc_member_text(object, key);
    pc_put_between(stream, "<td>", text, PC_LONG_TEXT, "</td>");
    free(text);
}

static void put_number(FILE *stream, uint64_t number) {
    fprintf(stream, "<td class=\"number\">%s</td>", pc_figure_of(number).text);
}

static void put_parts(FILE *stream, const json_t *parts) {
    begin_table(stream, "parts", "Suites", NULL,
                HEAD("Suite") HEAD("Kernels") HEAD("Verdict") NUMBER_HEAD("Passed") NUMBER_HEAD("Failed")
                    NUMBER_HEAD("Known") NUMBER_HEAD("Notes") NUMBER_HEAD("Skipped") NUMBER_HEAD("Seconds"));
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *part = json_array_get(parts, i);
        uint64_t totals[PC_STATUS_COUNT] = {0};
        pc_add_totals(totals, part);
        const char *verdict = pc_part_verdict_name(part);
        pc_put_between(stream, "<tr><td><a href=\"./", pc_json_text(part, "folder"), PC_SHORT_TEXT,
                       "/report.html\">");
        pc_put_between(stream, "", pc_json_text(part, "suite"), PC_SHORT_TEXT, "</a>");
        fprintf(stream, "%s</td><td>%s</td><td class=\"verdict %s\">%s</td>",
                json_object_get(part, "budget_seconds") != NULL ? " <small>a sample</small>" : "",
                json_is_true(json_object_get(part, "jit")) ? "compiled by the driver" : "as built", verdict,
                verdict);
        put_number(stream, totals[PC_PASS]);
        put_number(stream, totals[PC_FAILED] + totals[PC_FLAKY] + totals[PC_CRASH] + totals[PC_TIMEOUT] +
                               totals[PC_FIXED]);
        put_number(stream, totals[PC_KNOWN]);
        put_number(stream, totals[PC_NOTE]);
        put_number(stream, totals[PC_SKIP]);
        fprintf(stream, "<td class=\"number\">%.1f</td></tr>\n",
                json_number_value(json_object_get(part, "seconds")));
    }
    end_table(stream);
}

static void put_devices(FILE *stream, const json_t *devices) {
    begin_table(stream, "devices", "Devices", NULL,
                HEAD("Index") HEAD("Model") HEAD("Driver") HEAD("UUID") NUMBER_HEAD("Failures"));
    for (size_t d = 0; d < json_array_size(devices); d++) {
        const json_t *device = json_array_get(devices, d);
        fputs(pc_json_count(device, "failures") > 0 ? "<tr class=\"failing\">" : "<tr>", stream);
        put_cell(stream, device, "index");
        put_cell(stream, device, "model");
        put_cell(stream, device, "driver");
        put_cell(stream, device, "uuid");
        put_number(stream, pc_json_count(device, "failures"));
        fputs("</tr>\n", stream);
    }
    end_table(stream);
}

static void put_names(FILE *stream, const json_t *names, const char *opening, const char *closing) {
    for (size_t i = 0; i < json_array_size(names); i++) {
        pc_put_between(stream, opening, json_string_value(json_array_get(names, i)), PC_LONG_TEXT, closing);
    }
}

static void put_subject(FILE *stream, const json_t *group) {
    const bool incident = json_object_get(group, "suspects") != NULL;
    pc_put_between(stream, "<td>", incident ? "An incident" : pc_json_text(group, "subject"), PC_SHORT_TEXT,
                   "");
    put_names(stream, json_object_get(group, "other_subjects"), "<br>", "");
    fputs("</td>", stream);
}

static void put_groups(FILE *stream, const json_t *groups, pc_group_kind kind) {
    bool begun = false;
    for (size_t i = 0; i < json_array_size(groups); i++) {
        const json_t *group = json_array_get(groups, i);
        if (strcmp(pc_json_text(group, "kind"), pc_group_kind_names[kind]) != 0) {
            continue;
        }
        if (!begun) {
            begin_table(stream, pc_group_kind_names[kind], titles[kind], meanings[kind],
                        kind == PC_FOUND_SKIP ? NUMBER_HEAD("Results") HEAD("Reason")
                                              : HEAD("Subject") HEAD("Check") NUMBER_HEAD("Results")
                                                    HEAD("Example"));
            begun = true;
        }
        fputs("<tr>", stream);
        if (kind != PC_FOUND_SKIP) {
            put_subject(stream, group);
            put_cell(stream, group, "check");
        }
        put_number(stream, pc_json_count(group, "count"));
        fputs("<td>", stream);
        if (kind == PC_FOUND_FAILURE) {
            pc_put_between(stream, "<b>", pc_json_text(group, "status"), PC_SHORT_TEXT, "</b>: ");
        }
        pc_put_text(stream, pc_json_text(group, "detail"), PC_LONG_TEXT);
        if (kind != PC_FOUND_SKIP) {
            char *parts = pc_member_text(group, "parts");
            if (json_object_get(group, "suspects") == NULL) {
                pc_put_between(stream, "<br><code>", pc_json_text(group, "case"), PC_LONG_TEXT, "</code>");
            }
            put_names(stream, json_object_get(group, "suspects"), "<br><code>", "</code>");
            pc_put_between(stream, "<br><small>in ", parts, PC_SHORT_TEXT, "</small>");
            free(parts);
        }
        fputs("</td></tr>\n", stream);
    }
    if (begun) {
        end_table(stream);
    }
}

static void put_subjects(FILE *stream, const json_t *subjects) {
    begin_table(stream, "subjects", "Results that checked each subject", NULL,
                HEAD("Subject") HEAD("Library") HEAD("Version") NUMBER_HEAD("As built")
                    NUMBER_HEAD("Compiled by the driver"));
    for (size_t s = 0; s < json_array_size(subjects); s++) {
        const json_t *subject = json_array_get(subjects, s);
        fputs("<tr>", stream);
        put_cell(stream, subject, "name");
        put_cell(stream, subject, "library");
        put_cell(stream, subject, "version");
        put_number(stream, pc_json_count(subject, "checked"));
        put_number(stream, pc_json_count(subject, "checked_jit"));
        fputs("</tr>\n", stream);
    }
    end_table(stream);
}

/* It may fall on a sheet of its own, so it says what is signed. */
static void put_signature(FILE *stream, const json_t *qualification) {
    const json_t *device = json_array_get(json_object_get(qualification, "devices"), 0);
    fprintf(stream, "<section id=\"signature\"><p><b>%s</b>",
            pc_verdict_name((pc_exit)pc_json_count(qualification, "exit_code")));
    pc_put_between(stream, ": the qualification of ", pc_json_text(qualification, "started"), PC_SHORT_TEXT,
                   "");
    if (device != NULL) {
        const pc_device_record first = pc_device_from_json(device);
        pc_put_between(stream, ", on ", first.host, PC_SHORT_TEXT, "");
        pc_put_between(stream, ", with driver ", first.driver, PC_SHORT_TEXT, "");
    }
    fputs("</p>\n<div><p>Name</p><p>Date</p><p>Signature</p></div></section>\n", stream);
}

void pc_put_qualification_page(FILE *file, const json_t *qualification) {
    uint64_t totals[PC_STATUS_COUNT] = {0};
    pc_add_totals(totals, qualification);
    const char *rest = pc_begin_page(file, (pc_exit)pc_json_count(qualification, "exit_code"));
    pc_put_heading(file, qualification, "Qualification", totals);
    pc_put_problems(file, json_object_get(qualification, "problems"), "qualification.json");
    if (json_array_size(json_object_get(qualification, "parts")) > 0) {
        pc_put_not_covered(file, qualification, NULL);
        put_parts(file, json_object_get(qualification, "parts"));
        put_devices(file, json_object_get(qualification, "devices"));
        for (pc_group_kind kind = 0; kind < PC_FOUND_NOTHING; kind++) {
            put_groups(file, json_object_get(qualification, "groups"), kind);
        }
        pc_put_omitted(file, pc_json_count(qualification, "omitted_groups"), "groups", "the suites' folders");
        put_subjects(file, json_object_get(qualification, "subjects"));
        pc_put_checked_on(file, json_object_get(qualification, "subjects"), "qualification.json");
    }
    pc_put_environment(file, qualification);
    put_signature(file, qualification);
    fputs(rest, file);
}

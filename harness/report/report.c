#include "report/report.h"

#include "base/file.h"
#include "base/json.h"
#include "report/junit.h"
#include "report/page/page.h"
#include "report/summary.h"
#include "result/folder.h"

typedef void (*writer)(FILE *file, pc_findings *findings, const pc_rerun *rerun);

static void write_file(pc_findings *findings, const pc_rerun *rerun, const char *name, writer put,
                       FILE *notices) {
    pc_draft draft;
    pc_error problem;
    if (pc_make_way(findings->table.folder, name, notices, &problem) &&
        pc_draft_open(&draft, findings->table.folder, name, &problem)) {
        put(draft.stream, findings, rerun);
        if (pc_draft_commit(&draft, &problem)) {
            return;
        }
    }
    json_array_append_new(findings->problems, pc_json_printable(problem.text));
    findings->verdict = PC_EXIT_BROKEN;
}

pc_exit pc_report_folder(const char *folder, pc_report_options audience, pc_error *error) {
    const pc_report_lock turn = pc_lock_reports(folder);
    pc_findings findings;
    const bool read = pc_findings_read(&findings, folder, error);
    const pc_rerun rerun =
        pc_rerun_from(audience.program, findings.table.run, &findings.table.recorded_devices);
    if (read) {
        write_file(&findings, &rerun, "junit.xml", pc_put_junit, audience.notices);
        write_file(&findings, &rerun, "report.html", pc_put_page, audience.notices);
    }
    /* Printing may wait for a pager, which must not hold up a run. */
    pc_unlock_reports(turn);
    if (read && audience.stream != NULL) {
        if (!audience.saw_results) {
            pc_print_examples(audience.stream, &findings, &rerun);
        }
        pc_print_summary(audience.stream, &findings, &rerun);
    }
    const pc_exit verdict = read ? findings.verdict : PC_EXIT_USAGE;
    pc_findings_free(&findings);
    return verdict;
}

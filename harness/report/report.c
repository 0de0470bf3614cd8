#include "report/report.h"

#include "base/file.h"
#include "base/json.h"
#include "report/junit.h"
#include "report/page.h"
#include "report/summary.h"

typedef void (*writer)(FILE *file, pc_findings *findings, const pc_rerun *rerun);

static void write_file(pc_findings *findings, const pc_rerun *rerun, const char *name, writer put) {
    pc_draft draft;
    pc_error problem;
    if (pc_draft_open(&draft, findings->table.folder, name, &problem)) {
        put(draft.stream, findings, rerun);
        if (pc_draft_commit(&draft, &problem)) {
            return;
        }
    }
    json_array_append_new(findings->problems, pc_json_printable(problem.text));
    findings->verdict = PC_EXIT_BROKEN;
}

pc_exit pc_report_folder(const char *folder, pc_audience audience, pc_error *error) {
    pc_findings findings;
    pc_exit verdict = PC_EXIT_USAGE;
    if (pc_findings_read(&findings, folder, error)) {
        const pc_rerun rerun = pc_rerun_from(audience.program, findings.table.run);
        write_file(&findings, &rerun, "junit.xml", pc_put_junit);
        write_file(&findings, &rerun, "report.html", pc_put_page);
        if (audience.stream != NULL && !audience.saw_results) {
            pc_print_examples(audience.stream, &findings, &rerun);
        }
        if (audience.stream != NULL) {
            pc_print_summary(audience.stream, &findings, &rerun);
        }
        verdict = findings.verdict;
    }
    pc_findings_free(&findings);
    return verdict;
}

/* `report`, which writes the reports of a run or a qualification again. */
#include "report/report.h"

#include "base/json.h"
#include "cli/commands/commands.h"
#include "cli/commands/trial.h"
#include "report/qualification.h"
#include "result/folder.h"

/* The lock keeps this from touching a qualification that is still running. */
static pc_exit report_qualification(const char *path, pc_error *error) {
    json_t *qualification = pc_read_record(path, &pc_qualification_record, error);
    if (qualification == NULL) {
        return PC_EXIT_USAGE;
    }
    pc_folder folder;
    pc_exit exit_code = PC_EXIT_BROKEN;
    if (pc_folder_claim_for(&folder, path, &pc_qualification_record, error) &&
        pc_make_way(path, "report.html", stderr, error) &&
        pc_report_qualification(qualification, path, stdout, error)) {
        exit_code = (pc_exit)pc_json_count(qualification, "exit_code");
    }
    pc_folder_close(&folder);
    json_decref(qualification);
    return exit_code;
}

pc_exit pc_report_command(const pc_options *options, pc_error *error) {
    const char *path = options->operands.items[0];
    if (pc_is_given(options, PC_OPTION_KNOWN)) {
        return pc_try_known_files(options, path, error);
    }
    return pc_has_record(path, &pc_qualification_record)
               ? report_qualification(path, error)
               : pc_report_folder(path, (pc_report_options){stdout, options->argv[0], false, stderr}, error);
}

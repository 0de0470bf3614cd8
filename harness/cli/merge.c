#include "run/merge.h"

#include "cli/commands.h"
#include "report/report.h"

pc_exit pc_merge_command(const pc_options *options, pc_error *error) {
    const char *out = pc_option_text(options, PC_OPTION_OUT, "primcheck-out");
    bool written = false;
    const pc_exit exit_code =
        pc_merge(options->operands.items, options->operands.count, out, &written, error);
    if (!written) {
        return exit_code;
    }
    return pc_report_folder(out, (pc_audience){stdout, options->argv[0], false, stderr}, error) == exit_code
               ? exit_code
               : PC_EXIT_BROKEN;
}

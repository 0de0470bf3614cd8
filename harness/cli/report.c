#include "report/report.h"

#include "cli/commands.h"

pc_exit pc_report_command(const pc_options *options, pc_error *error) {
    return pc_report_folder(options->operands.items[0], (pc_audience){stdout, options->argv[0], false},
                            error);
}

/* `merge`, which joins the shards of a run and writes the reports of the whole. */
#include "run/record/merge.h"

#include "cli/commands/commands.h"
#include "cli/setup/invocation.h"
#include "cli/setup/retract.h"
#include "report/report.h"
#include "result/aside.h"

pc_exit pc_merge_command(const pc_options *options, pc_error *error) {
    const char *out = pc_option_text(options, PC_OPTION_OUT, "primcheck-out");
    const pc_words *shards = &options->operands;
    for (size_t i = 0; i < shards->count; i++) {
        if (pc_is_same_file(shards->items[i], out) || pc_is_set_aside_in(out, shards->items[i])) {
            pc_set_error(error, "--out %s would replace one of the shards", out);
            return PC_EXIT_USAGE;
        }
    }
    pc_retract(out, &pc_run_record, false, pc_describe_request(options, "shards", 0));
    bool written = false;
    const pc_exit exit_code = pc_merge_folders(shards->items, shards->count, out, stderr, &written, error);
    if (!written) {
        pc_explain_no_start(out, &pc_run_record, options->argv[0], exit_code, error->text);
        return exit_code;
    }
    return pc_report_folder(out, (pc_report_options){stdout, options->argv[0], false, stderr}, error) ==
                   exit_code
               ? exit_code
               : PC_EXIT_BROKEN;
}

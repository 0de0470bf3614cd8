#include "run/merge.h"

#include "cli/commands.h"

pc_exit pc_merge_command(const pc_options *options, pc_error *error) {
    const char *out = pc_option_text(options, PC_OPTION_OUT, "primcheck-out");
    bool written = false;
    return pc_merge(options->operands.items, options->operands.count, out, &written, error);
}

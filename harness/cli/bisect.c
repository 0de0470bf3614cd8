#include "cli/commands.h"

pc_exit pc_bisect_command(const pc_options *options, pc_error *error) {
    pc_set_error(error, "%s is not built yet", options->argv[1]);
    return PC_EXIT_BROKEN;
}

#include "cli/commands.h"

enum {
    USUAL_SAMPLES = 21
};

pc_exit pc_bench_command(const pc_options *options, pc_error *error) {
    uint64_t samples = USUAL_SAMPLES;
    if (!pc_option_number(options, PC_OPTION_SAMPLES, PC_FEWEST_SAMPLES, PC_MOST_SAMPLES, &samples, error)) {
        return PC_EXIT_USAGE;
    }
    const char *suite = "bench";
    pc_options chosen = *options;
    if (!pc_is_given(options, PC_OPTION_SUITE) && !pc_is_given(options, PC_OPTION_CASE)) {
        chosen.given[PC_OPTION_SUITE] = (pc_words){&suite, 1};
    }
    return pc_run_with_samples(&chosen, (uint32_t)samples, error);
}

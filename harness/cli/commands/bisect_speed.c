#include "cli/commands/bisect_speed.h"

#include "base/memory.h"
#include "cli/commands/bisect_answer.h"
#include "report/common/wording.h"

#include <stdlib.h>

static void print_folder(const pc_build *build, const pc_times *times) {
    pc_sentence said = {""};
    for (size_t round = 0; times->timed && round < PC_ROUNDS; round++) {
        const pc_estimate time = times->rounds[round];
        PC_SAY(said, "%s%.4f ms (%.4f to %.4f)", round > 0 ? ", then " : "", time.median, time.low,
               time.high);
    }
    if (!times->timed) {
        const bool failed = pc_is_failure(times->outcome.status);
        PC_SAY(said, "%s%s%s", failed ? times->outcome.check : "", failed ? ": " : "",
               times->outcome.detail.text);
    }
    pc_print_folder(build, times->timed ? PC_PASS : times->outcome.status, said.text);
}

static void print_ratio(const pc_build *before, pc_estimate ratio) {
    printf("  Against %s its time changes by %+.1f%% (%+.1f%% to %+.1f%%).\n", before->folder,
           100 * ratio.median - 100, 100 * ratio.low - 100, 100 * ratio.high - 100);
}

static pc_speed_change compare(const pc_speed_search *search, const pc_times *times, pc_upgrade upgrade) {
    return pc_compare_rounds(&times[upgrade.before - search->builds], &times[upgrade.after - search->builds],
                             search->threshold);
}

/* Compares each release with the last before it that was timed. Sets `span` to the first and the last. */
static void print_steps(const pc_speed_search *search, const pc_times *times, size_t *counts,
                        pc_upgrade *span) {
    for (size_t i = 0; i < search->count; i++) {
        const pc_upgrade step = {span->after, &search->builds[i]};
        if (!times[i].timed || step.after->crossing) {
            continue;
        }
        *span = (pc_upgrade){span->before != NULL ? span->before : step.after, step.after};
        if (step.before == NULL) {
            continue;
        }
        const pc_speed_change change = compare(search, times, step);
        counts[change.pace]++;
        if (change.pace == PC_SAME) {
            continue;
        }
        pc_take_sides(search, times, step);
        pc_print_release(change.pace == PC_SLOWER   ? "Slower"
                         : change.pace == PC_FASTER ? "Faster"
                                                    : "Unclear",
                         step);
        print_ratio(step.before, change.ratio);
        if (change.pace != PC_UNCLEAR) {
            pc_print_blame(search->builds, search->count, step);
        }
    }
}

static pc_exit answer(const pc_speed_search *search, const pc_times *times, pc_error *error) {
    size_t counts[PC_PACE_COUNT] = {0};
    pc_upgrade span = {0};
    pc_arrange_builds(search->builds, search->count);
    print_steps(search, times, counts, &span);
    if (span.before == span.after) {
        pc_set_error(error, "fewer than two releases could be timed");
        return PC_EXIT_BROKEN;
    }
    if (counts[PC_SLOWER] + counts[PC_FASTER] > 0) {
        return PC_EXIT_PASSED;
    }
    const pc_speed_change whole = compare(search, times, span);
    if (counts[PC_UNCLEAR] > 0 || whole.pace == PC_UNCLEAR) {
        pc_set_error(error,
                     "the times are too unsteady to tell; give more --samples, or a higher --threshold");
        return PC_EXIT_BROKEN;
    }
    if (whole.pace == PC_SAME) {
        printf("\nNo change: its time is the same in every release that could be timed, to within %g%%.\n",
               100 * search->threshold);
        return PC_EXIT_FAILED;
    }
    printf("\n%s by degrees up to %s, with no one step above the threshold\n",
           whole.pace == PC_SLOWER ? "Slower" : "Faster", span.after->folder);
    print_ratio(span.before, whole.ratio);
    return PC_EXIT_PASSED;
}

pc_exit pc_bisect_speed(const pc_speed_search *search, pc_error *error) {
    pc_times *times = pc_allocate(search->count, sizeof *times);
    pc_exit exit_code = PC_EXIT_BROKEN;
    if (pc_time_builds(search, times, error)) {
        for (size_t i = 0; i < search->count; i++) {
            print_folder(&search->builds[i], &times[i]);
        }
        *error = (pc_error){""};
        exit_code = answer(search, times, error);
    }
    free(times);
    return exit_code;
}

#include "report/speeds.h"

#include <inttypes.h>
#include <string.h>

void pc_print_speeds(FILE *stream, const pc_speeds *speeds) {
    if (speeds->count > 0) {
        fprintf(stream, "\n  %-30s %6s %10s %6s %9s %7s %8s\n", "", "device", "ms", "+-", "Gitem/s", "GB/s",
                "of copy");
    }
    for (size_t i = 0; i < speeds->count; i++) {
        const pc_speed *speed = &speeds->items[i];
        const pc_estimate time = speed->milliseconds;
        if (i == 0 || strcmp(speed->case_name, speed[-1].case_name) != 0) {
            fprintf(stream, "%s\n", speed->case_name);
        }
        fprintf(stream, "  %-30s %6" PRIu32 " %10.4f %5.1f%% %9.3g %7.0f %7.0f%%\n", speed->subject,
                speed->device, time.median, 50 * (time.high - time.low) / time.median, pc_item_rate(speed),
                pc_byte_rate(speed), 100 * pc_byte_rate(speed) / speed->copy_rate);
    }
    if (speeds->count > 0) {
        fprintf(stream,
                "GB/s count each input and output once. A plain copy, read and written, took %.0f GB/s\n\n",
                speeds->items[speeds->count - 1].copy_rate);
    }
}

static void print_change(FILE *stream, const char *word, const pc_speed *old, const pc_speed_change *change) {
    fprintf(stream, "%-8s %s  %s: %.4f ms", word, old->subject, old->case_name, old->milliseconds.median);
    if (change->new != NULL) {
        fprintf(stream, " -> %.4f ms, %+.1f%% (%+.1f%% to %+.1f%%)", change->new->milliseconds.median,
                100 * change->ratio.median - 100, 100 * change->ratio.low - 100,
                100 * change->ratio.high - 100);
    }
    fputc('\n', stream);
}

bool pc_print_speed_changes(FILE *stream, const pc_speeds *old, const pc_speeds *new, double threshold) {
    static const char *const words[PC_PACE_COUNT] = {"slower", "untimed", "faster", "unclear", "same"};
    size_t counts[PC_PACE_COUNT] = {0};
    fputc('\n', stream);
    for (pc_pace pace = 0; pace < PC_PACE_COUNT; pace++) {
        for (size_t i = 0; i < old->count; i++) {
            const pc_speed_change change = pc_compare_speed(&old->items[i], new, threshold);
            counts[pace] += change.pace == pace;
            if (change.pace == pace && pace != PC_SAME) {
                print_change(stream, words[pace], &old->items[i], &change);
            }
        }
    }
    fprintf(stream, "speed, at a threshold of %g%%: ", 100 * threshold);
    for (pc_pace pace = 0; pace < PC_PACE_COUNT; pace++) {
        if (counts[pace] > 0 || pace == PC_SAME || pace == PC_SLOWER) {
            fprintf(stream, "%zu %s%s", counts[pace], words[pace], pace == PC_SAME ? "\n" : ", ");
        }
    }
    return counts[PC_SLOWER] + counts[PC_UNTIMED] > 0;
}

#include "run/record/recorder.h"

#include "base/clock.h"
#include "base/json.h"
#include "run/loader/libraries.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

enum {
    SAVE_SECONDS = 10
};

/* Until the end, a failure to write shows in the results. */
static void save(pc_recorder *recorder) {
    if (recorder->folder.results != NULL) {
        json_t *run = pc_describe_run(recorder, false);
        if (json_array_size(recorder->problems) > 0) {
            json_object_set_new(run, "exit_code", json_integer(PC_EXIT_BROKEN));
        }
        pc_folder_flush(&recorder->folder, NULL);
        pc_folder_describe(&recorder->folder, run, NULL);
        json_decref(run);
    }
    recorder->saved = pc_seconds() - recorder->started;
}

__attribute__((format(printf, 3, 0))) static void add_problem(pc_recorder *recorder, bool doubtful,
                                                              const char *format, va_list arguments) {
    pc_error problem;
    vsnprintf(problem.text, sizeof problem.text, format, arguments);
    const bool first_doubt = doubtful && !recorder->doubtful;
    if (first_doubt) {
        recorder->doubtful = true;
        pc_doubts_add(&recorder->doubts, NULL, 0, problem.text);
    }
    const size_t count = json_array_size(recorder->problems);
    const char *last = count > 0 ? json_string_value(json_array_get(recorder->problems, count - 1)) : "";
    if (first_doubt || (count < PC_MOST_PROBLEMS && strcmp(last, problem.text) != 0)) {
        json_array_append_new(recorder->problems, pc_json_printable(problem.text));
        /* A launcher that has lost a rank soon kills the others. */
        save(recorder);
    }
}

void pc_recorder_complain(pc_recorder *recorder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_problem(recorder, false, format, arguments);
    va_end(arguments);
}

void pc_recorder_doubt(pc_recorder *recorder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_problem(recorder, true, format, arguments);
    va_end(arguments);
}

void pc_recorder_add_times(pc_recorder *recorder, const json_t *run) {
    recorder->earlier_seconds += json_number_value(json_object_get(run, "seconds"));
    const json_t *subjects = json_object_get(run, "subjects");
    for (size_t i = 0; i < json_array_size(subjects) && i < recorder->subject_count; i++) {
        const pc_subject_record earlier = pc_subject_from_json(json_array_get(subjects, i));
        for (uint32_t status = 0; status < PC_STATUS_COUNT; status++) {
            recorder->tallies[i].subject.seconds[status] += earlier.seconds[status];
        }
    }
}

void pc_recorder_tick(pc_recorder *recorder, double share) {
    pc_error error;
    if (recorder->plan->output.folder != NULL && !pc_folder_flush(&recorder->folder, &error)) {
        pc_recorder_complain(recorder, "%s", error.text);
        recorder->halted = true;
    }
    recorder->progress.share = share;
    recorder->progress.seconds = pc_seconds() - recorder->started;
    /* A run that is killed and resumed then knows how much of its budget is spent. */
    if (recorder->progress.seconds - recorder->saved >= SAVE_SECONDS) {
        save(recorder);
    }
    if (recorder->plan->output.observer.on_progress != NULL) {
        recorder->plan->output.observer.on_progress(&recorder->progress,
                                                    recorder->plan->output.observer.context);
    }
}

void pc_recorder_take_library(pc_recorder *recorder, const pc_reply *reply) {
    json_t *libraries = json_object_get(recorder->plan->output.identity, "libraries");
    const size_t count = json_array_size(libraries);
    pc_error error;
    if (libraries != NULL && !pc_enter_library(libraries, reply->verdict.detail.text, reply->verdict.digest,
                                               recorder->resumed, &error)) {
        pc_recorder_doubt(recorder, "%s", error.text);
        recorder->halted = true;
    }
    /* run.json must name it before any result that rests on it is stored. */
    if (json_array_size(libraries) > count) {
        recorder->saved = -INFINITY;
        pc_recorder_tick(recorder, recorder->progress.share);
    }
}

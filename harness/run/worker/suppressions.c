#include "run/worker/suppressions.h"

#include "base/json.h"
#include "base/memory.h"
#include "result/suppressions.h"
#include "run/device/simulator.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static const char *text_or_null(const json_t *entry, const char *key) {
    return json_string_value(json_object_get(entry, key));
}

/* The public interface knows only files and lines, so sim has a function of its own. */
static const char *pass_on(const pc_detectors *detectors, const pc_suppression *entries, size_t count) {
    __typeof__(primcheck_set_suppressions) *const set = dlsym(RTLD_DEFAULT, "primcheck_set_suppressions");
    const char *problem = set != NULL ? set(entries, count) : NULL;
    for (size_t i = 0; set == NULL && problem == NULL && i < count; i++) {
        if (entries[i].file != NULL && entries[i].function == NULL) {
            problem = detectors->suppress(entries[i].check, entries[i].file, entries[i].line);
        }
    }
    return problem;
}

void pc_choose_suppressions(pc_worker *worker, const pc_subject *subject) {
    const char *version = subject->version != NULL ? subject->version : "";
    if (worker->backend->detectors == NULL ||
        (worker->suppressed_version != NULL && strcmp(worker->suppressed_version, version) == 0)) {
        return;
    }
    worker->suppressed_version = version;
    pc_suppression *entries = NULL;
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(worker->suppressions); i++) {
        const json_t *entry = json_array_get(worker->suppressions, i);
        if (pc_suppression_holds(entry, version)) {
            *PC_PUSH(entries, count) = (pc_suppression){.check = pc_json_text(entry, "check"),
                                                        .file = text_or_null(entry, "file"),
                                                        .function = text_or_null(entry, "function"),
                                                        .text = text_or_null(entry, "text"),
                                                        .line = (uint32_t)pc_json_count(entry, "line")};
        }
    }
    const char *problem = pass_on(worker->backend->detectors, entries, count);
    if (problem != NULL) {
        pc_abandon("%s", problem);
    }
    free(entries);
}

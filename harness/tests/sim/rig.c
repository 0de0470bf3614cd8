#include "rig.h"

#include <criterion/criterion.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The arrays lie at odd multiples of their size, with guard bytes between them. */
static const size_t array_bytes = RIG_WORDS * sizeof(uint32_t);

const pc_module *rig_load(const char *path, int scope) {
    void *library = dlopen(path, RTLD_NOW | scope);
    cr_assert_not_null(library, "%s", dlerror());
    const pc_module *(*describe)(void) = (const pc_module *(*)(void))dlsym(library, "primcheck_module");
    return describe();
}

rig rig_open(uint32_t device) {
    rig bench = {.backend = rig_load(BACKEND_MODULE, RTLD_GLOBAL)->implementation};
    const pc_module *trials[RIG_DEVICES] = {rig_load(WAVE32_MODULE, RTLD_LOCAL),
                                            rig_load(WAVE64_MODULE, RTLD_LOCAL)};
    bench.trials = trials[device];
    void *arena = NULL;
    cr_assert_null(bench.backend->open_device(device));
    cr_assert_null(bench.backend->allocate(7 * array_bytes, &arena));
    bench.arena = arena;
    bench.call = (pc_call){
        .n = RIG_WORDS,
        .items_in = bench.arena + array_bytes,
        .items_out = bench.arena + 3 * array_bytes,
        .scratch = bench.arena + 5 * array_bytes,
    };
    cr_assert_null(bench.backend->create_stream(0, &bench.call.stream));
    return bench;
}

void rig_close(const rig *bench) {
    bench->backend->release(bench->arena);
}

const pc_subject *rig_trial(const rig *bench, const char *name) {
    for (pc_subject *const *entry = bench->trials->subjects_begin; entry < bench->trials->subjects_end;
         entry++) {
        if (strcmp((*entry)->name, name) == 0) {
            return *entry;
        }
    }
    cr_assert_fail("no trial is named %s", name);
    abort();
}

void rig_begin(const rig *bench, uint64_t schedule) {
    uint32_t words[7 * RIG_WORDS];
    memset(words, 0xcd, sizeof words);
    for (uint32_t index = 0; index < RIG_WORDS; index++) {
        words[RIG_WORDS + index] = index;
    }
    cr_assert_null(bench->backend->copy(bench->arena, words, sizeof words, bench->call.stream));
    const pc_detectors *detectors = bench->backend->detectors;
    detectors->begin(schedule);
    detectors->add_region(&(pc_region){"items_in", bench->arena + array_bytes, array_bytes, 4, true});
    detectors->add_region(&(pc_region){"items_out", bench->call.items_out, array_bytes, 4, false});
    detectors->add_region(&(pc_region){"scratch", bench->call.scratch, array_bytes, 1, false});
}

pc_finding rig_run(const rig *bench, const char *name, uint64_t schedule) {
    rig_begin(bench, schedule);
    const bool run_failed = rig_trial(bench, name)->run(&bench->call) != NULL;
    const bool stream_failed = bench->backend->synchronise(bench->call.stream) != NULL;
    pc_finding finding;
    bench->backend->detectors->end(&finding);
    const bool fault = finding.check != NULL && !finding.note;
    cr_assert(run_failed == (fault && !bench->hides_faults) && stream_failed == fault,
              "%s: run failed: %d, stream failed: %d, found: %s", name, run_failed, stream_failed,
              finding.detail);
    return finding;
}

bool rig_output_is_input(const rig *bench) {
    return memcmp(bench->call.items_out, bench->call.items_in, array_bytes) == 0;
}

uint32_t rig_next_line(const char **text, char file[static 64]) {
    const char *start = strstr(*text, "at kernels/");
    if (start == NULL) {
        return 0;
    }
    start += strlen("at ");
    const size_t length = strcspn(start, ":");
    (void)snprintf(file, 64, "%.*s", (int)length, start);
    *text = start + length + 1;
    return (uint32_t)strtoul(*text, NULL, 10);
}

static bool is_marked(const char *file, uint32_t number) {
    char text[512];
    (void)snprintf(text, sizeof text, "%s/%s", SOURCE_FOLDER, file);
    FILE *source = fopen(text, "r");
    cr_assert_not_null(source, "cannot open %s", text);
    while (number > 0 && fgets(text, sizeof text, source) != NULL) {
        number--;
    }
    (void)fclose(source);
    return strstr(text, "// fault") != NULL;
}

void rig_compare(const rig_expectation *expected, const pc_finding *found) {
    const char *check = found->check == NULL ? "" : found->check;
    cr_assert(strcmp(check, expected->check) == 0 && found->note == expected->note &&
                  strstr(found->detail, expected->words) != NULL,
              "%s: expected '%s' with '%s', found '%s': %s", expected->trial, expected->check,
              expected->words, check, found->detail);
    uint32_t lines = 0;
    char file[64];
    const char *text = found->detail;
    for (uint32_t line = 0; (line = rig_next_line(&text, file)) != 0; lines++) {
        cr_assert(is_marked(file, line), "%s: line %u is not at fault: %s", expected->trial, line,
                  found->detail);
    }
    cr_assert_eq(lines, expected->lines, "%s: %s", expected->trial, found->detail);
}

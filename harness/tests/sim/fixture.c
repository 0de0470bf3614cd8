#include "fixture.h"

#include <criterion/criterion.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The arrays lie at odd multiples of their size, with guard regions between them. */
static const size_t array_bytes = FIXTURE_WORDS * sizeof(uint32_t);

const pc_module *fixture_load(const char *path, int scope) {
    void *library = dlopen(path, RTLD_NOW | scope);
    cr_assert_not_null(library, "%s", dlerror());
    const pc_module *(*describe)(void) = (const pc_module *(*)(void))dlsym(library, "primcheck_module");
    return describe();
}

sim_fixture fixture_open(uint32_t device) {
    sim_fixture fixture = {.backend = fixture_load(BACKEND_MODULE, RTLD_GLOBAL)->implementation};
    const pc_module *subjects[FIXTURE_DEVICES] = {fixture_load(WAVE32_MODULE, RTLD_LOCAL),
                                                  fixture_load(WAVE64_MODULE, RTLD_LOCAL)};
    fixture.module = subjects[device];
    void *memory = NULL;
    cr_assert_null(fixture.backend->open_device(device));
    cr_assert_null(fixture.backend->allocate(7 * array_bytes, &memory));
    fixture.memory = memory;
    fixture.call = (pc_call){
        .n = FIXTURE_WORDS,
        .items_in = fixture.memory + array_bytes,
        .items_out = fixture.memory + 3 * array_bytes,
        .scratch = fixture.memory + 5 * array_bytes,
    };
    /* Unlike a worker's, this is a blocking stream, so the subjects may use the null stream beside it. */
    int (*create_stream)(void **stream) = (int (*)(void **))dlsym(RTLD_DEFAULT, "pc_sim_create_stream");
    cr_assert_eq(create_stream(&fixture.call.stream), 0);
    return fixture;
}

void fixture_close(const sim_fixture *fixture) {
    fixture->backend->release(fixture->memory);
}

const pc_subject *fixture_subject(const sim_fixture *fixture, const char *name) {
    for (pc_subject *const *entry = fixture->module->subjects_begin; entry < fixture->module->subjects_end;
         entry++) {
        if (strcmp((*entry)->name, name) == 0) {
            return *entry;
        }
    }
    cr_assert_fail("no subject is named %s", name);
    abort();
}

void fixture_begin(const sim_fixture *fixture, uint64_t schedule) {
    uint32_t words[7 * FIXTURE_WORDS];
    memset(words, 0xcd, sizeof words);
    for (uint32_t index = 0; index < FIXTURE_WORDS; index++) {
        words[FIXTURE_WORDS + index] = index;
    }
    cr_assert_null(fixture->backend->copy(fixture->memory, words, sizeof words, fixture->call.stream));
    const pc_detectors *detectors = fixture->backend->detectors;
    detectors->begin(schedule);
    detectors->add_region(&(pc_region){"items_in", fixture->memory + array_bytes, array_bytes, 4, true});
    detectors->add_region(&(pc_region){"items_out", fixture->call.items_out, array_bytes, 4, false});
    detectors->add_region(&(pc_region){"scratch", fixture->call.scratch, array_bytes, 1, false});
}

pc_finding fixture_run(const sim_fixture *fixture, const char *name, uint64_t schedule) {
    fixture_begin(fixture, schedule);
    const bool run_failed = fixture_subject(fixture, name)->run(&fixture->call) != NULL;
    const bool stream_failed = fixture->backend->synchronise(fixture->call.stream) != NULL;
    pc_finding finding;
    fixture->backend->detectors->end(&finding);
    const bool fault = finding.check != NULL && !finding.note;
    /* In PTX, an undefined value may be stored, and is a fault only if it is still in an output at the end.
     */
    const bool at_end = fault && !stream_failed && strstr(finding.detail, ", in a store by") != NULL;
    cr_assert(run_failed == (fault && !fixture->hides_faults) && (stream_failed || at_end) == fault,
              "%s: run failed: %d, stream failed: %d, found: %s", name, run_failed, stream_failed,
              finding.detail);
    return finding;
}

bool fixture_output_is_input(const sim_fixture *fixture) {
    return memcmp(fixture->call.items_out, fixture->call.items_in, array_bytes) == 0;
}

uint32_t fixture_next_line(const char **text, char file[static 64]) {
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

void fixture_compare(const fixture_expectation *expected, const pc_finding *found) {
    const char *check = found->check == NULL ? "" : found->check;
    cr_assert(strcmp(check, expected->check) == 0 && found->note == expected->note &&
                  strstr(found->detail, expected->words) != NULL,
              "%s: expected '%s' with '%s', found '%s': %s", expected->subject, expected->check,
              expected->words, check, found->detail);
    uint32_t lines = 0;
    char file[64];
    const char *text = found->detail;
    for (uint32_t line = 0; (line = fixture_next_line(&text, file)) != 0; lines++) {
        cr_assert(is_marked(file, line), "%s: line %u is not at fault: %s", expected->subject, line,
                  found->detail);
    }
    cr_assert_eq(lines, expected->lines, "%s: %s", expected->subject, found->detail);
}

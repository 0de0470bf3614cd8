#include "tests/support.h"
#include "ops/op.h"
#include "verify/certificate.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch[] = "/tmp/primcheck-test-XXXXXX";

void enter_scratch(void) {
    cr_assert(mkdtemp(scratch) != NULL && chdir(scratch) == 0);
    char *path = pc_format("%.*s:%s", (int)(strrchr(PROGRAM, '/') - &PROGRAM[0]), PROGRAM, getenv("PATH"));
    setenv("PATH", path, 1);
    free(path);
    setenv("PRIMCHECK_SYSROOT", scratch, 1);
    unsetenv("PRIMCHECK_REQUIRE_GPU");
    unsetenv("CUDA_VISIBLE_DEVICES");
    unsetenv("HIP_VISIBLE_DEVICES");
    unsetenv("ROCR_VISIBLE_DEVICES");
    unsetenv("ROCM_PATH");
    unsetenv("KUBERNETES_SERVICE_HOST");
}

void leave_scratch(void) {
    shell("rm -rf %s", scratch);
}

void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    cr_assert(file != NULL && fputs(text, file) >= 0 && fclose(file) == 0);
}

const char *read_file(const char *path) {
    static char *text;
    static size_t capacity;
    FILE *file = fopen(path, "r");
    cr_assert(file != NULL, "cannot read %s", path);
    const bool read = getdelim(&text, &capacity, '\0', file) > 0;
    fclose(file);
    return read ? text : "";
}

int shell(const char *format, ...) {
    char command[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    char *line = pc_format("(%s) >%s/printed 2>&1", command, scratch);
    const int status = system(line);
    free(line);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

const char *printed(void) {
    return read_file("printed");
}

uint32_t count_results(const char *text) {
    uint32_t count = 0;
    for (const char *line = read_file("out/results.jsonl"); *line != '\0'; line = strchr(line, '\n') + 1) {
        count += memmem(line, strcspn(line, "\n"), text, strlen(text)) != NULL;
    }
    return count;
}

const json_t *run_json(void) {
    static json_t *run;
    json_decref(run);
    run = json_load_file("out/run.json", 0, NULL);
    cr_assert(run != NULL);
    return run;
}

pc_case parse_case(const char *name) {
    pc_case parsed;
    pc_error error;
    cr_assert(pc_case_parse(pc_grammars, name, &parsed, &error), "%s", error.text);
    return parsed;
}

solved_case *solve(const char *name, pc_contract contract) {
    static solved_case solved;
    pc_free_outputs(&solved.shape, &solved.answer);
    pc_free_inputs(&solved.shape, &solved.answer);
    const pc_case parsed = parse_case(name);
    pc_call inputs;
    pc_shape_of(&parsed, &solved.shape);
    pc_make_inputs(&solved.shape, &inputs);
    pc_make_answer(&solved.shape, &inputs, &contract, &solved.answer);
    return &solved;
}

static void perform(void *context, const pc_task *task, pc_tally *tally) {
    (void)context;
    pc_perform_here(task, tally != NULL ? tally : &(pc_tally){0});
}

static void read_line(void *context, const void *device, uint8_t *host) {
    (void)context;
    memcpy(host, device, PC_LINE_BYTES);
}

static void *allocate_lines(size_t bytes) {
    const size_t rounded = (bytes / PC_LINE_BYTES + 1) * PC_LINE_BYTES;
    return memset(aligned_alloc(PC_LINE_BYTES, rounded), 0, rounded);
}

bool certify_on_host(const pc_shape *shape, const pc_contract *contract, const pc_call *call,
                     pc_differences *found) {
    static pc_checker checker;
    static uint64_t seed;
    pc_call placed = shape->call;
    for (const pc_array *array = shape->arrays; array < shape->arrays + shape->array_count; array++) {
        const size_t bytes = pc_array_bytes(array);
        pc_place_array(&placed, array, memcpy(allocate_lines(bytes), pc_array_in(call, array), bytes));
    }
    void *memory = allocate_lines(pc_certificate_bytes(shape, contract));
    pc_checker_init(&checker, (pc_link){.perform = perform, .read_line = read_line}, shape, contract, &placed,
                    shape->segments.period > 0 ? &shape->segments : NULL, seed++);
    checker.itemises = true;
    checker.task.fill_mask = seed % 2 * UINT64_C(0x0101010101010101);
    int64_t counts[2] = {0};
    const bool certified = pc_certify(&checker, memory, counts, found);
    cr_assert(!checker.disagreed, "the host disagrees with itself about %s", shape->op->grammar.op);
    free(memory);
    pc_free_inputs(shape, &placed);
    pc_free_outputs(shape, &placed);
    return certified;
}

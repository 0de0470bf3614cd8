/* Puts a program's parts together, and gives it the memory and the launch that its failure needs. */
#include "triage/repro/program.h"

#include "base/memory.h"
#include "base/text.h"
#include "ops/common/arithmetic.h"
#include "triage/repro/definitions.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SMALL_CASE_ITEMS = 4096,
    SMALL_CASE_LINES = 100,
    USUAL_FILL = 0xa5,
    LARGEST_LOOKED_AT = 1 << 20, /* items of a case whose answer is searched for the fill value */
    LEAST_TIME_LIMIT = 60
};

typedef struct composer {
    pc_program *program;
    const pc_shape *shape;
    const pc_needs *needs;
    pc_call_text call;
    uint32_t fill;
    bool twice;  /* with another fill value, and the arrays at the other end of their pages */
    bool trials; /* the test is a function, which runs more than once */
    bool halves; /* each thread of a crowd has half the items of the one before, as in run/worker/concurrent.c
                  */
} composer;

/* An item that was never written must not pass for a right one. Sets `twice` if no one value can see to that.
 */
static void choose_fill(composer *self) {
    const pc_shape *shape = self->shape;
    const pc_call *answer = shape->call.n <= LARGEST_LOOKED_AT ? pc_program_answer(self->program) : NULL;
    bool taken[256] = {true}; /* memory is often zero by chance */
    for (const pc_array *array = shape->arrays + shape->input_count;
         array < shape->arrays + shape->array_count; array++) {
        const uint32_t bytes = pc_type_bytes(array->type);
        self->twice |= answer == NULL && bytes <= 2;
        for (uint64_t i = 0; answer != NULL && i < array->length; i++) {
            const uint8_t *item = (const uint8_t *)pc_array_in(answer, array) + i * bytes;
            taken[item[0]] |= memcmp(item, item + 1, bytes - 1) == 0;
        }
    }
    self->fill = USUAL_FILL;
    for (uint32_t tries = 0; taken[self->fill] && tries < PC_COUNT(taken); tries++) {
        self->fill = (self->fill + 1) % PC_COUNT(taken);
    }
    self->twice = ((self->twice || taken[self->fill]) && self->needs->answer) || self->needs->moats;
    self->twice &= shape->call.n <= PC_LARGEST_RUN_TWICE;
}

static bool shifts(const composer *self) {
    return self->shape->call.shift != 0 || self->program->repro->named.scratch_shift.number != 0;
}

static void add_state(const composer *self, pc_code *code) {
    const char *storage = self->needs->crowd ? "static thread_local" : "static";
    pc_add(code, "%s int fill = 0x%02" PRIx32 "; // the bytes of all memory before the call",
           self->trials ? storage : "constexpr", self->fill);
    if (self->trials) {
        pc_add(code, "%s std::vector<std::shared_ptr<void>> blocks;", storage);
    }
    if (self->needs->guards) {
        pc_add(code, "%s std::vector<std::tuple<const char *, uint8_t *, int64_t, int64_t>> guards;",
               storage);
    }
    pc_add_gap(code);
}

/* Each array has bytes of the fill value on both sides, as in the harness, for a stray load to find. */
static void add_allocate(const composer *self, pc_code *code) {
    const pc_needs *needs = self->needs;
    const char *shift = shifts(self) ? " + shift" : "";
    pc_add(code,
           "template <class T> T *allocate(const char *name, size_t count, const T *items = nullptr%s) {",
           shifts(self) ? ", size_t shift = 0" : "");
    pc_add(code, "stop_if(count >> 44 != 0, 1, name, \": expected a plausible size, got \", count);");
    if (needs->moats) {
        pc_add(code,
               "size_t used = %s * sizeof(T), size = used;\nchar *memory = map_pages(size);\n"
               "const size_t margin = %s(size - used) / 256 * 256;",
               shifts(self) ? "(count + shift)" : "count", self->trials ? "fill % 2 == 0 ? 0 : " : "");
    } else {
        pc_add(code,
               "const size_t margin = %s, size = %s * sizeof(T) + 2 * margin;\nchar *memory = nullptr;\n"
               "check(cudaMalloc(&memory, size));",
               needs->guards ? "1 << 20" : "1024", shifts(self) ? "(count + shift)" : "count");
    }
    if (self->trials) {
        pc_add(code, "blocks.emplace_back(memory, %s);",
               needs->moats ? "[size](void *pages) { unmap_pages(pages, size); }" : "cudaFree");
    }
    pc_add(code,
           "check(cudaMemset(memory, fill, size));\nT *array = reinterpret_cast<T *>(memory + margin)%s;\n"
           "check(items == nullptr ? cudaSuccess : cudaMemcpy(array, items, count * sizeof(T), "
           "cudaMemcpyDefault));",
           shift);
    if (needs->stream) {
        pc_add(code, "check(cudaStreamSynchronize(nullptr));");
    }
    if (needs->guards) {
        pc_add(
            code,
            "guards.push_back({name, (uint8_t *)array, memory - (char *)array, 0});\n"
            "guards.push_back({name, (uint8_t *)array, count * sizeof(T), memory + size - (char *)array});");
    }
    pc_add(code, "return array;\n}");
    pc_add_gap(code);
    if (pc_mentions(pc_lines_of(&self->call.work), "policy")) {
        pc_add(code, "struct Allocator {\nusing value_type = char;\n"
                     "char *allocate(std::ptrdiff_t bytes) { return ::allocate<char>(\"scratch\", bytes); }\n"
                     "void deallocate(char *, size_t) {}\n};");
        pc_add_gap(code);
    }
}

static bool is_data(const pc_array *array) {
    return array->slot == offsetof(pc_call, keys_in) || array->slot == offsetof(pc_call, values_in) ||
           array->slot == offsetof(pc_call, items_in) || array->slot == offsetof(pc_call, second_keys_in) ||
           array->slot == offsetof(pc_call, second_values_in) || array->slot == offsetof(pc_call, queries_in);
}

static bool is_replaced(const pc_shape *shape, const pc_array *input) {
    bool replaced = false;
    for (const pc_array *other = input; other < shape->arrays + shape->array_count; other++) {
        replaced |= other->replaces == input;
    }
    return replaced;
}

/* A call may do without an input, as one for rows does without their offsets. */
static bool is_on_device(const composer *self, const pc_array *array) {
    return !pc_is_input(self->shape, array) || is_replaced(self->shape, array) ||
           pc_mentions(pc_lines_of(&self->call.setup), array->name) ||
           pc_mentions(pc_lines_of(&self->call.work), array->name);
}

static void declare_inputs(const composer *self) {
    pc_program *program = self->program;
    for (const pc_array *array = self->shape->arrays; pc_is_input(self->shape, array); array++) {
        const pc_item_text stem = pc_stem_of(array);
        if (is_on_device(self, array) || pc_mentions(pc_lines_of(&self->call.after), stem.text) ||
            pc_mentions(pc_lines_of(&program->expected), stem.text) ||
            pc_mentions(pc_lines_of(&program->comparison), stem.text)) {
            pc_declare_input(program, array);
        }
    }
}

static void add_arrays(const composer *self, pc_code *code) {
    const pc_shape *shape = self->shape;
    for (const pc_array *array = shape->arrays; array < shape->arrays + shape->array_count; array++) {
        const char *type = pc_source_type(array->type);
        if (array->replaces != NULL) {
            pc_add(code, "%s *%s = (%s *)%s;", type, array->name, type, array->replaces->name);
            continue;
        }
        const bool input = pc_is_input(shape, array);
        char rest[128] = "";
        if (input || shape->call.shift != 0) {
            pc_append(rest, sizeof rest, input ? ", %s.data()" : ", nullptr", pc_stem_of(array).text);
        }
        if (shape->call.shift != 0) {
            pc_append(rest, sizeof rest, ", %" PRIu32, shape->call.shift);
        }
        if (is_on_device(self, array)) {
            pc_add(code, "%s%s *%s = allocate<%s>(\"%s\", %s%s);",
                   input && !(self->call.writable && is_data(array)) ? "const " : "", type, array->name, type,
                   array->name, pc_length_of(shape, array).text, rest);
        }
    }
}

static void add_setup(const composer *self, pc_code *code) {
    const pc_needs *needs = self->needs;
    if (needs->stream) {
        pc_add(code, "cudaStream_t stream = nullptr;\ncheck(cudaStreamCreateWith%s);",
               needs->crowd ? "Priority(&stream, cudaStreamNonBlocking, priority)"
                            : "Flags(&stream, cudaStreamNonBlocking)");
    }
    pc_add_gap(code);
    if (pc_mentions(pc_lines_of(&self->call.work), "policy")) {
        pc_add(code, "Allocator allocator;\nconst auto policy = thrust::cuda::par_nosync(allocator)%s;",
               needs->stream ? ".on(stream)" : "");
    }
    pc_add_code(code, &self->call.setup);
    const pc_number shift = self->program->repro->named.scratch_shift.number;
    if (self->call.has_scratch) {
        pc_add(code, "scratch = allocate<char>(\"scratch\", bytes%s%s);", shift != 0 ? ", nullptr, " : "",
               shift != 0 ? pc_print_number(shift).text : "");
    }
    pc_add_code(code, &self->program->before);
}

static void add_graph(const composer *self, pc_code *code) {
    const pc_shape *shape = self->shape;
    pc_add(code, "check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));");
    pc_add_code(code, &self->call.work);
    pc_add(code,
           "check(cudaStreamEndCapture(stream, &graph));\n"
           "check(cudaGraphInstantiate(&replay, graph, nullptr, nullptr, 0));\n"
           "for (const bool on_zeros : {true, false}) { // what one launch leaves must not harm the next");
    for (const pc_array *array = shape->arrays; array < shape->arrays + shape->array_count; array++) {
        const pc_item_text length = pc_length_of(shape, array);
        if (!pc_is_input(shape, array) && array->replaces == NULL) {
            pc_add(code, "refill(%s, %s, fill);", array->name, length.text);
        } else if (is_on_device(self, array) &&
                   (is_data(array) || array->slot == offsetof(pc_call, flags_in))) {
            pc_add(code, "refill(%s, %s, 0, on_zeros ? nullptr : %s.data());", array->name, length.text,
                   pc_stem_of(array).text);
        }
    }
    pc_add(code,
           "%scheck(cudaDeviceSynchronize());\ncheck(cudaGraphLaunch(replay, stream));\n"
           "check(cudaDeviceSynchronize());\n}",
           self->call.has_scratch ? "refill(scratch, bytes, fill);\n" : "");
}

/* Checks take far longer than calls, so a crowd repeats its calls to keep the device busy. */
static void add_crowded_calls(const composer *self, pc_code *code) {
    const bool repeats = self->call.has_scratch && !self->shape->call.inplace &&
                         !self->program->repro->contract.clobbers_input;
    if (repeats) {
        pc_add(code, "for (%s) {\ncheck(cudaMemsetAsync(scratch, fill, bytes, stream));",
               strcmp(self->program->repro->outcome.check, "reference") == 0
                   ? "int call = 0; call < 32; call++"
                   : "const time_t end = time(nullptr) + 3; time(nullptr) < end;");
    }
    pc_add_code(code, &self->call.work);
    pc_add(code, "check(cudaStreamSynchronize(stream));%s", repeats ? "\n}" : "");
}

static void add_call(const composer *self, pc_code *code) {
    const pc_needs *needs = self->needs;
    const bool throws = pc_mentions(pc_lines_of(&self->call.work), "policy");
    if (needs->signals) {
        pc_add(code, "alarm(%.0f);", fmax(LEAST_TIME_LIMIT, ceil(self->program->repro->timeout_seconds)));
    }
    if (needs->graph) {
        pc_add(code, "cudaGraph_t graph = nullptr;\ncudaGraphExec_t replay = nullptr;");
    }
    if (throws) {
        pc_add(code, "try {");
    }
    if (needs->graph) {
        add_graph(self, code);
    } else if (needs->crowd) {
        add_crowded_calls(self, code);
    } else {
        pc_add_code(code, &self->call.work);
    }
    if (throws) {
        pc_add(code, "} catch (const std::exception &error) {\n"
                     "stop_if(true, 1, \"expected no exception, got: \", error.what());\n}");
    }
    if (!needs->graph && !needs->crowd) {
        pc_add(code, "check(cudaDeviceSynchronize());");
    }
    if (needs->signals && !needs->crowd) {
        pc_add(code, "alarm(0);");
    }
    pc_add_code(code, &self->call.after);
}

static void add_checks(const composer *self, pc_code *code) {
    const pc_shape *shape = self->shape;
    pc_add_gap(code);
    if (self->needs->guards) {
        pc_add(code,
               "for (const auto &[name, array, begin, end] : guards) {\nint64_t at = begin;\n"
               "for (const uint8_t byte : download(array + begin, end - begin)) {\n"
               "stop_if(byte != fill, 1, name, \": expected no store outside it, got one at byte \", at++);\n"
               "}\n}");
    }
    pc_add_code(code, &self->program->expected);
    pc_add_code(code, &self->program->comparison);
    for (const pc_array *array = shape->arrays; self->needs->inputs && pc_is_input(shape, array); array++) {
        if (is_on_device(self, array) && !is_replaced(shape, array) &&
            !pc_may_overwrite(shape, &self->program->repro->contract, array)) {
            pc_add(code, "compare(\"%s\", %s, download(%s, %s));", array->name, pc_stem_of(array).text,
                   array->name, pc_length_of(shape, array).text);
        }
    }
}

static void add_test(const composer *self, pc_code *code) {
    pc_add_code(code, &self->program->inputs);
    add_arrays(self, code);
    add_setup(self, code);
    add_call(self, code);
    add_checks(self, code);
    if (!self->trials) {
        return;
    }
    if (self->needs->graph) {
        pc_add(code, "check(cudaGraphExecDestroy(replay)), check(cudaGraphDestroy(graph));");
    }
    if (self->needs->stream) {
        pc_add(code, "check(cudaStreamDestroy(stream));");
    }
    pc_add(code, "blocks.clear(), %sfill = fill %% 255 + 1;", self->needs->guards ? "guards.clear(), " : "");
}

static void add_trials(const composer *self, pc_code *code) {
    const pc_needs *needs = self->needs;
    if (!needs->retries) {
        pc_add(code, "trial();\ntrial();");
        return;
    }
    pc_add(code, "const time_t end = time(nullptr) + (argc > 1 ? atoi(argv[1]) : %" PRIu32 ");",
           needs->seconds);
    if (needs->crowd) {
        pc_add(code, "std::vector<std::thread> threads;\nfor (int place = 0; place < 8; place++) {\n"
                     "threads.emplace_back([=] {");
    }
    pc_add(code, "for (int round = 0; round < %d || time(nullptr) < end; round++) {\ntrial(%s%s);\n}",
           self->twice ? 2 : 1, self->halves ? "largest_n >> place, " : "",
           needs->crowd ? "-(place % 3)" : "");
    if (needs->crowd) {
        pc_add(code, "});\n}\nfor (std::thread &thread : threads) {\nthread.join();\n}");
    }
}

static void add_main(const composer *self, pc_code *code) {
    const pc_program *program = self->program;
    const pc_library *library = program->repro->vendor.library;
    if (self->trials) {
        pc_add(code, "static void trial(%s%s%s) {",
               self->halves ? pc_source_type(self->shape->call.count) : "", self->halves ? " n, " : "",
               self->needs->crowd ? "int priority" : "");
        add_test(self, code);
        pc_add(code, "}\n");
    }
    pc_add(code,
           "int main(%s) {\nstd::cout << \"%s \" << (%s) << std::endl;\n"
           "stop_if(cudaFree(nullptr) != cudaSuccess, 2, \"there is no GPU to use\");",
           self->needs->retries ? "int argc, char **argv" : "", library->name, library->version);
    if (self->shape->call.n > PC_LARGEST_RUN_TWICE) {
        pc_add(code, "std::set_new_handler([] { stop_if(true, 2, \"the host has too little memory\"); });");
    }
    if (self->needs->signals) {
        pc_add(code,
               "for (const int kind : {SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) {\n"
               "signal(kind, [](int got) { stop_if(true, 1, \"expected the call to end, got signal \", got); "
               "});\n}");
    }
    (self->trials ? add_trials : add_test)(self, code);
    pc_add(code, "std::cout << \"PASS%s\" << std::endl;\n}",
           self->needs->blind_spot != NULL ? ", which proves little: see the top of the source"
           : program->compares             ? ""
                                           : ", but the outputs were not compared");
}

static void note_function(pc_program *program, const char *work) {
    for (const char *at = strstr(work, "::"); at != NULL; at = strstr(at + 2, "::")) {
        const char *start = at;
        while (start > work && start[-1] >= 'a' && start[-1] <= 'z') {
            start--;
        }
        if (strncmp(start, "std::", strlen("std::")) != 0) {
            snprintf(program->function, sizeof program->function, "%s%.*s",
                     program->repro->vendor.library->hip && *start == 'c' ? "hip" : "",
                     (int)strcspn(start, "(<"), start);
            return;
        }
    }
}

static char *complete(const composer *self, const pc_code *rest) {
    const pc_call *call = &self->shape->call;
    const pc_vendor *vendor = &self->program->repro->vendor;
    pc_code code = {0};
    if (self->halves || pc_mentions(pc_lines_of(rest), "n")) {
        pc_add(&code, "constexpr %s %sn = %" PRIu64 ";", pc_source_type(call->count),
               self->halves ? "largest_" : "", call->n);
    }
    if (pc_mentions(pc_lines_of(rest), "segments")) {
        pc_add(&code, "constexpr int64_t segments = %" PRIu64 ";", call->segment_count);
    }
    if (pc_mentions(pc_lines_of(rest), "k")) {
        pc_add(&code, "constexpr int64_t k = %" PRIu64 ";", call->k);
    }
    pc_add_code(&code, rest);
    pc_code includes = {0};
    for (const char *at = vendor->call->headers; *at != '\0'; at += strspn(at, " ")) {
        const int length = (int)strcspn(at, " ");
        pc_add(&includes, "#include <%s%.*s%s>", vendor->library->header[0], length, at,
               vendor->library->header[1]);
        at += length;
    }
    const bool narrows = call->n > INT32_MAX && self->call.has_scratch;
    const bool thrusts = !vendor->library->hip || vendor->library->calls[0] == pc_thrust_calls;
    char *wishes =
        pc_format("%s %s %s", narrows ? "wide_count" : "", call->key == PC_U128 ? "wide_items" : "",
                  !call->through_iterator ? ""
                  : thrusts               ? "thrust_iterator"
                                          : "rocprim_iterator");
    char *source = pc_complete_source(&includes, &code, wishes, vendor->library->hip);
    free(wishes);
    pc_code_free(&includes);
    pc_code_free(&code);
    return source;
}

/* Most of AMD's GPUs for computing have waves of 64 lanes. */
static uint32_t wave_size_of(const pc_repro *repro) {
    return repro->device != NULL ? (uint32_t)repro->device->wave_size : repro->vendor.library->hip ? 64 : 32;
}

static void compose(pc_program *program) {
    const pc_needs *needs = &program->needs;
    composer self = {.program = program, .shape = &program->data.shape, .needs = needs};
    self.call = (pc_call_text){.call = &self.shape->call,
                               .hip = program->repro->vendor.library->hip,
                               .wave_size = wave_size_of(program->repro),
                               .stream = needs->stream ? ", stream" : "",
                               .pointers = "begins_in ends_in edges_in"};
    program->repro->vendor.call->write(&self.call);
    for (uint32_t a = 0; self.shape->call.through_iterator && a < self.shape->input_count; a++) {
        const char *name = self.shape->arrays[a].name;
        if (!pc_mentions(self.call.pointers, name)) {
            pc_wrap_name(&self.call.setup, name, "computed");
            pc_wrap_name(&self.call.work, name, "computed");
        }
    }
    if (self.call.declined) {
        program->needs.obstacle = "no short program makes this call as the subject does";
    } else {
        pc_add_answer(program);
    }
    if (needs->obstacle == NULL) {
        declare_inputs(&self);
    }
    if (needs->obstacle == NULL) {
        choose_fill(&self);
        self.trials = self.twice || needs->retries;
        self.halves = needs->crowd && program->holds_for_any_n;
        note_function(program, self.call.declarations.length > 0 ? self.call.declarations.text
                                                                 : pc_lines_of(&self.call.work));
        pc_code code = {0};
        add_state(&self, &code);
        add_allocate(&self, &code);
        pc_add_code(&code, &self.call.declarations);
        pc_add_gap(&code);
        add_main(&self, &code);
        program->source = complete(&self, &code);
        pc_code_free(&code);
    }
    pc_code_free(&self.call.declarations);
    pc_code_free(&self.call.setup);
    pc_code_free(&self.call.work);
    pc_code_free(&self.call.after);
}

static void forget_parts(pc_program *program) {
    pc_code_free(&program->inputs);
    pc_code_free(&program->before);
    pc_code_free(&program->expected);
    pc_code_free(&program->comparison);
    for (size_t i = 0; i < program->owned_count; i++) {
        free(program->owned[i]);
    }
    free(program->owned);
    free(program->files);
    free(program->source);
    program->owned = NULL;
    program->files = NULL;
    program->source = NULL;
    program->owned_count = program->file_count = 0;
}

/* Gives its number of lines. */
static size_t compose_in(pc_program *program, pc_style style) {
    forget_parts(program);
    program->style = style;
    program->holds_for_any_n = true;
    compose(program);
    return program->source != NULL ? pc_count_lines(program->source) : 0;
}

void pc_compose_program(pc_program *program, const pc_repro *repro, size_t banner_lines) {
    /* From the best to read to the shortest. */
    static const pc_style styles[] = {
        {8, false, false}, {2, false, false}, {8, true, false},
        {2, true, false},  {2, false, true},  {1, true, true},
    };
    *program = (pc_program){.repro = repro, .needs = pc_needs_of(repro)};
    pc_case_data_begin(&program->data, &repro->named, NULL);
    if (program->needs.obstacle != NULL) {
        return;
    }
    const bool aims = pc_is_failure(repro->outcome.status) && repro->named.n.number < SMALL_CASE_ITEMS;
    for (size_t i = 0; aims && i < PC_COUNT(styles); i++) {
        if (banner_lines + compose_in(program, styles[i]) <= SMALL_CASE_LINES) {
            return;
        }
    }
    compose_in(program, styles[0]);
}

void pc_program_free(pc_program *program) {
    forget_parts(program);
    pc_case_data_end(&program->data);
}

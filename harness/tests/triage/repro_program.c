/* Programs are built for the host, around a stand-in for the library that plays back any outputs. On each, a
 * program must come to the verdict of the harness. */
#include "tests/support.h"

#include "base/text.h"
#include "input/random.h"
#include "ops/common/arithmetic.h"
#include "ops/common/compare.h"
#include "ops/common/given.h"
#include "triage/repro/repro.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>

TestSuite(repro_program, .init = enter_scratch, .fini = leave_scratch);

enum {
    SCRATCH_BYTES = 100, /* as the stand-in asks */
    CHANGES = 24
};

typedef struct example {
    const char *name;
    pc_contract contract;
    const char *part;   /* that the program must have, so that the example tests what it is meant to */
    pc_outcome outcome; /* with no check, a wrong answer */
    bool has_choices;   /* the harness must accept some changed outputs */
} example;

static const pc_shape *played_shape;

static void write_call(pc_call_text *text) {
    char arrays[256] = "";
    for (uint32_t a = 0; a < played_shape->array_count; a++) {
        pc_append(arrays, sizeof arrays, "%s, ", played_shape->arrays[a].name);
    }
    pc_call_with_scratch(text, "stand_in::call(n, {%s})", arrays);
}

static solved_case *solve_example(const example *self) {
    const pc_case named = parse_case(self->name);
    cr_assert(pc_open_file(&named, NULL));
    return solve(self->name, self->contract);
}

/* Writes it into a folder with its number. The text lasts as read_file's does. */
static const char *write_program(const example *self, size_t number) {
    static const pc_vendor_call call = {"sort", "", write_call};
    static const pc_library library = {"acme", "Acme", "1", {"", ""}, false, {NULL}};
    const pc_subject_record subject = {.name = "acme/sort", .library = "", .version = ""};
    const pc_module_record module = pc_module_from_json(NULL);
    const pc_device_record device = pc_device_from_json(NULL);
    played_shape = &solve_example(self)->shape;
    const pc_repro repro = {.named = parse_case(self->name),
                            .contract = self->contract,
                            .vendor = {&library, &call},
                            .backend = "cuda",
                            .subject = &subject,
                            .module = &module,
                            .device = &device,
                            .outcome = self->outcome.check[0] != '\0'
                                           ? self->outcome
                                           : (pc_outcome){.status = PC_FAILED, .check = "reference"}};
    char path[32];
    snprintf(path, sizeof path, "%zu", number);
    pc_error error = {""};
    json_t *written = pc_write_repro(&repro, path, &error);
    cr_assert(written != NULL, "%s: %s", self->name, error.text);
    json_decref(written);
    pc_append(path, sizeof path, "/repro.cu");
    return read_file(path);
}

/* One file holds them all, since the standard headers take longest to compile. */
static void build(const example *examples, size_t count) {
    FILE *source = fopen("all.cpp", "w");
    cr_assert(source != NULL);
    for (size_t i = 0; i < count; i++) {
        const char *text = write_program(&examples[i], i);
        EXPECT_CONTAINS(text, examples[i].part);
        fprintf(source, "namespace example%zu {\n%s}\n", i, text);
    }
    fputs("template <class Main>\nint start(Main main, char **argv) {\n"
          "    if constexpr (std::is_invocable_v<Main>) return main(); else return main(2, argv);\n}\n"
          "int main(int, char **argv) {\n",
          source);
    for (size_t i = 0; i < count; i++) {
        fprintf(source, "    if (atoi(argv[1]) == %zu) return start(example%zu::main, argv + 1);\n", i, i);
    }
    fputs("}\n", source);
    fclose(source);
    cr_assert(shell("sed -i '/^#include/d; s/.*\"PASS.*/& return 0;/' all.cpp && c++ -std=c++17 -pthread -w "
                    "-DPC_SIM_WAVE_SIZE=32 -I "
                    "'" SOURCE_DIR "/kernels/portable/sim' -include '" SOURCE_DIR
                    "/harness/tests/triage/repro/stand_in.hpp' -o program all.cpp") == 0,
              "%s", printed());
}

/* The subject writes the defined items of `outputs`, but for one at the start of the output `omitted`. */
static void write_script(size_t number, const solved_case *solved, const pc_call *outputs,
                         const pc_array *omitted) {
    const pc_shape *shape = &solved->shape;
    char *path = pc_format("%zu/script-%" PRIu64, number, shape->call.n);
    FILE *script = fopen(path, "wb");
    cr_assert(script != NULL);
    for (const pc_array *array = shape->arrays; array < shape->arrays + shape->array_count; array++) {
        const uint64_t bytes = pc_type_bytes(array->type);
        for (uint64_t s = 0; s < pc_span_count(shape, array); s++) {
            pc_span span = pc_defined_span(shape, array, &solved->answer, s);
            span.begin += array == omitted && span.end > span.begin;
            const uint64_t head[] = {pc_is_input(shape, array), (uint64_t)(array - shape->arrays),
                                     span.begin * bytes, (span.end - span.begin) * bytes};
            fwrite(head, sizeof head, 1, script);
            fwrite((const char *)pc_array_in(outputs, array) + head[2], 1, head[3], script);
        }
    }
    fclose(script);
    free(path);
}

static void expect_run(size_t number, const char *setting, int exit_code) {
    cr_expect(shell("cd %zu && %s ../program %zu 0", number, setting, number) == exit_code,
              "example %zu, %s: expected %d:\n%s", number, setting, exit_code, printed());
}

static uint64_t draw(uint64_t limit) {
    static uint64_t index;
    return pc_random_below((pc_random){0}, index++, 0, limit);
}

/* Changes a place of one output and of any that is carried with it, in a way that may or may not be allowed.
 */
static void change(const solved_case *solved, const pc_call *outputs, uint32_t way) {
    const pc_shape *shape = &solved->shape;
    const uint32_t choices = shape->array_count - shape->input_count - (pc_counts_of(shape) != NULL);
    const pc_array *first = &shape->arrays[shape->input_count + draw(choices)];
    const bool carries = first + 1 < shape->arrays + shape->array_count && first[1].content == PC_CARRIED;
    const pc_span span = pc_defined_span(shape, first, &solved->answer, draw(pc_span_count(shape, first)));
    if (span.end == span.begin) {
        return;
    }
    const uint64_t i = way % 2 == 0 ? span.end - 1 : span.begin + draw(span.end - span.begin);
    const uint64_t neighbour = i > span.begin ? i - 1 : i;
    const uint64_t from = draw(shape->arrays[0].length);
    for (const pc_array *array = first; array <= first + carries; array++) {
        void *items = pc_array_in(outputs, array);
        const pc_bits item = pc_get(items, array->type, i);
        const pc_array *input = &shape->arrays[array - first];
        const pc_encoding encoding = pc_encoding_of(array->type);
        if (way / 2 == 0) {
            pc_put(items, array->type, i, pc_get(items, array->type, neighbour));
            pc_put(items, array->type, neighbour, item);
        } else if (way / 2 == 1 && input->type == array->type && from < input->length) {
            pc_put(items, array->type, i, pc_get(pc_array_in(outputs, input), array->type, from));
        } else if (way / 2 <= 2) {
            pc_put(items, array->type, neighbour, pc_get(items, array->type, neighbour) + 1);
            pc_put(items, array->type, i, pc_get(items, array->type, i) - 1);
        } else {
            pc_put(items, array->type, i,
                   item ^ (way % 2 == 0 ? pc_top_bit(encoding) : (pc_bits)1 << draw(encoding.width)));
        }
    }
}

static void try_changes(const example *self, size_t number) {
    const solved_case *solved = solve_example(self);
    const pc_shape *shape = &solved->shape;
    write_script(number, solved, &solved->answer, NULL);
    expect_run(number, "", 0);
    uint32_t accepted = 0;
    uint32_t rejected = 0;
    for (uint32_t round = 0; shape->call.n > 0 && round < CHANGES * (self->has_choices ? 2 : 1); round++) {
        pc_call outputs;
        pc_differences found;
        pc_make_answer(shape, &solved->answer, &self->contract, &outputs);
        change(solved, &outputs, round % 8);
        const bool right = pc_compare(shape, &self->contract, &solved->answer, &outputs, &found);
        accepted += right && pc_output_digest(shape, &self->contract, &outputs, &outputs) !=
                                 pc_output_digest(shape, &self->contract, &outputs, &solved->answer);
        rejected += !right;
        write_script(number, solved, &outputs, NULL);
        expect_run(number, "", right ? 0 : 1);
        pc_free_outputs(shape, &outputs);
    }
    cr_expect(rejected > 0 || shape->call.n == 0, "%s: no change was wrong", self->name);
    cr_expect(accepted > 0 || !self->has_choices, "%s: no change was right", self->name);
    const pc_array *last = &shape->arrays[shape->array_count - 1];
    if (last->length > 0 && last->replaces == NULL) {
        write_script(number, solved, &solved->answer, last);
        expect_run(number, "", 1);
    }
}

static void try_examples(const example *examples, size_t count) {
    build(examples, count);
    for (size_t i = 0; i < count; i++) {
        try_changes(&examples[i], i);
    }
}

Test(repro_program, listed_answers) {
    static const example examples[] = {
        {.name = "sort:n=0", .part = "keys = {};"},
        {.name = "sort:key=f16,val=u16,n=6,input=float-specials,order=desc", .part = "from_bits<__half>("},
        {.name = "sort:key=u128,n=4,bits=60-70,shift=3,scratch-shift=5,launch=graph",
         .part = "cudaGraphLaunch"},
        {.name = "scan:type=i64,n=8,input=extremes,inplace=yes", .part = "INT64_MIN"},
        {.name = "keyscan:key=f64,type=f32,n=9,input=all-zero,with=max", .part = "compare_floats"},
        {.name = "partition:type=i16,n=9,by=predicate,ways=3", .part = "expected_rest = {"},
        {.name = "segsort:key=u8,n=4000,segments=gaps", .part = "only(defined_keys, "},
        {.name = "gather:type=u8,n=3000", .part = "trial();\n    trial();"},
        {.name = "merge:val=u32,n=500", .part = "second_values_in"},
        {.name = "scan:type=struct12,n=5", .part = "struct12::of("},
        {.name = "search:key=i16,n=9", .part = "queries"},
        {.name = "segsort:key=u16,val=u16,n=800,input=@many", .part = "load<uint16_t>(\"in_keys.npy\", 800)"},
    };
    EXPECT_EXIT(0, "primcheck dump segsort:key=u16,val=u16,n=900,segments=gaps,seed=3 --out many");
    try_examples(examples, PC_COUNT(examples));
    expect_run(0, "NO_DEVICE=1", 2);
    expect_run(11, "cp ../many/in_keys.npy . &&", 2);
    EXPECT_CONTAINS(printed(), "in_keys.npy is not in the current folder, or belongs to another case");
}

Test(repro_program, several_right_answers) {
    static const example examples[] = {
        {"segsort:val=u32,n=30,input=few-distinct,segments=9+20",
         {.unstable = true},
         "order_ties(",
         {0},
         true},
        {"partition:n=2000", {.partition_order = PC_ANY_ORDER}, "ties_items.npy", {0}, true},
        {"scan:type=f32,n=300,input=rounding", {0}, "compare_sums(", {0}, true},
        {"segreduce:type=f16,n=90,input=infinities,segments=odd", {0}, "special_items", {0}, false},
        {"keyreduce:key=f32,n=5,input=ties", {.unstable = true}, "compare_either(", {0}, true},
        {"histogram:type=f32,n=200,bins=7,items=edges", {0}, "compare_bins(", {0}, true},
        {"topk:val=u32,n=40,input=few-distinct,k=3", {.unstable = true}, "unused[", {0}, true},
        {"topk:key=f32,val=index32,n=300,input=float-specials,order=asc,segments=odd",
         {.unstable = true, .unordered = true},
         "sortable(",
         {0},
         true},
    };
    try_examples(examples, PC_COUNT(examples));
}

Test(repro_program, generators_and_short_checks) {
    static const example examples[] = {
        {"sort:key=f32,val=u64,values=mixed,n=4100,seed=9", {.unstable = true}, "checksum(", {0}, false},
        {.name = "sort:key=i16,val=u16,n=4100,input=reversed,order=desc,bits=4-16",
         .part = "std::stable_sort("},
        {"scan:type=i16,out=i64,n=4100,input=sorted", {.accumulator = PC_I16}, "rising(i, 16)", {0}, false},
        {.name = "scan:type=u64,n=4100,kind=exclusive,init=77,with=affine", .part = "affine{}(total, item)"},
        {.name = "select:type=bf16,n=4100,by=predicate,keep=every-3", .part = "without_nan("},
        {"partition:n=4100", {.partition_order = PC_REJECTED_REVERSED}, "i-- > 0", {0}, false},
        {.name = "unique:key=u128,val=u32,n=4100", .part = "while (i > 0 && philox("},
        {.name = "rle:key=u16,n=4100,runs=every-4,kind=nontrivial", .part = "i -= i % 4;"},
        {.name = "unique:key=struct24,n=4100", .part = "numbered<struct24>("},
        {.name = "rle:n=4100,runs=last", .part = "i + 1 == n ? i : 0"},
    };
    try_examples(examples, PC_COUNT(examples));
}

static void expect_flip(size_t number, uint32_t array, int64_t byte, int exit_code) {
    char setting[64];
    snprintf(setting, sizeof setting, "FLIP='%" PRIu32 " %" PRId64 "'", array, byte);
    expect_run(number, setting, exit_code);
}

Test(repro_program, shows_each_kind_of_failure_and_has_only_what_that_needs) {
    enum {
        WRONG,
        OUTSIDE,
        INSIDE,
        INPUT,
        FAR,
        HANG,
        UNSEEN,
        CROWD
    };
    static const example examples[] = {
        [WRONG] = {"select:n=9", {0}, "int main() {", {0}, false},
        [OUTSIDE] =
            {"select:n=9", {0}, "guards", {PC_FAILED, "bounds", 0, {"wrote past the end"}, 0, 0, 0}, false},
        [INSIDE] =
            {"select:n=9", {0}, "check_rest", {PC_FAILED, "bounds", 0, {"wrote past the count"}, 0, 0, 0}, 0},
        [INPUT] = {"select:n=9", {0}, "compare(\"flags_in\"", {.status = PC_FAILED, .check = "input"}, false},
        [FAR] =
            {"select:n=9", {0}, "map_pages", {PC_CRASH, "error", 0, {"an illegal access"}, 0, 0, 0}, false},
        [HANG] = {"select:n=9", {0}, "alarm(60)", {.status = PC_TIMEOUT, .check = "error"}, false},
        [UNSEEN] = {"select:n=9", {0}, "argv", {.status = PC_PASS, .check = "none"}, false},
        [CROWD] = {"sort:n=2048,launch=crowded", {0}, "largest_n >> place", {0}, false},
    };
    build(examples, PC_COUNT(examples));
    EXPECT_EXIT(1, "grep -E 'guard|raph|tream [=;]|generate|trial|alarm|DRIVER' 0/repro.cu");
    EXPECT_EXIT(0, "test $(wc -l <0/repro.cu) -le 100 && test $(wc -l <1/repro.cu) -le 100");
    const solved_case *solved = solve_example(examples);
    for (size_t number = 0; number < CROWD; number++) {
        write_script(number, solved, &solved->answer, NULL);
        expect_run(number, "", 0);
        /* That one has no room for an answer, and says so. */
        expect_flip(number, 2, 0, number != FAR);
        expect_flip(number, 4, SCRATCH_BYTES - 1, 0);
    }
    const struct {
        size_t number;
        uint32_t array;
        int64_t byte;
    } strays[] = {
        {OUTSIDE, 2, -1}, {OUTSIDE, 0, 36}, {OUTSIDE, 4, SCRATCH_BYTES}, {INSIDE, 2, 35}, {INPUT, 1, 8}};
    for (size_t i = 0; i < PC_COUNT(strays); i++) {
        expect_flip(strays[i].number, strays[i].array, strays[i].byte, 1);
        expect_flip(UNSEEN, strays[i].array, strays[i].byte, 1);
    }
    EXPECT_CONTAINS(read_file("4/repro.cu"), "// It does not compare the outputs");
    expect_flip(FAR, 2, -(INT64_C(1) << 31), 1);
    expect_flip(FAR, 2, -1, 1);
    expect_flip(FAR, 2, 256, 1);
    expect_run(HANG, "RAISE=14", 1);

    for (uint32_t n = 2048; n >= 16; n /= 2) {
        char *name = pc_format("sort:n=%" PRIu32, n);
        solved = solve(name, (pc_contract){0});
        write_script(CROWD, solved, &solved->answer, NULL);
        free(name);
    }
    expect_run(CROWD, "", 0);
    expect_run(CROWD, "rm script-32 &&", 1);
}

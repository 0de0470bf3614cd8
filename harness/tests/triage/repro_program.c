/* Programs are built for the host, around a stand-in for the library that plays back the harness's answer. */
#include "tests/triage/repro/support.h"

#include "ops/common/arithmetic.h"
#include "ops/common/given.h"

#include <inttypes.h>

TestSuite(repro_program, .init = enter_scratch, .fini = leave_scratch);

enum {
    SCRATCH_BYTES = 100
};

typedef struct example {
    const char *subject;
    const char *name;
    pc_contract contract;
} example;

static void write_stretch(FILE *script, const solved_case *solved, const pc_array *array, pc_span span) {
    const uint64_t bytes = pc_type_bytes(array->type);
    const uint64_t head[] = {pc_is_input(&solved->shape, array), (uint64_t)(array - solved->shape.arrays),
                             span.begin * bytes, (span.end - span.begin) * bytes};
    fwrite(head, sizeof head, 1, script);
    fwrite((const char *)pc_array_in(&solved->answer, array) + head[2], 1, head[3], script);
}

static void write_script(const solved_case *solved) {
    const pc_shape *shape = &solved->shape;
    char *path = pc_format("script-%" PRIu64, shape->call.n);
    FILE *script = fopen(path, "wb");
    cr_assert(script != NULL);
    for (const pc_array *array = shape->arrays; array < shape->arrays + shape->array_count; array++) {
        for (uint64_t s = 0; s < pc_span_count(shape, array); s++) {
            write_stretch(script, solved, array, pc_defined_span(shape, array, &solved->answer, s));
        }
    }
    fclose(script);
    free(path);
}

static void add_program(FILE *source, const example *self) {
    const pc_shape *shape = &solve(self->name, self->contract)->shape;
    const char *text = program_for(self->subject, self->name, self->contract);
    copy_between(source, text, "#include <unistd.h>", "// ---- The library call");
    fprintf(source,
            "struct Pair { char bytes[16]; };\n"
            "void call(void *scratch, size_t &bytes, const Arrays &a, void *) {\n"
            "    bytes = %d;\n"
            "    if (scratch != nullptr) stand_in::enqueue({a.n, {",
            SCRATCH_BYTES);
    for (uint32_t a = 0; a < shape->array_count; a++) {
        fprintf(source, "a.%s, ", shape->arrays[a].name);
    }
    fprintf(source,
            "scratch}});\n}\n"
            "template <class Policy> void call(const Policy &policy, const Arrays &a, void *) {\n"
            "    size_t bytes;\n"
            "    call(policy.allocator.allocate(%d), bytes, a, nullptr);\n}\n",
            SCRATCH_BYTES);
    copy_between(source, text, "// ---- Helpers", NULL);
}

/* One program holds them all, since the standard headers take longest to compile. */
static void build(const example *examples, size_t count) {
    FILE *source = fopen("program.cpp", "w");
    cr_assert(source != NULL);
    for (size_t i = 0; i < count; i++) {
        fprintf(source, "namespace example%zu {\n", i);
        add_program(source, &examples[i]);
        fputs("}\n", source);
    }
    fputs("int main(int argc, char **argv) {\n", source);
    for (size_t i = 0; i < count; i++) {
        fprintf(source, "    if (atoi(argv[1]) == %zu) example%zu::main(argc - 1, argv + 1);\n", i, i);
    }
    fputs("    return 9;\n}\n", source);
    fclose(source);
    cr_assert(shell(COMPILE) == 0, "%s", printed());
}

static void expect_run(size_t which, int exit_code, const char *what) {
    cr_expect(shell("./program %zu 0", which) == exit_code, "example %zu, %s: expected %d:\n%s", which, what,
              exit_code, printed());
}

static void expect_flip(size_t which, uint32_t array, int64_t byte, bool allowed) {
    char *flip = pc_format("%" PRIu32 " %" PRId64, array, byte);
    setenv("FLIP", flip, 1);
    expect_run(which, allowed ? 0 : 1, flip);
    unsetenv("FLIP");
    free(flip);
}

/* Changes the ends of each array, the items around them, the ends of what is defined, and what follows that.
 */
static void try_spoiling(size_t which, const solved_case *solved, const pc_contract *contract) {
    const pc_shape *shape = &solved->shape;
    for (uint32_t a = 0; a < shape->array_count; a++) {
        const pc_array *array = &shape->arrays[a];
        const int64_t bytes = pc_type_bytes(array->type);
        const int64_t length = (int64_t)array->length;
        const bool is_free = pc_may_overwrite(shape, contract, array);
        expect_flip(which, a, -1, false);
        expect_flip(which, a, length * bytes, false);
        if (pc_is_input(shape, array)) {
            if (length > 0 && !shape->call.inplace) {
                expect_flip(which, a, (length - 1) * bytes, is_free);
            }
            continue;
        }
        const pc_span span = pc_defined_span(shape, array, &solved->answer, 0);
        if (span.end > span.begin) {
            expect_flip(which, a, (int64_t)span.begin * bytes, false);
            expect_flip(which, a, (int64_t)(span.end - 1) * bytes, false);
        }
        if ((int64_t)span.end < length) {
            expect_flip(which, a, (int64_t)span.end * bytes, is_free);
        }
    }
    expect_flip(which, shape->array_count - 1, -(INT64_C(1) << 31), false);
    expect_flip(which, shape->array_count, SCRATCH_BYTES - 1, true);
    expect_flip(which, shape->array_count, SCRATCH_BYTES, false);
}

static void try_examples(const example *examples, size_t count) {
    build(examples, count);
    for (size_t i = 0; i < count; i++) {
        const solved_case *solved = solve(examples[i].name, examples[i].contract);
        write_script(solved);
        expect_run(i, 0, examples[i].name);
        try_spoiling(i, solved, &examples[i].contract);
    }
}

Test(repro_program, sorts) {
    static const example examples[] = {
        {"cub/radix-double",
         "sort:key=f16,val=u16,n=900,input=float-specials,order=desc",
         {.clobbers_input = true}},
        {"cub/radix", "sort:key=u128,val=u64,n=40,bits=60-70,shift=3,scratch-shift=5,launch=graph", {0}},
        {"rocprim/radix", "sort:key=i64,n=50,input=extremes,inplace=yes", {0}},
        {"cub/segmented-sort", "segsort:key=i8,val=index16,n=30000,segments=gaps", {.unstable = true}},
        {"thrust/relabel", "relabel:key=f32,n=700,input=extremes", {0}},
        {"thrust/sort", "sort:n=0", {0}},
    };
    try_examples(examples, PC_COUNT(examples));
}

Test(repro_program, scans_and_reductions) {
    static const example examples[] = {
        {"cub/scan", "scan:type=i16,out=i64,n=600,input=all-equal", {.accumulator = PC_I16}},
        {"rocprim/scan", "scan:type=u8,out=u32,n=600", {.accumulator = PC_U8}},
        {"thrust/scan", "scan:type=u64,n=99,with=affine,init=77,inplace=yes", {0}},
        {"cub/scan-by-key",
         "keyscan:key=f32,type=bf16,n=800,input=float-specials,kind=exclusive,init=-3",
         {0}},
        {"cub/scan-by-key", "keyscan:type=f64,n=80,kind=exclusive,with=max", {0}},
        {"cub/segmented-reduce",
         "segreduce:type=f16,n=900,segments=with-empty,with=argmin",
         {.empty_index = 1}},
        {"rocprim/segmented-reduce",
         "segreduce:type=f32,n=90,segments=0+7,with=max",
         {.starts_from_infinity = true}},
        {"cub/segmented-reduce", "segreduce:type=i8,n=40000,segments=shuffled", {0}},
    };
    try_examples(examples, PC_COUNT(examples));
}

Test(repro_program, compactions) {
    static const example examples[] = {
        {"cub/select-inplace", "select:type=f32,n=700,by=predicate,inplace=yes", {0}},
        {"thrust/remove-if", "select:n=70,keep=bytes", {.clobbers_tail = true}},
        {"cub/partition", "partition:type=u8,n=70", {.partition_order = PC_REJECTED_REVERSED}},
        {"rocprim/three-way-partition", "partition:type=i16,n=70,by=predicate,ways=3", {0}},
        {"thrust/unique-copy", "unique:key=f64,val=u32,n=900,input=float-specials", {0}},
        {"cub/run-length", "rle:key=f32,n=257,input=extremes,runs=dense", {0}},
        {"rocprim/nontrivial-runs", "rle:n=100,kind=nontrivial", {0}},
        {"cub/adjacent-difference", "heads:key=i8,n=100,inplace=yes", {0}},
        {"rocthrust/gather", "gather:n=60", {0}},
        {"hipcub/unique", "unique:n=60", {0}},
        {"thrust/gather", "gather:n=600", {0}},
    };
    try_examples(examples, PC_COUNT(examples));
}

Test(repro_program, a_users_data) {
    static const example examples[] = {
        {"cub/radix", "sort:key=f32,val=u32,n=4,input=@few.txt", {0}},
        {"cub/segmented-radix", "segsort:key=u16,val=u16,n=800,input=@many", {0}},
    };
    write_file("few.txt", "2.5\n-0\n-inf\n0\n");
    EXPECT_EXIT(0, "primcheck dump segsort:key=u16,val=u16,n=900,segments=gaps,seed=3 --out many");
    for (size_t i = 0; i < PC_COUNT(examples); i++) {
        const pc_case named = parse_case(examples[i].name);
        pc_error error;
        cr_assert(pc_open_file(&named, &error), "%s", error.text);
    }
    try_examples(examples, PC_COUNT(examples));
    EXPECT_EXIT(2, "cp many/in_keys.npy . && ./program 1");
    EXPECT_CONTAINS(printed(), "in_keys.npy is not in the current folder, or is not the one");
}

static void swap_items(const solved_case *solved, const pc_array *array, uint64_t i, uint64_t j) {
    void *items = pc_array_in(&solved->answer, array);
    const pc_bits held = pc_get(items, array->type, i);
    pc_put(items, array->type, i, pc_get(items, array->type, j));
    pc_put(items, array->type, j, held);
}

/* Swaps two places of the last output but the count. */
static void try_swap(const example *examples, size_t which, uint64_t i, uint64_t j, int exit_code) {
    const solved_case *solved = solve(examples[which].name, examples[which].contract);
    const pc_array *last = &solved->shape.arrays[solved->shape.array_count - 1];
    swap_items(solved, last - (solved->answer.count_out != NULL), i, j);
    write_script(solved);
    expect_run(which, exit_code, "a swap");
}

Test(repro_program, any_order_passes_only_where_the_contract_allows_it) {
    static const example examples[] = {
        {"cub/merge", "sort:val=u32,n=100,input=few-distinct", {.unstable = true}},
        {"cub/stable-merge", "sort:val=u32,n=100,input=few-distinct", {0}},
        {"thrust/partition", "partition:n=100", {.partition_order = PC_ANY_ORDER}},
        {"thrust/stable-partition", "partition:n=100", {0}},
    };
    build(examples, PC_COUNT(examples));
    for (size_t which = 0; which < PC_COUNT(examples); which++) {
        try_swap(examples, which, 1, 1, 0);
        try_swap(examples, which, 1, 3, which % 2 == 0 ? 0 : 1);
        try_swap(examples, which, 97, 99, which % 2 == 0 ? 0 : 1);
        try_swap(examples, which, 1, 99, 1);
    }
    EXPECT_CONTAINS(printed(), "FAIL: items_out: 2 of 100 items differ");
    EXPECT_CONTAINS(printed(), "\n  [99] expected ");
    EXPECT_EXIT(2, "NO_DEVICE=1 ./program 0");
}

Test(repro_program, large_sorts_and_crowds) {
    static const example examples[] = {
        {"cub/merge", "sort:key=i16,val=u32,n=2^20+77,order=desc", {.unstable = true}},
        {"cub/segmented-radix", "segsort:n=1280,input=reversed,segments=shuffled,launch=crowded", {0}},
    };
    build(examples, PC_COUNT(examples));
    try_swap(examples, 0, 1, 2, 0);
    try_swap(examples, 0, 1, 1 << 20, 1);
    for (uint32_t n = 1280; n >= 10; n /= 2) {
        char *name = pc_format("segsort:n=%" PRIu32 ",input=reversed,segments=shuffled", n);
        write_script(solve(name, (pc_contract){0}));
        free(name);
    }
    EXPECT_EXIT(0, "./program 1 0.1");
    write_file("script-20", "");
    expect_run(1, 1, "one of the crowd writes nothing");
}

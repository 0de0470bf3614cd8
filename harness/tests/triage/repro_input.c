/* The input that a program makes is the harness's, for every pattern. */
#include "tests/triage/repro/support.h"

#include "base/text.h"

#include <inttypes.h>

TestSuite(repro_input, .init = enter_scratch, .fini = leave_scratch);

/* The program's own input section, and code that writes what it makes to the standard output. */
static void add_case(FILE *source, FILE *expected, const char *subject, const char *name) {
    static uint32_t count;
    const solved_case *solved = solve(name, (pc_contract){0});
    const pc_shape *shape = &solved->shape;
    const char *text = program_for(subject, name, (pc_contract){0});
    fprintf(source, "namespace case%" PRIu32 " { // %s\n", count++, name);
    copy_between(source, text, "#include <unistd.h>", "[[noreturn]]");
    copy_between(source, text, "// ---- Helpers", "// ---- The right answer");
    copy_between(source, text, "// ---- The input", "// ---- Guarded memory");
    fprintf(source, "const int done = [] {\n    Arrays a = {%" PRIu64 "};\n", shape->call.n);
    if (shape->call.segment_count > 0) {
        fprintf(source, "    a.segments = %" PRIu64 ";\n", shape->call.segment_count);
    }
    for (const pc_array *array = shape->arrays; array < shape->arrays + shape->input_count; array++) {
        fprintf(source, "    emit(make_%s, a, %" PRIu64 ");\n", array->name, array->length);
        fwrite(pc_array_in(&solved->answer, array), 1, pc_array_bytes(array), expected);
    }
    fputs("    return 0;\n}();\n}\n", source);
}

static void add_choices(FILE *source, FILE *expected, const char *subject, const char *const *starts,
                        size_t start_count, const pc_choice *choices) {
    for (size_t i = 0; choices[i].name != NULL; i++) {
        const pc_choice *choice = &choices[i];
        char name[PC_NAME_BYTES] = "";
        pc_append(name, sizeof name, "%s", starts[i % start_count]);
        if (choice->form == PC_LENGTHS) {
            pc_append(name, sizeof name, "3+0+5");
        } else {
            const bool suffixed = choice->form == PC_SUFFIXED;
            pc_append(name, sizeof name, "%.*s%s", (int)strlen(choice->name) - suffixed, choice->name,
                      suffixed ? "13" : "");
        }
        add_case(source, expected, subject, name);
    }
}

Test(repro_input, is_the_harnesss) {
    static const char *const patterns[] = {
        "sort:key=f16,n=5000,seed=2^64-1,input=", "sort:key=i64,n=5000,input=",
        "sort:key=u128,val=u16,n=5000,seed=5,input="};
    static const char *const runs[] = {"unique:key=u8,n=5000,runs="};
    static const char *const keeps[] = {"select:n=5000,keep=", "select:type=f64,n=5000,by=predicate,keep="};
    static const char *const segments[] = {"segsort:key=u8,val=index32,n=70000,input=all-zero,segments="};
    static const char *const indices[] = {"gather:n=5000,indices="};
    FILE *source = fopen("program.cpp", "w");
    FILE *expected = fopen("expected", "wb");
    cr_assert(source != NULL && expected != NULL);
    fputs("template <class T, class Arrays> void emit(void (*make)(T *, const Arrays &), Arrays a, size_t n) "
          "{\n"
          "    T *items = new T[n];\n    make(items, a);\n    fwrite(items, sizeof(T), n, stdout);\n}\n"
          "int main() {}\n",
          source);
    add_choices(source, expected, "cub/radix", patterns, PC_COUNT(patterns), pc_pattern_choices);
    add_choices(source, expected, "cub/unique", runs, PC_COUNT(runs), pc_flags_choices);
    add_choices(source, expected, "cub/select", keeps, PC_COUNT(keeps), pc_flags_choices);
    add_choices(source, expected, "cub/segmented-radix", segments, PC_COUNT(segments), pc_segments_choices);
    add_choices(source, expected, "thrust/gather", indices, PC_COUNT(indices), pc_indices_choices);
    add_case(source, expected, "cub/scan", "scan:type=f32,n=5000,input=spliced");
    add_case(source, expected, "cub/scan", "scan:type=f16,n=5000,input=float-specials,with=max");
    add_case(source, expected, "cub/scan", "scan:type=u16,n=5000,with=affine");
    add_case(source, expected, "cub/segmented-reduce", "segreduce:type=f64,n=5000,input=mixed-width");
    add_case(source, expected, "cub/radix", "sort:key=u64,n=100,input=extremes");
    add_case(source, expected, "cub/radix", "sort:key=f64,n=100,input=float-specials");
    fclose(source);
    fclose(expected);
    cr_assert(shell(COMPILE) == 0, "%s", printed());
    EXPECT_EXIT(0, "./program | cmp - expected");
}

Test(repro_input, holds_only_what_it_needs) {
    const char *text = program_for("cub/radix", "sort:key=i8,n=3,input=sign-alternating", (pc_contract){0});
    EXPECT_LACKS(text, "pc_");
    text = program_for("cub/radix", "sort:n=2^33,input=sorted", (pc_contract){0});
    EXPECT_CONTAINS(text, "pc_rising");
    EXPECT_CONTAINS(text, "trial(8589934592, ");
    EXPECT_LACKS(text, "pc_nas_key");
    EXPECT_LACKS(text, "pc_flag");
    EXPECT_LACKS(text, "#include \"");
    EXPECT_LACKS(text, "Random123");
}

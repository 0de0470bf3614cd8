#include "ops/common/given.h"

#include "base/text.h"
#include "case/suite.h"
#include "ops/common/arithmetic.h"
#include "ops/op.h"
#include "result/npy.h"
#include "tests/support.h"

#include <stdlib.h>

TestSuite(given, .init = enter_scratch, .fini = leave_scratch);

/* The error, or "". */
static pc_error open_case(const char *name) {
    pc_case parsed;
    pc_error error = {""};
    const bool ok = pc_case_parse(pc_grammars, name, &parsed, &error) && pc_open_file(&parsed, &error);
    cr_assert(ok == (error.text[0] == '\0'));
    return error;
}

/* All its arrays, inputs first. */
static pc_error arrays_of(const char *name) {
    pc_error text = open_case(name);
    cr_assert(text.text[0] == '\0', "%s", text.text);
    const solved_case *solved = solve(name, (pc_contract){0});
    for (uint32_t a = 0; a < solved->shape.array_count; a++) {
        const pc_array *array = &solved->shape.arrays[a];
        pc_append(text.text, sizeof text.text, "%s", a > 0 ? " /" : "");
        for (uint64_t i = 0; i < pc_defined_length(array, solved->answer.count_out); i++) {
            pc_append(
                text.text, sizeof text.text, "%s%s", a + i > 0 ? " " : "",
                pc_print_item(array->type, pc_get(pc_array_in(&solved->answer, array), array->type, i)).text);
        }
    }
    return text;
}

Test(given, a_path_prints_without_quotes_and_parses_back_without_its_file) {
    static const char *const triples[][3] = {
        {"sort:input=@Keys.npy,n=3", "sort:n=3,input=@Keys.npy", "Keys.npy"},
        {"sort:n=3, input = @my run/it's $x.txt ,", "sort:n=3,input=@my%20run/it%27s%20%24x.txt",
         "my run/it's $x.txt"},
        {"sort:input=@a,b, c.txt,n=3", "sort:n=3,input=@a%2Cb%2C%20c.txt", "a,b, c.txt"},
        {"sort:n=3,input=@a%2cn=3:100%.\xc3\xa9", "sort:n=3,input=@a%2Cn%3D3%3A100%25.%C3%A9",
         "a,n=3:100%.\xc3\xa9"},
        {"sort:n=3,input=@~/k", "sort:n=3,input=@/home/me/k", "/home/me/k"},
    };
    setenv("HOME", "/home/me", 1);
    for (size_t i = 0; i < 2 * PC_COUNT(triples); i++) {
        const pc_case parsed = parse_case(triples[i / 2][i % 2]);
        pc_name name;
        pc_case_print(&parsed, &name);
        EXPECT_TEXT(name.text, triples[i / 2][1]);
        EXPECT_TEXT(parsed.path, triples[i / 2][2]);
    }
    EXPECT_CONTAINS(open_case("sort:n=1,input=@").text, "@ needs a path");
    EXPECT_CONTAINS(open_case("sort:input=keys.npy").text, "a file is written @keys.npy");
    char name[400] = "";
    pc_append(name, sizeof name, "sort:n=1,input=@a%300s", "b");
    EXPECT_CONTAINS(open_case(name).text, "use a shorter one");
}

Test(given, n_is_the_files_length_or_a_prefix) {
    write_file("k", "3 1 2");
    EXPECT_TEXT(arrays_of("sort:input=@k,val=u32").text, "3 1 2 / 0 1 2 / 1 2 3 / 1 2 0");
    EXPECT_TEXT(arrays_of("sort:input=@k,n=2").text, "3 1 / 1 3");
    EXPECT_CONTAINS(open_case("sort:input=@k,n=4").text, "k holds only 3 items");
    EXPECT_CONTAINS(open_case("sort:input=@gone").text, "cannot read gone");
    EXPECT_CONTAINS(open_case("sort:input=@gone,n=0").text, "cannot read gone");
}

Test(given, a_file_is_not_reshaped_and_patterns_make_the_other_arrays) {
    write_file("k", "4 4 7");
    EXPECT_TEXT(arrays_of("heads:input=@k,runs=none").text, "4 4 7 / 1 0 1");
    EXPECT_TEXT(arrays_of("select:input=@k,by=predicate").text, "4 4 7 / 7 / 1");
    EXPECT_TEXT(arrays_of("select:input=@k,keep=first").text, "4 4 7 / 1 0 0 / 4 / 1");
    EXPECT_TEXT(arrays_of("segreduce:type=f32,input=@k,segments=2").text, "4 4 7 / 0 2 / 2 3 / 8 7");
}

Test(given, a_folder_has_segments_and_indices_of_its_own) {
    shell("mkdir d; cd d; echo 9 8 7 6 5 4 | tee in_keys.txt >in_items.csv; echo 4 2 1 6 >in_begins.txt;"
          "echo 6 2 4 6 >in_ends.txt; echo 5 0 1 1 1 1 >in_indices.txt; echo x >out_keys.txt");
    EXPECT_TEXT(arrays_of("segsort:val=index16,input=@d").text,
                "9 8 7 6 5 4 / 0 0 1 2 0 1 / 4 2 1 6 / 6 2 4 6 / 0 6 7 8 4 5 / 0 2 1 0 1 0");
    EXPECT_TEXT(arrays_of("segreduce:n=3,input=@d").text, "9 8 7 / 2 1 / 2 3 / 0 15");
    EXPECT_TEXT(arrays_of("gather:n=2,input=@d").text, "9 8 / 1 0 / 8 9");
    const pc_call *call = &solve("segsort:input=@d", (pc_contract){0})->answer;
    cr_expect(call->segment_count == 4 && call->longest_segment == 3 && !call->contiguous &&
              call->row_length == 0);
}

Test(given, some_arrays_have_lengths_of_their_own) {
    shell("mkdir d; cd d; echo 1 5 9 >in_keys; echo 2 5 >in_second_keys; echo 7 8 >in_second_values;"
          "echo 5 0 6 9 10 >in_queries");
    EXPECT_TEXT(arrays_of("merge:val=u32,input=@d,first=none").text,
                "1 5 9 / 2 5 / 0 1 2 / 7 8 / 1 2 5 5 9 / 0 7 1 8 2");
    EXPECT_TEXT(arrays_of("merge:n=4,input=@d").text, "1 5 9 / 2 / 1 2 5 9");
    EXPECT_TEXT(arrays_of("merge:n=2,input=@d").text, "1 5 / / 1 5");
    EXPECT_TEXT(arrays_of("search:input=@d").text, "1 5 9 / 5 0 6 9 10 / 1 0 2 2 3");
    EXPECT_TEXT(arrays_of("search:n=1,input=@d").text, "1 / 5 0 6 9 10 / 1 0 1 1 1");
    EXPECT_CONTAINS(open_case("merge:n=6,input=@d").text, "d holds only 5 items");
    EXPECT_CONTAINS(open_case("merge:input=@d/in_keys").text,
                    "needs a folder with in_keys and in_second_keys");
}

static void expect_round_trip(const char *name, const char *folder) {
    const solved_case *solved = solve(name, (pc_contract){0});
    const pc_call call = solved->answer;
    const uint64_t input = pc_input_digest(&solved->shape, &call);
    const uint64_t output = pc_output_digest(&solved->shape, &(pc_contract){0}, &call, &call);
    shell("mkdir %s", folder);
    for (const pc_array *array = solved->shape.arrays; pc_is_input(&solved->shape, array); array++) {
        cr_assert(pc_write_npy(folder, pc_array_label(array).text, array->type, pc_array_in(&call, array),
                               array->length, NULL));
    }
    pc_name copy = {""};
    pc_append(copy.text, sizeof copy.text, "%s,input=@%s", name, folder);
    EXPECT_TEXT(open_case(copy.text).text, "");
    solved = solve(copy.text, (pc_contract){0});
    const pc_call *again = &solved->answer;
    cr_expect(solved->shape.from_file && pc_input_digest(&solved->shape, again) == input &&
                  pc_output_digest(&solved->shape, &(pc_contract){0}, again, again) == output &&
                  again->contiguous == call.contiguous && again->row_length == call.row_length &&
                  again->longest_segment == call.longest_segment,
              "%s", name);
}

Test(given, a_dump_is_read_back_to_the_bit) {
    static const char *const names[] = {
        "sort:key=u128,val=u16,n=70",
        "sort:n=0",
        "segsort:key=bf16,val=index32,n=900,segments=gaps",
        "segsort:n=900,segments=shuffled",
        "segsort:n=96,segments=rows-32",
        "scan:type=bf16,n=5000,init=9",
        "scan:type=f64,n=5000",
        "keyscan:key=f16,type=f16,n=900",
        "partition:n=70,ways=3,keep=bytes",
        "unique:val=u64,n=70",
        "segreduce:type=bf16,n=999,segments=with-empty",
        "gather:n=70",
        "merge:key=f16,val=u64,n=70,first=9,order=desc",
        "search:key=u128,n=70,queries=many,query-order=sorted",
    };
    for (size_t i = 0; i < PC_COUNT(names); i++) {
        expect_round_trip(names[i], pc_print_number(i).text);
    }
}

Test(given, data_without_a_right_answer_is_refused) {
    static const char *const triples[][3] = {
        {"gather:", "echo 0 3 1 >in_indices", "item 1 of in_indices, 3, is outside 0 to 2"},
        {"gather:", "echo -1 0 1 >in_indices", "is outside 0 to 2"},
        {"select:", "echo 1 1 >in_flags", "in_flags has 2 items where 3 are needed"},
        {"select:", "echo 1 1 1 >in_flag.txt", "did you mean 'in_flags'?"},
        {"select:", "cp in_items in_items.txt", "two files named in_items"},
        {"sort:", ":", "has no in_keys.npy"},
        {"segreduce:", "echo 0 >in_begins", "in_begins and in_ends go together"},
        {"segreduce:", "echo 0 >in_begins; echo 4 >in_ends",
         "segment 0, from 0 to 4, is no stretch of the 3 items"},
        {"segreduce:", "echo 2 >in_begins; echo 1 >in_ends", "from 2 to 1"},
        {"segreduce:", "echo 1 0 >in_begins; echo 3 2 >in_ends", "segments 1 and 0 overlap, at item 1"},
        {"segsort:val=index16,segments=one,", "seq 65537 >in_keys",
         "65537 keys, too many for positions in u16"},
        {"merge:", "cp in_items in_keys", "has no in_second_keys.npy"},
        {"merge:", "cp in_items in_keys; echo 4 6 5 >in_second_keys",
         "in_second_keys is not sorted as order=asc needs: item 2, 5, follows 6"},
        {"merge:order=desc,", "cp in_items in_keys; echo 4 >in_second_keys",
         "in_keys is not sorted as order=desc needs: item 1, 2, follows 1"},
        {"merge:val=u32,", "cp in_items in_keys; echo 4 >in_second_keys; cp in_items in_second_values",
         "in_second_values has 3 items where 1 are needed"},
        {"search:key=f32,", "echo 1 nan 2 >in_keys", "in_keys is not sorted"},
        {"search:key=f32,order=desc,", "echo 2 1 nan >in_keys", ""},
        {"search:query-order=sorted,", "cp in_items in_keys; echo 2 1 >in_queries",
         "in_queries is not sorted"},
        {"scan:with=checked,", ":", "takes no file"},
        {"scan:type=f32,", "echo 0.1 0.7 inf nan >in_items", ""},
        {"scan:type=f32,with=max,", "echo 0.1 inf nan >in_items", ""},
    };
    for (size_t i = 0; i < PC_COUNT(triples); i++) {
        shell("mkdir %zu; cd %zu; echo 1 2 3 >in_items; %s", i, i, triples[i][1]);
        pc_name name = {""};
        pc_append(name.text, sizeof name.text, "%sinput=@%zu", triples[i][0], i);
        const pc_error error = open_case(name.text);
        EXPECT_CONTAINS(error.text, triples[i][2]);
        cr_expect((error.text[0] == '\0') == (triples[i][2][0] == '\0'), "%s", error.text);
    }
}

Test(given, a_scan_is_compared_exactly_where_its_stretches_sum_exactly) {
    static const struct {
        const char *settings;
        const char *items;
        bool may_round;
    } rows[] = {
        {"type=f32", "0.1 0.7", true},

        {"type=f32", "16777215 1", false},
        {"type=f32,init=1", "16777215 1", true},
        {"type=f32", "16777215 -16777215 2", true},
        {"type=f32", "0.25 -1.5 1e3", false},
        {"type=f32", "1e-45", true},
        {"type=f16", "32768 32768", true},
        {"type=f32", "1 inf", true},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        shell("echo %s >%zu", rows[i].items, i);
        pc_name name = {""};
        pc_append(name.text, sizeof name.text, "scan:%s,input=@%zu", rows[i].settings, i);
        const solved_case *solved = solve(name.text, (pc_contract){0});
        cr_expect(pc_is_validated(&solved->shape, &solved->answer, &(pc_contract){0}) == rows[i].may_round,
                  "%s", rows[i].items);
    }
}

Test(given, the_digest_is_of_the_items) {
    shell("echo 1 2 >a; printf '0x1,\\r\\n2' >b; echo 2 1 >c");
    const uint64_t digest = solve("sort:input=@a", (pc_contract){0})->shape.file_digest;
    cr_expect(solve("sort:input=@b", (pc_contract){0})->shape.file_digest == digest);
    cr_expect(solve("sort:input=@c", (pc_contract){0})->shape.file_digest != digest);
}

Test(given, a_suite_names_files_from_its_own_folder) {
    shell("mkdir s; echo 1 2 3 >s/a.txt; echo 1 >b.txt");
    write_file("s/mine.yaml", "version: 1\ncases: ['scan:input=@a.txt']\n"
                              "groups: [{op: sort, product: {input: ['@a.txt', '@../b.txt']}}]\n");
    pc_suite suite = {0};
    pc_error error = {""};
    cr_assert(pc_suite_load(&suite, "s/mine.yaml", pc_grammars, &error), "%s", error.text);
    pc_walk walk = {.suite = &suite};
    pc_case next;
    pc_name name;
    pc_name names = {""};
    while (pc_walk_next(&walk, &next, &name)) {
        pc_append(names.text, sizeof names.text, "%s ", name.text);
    }
    EXPECT_TEXT(names.text, "scan:n=3,input=@s/a.txt sort:n=3,input=@s/a.txt sort:n=1,input=@s/../b.txt ");
    pc_walk_free(&walk);
    pc_suite_free(&suite);
}

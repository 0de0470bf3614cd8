/* Structs and computed iterators: who gets them, and that their faults are caught by either method. */
#include "tests/support.h"

TestSuite(generic, .init = enter_scratch, .fini = leave_scratch);

#define SUBJECT " --modules " MODULES "/generic --subject generic/"
#define ON_SIM "primcheck run --out out --backend sim --device 0" SUBJECT
#define ON_MOCK "primcheck run --out out --backend cuda --verify device --modules " MODULES "/mock" SUBJECT

/* The cases of smoke that have a struct or an iterator. */
static void write_generic_suite(void) {
    EXPECT_EXIT(0, "(echo 'version: 1'; echo 'cases:'; primcheck list cases --suite smoke |"
                   " grep -E 'struct|iterator' | sed 's/^/  - /') >suite.yaml");
}

Test(generic, the_host_and_the_device_pass_a_right_subject_with_the_same_digests) {
    write_generic_suite();
    static const char *const ways[] = {ON_SIM, ON_MOCK};
    for (size_t i = 0; i < PC_COUNT(ways); i++) {
        EXPECT_EXIT(0, "%sright --suite suite.yaml", ways[i]);
        cr_expect(count_results("\"status\":\"pass\"") >= 20, "%s", printed());
        EXPECT_EXIT(0, "grep -o '\"digest\":\"[0-9a-f]*' out/results.jsonl | sort >%zu && test -s %zu", i, i);
    }
    EXPECT_EXIT(0, "cmp 0 1");
}

Test(generic, smoke_catches_each_fault_on_the_host_and_on_the_device) {
    static const char *const rows[][3] = {
        {"first-8", "sort", "reference"},
        {"first-8", "select", "reference"},
        {"first-16", "select", "reference"},
        {"whole-vectors", "select", "reference"},
        {"rounded-stride", "select", "reference"},
        {"torn", "select", "reference"},
        {"adds-number-alone", "scan", "reference"},
        {"compares-low-half", "sort", "reference"},
        {"leaves-rest-of-values", "sort", "reference"},
        {"iterator-as-pointer", "select", "reference"},
        {"past-count", "select", "bounds"},
        {"changes-input", "select", "input"},
    };
    write_generic_suite();
    for (size_t i = 0; i < 2 * PC_COUNT(rows); i++) {
        const char *const *row = rows[i / 2];
        EXPECT_EXIT(1, "FAULT=%s %sright --suite suite.yaml --op %s --fail-fast", row[0],
                    i % 2 == 0 ? ON_SIM : ON_MOCK, row[1]);
        EXPECT_EXIT(0, "grep '\"check\":\"%s\"' out/results.jsonl", row[2]);
    }
}

Test(generic, a_report_names_the_first_damaged_byte_and_the_array_that_was_overrun) {
    EXPECT_EXIT(1, "FAULT=first-16 " ON_SIM "right --case sort:val=struct24,n=3,input=sorted");
    EXPECT_CONTAINS(printed(), "(#1(damaged from byte 16: ");
    static const char *const ways[] = {ON_SIM, "MOCK_NO_MOATS=1 " ON_MOCK};
    for (size_t i = 0; i < PC_COUNT(ways); i++) {
        EXPECT_EXIT(1, "FAULT=past-end %sright --case select:type=struct776,n=9", ways[i]);
        EXPECT_CONTAINS(printed(), "wrote past the end: items_out[11] of 9");
    }
}

Test(generic, a_subject_that_does_not_ask_sees_no_struct_and_gets_no_stand_in) {
    write_file("suite.yaml", "version: 1\nstand-ins: true\ngroups:\n"
                             "  - {op: sort, product: {n: 9, key: [u32, struct12], val: [none, struct24]}}\n"
                             "  - {op: [scan, select], product: {n: 8, type: u32}}\n"
                             "  - {op: [scan, select], product: {n: 10, type: struct776}}\n"
                             "  - {op: select, product: {n: 11, through: iterator}}\n");
    EXPECT_EXIT(0, ON_SIM "old --suite suite.yaml");
    cr_expect(count_results("\"status\":\"pass\"") == 3 && count_results("allows_structs") == 5 &&
              count_results("allows_iterator") == 1);
    EXPECT_EXIT(0, ON_SIM "no-accept --suite suite.yaml");
    cr_expect(count_results("\"status\":\"pass\"") == 1 && count_results("\"status\":\"skip\"") == 2);
}

Test(generic, a_stand_in_keeps_the_structs_and_the_iterator) {
    write_file("suite.yaml", "version: 1\nstand-ins: true\ngroups:\n"
                             "  - {op: sort, product: {n: 9, key: [u8, struct12, struct24], order: desc}}\n"
                             "  - {op: sort, product: {n: 10, through: iterator}}\n");
    EXPECT_EXIT(0, ON_SIM "one-struct --suite suite.yaml");
    cr_expect(count_results("\"status\":\"pass\"") == 2);
    cr_expect(count_results("\"sort:n=9,count=i32\"") == 1);
    cr_expect(count_results("\"sort:key=struct24,val=u32,n=9,count=i32\"") == 1);
}

Test(generic, a_subject_that_takes_only_structs_gets_them_for_other_cases) {
    write_file("suite.yaml", "version: 1\nstand-ins: true\ngroups: [{op: select, product: {n: 9}}]\n");
    EXPECT_EXIT(0, ON_SIM "structs-alone --suite suite.yaml");
    cr_expect(count_results("\"select:type=struct12,n=9\"") == 1);
}

Test(generic, what_makes_no_sense_is_refused_with_its_cause) {
    static const char *const rows[][2] = {
        {"segreduce:type=struct12,n=9", "segreduce takes no structs"},
        {"topk:val=struct24,n=9", "topk takes no structs"},
        {"histogram:type=struct24,n=9", "histogram takes no structs"},
        {"scan:type=struct24,n=9,with=affine", "needs an unsigned type"},
        {"scan:type=struct12,out=u64,n=9", "out must be wider"},
        {"scan:out=struct12,n=9", "unknown value 'struct12'"},
        {"sort:key=struct24,n=9,bits=60-70", "within 0-64"},
        {"scan:n=9,inplace=yes,through=iterator", "needs inplace=no"},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        EXPECT_EXIT(2, "primcheck dump %s --out dumped", rows[i][0]);
        EXPECT_CONTAINS(printed(), rows[i][1]);
    }
}

Test(generic, dumped_structs_are_read_back_and_shrunk) {
    EXPECT_EXIT(0, "primcheck dump sort:key=struct12,val=struct776,values=mixed,n=40 --out first");
    EXPECT_EXIT(0, "primcheck dump sort:key=struct12,val=struct776,input=@first --out second");
    EXPECT_EXIT(
        0, "cmp first/out_keys.npy second/out_keys.npy && cmp first/out_values.npy second/out_values.npy");
    EXPECT_EXIT(2, "primcheck dump sort:key=struct24,input=@first/in_keys.npy --out third");
    EXPECT_CONTAINS(printed(), "give key=struct12");
    EXPECT_EXIT(0, "FAULT=compares-low-half primcheck shrink --out out --backend sim" SUBJECT
                   "right --case sort:key=struct12,input=@first/in_keys.npy");
    EXPECT_CONTAINS(printed(), "sort:key=struct12,n=2,");
}

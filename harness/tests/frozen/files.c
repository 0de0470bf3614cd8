/* The files that users keep. */
#include "tests/frozen/samples.h"

TestSuite(files, .init = enter_samples, .fini = leave_scratch);

Test(files, no_sample_has_changed) {
    EXPECT_EXIT(0, "cd " SAMPLES " && find . -type f ! -name SHA256SUMS | LC_ALL=C sort | xargs sha256sum | "
                   "diff SHA256SUMS -");
}

Test(files, a_suite_has_the_same_cases_and_stand_ins) {
    EXPECT_EXIT(0, "primcheck list cases --suite suite.yaml | diff suite.cases -");
    EXPECT_EXIT(0, RUN "--device 0 --suite suite.yaml --golden golden --subject frozen/strict --out out");
    EXPECT_CONTAINS(printed(), "64 pass, 46 skip");
    EXPECT_EXIT(0, "primcheck compare results/suite out");
    EXPECT_CONTAINS(printed(), "PASSED: 64 passing as before\n");
}

Test(files, golden_files_agree) {
    EXPECT_EXIT(0, "primcheck golden check --suite suite.yaml --golden golden");
    EXPECT_CONTAINS(printed(), "87 entries agree, 0 differ, 0 are new");
    /* The built-in suite has more cases by now. Their entries are added, and no older line changes. */
    EXPECT_EXIT(0, "cp -rL golden grown && primcheck golden update --suite examples --golden grown >log && "
                   "tail -n 1 log");
    EXPECT_CONTAINS(printed(), "93 entries agree, 0 differ");
    EXPECT_EXIT(0, "primcheck golden check --suite examples --golden grown");
    EXPECT_EXIT(0, "grep -cFxf grown/examples.txt golden/examples.txt");
    EXPECT_TEXT(printed(), "94\n");
}

Test(files, known_issues_excuse_the_same_failures) {
    EXPECT_EXIT(1, RUN "--device 0 --subject frozen/undeclared --known known.yaml --out out --case sort:n=1 "
                       "--case sort:n=2 --case sort:val=u32,n=40,input=few-distinct --case gather:n=40");
    EXPECT_CONTAINS(printed(), "1 pass, 1 fail, 1 known, 1 fixed");
    cr_expect(count_results("sort:n=1\",\"backend\":\"sim\",\"device\":0,\"status\":\"fixed\"") == 1);
    cr_expect(count_results("gather:n=40\",\"backend\":\"sim\",\"device\":0,\"status\":\"fail\"") == 1);
    cr_expect(count_results("Equal keys come out in reverse.") == 1);
    cr_expect(count_results("https://example.org/faults/1") == 1);
}

#define KERNEL                                                                                               \
    "primcheck run --backend sim --device 0 --sim-rules spec --modules " KERNEL_MODULES                      \
    " --case gather:n=40 --out out "

Test(files, a_suppression_silences_the_same_line) {
    EXPECT_EXIT(1, KERNEL);
    cr_expect(count_results("\"check\":\"uninit\"") == 1 && count_results("kernel.cu:7") == 1);
    EXPECT_EXIT(0, KERNEL "--suppress suppressions.yaml");
    cr_expect(count_results("\"status\":\"pass\"") == 1);
}

Test(files, data_files_have_the_same_items) {
    EXPECT_EXIT(0, "primcheck dump sort:key=f32,input=@data/keys.npy --out d >log && "
                   "tail -c 24 d/in_keys.npy | od -An -w24 -tx4");
    EXPECT_TEXT(printed(), " 3fc00000 80000000 7f800000 3dcccccd c1400000 437f0000\n");
    EXPECT_EXIT(0, RUN "--device 0 --subject frozen/strict --out out "
                       "$(printf -- '--case sort:key=f32,input=@%%s ' data/keys*)");
    cr_expect(count_results("\"digest\":\"f8c97858f47c78b4\",\"file_digest\":\"7268bc8eefe91086\"") == 6);
    EXPECT_EXIT(0, "primcheck dump segsort:val=u32,input=@data/segments --out d >log && "
                   "tail -qc 24 d/out_keys.npy d/out_values.npy | od -An -w48 -tu4 | tr -s ' '");
    EXPECT_TEXT(printed(), " 3 7 9 0 1 5 20 30 10 0 60 50\n");
}

#define BISECT "primcheck bisect --backend sim --subject frozen/undeclared --case gather:n=40 a b"
#define TWO_BUILDS "mkdir a b && cp modules/*.so build.json a && cp a/* b && "

Test(files, bisect_reads_the_record_of_a_build) {
    EXPECT_EXIT(1, TWO_BUILDS BISECT);
    EXPECT_CONTAINS(printed(), "a  (cc 12, Frozen 1.2.3, -O3)");
}

#define RAISE(file) "sed -i -E 's/^(version:|primcheck-golden) 1/\\1 2/' " file " && "

Test(files, a_newer_version_is_refused) {
    static const char *const rows[][3] = {
        {RAISE("suite.yaml") "primcheck list cases --suite suite.yaml", "suite.yaml", "version is 2"},
        {RAISE("known.yaml") RUN "--known known.yaml", "known.yaml", "version is 2"},
        {RAISE("suppressions.yaml") RUN "--suppress suppressions.yaml", "suppressions.yaml", "version is 2"},
        {RAISE("golden/digests.txt") RUN "--golden golden", "digests.txt", "version is 2"},
        {"sed -i '1s/NUMPY./NUMPY\\x04/' data/keys-v3.npy && " RUN
         "--case sort:key=f32,input=@data/keys-v3.npy",
         "keys-v3.npy", "version is 4"},
        {"sed -i 's/: 1,/: 2,/' build.json && " TWO_BUILDS BISECT, "a/build.json", "not version 1"},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        EXPECT_EXIT(2, "%s", rows[i][0]);
        EXPECT_CONTAINS(printed(), rows[i][1]);
        EXPECT_CONTAINS(printed(), rows[i][2]);
    }
}

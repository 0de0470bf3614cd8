/* A run's identity covers the libraries that its workers load, and whatever else decides what runs. */
#include "tests/support.h"

#include <stdlib.h>

#define INSTALL(release, folder)                                                                             \
    "mkdir -p " folder " && cp --remove-destination " MODULES "/heads-" #release "/libheads.so " folder
#define OPTIONS "--backend sim --device 0 --suite suite.yaml --modules " MODULES
#define LINKS "primcheck run " OPTIONS "/links "
#define OPENS "primcheck run " OPTIONS "/opens "

static void set_up(void) {
    enter_scratch();
    write_file("suite.yaml", "version: 1\ngroups: [{op: heads, product: {n: 1..30}}]");
    EXPECT_EXIT(0, INSTALL(1, "lib") " && " INSTALL(1, "copy") " && " INSTALL(2, "other"));
    setenv("LD_LIBRARY_PATH", "lib", 1);
    /* ASan wants to be the first library. */
    setenv("ASAN_OPTIONS", "verify_asan_link_order=0", 1);
}

TestSuite(libraries, .init = set_up, .fini = leave_scratch);

static void expect_refusal(const char *command) {
    EXPECT_EXIT(2, "%s", command);
    EXPECT_CONTAINS(printed(), "other libraries (libheads.so differs)");
}

Test(libraries, a_rebuilt_library_is_not_resumed_and_a_moved_one_is) {
    EXPECT_EXIT(0, LINKS "--out out");
    EXPECT_EXIT(0, "LD_LIBRARY_PATH=copy " LINKS "--out out --resume");
    expect_refusal(INSTALL(2, "lib") " && " LINKS "--out out --resume");
}

Test(libraries, nor_is_one_that_a_subject_opens_and_closes) {
    EXPECT_EXIT(0, OPENS "--out out");
    EXPECT_EXIT(0, OPENS "--out out --resume");
    expect_refusal("LD_LIBRARY_PATH=other " OPENS "--out out --resume");
    expect_refusal(INSTALL(2, "lib") " && " OPENS "--out out --resume");
}

Test(libraries, a_killed_run_has_named_what_it_opened) {
    EXPECT_EXIT(137,
                "MIDWAY='sleep 0.3; kill -KILL $(cat pid)' sh -c 'echo $$ >pid; exec " OPENS "--out out'");
    expect_refusal(INSTALL(2, "lib") " && " OPENS "--out out --resume");
}

Test(libraries, a_preloaded_library_counts) {
    EXPECT_EXIT(0, "primcheck run --out out --backend sim --modules " MODULES
                   "/wrong --subject right/sort --case sort:n=9");
    expect_refusal("LD_PRELOAD=lib/libheads.so primcheck run --out out --backend sim --modules " MODULES
                   "/wrong --subject right/sort --case sort:n=9 --resume");
}

Test(libraries, one_that_is_rebuilt_during_a_run_ends_it) {
    EXPECT_EXIT(3, "MIDWAY='" INSTALL(2, "lib") "' " OPENS "--out out");
    EXPECT_CONTAINS(printed(), "libheads.so is not the library that the run began with");
    cr_expect(count_results("\"pass\"") == 5);
    EXPECT_EXIT(3, "MIDWAY='" INSTALL(1, "lib") "' " LINKS "--out out");
    EXPECT_CONTAINS(printed(), "libheads.so is not the library that the run began with");
}

Test(libraries, shards_merge_from_copies_and_not_from_other_builds) {
    static const char *const runs[] = {LINKS, OPENS};
    for (size_t i = 0; i < PC_COUNT(runs); i++) {
        EXPECT_EXIT(0, "%s --shard 1/2 --out a && LD_LIBRARY_PATH=copy %s --shard 2/2 --out b", runs[i],
                    runs[i]);
        EXPECT_EXIT(0, "primcheck merge a b --out out");
        EXPECT_EXIT(0, "LD_LIBRARY_PATH=other %s --shard 2/2 --out b", runs[i]);
        expect_refusal("primcheck merge a b --out out");
    }
}

Test(libraries, a_library_that_the_first_shard_never_loaded_must_be_alike_in_the_others) {
    EXPECT_EXIT(0, OPENS "--shard 1/3 --out a && " OPENS "--shard 2/3 --out b && LD_LIBRARY_PATH=other " OPENS
                         "--shard 3/3 --out c");
    json_t *first = json_load_file("a/run.json", 0, NULL);
    json_t *libraries = json_object_get(json_object_get(first, "identity"), "libraries");
    json_array_remove(libraries, json_array_size(libraries) - 1);
    json_dump_file(first, "a/run.json", 0);
    json_decref(first);
    EXPECT_LACKS(read_file("a/run.json"), "libheads.so");
    expect_refusal("primcheck merge a b c --out out");
}

Test(libraries, a_qualification_is_not_resumed_with_another) {
    static const char qualify[] =
        "primcheck qualify --backend sim --out q --budget 100ms --subject 'acme/*' --modules " MODULES
        "/opens";
    shell("%s", qualify);
    EXPECT_CONTAINS(read_file("q/smoke/run.json"), "libheads.so");
    EXPECT_EXIT(2, INSTALL(2, "lib") " && %s --resume", qualify);
    EXPECT_CONTAINS(printed(), "libheads.so differs");
}

Test(libraries, the_drivers_settings_and_the_golden_files_count_too) {
    EXPECT_EXIT(0, "cp -r " SOURCE_DIR "/golden . && " LINKS "--out out --golden golden");
    EXPECT_EXIT(2, "CUDA_FORCE_PTX_JIT=1 " LINKS "--out out --golden golden --resume");
    EXPECT_CONTAINS(printed(), "CUDA_FORCE_PTX_JIT");
    EXPECT_EXIT(2, "sed -i '/^sort:/{s/0$/1/}' golden/digests.txt && " LINKS
                   "--out out --golden golden --resume");
    EXPECT_CONTAINS(printed(), "other golden files");
}

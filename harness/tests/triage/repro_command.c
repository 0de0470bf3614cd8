#include "tests/support.h"

TestSuite(repro_command, .init = enter_scratch, .fini = leave_scratch);

#define ON_SIM "primcheck repro --backend sim --modules " MODULES "/impostor "
#define ON_MOCK "primcheck repro --modules " MODULES "/impostor --modules " MODULES "/mock "

Test(repro_command, says_what_it_saw_and_how_to_build) {
    EXPECT_EXIT(0, ON_MOCK "--subject 'cub/rad*' --case sort:n=5 --jit --repeat 3");
    EXPECT_CONTAINS(printed(), "cub/radix fails the case on cuda:0");
    EXPECT_CONTAINS(printed(), "Wrote primcheck-repro/repro.cu\n");
    const char *text = read_file("primcheck-repro/repro.cu");
    EXPECT_CONTAINS(text, "//     nvcc -std=c++17 -G ");
    EXPECT_CONTAINS(text, " -O2 -arch=sm_00 repro.cu -o repro && CUDA_FORCE_PTX_JIT=1 ./repro\n");
    EXPECT_CONTAINS(text, "// It failed on Mock (sm_00), with the status `fail` and the check `error`:\n");
    EXPECT_CONTAINS(text, "9.8.7");
    EXPECT_CONTAINS(text, "//     driver     1.0\n");
    EXPECT_CONTAINS(text, "goes on for 20 seconds");
    EXPECT_CONTAINS(text, "cub::DeviceRadixSort::SortKeys(");

    EXPECT_EXIT(0, ON_SIM "--device 0 --subject rocprim/radix --case sort:n=0 --out a/b");
    EXPECT_CONTAINS(printed(), "rocprim/radix passes the case on sim:0, so no failure was seen.");
    EXPECT_CONTAINS(read_file("a/b/repro.hip"),
                    "//     hipcc -std=gnu++17 -O2 repro.hip -o repro && ./repro\n");
}

Test(repro_command, needs_no_device) {
    EXPECT_EXIT(0, "MOCK_DEVICES=0 " ON_MOCK "--backend cuda --subject cub/radix --case sort:n=2^33");
    EXPECT_CONTAINS(printed(), "The failure of cub/radix could not be seen here:\n    no device");
    EXPECT_CONTAINS(printed(), "-arch=native");
    EXPECT_CONTAINS(read_file("primcheck-repro/repro.cu"),
                    "// The failure was not seen when this was written");
    EXPECT_EXIT(0, ON_SIM "--subject rocprim/radix --case sort:n=2^33");
    EXPECT_CONTAINS(printed(), "could not be seen here");
}

Test(repro_command, other_subjects_get_data_and_a_command) {
    EXPECT_EXIT(0, "mkdir \"it's\" && cd \"it's\" && " ON_SIM
                   "--subject acme/sort --case sort:val=u16,n=5 --repeat 2 --out ../r");
    EXPECT_EXIT(
        0, "primcheck dump sort:val=u16,n=5 --out d && cp r/repro.sh d && diff -r -x '.primcheck-*' d r");
    EXPECT_EXIT(1, "cd r && sh repro.sh --out ../out");
    EXPECT_CONTAINS(printed(), "FAIL  acme/sort on sim:");
    cr_expect(count_results("sort:val=u16,n=5") == 1);
    EXPECT_EXIT(0, ON_SIM "--subject acme/sort --case sort:n=2^40 --out huge");
    EXPECT_CONTAINS(printed(), "There are no data files");
}

Test(repro_command, so_do_sequences_and_refused_allocations) {
    static const char *const settings[] = {"calls=3", "refuse=1"};
    for (size_t i = 0; i < PC_COUNT(settings); i++) {
        EXPECT_EXIT(0, ON_MOCK "--subject cub/radix --case sort:n=5,%s --out r", settings[i]);
        EXPECT_LACKS(printed(), "repro.cu");
        EXPECT_CONTAINS(read_file("r/repro.sh"), settings[i]);
    }
}

Test(repro_command, a_rare_failure_is_found_and_repeated) {
    EXPECT_EXIT(0, "primcheck repro --backend sim --device 1 --modules " MODULES
                   "/shrinkable --subject size/sometimes --case scan:type=i32,n=513");
    EXPECT_CONTAINS(printed(), "size/sometimes fails the case on sim:1");
    EXPECT_CONTAINS(read_file("primcheck-repro/repro.sh"), " --device 1 --repeat 100 ");
    EXPECT_EXIT(1, "sh primcheck-repro/repro.sh");
}

Test(repro_command, the_script_keeps_to_the_device_that_was_asked_for) {
    EXPECT_EXIT(0, "primcheck repro --backend sim --device 1 --modules " MODULES
                   "/shrinkable --subject size/past-tiles --case scan:type=i32,n=9");
    EXPECT_CONTAINS(read_file("primcheck-repro/repro.sh"), " run --backend sim --device 1 --modules ");
}

Test(repro_command, files_of_an_earlier_reproducer_are_removed_unless_they_were_edited) {
    EXPECT_EXIT(0, ON_SIM "--subject acme/sort --case sort:val=u16,n=5 --out r");
    EXPECT_LACKS(printed(), "there before");
    EXPECT_EXIT(0, "echo >>r/out_values.npy && " ON_SIM "--subject acme/sort --case sort:n=5 --out r");
    EXPECT_CONTAINS(printed(), "r/out_values.npy was there before, and is no part of this output\n");
    EXPECT_LACKS(printed(), "keys.npy was there before");
    EXPECT_EXIT(0, "test ! -e r/in_values.npy && test -e r/out_values.npy && test -e r/in_keys.npy");
    EXPECT_EXIT(0,
                "primcheck dump sort:val=u16,n=5 --out d && primcheck dump scan:n=9 --out d && ls d >list");
    EXPECT_TEXT(read_file("list"), "in_items.npy\nout_items.npy\n");
}

Test(repro_command, text_from_modules_stays_text) {
    EXPECT_EXIT(0, ON_MOCK "--subject cub/radix --case sort:n=5 --out .");
    EXPECT_EXIT(0,
                "sed '/^#include <cub/,$d' repro.cu >banner.cpp && grep -c escaped banner.cpp && "
                "c++ -std=c++14 -trigraphs -Wcomment -Werror -E -P -undef banner.cpp >code && ! grep . code");
    EXPECT_EXIT(1, "sed -n '/^#include <cub/,$p' repro.cu | grep escaped");
    EXPECT_EXIT(0, "nvcc() { printf '<%%s>' \"$@\"; } && eval \"$(sed -n 's|^//     \\(nvcc .*\\) && "
                   ".*|\\1|p' repro.cu)\"");
    EXPECT_CONTAINS(printed(), "<-G><-DA=$(touch${IFS}escaped)'x><-O2>");
    EXPECT_EXIT(1, ON_SIM "--subject acme/sort --case sort:n=5 --out . && sh repro.sh");
    EXPECT_EXIT(1, "test -e escaped");
}

Test(repro_command, spares_the_users_file) {
    EXPECT_EXIT(0, "primcheck dump sort:n=900 --out data && cp -r data copy");
    EXPECT_EXIT(2, ON_SIM "--subject rocprim/radix --case sort:n=800,input=@data/in_keys.npy --out data");
    EXPECT_CONTAINS(printed(), "could replace the input");
    EXPECT_EXIT(2, ON_SIM "--subject acme/sort --case sort:n=800,input=@data --out data/.");
    EXPECT_EXIT(0, "diff -r data copy");
    EXPECT_EXIT(
        0, ON_SIM
        "--subject rocprim/radix --case sort:input=@data --out r && cmp r/in_keys.npy data/in_keys.npy");
    EXPECT_CONTAINS(printed(), "Wrote r/repro.hip\nWrote r/in_keys.npy\n");
}

static void expect_refusal(const char *arguments, const char *message) {
    EXPECT_EXIT(2, ON_MOCK "%s", arguments);
    EXPECT_CONTAINS(printed(), message);
    EXPECT_EXIT(1, "test -e primcheck-repro");
}

Test(repro_command, refusals) {
    expect_refusal("--case sort:n=5", "needs one --subject and one --case");
    expect_refusal("--subject cub/radix --case sort:n=5 --case sort:n=6",
                   "needs one --subject and one --case");
    expect_refusal("--subject cub/radix --case sort:m=5", "'m'");
    expect_refusal("--subject cub/radxi --case sort:n=5", "did you mean 'cub/radix'");
    expect_refusal("--subject cub/merge --case sort:n=5", "no module here holds cub/merge");
    expect_refusal("--subject '*/radix' --case sort:n=5", "matches both cub/radix and rocprim/radix");
    expect_refusal("--subject cub/radix --case scan:n=5", "does scan");
    expect_refusal("--subject cub/radix --case sort:key=u8,n=5", "cub/radix: it declines the case: no bytes");
    expect_refusal("--subject cub/radix --case sort:n=5,inplace=yes", "does not allow work in place");
    expect_refusal("--subject cub/radix --case sort:key=u64,n=5", "crashed or hung");
    expect_refusal("--subject cub/radix --case sort:key=f32,n=99,input=float-specials",
                   "outside its contract");
    write_file("file", "");
    expect_refusal("--subject cub/radix --case sort:n=5 --out file/below", "cannot make the folder");
}

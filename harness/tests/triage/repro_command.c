#include "tests/support.h"

TestSuite(repro_command, .init = enter_scratch, .fini = leave_scratch);

#define ON_SIM "primcheck repro --backend sim --modules " MODULES "/impostor "
#define ON_MOCK "primcheck repro --modules " MODULES "/impostor --modules " MODULES "/mock "

Test(repro_command, says_what_it_saw_and_how_to_build) {
    EXPECT_EXIT(0, ON_MOCK "--subject 'cub/rad*' --case sort:n=5 --jit --repeat 3 --no-shrink");
    EXPECT_CONTAINS(printed(), "cub/radix fails the case on cuda:0");
    EXPECT_CONTAINS(printed(), "Wrote primcheck-repro/repro.cu\n");
    const char *text = read_file("primcheck-repro/repro.cu");
    EXPECT_CONTAINS(text, "\n// nvcc -std=c++17 -G ");
    EXPECT_CONTAINS(text, " -O2 -arch=sm_00 repro.cu -o repro && CUDA_FORCE_PTX_JIT=1 ./repro\n");
    EXPECT_CONTAINS(text, "// It fails the check `error` on Mock (sm_00):\n");
    EXPECT_CONTAINS(text, "9.8.7");
    EXPECT_CONTAINS(text, "tries for 20 seconds");
    EXPECT_CONTAINS(text, "cub::DeviceRadixSort::SortKeys(");
    text = read_file("primcheck-repro/bug-report.md");
    EXPECT_CONTAINS(text, ": `cub::DeviceRadixSort::SortKeys` ends with an error for n = 5\n");
    EXPECT_CONTAINS(text, "\n## Expected\n\nThe call succeeds.\n");
    EXPECT_CONTAINS(text, "\n    driver     1.0\n");
    EXPECT_CONTAINS(text, "\n    nvcc -std=c++17 -G ");
    EXPECT_CONTAINS(text, "\nint main(");
    EXPECT_LACKS(text, "## Releases");

    EXPECT_EXIT(0, ON_SIM "--device 0 --subject rocprim/radix --case sort:n=0 --out a/b");
    EXPECT_CONTAINS(printed(), "rocprim/radix passes the case on sim:0, so no failure was seen.");
    EXPECT_CONTAINS(read_file("a/b/repro.hip"), "// hipcc -std=gnu++17 -O2 repro.hip -o repro && ./repro\n");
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

Test(repro_command, shrinks_first_unless_told_not_to) {
    EXPECT_EXIT(0, ON_MOCK "--subject cub/radix --case sort:n=5000,input=organ-pipe,shift=3");
    EXPECT_CONTAINS(printed(), "The case is now sort:n=1,input=all-zero\n");
    EXPECT_CONTAINS(read_file("primcheck-repro/repro.cu"), "constexpr int64_t n = 1;");
    EXPECT_CONTAINS(read_file("primcheck-repro/bug-report.md"),
                    "shrunk from:\n\n    sort:n=5000,input=organ-pipe,shift=3\n");
    EXPECT_EXIT(0, ON_MOCK "--subject cub/radix --case sort:n=5000,input=organ-pipe,shift=3 --no-shrink");
    EXPECT_LACKS(printed(), "shrink");
    EXPECT_CONTAINS(read_file("primcheck-repro/repro.cu"), "constexpr int64_t n = 5000;");
    EXPECT_EXIT(0, "ls primcheck-repro >list && ! ls -A primcheck-repro | grep shrinking");
    EXPECT_TEXT(read_file("list"), "bug-report.md\nin_keys.npy\nrepro.cu\n");
}

Test(repro_command, the_bug_report_has_a_bisection_of_the_same_subject) {
    write_file("found",
               "primcheck: read ages.txt\ncub/radix on cuda  sort:n=9,input=@patients/ages.txt,shift=1\n\n"
               "Broken in /home/ann/m/2 (nvcc 13, CUB 3.1.0)\n");
    EXPECT_EXIT(0, ON_MOCK "--subject cub/radix --case sort:n=5 --bisection found");
    EXPECT_CONTAINS(read_file("primcheck-repro/bug-report.md"),
                    "found:\n\n    cub/radix on cuda  sort:n=9,input=@.,shift=1\n\n"
                    "    Broken in ~/m/2 (nvcc 13, CUB 3.1.0)\n");
    EXPECT_EXIT(2, ON_MOCK "--subject rocprim/radix --case sort:n=5 --bisection found");
    EXPECT_CONTAINS(printed(), "it is not what `primcheck bisect` prints for rocprim/radix");
}

Test(repro_command, other_subjects_get_data_and_a_command) {
    EXPECT_EXIT(0, "mkdir \"it's\" && cd \"it's\" && " ON_SIM
                   "--subject acme/sort --case sort:val=u16,n=5 --repeat 2 --no-shrink --out ../r");
    EXPECT_LACKS(printed(), "did not fail");
    EXPECT_EXIT(0, "primcheck dump sort:val=u16,n=5 --out d && cp r/repro.sh r/bug-report.md d && "
                   "diff -r -x '.primcheck-*' -x primcheck-copy d r");
    EXPECT_EXIT(1, "cd r && sh repro.sh --out ../out");
    EXPECT_CONTAINS(printed(), "FAIL  acme/sort on sim:");
    cr_expect(count_results("sort:val=u16,n=5") == 1);
    EXPECT_EXIT(0, ON_SIM "--subject acme/sort --case sort:n=2^40 --out huge");
    EXPECT_CONTAINS(printed(), "There are no data files");
}

Test(repro_command, a_users_folder_works_without_anything_that_it_was_made_from) {
    write_file("library.c", "const char *complaint(void) { return \"out of cheese\"; }\n");
    write_file("subject.c", "#include <primcheck/module.h>\nconst char *complaint(void);\n"
                            "static const char *run(const pc_call *call) { return complaint(); }\n"
                            "PC_SUBJECT(.name = \"acme/heads\", .ops = PC_HEADS, .run = run);\n"
                            "PC_MODULE(\"sim\", 0, \"cc\", \"-I/home/ann/include\", NULL)\n");
    write_file("mine.yaml", "version: 1\nsuppressions: [{check: race, file: a.cu, line: 1, reason: none}]\n");
    EXPECT_EXIT(
        0, "mkdir -p ann/m && mv library.c subject.c mine.yaml ann && cd ann && export HOME=$PWD && "
           "cc -g -shared -fPIC library.c -o libmine.so && cc -g -shared -fPIC -I " SOURCE_DIR
           "/harness/include subject.c -L. -lmine -Wl,-rpath,$PWD -o m/acme.sim.so && echo 3 3 4 >k.txt && "
           "primcheck repro --backend sim --modules m --suppress mine.yaml --subject acme/heads "
           "--case heads:input=@k.txt --out ../r");
    EXPECT_LACKS(printed(), "did not fail");
    EXPECT_EXIT(
        0, "grep -qa \"$PWD/ann\" ann/m/acme.sim.so && ! grep -ra -e \"$PWD/ann\" -e /home/ann -e k.txt r");
    EXPECT_EXIT(1, "rm -r ann && mv r moved && chmod -R a-x+X moved && PATH=/usr/bin:/bin TMPDIR=$PWD sh "
                   "moved/repro.sh");
    EXPECT_CONTAINS(printed(), "out of cheese");

    /* Another subject's folder takes its place. */
    EXPECT_EXIT(0, ON_SIM
                "--subject acme/sort --case sort:n=5 --out moved && ls moved/*/lib moved/*/lib/*/ >list");
    EXPECT_LACKS(read_file("list"), "acme");
    EXPECT_LACKS(read_file("list"), "mine");
}

Test(repro_command, so_do_sequences_and_refused_allocations) {
    static const char *const settings[] = {"calls=3", "refuse=1"};
    for (size_t i = 0; i < PC_COUNT(settings); i++) {
        EXPECT_EXIT(0, ON_MOCK "--subject cub/radix --case sort:n=5,%s --no-shrink --out r", settings[i]);
        EXPECT_CONTAINS(printed(), "There is no standalone program, since a program makes just one call");
        EXPECT_LACKS(printed(), "repro.cu");
        EXPECT_CONTAINS(read_file("r/repro.sh"), settings[i]);
    }
}

Test(repro_command, a_rare_failure_is_found_and_repeated) {
    EXPECT_EXIT(0, "primcheck repro --backend sim --device 1 --modules " MODULES
                   "/shrinkable --subject size/sometimes --case scan:type=i32,n=513 --no-shrink");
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
    EXPECT_EXIT(0, ON_SIM "--subject acme/sort --case sort:val=u16,n=5 --no-shrink --out r");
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
                "sed '/^#include </,$d' repro.cu >banner.cpp && grep -c escaped banner.cpp && "
                "c++ -std=c++14 -trigraphs -Wcomment -Werror -E -P -undef banner.cpp >code && ! grep . code");
    EXPECT_EXIT(1, "sed -n '/^#include </,$p' repro.cu | grep escaped");
    EXPECT_EXIT(1, "sed 1d bug-report.md | grep escaped | grep -v -e '^    ' -e '^// '");
    EXPECT_CONTAINS(read_file("bug-report.md"),
                    "# \\*/ \"\\$(touch escaped)\" '\\`touch escaped\\`'\\\\ \\#error");
    EXPECT_EXIT(0, "nvcc() { printf '<%%s>' \"$@\"; } && eval \"$(sed -n 's|^// \\(nvcc .*\\) && "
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
    EXPECT_EXIT(0, ON_SIM "--subject rocprim/radix --case sort:input=@data --no-shrink --out r && cmp "
                          "r/in_keys.npy data/in_keys.npy");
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

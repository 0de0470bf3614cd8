#include "result/golden.h"

#include "base/text.h"
#include "tests/support.h"

#include <inttypes.h>

TestSuite(golden, .init = enter_scratch, .fini = leave_scratch);

#define DIGESTS " input=00000000000000ab answer=ffffffffffffffff"

Test(golden, a_file_reads_the_same_however_it_was_saved) {
    pc_golden_file file = {0};
    pc_error error;
    pc_digests digests;
    write_file("digests.txt",
               "\xef\xbb\xbfprimcheck-golden 1\r\n# mine\r\n\r\n  sort:n=1\t" DIGESTS "  \r\nend 1");
    cr_assert(pc_read_digests(&file, ".", "digests.txt", &error), "%s", error.text);
    cr_expect(pc_find_digests(&file, "sort:n=1", &digests) && digests.input == 0xab &&
              digests.answer == UINT64_MAX);
    cr_expect(!pc_find_digests(&file, "sort:n=2", &digests));
    pc_golden_free(&file);
}

Test(golden, a_broken_file_is_refused_with_the_line) {
    static const char *const pairs[][2] = {
        {"", "the file is cut off"},
        {"sort:n=1" DIGESTS, "digests.txt:1: expected 'primcheck-golden 1'"},
        {"primcheck-golden 1\rsort:n=1" DIGESTS "\rend 1\r", "not with CR alone"},
        {"primcheck-golden 2\nend 0", "the format version is 2"},
        {"primcheck-golden 1\nsort:n=1" DIGESTS "\n", "digests.txt:2: the file is cut off"},
        {"primcheck-golden 1\nsort:n=1" DIGESTS "\nend 2", "holds 1 entries"},
        {"primcheck-golden 1\nsort:n=1" DIGESTS "\nend 1x", "holds 1 entries"},
        {"primcheck-golden 1\nend", "holds 0 entries"},
        {"primcheck-golden 1\nend 0", "digests.txt has no entries"},
        {"primcheck-golden 1\nsort:input=@digests.txt" DIGESTS "\nend 1", "n is required"},
        {"primcheck-golden 1\nend 0\nsort:n=1" DIGESTS, "digests.txt:3: there is text after"},
        {"primcheck-golden 1\nsort:n=2" DIGESTS "\nsort:n=1" DIGESTS "\nend 2",
         "digests.txt:3: 'sort:n=1' is repeated or out"},
        {"primcheck-golden 1\nsort:n=1 input=ab answer=cd\nend 1", "digests.txt:2: expected 'input=DIGEST"},
        {"primcheck-golden 1\nsort:n=2^0" DIGESTS "\nend 1", "must be written as 'sort:n=1'"},
        {"primcheck-golden 1\nsrt:n=1" DIGESTS "\nend 1", "did you mean 'sort'?"},
    };
    for (size_t i = 0; i < PC_COUNT(pairs); i++) {
        pc_golden_file file = {0};
        pc_error error = {""};
        write_file("digests.txt", pairs[i][0]);
        cr_expect(!pc_read_digests(&file, ".", "digests.txt", &error));
        EXPECT_CONTAINS(error.text, pairs[i][1]);
        pc_golden_free(&file);
    }
}

Test(golden, a_file_that_is_cut_off_at_any_byte_is_refused) {
    char text[1024] = "primcheck-golden 1\n";
    for (uint32_t n = 10; n < 21; n++) {
        pc_append(text, sizeof text, "sort:n=%" PRIu32 DIGESTS "\n", n);
    }
    pc_append(text, sizeof text, "end 11");
    for (size_t length = strlen(text) + 1; length-- > 0;) {
        const bool whole = text[length] == '\0';
        pc_golden_file file = {0};
        text[length] = '\0';
        write_file("digests.txt", text);
        cr_expect(pc_golden_read(&file, ".", "digests.txt", NULL) == whole, "%s", text);
        pc_golden_free(&file);
    }
}

#include "base/redact.h"

#include "tests/support.h"

#include <stdlib.h>

Test(redact, home_folders_are_found_in_each_form_and_nothing_else_is) {
    setenv("HOME", "/srv/ann lee", 1);
    static const char *const rows[][2] = {
        {"/srv/ann lee/m/a.so: cannot open", "~/m/a.so: cannot open"},
        {"sort:n=1,input=@/srv/ann%20lee/k.npy", "sort:n=1,input=@~/k.npy"},
        {"sort:input=@/srv/ann%20lee,n=1", "sort:input=@~/,n=1"},
        {"-I/home/bob/x -Wl,-rpath,/gpfs/users/eve/lib:/root/lib", "-I~/x -Wl,-rpath,~/lib:~/lib"},
        {"at ../../home/bob/k.cu:7", "at ~/k.cu:7"},
        {"/home/cat/mods", "./../../mods"},
        {"/srv/ann leeds/x /rooted src/home/a/b ~/home/a/b",
         "/srv/ann leeds/x /rooted src/home/a/b ~/home/a/b"},
        {"https://example.org/users/bob/1", "https://example.org/users/bob/1"},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        char *redacted = pc_redact_homes(rows[i][0], "/home/cat/work/here");
        EXPECT_TEXT(redacted, rows[i][1]);
        free(redacted);
    }
}

Test(redact, a_wrappers_small_numbers_do_not_spoil_its_findings) {
    char *redacted = pc_redact_output("1000 errors; key 'two words', 123456789",
                                      "tool -n 1000 -k 'two words' --pin=123456789");
    EXPECT_TEXT(redacted, "1000 errors; key '...', ...");
    free(redacted);
}

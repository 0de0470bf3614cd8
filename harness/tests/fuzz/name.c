/* A name is refused with a cause, or has a printed form that means the same case. */
#include "base/memory.h"
#include "ops/op.h"
#include "tests/fuzz/target.h"
#include "tests/same_case.h"

#include <stdlib.h>
#include <string.h>

static void require_printable(const pc_case *parsed) {
    pc_name printed;
    pc_case_print(parsed, &printed);
    if (strlen(printed.text) == PC_NAME_BYTES - 1) {
        /* pc_open_file refuses these. */
        REQUIRE(pc_has_file(parsed));
        return;
    }
    for (const char *at = printed.text; *at != '\0'; at++) {
        REQUIRE(*at > ' ' && *at < '{' && strchr("!\"#$&'()*;<>?[\\]^`", *at) == NULL);
    }
    pc_case again;
    REQUIRE(pc_case_parse_in(pc_grammars, printed.text, NULL, &again, NULL));
    REQUIRE(is_same_case(parsed, &again));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *name = memcpy(pc_allocate(size, 1), bytes, size);
    pc_case parsed;
    pc_error error = {""};
    if (pc_case_parse_in(pc_grammars, name, NULL, &parsed, &error)) {
        require_printable(&parsed);
    } else {
        const size_t place = strlen("case '': ") + strlen(name);
        REQUIRE(strlen(name) < PC_NAME_BYTES ? strlen(error.text) > place
                                             : strstr(error.text, "is longer than") != NULL);
    }
    free(name);
    return 0;
}

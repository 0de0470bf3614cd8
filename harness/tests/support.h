/* What the tests share. Each test runs in a process of its own. */
#ifndef PC_TESTS_SUPPORT_H
#define PC_TESTS_SUPPORT_H

#include "base/json.h"
#include "base/memory.h"
#include "ops/common/data.h"
#include "ops/common/difference.h"

#include <criterion/criterion.h>
#include <string.h>

#define EXPECT_CONTAINS(text, part) cr_expect(strstr(text, part) != NULL, "'%s' is not in:\n%s", part, text)
#define EXPECT_LACKS(text, part) cr_expect(strstr(text, part) == NULL, "'%s' is in:\n%s", part, text)
#define EXPECT_TEXT(got, expected)                                                                           \
    cr_expect(strcmp(got, expected) == 0, "expected\n%s\nbut got\n%s", expected, got)

/* As .init and .fini: the test works in a fresh folder, on a machine that seems to have no GPU. */
void enter_scratch(void);
void leave_scratch(void);

void write_file(const char *path, const char *text);

/* A missing file fails the test. The text, and that of `printed`, lasts until the next call. */
const char *read_file(const char *path);

/* Runs a shell command, in which `primcheck` is the program under test, and returns its exit code. */
PC_PRINTF(1) int shell(const char *format, ...);

/* All that the last command wrote, to either stream. */
const char *printed(void);

#define EXPECT_EXIT(code, ...)                                                                               \
    cr_expect(shell(__VA_ARGS__) == (code), "expected exit code %d:\n%s", code, printed())

/* From the result folder `out`: the lines of results.jsonl that hold this text; and run.json. */
uint32_t count_results(const char *text);
const json_t *run_json(void);

pc_case parse_case(const char *name);

/* A case with its input and its answer. There is one at a time. */
typedef struct solved_case {
    pc_shape shape;
    pc_call answer;
} solved_case;

solved_case *solve(const char *name, pc_contract contract);

/* Whether the op's certificate passes the outputs in `call`, which has the inputs too. The host stands in for
 * the device. */
bool certify_on_host(const pc_shape *shape, const pc_contract *contract, const pc_call *call,
                     pc_differences *found);

#endif

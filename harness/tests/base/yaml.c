#include "base/yaml.h"

#include "base/text.h"
#include "tests/support.h"

#include <unistd.h>

TestSuite(yaml, .init = enter_scratch, .fini = leave_scratch);

static bool show_item(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    pc_error *shown = context;
    const char *text = "";
    const bool ok = pc_yaml_text(yaml, node, &text);
    pc_append(shown->text, sizeof shown->text, "<%s>", text);
    return ok;
}

/* The file's `items`, or the error. Its `other` may hold anything. */
static const char *read_items(const char *path) {
    static pc_error shown;
    static pc_error error;
    const yaml_node_t *items = NULL;
    const yaml_node_t *other = NULL;
    const pc_yaml_field fields[] = {{"items", false, &items}, {"other", false, &other}, {0}};
    pc_yaml yaml;
    if (!pc_yaml_open(&yaml, path, fields, &error)) {
        return error.text;
    }
    shown.text[0] = '\0';
    const bool ok = pc_yaml_each(&yaml, items, show_item, &shown);
    pc_yaml_close(&yaml);
    return ok ? shown.text : error.text;
}

Test(yaml, a_file_reads_the_same_however_it_was_saved) {
    static const char *const filters[] = {
        "cat",
        "sed 's/$/\\r/'",
        "tr '\\n' '\\r'",
        "head -c -1",
        "sed 's/$/  /'",
        "sed 's/: /:\\t/'",
        "sed 's/version/VERSION/; s/items/Items/'",
        "{ printf '\\357\\273\\277'; cat; }",
        "sed 's/$/\\r/' | { printf '\\377\\376'; iconv -f UTF-8 -t UTF-16LE; }",
        "{ printf '\\376\\377'; iconv -f UTF-8 -t UTF-16BE; }",
        "{ printf '%%YAML 1.1\\n---\\n'; cat; echo ...; }",
        "{ printf -- '---\\n---\\n'; cat; printf -- '---\\n---\\n'; }",
        "sed 's/3.10/!!str &/'",
    };
    write_file("clean.yaml", "version: 1\nitems:\n  - 3.10\n  - [no, caf\u00e9]\n");
    for (size_t i = 0; i < PC_COUNT(filters); i++) {
        EXPECT_EXIT(0, "cat clean.yaml | %s >a.yaml", filters[i]);
        EXPECT_TEXT(read_items("a.yaml"), "<3.10><no><caf\u00e9>");
    }
}

Test(yaml, a_slip_is_refused_with_its_line_and_cause) {
    static const char *const rows[][3] = {
        {"items: a\nother: caf\xe9 au lait\n", "a.yaml:3:", "expected a text file in UTF-8"},
        {"items:\n\t- a\n", "a.yaml:3:", "a tab cannot indent"},
        {"items:\u00a0a\nother: b\n", "a.yaml:3:", "needs a plain space"},
        {"items\u00a0: a\n", "a.yaml:2:", "has a no-break space"},
        {"\u201citems\u201d: a\n", "a.yaml:2:", "has a curly quote"},
        {"items:a\nother: b\n", "from line 2", "needs a plain space after it"},
        {"items: a: b\n", "a.yaml:2:", "needs quotes"},
        {"items: 'a\nother: b\n", "from line 2", "quoted scalar"},
        {"items: @keys.npy\n", "a.yaml:2:", "starts with @"},
        {"items: \"C:\\keys\"\n", "a.yaml:2:", "a backslash"},
        {"items: */sort\n", "a.yaml:2:", "starts with * needs quotes"},
        {"items: *sort\n", "a.yaml:2:", "no anchor &sort"},
        {"items: !include b.yaml\n", "a.yaml:2:", "takes '!include' for a tag"},
        {"items: [&a 1, &a 2]\n", "a.yaml:2:", "&a is given twice"},
        {"items: &a [*a]\n", "a.yaml:2:", "inside what it stands for"},
        {"items: a\nITEMS: b\n", "a.yaml:3:", "given twice, first on line 2"},
        {"items:\n", "a.yaml:2:", "a value is missing"},
        {"items: a\n```\n", "a.yaml:3:", "` needs quotes"},
        {"---\n---\nitems: a\n", "a.yaml:4:", "only one YAML document"},
    };
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        char *text = pc_format("version: 1\n%s", rows[i][0]);
        write_file("a.yaml", text);
        const char *error = read_items("a.yaml");
        EXPECT_CONTAINS(error, rows[i][1]);
        EXPECT_CONTAINS(error, rows[i][2]);
        free(text);
    }
}

Test(yaml, a_file_past_a_limit_is_refused) {
    static const char *const pairs[][2] = {
        {"printf 'other: %0100000d' 0 | tr 0 [", "a.yaml:2:71: lists and mappings may nest 64 deep"},
        {"echo other:; printf '%0100000d' 0 | sed 's/0/- /g'",
         "a.yaml:3:127: lists and mappings may nest 64 deep"},
        {"printf 'other: %065537d' 0", "a.yaml:2:8: a value may take at most 65536 bytes"},
        {"seq -f 'key%g: 1' 200", "a.yaml:101:1: a mapping may have at most 100 keys"},
        {"echo other:; echo '- &a0 []'; for i in $(seq 30); do echo \"- &a$i [*a$((i-1)), *a$((i-1))]\"; "
         "done",
         "a.yaml:24:9: the file may hold at most 5000000 items and 128 MiB, with its aliases written out"},
        {"printf 'other:\\n- &a %065536d\\n' 0; yes -- '- *a' | head -n 3000",
         "a.yaml:2050:3: the file may hold at most 5000000 items and 128 MiB, with its aliases written out"},
        {"echo ...; seq -f '%%TAG !t%g! t' 100000", "at most 100 %TAG lines"},
    };
    for (size_t i = 0; i < PC_COUNT(pairs); i++) {
        EXPECT_EXIT(0, "{ echo 'version: 1'; %s; } >a.yaml", pairs[i][0]);
        EXPECT_CONTAINS(read_items("a.yaml"), pairs[i][1]);
    }
}

Test(yaml, what_is_no_ordinary_file_is_refused) {
    EXPECT_EXIT(0, "mkdir folder && mkfifo pipe && truncate -s 129M large");
    EXPECT_TEXT(read_items("folder"), "cannot read folder: Is a directory");
    EXPECT_TEXT(read_items("pipe"), "cannot read pipe: nothing came through this pipe");
    EXPECT_TEXT(read_items("large"), "large: the file may hold at most 128 MiB");
    EXPECT_TEXT(read_items("/dev/zero"), "/dev/zero: the file may hold at most 128 MiB");
}

Test(yaml, a_pipe_with_a_writer_is_read) {
    static const char text[] = "{version: 1, items: a}";
    int ends[2];
    cr_assert(pipe(ends) == 0 && write(ends[1], text, strlen(text)) > 0 && close(ends[1]) == 0);
    char *path = pc_format("/dev/fd/%d", ends[0]);
    EXPECT_TEXT(read_items(path), "<a>");
    free(path);
}

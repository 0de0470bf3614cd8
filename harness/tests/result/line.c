/* The writer and the reader of a line of results.jsonl. */
#include "result/line.h"

#include "base/text.h"
#include "result/folder.h"
#include "result/scanner.h"
#include "tests/support.h"

#include <math.h>
#include <stdlib.h>

TestSuite(line, .init = enter_scratch, .fini = leave_scratch);

static unsigned short seed[3] = {1, 2, 3};

static uint32_t below(size_t limit) {
    return (uint32_t)((size_t)nrand48(seed) % limit);
}

static uint64_t any_bits(void) {
    return (uint64_t)jrand48(seed) << 32 ^ (uint64_t)jrand48(seed);
}

static const char *any_text(char *text, size_t size) {
    static const char *const pieces[] = {"a",  "n", " ",  "\n",       "\\",
                                         "\"", "/", "},", "\xc3\xa9", "\xf0\x9f\x98\x80"};
    text[0] = '\0';
    for (uint32_t count = below(6); count > 0; count--) {
        pc_append(text, size, "%s", pieces[below(PC_COUNT(pieces))]);
    }
    return text;
}

/* Its text lasts until the next call. */
static pc_result any_result(void) {
    static char texts[7][32];
    pc_result result = {.subject = any_text(texts[0], sizeof *texts),
                        .case_name = any_text(texts[1], sizeof *texts),
                        .backend = any_text(texts[2], sizeof *texts),
                        .check = any_text(texts[3], sizeof *texts),
                        .detail = any_text(texts[4], sizeof *texts),
                        .map = below(2) ? any_text(texts[5], sizeof *texts) : NULL,
                        .device = below(INT32_MAX),
                        .status = below(PC_STATUS_COUNT),
                        .has_digest = below(2),
                        .short_of_memory = below(2),
                        .intermittent = below(2),
                        .repeats = below(2) * (2 + below(1000)),
                        .has_file = below(2)};
    result.digest = result.has_digest ? any_bits() : 0;
    result.file_digest = result.has_file ? any_bits() : 0;
    result.map_items = result.map != NULL ? any_bits() >> (1 + below(63)) : 0;
    for (uint32_t count = below(3); count > 0; count--) {
        pc_add_phase_time(&result.phases, any_text(texts[6], sizeof *texts), below(999) / 8.0);
    }
    if (below(2)) {
        result.timing =
            (pc_timing){1 + below(4), .bytes = any_bits() >> 20, .copy_rate = (float)below(999) / 8};
    }
    for (uint32_t i = 0; i < result.timing.count; i++) {
        result.timing.samples[i] = (float)below(999) / 8;
    }
    return result;
}

static char *line_of(const pc_result *result) {
    static const size_t styles[] = {JSON_COMPACT, JSON_SORT_KEYS, JSON_ENSURE_ASCII | JSON_ESCAPE_SLASH};
    json_t *json = pc_result_to_json(result);
    char *line = json_dumps(json, styles[below(PC_COUNT(styles))]);
    json_decref(json);
    return line;
}

static bool has_same_times(const pc_result *a, const pc_result *b) {
    bool same = a->phases.count == b->phases.count && a->timing.count == b->timing.count &&
                a->timing.bytes == b->timing.bytes && a->timing.copy_rate == b->timing.copy_rate;
    for (uint32_t i = 0; i < a->timing.count; i++) {
        same &= a->timing.samples[i] == b->timing.samples[i];
    }
    for (uint32_t i = 0; i < a->phases.count; i++) {
        bool found = false;
        for (uint32_t j = 0; j < b->phases.count; j++) {
            found |= strcmp(a->phases.names[i], b->phases.names[j]) == 0 &&
                     a->phases.milliseconds[i] == b->phases.milliseconds[j];
        }
        same &= found;
    }
    return same;
}

static bool is_same(const pc_result *a, const pc_result *b) {
    return strcmp(a->subject, b->subject) == 0 && strcmp(a->case_name, b->case_name) == 0 &&
           strcmp(a->backend, b->backend) == 0 && a->device == b->device && a->status == b->status &&
           strcmp(a->check, b->check) == 0 && strcmp(a->detail, b->detail) == 0 &&
           a->has_digest == b->has_digest && a->digest == b->digest &&
           a->short_of_memory == b->short_of_memory && a->intermittent == b->intermittent &&
           a->repeats == b->repeats && a->has_file == b->has_file && a->file_digest == b->file_digest &&
           (a->map != NULL && b->map != NULL ? strcmp(a->map, b->map) == 0 : a->map == b->map) &&
           a->map_items == b->map_items && has_same_times(a, b);
}

Test(line, every_result_is_read_as_it_was_written) {
    for (uint32_t trial = 0; trial < 2000; trial++) {
        const pc_result written = any_result();
        char *line = line_of(&written);
        pc_result read;
        pc_error error = {"it differs"};
        if (!pc_parse_result(line, PC_MOST_LINE_BYTES, &read, &error) || !is_same(&written, &read)) {
            cr_assert_fail("%s: %s", error.text, line_of(&written));
        }
        free(line);
    }
}

static bool is_as_in_tree(const pc_scanned *value, const json_t *tree) {
    if (tree == NULL || json_is_null(tree) || !value->given) {
        return value->given == (tree != NULL && !json_is_null(tree));
    }
    json_t *text = pc_json_printable(json_string_value(tree));
    const bool same = json_is_string(tree)    ? strcmp(value->text, json_string_value(text)) == 0
                      : json_is_integer(tree) ? value->number == (uint64_t)json_integer_value(tree)
                      : json_is_real(tree)    ? value->real == json_real_value(tree)
                      : json_is_boolean(tree) ? value->number == json_is_true(tree)
                                              : json_equal(value->tree, tree);
    json_decref(text);
    return same;
}

Test(line, the_scanner_and_jansson_agree_on_damaged_lines) {
    static const char damage[] = "\"\\{}[],: 09-.enu\t\x7f\xff";
    static const pc_member members[] = {
        {"subject", JSON_STRING, false},   {"detail", JSON_STRING, false},
        {"map_items", JSON_REAL, false},   {"copy_gb_s", JSON_REAL, false},
        {"samples_ms", JSON_ARRAY, false}, {"short_of_memory", JSON_TRUE, false}};
    uint32_t accepted = 0;
    for (uint32_t trial = 0; trial < 10000; trial++) {
        const pc_result result = any_result();
        char *line = line_of(&result);
        line[below(strlen(line))] = damage[below(sizeof damage)];
        char *scanned = pc_format("%s", line);
        json_t *tree = json_loads(line, 0, NULL);
        pc_scanned values[PC_COUNT(members)] = {0};
        pc_error error = {""};
        const bool ok = pc_scan_members(scanned, members, PC_COUNT(members), values, &error);
        bool same = (ok || strstr(error.text, "wrong kind") != NULL) == json_is_object(tree);
        for (size_t i = 0; i < PC_COUNT(members); i++) {
            same &= !ok || is_as_in_tree(&values[i], json_object_get(tree, members[i].name));
            json_decref(values[i].tree);
        }
        if (!same) {
            cr_assert_fail("%s\n%s", line, error.text);
        }
        accepted += ok;
        json_decref(tree);
        free(scanned);
        free(line);
    }
    cr_expect(accepted > 2000 && accepted < 8000, "%u", accepted);
}

static void keep_detail(const pc_result *result, void *details) {
    json_array_append_new(details, json_string(result->detail));
}

Test(line, the_writer_never_writes_what_the_reader_refuses) {
    const size_t length = 3 * (size_t)PC_MOST_LINE_BYTES;
    char *quotes = memset(pc_allocate(length + 1, 1), '"', length);
    char *accented = pc_format("%.*s\xc3\xa9", PC_MOST_DETAIL_BYTES - 1, quotes);
    const char *const texts[] = {"caf\xe9 \x01\x1b[31m", "cut \xe2\x82", quotes, accented};
    json_t *run = json_object();
    pc_folder folder;
    cr_assert(pc_folder_claim(&folder, "out", NULL) && pc_folder_start(&folder, run, NULL));
    for (size_t i = 0; i < PC_COUNT(texts); i++) {
        pc_result result = {texts[i],
                            texts[i],
                            texts[i],
                            .check = texts[i],
                            .detail = texts[i],
                            .map = texts[i],
                            .timing = {2, {NAN, 1}, .copy_rate = INFINITY}};
        pc_add_phase_time(&result.phases, texts[i], 1);
        pc_folder_append(&folder, &result);
    }
    cr_expect(pc_folder_flush(&folder, NULL));

    pc_error error;
    folder.bytes = PC_MOST_RESULTS_BYTES - 10;
    pc_folder_append(&folder, &(pc_result){"a/b", "sort:n=1", "sim", .check = "", .detail = "one too many"});
    cr_expect(!pc_folder_flush(&folder, &error));
    EXPECT_TEXT(error.text, "out/results.jsonl would be larger than the limit of 65536 MiB");
    pc_folder_close(&folder);

    json_t *details = json_array();
    cr_assert(pc_read_results("out", keep_detail, details, &error), "%s", error.text);
    cr_assert(json_array_size(details) == PC_COUNT(texts));
    EXPECT_TEXT(json_string_value(json_array_get(details, 0)), "caf? ??[31m");
    EXPECT_TEXT(json_string_value(json_array_get(details, 1)), "cut ??");
    cr_expect(json_string_length(json_array_get(details, 2)) == PC_MOST_DETAIL_BYTES);
    cr_expect(json_string_length(json_array_get(details, 3)) == PC_MOST_DETAIL_BYTES - 1);
    json_decref(details);
    json_decref(run);
    free(accented);
    free(quotes);
}

Test(line, a_run_json_past_the_limit_does_not_replace_one_within_it) {
    char *text = memset(pc_allocate(PC_MOST_RUN_BYTES + 1, 1), 'a', PC_MOST_RUN_BYTES);
    json_t *run = json_object();
    pc_folder folder;
    pc_error error;
    cr_assert(pc_folder_claim(&folder, "out", NULL) && pc_folder_start(&folder, run, NULL));
    json_object_set_new(run, "suite", json_string_nocheck(text));
    cr_expect(!pc_folder_describe(&folder, run, &error));
    EXPECT_TEXT(error.text, "out/run.json would be larger than the limit of 32 MiB");
    cr_expect(json_object_get(run_json(), "suite") == NULL && pc_json_count(run_json(), "version") == 1);
    pc_folder_close(&folder);
    json_decref(run);
    free(text);
}

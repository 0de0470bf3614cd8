#include "result/line.h"

#include "base/json.h"
#include "base/redact.h"
#include "result/checks.h"
#include "result/scanner.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef enum member {
    SUBJECT,
    CASE,
    BACKEND,
    DEVICE,
    STATUS,
    CHECK,
    DETAIL,
    OTHER_CHECKS,
    DIGEST,
    SHORT_OF_MEMORY,
    WOULD_FIT,
    CANNOT_RUN,
    INTERMITTENT,
    REPEATS,
    FILE_DIGEST,
    MAP,
    MAP_ITEMS,
    INCIDENT,
    OUTPUT,
    SOURCES,
    FAULTS,
    PHASE_MS,
    MEDIAN_MS,
    SAMPLES_MS,
    BYTES,
    COPY_GB_S,
    MEMBER_COUNT
} member;

/* reports/result.schema.json describes each. */
static const pc_member members[MEMBER_COUNT] = {
    [SUBJECT] = {"subject", JSON_STRING, true},
    [CASE] = {"case", JSON_STRING, true},
    [BACKEND] = {"backend", JSON_STRING, true},
    [DEVICE] = {"device", JSON_INTEGER, true},
    [STATUS] = {"status", JSON_STRING, true},
    [CHECK] = {"check", JSON_STRING, false},
    [OTHER_CHECKS] = {"other_checks", JSON_ARRAY, false},
    [DETAIL] = {"detail", JSON_STRING, false},
    [DIGEST] = {"digest", JSON_STRING, false},
    [SHORT_OF_MEMORY] = {"short_of_memory", JSON_TRUE, false},
    [WOULD_FIT] = {"would_fit", JSON_TRUE, false},
    [CANNOT_RUN] = {"cannot_run", JSON_TRUE, false},
    [INTERMITTENT] = {"intermittent", JSON_TRUE, false},
    [REPEATS] = {"repeats", JSON_INTEGER, false},
    [FILE_DIGEST] = {"file_digest", JSON_STRING, false},
    [MAP] = {"map", JSON_STRING, false},
    [MAP_ITEMS] = {"map_items", JSON_INTEGER, false},
    [INCIDENT] = {"incident", JSON_STRING, false},
    [OUTPUT] = {"output", JSON_STRING, false},
    [SOURCES] = {"sources", JSON_OBJECT, false},
    [FAULTS] = {"faults", JSON_OBJECT, false},
    [PHASE_MS] = {"phase_ms", JSON_OBJECT, false},
    [MEDIAN_MS] = {"median_ms", JSON_REAL, false},
    [SAMPLES_MS] = {"samples_ms", JSON_ARRAY, false},
    [BYTES] = {"bytes", JSON_INTEGER, false},
    [COPY_GB_S] = {"copy_gb_s", JSON_REAL, false},
};

/* The length of the text's start that fits, in whole characters of UTF-8. */
static size_t fitting_length(const char *text, size_t most_bytes) {
    size_t length = strnlen(text, most_bytes);
    while (length > 0 && (text[length] & 0xc0) == 0x80) {
        length--;
    }
    return length;
}

static json_t *print_text(const char *text, size_t most_bytes) {
    char *start = strndup(text, fitting_length(text, most_bytes));
    json_t *string = pc_json_printable(start);
    free(start);
    return string;
}

static json_t *print_name(const char *name) {
    return print_text(name, PC_MOST_TEXT_BYTES);
}

static json_t *print_digest(bool present, uint64_t digest) {
    return present ? json_sprintf("%016" PRIx64, digest) : NULL;
}

static json_t *print_checks(uint32_t checks) {
    json_t *names = checks != 0 ? json_array() : NULL;
    for (; checks != 0; checks &= checks - 1) {
        json_array_append_new(names, json_string(pc_checks[pc_first_check(checks)].name));
    }
    return names;
}

static json_t *print_phases(const pc_phases *phases) {
    json_t *object = phases->count > 0 ? json_object() : NULL;
    for (uint32_t i = 0; i < phases->count; i++) {
        json_object_set_new(object, phases->names[i], json_real(phases->milliseconds[i]));
    }
    return object;
}

static void print_timing(const pc_timing *timing, json_t **values) {
    values[MEDIAN_MS] = json_real(pc_estimate_median(timing->samples, timing->count).median);
    values[SAMPLES_MS] = json_array();
    for (uint32_t i = 0; i < timing->count; i++) {
        json_array_append_new(values[SAMPLES_MS], json_real(timing->samples[i]));
    }
    values[BYTES] = json_integer((json_int_t)timing->bytes);
    values[COPY_GB_S] = json_real(timing->copy_rate);
}

static json_t *print_detail(const pc_result *result) {
    char *redacted = pc_redact_detail(result->check, result->detail, NULL);
    json_t *string = print_text(redacted, PC_MOST_DETAIL_BYTES);
    free(redacted);
    return string;
}

static json_t *print_output(const char *output) {
    char *redacted = pc_redact_output(output, NULL);
    json_t *string = print_text(redacted, PC_MOST_TEXT_BYTES);
    free(redacted);
    return string;
}

json_t *pc_result_to_json(const pc_result *result) {
    json_t *values[MEMBER_COUNT] = {
        [SUBJECT] = print_name(result->subject),
        [CASE] = print_name(result->case_name),
        [BACKEND] = print_name(result->backend),
        [DEVICE] = json_integer(result->device),
        [STATUS] = json_string(pc_status_names[result->status]),
        [CHECK] = result->check[0] != '\0' ? print_name(result->check) : NULL,
        [OTHER_CHECKS] = print_checks(result->other_checks),
        [DETAIL] = result->detail[0] != '\0' ? print_detail(result) : NULL,
        [DIGEST] = print_digest(result->has_digest, result->digest),
        [SHORT_OF_MEMORY] = result->short_of_memory ? json_true() : NULL,
        [WOULD_FIT] = result->would_fit ? json_true() : NULL,
        [CANNOT_RUN] = result->cannot_run ? json_true() : NULL,
        [INTERMITTENT] = result->intermittent ? json_true() : NULL,
        [REPEATS] = result->repeats > 1 ? json_integer(result->repeats) : NULL,
        [FILE_DIGEST] = print_digest(result->has_file, result->file_digest),
        [MAP] = result->map != NULL ? print_name(result->map) : NULL,
        [MAP_ITEMS] = result->map != NULL ? json_integer((json_int_t)result->map_items) : NULL,
        [INCIDENT] = print_digest(result->incident != 0, result->incident),
        [OUTPUT] = result->output != NULL ? print_output(result->output) : NULL,
        [SOURCES] = result->sources != NULL ? json_loads(result->sources, 0, NULL) : NULL,
        [FAULTS] = result->faults != NULL ? json_loads(result->faults, 0, NULL) : NULL,
        [PHASE_MS] = print_phases(&result->phases),
    };
    if (result->timing.count > 0) {
        print_timing(&result->timing, values);
    }
    json_t *line = json_object();
    for (member index = 0; index < MEMBER_COUNT; index++) {
        if (values[index] != NULL) {
            json_object_set_new_nocheck(line, members[index].name, values[index]);
        }
    }
    return line;
}

char *pc_print_result_line(const pc_result *result) {
    json_t *line = pc_result_to_json(result);
    char *text = json_dumps(line, JSON_COMPACT | JSON_REAL_PRECISION(6));
    json_decref(line);
    return text;
}

static bool check_limits(const pc_scanned *values, pc_error *error) {
    for (member index = 0; index < MEMBER_COUNT; index++) {
        if (index != DETAIL && members[index].type == JSON_STRING &&
            values[index].length > PC_MOST_TEXT_BYTES) {
            return PC_FAIL(error, "'%s' is longer than %d bytes", members[index].name, PC_MOST_TEXT_BYTES);
        }
    }
    if (values[DEVICE].number > INT32_MAX) {
        return PC_FAIL(error, "'device' has the wrong kind of value");
    }
    return true;
}

static const char *text_of(const pc_scanned *value) {
    return value->given ? value->text : "";
}

static const char *object_text(const pc_scanned *value) {
    if (value->given) {
        value->text[value->length] = '\0';
    }
    return value->text;
}

static uint32_t read_checks(const json_t *names) {
    uint32_t checks = 0;
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        checks |= name != NULL ? pc_check_bit(pc_check_named(name)) : 0;
    }
    return checks;
}

static void read_times(const pc_scanned *values, pc_result *result) {
    pc_timing *timing = &result->timing;
    const json_t *samples = values[SAMPLES_MS].tree;
    for (; timing->count < json_array_size(samples) && timing->count < PC_MOST_SAMPLES; timing->count++) {
        timing->samples[timing->count] = (float)json_number_value(json_array_get(samples, timing->count));
    }
    timing->bytes = values[BYTES].number;
    timing->copy_rate = (float)values[COPY_GB_S].real;
    json_t *phases = values[PHASE_MS].tree;
    for (void *phase = json_object_iter(phases); phase != NULL;
         phase = json_object_iter_next(phases, phase)) {
        pc_add_phase_time(&result->phases, json_object_iter_key(phase),
                          json_number_value(json_object_iter_value(phase)));
    }
}

static bool read_result(const pc_scanned *values, pc_result *result, pc_error *error) {
    *result = (pc_result){
        .subject = values[SUBJECT].text,
        .case_name = values[CASE].text,
        .backend = values[BACKEND].text,
        .device = (uint32_t)values[DEVICE].number,
        .check = text_of(&values[CHECK]),
        .other_checks = read_checks(values[OTHER_CHECKS].tree),
        .detail = text_of(&values[DETAIL]),
        .has_digest = values[DIGEST].given,
        .digest = strtoull(text_of(&values[DIGEST]), NULL, 16),
        .short_of_memory = values[SHORT_OF_MEMORY].number != 0,
        .would_fit = values[WOULD_FIT].number != 0,
        .cannot_run = values[CANNOT_RUN].number != 0,
        .intermittent = values[INTERMITTENT].number != 0,
        .repeats = (uint32_t)values[REPEATS].number,
        .has_file = values[FILE_DIGEST].given,
        .file_digest = strtoull(text_of(&values[FILE_DIGEST]), NULL, 16),
        .map = values[MAP].text,
        .map_items = values[MAP_ITEMS].number,
        .incident = strtoull(text_of(&values[INCIDENT]), NULL, 16),
        .output = values[OUTPUT].text,
        .sources = object_text(&values[SOURCES]),
        .faults = object_text(&values[FAULTS]),
    };
    read_times(values, result);
    return pc_parse_status(values[STATUS].text, &result->status, error);
}

bool pc_parse_result(char *line, size_t most_detail_bytes, pc_result *result, pc_error *error) {
    pc_scanned values[MEMBER_COUNT] = {0};
    const bool ok = pc_scan_members(line, members, MEMBER_COUNT, values, error) &&
                    check_limits(values, error) && read_result(values, result, error);
    if (ok && values[DETAIL].length > most_detail_bytes) {
        values[DETAIL].text[fitting_length(values[DETAIL].text, most_detail_bytes)] = '\0';
    }
    for (member index = 0; index < MEMBER_COUNT; index++) {
        json_decref(values[index].tree);
    }
    return ok;
}

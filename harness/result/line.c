#include "result/line.h"

#include "base/json.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *or_absent(const char *text) {
    return text[0] != '\0' ? text : NULL;
}

static json_t *print_digest(bool present, uint64_t digest) {
    return present ? json_sprintf("%016" PRIx64, digest) : NULL;
}

static json_t *print_phases(const pc_phases *phases) {
    json_t *object = phases->count > 0 ? json_object() : NULL;
    for (uint32_t i = 0; i < phases->count; i++) {
        json_object_set_new(object, phases->names[i], json_real(phases->milliseconds[i]));
    }
    return object;
}

static json_t *print_timing(const pc_timing *timing) {
    json_t *samples = json_array();
    for (uint32_t i = 0; i < timing->count; i++) {
        json_array_append_new(samples, json_real(timing->samples[i]));
    }
    return json_pack("{s:f, s:o, s:I, s:f}", "median_ms",
                     pc_estimate_median(timing->samples, timing->count).median, "samples_ms", samples,
                     "bytes", (json_int_t)timing->bytes, "copy_gb_s", (double)timing->copy_rate);
}

json_t *pc_result_to_json(const pc_result *result) {
    json_t *line = json_pack(
        "{s:s, s:s, s:s, s:i, s:s, s:s*, s:s*, s:o*, s:o*, s:o*, s:o*, s:s*, s:o*, s:o*}", "subject",
        result->subject, "case", result->case_name, "backend", result->backend, "device", (int)result->device,
        "status", pc_status_names[result->status], "check", or_absent(result->check), "detail",
        or_absent(result->detail), "digest", print_digest(result->has_digest, result->digest),
        "short_of_memory", result->short_of_memory ? json_true() : NULL, "repeats",
        result->repeats > 1 ? json_integer(result->repeats) : NULL, "file_digest",
        print_digest(result->has_file, result->file_digest), "map", result->map, "map_items",
        result->map != NULL ? json_integer((json_int_t)result->map_items) : NULL, "phase_ms",
        print_phases(&result->phases));
    if (result->timing.count > 0) {
        json_object_update_new(line, print_timing(&result->timing));
    }
    return line;
}

static bool read_digest(const json_t *line, const char *key, uint64_t *digest) {
    const char *text = pc_json_text(line, key);
    *digest = strtoull(text, NULL, 16);
    return text[0] != '\0';
}

static void read_timing(const json_t *line, pc_timing *timing) {
    const json_t *samples = json_object_get(line, "samples_ms");
    for (; timing->count < json_array_size(samples) && timing->count < PC_MOST_SAMPLES; timing->count++) {
        timing->samples[timing->count] = (float)json_number_value(json_array_get(samples, timing->count));
    }
    timing->bytes = pc_json_count(line, "bytes");
    timing->copy_rate = (float)json_number_value(json_object_get(line, "copy_gb_s"));
}

bool pc_result_from_json(json_t *line, pc_result *result, pc_error *error) {
    *result = (pc_result){.check = "", .detail = ""};
    json_error_t problem;
    const char *status = "";
    int device = 0;
    if (json_unpack_ex(line, &problem, 0, "{s:s, s:s, s:s, s:i, s:s, s?s, s?s, s?s}", "subject",
                       &result->subject, "case", &result->case_name, "backend", &result->backend, "device",
                       &device, "status", &status, "check", &result->check, "detail", &result->detail, "map",
                       &result->map) != 0) {
        return PC_FAIL(error, "%s", problem.text);
    }
    result->device = (uint32_t)device;
    result->has_digest = read_digest(line, "digest", &result->digest);
    result->has_file = read_digest(line, "file_digest", &result->file_digest);
    result->short_of_memory = json_is_true(json_object_get(line, "short_of_memory"));
    result->repeats = (uint32_t)pc_json_count(line, "repeats");
    result->map_items = pc_json_count(line, "map_items");
    read_timing(line, &result->timing);
    json_t *phases = json_object_get(line, "phase_ms");
    for (void *phase = json_object_iter(phases); phase != NULL;
         phase = json_object_iter_next(phases, phase)) {
        pc_book_phase(&result->phases, json_object_iter_key(phase),
                      json_number_value(json_object_iter_value(phase)));
    }
    return pc_parse_status(status, &result->status, error);
}

#include "run/process/setup.h"

#include "base/json.h"
#include "base/memory.h"

#include <stdlib.h>

static json_t *texts_to_json(const pc_texts *texts) {
    json_t *array = json_array();
    for (size_t i = 0; i < texts->count; i++) {
        json_array_append_new(array, pc_json_printable(texts->items[i]));
    }
    return array;
}

static pc_texts texts_from_json(const json_t *array) {
    pc_texts texts = {0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        *PC_PUSH(texts.items, texts.count) = json_string_value(json_array_get(array, i));
    }
    return texts;
}

json_t *pc_setup_to_json(const pc_setup *setup) {
    return json_pack("{s:i, s:s*, s:b, s:s*, s:o, s:o, s:o, s:I, s:I, s:i, s:i, s:O*, s:s*, s:o}", "role",
                     (int)setup->role, "wrap", setup->wrap, "jit", setup->jit, "backend", setup->backend,
                     "backend_module", pc_json_printable(setup->backend_module), "modules",
                     texts_to_json(&setup->modules), "subjects", texts_to_json(&setup->subjects), "device",
                     (json_int_t)setup->device, "threads", (json_int_t)setup->threads, "verify",
                     (int)setup->verify, "sim_rules", (int)setup->sim_rules, "suppressions",
                     setup->suppressions, "case", setup->case_name, "network_module",
                     pc_json_printable(setup->network_module));
}

pc_setup pc_setup_from_json(const json_t *message) {
    return (pc_setup){
        .role = (pc_role)pc_json_count(message, "role"),
        .wrap = json_string_value(json_object_get(message, "wrap")),
        .jit = json_is_true(json_object_get(message, "jit")),
        .backend = pc_json_text(message, "backend"),
        .backend_module = pc_json_text(message, "backend_module"),
        .modules = texts_from_json(json_object_get(message, "modules")),
        .subjects = texts_from_json(json_object_get(message, "subjects")),
        .device = (uint32_t)pc_json_count(message, "device"),
        .threads = (uint32_t)pc_json_count(message, "threads"),
        .verify = (pc_verify)pc_json_count(message, "verify"),
        .sim_rules = (pc_sim_rules)pc_json_count(message, "sim_rules"),
        .suppressions = json_object_get(message, "suppressions"),
        .case_name = pc_json_text(message, "case"),
        .network_module = pc_json_text(message, "network_module"),
    };
}

void pc_setup_free(pc_setup *setup) {
    free(setup->modules.items);
    free(setup->subjects.items);
}

void pc_announce_jit(const pc_setup *setup) {
    if (setup->jit) {
        setenv(PC_JIT_VARIABLE, "1", 1);
    }
}

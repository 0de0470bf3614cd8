#include "result/records.h"

#include "base/json.h"
#include "base/memory.h"
#include "result/totals.h"

#include <stdlib.h>
#include <string.h>

static bool is_true(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

static void set_number(json_t *object, const char *key, uint64_t number) {
    json_object_set_new(object, key, json_integer((json_int_t)number));
}

pc_device_record pc_device_from_json(const json_t *object) {
    return (pc_device_record){
        .index = pc_json_count(object, "index"),
        .model = pc_json_text(object, "model"),
        .architecture = pc_json_text(object, "architecture"),
        .host = pc_json_text(object, "host"),
        .uuid = pc_json_text(object, "uuid"),
        .pci = pc_json_text(object, "pci"),
        .driver = pc_json_text(object, "driver"),
        .runtime = pc_json_text(object, "runtime"),
        .wave_size = pc_json_count(object, "wave_size"),
        .memory_bytes = pc_json_count(object, "memory_bytes"),
        .verifies = is_true(object, "verifies"),
        .moats = is_true(object, "moats"),
        .why_no_moats = json_string_value(json_object_get(object, "why_no_moats")),
        .has_partition = json_object_get(object, "partition") != NULL,
        .partition = pc_json_count(object, "partition"),
        .has_local_index = json_object_get(object, "local_index") != NULL,
        .local_index = pc_json_count(object, "local_index"),
        .rank_count = json_array_size(json_object_get(object, "ranks")),
        .in_collective = is_true(object, "in_team"),
        .source = (json_t *)object,
    };
}

/* What the driver says of a device, which never changes afterwards. */
static json_t *describe_hardware(const pc_device_record *device) {
    return json_pack("{s:I, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:I, s:I, s:b, s:b}", "index",
                     (json_int_t)device->index, "model", pc_json_printable(device->model), "architecture",
                     pc_json_printable(device->architecture), "host", pc_json_printable(device->host), "uuid",
                     pc_json_printable(device->uuid), "pci", pc_json_printable(device->pci), "driver",
                     pc_json_printable(device->driver), "runtime", pc_json_printable(device->runtime),
                     "wave_size", (json_int_t)device->wave_size, "memory_bytes",
                     (json_int_t)device->memory_bytes, "verifies", device->verifies, "moats", device->moats);
}

static json_t *device_to_json(const pc_device_record *device) {
    json_t *object = device->source != NULL ? json_deep_copy(device->source) : describe_hardware(device);
    set_number(object, "index", device->index);
    if (device->why_no_moats != NULL) {
        json_object_set_new(object, "why_no_moats", pc_json_printable(device->why_no_moats));
    }
    if (device->has_partition) {
        set_number(object, "partition", device->partition);
    }
    if (device->has_local_index) {
        set_number(object, "local_index", device->local_index);
    }
    if (device->in_collective) {
        json_object_set_new(object, "in_team", json_true());
    }
    return object;
}

uint64_t pc_local_index(const pc_device_record *device) {
    return device->has_local_index ? device->local_index : device->index;
}

pc_devices pc_devices_from_json(const json_t *array) {
    pc_devices devices = {0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        *PC_PUSH(devices.items, devices.count) =
            pc_device_from_json(json_deep_copy(json_array_get(array, i)));
    }
    return devices;
}

json_t *pc_devices_to_json(const pc_devices *devices) {
    json_t *array = json_array();
    for (size_t i = 0; i < devices->count; i++) {
        json_array_append_new(array, device_to_json(&devices->items[i]));
    }
    return array;
}

pc_device_record *pc_devices_add(pc_devices *devices, const pc_device_record *device) {
    const pc_device_record copy = pc_device_from_json(device_to_json(device));
    pc_device_record *added = PC_PUSH(devices->items, devices->count);
    *added = copy;
    return added;
}

void pc_devices_remove(pc_devices *devices, size_t position) {
    pc_device_record *removed = &devices->items[position];
    json_decref(removed->source);
    devices->count--;
    memmove(removed, removed + 1, (devices->count - position) * sizeof *removed);
}

pc_devices pc_devices_copy(const pc_devices *devices) {
    pc_devices copy = {0};
    for (size_t i = 0; i < devices->count; i++) {
        pc_devices_add(&copy, &devices->items[i]);
    }
    return copy;
}

void pc_devices_free(pc_devices *devices) {
    for (size_t i = 0; i < devices->count; i++) {
        json_decref(devices->items[i].source);
    }
    free(devices->items);
    *devices = (pc_devices){0};
}

/* A device stands at its index or a little before it, so the search goes backwards from there. */
const pc_device_record *pc_find_device(const pc_devices *devices, uint64_t index) {
    for (size_t i = 0; i < devices->count; i++) {
        const pc_device_record *device = &devices->items[(index + devices->count - i) % devices->count];
        if (device->index == index) {
            return device;
        }
    }
    return NULL;
}

void pc_device_add_rank(pc_device_record *device, uint32_t rank) {
    if (device->rank_count == 0) {
        json_object_set_new(device->source, "ranks", json_array());
    }
    json_array_append_new(json_object_get(device->source, "ranks"), json_integer(rank));
    device->rank_count++;
}

pc_module_record pc_module_from_json(const json_t *object) {
    return (pc_module_record){
        .path = pc_json_text(object, "path"),
        .wave_size = pc_json_count(object, "wave_size"),
        .compiler = pc_json_text(object, "compiler"),
        .flags = pc_json_text(object, "flags"),
        .source = (json_t *)object,
    };
}

json_t *pc_module_to_json(const pc_module_record *module) {
    if (module->source != NULL) {
        return json_incref(module->source);
    }
    return json_pack("{s:o, s:I, s:o, s:o}", "path", pc_json_printable(module->path), "wave_size",
                     (json_int_t)module->wave_size, "compiler", pc_json_printable(module->compiler), "flags",
                     pc_json_printable(module->flags));
}

pc_modules pc_modules_from_json(const json_t *array) {
    pc_modules modules = {0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        *PC_PUSH(modules.items, modules.count) = pc_module_from_json(json_incref(json_array_get(array, i)));
    }
    return modules;
}

json_t *pc_modules_to_json(const pc_modules *modules) {
    json_t *array = json_array();
    for (size_t i = 0; i < modules->count; i++) {
        json_array_append_new(array, pc_module_to_json(&modules->items[i]));
    }
    return array;
}

void pc_modules_free(pc_modules *modules) {
    for (size_t i = 0; i < modules->count; i++) {
        json_decref(modules->items[i].source);
    }
    free(modules->items);
    *modules = (pc_modules){0};
}

const pc_module_record *pc_find_module(const pc_modules *modules, const char *path) {
    static const pc_module_record none = {.path = "", .compiler = "", .flags = ""};
    for (size_t i = 0; i < modules->count; i++) {
        if (strcmp(modules->items[i].path, path) == 0) {
            return &modules->items[i];
        }
    }
    return &none;
}

pc_subject_record pc_subject_from_json(const json_t *object) {
    pc_subject_record subject = {
        .name = pc_json_text(object, "name"),
        .library = pc_json_text(object, "library"),
        .version = pc_json_text(object, "version"),
        .module = pc_json_text(object, "module"),
        .ops = (uint32_t)pc_json_count(object, "ops"),
        .named = is_true(object, "named"),
        .source = (json_t *)object,
    };
    pc_add_totals(subject.totals, object);
    const json_t *seconds = json_object_get(object, "status_seconds");
    for (uint32_t status = 0; status < PC_STATUS_COUNT; status++) {
        subject.seconds[status] = json_number_value(json_object_get(seconds, pc_status_names[status]));
    }
    return subject;
}

/* NULL if nothing has been timed. */
static json_t *seconds_to_json(const double *seconds) {
    json_t *object = NULL;
    for (uint32_t status = 0; status < PC_STATUS_COUNT; status++) {
        if (seconds[status] > 0) {
            object = object != NULL ? object : json_object();
            json_object_set_new(object, pc_status_names[status], json_real(seconds[status]));
        }
    }
    return object;
}

json_t *pc_subject_to_json(const pc_subject_record *subject) {
    /* Text that comes straight from a module may hold any bytes. Text from JSON goes back as it was. */
    json_t *(*text)(const char *) = subject->source != NULL ? json_string : pc_json_printable;
    return json_pack("{s:o, s:o, s:o, s:o, s:I, s:o*, s:o, s:o*}", "name", text(subject->name), "library",
                     text(subject->library), "version", text(subject->version), "module",
                     text(subject->module), "ops", (json_int_t)subject->ops, "named",
                     subject->named ? json_true() : NULL, "totals", pc_totals_to_json(subject->totals),
                     "status_seconds", seconds_to_json(subject->seconds));
}

pc_subjects pc_subjects_from_json(const json_t *array) {
    pc_subjects subjects = {0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        const pc_subject_record subject = pc_subject_from_json(json_array_get(array, i));
        pc_subjects_add(&subjects, &subject);
    }
    return subjects;
}

void pc_subjects_add(pc_subjects *subjects, const pc_subject_record *subject) {
    json_incref(subject->source);
    *PC_PUSH(subjects->items, subjects->count) = *subject;
}

void pc_subjects_free(pc_subjects *subjects) {
    for (size_t i = 0; i < subjects->count; i++) {
        json_decref(subjects->items[i].source);
    }
    free(subjects->items);
    *subjects = (pc_subjects){0};
}

#include "run/record/identity.h"

#include "base/file.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "ops/op.h"
#include "run/loader/libraries.h"
#include "run/record/devices.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static json_t *print_digest(uint64_t digest) {
    return json_sprintf("%016" PRIx64, digest);
}

/* The program, and the modules that it uses. */
static uint64_t digest_build(const pc_plan *plan) {
    const pc_modules *modules = &plan->inventory->modules;
    uint64_t digest = pc_hash_file("/proc/self/exe");
    for (size_t m = 0; m < modules->count; m++) {
        if (m == 0 || pc_holds_any(&modules->items[m], &plan->selection.subjects)) {
            digest += pc_hash_file(modules->items[m].path);
        }
    }
    return digest;
}

static uint64_t digest_cases(const pc_plan *plan) {
    pc_walk walk = {
        .suite = plan->selection.suite, .wanted = pc_op_is_among, .context = &plan->selection.ops};
    uint64_t digest = plan->selection.suite->digest + plan->selection.ops;
    pc_case next;
    pc_name name;
    while (plan->selection.suite->has_files && pc_walk_next(&walk, &next, &name)) {
        pc_shape shape;
        pc_shape_of(&next, &shape);
        digest += shape.file_digest;
    }
    pc_walk_free(&walk);
    return digest;
}

static uint64_t digest_subjects(const pc_plan *plan) {
    uint64_t digest = 0;
    for (size_t s = 0; s < plan->selection.subjects.count; s++) {
        digest = pc_hash_text(plan->selection.subjects.items[s].name, digest);
    }
    return digest;
}

/* Any number of devices of one model and driver count as one. */
static uint64_t digest_devices(const pc_plan *plan) {
    pc_set kinds = {0};
    uint64_t digest = 0;
    for (size_t d = 0; d < plan->devices.count; d++) {
        const pc_device_record *device = &plan->devices.items[d];
        uint64_t kind = pc_hash_text(device->driver, pc_sharing_key(device, plan->selection.every_device));
        if (pc_set_add(&kinds, kind)) {
            digest += kind;
        }
    }
    pc_set_free(&kinds);
    return digest;
}

static uint64_t digest_golden(const pc_golden_file *file, uint64_t digest) {
    for (size_t i = 0; file != NULL && i < file->count; i++) {
        digest = pc_hash_text(file->entries[i].value, pc_hash_text(file->entries[i].key, digest));
    }
    return digest;
}

/* These choose the code that a driver runs, or whether launches overlap. */
static uint64_t digest_environment(void) {
    static const char *const names[] = {"CUDA_FORCE_PTX_JIT",
                                        "CUDA_FORCE_JIT",
                                        "CUDA_DISABLE_PTX_JIT",
                                        "CUDA_DISABLE_JIT",
                                        "CUDA_LAUNCH_BLOCKING",
                                        "CUDA_DEVICE_MAX_CONNECTIONS",
                                        "HIP_LAUNCH_BLOCKING",
                                        "AMD_SERIALIZE_KERNEL",
                                        "AMD_SERIALIZE_COPY",
                                        "HSA_OVERRIDE_GFX_VERSION",
                                        "HSA_XNACK"};
    uint64_t digest = 0;
    for (size_t i = 0; i < PC_COUNT(names); i++) {
        const char *value = getenv(names[i]);
        digest = pc_hash_text(value != NULL && value[0] != '\0' ? value : "0", digest);
    }
    return digest;
}

static const char *name_library(const char *name) {
    static char text[320];
    if (name == NULL) {
        return NULL;
    }
    snprintf(text, sizeof text, "other libraries (%.256s differs)", name);
    return text;
}

json_t *pc_identify(const pc_plan *plan) {
    char options[512] = "";
    pc_append(options, sizeof options,
              "%s %d %" PRIu32 " %" PRIu32 " %g %g %" PRIu64 " %d %d %d %" PRIx64 " %s",
              plan->inventory->backend, plan->method.verify, plan->method.repeats, plan->method.samples,
              plan->method.timeout_seconds, plan->selection.budget_seconds, plan->selection.sample_seed,
              plan->method.jit, plan->policy.strict, plan->selection.every_device,
              plan->expected.files_digest, plan->method.wrap != NULL ? plan->method.wrap : "");
    if (plan->method.sim_rules != PC_RULES_BY_SUBJECT) {
        pc_append(options, sizeof options, " rules %d", plan->method.sim_rules);
    }
    return json_pack(
        "{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:O*}", "cases", print_digest(digest_cases(plan)), "subjects",
        print_digest(digest_subjects(plan)), "options", print_digest(pc_hash_text(options, 0)), "build",
        print_digest(digest_build(plan)), "devices", print_digest(digest_devices(plan)), "golden",
        print_digest(digest_golden(plan->expected.golden, digest_golden(plan->expected.large_golden, 0))),
        "environment", print_digest(digest_environment()), "libraries", plan->inventory->libraries);
}

const char *pc_identity_difference(const json_t *a, const json_t *b, bool with_devices) {
    static const char *const members[][2] = {
        {"qualification", "results for another qualification"},
        {"subjects", "other subjects"},
        {"cases", "other cases or input files"},
        {"options", "other options, known issues or suppressions"},
        {"golden", "other golden files"},
        {"environment", "other settings of the driver in its environment, such as CUDA_FORCE_PTX_JIT"},
        {"build", "another build of primcheck or of a module"},
        {"devices", "another model of device, another driver, or with --every-device other devices"},
    };
    for (size_t i = 0; i < PC_COUNT(members) - !with_devices; i++) {
        if (strcmp(pc_json_text(a, members[i][0]), pc_json_text(b, members[i][0])) != 0) {
            return members[i][1];
        }
    }
    return name_library(
        pc_differing_library(json_object_get(a, "libraries"), json_object_get(b, "libraries"), with_devices));
}

const char *pc_identity_join(json_t *identity, const json_t *other) {
    return name_library(
        pc_join_libraries(json_object_get(identity, "libraries"), json_object_get(other, "libraries")));
}

const char *pc_identity_take_over(json_t *identity, const json_t *earlier) {
    const char *changed = pc_changed_library(json_object_get(earlier, "libraries"));
    return changed != NULL ? name_library(changed) : pc_identity_join(identity, earlier);
}

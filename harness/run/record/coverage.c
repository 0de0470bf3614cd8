#include "run/record/coverage.h"

#include "base/json.h"
#include "base/text.h"
#include "ops/op.h"
#include "run/record/devices.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* In a mark, these stand for any place, subject or op. */
#define ANYWHERE 0
#define ANYONE ""
#define ANY_OP 0

typedef enum fact {
    CHECKED,
    CHECKED_SEVERAL_ITEMS,
    CANNOT_RUN,
    LACKS_TYPES,
    CASE_CHECKED, /* these two have a case's name for the subject's */
    CASE_LACKED_MEMORY
} fact;

static uint64_t mark_of(fact what, uint64_t place, const char *subject, uint32_t op) {
    return pc_hash_text(subject, place + ((uint64_t)op << 8 | what));
}

static void mark(pc_coverage *self, fact what, uint64_t place, const char *subject, uint32_t op) {
    pc_set_add(&self->marks, mark_of(what, place, subject, op));
}

static bool holds(const pc_coverage *self, fact what, uint64_t place, const char *subject, uint32_t op) {
    return pc_set_has(&self->marks, mark_of(what, place, subject, op));
}

/* A note without a digest is about input outside the contract. */
static bool is_checked(const pc_result *result) {
    return result->status != PC_SKIP && (result->status != PC_NOTE || result->has_digest);
}

/* That is all that its case asks for, but no output was checked. */
static bool only_reported_refusal(const pc_result *result) {
    return result->status == PC_PASS && !result->has_digest && strstr(result->case_name, ",refuse=") != NULL;
}

/* As kernels/vendor/adapter.h words it. The library takes such a case, and only the build does not. */
static bool was_left_out(const pc_result *result) {
    return result->status == PC_SKIP && strstr(result->detail, "by PRIMCHECK_TYPES") != NULL;
}

static uint32_t op_in(const char *case_name) {
    const size_t length = strcspn(case_name, ":");
    for (const pc_grammar *const *grammar = pc_grammars; *grammar != NULL; grammar++) {
        if (strncmp((*grammar)->op, case_name, length) == 0 && (*grammar)->op[length] == '\0') {
            return pc_op_of(*grammar)->code;
        }
    }
    return ANY_OP;
}

/* A printed name has its n in decimal. Parsing all of it would slow down a run of small cases. */
static uint64_t n_in(const char *case_name) {
    for (const char *at = strchr(case_name, ':'); at != NULL; at = strchr(at + 1, ',')) {
        if (strncmp(at + 1, "n=", strlen("n=")) == 0) {
            return strtoull(at + 1 + strlen("n="), NULL, 10);
        }
    }
    return 0;
}

void pc_cover_place(pc_coverage *self, uint64_t place, const pc_result *result) {
    if (is_checked(result)) {
        mark(self, CHECKED, place, ANYONE, ANY_OP);
    }
}

static void note_excuse(pc_coverage *self, uint64_t place, const pc_result *result) {
    mark(self, CANNOT_RUN, place, result->subject, op_in(result->case_name));
    mark(self, CANNOT_RUN, ANYWHERE, result->subject, op_in(result->case_name));
    mark(self, CANNOT_RUN, place, result->subject, ANY_OP);
    if (self->excuses == NULL) {
        self->excuses = json_object();
    }
    json_object_set_new(self->excuses, result->subject, pc_json_printable(result->detail));
}

void pc_cover(pc_coverage *self, uint64_t place, const pc_result *result) {
    if (result->cannot_run) {
        note_excuse(self, place, result);
    }
    if (was_left_out(result)) {
        mark(self, LACKS_TYPES, ANYWHERE, result->subject, ANY_OP);
    }
    if (result->short_of_memory) {
        self->memory_skips += result->would_fit;
        mark(self, CASE_LACKED_MEMORY, ANYWHERE, result->case_name, ANY_OP);
    }
    if (!is_checked(result)) {
        return;
    }
    pc_cover_place(self, place, result);
    pc_cover_place(self, ANYWHERE, result);
    mark(self, CHECKED, ANYWHERE, result->subject, ANY_OP);
    mark(self, CASE_CHECKED, ANYWHERE, result->case_name, ANY_OP);
    if (n_in(result->case_name) > 1 && !only_reported_refusal(result)) {
        const uint32_t op = op_in(result->case_name);
        mark(self, CHECKED_SEVERAL_ITEMS, place, result->subject, op);
        mark(self, CHECKED_SEVERAL_ITEMS, ANYWHERE, result->subject, op);
        mark(self, CHECKED_SEVERAL_ITEMS, ANYWHERE, result->subject, ANY_OP);
    }
}

uint32_t pc_ops_unreached(const pc_coverage *self, uint64_t place, const char *subject, uint32_t ops) {
    uint32_t unreached = 0;
    for (uint32_t op = 1; op != 0 && op <= ops; op <<= 1) {
        if ((ops & op) != 0 && !holds(self, CHECKED_SEVERAL_ITEMS, place, subject, op) &&
            !holds(self, CANNOT_RUN, place, subject, op)) {
            unreached |= op;
        }
    }
    return unreached;
}

void pc_coverage_free(pc_coverage *self) {
    pc_set_free(&self->marks);
    json_decref(self->excuses);
}

PC_PRINTF(2) static void say(json_t *sentences, const char *format, ...) {
    pc_error sentence;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence.text, sizeof sentence.text, format, arguments);
    va_end(arguments);
    json_array_append_new(sentences, pc_json_printable(sentence.text));
}

static bool is_set(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

typedef struct judgement {
    const pc_coverage *coverage;
    const json_t *run;
    const json_t *scope;
    pc_devices places; /* one device of each */
    json_t *unchecked;
    json_t *not_covered;
} judgement;

static uint64_t place_of(const judgement *self, const pc_device_record *device) {
    return pc_sharing_key(device, is_set(self->run, "every_device"));
}

static void list_places(judgement *self) {
    pc_devices devices = pc_devices_from_json(json_object_get(self->run, "devices"));
    pc_set seen = {0};
    for (size_t d = 0; d < devices.count; d++) {
        if (pc_set_add(&seen, place_of(self, &devices.items[d]))) {
            pc_devices_add(&self->places, &devices.items[d]);
        }
    }
    pc_set_free(&seen);
    pc_devices_free(&devices);
}

static pc_error name_place(const judgement *self, const pc_device_record *device) {
    pc_error name = {""};
    if (is_set(self->run, "every_device")) {
        pc_set_error(&name, "%s:%" PRIu64, pc_json_text(self->run, "backend"), device->index);
    } else {
        pc_set_error(&name, "%s", device->model);
    }
    return name;
}

static bool can_any_subject_run(const judgement *self, uint64_t place) {
    const json_t *subjects = json_object_get(self->run, "subjects");
    for (size_t s = 0; s < json_array_size(subjects); s++) {
        if (!holds(self->coverage, CANNOT_RUN, place, pc_json_text(json_array_get(subjects, s), "name"),
                   ANY_OP)) {
            return true;
        }
    }
    return false;
}

/* So long as it has checked something, a shard may lack a model, and any run a model that no subject is for.
 */
static void judge_places(const judgement *self, bool is_shard) {
    const bool skipped = pc_json_count(json_object_get(self->run, "totals"), "skip") > 0;
    for (size_t p = 0; p < self->places.count; p++) {
        const pc_device_record *device = &self->places.items[p];
        const bool excused = is_shard || !can_any_subject_run(self, place_of(self, device));
        if (!holds(self->coverage, CHECKED, excused ? ANYWHERE : place_of(self, device), ANYONE, ANY_OP)) {
            say(self->unchecked, "nothing was checked on %s: %s", name_place(self, device).text,
                skipped ? "every case was skipped" : "no case was reached");
        }
    }
}

/* Lists a subject that cannot run on some device. Returns whether it can run on none. */
static bool list_excuse(const judgement *self, const char *subject) {
    const json_t *excuse = json_object_get(self->coverage->excuses, subject);
    if (excuse == NULL) {
        return false;
    }
    pc_error where = {""};
    size_t count = 0;
    for (size_t p = 0; p < self->places.count; p++) {
        const pc_device_record *device = &self->places.items[p];
        if (holds(self->coverage, CANNOT_RUN, place_of(self, device), subject, ANY_OP)) {
            pc_append(where.text, sizeof where.text, "%s%s", count++ > 0 ? "; " : "",
                      name_place(self, device).text);
        }
    }
    const bool nowhere = count == self->places.count;
    json_array_append_new(self->not_covered,
                          json_pack("{s:s, s:o*, s:O}", "what", subject, "where",
                                    nowhere ? NULL : pc_json_printable(where.text), "why", excuse));
    return nowhere;
}

/* Under a launcher, the ops across ranks run once for all devices. */
static void judge_ops(const judgement *self, const char *subject, uint32_t ops) {
    const uint32_t shared = json_object_get(self->run, "ranks") != NULL ? ops & pc_ops_across_ranks() : 0;
    for (size_t p = 0; p < self->places.count; p++) {
        const pc_device_record *device = &self->places.items[p];
        const uint32_t unreached =
            pc_ops_unreached(self->coverage, place_of(self, device), subject, ops & ~shared) |
            pc_ops_unreached(self->coverage, ANYWHERE, subject, shared);
        char names[256] = "";
        for (const pc_grammar *const *grammar = pc_grammars; *grammar != NULL; grammar++) {
            if (pc_op_is_among(*grammar, &unreached)) {
                pc_append(names, sizeof names, "%s%s", names[0] != '\0' ? " or " : "", (*grammar)->op);
            }
        }
        if (unreached != 0) {
            say(self->unchecked, "%s checked no %s case of more than one item on %s", subject, names,
                name_place(self, device).text);
            return;
        }
    }
}

/* Shards that release 0.1 stored do not say which ops each subject has, nor why it skipped a case. */
static bool has_only_trivial_results(const judgement *self, const char *subject) {
    const char *suite = pc_json_text(self->run, "suite");
    return self->scope == NULL && (strcasecmp(suite, "smoke") == 0 || strcasecmp(suite, "standard") == 0) &&
           holds(self->coverage, CHECKED, ANYWHERE, subject, ANY_OP) &&
           !holds(self->coverage, CHECKED_SEVERAL_ITEMS, ANYWHERE, subject, ANY_OP);
}

static void judge_subject(const judgement *self, const pc_subject_record *subject, bool is_shard) {
    const char *name = subject->name;
    const bool excused = list_excuse(self, name);
    const bool thorough = is_set(self->scope, "thorough");
    if (is_shard) {
        return;
    }
    if (thorough && holds(self->coverage, LACKS_TYPES, ANYWHERE, name, ANY_OP)) {
        say(self->unchecked, "%s was not built for all its types; build it without PRIMCHECK_TYPES", name);
    } else if ((thorough || subject->named) && !excused &&
               !holds(self->coverage, CHECKED, ANYWHERE, name, ANY_OP)) {
        say(self->unchecked, "nothing was checked of %s", name);
    } else if (thorough) {
        judge_ops(self, name, (uint32_t)(subject->ops & pc_json_count(self->scope, "ops")));
    } else if (has_only_trivial_results(self, name)) {
        say(self->unchecked, "%s checked no case of more than one item", name);
    }
}

static void judge_named_cases(const judgement *self) {
    const json_t *cases = json_object_get(self->scope, "cases");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const char *name = json_string_value(json_array_get(cases, i));
        if (name == NULL || holds(self->coverage, CASE_CHECKED, ANYWHERE, name, ANY_OP)) {
            continue;
        }
        if (!holds(self->coverage, CASE_LACKED_MEMORY, ANYWHERE, name, ANY_OP)) {
            say(self->unchecked, "no subject checked the case %s", name);
        } else if (!is_set(self->run, "allow_memory_skips")) {
            say(self->unchecked, "no subject checked the case %s, for lack of memory", name);
        }
    }
}

bool pc_has_unallowed_skips(const json_t *run) {
    return pc_json_count(run, "would_fit_skips") > 0 && !is_set(run, "allow_memory_skips");
}

void pc_judge_coverage(const pc_coverage *coverage, json_t *run) {
    judgement self = {coverage, run, json_object_get(run, "scope"), {0}, json_array(), json_array()};
    const bool is_shard = pc_json_count(json_object_get(run, "shard"), "count") > 1;
    list_places(&self);
    judge_places(&self, is_shard);
    const json_t *subjects = json_object_get(run, "subjects");
    for (size_t s = 0; s < json_array_size(subjects); s++) {
        const pc_subject_record subject = pc_subject_from_json(json_array_get(subjects, s));
        judge_subject(&self, &subject, is_shard);
    }
    if (!is_shard) {
        judge_named_cases(&self);
    }
    json_object_set_new(run, "would_fit_skips", json_integer((json_int_t)coverage->memory_skips));
    if (pc_has_unallowed_skips(run)) {
        say(self.unchecked,
            "%" PRIu64 " skipped because memory was short at the time; free some and add --resume, or accept "
            "that with --allow-memory-skips",
            coverage->memory_skips);
    }
    const json_t *modules = json_object_get(self.scope, "unloaded_modules");
    for (size_t m = 0; m < json_array_size(modules); m++) {
        json_array_append_new(self.not_covered, json_pack("{s:O, s:s}", "what", json_array_get(modules, m),
                                                          "why", "its subjects need an MPI launcher"));
    }
    json_object_set_new(run, "unchecked", self.unchecked);
    json_object_set_new(run, "not_covered", self.not_covered);
    pc_devices_free(&self.places);
}

bool pc_is_not_covered(const json_t *record, const char *what) {
    const json_t *list = json_object_get(record, "not_covered");
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (strcmp(pc_json_text(json_array_get(list, i), "what"), what) == 0) {
            return true;
        }
    }
    return false;
}

/* A subject may be unable to run in one way, but not its whole family. They are in the order of their names.
 */
static void judge_families(const json_t *subjects, bool jit, json_t *problems) {
    uint64_t checked = 0;
    for (size_t s = 0; s < json_array_size(subjects); s++) {
        const char *name = pc_json_text(json_array_get(subjects, s), "name");
        const size_t length = strcspn(name, "/");
        checked += pc_json_count(json_array_get(subjects, s), jit ? "checked_jit" : "checked");
        if (strncmp(name, pc_json_text(json_array_get(subjects, s + 1), "name"), length + 1) == 0) {
            continue;
        }
        if (checked == 0) {
            say(problems, "nothing was checked of %.*s/*%s", (int)length, name, jit ? " with --jit" : "");
        }
        checked = 0;
    }
}

static void judge_qualified_subjects(const json_t *qualification, json_t *problems) {
    const json_t *subjects = json_object_get(qualification, "subjects");
    for (size_t s = 0; s < json_array_size(subjects); s++) {
        const char *name = pc_json_text(json_array_get(subjects, s), "name");
        if (pc_json_count(json_array_get(subjects, s), "checked") == 0 &&
            !pc_is_not_covered(qualification, name)) {
            say(problems, "nothing was checked of %s", name);
        }
    }
    judge_families(subjects, false, problems);
    const json_t *parts = json_object_get(qualification, "parts");
    if (is_set(json_array_get(parts, json_array_size(parts) - 1), "jit")) {
        judge_families(subjects, true, problems);
    }
}

void pc_judge_qualification_coverage(const json_t *qualification, json_t *problems) {
    /* Parts that did not run would make every subject a problem too. */
    if (json_array_size(problems) == 0) {
        judge_qualified_subjects(qualification, problems);
    }
    /* It speaks for every suite, so even a case that can never fit needs the user's consent. */
    const uint64_t memory_skips = pc_json_count(qualification, "memory_skips");
    if (memory_skips > 0 && !is_set(qualification, "allow_memory_skips")) {
        say(problems,
            "%" PRIu64 " skipped for lack of memory; to accept that, add --resume --allow-memory-skips",
            memory_skips);
    }
}

#include "triage/repro/repro.h"

#include "base/file.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/redact.h"
#include "base/text.h"
#include "ops/common/data.h"
#include "result/backends.h"
#include "result/npy.h"
#include "run/check/case_data.h"
#include "triage/repro/facts.h"
#include "triage/repro/spelling.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LINE_BYTES = 8192
};

typedef struct writer {
    const pc_repro *repro;
    const char *folder;
    pc_case_data data;
    json_t *facts;
    json_t *result;
    pc_error *error;
} writer;

static bool has_one_answer(const pc_repro *repro) {
    pc_shape shape;
    pc_shape_of(&repro->named, &shape);
    pc_call inputs = shape.call;
    if (shape.from_file) {
        pc_make_inputs(&shape, &inputs);
    }
    const bool validated = pc_is_validated(&shape, &inputs, &repro->contract);
    pc_free_inputs(&shape, &inputs);
    return !validated;
}

/* The templates state only such contracts as the vendors' libraries have, and compare exactly. */
static const char *template_of(const pc_repro *repro) {
    const pc_contract *contract = &repro->contract;
    const bool stated = !contract->indices_only && !contract->clobbers_gaps && !contract->synchronous &&
                        has_one_answer(repro);
    /* They also make just one call, and refuse it no memory. */
    const bool plain = repro->named.calls.number <= 1 && repro->named.refuse.number == 0;
    char *check = pc_format("reference/%s", repro->named.grammar->op);
    const bool has_check = pc_template_text(check) != NULL;
    free(check);
    return stated && plain && has_check ? pc_template_for(repro->subject->name) : NULL;
}

static bool is_cuda(const writer *self) {
    return strcmp(pc_json_text(self->facts, "api"), "cuda") == 0;
}

pc_case pc_case_in_repro(const pc_case *named) {
    pc_case moved = *named;
    if (pc_has_file(named)) {
        pc_case_set_file(&moved, ".", NULL);
    }
    return moved;
}

/* Takes over the text. */
static char *without(char *text, const char *word, const char *replacement) {
    char *result = pc_redact_word(text, word, replacement);
    free(text);
    return result;
}

/* Takes over the text. A message may give the host's name with its domain, or without. */
static char *without_host(char *text) {
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    text = without(text, host, "HOST");
    host[strcspn(host, ".")] = '\0';
    return without(text, host, "HOST");
}

static void set_redacted(json_t *facts, const char *name, const char *text) {
    char *redacted = without_host(pc_redact_homes(text, "/"));
    json_object_set_new(facts, name, pc_json_printable(redacted));
    free(redacted);
}

/* A shell leaves a tilde alone in the middle of a word, as in -I~/include. */
static void append_flag(char *line, const char *flag) {
    char *redacted = pc_redact_homes(flag, "/");
    char *tilde = strcmp(redacted, flag) != 0 ? strchr(redacted, '~') : NULL;
    if (tilde != NULL) {
        *tilde = '\0';
    }
    pc_append_shell_word(line, LINE_BYTES, redacted);
    if (tilde != NULL) {
        char rest[LINE_BYTES] = "";
        pc_append_shell_word(rest, sizeof rest, tilde + 1);
        pc_append(line, LINE_BYTES, "\"$HOME\"%s", rest + 1);
    }
    free(redacted);
}

/* A CUDA module's flags begin with the builder's own, such as -G, which may be what brings the fault. */
static void append_own_flags(const writer *self, char *line) {
    const char *flags = self->repro->module->flags;
    const char *end = is_cuda(self) ? strstr(flags, " -std=") : NULL;
    char *own = pc_format("%.*s", end != NULL ? (int)(end - flags) : 0, flags);
    bool optimises = false;
    char *rest = NULL;
    for (const char *word = strtok_r(own, " \n", &rest); word != NULL; word = strtok_r(NULL, " \n", &rest)) {
        append_flag(line, word);
        optimises |= strncmp(word, "-O", 2) == 0;
    }
    pc_append(line, LINE_BYTES, "%s", optimises ? "" : " -O2");
    free(own);
}

static void add_build_line(const writer *self, const char *file) {
    const pc_repro *repro = self->repro;
    const bool on_gpu =
        repro->device != NULL && strcmp(repro->backend, pc_json_text(self->facts, "api")) == 0;
    char line[LINE_BYTES] = "";
    pc_append(line, sizeof line, "%s", is_cuda(self) ? "nvcc -std=c++17" : "hipcc -std=gnu++17");
    append_own_flags(self, line);
    /* Without a target, hipcc builds for the GPU that it finds. */
    if (on_gpu || is_cuda(self)) {
        char *target = pc_format("%s=%s", is_cuda(self) ? "-arch" : "--offload-arch",
                                 on_gpu ? repro->device->architecture : "native");
        pc_append_shell_word(line, sizeof line, target);
        free(target);
    }
    pc_append(line, sizeof line, " %s -o repro && %s./repro", file,
              repro->jit ? "CUDA_FORCE_PTX_JIT=1 " : "");
    json_object_set_new(self->facts, "build", pc_json_printable(line));
    json_object_set_new(self->result, "run", pc_json_printable(line));
}

/* Its further lines are indented as the banner indents the first. */
static void add_detail(json_t *facts, const pc_repro *repro) {
    char *said = pc_format("%s", repro->outcome.detail.text);
    char real[PATH_MAX];
    if (pc_has_file(&repro->named)) {
        said = without(said, realpath(repro->named.path, real) != NULL ? real : "", ".");
        said = without(said, repro->named.path, ".");
    }
    /* Why a case could not be run is an error too. */
    char *detail = pc_redact_detail(repro->device != NULL ? repro->outcome.check : "error", said, NULL);
    char text[LINE_BYTES] = "";
    for (const char *at = detail; *at != '\0'; at++) {
        pc_append(text, sizeof text, "%c%s", *at, *at == '\n' ? "    " : "");
    }
    set_redacted(facts, "detail", text);
    free(detail);
    free(said);
}

static void add_sighting(json_t *facts, const pc_repro *repro) {
    const pc_outcome *outcome = &repro->outcome;
    const pc_device_record device = repro->device != NULL ? *repro->device : pc_device_from_json(NULL);
    const bool simulated = pc_capabilities_of(repro->backend)->simulated;
    const pc_truth truths[] = {
        {"ran", repro->device != NULL},
        {"simulated", simulated},
        {"failed", pc_is_failure(outcome->status)},
        {"sim_only", simulated && strcmp(outcome->check, "reference") != 0},
    };
    pc_set_truths(facts, truths, PC_COUNT(truths));
    pc_name name;
    const pc_case moved = pc_case_in_repro(&repro->named);
    pc_case_print(&moved, &name);
    json_object_set_new(facts, "case", pc_json_printable(name.text));
    set_redacted(facts, "library", repro->subject->library);
    set_redacted(facts, "version", repro->subject->version);
    set_redacted(facts, "compiler", repro->module->compiler);
    set_redacted(facts, "flags", repro->module->flags);
    pc_set_fact(facts, "device", "%s (%s)", device.model, device.architecture);
    pc_set_fact(facts, "driver", "%s", device.driver);
    pc_set_fact(facts, "runtime", "%s", device.runtime);
    pc_set_fact(facts, "primcheck", "%s", PC_VERSION);
    pc_set_fact(facts, "status", "%s", pc_status_names[outcome->status]);
    json_object_set_new(facts, "check", pc_json_printable(outcome->check));
    add_detail(facts, repro);
}

static bool write_array(const writer *self, const pc_call *call, const pc_array *array, uint64_t length) {
    const pc_item_text label = pc_array_label(array);
    json_array_append_new(json_object_get(self->result, "files"), json_sprintf("%s.npy", label.text));
    return pc_write_npy(self->folder, label.text, array->type, pc_array_in(call, array), length, self->error);
}

/* The banner as comments, and then the body. */
static bool write_text(const writer *self, const char *file, const char *marker, const char *body) {
    char *banner = pc_expand("@use banner", self->facts, self->error);
    pc_draft draft;
    const bool opened = banner != NULL && pc_draft_open(&draft, self->folder, file, self->error);
    if (opened) {
        pc_write_comment(draft.stream, marker, banner);
        fprintf(draft.stream, "\n%s", body);
        json_array_insert_new(json_object_get(self->result, "files"), 0, json_string(file));
    }
    free(banner);
    return opened && pc_draft_commit(&draft, self->error);
}

/* Without `all`, only those that the program does not hold itself. */
static bool write_inputs(const writer *self, bool all) {
    const pc_shape *shape = &self->data.shape;
    pc_call inputs;
    pc_make_inputs(shape, &inputs);
    bool ok = true;
    for (uint32_t a = 0; ok && a < shape->input_count; a++) {
        const char *form = pc_json_text(json_array_get(json_object_get(self->facts, "arrays"), a), "form");
        if (all || strcmp(form, "npy") == 0) {
            ok = write_array(self, &inputs, &shape->arrays[a], shape->arrays[a].length);
        }
    }
    pc_free_inputs(shape, &inputs);
    return ok;
}

static const char *program_file(const writer *self) {
    return is_cuda(self) ? "repro.cu" : "repro.hip";
}

static bool write_program(const writer *self) {
    const char *file = program_file(self);
    add_build_line(self, file);
    if (!pc_add_input_facts(self->facts, &self->data.shape, self->error)) {
        return false;
    }
    char *body = pc_expand("@use program", self->facts, self->error);
    if (body == NULL) {
        return false;
    }
    const bool written = write_text(self, file, "//", body);
    free(body);
    if (written && self->data.shape.from_file) {
        return write_inputs(self, false);
    }
    return written;
}

static bool write_data_and_command(writer *self) {
    const pc_shape *shape = &self->data.shape;
    pc_set_fact(self->result, "run", "sh repro.sh");
    if (!write_text(self, "repro.sh", "#", self->repro->command)) {
        return false;
    }
    if (pc_case_data_host_bytes(&self->data) > pc_host_memory()) {
        pc_set_fact(self->result, "remark",
                    "There are no %s: making them takes about %" PRIu64 " MiB, and this machine has %" PRIu64
                    " MiB.",
                    shape->from_file ? "files of the answer" : "data files",
                    pc_case_data_host_bytes(&self->data) >> 20, pc_host_memory() >> 20);
        if (shape->from_file) {
            return write_inputs(self, true);
        }
        return true;
    }
    const pc_call *answer = &pc_case_data_answer(&self->data, &self->repro->contract)->call;
    bool ok = true;
    for (const pc_array *array = shape->arrays; ok && array < shape->arrays + shape->array_count; array++) {
        ok = write_array(self, answer, array, pc_defined_length(array, answer->count_out));
    }
    return ok;
}

bool pc_may_write_repro(const pc_repro *repro, const char *folder, pc_error *error) {
    pc_shape shape;
    pc_shape_of(&repro->named, &shape);
    const bool program = template_of(repro) != NULL;
    writer self = {.facts = pc_call_facts(repro, &shape)};
    bool ok = pc_may_write(folder, program ? program_file(&self) : "repro.sh", error);
    json_decref(self.facts);
    const uint32_t arrays = !program ? shape.array_count : shape.from_file ? shape.input_count : 0;
    for (uint32_t a = 0; ok && a < arrays; a++) {
        ok = pc_may_write_npy(folder, pc_array_label(&shape.arrays[a]).text, error);
    }
    return ok;
}

json_t *pc_write_repro(const pc_repro *repro, const char *folder, pc_error *error) {
    writer self = {.repro = repro, .folder = folder, .result = json_pack("{s:[]}", "files"), .error = error};
    pc_case_data_begin(&self.data, &repro->named, NULL);
    self.facts = pc_call_facts(repro, &self.data.shape);
    add_sighting(self.facts, repro);
    const char *template = template_of(repro);
    pc_set_fact(self.facts, "template", "%s", template != NULL ? template : "");
    bool ok = pc_make_folder(folder, error);
    if (ok) {
        ok = template != NULL ? write_program(&self) : write_data_and_command(&self);
    }
    json_decref(self.facts);
    pc_case_data_end(&self.data);
    if (!ok) {
        json_decref(self.result);
        return NULL;
    }
    return self.result;
}

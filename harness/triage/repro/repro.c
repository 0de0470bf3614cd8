#include "triage/repro/repro.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "result/npy.h"
#include "triage/repro/bug_report.h"
#include "triage/repro/kit.h"
#include "triage/repro/sighting.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct writer {
    const pc_repro *repro;
    const char *folder;
    json_t *files;
    json_t *remarks;
    pc_error *error;
} writer;

static const char *program_file(const pc_repro *repro) {
    return repro->vendor.library->hip ? "repro.hip" : "repro.cu";
}

/* Takes the text over, and adds it as it stands, or broken between words where it is too long. */
static void add_prose(pc_code *banner, const char *indent, char *text) {
    for (const char *line = text; *line != '\0';) {
        size_t length = strcspn(line, "\n");
        const size_t room = PC_CODE_WIDTH - strlen("// ") - strlen(indent);
        const char *space = length > room ? memrchr(line, ' ', room + 1) : NULL;
        length = space != NULL && space > line ? (size_t)(space - line) : length;
        pc_add(banner, "%s%.*s", indent, (int)length, line);
        line += length + (line[length] != '\0');
    }
    free(text);
}

/* The bug report has the rest of a long detail, and the versions. */
static pc_code banner_of(const pc_repro *repro) {
    pc_code banner = {0};
    char *library = pc_library_text(repro);
    char *name = pc_shareable_case(&repro->named);
    add_prose(&banner, "", pc_format("%s (%s), on the case %s", repro->subject->name, library, name));
    add_prose(&banner, "", pc_sighting_text(repro));
    char *detail = pc_shareable_detail(repro);
    detail[strcspn(detail, "\n")] = '\0';
    add_prose(&banner, "    ", detail);
    free(name);
    free(library);
    return banner;
}

static void add_cautions(pc_code *banner, const pc_program *program) {
    const pc_call *call = &program->data.shape.call;
    const pc_needs *needs = &program->needs;
    if (needs->blind_spot != NULL) {
        add_prose(banner, "", pc_format("%s", needs->blind_spot));
    }
    if (!pc_is_failure(program->repro->outcome.status) && !needs->inputs) {
        pc_add(banner, "At this size it does not look for every stray store.");
    }
    if (!program->compares) {
        pc_add(banner, "It does not compare the outputs, since the failure shows without them.");
    }
    if (call->with == PC_SUM && call->item != call->item_out && call->op != PC_HISTOGRAM) {
        pc_add(banner,
               "The expected sums are this release's. Another may add in a wider or a narrower type.");
    }
    if (needs->seconds > 0) {
        pc_add(banner, "It tries for %" PRIu32 " seconds, or for as many as its argument says.",
               needs->seconds);
    }
}

static bool write_text(const writer *self, const char *file, const char *text) {
    pc_draft draft;
    if (!pc_draft_open(&draft, self->folder, file, self->error)) {
        return false;
    }
    fputs(text, draft.stream);
    json_array_append_new(self->files, json_string(file));
    return pc_draft_commit(&draft, self->error);
}

/* The banner as comments, and then the body. */
static char *under_banner(const pc_code *banner, const char *marker, const char *body) {
    char *text = NULL;
    size_t bytes = 0;
    FILE *stream = open_memstream(&text, &bytes);
    pc_write_comment(stream, marker, banner->text);
    fputs(body, stream);
    fclose(stream);
    return text;
}

static bool write_data(const writer *self, pc_data_file data) {
    json_array_append_new(self->files, json_sprintf("%s.npy", data.label.text));
    return pc_write_npy(self->folder, data.label.text, data.type, data.items, data.length, self->error);
}

static bool write_program(const writer *self, const pc_program *program, pc_code *banner, const char *run) {
    add_cautions(banner, program);
    pc_add(
        banner,
        "%s\nIt exits with 1 while the fault is there, with 0 once it is gone, and with 2 if it cannot run.",
        run);
    char *source = under_banner(banner, "//", program->source);
    bool ok = write_text(self, program_file(self->repro), source);
    for (size_t i = 0; ok && i < program->file_count; i++) {
        ok = write_data(self, program->files[i]);
    }
    ok = ok && pc_write_bug_report(self->repro, program, source, run, self->folder, self->error);
    if (program->needs.blind_spot != NULL) {
        json_array_append_new(self->remarks, json_string(program->needs.blind_spot));
    }
    free(source);
    return ok;
}

static bool write_arrays(const writer *self, const pc_shape *shape, const pc_call *call, uint32_t count) {
    bool ok = true;
    for (const pc_array *array = shape->arrays; ok && array < shape->arrays + count; array++) {
        ok = write_data(self, (pc_data_file){pc_array_label(array), array->type, pc_array_in(call, array),
                                             pc_defined_length(array, call->count_out)});
    }
    return ok;
}

/* The files of `dump`, with the answer under the subject's contract. */
static bool write_case_data(const writer *self) {
    pc_case_data data;
    pc_case_data_begin(&data, &self->repro->named, NULL);
    const pc_shape *shape = &data.shape;
    bool ok = true;
    if (pc_case_data_host_bytes(&data) <= pc_host_memory()) {
        ok = write_arrays(self, shape, &pc_case_data_answer(&data, &self->repro->contract)->call,
                          shape->array_count);
    } else {
        json_array_append_new(self->remarks,
                              json_sprintf("There are no %s: making them takes about %" PRIu64
                                           " MiB, and this machine has %" PRIu64 " MiB.",
                                           shape->from_file ? "files of the answer" : "data files",
                                           pc_case_data_host_bytes(&data) >> 20, pc_host_memory() >> 20));
        if (shape->from_file) {
            pc_call inputs;
            pc_make_inputs(shape, &inputs);
            ok = write_arrays(self, shape, &inputs, shape->input_count);
            pc_free_inputs(shape, &inputs);
        }
    }
    pc_case_data_end(&data);
    return ok;
}

static bool write_kit(const writer *self, const pc_code *banner, const char *run) {
    char *script = pc_kit_script(&self->repro->kit);
    char *text = under_banner(banner, "#", script);
    const bool ok = write_text(self, "repro.sh", text) && write_case_data(self) &&
                    pc_copy_kit(&self->repro->kit, self->folder, self->files, self->error) &&
                    pc_write_bug_report(self->repro, NULL, NULL, run, self->folder, self->error);
    free(text);
    free(script);
    return ok;
}

bool pc_may_write_repro(const pc_repro *repro, const char *folder, pc_error *error) {
    pc_shape shape;
    pc_shape_of(&repro->named, &shape);
    const bool program = repro->vendor.call != NULL;
    bool ok = pc_may_write(folder, program ? program_file(repro) : "repro.sh", error) &&
              pc_may_write(folder, PC_BUG_REPORT, error);
    for (uint32_t a = 0; ok && !program && a < shape.array_count; a++) {
        ok = pc_may_write_npy(folder, pc_array_label(&shape.arrays[a]).text, error);
    }
    return ok;
}

/* Gives the shell line that runs what it wrote, or NULL. */
static char *write_folder(const writer *self, bool *is_kit) {
    enum {
        LAST_BANNER_LINES = 5
    };
    const pc_repro *repro = self->repro;
    pc_code banner = banner_of(repro);
    pc_program program = {0};
    if (repro->vendor.call != NULL) {
        pc_compose_program(&program, repro, pc_count_lines(banner.text) + LAST_BANNER_LINES);
    }
    *is_kit = program.source == NULL;
    if (program.needs.obstacle != NULL) {
        json_array_append_new(
            self->remarks, json_sprintf("There is no standalone program, since %s.", program.needs.obstacle));
    }
    char *run = *is_kit ? pc_format("sh repro.sh") : pc_build_line(repro, program_file(repro));
    const bool ok = *is_kit ? write_kit(self, &banner, run) : write_program(self, &program, &banner, run);
    pc_program_free(&program);
    pc_code_free(&banner);
    if (!ok) {
        free(run);
        return NULL;
    }
    json_array_append_new(self->files, json_string(PC_BUG_REPORT));
    return run;
}

json_t *pc_write_repro(const pc_repro *repro, const char *folder, pc_error *error) {
    const writer self = {repro, folder, json_array(), json_array(), error};
    json_t *result = json_pack("{s:o, s:o}", "files", self.files, "remarks", self.remarks);
    bool is_kit = false;
    char *run = pc_make_folder(folder, error) ? write_folder(&self, &is_kit) : NULL;
    if (run == NULL) {
        json_decref(result);
        return NULL;
    }
    json_object_set_new(result, "run", json_string(run));
    json_object_set_new(result, "kit", json_boolean(is_kit));
    free(run);
    return result;
}

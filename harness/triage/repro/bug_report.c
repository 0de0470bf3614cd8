/* All text from elsewhere goes into indented blocks, or has its punctuation escaped, so none becomes markup.
 */
#include "triage/repro/bug_report.h"

#include "base/file.h"
#include "base/memory.h"
#include "result/backends.h"
#include "result/checks.h"
#include "triage/repro/sighting.h"

#include <stdlib.h>
#include <string.h>

typedef struct wording {
    const char *symptom;
    const char *expected;
} wording;

static wording wording_of(const pc_outcome *outcome) {
    static const wording by_check[PC_CHECK_COUNT] = {
        [PC_CHECK_REFERENCE] = {"gives a wrong answer", "The outputs hold the right answer."},
        [PC_CHECK_BOUNDS] =
            {"accesses memory that it may not",
             "The call keeps to its arrays, their alignment and the items that it has to write."},
        [PC_CHECK_INPUT] = {"changes its input", "The inputs stay as they were."},
        [PC_CHECK_ERROR] = {"ends with an error", "The call succeeds."},
        [PC_CHECK_RACE] = {"has a data race",
                           "Accesses of different threads to the same memory are ordered."},
        [PC_CHECK_BARRIER] = {"misuses a barrier", "All threads that a barrier names reach it."},
        [PC_CHECK_UNINIT] = {"uses uninitialised memory", "The call uses only memory that has been written."},
        [PC_CHECK_PROGRESS] = {"may hang", "The call ends, in whatever order its blocks run."},
        [PC_CHECK_DETERMINISTIC] = {"varies from run to run", "Each run gives the same bits."},
        [PC_CHECK_OPERAND] = {"hands junk to its operator",
                              "The operator gets only items, and its own results."},
    };
    const wording found = by_check[pc_check_named(outcome->check)];
    return !pc_is_failure(outcome->status) ? (wording){"may be faulty", by_check[PC_CHECK_REFERENCE].expected}
           : outcome->status == PC_TIMEOUT ? (wording){"hangs", "The call ends."}
           : outcome->status == PC_CRASH   ? (wording){"crashes", by_check[PC_CHECK_ERROR].expected}
           : found.symptom != NULL         ? found
                                           : by_check[PC_CHECK_REFERENCE];
}

/* These two take the text over. */
static void put_inline(FILE *stream, char *text) {
    for (const char *at = text; *at != '\0'; at++) {
        fputs(strchr("\\`*_[]<>&#!|~$@", *at) != NULL ? "\\" : "", stream);
        fputc(*at == '\n' ? ' ' : *at, stream);
    }
    free(text);
}

static void put_block(FILE *stream, char *text) {
    fputc('\n', stream);
    pc_write_comment(stream, "   ", text);
    free(text);
}

static void put_summary(FILE *stream, const pc_repro *repro, const pc_program *program) {
    fputs("# ", stream);
    put_inline(stream, pc_library_text(repro));
    fprintf(stream, ": `%s` %s for n = %s\n\nprimcheck %s calls it as the subject `%s`, on this case:\n",
            program != NULL ? program->function : repro->subject->name, wording_of(&repro->outcome).symptom,
            pc_print_number(repro->named.n.number).text, PC_VERSION, repro->subject->name);
    put_block(stream, pc_shareable_case(&repro->named));
    if (repro->original != NULL) {
        fputs("\nIt was shrunk from:\n", stream);
        put_block(stream, pc_shareable_case(repro->original));
    }
}

static void put_outcome(FILE *stream, const pc_repro *repro, const pc_program *program) {
    fprintf(stream, "\n## Expected\n\n%s\n", wording_of(&repro->outcome).expected);
    /* Lists of items speak for themselves. */
    if (program != NULL && program->file_count == 0 && program->compares &&
        strncmp(pc_lines_of(&program->expected), "const std::vector", strlen("const std::vector")) == 0) {
        fputs("\n```cpp\n", stream);
        pc_lay_out(stream, &program->inputs);
        pc_lay_out(stream, &program->expected);
        fputs("```\n", stream);
    }
    fputs("\n## Actual\n\n", stream);
    char *sighting = pc_sighting_text(repro);
    for (char *quote = strchr(sighting, '`'); quote != NULL; quote = strchr(quote, '`')) {
        *quote = '"';
    }
    put_inline(stream, sighting);
    fputc('\n', stream);
    if (repro->outcome.detail.text[0] != '\0') {
        put_block(stream, pc_shareable_detail(repro));
    }
}

static void put_versions(FILE *stream, const pc_repro *repro) {
    pc_code lines = {0};
    char *library = pc_library_text(repro);
    pc_add(&lines, "library    %s\ncompiler   %s", library, repro->module->compiler);
    if (!pc_capabilities_of(repro->backend)->simulated) {
        pc_add(&lines, "flags      %s", repro->module->flags);
        if (repro->device != NULL) {
            pc_add(&lines, "device     %s (%s)\ndriver     %s\nruntime    %s", repro->device->model,
                   repro->device->architecture, repro->device->driver, repro->device->runtime);
        }
    }
    fputs("\n## Versions\n", stream);
    put_block(stream, pc_shareable(repro, lines.text));
    pc_code_free(&lines);
    free(library);
}

/* The bisection may name a data file of its own. */
static void put_releases(FILE *stream, const pc_repro *repro) {
    char *text = pc_shareable(repro, repro->bisection);
    for (char *file = strstr(text, "input=@"); file != NULL; file = strstr(file, "input=@")) {
        file += strlen("input=@");
        const size_t length = strcspn(file, ",\n");
        if (length > 0) {
            memmove(file + 1, file + length, strlen(file + length) + 1);
            file[0] = '.';
        }
    }
    fputs("\n## Releases\n\n`primcheck bisect` found:\n", stream);
    put_block(stream, text);
}

static void put_program(FILE *stream, const pc_program *program, const char *source, const char *run) {
    fprintf(stream, "Save the program below as `repro.%s`",
            program->repro->vendor.library->hip ? "hip" : "cu");
    for (size_t i = 0; i < program->file_count; i++) {
        fprintf(stream, "%s`%s.npy`",
                i == 0                        ? ", beside the attached "
                : i + 1 < program->file_count ? ", "
                                              : " and ",
                program->files[i].label.text);
    }
    fputs(", and run:\n", stream);
    put_block(stream, pc_format("%s", run));
    fputs("\nIt exits with 1 while the fault is there, with 0 once it is gone, and with 2 if it cannot run. "
          "To try "
          "other\nheaders, add `-I DIR`.\n",
          stream);
    if (program->needs.blind_spot != NULL) {
        fprintf(stream, "\n**%s**\n", program->needs.blind_spot);
    }
    /* Others' text stands only in comments there, so no line can close the fence. */
    fprintf(stream, "\n```cpp\n%s```\n", source);
}

bool pc_write_bug_report(const pc_repro *repro, const pc_program *program, const char *source,
                         const char *run, const char *folder, pc_error *error) {
    pc_draft draft;
    if (!pc_draft_open(&draft, folder, PC_BUG_REPORT, error)) {
        return false;
    }
    put_summary(draft.stream, repro, program);
    put_outcome(draft.stream, repro, program);
    put_versions(draft.stream, repro);
    if (repro->bisection != NULL) {
        put_releases(draft.stream, repro);
    }
    fputs("\n## To reproduce\n\n", draft.stream);
    if (program != NULL) {
        put_program(draft.stream, program, source, run);
    } else {
        fprintf(
            draft.stream,
            "The attached folder has the data, the subject as it was built, and a copy of primcheck. In that "
            "folder, run:\n\n    %s\n\nIt exits with 1 if the case fails. To try another build, put its "
            "module "
            "in place of the one in\n`" PC_KIT_FOLDER "/lib/primcheck`.\n",
            run);
    }
    return pc_draft_commit(&draft, error);
}

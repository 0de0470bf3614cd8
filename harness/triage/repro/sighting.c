#include "triage/repro/sighting.h"

#include "base/memory.h"
#include "base/redact.h"
#include "base/text.h"
#include "result/backends.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LINE_BYTES = 8192
};

pc_case pc_case_in_repro(const pc_case *named) {
    pc_case moved = *named;
    if (pc_has_file(named)) {
        pc_case_set_file(&moved, ".", NULL);
    }
    return moved;
}

char *pc_shareable_case(const pc_case *named) {
    pc_name name;
    const pc_case moved = pc_case_in_repro(named);
    pc_case_print(&moved, &name);
    return pc_format("%s", name.text);
}

/* These take the text over. */
static char *without(char *text, const char *word, const char *replacement) {
    char *result = pc_redact_word(text, word, replacement);
    free(text);
    return result;
}

static char *without_file(char *text, const pc_case *named) {
    char real[PATH_MAX];
    if (named == NULL || !pc_has_file(named)) {
        return text;
    }
    return without(without(text, realpath(named->path, real) != NULL ? real : "", "."), named->path, ".");
}

static char *without_files(const pc_repro *repro, const char *text) {
    return without_file(without_file(pc_format("%s", text), &repro->named), repro->original);
}

/* A message may give the host's name with its domain, or without. */
char *pc_shareable(const pc_repro *repro, const char *text) {
    char *plain = without_files(repro, text);
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    char *result = without(pc_redact_homes(plain, "/"), host, "HOST");
    host[strcspn(host, ".")] = '\0';
    result = without(result, host, "HOST");
    pc_make_printable(result);
    free(plain);
    return result;
}

char *pc_shareable_detail(const pc_repro *repro) {
    char *said = without_files(repro, repro->outcome.detail.text);
    /* Why a case could not be run is an error too. */
    char *detail = pc_redact_detail(repro->device != NULL ? repro->outcome.check : "error", said, NULL);
    char *result = pc_shareable(repro, detail);
    free(detail);
    free(said);
    return result;
}

char *pc_library_text(const pc_repro *repro) {
    const pc_subject_record *subject = repro->subject;
    char *text =
        pc_format("%s %s", subject->library[0] != '\0' ? subject->library : subject->name, subject->version);
    char *result = pc_shareable(repro, pc_trim(text));
    free(text);
    return result;
}

char *pc_sighting_text(const pc_repro *repro) {
    if (repro->device == NULL) {
        return pc_format("The failure was not seen when this was written, since the case could not be run:");
    }
    const bool simulated = pc_capabilities_of(repro->backend)->simulated;
    char *device = simulated ? pc_format("primcheck's GPU simulator, with waves of %d lanes",
                                         (int)repro->device->wave_size)
                             : pc_format("%s (%s)", repro->device->model, repro->device->architecture);
    char *text = pc_is_failure(repro->outcome.status)
                     ? pc_format("It fails the check `%s`%s on %s:", repro->outcome.check,
                                 repro->outcome.status == PC_FLAKY ? " now and then" : "", device)
                     : pc_format("The case passed on %s, so the failure was not seen there.", device);
    char *result = pc_shareable(repro, text);
    free(text);
    free(device);
    return result;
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
static void append_own_flags(const pc_repro *repro, char *line) {
    const char *flags = repro->module->flags;
    const char *end = repro->vendor.library->hip ? NULL : strstr(flags, " -std=");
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

char *pc_build_line(const pc_repro *repro, const char *file) {
    const bool hip = repro->vendor.library->hip;
    const bool on_gpu = repro->device != NULL && strcmp(repro->backend, hip ? "hip" : "cuda") == 0;
    char line[LINE_BYTES] = "";
    pc_append(line, sizeof line, "%s", hip ? "hipcc -std=gnu++17" : "nvcc -std=c++17");
    append_own_flags(repro, line);
    /* Without a target, hipcc builds for the GPU that it finds. */
    if (on_gpu || !hip) {
        char *target = pc_format("%s=%s", hip ? "--offload-arch" : "-arch",
                                 on_gpu ? repro->device->architecture : "native");
        pc_append_shell_word(line, sizeof line, target);
        free(target);
    }
    pc_append(line, sizeof line, " %s -o repro && %s./repro", file,
              repro->jit ? "CUDA_FORCE_PTX_JIT=1 " : "");
    pc_make_printable(line);
    return pc_format("%s", line);
}

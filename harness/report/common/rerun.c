#include "report/common/rerun.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/redact.h"
#include "base/text.h"
#include "ops/op.h"
#include "result/backends.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

pc_rerun pc_rerun_from(const char *program, const json_t *run, const pc_devices *devices) {
    return (pc_rerun){program, json_object_get(run, "rerun_options"), devices, pc_json_count(run, "ranks")};
}

/* With `tilde`, a leading "~/" stays outside the quotes, for the shell to expand. */
static void put_word(FILE *stream, const char *word, bool tilde) {
    fputs(ftell(stream) > 0 ? " " : "", stream);
    const size_t home = tilde && word[0] == '~' && strchr("/", word[1]) != NULL ? strnlen(word, 2) : 0;
    const size_t size = 4 * strlen(word) + sizeof " \"$(printf -- '')\"";
    char *quoted = pc_allocate(size, 1);
    pc_append_shell_word(quoted, size, word + home);
    fprintf(stream, "%.*s%s", (int)home, word, home > 0 && word[home] == '\0' ? "" : quoted + 1);
    free(quoted);
}

static void put_value(FILE *stream, const char *word, bool tilde, bool redacted) {
    char *shown = redacted ? pc_redact_homes(word, NULL) : pc_format("%s", word);
    put_word(stream, shown, tilde);
    free(shown);
}

/* Without its arguments a tool may not start at all, so it is named only where the failure is its finding. */
static void put_wrap(FILE *stream, const char *wrap, const pc_result *result, bool redacted) {
    const char *whole = getenv(PC_WRAP_VARIABLE);
    char *shown = redacted ? pc_redact_wrap(wrap)
                           : pc_format("%s", whole != NULL && pc_is_redacted_wrap(wrap) ? whole : wrap);
    const bool finding = strstr(result->detail, "the wrapper reports") != NULL;
    put_value(stream, pc_is_redacted_wrap(shown) && !finding ? PC_REDACTED : shown, false, redacted);
    free(shown);
}

static const char *word_at(const json_t *words, size_t index) {
    const char *word = json_string_value(json_array_get(words, index));
    return word != NULL ? word : "";
}

/* Only `run` takes the options that decide what a failure means. No option's value starts with "--". */
static void put_options(FILE *stream, const json_t *options, const pc_result *result, bool for_run,
                        bool redacted) {
    const char *option = "";
    for (size_t i = 0; i < json_array_size(options); i++) {
        const char *word = word_at(options, i);
        option = strncmp(word, "--", 2) == 0 ? word : option;
        if (option != word && strcmp(option, "--wrap") == 0) {
            put_wrap(stream, word, result, redacted);
        } else if (for_run || (strcmp(option, "--strict") != 0 && strcmp(option, "--known") != 0 &&
                               strcmp(option, "--golden") != 0)) {
            put_value(stream, word, true, redacted);
        }
    }
}

char *pc_quote_words(const json_t *words) {
    char *command = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&command, &length);
    for (size_t i = 0; i < json_array_size(words); i++) {
        put_word(stream, word_at(words, i), true);
    }
    fclose(stream);
    return command;
}

bool pc_needs_launcher(const pc_rerun *rerun, const pc_result *result) {
    return rerun->ranks > 0 && pc_is_across_ranks(result->case_name);
}

static char *compose(const pc_rerun *rerun, const char *verb, const pc_result *result, bool redacted) {
    char *command = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&command, &length);
    const bool launched = pc_needs_launcher(rerun, result);
    if (launched) {
        fprintf(stream, "mpiexec -n %" PRIu64, rerun->ranks);
    }
    put_value(stream, rerun->program, true, redacted);
    fprintf(stream, " %s --backend", verb);
    put_word(stream, result->backend, false);
    const pc_device_record *device = pc_find_device(rerun->devices, result->device);
    const uint64_t index = device != NULL ? pc_local_index(device) : result->device;
    const bool several = rerun->devices->count > 1;
    if (result->device != PC_ANY_DEVICE &&
        (several ? !launched : index != 0 || pc_capabilities_of(result->backend)->simulated)) {
        fprintf(stream, " --device %" PRIu64, index);
    }
    if (result->repeats > 1) {
        fprintf(stream, " --repeat %" PRIu32, result->repeats);
    }
    put_options(stream, rerun->options, result, strcmp(verb, "run") == 0, redacted);
    fputs(" --subject", stream);
    put_word(stream, result->subject, false);
    fputs(" --case", stream);
    put_value(stream, result->case_name, false, redacted);
    fclose(stream);
    return command;
}

char *pc_rerun_command(const pc_rerun *rerun, const char *verb, const pc_result *result) {
    return compose(rerun, verb, result, true);
}

char *pc_shared_detail(const pc_rerun *rerun, const pc_result *result) {
    return pc_redact_detail(result->check, result->detail, pc_wrap_among(rerun->options));
}

char *pc_shared_output(const pc_rerun *rerun, const pc_result *result) {
    return pc_redact_output(result->output != NULL ? result->output : "", pc_wrap_among(rerun->options));
}

void pc_print_command(FILE *stream, const pc_rerun *rerun, const char *verb, const pc_result *result) {
    char *command = compose(rerun, verb, result, false);
    fprintf(stream, "      %s\n", command);
    free(command);
}

static bool are_all_on(const pc_devices *devices, const char *host) {
    for (size_t i = 0; i < devices->count; i++) {
        if (strcmp(devices->items[i].host, host) != 0) {
            return false;
        }
    }
    return true;
}

char *pc_device_name(const pc_rerun *rerun, const char *backend, uint32_t index) {
    const pc_device_record *device = pc_find_device(rerun->devices, index);
    if (device == NULL || device->host[0] == '\0' || are_all_on(rerun->devices, device->host)) {
        return pc_format("%s:%" PRIu32, backend, index);
    }
    return pc_format("%s:%" PRIu32 " (%.256s)", backend, index, device->host);
}

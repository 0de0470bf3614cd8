#include "report/rerun.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "ops/op.h"
#include "result/reader.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

pc_rerun pc_rerun_from(const char *program, const json_t *run) {
    return (pc_rerun){program, json_object_get(run, "rerun_options"), json_object_get(run, "devices"),
                      pc_json_count(run, "ranks")};
}

static void put_word(FILE *stream, const char *word) {
    const size_t size = 4 * strlen(word) + sizeof " ''";
    char *quoted = pc_allocate(size, 1);
    pc_append_shell_word(quoted, size, word);
    fputs(quoted + (ftell(stream) == 0), stream);
    free(quoted);
}

/* Only `run` takes the options that decide what a failure means. No option's value starts with "--". */
static void put_options(FILE *stream, const json_t *options, bool for_run) {
    bool wanted = true;
    for (size_t i = 0; i < json_array_size(options); i++) {
        json_t *printable = pc_json_printable(json_string_value(json_array_get(options, i)));
        const char *word = json_string_value(printable);
        if (strncmp(word, "--", 2) == 0) {
            wanted = for_run || (strcmp(word, "--strict") != 0 && strcmp(word, "--known") != 0 &&
                                 strcmp(word, "--golden") != 0);
        }
        if (wanted) {
            put_word(stream, word);
        }
        json_decref(printable);
    }
}

bool pc_needs_launcher(const pc_rerun *rerun, const pc_result *result) {
    return rerun->ranks > 0 && pc_is_across_ranks(result->case_name);
}

char *pc_rerun_command(const pc_rerun *rerun, const char *verb, const pc_result *result) {
    char *command = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&command, &length);
    const bool launched = pc_needs_launcher(rerun, result);
    if (launched) {
        fprintf(stream, "mpiexec -n %" PRIu64, rerun->ranks);
    }
    put_word(stream, rerun->program);
    fprintf(stream, " %s --backend", verb);
    put_word(stream, result->backend);
    const json_t *local = json_object_get(pc_device_entry(rerun->devices, result->device), "local_index");
    const json_int_t index = local != NULL ? json_integer_value(local) : result->device;
    const bool several = json_array_size(rerun->devices) > 1;
    if (several ? !launched : index != 0 || strcmp(result->backend, "sim") == 0) {
        fprintf(stream, " --device %lld", index);
    }
    if (result->repeats > 1) {
        fprintf(stream, " --repeat %" PRIu32, result->repeats);
    }
    put_options(stream, rerun->options, strcmp(verb, "run") == 0);
    fputs(" --subject", stream);
    put_word(stream, result->subject);
    fputs(" --case", stream);
    put_word(stream, result->case_name);
    fclose(stream);
    return command;
}

void pc_print_command(FILE *stream, const pc_rerun *rerun, const char *verb, const pc_result *result) {
    char *command = pc_rerun_command(rerun, verb, result);
    fprintf(stream, "      %s\n", command);
    free(command);
}

char *pc_device_name(const pc_rerun *rerun, const char *backend, uint32_t index) {
    const char *host = pc_json_text(pc_device_entry(rerun->devices, index), "host");
    bool alone = true;
    for (size_t i = 0; host[0] != '\0' && alone && i < json_array_size(rerun->devices); i++) {
        alone = strcmp(host, pc_json_text(json_array_get(rerun->devices, i), "host")) == 0;
    }
    char *name = alone ? pc_format("%s:%" PRIu32, backend, index)
                       : pc_format("%s:%" PRIu32 " (%.256s)", backend, index, host);
    pc_make_printable(name);
    return name;
}

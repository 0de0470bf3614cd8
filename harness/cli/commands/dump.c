/* `dump`, which writes a case's input and its reference answer as .npy files. */
#include "base/file.h"
#include "base/memory.h"
#include "cli/commands/commands.h"
#include "cli/setup/leftovers.h"
#include "cli/setup/selection.h"
#include "ops/common/data.h"
#include "ops/common/given.h"
#include "ops/op.h"
#include "result/npy.h"
#include "run/check/case_data.h"

#include <inttypes.h>
#include <stdio.h>

static bool may_write_arrays(const pc_shape *shape, const char *folder, pc_error *error) {
    for (const pc_array *array = shape->arrays; array < shape->arrays + shape->array_count; array++) {
        if (!pc_may_write_npy(folder, pc_array_label(array).text, error)) {
            return false;
        }
    }
    return true;
}

static bool write_arrays(pc_case_data *data, const char *folder, pc_error *error) {
    const pc_call *answer = &pc_case_data_answer(data, &(pc_contract){0})->call;
    for (const pc_array *array = data->shape.arrays; array < data->shape.arrays + data->shape.array_count;
         array++) {
        const uint64_t length = pc_defined_length(array, answer->count_out);
        const pc_item_text label = pc_array_label(array);
        if (!pc_write_npy(folder, label.text, array->type, pc_array_in(answer, array), length, error)) {
            return false;
        }
        printf("%s/%s.npy  %" PRIu64 " items\n", folder, label.text, length);
    }
    return true;
}

static void clear_other_arrays(const pc_shape *shape, const char *folder) {
    json_t *written = json_array();
    for (uint32_t a = 0; a < shape->array_count; a++) {
        json_array_append_new(written, json_sprintf("%s.npy", pc_array_label(&shape->arrays[a]).text));
    }
    pc_clear_leftovers(folder, "@(in|out)_*.npy", written);
    json_decref(written);
}

static bool dump(pc_case_data *data, const char *folder, pc_error *error) {
    if (pc_case_data_host_bytes(data) > pc_host_memory()) {
        return PC_FAIL(error, "the case needs about %" PRIu64 " MiB, and this machine has %" PRIu64 " MiB",
                       pc_case_data_host_bytes(data) >> 20, pc_host_memory() >> 20);
    }
    if (!may_write_arrays(&data->shape, folder, error) || !pc_make_folder(folder, error)) {
        return false;
    }
    if (!write_arrays(data, folder, error)) {
        return false;
    }
    clear_other_arrays(&data->shape, folder);
    return true;
}

pc_exit pc_dump_command(const pc_options *options, pc_error *error) {
    const char *folder = pc_option_text(options, PC_OPTION_OUT, NULL);
    pc_case named;
    if (!pc_case_parse(pc_grammars, options->operands.items[0], &named, error)) {
        return PC_EXIT_USAGE;
    }
    if (folder == NULL) {
        pc_set_error(error, "dump needs a folder: --out DIR");
        return PC_EXIT_USAGE;
    }
    if (!pc_open_file(&named, error) || !pc_spares_input(&named, folder, error)) {
        return PC_EXIT_USAGE;
    }
    pc_print_readings();
    pc_case_data data;
    pc_case_data_begin(&data, &named, NULL);
    const bool ok = dump(&data, folder, error);
    pc_case_data_end(&data);
    return ok ? PC_EXIT_PASSED : PC_EXIT_USAGE;
}

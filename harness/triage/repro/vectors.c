/* How a program comes by its data: as literals, by a rule, or from a file. */
#include "triage/repro/program.h"

#include "base/memory.h"
#include "ops/common/arithmetic.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_LITERALS = 1024,
    FEWEST_FOR_A_RULE = 9
};

void *pc_program_allocate(pc_program *program, uint64_t count, pc_type type) {
    return *PC_PUSH(program->owned, program->owned_count) = pc_allocate(count, pc_type_bytes(type));
}

static bool fits_host(const pc_program *program) {
    return pc_case_data_host_bytes(&program->data) <= pc_host_memory();
}

const pc_call *pc_program_answer(pc_program *program) {
    return fits_host(program) ? &pc_case_data_answer(&program->data, &program->repro->contract)->call : NULL;
}

/* Items that are all the same, or whole numbers that rise by equal steps. */
static bool declare_by_rule(pc_code *code, const char *name, pc_data_file data) {
    const pc_bits first = pc_get(data.items, data.type, 0);
    const pc_bits step = pc_get(data.items, data.type, 1) - first;
    const bool small =
        !pc_type_is_float(data.type) && !pc_is_struct(data.type) && first <= INT32_MAX && step <= INT32_MAX;
    for (uint64_t i = 0; i < data.length; i++) {
        if ((step != 0 && !small) || pc_get(data.items, data.type, i) != first + i * step) {
            return false;
        }
    }
    const char *type = pc_source_type(data.type);
    if (step == 0) {
        pc_add(code, "const std::vector<%s> %s(%" PRIu64 ", %s);", type, name, data.length,
               pc_source_literal(data.type, first).text);
    } else {
        pc_add(code, "const auto %s = generate<%s>(%" PRIu64 ", [](int64_t i) { return %s + %s * i; });",
               name, type, data.length, pc_print_number((pc_number)first).text,
               pc_print_number((pc_number)step).text);
    }
    return true;
}

static bool declare_by_items(pc_program *program, pc_code *code, const char *name, pc_data_file data) {
    char *list = NULL;
    size_t bytes = 0;
    FILE *stream = open_memstream(&list, &bytes);
    fprintf(stream, "const std::vector<%s> %s = {", pc_source_type(data.type), name);
    for (uint64_t i = 0; i < data.length; i++) {
        fprintf(stream, "%s%s", i > 0 ? ", " : "",
                pc_source_literal(data.type, pc_get(data.items, data.type, i)).text);
    }
    fclose(stream);
    const uint32_t lines = 1 + (uint32_t)(bytes / (PC_CODE_WIDTH - 8));
    const bool fits = lines <= program->style.most_lines;
    if (fits) {
        pc_add(code, "%s};", list);
    }
    free(list);
    return fits;
}

static bool declare_in_place(pc_program *program, pc_code *code, const char *name, pc_data_file data) {
    return (data.length >= FEWEST_FOR_A_RULE && declare_by_rule(code, name, data)) ||
           (data.length <= MOST_LITERALS && declare_by_items(program, code, name, data));
}

bool pc_declare_vector(pc_program *program, pc_code *code, const char *name, pc_data_file data,
                       bool must_fit) {
    if (declare_in_place(program, code, name, data)) {
        program->holds_for_any_n = false;
        return true;
    }
    if (!must_fit) {
        pc_add(code, "const auto %s = load<%s>(\"%s.npy\", %" PRIu64 ");", name, pc_source_type(data.type),
               data.label.text, data.length);
        *PC_PUSH(program->files, program->file_count) = data;
        program->holds_for_any_n = false;
    }
    return !must_fit;
}

/* Makes them without the answer, which may take many times as much room. */
static const pc_call *inputs_of(pc_program *program) {
    pc_case_data *data = &program->data;
    uint64_t bytes = 0;
    for (uint32_t a = 0; a < data->shape.input_count; a++) {
        bytes += pc_array_bytes(&data->shape.arrays[a]);
    }
    if (!data->has_inputs && bytes <= pc_host_memory() / 2) {
        pc_make_inputs(&data->shape, &data->inputs);
        data->has_inputs = true;
    }
    return data->has_inputs ? &data->inputs : NULL;
}

static bool declare_from_items(pc_program *program, const pc_array *array, bool must_fit) {
    const pc_call *inputs = inputs_of(program);
    if (inputs == NULL) {
        return false;
    }
    const pc_data_file data = {pc_array_label(array), array->type, pc_array_in(inputs, array), array->length};
    return pc_declare_vector(program, &program->inputs, pc_stem_of(array).text, data, must_fit);
}

void pc_declare_input(pc_program *program, const pc_array *array) {
    const pc_shape *shape = &program->data.shape;
    const bool declared =
        (shape->call.n <= MOST_LITERALS && declare_from_items(program, array, true)) ||
        (!program->style.prefers_files && pc_generate_input(&program->inputs, shape, array)) ||
        declare_from_items(program, array, false);
    if (!declared) {
        program->needs.obstacle = "its input has no short generator, and this machine has no room for it";
    }
}

/* The check that a call leaves the undefined items of an output as they were. */
#include "triage/repro/program.h"

void pc_check_rest(pc_program *program, const pc_array *array, const char *defined) {
    const pc_shape *shape = &program->data.shape;
    if (program->needs.rest && array->extent != PC_WHOLE &&
        !pc_may_overwrite(shape, &program->repro->contract, array)) {
        const pc_item_text stem = pc_stem_of(array);
        pc_add(&program->before, "const auto %s_before = download(%s, %s);", stem.text, array->name,
               pc_length_of(shape, array).text);
        pc_add(&program->comparison, "check_rest(\"%s\", %s_before, %s, [&](size_t i) { return %s; });",
               array->name, stem.text, array->name, defined);
    }
}

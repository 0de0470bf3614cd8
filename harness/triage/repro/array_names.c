/* What a program calls an array and its length. */
#include "triage/repro/program.h"

#include <string.h>

pc_item_text pc_stem_of(const pc_array *array) {
    pc_item_text stem;
    snprintf(stem.text, sizeof stem.text, "%.*s", (int)(strrchr(array->name, '_') - array->name),
             array->name);
    return stem;
}

pc_item_text pc_length_of(const pc_shape *shape, const pc_array *array) {
    pc_item_text length;
    const bool counts = array->slot == offsetof(pc_call, count_out);
    snprintf(length.text, sizeof length.text, "%s",
             array->per_segment && array->length == shape->call.segment_count ? "segments"
             : array->length == shape->call.n && !counts                      ? "n"
                                                         : pc_print_number(array->length).text);
    return length;
}

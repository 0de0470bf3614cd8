#include "triage/shrink/dataset.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "input/digest.h"
#include "ops/common/arithmetic.h"
#include "ops/common/data.h"
#include "result/npy.h"

#include <stdlib.h>
#include <string.h>

static uint64_t *count_in(pc_call *call, size_t field) {
    return (uint64_t *)((char *)call + field);
}

uint64_t pc_dataset_length(const pc_dataset *dataset, const pc_array *array) {
    return array->length - dataset->dropped[array - dataset->shape->arrays];
}

bool pc_is_written(const pc_array *array) {
    return array->given != NULL ||
           (array->source.kind != PC_FROM_POSITIONS && array->source.kind != PC_FROM_MIXED_POSITIONS &&
            array->source.kind != PC_FROM_SEGMENT_POSITIONS);
}

pc_dataset pc_copy_dataset(const pc_dataset *dataset) {
    pc_dataset copy = *dataset;
    for (const pc_array *array = dataset->shape->arrays; pc_is_input(dataset->shape, array); array++) {
        const size_t bytes = pc_dataset_length(dataset, array) * pc_type_bytes(array->type);
        pc_place_array(&copy.call, array,
                       memcpy(pc_allocate(bytes, 1), pc_array_in(&dataset->call, array), bytes));
    }
    return copy;
}

/* Takes a span out of one array, and out of those that are as long. */
static void cut(pc_dataset *dataset, const pc_array *model, pc_span span) {
    for (const pc_array *array = dataset->shape->arrays; pc_is_input(dataset->shape, array); array++) {
        char *items = pc_array_in(&dataset->call, array);
        const size_t bytes = pc_type_bytes(array->type);
        if (array->counted_in[0] == model->counted_in[0]) {
            memmove(items + span.begin * bytes, items + span.end * bytes,
                    (pc_dataset_length(dataset, array) - span.end) * bytes);
            dataset->dropped[array - dataset->shape->arrays] += span.end - span.begin;
        }
    }
    for (size_t i = 0; i < PC_COUNT(model->counted_in) && model->counted_in[i] != 0; i++) {
        *count_in(&dataset->call, model->counted_in[i]) -= span.end - span.begin;
    }
}

/* Where a place comes to lie once the span is gone. */
static int64_t moved(int64_t place, pc_span gone) {
    const uint64_t at = (uint64_t)place;
    return (int64_t)(at <= gone.begin ? at : at < gone.end ? gone.begin : at - (gone.end - gone.begin));
}

/* Indices and segments follow their items. A segment that has lost them all goes too. */
static void follow_items(pc_dataset *dataset, pc_span gone) {
    pc_call *call = &dataset->call;
    int64_t *indices = (int64_t *)call->indices_in;
    for (uint64_t i = 0; indices != NULL && i < call->n; i++) {
        indices[i] = moved(indices[i], gone) % (int64_t)call->n;
    }
    int64_t *begins = (int64_t *)call->begins_in;
    int64_t *ends = (int64_t *)call->ends_in;
    uint64_t kept = 0;
    for (uint64_t s = 0; begins != NULL && s < call->segment_count; s++) {
        const bool was_empty = begins[s] == ends[s];
        begins[kept] = moved(begins[s], gone);
        ends[kept] = moved(ends[s], gone);
        kept += was_empty || begins[kept] < ends[kept];
    }
    for (const pc_array *array = dataset->shape->arrays; pc_is_input(dataset->shape, array); array++) {
        if (array->source.kind == PC_FROM_BEGINS) {
            cut(dataset, array, (pc_span){kept, call->segment_count});
        }
    }
}

bool pc_drop_items(pc_dataset *dataset, const pc_patch *patch) {
    const size_t field = patch->array->counted_in[0];
    /* An array may be longer than its count, as edges are. */
    if (*count_in(&dataset->call, field) < patch->span.end - patch->span.begin) {
        return false;
    }
    cut(dataset, patch->array, patch->span);
    if (field == offsetof(pc_call, n)) {
        follow_items(dataset, patch->span);
    }
    return true;
}

bool pc_fill_items(pc_dataset *dataset, const pc_patch *patch) {
    void *items = pc_array_in(&dataset->call, patch->array);
    bool changed = false;
    for (uint64_t i = patch->span.begin; i < patch->span.end; i++) {
        changed |= pc_get(items, patch->array->type, i) != patch->item;
        pc_put(items, patch->array->type, i, patch->item);
    }
    return changed;
}

static int compare_codes(const void *left, const void *right) {
    const pc_bits a = *(const pc_bits *)left;
    const pc_bits b = *(const pc_bits *)right;
    return (a > b) - (a < b);
}

/* Keys are ranked together with those of the other inputs, since they are compared with them. */
static bool is_ranked_with(const pc_array *array, const pc_array *other) {
    return array == other || (pc_holds_keys(array->slot) && pc_holds_keys(other->slot));
}

static pc_bits code_at(const pc_dataset *dataset, const pc_array *array, uint64_t i) {
    return pc_code_of(pc_encoding_of(array->type),
                      pc_get(pc_array_in(&dataset->call, array), array->type, i));
}

/* In order. The caller frees them. */
static pc_bits *distinct_codes(const pc_dataset *dataset, const pc_array *ranked, size_t *distinct) {
    pc_bits *codes = NULL;
    size_t count = 0;
    for (const pc_array *array = dataset->shape->arrays; pc_is_input(dataset->shape, array); array++) {
        for (uint64_t i = 0; is_ranked_with(array, ranked) && i < pc_dataset_length(dataset, array); i++) {
            *PC_PUSH(codes, count) = code_at(dataset, array, i);
        }
    }
    if (count > 0) {
        qsort(codes, count, sizeof *codes, compare_codes);
    }
    *distinct = 0;
    for (size_t i = 0; i < count; i++) {
        codes[*distinct] = codes[i];
        *distinct += *distinct == 0 || codes[*distinct - 1] != codes[i];
    }
    return codes;
}

bool pc_rank_items(pc_dataset *dataset, const pc_patch *patch) {
    size_t distinct = 0;
    pc_bits *codes = distinct_codes(dataset, patch->array, &distinct);
    bool changed = false;
    for (const pc_array *array = dataset->shape->arrays; distinct > 0 && pc_is_input(dataset->shape, array);
         array++) {
        for (uint64_t i = 0; is_ranked_with(array, patch->array) && i < pc_dataset_length(dataset, array);
             i++) {
            const pc_bits code = code_at(dataset, array, i);
            const pc_bits *found = bsearch(&code, codes, distinct, sizeof *codes, compare_codes);
            const pc_bits rank = pc_from_integer(pc_encoding_of(array->type), found - codes);
            changed |= pc_fill_items(dataset, &(pc_patch){array, {i, i + 1}, rank});
        }
    }
    free(codes);
    return changed;
}

uint64_t pc_dataset_digest(const pc_dataset *dataset) {
    uint64_t digest = 0;
    for (const pc_array *array = dataset->shape->arrays; pc_is_input(dataset->shape, array); array++) {
        digest = pc_is_written(array) ? pc_hash_text(array->name, digest + array->type) : digest;
        for (uint64_t i = 0; pc_is_written(array) && i < pc_dataset_length(dataset, array); i++) {
            digest += pc_item_digest(pc_get(pc_array_in(&dataset->call, array), array->type, i), i);
        }
    }
    return digest;
}

bool pc_write_dataset(const pc_dataset *dataset, const char *folder, const char *stem, pc_case *named,
                      pc_error *error) {
    uint32_t written = 0;
    for (const pc_array *array = dataset->shape->arrays; pc_is_input(dataset->shape, array); array++) {
        written += pc_is_written(array);
    }
    const bool single = written == 1;
    char *path = pc_format("%s/%s%s", folder, stem, single ? ".npy" : "");
    bool ok = pc_make_folder(single ? folder : path, error) && pc_case_set_file(named, path, error);
    for (const pc_array *array = dataset->shape->arrays; ok && pc_is_input(dataset->shape, array); array++) {
        const pc_item_text label = pc_array_label(array);
        if (pc_is_written(array)) {
            ok = pc_write_npy(single ? folder : path, single ? stem : label.text, array->type,
                              pc_array_in(&dataset->call, array), pc_dataset_length(dataset, array), error);
        }
    }
    named->n.number = dataset->call.n;
    free(path);
    return ok;
}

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

static bool is_offsets(const pc_array *array) {
    return array->source.kind == PC_FROM_BEGINS || array->source.kind == PC_FROM_ENDS;
}

uint64_t pc_dataset_length(const pc_dataset *dataset, const pc_array *array) {
    return is_offsets(array) ? dataset->call.segment_count : dataset->call.n;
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

static void cut(const pc_dataset *dataset, bool offsets, pc_span span) {
    for (const pc_array *array = dataset->shape->arrays; pc_is_input(dataset->shape, array); array++) {
        char *items = pc_array_in(&dataset->call, array);
        const size_t bytes = pc_type_bytes(array->type);
        if (is_offsets(array) == offsets) {
            memmove(items + span.begin * bytes, items + span.end * bytes,
                    (pc_dataset_length(dataset, array) - span.end) * bytes);
        }
    }
}

/* Where a place comes to lie once the span is gone. */
static int64_t moved(int64_t place, pc_span gone) {
    const uint64_t at = (uint64_t)place;
    return (int64_t)(at <= gone.begin ? at : at < gone.end ? gone.begin : at - (gone.end - gone.begin));
}

bool pc_drop_items(pc_dataset *dataset, const pc_patch *patch) {
    pc_call *call = &dataset->call;
    const pc_span gone = patch->span;
    cut(dataset, false, gone);
    call->n -= gone.end - gone.begin;
    int64_t *indices = (int64_t *)call->indices_in;
    for (uint64_t i = 0; indices != NULL && i < call->n; i++) {
        indices[i] = moved(indices[i], gone) % (int64_t)call->n;
    }
    int64_t *begins = (int64_t *)call->begins_in;
    int64_t *ends = (int64_t *)call->ends_in;
    uint64_t kept = 0;
    for (uint64_t s = 0; s < call->segment_count; s++) {
        const bool was_empty = begins[s] == ends[s];
        begins[kept] = moved(begins[s], gone);
        ends[kept] = moved(ends[s], gone);
        kept += was_empty || begins[kept] < ends[kept];
    }
    call->segment_count = kept;
    return true;
}

bool pc_drop_segments(pc_dataset *dataset, const pc_patch *patch) {
    cut(dataset, true, patch->span);
    dataset->call.segment_count -= patch->span.end - patch->span.begin;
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

bool pc_rank_items(pc_dataset *dataset, const pc_patch *patch) {
    const pc_type type = patch->array->type;
    const pc_encoding encoding = pc_encoding_of(type);
    void *items = pc_array_in(&dataset->call, patch->array);
    pc_bits *codes = pc_allocate(dataset->call.n, sizeof *codes);
    for (uint64_t i = 0; i < dataset->call.n; i++) {
        codes[i] = pc_code_of(encoding, pc_get(items, type, i));
    }
    qsort(codes, dataset->call.n, sizeof *codes, compare_codes);
    size_t distinct = 0;
    for (uint64_t i = 0; i < dataset->call.n; i++) {
        codes[distinct] = codes[i];
        distinct += distinct == 0 || codes[distinct - 1] != codes[i];
    }
    bool changed = false;
    for (uint64_t i = 0; i < dataset->call.n; i++) {
        const pc_bits code = pc_code_of(encoding, pc_get(items, type, i));
        const pc_bits *found = bsearch(&code, codes, distinct, sizeof *codes, compare_codes);
        changed |= pc_fill_items(
            dataset, &(pc_patch){patch->array, {i, i + 1}, pc_from_integer(encoding, found - codes)});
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

#include "triage/shrink/table.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "input/digest.h"
#include "ops/arithmetic.h"
#include "ops/data.h"
#include "result/npy.h"

#include <stdlib.h>
#include <string.h>

static bool is_offsets(const pc_array *array) {
    return array->source.kind == PC_FROM_BEGINS || array->source.kind == PC_FROM_ENDS;
}

uint64_t pc_table_length(const pc_table *table, const pc_array *array) {
    return is_offsets(array) ? table->call.segment_count : table->call.n;
}

bool pc_is_written(const pc_array *array) {
    return array->given != NULL ||
           (array->source.kind != PC_FROM_POSITIONS && array->source.kind != PC_FROM_SEGMENT_POSITIONS);
}

pc_table pc_copy_table(const pc_table *table) {
    pc_table copy = *table;
    for (const pc_array *array = table->shape->arrays; pc_is_input(table->shape, array); array++) {
        const size_t bytes = pc_table_length(table, array) * pc_type_bytes(array->type);
        pc_place_array(&copy.call, array,
                       memcpy(pc_allocate(bytes, 1), pc_array_in(&table->call, array), bytes));
    }
    return copy;
}

static void cut(const pc_table *table, bool offsets, pc_span span) {
    for (const pc_array *array = table->shape->arrays; pc_is_input(table->shape, array); array++) {
        char *items = pc_array_in(&table->call, array);
        const size_t bytes = pc_type_bytes(array->type);
        if (is_offsets(array) == offsets) {
            memmove(items + span.begin * bytes, items + span.end * bytes,
                    (pc_table_length(table, array) - span.end) * bytes);
        }
    }
}

/* Where a place comes to lie once the span is gone. */
static int64_t moved(int64_t place, pc_span gone) {
    const uint64_t at = (uint64_t)place;
    return (int64_t)(at <= gone.begin ? at : at < gone.end ? gone.begin : at - (gone.end - gone.begin));
}

bool pc_drop_items(pc_table *table, const pc_change *change) {
    pc_call *call = &table->call;
    const pc_span gone = change->span;
    cut(table, false, gone);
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

bool pc_drop_segments(pc_table *table, const pc_change *change) {
    cut(table, true, change->span);
    table->call.segment_count -= change->span.end - change->span.begin;
    return true;
}

bool pc_fill_items(pc_table *table, const pc_change *change) {
    void *items = pc_array_in(&table->call, change->array);
    bool changed = false;
    for (uint64_t i = change->span.begin; i < change->span.end; i++) {
        changed |= pc_get(items, change->array->type, i) != change->item;
        pc_put(items, change->array->type, i, change->item);
    }
    return changed;
}

static int compare_codes(const void *left, const void *right) {
    const pc_bits a = *(const pc_bits *)left;
    const pc_bits b = *(const pc_bits *)right;
    return (a > b) - (a < b);
}

bool pc_rank_items(pc_table *table, const pc_change *change) {
    const pc_type type = change->array->type;
    const pc_encoding encoding = pc_encoding_of(type);
    void *items = pc_array_in(&table->call, change->array);
    pc_bits *codes = pc_allocate(table->call.n, sizeof *codes);
    for (uint64_t i = 0; i < table->call.n; i++) {
        codes[i] = pc_code_of(encoding, pc_get(items, type, i));
    }
    qsort(codes, table->call.n, sizeof *codes, compare_codes);
    size_t distinct = 0;
    for (uint64_t i = 0; i < table->call.n; i++) {
        codes[distinct] = codes[i];
        distinct += distinct == 0 || codes[distinct - 1] != codes[i];
    }
    bool changed = false;
    for (uint64_t i = 0; i < table->call.n; i++) {
        const pc_bits code = pc_code_of(encoding, pc_get(items, type, i));
        const pc_bits *found = bsearch(&code, codes, distinct, sizeof *codes, compare_codes);
        changed |= pc_fill_items(
            table, &(pc_change){change->array, {i, i + 1}, pc_from_integer(encoding, found - codes)});
    }
    free(codes);
    return changed;
}

uint64_t pc_table_digest(const pc_table *table) {
    uint64_t digest = 0;
    for (const pc_array *array = table->shape->arrays; pc_is_input(table->shape, array); array++) {
        digest = pc_is_written(array) ? pc_hash_text(array->name, digest + array->type) : digest;
        for (uint64_t i = 0; pc_is_written(array) && i < pc_table_length(table, array); i++) {
            digest += pc_item_digest(pc_get(pc_array_in(&table->call, array), array->type, i), i);
        }
    }
    return digest;
}

bool pc_write_table(const pc_table *table, const char *folder, const char *stem, pc_case *named,
                    pc_error *error) {
    uint32_t written = 0;
    for (const pc_array *array = table->shape->arrays; pc_is_input(table->shape, array); array++) {
        written += pc_is_written(array);
    }
    const bool single = written == 1;
    char *path = pc_format("%s/%s%s", folder, stem, single ? ".npy" : "");
    bool ok = pc_make_folder(single ? folder : path, error) && pc_case_set_file(named, path, error);
    for (const pc_array *array = table->shape->arrays; pc_is_input(table->shape, array); array++) {
        const pc_item_text label = pc_array_label(array);
        ok = ok && (!pc_is_written(array) ||
                    pc_write_npy(single ? folder : path, single ? stem : label.text, array->type,
                                 pc_array_in(&table->call, array), pc_table_length(table, array), error));
    }
    named->n.number = table->call.n;
    free(path);
    return ok;
}

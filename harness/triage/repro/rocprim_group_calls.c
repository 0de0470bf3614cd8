/* The calls of kernels/vendor/rocprim/block_*.cu. */
#include "triage/repro/group_kernels.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The build embeds them. */
extern const char pc_rocprim_block_radix_sort_source[], pc_rocprim_block_sort_source[],
    pc_rocprim_block_scan_source[], pc_group_heads_source[];

/* The library has overloads of its own for one item a thread. */
static const char *arrays_of(const pc_call *call, bool one_item) {
    return pc_has_values(call) ? (one_item ? "keys[0], values[0]" : "keys, values")
           : one_item          ? "keys[0]"
                               : "keys";
}

static void sort_by_radix(pc_call_text *text, const char *table) {
    const pc_call *call = text->call;
    pc_row row;
    if (!pc_find_row(text, pc_rocprim_block_radix_sort_source, table, call->key, &row)) {
        return;
    }
    /* Such as basic<5>. */
    const char *ranking = row.words[3].text;
    const char *bits = strchr(ranking, '<');
    const bool memoizes = strncmp(ranking, "memoize", strlen("memoize")) == 0;
    char *choice =
        bits == NULL
            ? pc_format("%s", "")
            : pc_format("\n#if __has_include(<rocprim/block/config.hpp>) // which came with the choice of a "
                        "ranking\n, %d, rocprim::block_radix_rank_algorithm::%s%.*s\n#endif\n",
                        (int)strtol(bits + 1, NULL, 10), memoizes ? "basic_" : "", (int)(bits - ranking),
                        ranking);
    char *library =
        pc_format("rocprim::block_radix_sort<%s, %" PRIu32 ", per_thread, %s, %" PRIu32 ", %" PRIu32 "%s>",
                  pc_source_type(call->key), row.group.x, pc_value_or(call, "rocprim::empty_type"),
                  row.group.y, row.group.z, choice);
    pc_primitive primitive = {&row, library, "storage_type", {0}};
    pc_add(&primitive.body, "Library().sort%s%s%s(%s, storage, %" PRIu32 ", %" PRIu32 ");",
           call->descending ? "_desc" : "", pc_row_has(&row, "warp_striped") ? "_warp_striped" : "",
           pc_row_has(&row, "striped") ? "_to_striped" : "", arrays_of(call, false), call->begin_bit,
           call->end_bit);
    pc_add_sort_kernel(text, &primitive, PC_RADIX_PADDING);
    free(library);
    free(choice);
}

static void block_radix_sort(pc_call_text *text) {
    sort_by_radix(text, "blocked_rows");
}

static void block_radix_sort_striped(pc_call_text *text) {
    sort_by_radix(text, "striped_rows");
}

static void sort_block(pc_call_text *text, const char *table) {
    const pc_call *call = text->call;
    pc_row row;
    if (!pc_find_row(text, pc_rocprim_block_sort_source, table, call->key, &row)) {
        return;
    }
    char *library =
        pc_format("rocprim::block_sort<%s, %" PRIu32 ", per_thread, %s, "
                  "rocprim::block_sort_algorithm::%s_sort, %" PRIu32 ", %" PRIu32 ">",
                  pc_source_type(call->key), row.group.x, pc_value_or(call, "rocprim::empty_type"),
                  row.name.text, row.group.y, row.group.z);
    const bool one_item = row.group.items == 1;
    pc_primitive primitive = {&row, library, "storage_type", {0}};
    pc_add(&primitive.body, "if (valid == tile) {\nLibrary().sort(%s, storage, in_order{});\n} else {",
           arrays_of(call, one_item));
    const bool differs = one_item && strcmp(row.name.text, "stable_merge") != 0;
    if (differs) {
        pc_add(&primitive.body,
               "#if ROCPRIM_VERSION < 300400 // whose overload for arrays does not compile\n"
               "Library().sort(%s, storage, unsigned(valid), in_order{});\n#else",
               arrays_of(call, true));
    }
    pc_add(&primitive.body, "Library().sort(%s, storage, unsigned(valid), in_order{});%s\n}",
           arrays_of(call, false), differs ? "\n#endif" : "");
    pc_add_sort_kernel(text, &primitive, PC_IGNORED_PADDING);
    free(library);
}

static void block_sort_bitonic(pc_call_text *text) {
    sort_block(text, "bitonic_rows");
}

static void block_sort_merge(pc_call_text *text) {
    sort_block(text, "merge_rows");
}

static void warp_sort(pc_call_text *text) {
    const pc_call *call = text->call;
    pc_row row;
    if (!pc_find_row(text, pc_rocprim_block_sort_source, "warp_rows", call->key, &row)) {
        return;
    }
    const char *key = pc_source_type(call->key);
    const char *value = pc_value_or(call, "rocprim::empty_type");
    const char *one = row.group.items == 1 ? "[0]" : "";
    char *library = pc_format("rocprim::warp_sort<%s, threads, %s>", key, value);
    pc_primitive primitive = {&row, library, NULL, {0}};
    if (pc_has_values(call)) {
        pc_add(&primitive.body,
               "if (valid == tile) {\nLibrary().sort(keys%s, values%s, in_order{});\n} else {\n"
               "marked_key<%s> marked[per_thread];\nfor (int i = 0; i < per_thread; i++) {\n"
               "marked[i] = {keys[i], thread * per_thread + i >= valid};\n}\n"
               "rocprim::warp_sort<marked_key<%s>, threads, %s>().sort(marked%s, values%s, "
               "padding_last<in_order>{});\n"
               "for (int i = 0; i < per_thread; i++) {\nkeys[i] = marked[i].key;\n}\n}",
               one, one, key, key, value, one, one);
    } else {
        pc_add(&primitive.body, "Library().sort(keys%s, in_order{});", one);
    }
    pc_add_sort_kernel(text, &primitive, PC_LAST_PADDING);
    free(library);
}

/* `algorithm` is NULL for a warp. */
static void scan(pc_call_text *text, const char *table, const char *algorithm) {
    const pc_call *call = text->call;
    pc_row row;
    if (!pc_find_row(text, pc_rocprim_block_scan_source, table, call->item, &row)) {
        return;
    }
    const bool is_warp = row.group.is_warp;
    char *library = is_warp ? pc_format("rocprim::warp_scan<Item, threads>")
                            : pc_format("rocprim::block_scan<Item, %" PRIu32
                                        ", rocprim::block_scan_algorithm::%s, %" PRIu32 ", %" PRIu32 ">",
                                        row.group.x, algorithm, row.group.y, row.group.z);
    const pc_scan_calls calls = {
        .with = call->with == PC_SUM   ? "rocprim::plus<Item>"
                : call->with == PC_MAX ? "rocprim::maximum<Item>"
                                       : "affine",
        .inclusive = "Library().inclusive_scan(mine, mine, aggregate..., storage, with)",
        .exclusive_from = "Library().exclusive_scan(mine, mine, prefix.total, aggregate..., storage, with)",
        .inclusive_from =
            is_warp ? "Library().inclusive_scan(mine, mine, aggregate..., storage, prefix.total, with)"
            : row.group.items > 1
                ? "Library().inclusive_scan(mine, prefix.total, mine, aggregate..., storage, with)"
                : NULL,
        .inclusive_from_since = "ROCPRIM_VERSION >= 400000",
        .with_callback = call->exclusive ? "Library().exclusive_scan(mine, mine, storage, prefix, with)"
                                         : "Library().inclusive_scan(mine, mine, storage, prefix, with)",
    };
    pc_add_scan_kernel(text, &(pc_primitive){&row, library, "storage_type", {0}}, &calls);
    free(library);
}

static void block_scan_using_warp_scan(pc_call_text *text) {
    scan(text, "block_rows", "using_warp_scan");
}

static void block_scan_reduce_then_scan(pc_call_text *text) {
    scan(text, "block_rows", "reduce_then_scan");
}

static void warp_scan(pc_call_text *text) {
    scan(text, "warp_rows", NULL);
}

static void flag(pc_code *code, const pc_row *row, const char *before, const char *after) {
    if (pc_row_has(row, "heads_alone")) {
        pc_add(code, "Library().flag_heads(heads%s, keys, differ, storage);", before);
    } else if (pc_row_has(row, "tails_alone")) {
        pc_add(code, "Library().flag_tails(tails%s, keys, differ, storage);", after);
    } else {
        pc_add(code, "Library().flag_heads_and_tails(heads%s, tails%s, keys, differ, storage);", before,
               after);
    }
}

static void block_discontinuity(pc_call_text *text) {
    pc_row row;
    if (pc_find_row(text, pc_group_heads_source, "heads_rows", text->call->key, &row)) {
        char *library = pc_format("rocprim::block_discontinuity<Key, %" PRIu32 ", %" PRIu32 ", %" PRIu32 ">",
                                  row.group.x, row.group.y, row.group.z);
        pc_add_heads_kernel(text, &(pc_primitive){&row, library, "storage_type", {0}}, flag);
        free(library);
    }
}

const pc_vendor_call pc_rocprim_group_calls[] = {
    {"block-radix-sort", "block/block_radix_sort", block_radix_sort},
    {"block-radix-sort-striped", "block/block_radix_sort", block_radix_sort_striped},
    {"block-sort-bitonic", "block/block_sort", block_sort_bitonic},
    {"block-sort-merge", "block/block_sort", block_sort_merge},
    {"warp-sort", "warp/warp_sort", warp_sort},
    {"block-scan-using-warp-scan", "block/block_scan", block_scan_using_warp_scan},
    {"block-scan-reduce-then-scan", "block/block_scan", block_scan_reduce_then_scan},
    {"warp-scan", "warp/warp_scan", warp_scan},
    {"block-discontinuity", "block/block_discontinuity", block_discontinuity},
    {0},
};

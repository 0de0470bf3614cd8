/* The calls of kernels/vendor/cub/block_*.cu. */
#include "triage/repro/group_kernels.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>

/* The build embeds them. */
extern const char pc_cub_block_radix_sort_source[], pc_cub_block_merge_sort_source[],
    pc_cub_block_scan_source[], pc_group_heads_source[];

static const char *arrays_of(const pc_call *call) {
    return pc_has_values(call) ? "keys, values" : "keys";
}

static void sort_by_radix(pc_call_text *text, const char *table) {
    const pc_call *call = text->call;
    pc_row row;
    if (!pc_find_row(text, pc_cub_block_radix_sort_source, table, call->key, &row)) {
        return;
    }
    char *library =
        pc_format("cub::BlockRadixSort<%s, %" PRIu32 ", per_thread, %s, %s, %s, cub::BLOCK_SCAN_%s, "
                  "cudaSharedMemBankSizeFourByte, %" PRIu32 ", %" PRIu32 ">",
                  pc_source_type(call->key), row.group.x, pc_value_or(call, "cub::NullType"),
                  row.words[3].text, row.words[4].text,
                  pc_row_has(&row, "raking")       ? "RAKING"
                  : pc_row_has(&row, "warp_scans") ? "WARP_SCANS"
                                                   : "RAKING_MEMOIZE",
                  row.group.y, row.group.z);
    pc_primitive primitive = {&row, library, "TempStorage", {0}};
    pc_add(&primitive.body, "Library(storage).Sort%s%s(%s, %" PRIu32 ", %" PRIu32 ");",
           call->descending ? "Descending" : "", pc_row_has(&row, "striped") ? "BlockedToStriped" : "",
           arrays_of(call), call->begin_bit, call->end_bit);
    pc_add_sort_kernel(text, &primitive, PC_RADIX_PADDING);
    free(library);
}

static void block_radix_sort(pc_call_text *text) {
    sort_by_radix(text, "blocked_rows");
}

static void block_radix_sort_striped(pc_call_text *text) {
    sort_by_radix(text, "striped_rows");
}

static void sort_by_merging(pc_call_text *text, const char *table) {
    const pc_call *call = text->call;
    pc_row row;
    if (!pc_find_row(text, pc_cub_block_merge_sort_source, table, call->key, &row)) {
        return;
    }
    const char *key = pc_source_type(call->key);
    const char *value = pc_value_or(call, "cub::NullType");
    char *library =
        row.group.is_warp
            ? pc_format("cub::WarpMergeSort<%s, per_thread, threads, %s>", key, value)
            : pc_format("cub::BlockMergeSort<%s, %" PRIu32 ", per_thread, %s, %" PRIu32 ", %" PRIu32 ">", key,
                        row.group.x, value, row.group.y, row.group.z);
    const char *function = pc_row_has(&row, "stable") ? "StableSort" : "Sort";
    pc_primitive primitive = {&row, library, "TempStorage", {0}};
    pc_add(&primitive.body,
           "if (valid == tile) {\nLibrary(storage).%s(%s, in_order{});\n} else {\n"
           "Library(storage).%s(%s, in_order{}, valid, last);\n}",
           function, arrays_of(call), function, arrays_of(call));
    pc_add_sort_kernel(text, &primitive, PC_IGNORED_PADDING);
    free(library);
}

static void block_merge_sort(pc_call_text *text) {
    sort_by_merging(text, "block_rows");
}

static void warp_merge_sort(pc_call_text *text) {
    sort_by_merging(text, "warp_rows");
}

/* `algorithm` is NULL for a warp. */
static void scan(pc_call_text *text, const char *table, const char *algorithm) {
    const pc_call *call = text->call;
    pc_row row;
    if (!pc_find_row(text, pc_cub_block_scan_source, table, call->item, &row)) {
        return;
    }
    const bool is_warp = row.group.is_warp;
    char *library =
        is_warp ? pc_format("cub::WarpScan<Item, threads>")
                : pc_format("cub::BlockScan<Item, %" PRIu32 ", cub::BLOCK_SCAN_%s, %" PRIu32 ", %" PRIu32 ">",
                            row.group.x, algorithm, row.group.y, row.group.z);
    const pc_scan_calls calls = {
        .with = call->with == PC_SUM   ? "cub_sum"
                : call->with == PC_MAX ? "cub_max"
                                       : "affine",
        .inclusive = "Library(storage).InclusiveScan(mine, mine, with, aggregate...)",
        .exclusive_from = "Library(storage).ExclusiveScan(mine, mine, prefix.total, with, aggregate...)",
        .inclusive_from = is_warp || row.group.items > 1
                              ? "Library(storage).InclusiveScan(mine, mine, prefix.total, with, aggregate...)"
                              : NULL,
        .inclusive_from_since = text->hip ? "HIPCUB_VERSION >= 400000" : "CUB_VERSION >= 200600",
        .with_callback = call->exclusive ? "Library(storage).ExclusiveScan(mine, mine, with, prefix)"
                                         : "Library(storage).InclusiveScan(mine, mine, with, prefix)",
        .partial = !is_warp || text->hip ? NULL
                   : call->exclusive
                       ? "Library(storage).ExclusiveScanPartial(mine, mine, prefix.total, with, valid)"
                       : "Library(storage).InclusiveScanPartial(mine, mine, prefix.total, with, valid)",
        .partial_since = "CUB_VERSION >= 300200",
    };
    pc_add_scan_kernel(text, &(pc_primitive){&row, library, "TempStorage", {0}}, &calls);
    free(library);
}

static void block_scan_raking(pc_call_text *text) {
    scan(text, "raking_rows", "RAKING");
}

static void block_scan_raking_memoize(pc_call_text *text) {
    scan(text, "raking_rows", "RAKING_MEMOIZE");
}

static void block_scan_warp_scans(pc_call_text *text) {
    scan(text, "warp_scans_rows", "WARP_SCANS");
}

static void warp_scan(pc_call_text *text) {
    scan(text, "warp_rows", NULL);
}

static void flag(pc_code *code, const pc_row *row, const char *before, const char *after) {
    if (pc_row_has(row, "heads_alone")) {
        pc_add(code, "Library(storage).FlagHeads(heads, keys, differ%s);", before);
    } else if (pc_row_has(row, "tails_alone")) {
        pc_add(code, "Library(storage).FlagTails(tails, keys, differ%s);", after);
    } else {
        pc_add(code, "Library(storage).FlagHeadsAndTails(heads%s, tails%s, keys, differ);", before, after);
    }
}

static void block_discontinuity(pc_call_text *text) {
    pc_row row;
    if (pc_find_row(text, pc_group_heads_source, "heads_rows", text->call->key, &row)) {
        char *library = pc_format("cub::BlockDiscontinuity<Key, %" PRIu32 ", %" PRIu32 ", %" PRIu32 ">",
                                  row.group.x, row.group.y, row.group.z);
        pc_add_heads_kernel(text, &(pc_primitive){&row, library, "TempStorage", {0}}, flag);
        free(library);
    }
}

const pc_vendor_call pc_cub_group_calls[] = {
    {"block-radix-sort", "block/block_radix_sort", block_radix_sort},
    {"block-radix-sort-striped", "block/block_radix_sort", block_radix_sort_striped},
    {"block-merge-sort", "block/block_merge_sort", block_merge_sort},
    {"warp-merge-sort", "warp/warp_merge_sort", warp_merge_sort},
    {"block-scan-raking", "block/block_scan", block_scan_raking},
    {"block-scan-raking-memoize", "block/block_scan", block_scan_raking_memoize},
    {"block-scan-warp-scans", "block/block_scan", block_scan_warp_scans},
    {"warp-scan", "warp/warp_scan", warp_scan},
    {"block-discontinuity", "block/block_discontinuity", block_discontinuity},
    {0},
};

/* The calls of kernels/vendor/cub/. */
#include "triage/repro/call.h"

#include <inttypes.h>

static const char *pairs_or_keys(const pc_call *call) {
    return pc_has_values(call) ? "Pairs" : "Keys";
}

static const char *descending(const pc_call *call) {
    return call->descending ? "Descending" : "";
}

static pc_literal order_of(const pc_call_text *text) {
    pc_literal order;
    snprintf(order.text, sizeof order.text, "%s::%s<%s>{}", text->hip ? "rocprim" : "functional",
             text->call->descending ? "greater" : "less", pc_source_type(text->call->key));
    return order;
}

static const char *operator_of(const pc_call *call) {
    static const char *const names[] = {
        [PC_SUM] = "cub_sum{}", [PC_MIN] = "cub_min{}", [PC_MAX] = "cub_max{}", [PC_AFFINE] = "affine{}"};
    return names[call->with];
}

static void sort_by_radix(pc_call_text *text, const char *arrays) {
    const pc_call *call = text->call;
    pc_call_with_scratch(text, "cub::DeviceRadixSort::Sort%s%s(%s, n, %s)", pairs_or_keys(call),
                         descending(call), arrays, pc_radix_arguments(text).text);
}

static void radix(pc_call_text *text) {
    sort_by_radix(text, pc_sort_arrays(text->call));
}

static void radix_double(pc_call_text *text) {
    sort_by_radix(text, pc_double_buffers(text, "cub::DoubleBuffer"));
    pc_copy_current(text, "Current");
}

static void sort_by_merging(pc_call_text *text, const char *stable) {
    pc_copy_pairs_to_output(text);
    pc_call_with_scratch(text, "cub::DeviceMergeSort::%sSort%s(keys_out, %sn, %s)", stable,
                         pairs_or_keys(text->call), pc_has_values(text->call) ? "values_out, " : "",
                         order_of(text).text);
}

static void merge(pc_call_text *text) {
    sort_by_merging(text, "");
}

static void stable_merge(pc_call_text *text) {
    sort_by_merging(text, "Stable");
}

static void merge_copy(pc_call_text *text) {
    text->writable = true;
    pc_call_with_scratch(text, "cub::DeviceMergeSort::Sort%sCopy(%s, n, %s)", pairs_or_keys(text->call),
                         pc_has_values(text->call) ? "keys_in, values_in, keys_out, values_out"
                                                   : "keys_in, keys_out",
                         order_of(text).text);
}

static void device_merge(pc_call_text *text) {
    const pc_call *call = text->call;
    pc_split_n(text);
    pc_call_with_scratch(text, "cub::DeviceMerge::Merge%s(%s, %s)", pairs_or_keys(call),
                         pc_has_values(call)
                             ? "keys_in, values_in, first_n, second_keys_in, second_values_in, "
                               "second_n, keys_out, values_out"
                             : "keys_in, first_n, second_keys_in, second_n, keys_out",
                         order_of(text).text);
}

static void find_bounds(pc_call_text *text, const char *suffix) {
    const pc_call *call = text->call;
    pc_call_with_scratch(text, "cub::DeviceFind::%sBound%s(keys_in, n, queries_in, %s, indices_out, %s)",
                         call->upper_bound ? "Upper" : "Lower", suffix,
                         pc_typed_literal(call->count, call->query_count).text, order_of(text).text);
}

static void search(pc_call_text *text) {
    find_bounds(text, "");
}

static void sorted_search(pc_call_text *text) {
    find_bounds(text, "SortedValues");
}

static void sort_segments_by_radix(pc_call_text *text, const char *arrays) {
    const pc_call *call = text->call;
    pc_call_with_scratch(
        text,
        "cub::DeviceSegmentedRadixSort::Sort%s%s(%s, n, segments, begins_in, ends_in, %" PRIu32 ", %" PRIu32
        ")",
        pairs_or_keys(call), descending(call), arrays, call->begin_bit, call->end_bit);
}

static void segmented_radix(pc_call_text *text) {
    sort_segments_by_radix(text, pc_sort_arrays(text->call));
}

static void sort_segments(pc_call_text *text, const char *stable, const char *arrays) {
    pc_call_with_scratch(text, "cub::DeviceSegmentedSort::%sSort%s%s(%s, n, segments, begins_in, ends_in)",
                         stable, pairs_or_keys(text->call), descending(text->call), arrays);
}

static void segmented_sort(pc_call_text *text) {
    sort_segments(text, "", pc_sort_arrays(text->call));
}

static void stable_segmented_sort(pc_call_text *text) {
    sort_segments(text, "Stable", pc_sort_arrays(text->call));
}

static void radix_topk(pc_call_text *text) {
    sort_by_radix(text, pc_keep_first_k(text));
}

static void segmented_radix_topk(pc_call_text *text) {
    sort_segments_by_radix(text, pc_keep_first_k(text));
}

static void segmented_sort_topk(pc_call_text *text) {
    sort_segments(text, "", pc_keep_first_k(text));
}

/* These calls take their stream inside `env`. */
static void set_up_env(pc_call_text *text, const char *ties) {
    pc_add(&text->setup,
           "namespace execution = cuda::execution;\n"
           "const auto env = cuda::std::execution::env{cuda::stream_ref{%s}, execution::require("
           "execution::determinism::not_guaranteed, %sexecution::output_ordering::unsorted)};",
           text->stream[0] != '\0' ? "stream" : "cudaStream_t{}", ties);
    text->stream = "";
}

static void topk(pc_call_text *text) {
    const pc_call *call = text->call;
    set_up_env(text, "");
    pc_call_with_scratch(text, "cub::DeviceTopK::%s%s(%s, n, %s(k), env)", call->descending ? "Max" : "Min",
                         pairs_or_keys(call), pc_sort_arrays(call), pc_source_type(call->count));
}

static void batched_topk(pc_call_text *text) {
    const pc_call *call = text->call;
    /* The bounds of the adapter's builds, of which only pairs of f32 have two. */
    const int longest = call->key == PC_F32 && pc_has_values(call)
                            ? (call->longest_segment <= 256 ? 256 : 8192)
                        : call->key == PC_U32                       ? 8192
                        : call->key == PC_F32 || call->key == PC_U8 ? 2048
                                                                    : 1024;
    set_up_env(text, "execution::tie_break::unspecified, ");
    pc_add(
        &text->setup,
        "const auto lengths = cuda::args::deferred_sequence{for_each_segment(length_of{begins_in, ends_in}), "
        "cuda::args::bounds<int64_t{0}, int64_t{%d}>()};",
        longest);
    pc_call_with_scratch(
        text,
        "cub::DeviceBatchedTopK::%s%s(segments_of(keys_in, begins_in), places_of(keys_out, k), "
        "%slengths, k, segments, env)",
        call->descending ? "Max" : "Min", pairs_or_keys(call),
        pc_has_values(call) ? "segments_of(values_in, begins_in), places_of(values_out, k), " : "");
}

static const char *kind_of(const pc_call *call) {
    return call->exclusive ? "Exclusive" : "Inclusive";
}

static const char *init_suffix(const pc_call *call) {
    return call->has_init && !call->exclusive ? "Init" : "";
}

static void scan(pc_call_text *text) {
    const pc_call *call = text->call;
    if (call->with == PC_SUM && !call->has_init) {
        pc_call_with_scratch(text, "cub::DeviceScan::%sSum(items_in, items_out, n)", kind_of(call));
    } else {
        pc_call_with_scratch(text, "cub::DeviceScan::%sScan%s(items_in, items_out, %s%s, n)", kind_of(call),
                             init_suffix(call), operator_of(call), pc_init_argument(call).text);
    }
}

static void scan_runs(pc_call_text *text, const char *keys, const char *arrays) {
    const pc_call *call = text->call;
    pc_call_with_scratch(text, "cub::DeviceScan::%sScanByKey(%s, %s, %s%s, n, cub_equal{})", kind_of(call),
                         keys, arrays, operator_of(call), pc_init_argument(call).text);
}

static void scan_by_key(pc_call_text *text) {
    const pc_call *call = text->call;
    if (call->with == PC_SUM && !call->has_init) {
        pc_call_with_scratch(
            text, "cub::DeviceScan::%sSumByKey(keys_in, items_in, items_out, n, cub_equal{})", kind_of(call));
    } else {
        scan_runs(text, "keys_in", "items_in, items_out");
    }
}

static void row_scan(pc_call_text *text) {
    pc_add(&text->setup, "const function_iterator<line_number> line_keys = {{%" PRIu64 "}};",
           pc_line_length(text->call));
    scan_runs(text, "line_keys", pc_line_arrays(text));
}

static void segmented_scan(pc_call_text *text) {
    const pc_call *call = text->call;
    const char *arrays = pc_line_arrays(text);
    const char *bounds = pc_line_bounds(text);
    if (call->with == PC_SUM && !call->has_init) {
        pc_call_with_scratch(text, "cub::DeviceSegmentedScan::%sSegmentedSum(%s, %s, lines)", kind_of(call),
                             arrays, bounds);
    } else {
        pc_call_with_scratch(text, "cub::DeviceSegmentedScan::%sSegmentedScan%s(%s, %s, lines, %s%s)",
                             kind_of(call), init_suffix(call), arrays, bounds, operator_of(call),
                             pc_init_argument(call).text);
    }
}

static void reduce_by_key(pc_call_text *text) {
    pc_call_with_scratch(
        text, "cub::DeviceReduce::ReduceByKey(keys_in, keys_out, items_in, items_out, count_out, %s, n)",
        operator_of(text->call));
}

static void pick(pc_call_text *text, const char *algorithm, const char *in, const char *out) {
    if (text->call->by_predicate) {
        pc_call_with_scratch(text, "cub::%s::If(%s, %scount_out, n, has_bit<0>{})", algorithm, in, out);
    } else {
        pc_call_with_scratch(text, "cub::%s::Flagged(%s, flags_in, %scount_out, n)", algorithm, in, out);
    }
}

static void select_copy(pc_call_text *text) {
    pick(text, "DeviceSelect", "items_in", "items_out, ");
}

static void select_inplace(pc_call_text *text) {
    pc_copy_to_output(text, "items");
    pick(text, "DeviceSelect", "items_out", "");
}

static void partition(pc_call_text *text) {
    pick(text, "DevicePartition", "items_in", "items_out, ");
}

static void three_way_partition(pc_call_text *text) {
    pc_call_with_scratch(text,
                         "cub::DevicePartition::If(items_in, items_out, second_out, rest_out, count_out, n, "
                         "has_bit<0>{}, has_bit<1>{})");
}

static void unique(pc_call_text *text) {
    pc_call_with_scratch(text, "cub::DeviceSelect::Unique(keys_in, keys_out, count_out, n)");
}

static void unique_by_key(pc_call_text *text) {
    pc_call_with_scratch(
        text, "cub::DeviceSelect::UniqueByKey(keys_in, values_in, keys_out, values_out, count_out, n)");
}

static void run_length(pc_call_text *text) {
    pc_call_with_scratch(text,
                         "cub::DeviceRunLengthEncode::Encode(keys_in, keys_out, lengths_out, count_out, n)");
}

static void nontrivial_runs(pc_call_text *text) {
    pc_call_with_scratch(
        text, "cub::DeviceRunLengthEncode::NonTrivialRuns(keys_in, offsets_out, lengths_out, count_out, n)");
}

static void adjacent_difference(pc_call_text *text) {
    pc_flag_heads(text, "cub::DeviceAdjacentDifference::SubtractLeftCopy",
                  "cub::DeviceAdjacentDifference::SubtractLeft");
}

static void segmented_reduce(pc_call_text *text) {
    static const char *const functions[] = {
        [PC_SUM] = "Sum", [PC_MIN] = "Min", [PC_MAX] = "Max", [PC_ARGMIN] = "ArgMin", [PC_ARGMAX] = "ArgMax"};
    const pc_call *call = text->call;
    text->pointers = "";
    if (pc_finds_position(call)) {
        pc_reduce_to_pairs(text, "cub::KeyValuePair<int", "pair.key");
    }
    pc_call_with_scratch(text, "cub::DeviceSegmentedReduce::%s(items_in, %s, segments, begins_in, ends_in)",
                         functions[call->with], pc_finds_position(call) ? "pairs" : "items_out");
}

static void histogram(pc_call_text *text) {
    pc_call_with_scratch(text, "cub::DeviceHistogram::Histogram%s(items_in, %s, n)",
                         text->call->even ? "Even" : "Range", pc_bin_arguments(text->call).text);
}

const pc_vendor_call pc_cub_calls[] = {
    {"radix", "device/device_radix_sort", radix},
    {"radix-double", "device/device_radix_sort", radix_double},
    {"merge", "device/device_merge_sort", merge},
    {"stable-merge", "device/device_merge_sort", stable_merge},
    {"merge-copy", "device/device_merge_sort", merge_copy},
    {"device-merge", "device/device_merge", device_merge},
    {"search", "device/device_find", search},
    {"sorted-search", "device/device_find", sorted_search},
    {"segmented-radix", "device/device_segmented_radix_sort", segmented_radix},
    {"segmented-sort", "device/device_segmented_sort", segmented_sort},
    {"stable-segmented-sort", "device/device_segmented_sort", stable_segmented_sort},
    {"radix-topk", "device/device_radix_sort", radix_topk},
    {"segmented-radix-topk", "device/device_segmented_radix_sort", segmented_radix_topk},
    {"segmented-sort-topk", "device/device_segmented_sort", segmented_sort_topk},
    {"topk", "device/device_topk", topk},
    {"batched-topk", "device/device_batched_topk", batched_topk},
    {"scan", "device/device_scan", scan},
    {"scan-by-key", "device/device_scan", scan_by_key},
    {"row-scan", "device/device_scan", row_scan},
    {"segmented-scan", "device/device_segmented_scan", segmented_scan},
    {"reduce-by-key", "device/device_reduce", reduce_by_key},
    {"select", "device/device_select", select_copy},
    {"select-inplace", "device/device_select", select_inplace},
    {"partition", "device/device_partition", partition},
    {"three-way-partition", "device/device_partition", three_way_partition},
    {"unique", "device/device_select", unique},
    {"unique-by-key", "device/device_select", unique_by_key},
    {"run-length", "device/device_run_length_encode", run_length},
    {"nontrivial-runs", "device/device_run_length_encode", nontrivial_runs},
    {"adjacent-difference", "device/device_adjacent_difference", adjacent_difference},
    {"segmented-reduce", "device/device_segmented_reduce", segmented_reduce},
    {"histogram-even", "device/device_histogram", histogram},
    {"histogram-range", "device/device_histogram", histogram},
    {0},
};

/* The calls of kernels/vendor/rocprim/. */
#include "triage/repro/call.h"

#include <inttypes.h>

static pc_literal functor(const char *name, pc_type type) {
    pc_literal object;
    snprintf(object.text, sizeof object.text, "rocprim::%s<%s>{}", name, pc_source_type(type));
    return object;
}

static pc_literal operator_of(const pc_call *call) {
    static const char *const names[] = {[PC_SUM] = "plus", [PC_MIN] = "minimum", [PC_MAX] = "maximum"};
    return call->with == PC_AFFINE ? (pc_literal){"affine{}"} : functor(names[call->with], call->item_out);
}

static pc_literal order_of(const pc_call *call) {
    return functor(call->descending ? "greater" : "less", call->key);
}

static void sort_by_radix(pc_call_text *text, const char *segmented, const char *arrays,
                          const char *segments) {
    const pc_call *call = text->call;
    text->writable = true;
    pc_call_with_scratch(text, "rocprim::%sradix_sort_%s%s(%s, n, %s%s)", segmented,
                         pc_has_values(call) ? "pairs" : "keys", call->descending ? "_desc" : "", arrays,
                         segments, pc_radix_arguments(text).text);
}

static void radix(pc_call_text *text) {
    sort_by_radix(text, "", pc_sort_arrays(text->call), "");
}

static void radix_double(pc_call_text *text) {
    sort_by_radix(text, "", pc_double_buffers(text, "rocprim::double_buffer"), "");
    pc_copy_current(text, "current");
}

static void segmented_radix(pc_call_text *text) {
    sort_by_radix(text, "segmented_", pc_sort_arrays(text->call), "segments, begins_in, ends_in, ");
}

static void merge(pc_call_text *text) {
    pc_call_with_scratch(text, "rocprim::merge_sort(%s, size_t(n), %s)", pc_sort_arrays(text->call),
                         order_of(text->call).text);
}

static void device_merge(pc_call_text *text) {
    pc_split_n(text);
    pc_call_with_scratch(text, "rocprim::merge(keys_in, second_keys_in, keys_out, %sfirst_n, second_n, %s)",
                         pc_has_values(text->call) ? "values_in, second_values_in, values_out, " : "",
                         order_of(text->call).text);
}

static void merge_inplace(pc_call_text *text) {
    pc_split_n(text);
    pc_add(&text->work,
           "check(cudaMemcpyAsync(keys_out, keys_in, first_n * sizeof *keys_in, cudaMemcpyDefault%s));\n"
           "check(cudaMemcpyAsync(keys_out + first_n, second_keys_in, second_n * sizeof *keys_in, "
           "cudaMemcpyDefault%s));",
           text->stream, text->stream);
    pc_call_with_scratch(text, "rocprim::merge_inplace(keys_out, first_n, second_n, %s)",
                         order_of(text->call).text);
}

static void search(pc_call_text *text) {
    const pc_call *call = text->call;
    pc_call_with_scratch(text, "rocprim::%s_bound(keys_in, queries_in, indices_out, n, %" PRIu64 ", %s)",
                         call->upper_bound ? "upper" : "lower", call->query_count, order_of(call).text);
}

/* The index of the last key to keep. */
static uint64_t last_of(const pc_call *call) {
    return call->n == 0 ? 0 : (call->k < call->n ? call->k : call->n) - 1;
}

static void select_best(pc_call_text *text, const char *function, const char *arrays) {
    text->writable = true;
    pc_call_with_scratch(text, "rocprim::%s(%s, size_t{%" PRIu64 "}, size_t(n), %s)", function, arrays,
                         last_of(text->call), order_of(text->call).text);
}

static void partial_sort_copy(pc_call_text *text) {
    select_best(text, "partial_sort_copy", pc_sort_arrays(text->call));
}

static void partial_sort(pc_call_text *text) {
    pc_keep_first_k(text);
    pc_add(&text->work,
           "check(cudaMemcpyAsync(all_keys, keys_in, n * sizeof *keys_in, cudaMemcpyDefault%s));",
           text->stream);
    select_best(text, "partial_sort", "all_keys");
}

static void nth_element(pc_call_text *text) {
    select_best(text, "nth_element", pc_keep_first_k(text));
}

static const char *kind_of(const pc_call *call) {
    return call->exclusive ? "exclusive" : "inclusive";
}

static void scan(pc_call_text *text) {
    const pc_call *call = text->call;
    pc_call_with_scratch(text, "rocprim::%s_scan(items_in, items_out%s, size_t(n), %s)", kind_of(call),
                         pc_init_argument(call).text, operator_of(call).text);
}

static void scan_by_key(pc_call_text *text) {
    const pc_call *call = text->call;
    pc_call_with_scratch(text, "rocprim::%s_scan_by_key(keys_in, items_in, items_out%s, n, %s, %s)",
                         kind_of(call), pc_init_argument(call).text, operator_of(call).text,
                         functor("equal_to", call->key).text);
}

static void segmented_scan(pc_call_text *text) {
    const pc_call *call = text->call;
    const char *arrays = pc_line_arrays(text);
    const char *bounds = pc_line_bounds(text);
    pc_call_with_scratch(text, "rocprim::segmented_%s_scan(%s, uint32_t(lines), %s%s, %s)", kind_of(call),
                         arrays, bounds, pc_init_argument(call).text, operator_of(call).text);
}

static void row_scan(pc_call_text *text) {
    const pc_call *call = text->call;
    pc_add(&text->setup, "const function_iterator<starts_line> heads = {{%" PRIu64 "}};",
           pc_line_length(call));
    pc_call_with_scratch(text, "rocprim::segmented_%s_scan(%s, heads%s, size_t(n), %s)", kind_of(call),
                         pc_line_arrays(text), pc_init_argument(call).text, operator_of(call).text);
}

static void reduce_runs(pc_call_text *text, const char *function) {
    pc_call_with_scratch(text, "rocprim::%s(keys_in, items_in, n, keys_out, items_out, count_out, %s, %s)",
                         function, operator_of(text->call).text, functor("equal_to", text->call->key).text);
}

static void reduce_by_key(pc_call_text *text) {
    reduce_runs(text, "reduce_by_key");
}

static void deterministic_reduce_by_key(pc_call_text *text) {
    reduce_runs(text, "deterministic_reduce_by_key");
}

static void pick(pc_call_text *text, const char *function) {
    pc_call_with_scratch(text, "rocprim::%s(items_in, %s)", function,
                         text->call->by_predicate ? "items_out, count_out, size_t(n), has_bit<0>{}"
                                                  : "flags_in, items_out, count_out, size_t(n)");
}

static void select_copy(pc_call_text *text) {
    pick(text, "select");
}

static void partition(pc_call_text *text) {
    pick(text, "partition");
}

static void three_way_partition(pc_call_text *text) {
    pc_call_with_scratch(text,
                         "rocprim::partition_three_way(items_in, items_out, second_out, rest_out, count_out, "
                         "n, has_bit<0>{}, has_bit<1>{})");
}

static void unique(pc_call_text *text) {
    pc_call_with_scratch(text, "rocprim::unique(keys_in, keys_out, count_out, n, %s)",
                         functor("equal_to", text->call->key).text);
}

static void unique_by_key(pc_call_text *text) {
    pc_call_with_scratch(text,
                         "rocprim::unique_by_key(keys_in, values_in, keys_out, values_out, count_out, n, %s)",
                         functor("equal_to", text->call->key).text);
}

static void run_length(pc_call_text *text) {
    pc_call_with_scratch(text, "rocprim::run_length_encode(keys_in, n, keys_out, lengths_out, count_out)");
}

static void nontrivial_runs(pc_call_text *text) {
    pc_call_with_scratch(
        text, "rocprim::run_length_encode_non_trivial_runs(keys_in, n, offsets_out, lengths_out, count_out)");
}

static void adjacent_difference(pc_call_text *text) {
    pc_flag_heads(text, "rocprim::adjacent_difference", "rocprim::adjacent_difference_inplace");
}

static void segmented_reduce(pc_call_text *text) {
    const pc_call *call = text->call;
    /* The adapter then makes several calls, since HIP cannot launch a block for each. */
    text->declined = call->segment_count > UINT32_MAX / 1024;
    if (!pc_finds_position(call)) {
        pc_call_with_scratch(
            text, "rocprim::segmented_reduce(items_in, items_out, segments, begins_in, ends_in, %s, %s)",
            operator_of(call).text, pc_init_literal(call).text);
        return;
    }
    pc_reduce_to_pairs(text, "rocprim::key_value_pair<int64_t",
                       "pair.key == INT64_MAX ? -1 : pair.key - begins[s]");
    pc_add(&text->setup, "const rocprim::arg_index_iterator<const %s *, int64_t> indexed(items_in);",
           pc_source_type(call->item));
    pc_call_with_scratch(text,
                         "rocprim::segmented_reduce(indexed, pairs, segments, begins_in, ends_in, "
                         "rocprim::arg_%s{}, Pair(INT64_MAX, %s))",
                         call->with == PC_ARGMIN ? "min" : "max", pc_init_literal(call).text);
}

static void histogram(pc_call_text *text) {
    text->writable = true;
    pc_call_with_scratch(text, "rocprim::histogram_%s(items_in, n, %s)", text->call->even ? "even" : "range",
                         pc_bin_arguments(text->call).text);
}

const pc_vendor_call pc_rocprim_calls[] = {
    {"radix", "device/device_radix_sort", radix},
    {"radix-double", "device/device_radix_sort", radix_double},
    {"segmented-radix", "device/device_segmented_radix_sort", segmented_radix},
    {"merge", "device/device_merge_sort", merge},
    {"device-merge", "device/device_merge", device_merge},
    {"merge-inplace", "device/device_merge device/device_merge_inplace", merge_inplace},
    {"search", "device/device_binary_search", search},
    {"partial-sort-copy", "device/device_partial_sort", partial_sort_copy},
    {"partial-sort", "device/device_partial_sort", partial_sort},
    {"nth-element", "device/device_nth_element", nth_element},
    {"scan", "device/device_scan", scan},
    {"scan-by-key", "device/device_scan_config device/device_scan_by_key", scan_by_key},
    {"segmented-scan", "device/device_segmented_scan", segmented_scan},
    {"row-scan", "device/device_segmented_scan", row_scan},
    {"reduce-by-key", "device/device_reduce_by_key", reduce_by_key},
    {"deterministic-reduce-by-key", "device/device_reduce_by_key", deterministic_reduce_by_key},
    {"select", "device/device_select", select_copy},
    {"partition", "device/device_partition", partition},
    {"three-way-partition", "device/device_partition", three_way_partition},
    {"unique", "device/device_select", unique},
    {"unique-by-key", "device/device_select", unique_by_key},
    {"run-length", "device/device_run_length_encode", run_length},
    {"nontrivial-runs", "device/device_run_length_encode", nontrivial_runs},
    {"adjacent-difference", "device/device_adjacent_difference", adjacent_difference},
    {"segmented-reduce", "device/device_segmented_reduce iterator/arg_index_iterator thread/thread_operators",
     segmented_reduce},
    {"histogram-even", "device/device_histogram", histogram},
    {"histogram-range", "device/device_histogram", histogram},
    {0},
};

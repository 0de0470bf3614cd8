/* The calls of kernels/vendor/thrust/. `policy` has the stream, and an allocator of dirty memory. */
#include "triage/repro/call.h"

#include <inttypes.h>

/* One of the standard library's function objects, where this release of Thrust keeps it. */
static pc_literal functor(const pc_call_text *text, const char *name, pc_type type) {
    pc_literal object;
    snprintf(object.text, sizeof object.text, "%s::%s<%s>{}", text->hip ? "thrust" : "functional", name,
             pc_source_type(type));
    return object;
}

static pc_literal operator_of(const pc_call_text *text) {
    const pc_operator with = text->call->with;
    return with == PC_SUM   ? functor(text, "plus", PC_NONE)
           : with == PC_MIN ? (pc_literal){"thrust_min{}"}
           : with == PC_MAX ? (pc_literal){"thrust_max{}"}
                            : (pc_literal){"affine{}"};
}

static pc_literal order_of(const pc_call_text *text) {
    return functor(text, text->call->descending ? "greater" : "less", text->call->key);
}

static const char *by_key(const pc_call *call) {
    return pc_has_values(call) ? "_by_key" : "";
}

/* Thrust returns an `end` to the host, where the ops have a count on the device. */
static void count_to_end(pc_call_text *text, const char *array) {
    pc_add(&text->work, "put(count_out, {end - %s});", array);
}

static void sort_with(pc_call_text *text, const char *function) {
    pc_copy_pairs_to_output(text);
    pc_add(&text->work, "thrust::%s%s(policy, keys_out, keys_out + n, %s%s);", function, by_key(text->call),
           pc_has_values(text->call) ? "values_out, " : "", order_of(text).text);
}

static void sort(pc_call_text *text) {
    sort_with(text, "sort");
}

static void stable_sort(pc_call_text *text) {
    sort_with(text, "stable_sort");
}

static void merge(pc_call_text *text) {
    pc_split_n(text);
    pc_add(&text->work,
           "thrust::merge%s(policy, keys_in, keys_in + first_n, second_keys_in, second_keys_in + second_n, "
           "%s, %s);",
           by_key(text->call),
           pc_has_values(text->call) ? "values_in, second_values_in, keys_out, values_out" : "keys_out",
           order_of(text).text);
}

static void search(pc_call_text *text) {
    pc_add(&text->work,
           "thrust::%s_bound(policy, keys_in, keys_in + n, queries_in, queries_in + %" PRIu64
           ", indices_out, %s);",
           text->call->upper_bound ? "upper" : "lower", text->call->query_count, order_of(text).text);
}

static void scan(pc_call_text *text) {
    const pc_call *call = text->call;
    pc_add(&text->work, "thrust::%s_scan(policy, items_in, items_in + n, items_out%s, %s);",
           call->exclusive ? "exclusive" : "inclusive", pc_init_argument(call).text, operator_of(text).text);
}

static void scan_runs(pc_call_text *text, const char *keys, const char *arrays) {
    const pc_call *call = text->call;
    pc_add(&text->work, "thrust::%s_scan_by_key(policy, %s, %s + n, %s%s, %s, %s);",
           call->exclusive ? "exclusive" : "inclusive", keys, keys, arrays, pc_init_argument(call).text,
           functor(text, "equal_to", PC_NONE).text, operator_of(text).text);
}

static void scan_by_key(pc_call_text *text) {
    scan_runs(text, "keys_in", "items_in, items_out");
}

static void row_scan(pc_call_text *text) {
    pc_add(&text->setup,
           "const thrust::counting_iterator<int64_t> places(0);\n"
           "const auto line_keys = thrust::make_transform_iterator(places, line_number{%" PRIu64 "});",
           pc_line_length(text->call));
    if (pc_permutes_lines(text->call)) {
        pc_index_lines(text);
        pc_add(&text->setup, "const auto stored = thrust::make_transform_iterator(places, index);\n"
                             "const auto in = thrust::make_permutation_iterator(items_in, stored);\n"
                             "const auto out = thrust::make_permutation_iterator(items_out, stored);");
    }
    scan_runs(text, "line_keys", pc_permutes_lines(text->call) ? "in, out" : "items_in, items_out");
}

static void reduce_by_key(pc_call_text *text) {
    pc_add(&text->work,
           "const auto *end = thrust::reduce_by_key(policy, keys_in, keys_in + n, items_in, keys_out, "
           "items_out, %s, "
           "%s).first;",
           functor(text, "equal_to", PC_NONE).text, operator_of(text).text);
    count_to_end(text, "keys_out");
}

static void copy_if(pc_call_text *text) {
    pc_add(&text->work, "const auto *end = thrust::copy_if(policy, items_in, items_in + n, %s);",
           text->call->by_predicate ? "items_out, has_bit<0>{}" : "flags_in, items_out, is_set<true>{}");
    count_to_end(text, "items_out");
}

/* `wanted` says of which items the function asks: those that are kept, or the others. */
static void pick_in_place(pc_call_text *text, const char *function, const char *wanted) {
    pc_copy_to_output(text, "items");
    pc_add(&text->work, "const auto *end = thrust::%s(policy, items_out, items_out + n, %s%s>{});", function,
           text->call->by_predicate ? "has_bit<0, " : "flags_in, is_set<", wanted);
    count_to_end(text, "items_out");
}

static void remove_if(pc_call_text *text) {
    pick_in_place(text, "remove_if", "false");
}

static void partition(pc_call_text *text) {
    pick_in_place(text, "partition", "true");
}

static void stable_partition(pc_call_text *text) {
    pick_in_place(text, "stable_partition", "true");
}

static void unique(pc_call_text *text) {
    pc_copy_pairs_to_output(text);
    pc_add(&text->work, "const auto *end = thrust::unique%s(policy, keys_out, keys_out + n%s;",
           by_key(text->call), pc_has_values(text->call) ? ", values_out).first" : ")");
    count_to_end(text, "keys_out");
}

static void unique_copy(pc_call_text *text) {
    pc_add(&text->work, "const auto *end = thrust::unique%s_copy(policy, keys_in, keys_in + n, %s;",
           by_key(text->call),
           pc_has_values(text->call) ? "values_in, keys_out, values_out).first" : "keys_out)");
    count_to_end(text, "keys_out");
}

static void gather(pc_call_text *text) {
    pc_add(&text->work, "thrust::gather(policy, indices_in, indices_in + n, items_in, items_out);");
}

static void relabel(pc_call_text *text) {
    pc_add(&text->setup, "auto *sorted = allocate<%s>(\"sorted\", n, keys.data());",
           pc_source_type(text->call->key));
    pc_add(&text->work, "thrust::stable_sort(policy, sorted, sorted + n);\n"
                        "auto *end = thrust::unique_copy(policy, sorted, sorted + n, keys_out);\n"
                        "thrust::lower_bound(policy, keys_out, end, keys_in, keys_in + n, labels_out);");
    count_to_end(text, "keys_out");
}

const pc_vendor_call pc_thrust_calls[] = {
    {"sort", "sort", sort},
    {"stable-sort", "sort", stable_sort},
    {"merge", "merge", merge},
    {"search", "binary_search", search},
    {"scan", "scan", scan},
    {"scan-by-key", "scan", scan_by_key},
    {"row-scan", "iterator/permutation_iterator scan", row_scan},
    {"reduce-by-key", "reduce", reduce_by_key},
    {"copy-if", "copy", copy_if},
    {"remove-if", "remove", remove_if},
    {"partition", "partition", partition},
    {"stable-partition", "partition", stable_partition},
    {"unique", "unique", unique},
    {"unique-copy", "unique", unique_copy},
    {"gather", "gather", gather},
    {"relabel", "binary_search sort unique", relabel},
    {0},
};

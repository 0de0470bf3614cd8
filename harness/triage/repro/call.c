#include "triage/repro/call.h"

#include "base/memory.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void pc_call_with_scratch(pc_call_text *text, const char *format, ...) {
    char plain[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(plain, sizeof plain, format, arguments);
    va_end(arguments);
    const int function = (int)strcspn(plain, "(");
    const int rest = (int)strlen(plain) - function - 2;
    char *statement = pc_format("check(%.*s(scratch, bytes, %.*s%s));", function, plain, rest,
                                plain + function + 1, text->stream);
    pc_add(&text->setup, "char *scratch = nullptr;\nsize_t bytes = 0;\n%s", statement);
    pc_add(&text->work, "%s", statement);
    text->has_scratch = true;
    free(statement);
}

static void copy(pc_call_text *text, const char *stem, const char *from) {
    pc_add(&text->work, "check(cudaMemcpyAsync(%s_out, %s, n * sizeof *%s_out, cudaMemcpyDefault%s));", stem,
           from, stem, text->stream);
}

void pc_copy_to_output(pc_call_text *text, const char *stem) {
    char *from = pc_format("%s_in", stem);
    if (!text->call->inplace) {
        copy(text, stem, from);
    }
    free(from);
}

void pc_copy_pairs_to_output(pc_call_text *text) {
    pc_copy_to_output(text, "keys");
    if (pc_has_values(text->call)) {
        pc_copy_to_output(text, "values");
    }
}

const char *pc_double_buffers(pc_call_text *text, const char *type) {
    const pc_call *call = text->call;
    text->writable = true;
    pc_add(&text->setup, "%s<%s> key_buffer(keys_in, keys_out);", type, pc_source_type(call->key));
    if (!pc_has_values(call)) {
        return "key_buffer";
    }
    pc_add(&text->setup, "%s<%s> value_buffer(values_in, values_out);", type, pc_source_type(call->value));
    return "key_buffer, value_buffer";
}

void pc_copy_current(pc_call_text *text, const char *current) {
    pc_add(&text->work, "if (key_buffer.%s() == keys_in) {", current);
    copy(text, "keys", "keys_in");
    pc_add(&text->work, "}");
    if (pc_has_values(text->call)) {
        pc_add(&text->work, "if (value_buffer.%s() == values_in) {", current);
        copy(text, "values", "values_in");
        pc_add(&text->work, "}");
    }
}

void pc_flag_heads(pc_call_text *text, const char *copying, const char *in_place) {
    const pc_call *call = text->call;
    const char *key = pc_source_type(call->key);
    if (call->inplace) {
        pc_call_with_scratch(text, "%s((%s *)flags_out, n, differs<%s>{})", in_place, key, key);
    } else if (pc_is_half(call->key)) {
        pc_call_with_scratch(text, "%s((const uint16_t *)keys_in, flags_out, n, halves_differ<%s>{})",
                             copying, key);
    } else {
        pc_call_with_scratch(text, "%s(keys_in, flags_out, n, differs<%s>{})", copying, key);
    }
    if (call->n > 0) {
        pc_add(&text->work, "// The library copies the first key, which always starts a run.");
        pc_add(&text->work, "check(cudaMemsetAsync(flags_out, 1, n > 0%s));", text->stream);
    }
}

void pc_reduce_to_pairs(pc_call_text *text, const char *pair, const char *position) {
    const char *item = pc_source_type(text->call->item);
    pc_add(&text->setup, "using Pair = %s, %s>;\nPair *pairs = allocate<Pair>(\"pairs\", segments);", pair,
           item);
    pc_add(&text->after,
           "for (int64_t s = 0; s < segments; s++) {\nconst Pair pair = download(pairs + s, 1)[0];\n"
           "put(items_out + s, {pair.value}), put(indices_out + s, {%s});\n}",
           position);
}

const char *pc_keep_first_k(pc_call_text *text) {
    const pc_call *call = text->call;
    static const char *const stems[] = {"keys", "values"};
    pc_add(&text->after, "for (int64_t s = 0; s < segments; s++) {\n"
                         "const int64_t kept = std::min(k, ends[s] - begins[s]);");
    for (size_t i = 0; i <= pc_has_values(call); i++) {
        pc_add(&text->setup, "auto *all_%s = allocate<%s>(\"all_%s\", n);", stems[i],
               pc_source_type(i == 0 ? call->key : call->value), stems[i]);
        pc_add(&text->after, "put(%s_out + s * k, download(all_%s + begins[s], kept));", stems[i], stems[i]);
    }
    pc_add(&text->after, "}");
    return pc_has_values(call) ? "keys_in, all_keys, values_in, all_values" : "keys_in, all_keys";
}

void pc_split_n(pc_call_text *text) {
    pc_add(&text->setup, "constexpr int64_t first_n = %" PRIu64 ", second_n = n - first_n;",
           text->call->first_n);
}

void pc_index_lines(pc_call_text *text) {
    pc_add(&text->setup, "const stored_index index = {%" PRIu64 ", %" PRIu64 ", %s};",
           pc_line_length(text->call), text->call->stride, text->call->reverse ? "true" : "false");
}

const char *pc_line_arrays(pc_call_text *text) {
    if (!pc_permutes_lines(text->call)) {
        return "items_in, items_out";
    }
    pc_index_lines(text);
    pc_add(&text->setup,
           "const function_iterator<stored_item<const %s>> in = {{items_in, index}};\n"
           "const function_iterator<stored_item<%s>> out = {{items_out, index}};",
           pc_source_type(text->call->item), pc_source_type(text->call->item_out));
    return "in, out";
}

const char *pc_line_bounds(pc_call_text *text) {
    if (!pc_permutes_lines(text->call)) {
        pc_add(&text->setup, "const int64_t lines = segments;");
        return "begins_in, ends_in";
    }
    const uint64_t length = pc_line_length(text->call);
    pc_add(&text->setup,
           "const int64_t lines = n / %" PRIu64 ";\nconst function_iterator<line_offset> offsets = {{%" PRIu64
           "}};",
           length, length);
    return "offsets, offsets + 1";
}

pc_arguments pc_bin_arguments(const pc_call *call) {
    pc_arguments arguments = {""};
    /* The runtimes' atomics take no uint64_t. */
    pc_append(arguments.text, sizeof arguments.text, "%sitems_out, %" PRIu64 ", ",
              pc_type_bytes(call->item_out) == 8 ? "(unsigned long long *)" : "", call->bins + 1);
    if (call->even) {
        pc_append(arguments.text, sizeof arguments.text, "%s, %s",
                  pc_typed_literal(call->edge, call->lower_edge).text,
                  pc_typed_literal(call->edge, call->upper_edge).text);
    } else {
        pc_append(arguments.text, sizeof arguments.text, "(%s *)edges_in", pc_source_type(call->edge));
    }
    return arguments;
}

pc_arguments pc_radix_arguments(const pc_call_text *text) {
    const pc_call *call = text->call;
    const bool decomposed = pc_is_struct(call->key);
    pc_arguments arguments = {""};
    pc_append(arguments.text, sizeof arguments.text, "%s%" PRIu32 ", %" PRIu32,
              !decomposed ? ""
              : text->hip ? "halves<rocprim::tuple>{}, "
                          : "halves<cuda::std::tuple>{}, ",
              call->begin_bit, decomposed && call->end_bit > 64 ? 64 : call->end_bit);
    return arguments;
}

const char *pc_sort_arrays(const pc_call *call) {
    return pc_has_values(call) ? "keys_in, keys_out, values_in, values_out" : "keys_in, keys_out";
}

pc_literal pc_init_literal(const pc_call *call) {
    return pc_typed_literal(call->item_out, call->init);
}

pc_arguments pc_init_argument(const pc_call *call) {
    pc_arguments argument = {""};
    if (call->exclusive || call->has_init) {
        pc_append(argument.text, sizeof argument.text, ", %s", pc_init_literal(call).text);
    }
    return argument;
}

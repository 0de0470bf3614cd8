/* A few lines that stand for an answer which is too long to list. They keep a program in one file, and let it
 * reach sizes at which the host cannot run the reference. An op that has none here gets its answer from
 * files. */
#include "triage/repro/program.h"

#include "base/memory.h"
#include "ops/common/arithmetic.h"
#include "ops/common/order.h"

#include <stdlib.h>

typedef struct checker {
    pc_program *program;
    const pc_shape *shape;
    const pc_call *call;
    const pc_contract *contract;
    pc_code *expected;
    pc_code *comparison; /* only for a check that judges the outputs itself */
} checker;

static void declare_outputs(const checker *self) {
    const pc_shape *shape = self->shape;
    for (const pc_array *array = shape->arrays + shape->input_count;
         array < shape->arrays + shape->array_count; array++) {
        if (array->slot != offsetof(pc_call, count_out)) {
            pc_add(self->expected, "std::vector<%s> expected_%s;", pc_source_type(array->type),
                   pc_stem_of(array).text);
        }
    }
}

static void count(const checker *self, const char *stem) {
    pc_add(self->expected, "const std::vector<int64_t> expected_count = {int64_t(expected_%s.size())};",
           stem);
}

/* Keys come out in the order of `rank`, as with pc_rank_of but for the direction. */
static bool define_order(const checker *self) {
    const pc_call *call = self->call;
    const pc_float_order floats = self->contract->float_order;
    const bool is_float = pc_type_is_float(call->key);
    const bool window = pc_call_has_window(call);
    const bool may_be_outside =
        (window && self->contract->window_excludes_zeros) ||
        (floats == PC_LESS_ORDER && pc_has_nans(self->shape->arrays[0].source.pattern.kind));
    if (is_float && (pc_has_equal_nans(floats) || (may_be_outside && call->n > PC_KEYS_LOOKED_AT))) {
        return false;
    }
    const pc_literal sign = pc_source_literal(PC_U128, pc_top_bit(pc_encoding_of(call->key)));
    char *code =
        is_float && floats != PC_LESS_ORDER
            ? pc_format("sortable(%s)",
                        floats == PC_TOTAL_ORDER ? "key" : "number(key) == 0 ? decltype(key)(0.0F) : key")
        : window && pc_type_is_signed(call->key) ? pc_format("(key ^ %s)", sign.text)
                                                 : pc_format("number(key)");
    const pc_literal mask = pc_source_literal(PC_U128, pc_ones(call->end_bit) & ~pc_ones(call->begin_bit));
    pc_add(self->expected, "const auto rank = [](%s key) { return %s%s%s%s; };", pc_source_type(call->key),
           code, window ? " & (" : "", window ? mask.text : "", window ? ")" : "");
    free(code);
    return true;
}

static bool check_sort(const checker *self) {
    const pc_call *call = self->call;
    const bool pairs = pc_has_values(call);
    if (!define_order(self)) {
        return false;
    }
    const char *precedes = call->descending ? ">" : "<";
    if (!self->contract->unstable && (pairs || pc_type_is_float(call->key) || pc_call_has_window(call))) {
        pc_add(self->expected,
               "auto order = generate<int64_t>(n, [](int64_t i) { return i; });\n"
               "std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return rank(keys[a]) %s "
               "rank(keys[b]); });",
               precedes);
        declare_outputs(self);
        pc_add(self->expected,
               "for (const int64_t from : order) {\nexpected_keys.push_back(keys[from]);%s\n}",
               pairs ? "\nexpected_values.push_back(values[from]);" : "");
        return true;
    }
    pc_add(self->comparison,
           "const auto got_keys = download(keys_out, n);%s\n"
           "for (int64_t i = 1; i < n; i++) {\n"
           "const auto key = got_keys[i], before = got_keys[i - 1];\n"
           "stop_if(rank(key) %s rank(before), 1, \"keys_out[\", i, \"]: expected order, got \", key, \" "
           "after \", "
           "before);\n}\n"
           "const bool same = checksum(n, keys%s) == checksum(n, got_keys%s);\n"
           "stop_if(!same, 1, \"expected the items of the input, got others\");",
           pairs ? "\nconst auto got_values = download(values_out, n);" : "", precedes,
           pairs ? ", values" : "", pairs ? ", got_values" : "");
    return true;
}

static bool check_scan(const checker *self) {
    const pc_call *call = self->call;
    if (pc_type_is_float(call->item) || pc_is_struct(call->item) || call->with == PC_CHECKED) {
        return false;
    }
    const pc_type inner = self->contract->accumulator != PC_NONE && call->with != PC_AFFINE
                              ? self->contract->accumulator
                              : call->item_out;
    if (inner != call->item_out && call->with != PC_SUM) {
        return false;
    }
    const char *store = "expected_items.push_back(total);\n";
    declare_outputs(self);
    pc_add(self->expected, "%s total = %s;\nfor (const %s item : items) {\n%stotal = %s;\n%s}",
           pc_source_type(inner),
           pc_source_literal(inner, pc_convert(call->item_out, inner, call->init)).text,
           pc_source_type(inner), call->exclusive ? store : "",
           call->with == PC_SUM   ? "uint64_t(total) + uint64_t(item)"
           : call->with == PC_MAX ? "std::max(total, item)"
                                  : "affine{}(total, item)",
           call->exclusive ? "" : store);
    return true;
}

static bool check_select(const checker *self) {
    const pc_call *call = self->call;
    if (call->ways == 3 || pc_frees_order(self->contract)) {
        return false;
    }
    const char *kept = call->by_predicate ? "has_bit<0>{}(items[i])" : "flags[i] != 0";
    declare_outputs(self);
    pc_add(self->expected,
           "for (int64_t i = 0; i < n; i++) {\nif (%s) {\nexpected_items.push_back(items[i]);\n}\n}", kept);
    count(self, "items");
    if (call->ways == 2) {
        pc_add(
            self->expected, "for (int64_t i = %s) {\nif (!(%s)) {\nexpected_items.push_back(items[i]);\n}\n}",
            self->contract->partition_order == PC_REJECTED_REVERSED ? "n; i-- > 0;" : "0; i < n; i++", kept);
    }
    return true;
}

static bool check_runs(const checker *self) {
    const pc_call *call = self->call;
    if (pc_frees_order(self->contract)) {
        return false;
    }
    declare_outputs(self);
    pc_add(self->expected, "for (int64_t start = 0, end = 1; start < n; start = end++) {\n"
                           "while (end < n && number(keys[end]) == number(keys[end - 1])) {\nend++;\n}");
    if (call->nontrivial) {
        pc_add(self->expected,
               "if (end - start > 1) {\n"
               "expected_offsets.push_back(start), expected_lengths.push_back(end - start);\n}\n}");
    } else {
        pc_add(self->expected, "expected_keys.push_back(keys[start])%s;\n}",
               call->op == PC_RLE    ? ", expected_lengths.push_back(end - start)"
               : pc_has_values(call) ? ", expected_values.push_back(values[start])"
                                     : "");
    }
    count(self, call->nontrivial ? "offsets" : "keys");
    return true;
}

/* Of the keys that tie for the last places, an unstable subject may keep any, so no list could be its answer.
 */
static bool check_topk(const checker *self) {
    const pc_call *call = self->call;
    if (!self->contract->unstable || !define_order(self)) {
        return false;
    }
    const bool pairs = pc_has_values(call);
    const char *values = pairs ? ", values" : "";
    pc_add(self->comparison,
           "const auto got_keys = download(keys_out, segments * k);%s\n"
           "const auto better = [&](auto a, auto b) { return rank(a) %s rank(b); };\n"
           "for (int64_t s = 0; s < segments; s++) {\n"
           "const int64_t kept = std::min(k, ends[s] - begins[s]);\n"
           "std::vector best(keys.begin() + begins[s], keys.begin() + ends[s]);\n"
           "std::partial_sort(best.begin(), best.begin() + kept, best.end(), better);\n"
           "std::vector got(got_keys.begin() + s * k, got_keys.begin() + s * k + kept);%s\n"
           "std::map<std::string, int64_t> unused; // the rows that may be among the best\n"
           "for (int64_t i = begins[s]; kept > 0 && i < ends[s]; i++) {\n"
           "if (!better(best[kept - 1], keys[i])) {\nunused[row(i, keys%s)]++;\n}\n}\n"
           "for (int64_t j = 0; j < kept; j++) {\n"
           "stop_if(rank(got[j]) != rank(best[j]), 1, \"segment \", s, \", place \", j, \": expected \", "
           "best[j], "
           "\", got \", got[j]);\n"
           "stop_if(unused[row(s * k + j, got_keys%s)]-- == 0, 1, \"segment \", s, \": expected a row of the "
           "input, got another at \", j);\n}\n}",
           pairs ? "\nconst auto got_values = download(values_out, segments * k);" : "",
           call->descending ? ">" : "<",
           self->contract->unordered ? "\nstd::sort(got.begin(), got.end(), better);" : "", values,
           pairs ? ", got_values" : "");
    const pc_shape *shape = self->shape;
    for (uint32_t a = shape->input_count; a < shape->array_count; a++) {
        pc_check_rest(self->program, &shape->arrays[a], "int64_t(i % k) < ends[i / k] - begins[i / k]");
    }
    return true;
}

bool pc_add_short_check(pc_program *program, bool *judged) {
    static const struct {
        uint32_t ops;
        bool (*write)(const checker *self);
    } checks[] = {
        {PC_SORT, check_sort},
        {PC_SCAN, check_scan},
        {PC_SELECT | PC_PARTITION, check_select},
        {PC_UNIQUE | PC_RLE, check_runs},
        {PC_TOPK, check_topk},
    };
    const pc_shape *shape = &program->data.shape;
    const checker self = {
        program, shape, &shape->call, &program->repro->contract, &program->expected, &program->comparison};
    for (size_t i = 0; i < PC_COUNT(checks); i++) {
        if ((checks[i].ops & shape->call.op) != 0 && !self.contract->indices_only && checks[i].write(&self)) {
            *judged = program->comparison.length > 0;
            return true;
        }
    }
    return false;
}

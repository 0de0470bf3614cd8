#include "triage/repro/facts.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "ops/common/arithmetic.h"
#include "triage/repro/spelling.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    LARGEST_FOR_ONE_CORE = 1 << 20,
    LARGEST_RUN_TWICE = 1 << 26,
    CONCURRENT_LAUNCHES = 8,
    SECONDS_OF_TRIES = 20,
    LEAST_TIME_LIMIT = 60
};

static bool is_half(pc_type type) {
    return type == PC_F16 || type == PC_BF16;
}

static bool has_type(const pc_call *call, pc_type type) {
    return call->key == type || call->item == type || call->item_out == type;
}

static bool has_parameter(const pc_shape *shape, const char *name) {
    const pc_parameter *parameter = NULL;
    return pc_find_parameter(&shape->op->grammar, name, &parameter, NULL);
}

static void set_type(json_t *facts, const char *name, pc_type type) {
    const bool amd = strcmp(pc_json_text(facts, "api"), "hip") == 0;
    pc_set_fact(facts, name, "%s", amd && type == PC_BF16 ? "hip_bfloat16" : pc_source_type(type));
}

/* The program names the types that a case chooses. NULL for the others. */
static const char *alias_of(const pc_shape *shape, const pc_array *array) {
    switch (array->slot) {
    case offsetof(pc_call, keys_in):
    case offsetof(pc_call, keys_out):
        return "Key";
    case offsetof(pc_call, values_in):
    case offsetof(pc_call, values_out):
        return "Value";
    case offsetof(pc_call, items_out):
        return has_parameter(shape, "out") ? "Out" : "Item";
    case offsetof(pc_call, items_in):
    case offsetof(pc_call, second_out):
    case offsetof(pc_call, rest_out):
        return "Item";
    default:
        return NULL;
    }
}

static json_t *array_facts(const pc_shape *shape, const pc_contract *contract, const pc_array *array) {
    const bool input = pc_is_input(shape, array);
    const bool counts = array->slot == offsetof(pc_call, count_out);
    const bool offsets =
        array->slot == offsetof(pc_call, begins_in) || array->slot == offsetof(pc_call, ends_in);
    const bool lasts = !pc_may_overwrite(shape, contract, array);
    const char *alias = alias_of(shape, array);
    bool replaced = false;
    for (const pc_array *other = shape->arrays; other < shape->arrays + shape->array_count; other++) {
        replaced |= other->replaces == array;
    }
    const pc_truth truths[] = {
        {"input", input},
        {"counts", counts},
        {"offsets", offsets},
        {"is_float", pc_type_is_float(array->type)},
        {"moved_input", input && alias != NULL},
        {"preserved", input && lasts && !replaced},
        {"reordered", !input && array->content != PC_COMPUTED},
        {"calculated", !input && array->content == PC_COMPUTED && pc_type_is_float(array->type)},
        {"free_tail", !input && !lasts},
    };
    json_t *facts = json_object();
    pc_set_truths(facts, truths, PC_COUNT(truths));
    pc_set_fact(facts, "name", "%s", array->name);
    pc_set_fact(facts, "stem", "%.*s", (int)strcspn(array->name, "_"), array->name);
    pc_set_fact(facts, "label", "%s", pc_array_label(array).text);
    pc_set_fact(facts, "type", "%s", alias != NULL ? alias : pc_source_type(array->type));
    pc_set_fact(facts, "bits", "%s", pc_bits_type(array->type));
    pc_set_fact(facts, "replaces", "%s", array->replaces != NULL ? array->replaces->name : "");
    pc_set_fact(facts, "length", "%s",
                counts               ? pc_print_number(array->length).text
                : array->per_segment ? "segments"
                                     : "n");
    return facts;
}

static void add_arithmetic(json_t *facts, const pc_shape *shape, const pc_contract *contract) {
    const pc_call *call = &shape->call;
    static const char *const operators[] = {
        [PC_SUM] = "sum",       [PC_MIN] = "min",       [PC_MAX] = "max",        [PC_AFFINE] = "affine",
        [PC_ARGMIN] = "argmin", [PC_ARGMAX] = "argmax", [PC_CHECKED] = "checked"};
    const pc_type out = call->item_out;
    const pc_accumulation accumulation = shape->op->accumulation != NULL
                                             ? shape->op->accumulation(call, contract)
                                             : (pc_accumulation){out, call->init};
    set_type(facts, "total", is_half(out) ? PC_F32 : accumulation.type);
    pc_set_fact(facts, "with", "%s", operators[call->with]);
    pc_set_fact(facts, "empty_index", "%" PRId64, contract->empty_index);
    const pc_bits init = accumulation.start;
    const double number = pc_type_is_float(out) ? pc_to_double(out, init) : 0;
    if (isinf(number)) {
        pc_set_fact(facts, "init", "%sINFINITY", number < 0 ? "-" : "");
    } else if (pc_type_is_float(out)) {
        /* A float's start is a small integer, or else the type's largest finite value. */
        pc_set_fact(facts, "init", fabs(number) < 1e9 ? "%.1f%s" : "%.17g%s", number,
                    out == PC_F64 ? "" : "F");
    } else {
        pc_set_fact(facts, "init", "%s", out != PC_NONE ? pc_source_literal(out, init).text : "");
    }
}

/* As in run/worker/concurrent.c, each concurrent launch has half the items of the one before. Data that is
 * not generated has one size. */
static void add_crowd(json_t *facts, const pc_case *named, const pc_shape *shape) {
    char sizes[256] = "";
    char segments[256] = "";
    for (uint32_t place = 0; place < CONCURRENT_LAUNCHES; place++) {
        pc_case member = *named;
        pc_shape smaller;
        member.n.number >>= shape->from_file ? 0 : place;
        pc_shape_of(&member, &smaller);
        pc_append(sizes, sizeof sizes, "%s%" PRIu64, place > 0 ? ", " : "", smaller.call.n);
        pc_append(segments, sizeof segments, "%s%" PRIu64, place > 0 ? ", " : "", smaller.call.segment_count);
    }
    pc_set_fact(facts, "crowd_sizes", "%s", sizes);
    pc_set_fact(facts, "crowd_segments", "%s", segments);
}

static void add_running(json_t *facts, const pc_repro *repro, const pc_shape *shape) {
    const pc_call *call = &shape->call;
    const bool crowded = repro->named.launch.code == PC_LAUNCH_CROWDED;
    const bool large = call->n > LARGEST_FOR_ONE_CORE;
    const bool allocates = strcmp(pc_json_text(facts, "interface"), "thrust") == 0;
    const pc_truth truths[] = {
        {"inplace", call->inplace},
        {"graph", call->graph},
        {"crowded", crowded},
        {"encores", crowded && !call->inplace && !repro->contract.clobbers_input && !allocates},
        {"large", large},
        {"huge", call->n > LARGEST_RUN_TWICE},
        {"threads", large || crowded},
    };
    pc_set_truths(facts, truths, PC_COUNT(truths));
    const bool elusive = crowded || repro->repeats > 1 || repro->outcome.status == PC_FLAKY;
    pc_set_fact(facts, "seconds", "%s", elusive ? pc_print_number(SECONDS_OF_TRIES).text : "");
    pc_set_fact(facts, "time_limit", "%.0f", fmax(LEAST_TIME_LIMIT, ceil(repro->timeout_seconds)));
    pc_set_fact(facts, "shift", "%" PRIu32, call->shift);
    pc_set_fact(facts, "scratch_shift", "%s", pc_print_number(repro->named.scratch_shift.number).text);
    add_crowd(facts, &repro->named, shape);
}

static void add_subject(json_t *facts, const char *subject) {
    /* A library of AMD's that has the interface of one of NVIDIA's shares its templates. */
    static const struct {
        const char *family;
        const char *interface;
    } on_hip[] = {{"rocprim", "rocprim"}, {"hipcub", "cub"}, {"rocthrust", "thrust"}};
    const int length = (int)strcspn(subject, "/");
    pc_set_fact(facts, "subject", "%s", subject);
    pc_set_fact(facts, "family", "%.*s", length, subject);
    pc_set_fact(facts, "algorithm", "%s", subject + length + (subject[length] == '/'));
    pc_set_fact(facts, "interface", "%.*s", length, subject);
    pc_set_fact(facts, "api", "cuda");
    for (size_t i = 0; i < PC_COUNT(on_hip); i++) {
        if (strcmp(pc_json_text(facts, "family"), on_hip[i].family) == 0) {
            pc_set_fact(facts, "interface", "%s", on_hip[i].interface);
            pc_set_fact(facts, "api", "hip");
        }
    }
}

json_t *pc_call_facts(const pc_repro *repro, const pc_shape *shape) {
    const pc_call *call = &shape->call;
    const pc_contract *contract = &repro->contract;
    const bool sorts = shape->op->sorts_pairs;
    const bool window = sorts && pc_call_has_window(call);
    const bool ties_differ = call->value != PC_NONE || pc_type_is_float(call->key) || window;
    const pc_truth truths[] = {
        {"has_f16", has_type(call, PC_F16)},
        {"has_bf16", has_type(call, PC_BF16)},
        {"has_half", has_type(call, PC_F16) || has_type(call, PC_BF16)},
        {"key_half", is_half(call->key)},
        {"key_float", pc_type_is_float(call->key)},
        {"key_signed", pc_type_is_signed(call->key)},
        {"item_float", pc_type_is_float(call->item)},
        {"segmented", has_parameter(shape, "segments")},
        {"descending", call->descending},
        {"exclusive", call->exclusive},
        {"has_init", call->has_init},
        {"widening_sum",
         call->with == PC_SUM && call->item_out != call->item && !pc_type_is_float(call->item)},
        {"finds_position", call->with == PC_ARGMIN || call->with == PC_ARGMAX},
        {"by_predicate", call->by_predicate},
        {"three_ways", call->ways == 3},
        {"nontrivial", call->nontrivial},
        {"equal_zeros", contract->float_order != PC_TOTAL_ORDER},
        {"excludes_zeros", window && contract->window_excludes_zeros && pc_type_is_float(call->key)},
        {"rejected_reversed", contract->partition_order == PC_REJECTED_REVERSED},
        {"free_order", sorts ? contract->unstable && ties_differ
                             : call->ways == 2 && contract->partition_order == PC_ANY_ORDER},
    };
    json_t *facts = json_pack("{s:[]}", "arrays");
    pc_set_truths(facts, truths, PC_COUNT(truths));
    add_subject(facts, repro->subject->name);
    pc_set_fact(facts, "op", "%s", shape->op->grammar.op);
    pc_set_fact(facts, "n", "%" PRIu64, call->n);
    pc_set_fact(facts, "segments", "%" PRIu64, call->segment_count);
    set_type(facts, "count", call->count);
    set_type(facts, "key", call->key);
    set_type(facts, "value", call->value);
    set_type(facts, "item", call->item);
    set_type(facts, "out", has_parameter(shape, "out") ? call->item_out : PC_NONE);
    pc_set_fact(facts, "key_bits", "%s", pc_bits_type(call->key));
    pc_set_fact(facts, "item_bits", "%s", pc_bits_type(call->item));
    pc_set_fact(facts, "begin_bit", "%" PRIu32, call->begin_bit);
    pc_set_fact(facts, "end_bit", "%" PRIu32, call->end_bit);
    const pc_bits mask = pc_ones(call->end_bit) & ~pc_ones(call->begin_bit);
    pc_set_fact(facts, "window", "%s", window ? pc_hex_literal(mask).text : "");
    for (const pc_array *array = shape->arrays; array < shape->arrays + shape->array_count; array++) {
        json_array_append_new(json_object_get(facts, "arrays"), array_facts(shape, contract, array));
    }
    add_arithmetic(facts, shape, contract);
    add_running(facts, repro, shape);
    return facts;
}

#include "run/check/accept.h"

#include "base/memory.h"
#include "base/text.h"
#include "ops/common/key_range.h"
#include "run/process/collective.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* To get stand-ins, a subject must take some case of such a layout that is so many parameters from the
 * defaults. */
typedef struct sample_layout {
    uint32_t n;
    const char *segments;
    uint32_t most_changes;
    bool suits_any_op; /* and not only those with segments */
} sample_layout;

/* Most subjects take a small power of two, in whole rows or as one segment. */
static const sample_layout usual_layouts[] = {{64, "rows-32", 3, true}, {64, "one", 3, false}};

/* Others are built for one length of row, need long rows, or are fixed in every way. */
static const sample_layout rarer_layouts[] = {
    {1536, "rows-8", 3, false},   {1536, "rows-16", 3, false},  {1536, "rows-128", 3, false},
    {1536, "rows-256", 3, false}, {1536, "rows-384", 3, false}, {1536, "rows-512", 3, false},
    {4096, "one", 4, false},
};

static const char jit_variable[] = "CUDA_FORCE_PTX_JIT";

/* One case of an op that a subject accepts. A thread remembers it, since the search takes many calls. */
typedef struct pc_sample_case {
    const pc_subject *subject;
    uint32_t paths; /* as generic_paths_of gives them */
    bool found;
    bool tried; /* `ruled_out` is known */
    bool ruled_out;
    pc_case accepted;
} pc_sample_case;

/* A subject may take every argsort, and yet have been written for indices of 16 and 32 bits alone. One that
 * declines 32 bits has looked at the width. */
static bool knows_index64(const pc_subject *subject, pc_call call, const pc_contract *contract) {
    pc_contract unused = {0};
    call.value = PC_U32;
    return contract->allows_index64 || (subject->accept != NULL && subject->accept(&call, &unused) != NULL);
}

static pc_type without_struct(pc_type type) {
    return pc_is_struct(type) ? PC_U64 : type;
}

/* A subject that knows no structs may look a type up in a table, or divide by its width, even to decline it.
 * So it is first asked about the same call with numbers in their place, and only its contract counts. */
static bool may_see_types(const pc_subject *subject, pc_call call) {
    if (!pc_is_struct(call.key) && !pc_is_struct(call.value) && !pc_is_struct(call.item)) {
        return true;
    }
    call.end_bit = pc_is_struct(call.key) && call.end_bit > 64 ? 64 : call.end_bit;
    call.key = without_struct(call.key);
    call.value = without_struct(call.value);
    call.item = without_struct(call.item);
    call.item_out = without_struct(call.item_out);
    pc_contract contract = {0};
    if (subject->accept != NULL) {
        subject->accept(&call, &contract);
    }
    return contract.allows_structs;
}

/* All but the range of keys, which a stand-in takes from the contract. */
static const char *ask_about_call(const pc_subject *subject, const pc_case *from, const pc_shape *shape,
                                  pc_contract *contract) {
    *contract = (pc_contract){0};
    pc_call call = shape->call;
    call.ranks = shape->op->across_ranks ? pc_collective() : NULL;
    if (!may_see_types(subject, call)) {
        return "it does not set allows_structs for every call, before it declines any";
    }
    const char *reason = subject->accept != NULL ? subject->accept(&call, contract) : NULL;
    if (reason != NULL) {
        return reason;
    }
    const bool has_indices = shape->op->sorts_pairs && shape->call.value != PC_NONE;
    if (contract->indices_only && !has_indices) {
        return "it writes only indices, and this case has none";
    }
    if (contract->indices_only && from->values.code == PC_FROM_MIXED_POSITIONS) {
        return "it writes only indices, and this case's values are not positions";
    }
    if (call.argsort && call.value == PC_U64 && !knows_index64(subject, call, contract)) {
        return "its contract does not have allows_index64";
    }
    if (call.with == PC_CHECKED && !contract->allows_checked) {
        return "its contract does not have allows_checked";
    }
    if (call.through_iterator && !contract->allows_iterator) {
        return "its contract does not have allows_iterator";
    }
    if (shape->call.inplace && !contract->allows_inplace) {
        return "its contract does not allow work in place";
    }
    if (shape->call.graph && (!contract->allows_graph || contract->synchronous)) {
        return "its contract does not allow capture in a graph";
    }
    if (from->launch.code == PC_LAUNCH_CROWDED && contract->synchronous) {
        return "it is synchronous, so it is not called from several threads";
    }
    if (contract->scratch_alignment > 1 && from->scratch_shift.number % contract->scratch_alignment != 0) {
        return "its contract needs aligned scratch";
    }
    return shape->op->withholds != NULL ? shape->op->withholds(shape, NULL, contract) : NULL;
}

const char *pc_ask_to_accept(const pc_subject *subject, const pc_case *from, const pc_shape *shape,
                             pc_contract *contract) {
    const char *reason = ask_about_call(subject, from, shape, contract);
    if (reason == NULL && !pc_range_is_allowed(from, contract)) {
        return "its contract has a range of keys, which the case's lowest and below must keep to";
    }
    return reason;
}

bool pc_adapt_case(const pc_subject *subject, pc_case *candidate) {
    if (!candidate->grammar->settle(candidate, NULL)) {
        return false;
    }
    pc_shape shape;
    pc_contract contract;
    pc_shape_of(candidate, &shape);
    if (ask_about_call(subject, candidate, &shape, &contract) != NULL) {
        return false;
    }
    if (pc_range_is_allowed(candidate, &contract)) {
        return true;
    }
    pc_take_allowed_range(candidate, &contract);
    return candidate->grammar->settle(candidate, NULL) && pc_range_is_allowed(candidate, &contract);
}

static bool takes(const pc_subject *subject, const pc_case *candidate) {
    pc_case adapted = *candidate;
    return pc_adapt_case(subject, &adapted);
}

/* Whether the value leads to a library's generic paths: a struct, or the computed iterator. */
static bool is_generic(const pc_parameter *parameter, pc_value value) {
    const size_t offset = parameter->offset;
    const bool is_type = offset == offsetof(pc_case, key) || offset == offsetof(pc_case, val) ||
                         offset == offsetof(pc_case, type);
    return is_type ? pc_is_struct(value.code) : offset == offsetof(pc_case, through) && value.code != 0;
}

/* A case is about such values if it has any, so its stand-ins keep them. */
static bool may_adapt(const pc_case *from, const pc_parameter *parameter) {
    return parameter->adaptable && !is_generic(parameter, pc_case_get(from, parameter));
}

/* A number that tells such values apart, and is 0 for none. */
static uint32_t generic_paths_of(const pc_case *from) {
    uint32_t paths = from->through.code;
    const pc_type types[] = {from->key.code, from->val.code, from->type.code};
    for (size_t i = 0; i < PC_COUNT(types); i++) {
        paths = paths << 8 | (pc_is_struct(types[i]) ? types[i] : PC_NONE);
    }
    return paths;
}

/* Gives the parameter the next value to try, or returns false if none is left. Those are its words, and then
 * the numbers among its simplest values, since a kernel may be built for one number. `tried` starts at 0. */
static bool put_next_value(pc_case *candidate, const pc_parameter *parameter, size_t *tried) {
    size_t place = 0;
    for (const pc_choice *choice = parameter->choices + 1; choice->name != NULL; choice++) {
        if (place++ >= *tried && choice->form == PC_WORD) {
            pc_case_put(candidate, parameter, pc_value_of(choice));
            *tried = place;
            return true;
        }
    }
    for (const char *const *text = parameter->simplest; text != NULL && *text != NULL; text++) {
        if (place++ >= *tried && pc_case_set(candidate, parameter, *text, NULL) &&
            pc_case_get(candidate, parameter).choice->form == PC_NUMBER) {
            *tried = place;
            return true;
        }
    }
    return false;
}

/* Looks for a case that is taken and differs in `changes` of the parameters from `parameters` on. */
static bool search(const pc_subject *subject, pc_case *candidate, const pc_parameter *const *parameters,
                   uint32_t changes, bool adds_generic) {
    if (changes == 0) {
        return takes(subject, candidate);
    }
    for (; *parameters != NULL; parameters++) {
        const pc_parameter *parameter = *parameters;
        if (!may_adapt(candidate, parameter)) {
            continue;
        }
        for (size_t tried = 0; put_next_value(candidate, parameter, &tried);) {
            if ((adds_generic || !is_generic(parameter, pc_case_get(candidate, parameter))) &&
                search(subject, candidate, parameters + 1, changes - 1, adds_generic)) {
                return true;
            }
        }
        pc_case_put(candidate, parameter, pc_value_of(parameter->choices));
    }
    return false;
}

static pc_sample_case *look_up(const pc_thread *thread, const pc_subject *subject, const pc_grammar *grammar,
                               uint32_t paths) {
    for (size_t i = 0; i < thread->sample_case_count; i++) {
        if (thread->sample_cases[i].subject == subject && thread->sample_cases[i].paths == paths &&
            thread->sample_cases[i].accepted.grammar == grammar) {
            return &thread->sample_cases[i];
        }
    }
    return NULL;
}

static bool search_layouts(const pc_subject *subject, pc_case *candidate, const sample_layout *layouts,
                           size_t count, bool adds_generic) {
    const pc_parameter *segments = NULL;
    const bool segmented = pc_find_parameter(candidate->grammar, "segments", &segments, NULL);
    for (size_t i = 0; i < count && (segmented || layouts[i].suits_any_op); i++) {
        candidate->n.number = layouts[i].n;
        if (segmented) {
            pc_case_set(candidate, segments, layouts[i].segments, NULL);
        }
        for (uint32_t changes = 0; changes <= layouts[i].most_changes; changes++) {
            if (search(subject, candidate, candidate->grammar->parameters, changes, adds_generic)) {
                return true;
            }
        }
    }
    return false;
}

/* The case has the generic values of `like`, which may be NULL. Where there are none, it has one only if the
 * subject takes nothing else. */
static bool find_accepted_case(const pc_subject *subject, const pc_grammar *grammar, const pc_case *like,
                               pc_case *accepted) {
    pc_case_init(accepted, grammar);
    for (size_t i = 0; like != NULL && grammar->parameters[i] != NULL; i++) {
        const pc_value value = pc_case_get(like, grammar->parameters[i]);
        if (is_generic(grammar->parameters[i], value)) {
            pc_case_put(accepted, grammar->parameters[i], value);
        }
    }
    return search_layouts(subject, accepted, usual_layouts, PC_COUNT(usual_layouts), false) ||
           (generic_paths_of(accepted) == 0 &&
            (search_layouts(subject, accepted, usual_layouts, PC_COUNT(usual_layouts), true) ||
             search_layouts(subject, accepted, rarer_layouts, PC_COUNT(rarer_layouts), false)));
}

static pc_sample_case *sample_case_for(pc_thread *thread, const pc_subject *subject,
                                       const pc_grammar *grammar, const pc_case *like) {
    const uint32_t paths = like != NULL ? generic_paths_of(like) : 0;
    pc_sample_case *sample = look_up(thread, subject, grammar, paths);
    if (sample == NULL) {
        sample = PC_PUSH(thread->sample_cases, thread->sample_case_count);
        sample->subject = subject;
        sample->paths = paths;
        sample->found = find_accepted_case(subject, grammar, like, &sample->accepted);
    }
    return sample;
}

const pc_case *pc_plainest_accepted_case(pc_thread *thread, const pc_subject *subject,
                                         const pc_grammar *grammar) {
    const pc_sample_case *sample = sample_case_for(thread, subject, grammar, NULL);
    return sample->found ? &sample->accepted : NULL;
}

static bool lacks_ranks(const pc_grammar *grammar) {
    return pc_op_of(grammar)->across_ranks &&
           (pc_collective()->communicator == NULL || !pc_collective()->one_machine);
}

bool pc_may_rule_subjects_out(const pc_grammar *grammar) {
    /* Read before any call changes it. */
    static atomic_int from_ptx = -1;
    if (from_ptx < 0) {
        const char *setting = getenv(jit_variable);
        from_ptx = setting != NULL && strcmp(setting, "1") == 0;
    }
    return lacks_ranks(grammar) || from_ptx;
}

bool pc_has_tried(const pc_thread *thread, const pc_subject *subject, const pc_grammar *grammar) {
    const pc_sample_case *sample = look_up(thread, subject, grammar, 0);
    return sample != NULL && (sample->found || sample->tried);
}

/* A subject that declines everything with and without the driver's compiler has no such excuse. */
bool pc_is_ruled_out(pc_thread *thread, const pc_subject *subject, const pc_grammar *grammar) {
    pc_sample_case *sample = sample_case_for(thread, subject, grammar, NULL);
    if (sample->found || sample->tried) {
        return sample->ruled_out;
    }
    sample->tried = true;
    sample->ruled_out = lacks_ranks(grammar);
    if (!sample->ruled_out) {
        pc_case accepted;
        setenv(jit_variable, "0", 1);
        sample->ruled_out = find_accepted_case(subject, grammar, NULL, &accepted);
        setenv(jit_variable, "1", 1);
    }
    return sample->ruled_out;
}

static bool try_value(const pc_subject *subject, pc_case *candidate, const pc_parameter *parameter,
                      pc_value value) {
    const pc_value before = pc_case_get(candidate, parameter);
    pc_case_put(candidate, parameter, value);
    const bool taken = takes(subject, candidate);
    if (!taken) {
        pc_case_put(candidate, parameter, before);
    }
    return taken;
}

/* Where the wanted value is not taken, the others share its cases evenly. */
static void approach(const pc_subject *subject, pc_case *candidate, const pc_case *declined,
                     const pc_parameter *parameter, uint64_t random) {
    const size_t words = pc_every_count(parameter);
    bool taken = try_value(subject, candidate, parameter, pc_case_get(declined, parameter));
    for (size_t i = 0; !taken && words > 3 && i < 2 * words; i++) {
        random = pc_hash_text(parameter->name, random);
        taken = try_value(subject, candidate, parameter, pc_value_of(&parameter->choices[random % words]));
    }
}

/* One of the sample's numbers may not suit this input, as when its k exceeds the rows, or is half of them. */
static bool make_taken(const pc_subject *subject, pc_case *candidate) {
    if (takes(subject, candidate)) {
        return true;
    }
    for (const pc_parameter *const *each = candidate->grammar->parameters; *each != NULL; each++) {
        if (!(*each)->adaptable || (*each)->simplest == NULL) {
            continue;
        }
        const pc_value before = pc_case_get(candidate, *each);
        for (size_t tried = 0; put_next_value(candidate, *each, &tried);) {
            if (takes(subject, candidate)) {
                return true;
            }
        }
        pc_case_put(candidate, *each, before);
    }
    return false;
}

bool pc_find_stand_in(pc_thread *thread, const pc_subject *subject, const pc_case *declined,
                      pc_name *stand_in) {
    const pc_parameter *const *parameters = declined->grammar->parameters;
    const pc_sample_case *sample = sample_case_for(thread, subject, declined->grammar, declined);
    pc_case candidate = *declined;
    for (size_t i = 0; parameters[i] != NULL; i++) {
        if (parameters[i]->adaptable) {
            pc_case_put(&candidate, parameters[i], pc_case_get(&sample->accepted, parameters[i]));
        }
    }
    /* A sequence is about its calls, so a subject that takes only small cases gets a smaller one. */
    while (sample->found && candidate.calls.number > 1 && candidate.n.number > sample->accepted.n.number &&
           !takes(subject, &candidate)) {
        candidate.n.number /= 2;
    }
    if (!sample->found || !make_taken(subject, &candidate)) {
        return false;
    }
    pc_case_print(declined, stand_in);
    const uint64_t random = pc_hash_text(stand_in->text, 0);
    for (size_t i = 0; parameters[i] != NULL; i++) {
        if (may_adapt(declined, parameters[i])) {
            approach(subject, &candidate, declined, parameters[i], random);
        }
    }
    pc_adapt_case(subject, &candidate);
    pc_case_print(&candidate, stand_in);
    return true;
}

/* The device's part of the certificate of topk. The worst output of a segment is its threshold. The outputs
 * are right if they are keys of the segment, each taken once, and every key that beats the threshold is among
 * them. No step needs the true k-th key, and none relies on the outputs being in order. */
#ifndef PC_OPS_TOPK_STEPS_H
#define PC_OPS_TOPK_STEPS_H

#include "verify/tree.h"

/* The values of the task's `pass`: which keys the steps for ties look at. */
enum {
    PC_TIES_AT_THRESHOLD,
    PC_TIES_AT_ZERO,
    PC_TIES_AT_NAN,
};

/* These three find segments, and spare the largest cases, which have whole rows, most of the divisions. The
 * first two count them in address order. */
PC_ANYWHERE pc_span pc_keys_of(const pc_task *task, uint64_t index) {
    const pc_span row = {index * task->call.row_length, (index + 1) * task->call.row_length};
    return task->call.row_length != 0 ? row : pc_segment_in_order(task->segments, index);
}

PC_ANYWHERE uint64_t pc_owner_of_key(const pc_task *task, uint64_t i) {
    if (task->call.row_length == 0) {
        return pc_segment_reaching(task->segments, i);
    }
    return i < task->call.row_length ? 0 : i / task->call.row_length;
}

PC_ANYWHERE uint64_t pc_owner_of_place(const pc_task *task, uint64_t place) {
    return place < task->call.k ? 0 : place / task->call.k;
}

/* The keys of the segment with this index in begins_in. */
PC_ANYWHERE pc_span pc_listed_keys(const pc_task *task, uint64_t s) {
    return pc_keys_of(task, pc_in_address_order(task->segments, s));
}

/* A key beats those of a higher rank, and those of its rank that have a higher `tie_break`. */
typedef struct pc_standing {
    pc_bits rank;
    uint64_t tie_break;
} pc_standing;

PC_ANYWHERE bool pc_is_ahead(pc_standing a, pc_standing b) {
    return a.rank != b.rank ? a.rank < b.rank : a.tie_break < b.tie_break;
}

PC_ANYWHERE pc_standing pc_standing_of(const pc_task *task, pc_bits key, uint64_t position) {
    const bool breaks_ties = task->call.value != PC_NONE && !task->contract.unstable;
    const uint64_t tie_break = task->contract.keeps_last_ties ? ~position : position;
    const pc_standing standing = {pc_rank_of(&task->order, key), breaks_ties ? tie_break : 0};
    return standing;
}

/* Whatever a place of the output holds, this reads only inside the arrays. */
PC_ANYWHERE pc_standing pc_standing_at(const pc_task *task, uint64_t place) {
    if (task->call.value == PC_NONE) {
        return pc_standing_of(task, pc_stored(task, PC_SLOT(keys_out), place), 0);
    }
    const uint64_t origin = pc_origin(task, pc_listed_keys(task, pc_owner_of_place(task, place)), place);
    const pc_bits key = task->contract.indices_only
                            ? pc_input(task, PC_SLOT(keys_in), origin < task->call.n ? origin : 0)
                            : pc_stored(task, PC_SLOT(keys_out), place);
    return pc_standing_of(task, key, origin);
}

/* Whether the contract fixes which of the keys that tie are kept, only their bits show it, and those differ.
 */
PC_ANYWHERE bool pc_follows_ties(const pc_task *task) {
    return task->call.value == PC_NONE && !task->contract.unstable &&
           task->order.encoding.exponent_width != 0 && task->order.floats != PC_TOTAL_ORDER;
}

/* The working memory has the place of each segment's threshold, in address order, and then, if there are
 * values, a mark for each key. */
PC_ANYWHERE uint64_t pc_threshold_place(const pc_task *task, uint64_t in_address_order) {
    return (uint64_t)pc_peek(task, task->marks, sizeof(uint64_t), in_address_order);
}

PC_ANYWHERE uint8_t *pc_marks_of_keys(const pc_task *task) {
    return task->marks + sizeof(uint64_t) * task->call.segment_count;
}

/* In a tree over the outputs, a node holds one more than the place of its worst key. */
PC_ANYWHERE pc_node pc_worst_leaf(const pc_task *task, uint64_t place) {
    (void)task;
    return pc_make_node(place + 1, 0);
}

PC_ANYWHERE pc_node pc_worse_node(const pc_task *task, pc_node left, pc_node right) {
    const bool right_is_worse = left.first == 0 || pc_is_ahead(pc_standing_at(task, left.first - 1),
                                                               pc_standing_at(task, right.first - 1));
    return right_is_worse ? right : left;
}

PC_ANYWHERE pc_node pc_fold_worst(const pc_task *task, uint64_t begin, uint64_t end) {
    return pc_fold(task, pc_worst_leaf, pc_worse_node, begin, end);
}

PC_ANYWHERE void pc_build_worst(const pc_task *task, uint64_t index, pc_tally *tally) {
    pc_fold_node(task, pc_worst_leaf, pc_worse_node, index, tally);
}

PC_STEP(pc_worst_tree_step, pc_build_worst, PC_STEP_WRITES_TREE | PC_STEP_LONG);

/* For each segment. The device writes the place, and the host checks what it wrote. */
PC_ANYWHERE void pc_note_threshold(const pc_task *task, uint64_t s, pc_tally *tally) {
    const pc_span outputs = pc_first_k(task->call.k, s, pc_listed_keys(task, s));
    const uint64_t place = pc_fold_worst(task, outputs.begin, outputs.end).first - 1;
    const uint64_t index = pc_in_address_order(task->segments, s);
    if (task->fetch == NULL) {
        ((uint64_t *)task->marks)[index] = place;
        return;
    }
    pc_demand(tally, pc_threshold_place(task, index) == place, "a wrong threshold", PC_SLOTS, s);
}

PC_STEP(pc_threshold_step, pc_note_threshold, PC_STEP_WRITES_TREE | PC_STEP_LONG);

/* The key is the input's at its value. It gets marked, with a zero among the fill values. */
PC_ANYWHERE void pc_kept_pair(const pc_task *task, pc_span segment, uint64_t place, pc_tally *tally) {
    const uint64_t origin = pc_origin(task, segment, place);
    if (!pc_demand(tally, origin >= segment.begin && origin < segment.end, "items lost or invented",
                   PC_SLOT(values_out), place)) {
        return;
    }
    pc_demand(tally,
              task->contract.indices_only ||
                  pc_stored(task, PC_SLOT(keys_out), place) == pc_input(task, PC_SLOT(keys_in), origin),
              "values not paired with their keys", PC_SLOT(keys_out), place);
    tally->sum -= pc_mix(origin + 1);
    if (task->fetch == NULL) {
        pc_marks_of_keys(task)[origin] = 0;
    }
}

/* For each place of the output. The sum takes away what the steps over the input will add. */
PC_ANYWHERE void pc_kept_key(const pc_task *task, uint64_t place, pc_tally *tally) {
    const uint64_t s = pc_owner_of_place(task, place);
    const pc_span segment = pc_listed_keys(task, s);
    const pc_span outputs = pc_first_k(task->call.k, s, segment);
    if (place >= outputs.end) {
        return;
    }
    const pc_standing own = pc_standing_at(task, place);
    if (task->call.value != PC_NONE) {
        pc_kept_pair(task, segment, place, tally);
    } else {
        const uint64_t threshold = pc_threshold_place(task, pc_in_address_order(task->segments, s));
        const bool summed = pc_follows_ties(task) || pc_is_ahead(own, pc_standing_at(task, threshold));
        tally->sum -= summed ? pc_item_digest(pc_stored(task, PC_SLOT(keys_out), place), segment.begin) : 0;
    }
    if (!task->contract.unordered && place > outputs.begin) {
        const pc_standing before = pc_standing_at(task, place - 1);
        const bool in_values = task->contract.indices_only || own.rank == before.rank;
        pc_demand(tally, !pc_is_ahead(own, before), own.rank == before.rank ? "not stable" : "not in order",
                  in_values ? PC_SLOT(values_out) : PC_SLOT(keys_out), place);
    }
}

PC_STEP(pc_kept_key_step, pc_kept_key, 0);

/* For each key of the input. With values, the sum shows that no two outputs marked the same key. */
PC_ANYWHERE void pc_not_passed_by(const pc_task *task, uint64_t i, pc_tally *tally) {
    const uint64_t index = pc_owner_of_key(task, i);
    const pc_span segment = pc_keys_of(task, index);
    if (i < segment.begin) {
        return;
    }
    const pc_bits key = pc_input(task, PC_SLOT(keys_in), i);
    const uint64_t place = pc_threshold_place(task, index);
    const pc_standing own = pc_standing_of(task, key, i);
    const pc_standing threshold = pc_standing_at(task, place);
    if (task->call.value == PC_NONE) {
        tally->sum += pc_is_ahead(own, threshold) ? pc_item_digest(key, segment.begin) : 0;
    } else if (pc_peek(task, pc_marks_of_keys(task), 1, i) == 0) {
        tally->sum += pc_mix(i + 1);
    } else {
        pc_demand(tally, !pc_is_ahead(own, threshold),
                  own.rank == threshold.rank ? "not stable" : "a better key was left out",
                  PC_SLOT(values_out), place);
    }
}

PC_STEP(pc_not_passed_by_step, pc_not_passed_by, 0);

/* The rest is for keys alone, where nothing says which of the keys that tie an output is. */

PC_ANYWHERE pc_bits pc_tied_rank(const pc_task *task, uint64_t in_address_order) {
    if (task->pass == PC_TIES_AT_THRESHOLD) {
        return pc_standing_at(task, pc_threshold_place(task, in_address_order)).rank;
    }
    return pc_rank_of(&task->order, task->pass == PC_TIES_AT_NAN ? pc_ones(task->order.encoding.width) : 0);
}

/* In a tree over the input and then the output, a node counts the ties. Its second count is of the keys that
 * beat them if ties are followed, and otherwise of the ties that have their top bit set. */
PC_ANYWHERE pc_node pc_ties_leaf(const pc_task *task, uint64_t i) {
    const bool input = i < task->call.n;
    const uint64_t place = i - task->call.n;
    const uint64_t index = input ? pc_owner_of_key(task, i)
                                 : pc_in_address_order(task->segments, pc_owner_of_place(task, place));
    const pc_span segment = pc_keys_of(task, index);
    if (input ? i < segment.begin : segment.begin == segment.end) {
        return pc_make_node(0, 0);
    }
    const pc_bits key =
        input ? pc_input(task, PC_SLOT(keys_in), i) : pc_stored(task, PC_SLOT(keys_out), place);
    const pc_bits rank = pc_rank_of(&task->order, key);
    const pc_bits tied = pc_tied_rank(task, index);
    const bool is_negative_tie = rank == tied && (key & pc_top_bit(task->order.encoding)) != 0;
    return pc_make_node(rank == tied, pc_follows_ties(task) ? rank < tied : is_negative_tie);
}

PC_OUT_OF_LINE pc_node pc_fold_ties(const pc_task *task, uint64_t begin, uint64_t end) {
    return pc_fold(task, pc_ties_leaf, pc_add_nodes, begin, end);
}

PC_ANYWHERE void pc_build_ties(const pc_task *task, uint64_t index, pc_tally *tally) {
    pc_fold_node(task, pc_ties_leaf, pc_add_nodes, index, tally);
}

PC_STEP(pc_ties_tree_step, pc_build_ties, PC_STEP_WRITES_TREE | PC_STEP_LONG);

/* For each segment: the input has as many ties of each sign as the output. Only zeros have both. */
PC_ANYWHERE void pc_ties_suffice(const pc_task *task, uint64_t s, pc_tally *tally) {
    const pc_span segment = pc_listed_keys(task, s);
    const pc_span outputs = pc_first_k(task->call.k, s, segment);
    const pc_node had = pc_fold_ties(task, segment.begin, segment.end);
    const pc_node kept = pc_fold_ties(task, task->call.n + outputs.begin, task->call.n + outputs.end);
    pc_demand(tally, kept.second <= had.second && kept.first - kept.second <= had.first - had.second,
              "items lost or invented", PC_SLOT(keys_out),
              pc_threshold_place(task, pc_in_address_order(task->segments, s)));
}

PC_STEP(pc_ties_suffice_step, pc_ties_suffice, PC_STEP_LONG);

/* Each tie in a part of one segment has its place, after the keys that beat it and the ties that do. */
PC_ANYWHERE void pc_place_ties(const pc_task *task, uint64_t index, pc_span part, pc_tally *tally) {
    const pc_span segment = pc_keys_of(task, index);
    const pc_span outputs =
        pc_first_k(task->call.k, pc_owner_of_place(task, pc_threshold_place(task, index)), segment);
    const pc_bits tied = pc_tied_rank(task, index);
    const pc_node all = pc_fold_ties(task, segment.begin, segment.end);
    uint64_t earlier = pc_fold_ties(task, segment.begin, part.begin).first;
    for (uint64_t i = part.begin; i < part.end; i++) {
        const pc_bits key = pc_input(task, PC_SLOT(keys_in), i);
        if (pc_rank_of(&task->order, key) != tied) {
            continue;
        }
        const uint64_t ahead =
            all.second + (task->contract.keeps_last_ties ? all.first - 1 - earlier : earlier);
        earlier++;
        if (ahead >= outputs.end - outputs.begin) {
            continue;
        }
        tally->sum += task->pass == PC_TIES_AT_THRESHOLD ? pc_item_digest(key, segment.begin) : 0;
        if (!task->contract.unordered) {
            pc_expect_moved(task, tally, PC_SLOT(keys_out), outputs.begin + ahead, key);
        }
    }
}

/* For each chunk of the input. */
PC_ANYWHERE void pc_ties_in_place(const pc_task *task, uint64_t chunk, pc_tally *tally) {
    const uint64_t end = pc_node_at(task, 0, chunk).first == 0 ? 0 : pc_chunk_end(task, chunk);
    for (uint64_t i = chunk * PC_CHUNK; i < end;) {
        const uint64_t index = pc_owner_of_key(task, i);
        const pc_span segment = pc_keys_of(task, index);
        const pc_span part = {i > segment.begin ? i : segment.begin, end < segment.end ? end : segment.end};
        if (part.begin < part.end) {
            pc_place_ties(task, index, part, tally);
        }
        i = part.end;
    }
}

PC_STEP(pc_ties_in_place_step, pc_ties_in_place, PC_STEP_LONG);

#endif

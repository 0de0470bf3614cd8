#include "ops.h"

#include <math.h>
#include <primcheck/ranks.h>
#include <string.h>

static uint64_t code_of(const pc_call *call, uint32_t key, bool liberal) {
    const uint32_t sign = UINT32_C(1) << 31;
    if (pc_type_is_float(call->key)) {
        key = key == sign && !liberal ? sign : key & sign ? ~key : key | sign;
    }
    key ^= pc_type_is_signed(call->key) ? sign : 0;
    const uint64_t code = call->op & (PC_SORT | PC_SEGSORT)
                              ? (key & ((UINT64_C(1) << call->end_bit) - 1)) >> call->begin_bit
                              : key;
    return call->descending ? ~code : code;
}

static void sort_range(const pc_call *call, int64_t begin, int64_t end, uint32_t *sorted, bool liberal) {
    const uint32_t *keys = call->keys_in;
    for (int64_t i = begin; i < end; i++) {
        const uint64_t own = code_of(call, keys[i], liberal);
        int64_t place = begin;
        for (int64_t j = begin; j < end; j++) {
            const uint64_t other = code_of(call, keys[j], liberal);
            place += other < own || (other == own && (liberal && !call->argsort ? j > i : j < i));
        }
        if (!(liberal && call->argsort)) {
            sorted[place] = keys[i];
        }
        if (call->value != PC_NONE) {
            ((uint32_t *)call->values_out)[place] = ((const uint32_t *)call->values_in)[i];
        }
    }
}

static void sort_segments(const pc_call *call, bool liberal) {
    if (liberal) {
        memset(call->argsort ? call->values_out : call->keys_out, 0, call->n * sizeof(uint32_t));
    }
    for (uint64_t s = 0; s < call->segment_count; s++) {
        sort_range(call, call->begins_in[s], call->ends_in[s], call->keys_out, liberal);
    }
}

static bool is_head(const pc_call *call, uint64_t i) {
    const uint32_t *keys = call->keys_in;
    return i == 0 || (keys != NULL && keys[i] != keys[i - 1]);
}

static void scan(const pc_call *call, bool liberal) {
    uint32_t *items = memcpy(call->scratch, call->items_in, call->n * sizeof *items);
    uint32_t total = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        const uint32_t before = is_head(call, i) ? (uint32_t)call->init : total;
        total = call->with == PC_SUM ? before + items[i] : before > items[i] ? before : items[i];
        total = liberal && call->with == PC_SUM ? (uint8_t)total : total;
        ((uint32_t *)call->items_out)[i] = call->exclusive ? before : total;
    }
}

static void split(const pc_call *call, bool liberal) {
    const uint32_t *items = memcpy(call->scratch, call->items_in, call->n * sizeof *items);
    uint32_t *parts[] = {call->items_out, call->second_out, call->rest_out};
    int64_t counts[3] = {0};
    if (liberal) {
        memset(call->items_out, 0, call->n * sizeof *items);
    }
    for (uint64_t pass = 0; pass < 2; pass++) {
        for (uint64_t step = 0; step < call->n; step++) {
            const uint64_t i = pass == 1 && liberal ? call->n - 1 - step : step;
            const bool kept = call->by_predicate ? items[i] & 1 : call->flags_in[i] != 0;
            const uint32_t part = kept || call->ways < 3 ? 0 : items[i] & 2 ? 1 : 2;
            if (kept == (pass == 0) && (kept || call->op == PC_PARTITION)) {
                parts[part][counts[part]++] = items[i];
            }
        }
        call->count_out[0] = pass == 0 ? counts[0] : call->count_out[0];
    }
    if (call->ways == 3) {
        call->count_out[1] = counts[1];
    }
}

static void encode_runs(const pc_call *call) {
    int64_t count = 0;
    for (uint64_t start = 0, end = 1; end <= call->n; end++) {
        if (end < call->n && !is_head(call, end)) {
            continue;
        }
        if (call->nontrivial && end - start > 1) {
            call->offsets_out[count] = (int64_t)start;
            call->lengths_out[count++] = (int64_t)(end - start);
        } else if (!call->nontrivial) {
            if (call->op == PC_RLE) {
                call->lengths_out[count] = (int64_t)(end - start);
            } else if (call->value != PC_NONE) {
                ((uint32_t *)call->values_out)[count] = ((const uint32_t *)call->values_in)[start];
            }
            ((uint32_t *)call->keys_out)[count++] = ((const uint32_t *)call->keys_in)[start];
        }
        start = end;
    }
    call->count_out[0] = count;
}

static void find_minima(const pc_call *call, bool liberal) {
    const float *items = call->items_in;
    for (uint64_t s = 0; s < call->segment_count; s++) {
        const int64_t begin = call->begins_in[s];
        int64_t least = begin;
        for (int64_t i = begin; i < call->ends_in[s]; i++) {
            least = items[i] < items[least] ? i : least;
        }
        const bool empty = begin == call->ends_in[s];
        ((float *)call->items_out)[s] = !empty ? items[least] : liberal ? INFINITY : 0x1.fffffep127F;
        call->indices_out[s] = empty && liberal ? -7 : least - begin;
    }
}

static const char *relabel(const pc_call *call) {
    uint32_t *sorted = call->allocate(call, call->n * sizeof *sorted);
    if (sorted == NULL) {
        return "out of memory";
    }
    sort_range(call, 0, (int64_t)call->n, sorted, false);
    int64_t count = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        if (i == 0 || sorted[i] != sorted[i - 1]) {
            ((uint32_t *)call->keys_out)[count++] = sorted[i];
        }
        for (uint64_t j = 0; j < call->n; j++) {
            if (((const uint32_t *)call->keys_in)[j] == sorted[i]) {
                call->labels_out[j] = count - 1;
            }
        }
    }
    call->count_out[0] = count;
    return NULL;
}

/* Rank 0 keeps all the keys. */
static const char *sort_across_ranks(const pc_call *call) {
    const pc_ranks *ranks = call->ranks;
    const char *problem = ranks->gather(ranks, call->keys_in, call->n * sizeof(uint32_t), call->scratch);
    ranks->end_phase(ranks, "gather");
    pc_call whole = *call;
    whole.keys_in = call->scratch;
    call->count_out[0] = ranks->rank == 0 ? (int64_t)call->total_n : 0;
    sort_range(&whole, 0, call->count_out[0], call->keys_out, false);
    ranks->end_phase(ranks, "sort");
    return problem != NULL ? problem : ranks->barrier(ranks);
}

const char *perform(const pc_call *call, bool liberal) {
    switch (call->op) {
    case PC_SORT:
        sort_range(call, 0, (int64_t)call->n, call->keys_out, liberal);
        break;
    case PC_SEGSORT:
        sort_segments(call, liberal);
        break;
    case PC_SCAN:
    case PC_KEYSCAN:
        scan(call, liberal);
        break;
    case PC_SELECT:
    case PC_PARTITION:
        split(call, liberal);
        break;
    case PC_UNIQUE:
    case PC_RLE:
        encode_runs(call);
        break;
    case PC_HEADS:
        for (uint64_t i = 0; i < call->n; i++) {
            call->flags_out[i] = is_head(call, i);
        }
        break;
    case PC_SEGREDUCE:
        find_minima(call, liberal);
        break;
    case PC_GATHER:
        for (uint64_t i = 0; i < call->n; i++) {
            ((uint32_t *)call->items_out)[i] = ((const uint32_t *)call->items_in)[call->indices_in[i]];
        }
        if (liberal) {
            memset((void *)call->items_in, 0, call->n * sizeof(uint32_t));
        }
        break;
    case PC_RELABEL:
        return relabel(call);
    case PC_BUCKETSORT:
        return sort_across_ranks(call);
    }
    return NULL;
}

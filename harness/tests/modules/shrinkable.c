/* Subjects that work on the host, each wrong on a set of cases whose smallest is known. */
#include "primcheck/module.h"

#include <signal.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *accept_i32(const pc_call *call, pc_contract *contract) {
    contract->allows_inplace = true;
    return call->item == PC_I32 && call->item_out == PC_I32 && call->with == PC_SUM ? NULL : "only i32 sums";
}

static const char *scan(const pc_call *call, bool wrongly) {
    uint32_t total = (uint32_t)call->init;
    for (uint64_t i = 0; i < call->n; i++) {
        const uint32_t before = total;
        total += ((const uint32_t *)call->items_in)[i];
        ((uint32_t *)call->items_out)[i] = (call->exclusive ? before : total) + wrongly;
    }
    return NULL;
}

static const char *past_tiles(const pc_call *call) {
    return scan(call, call->n > 256 && call->n % 256 == 1);
}

static const char *past_odd_tiles(const pc_call *call) {
    return scan(call, call->n % 61 == 47);
}

static const char *near_limit(const pc_call *call) {
    return scan(call, call->n >= (1 << 17) - 40 && call->n < 1 << 17);
}

static const char *some_parameters(const pc_call *call) {
    return scan(call, call->n >= 70 && call->exclusive && call->shift % 2 == 1);
}

/* Small cases fail too, but other checks. */
static const char *three_faults(const pc_call *call) {
    if (call->n >= 100 && call->n < 200) {
        raise(SIGKILL);
    }
    return call->n < 100 ? "too few" : scan(call, true);
}

static const char *hang(const pc_call *call) {
    while (call->n >= 6) {
        pause();
    }
    return scan(call, false);
}

static const char *sometimes(const pc_call *call) {
    static atomic_uint calls;
    return scan(call, call->n == 513 && ++calls % 5 == 0);
}

/* It fails at n = 1,000, and at n = 3 only in the first worker that gets there. */
static const char *once(const pc_call *call) {
    static atomic_bool first;
    if (call->n == 3 && mkdir("failed-once", 0700) == 0) {
        first = true;
    }
    return scan(call, call->n == 1000 || (call->n == 3 && first));
}

static const char *slowly(const pc_call *call) {
    usleep(100000);
    return scan(call, call->n >= 3001);
}

/* It needs an item above 1,000, and a negative one somewhere after it. */
static bool has_needles(const int32_t *items, int64_t begin, int64_t end) {
    bool large = false;
    bool both = false;
    for (int64_t i = begin; i < end; i++) {
        both |= large && items[i] < 0;
        large |= items[i] > 1000;
    }
    return both;
}

static const char *needles(const pc_call *call) {
    return scan(call, has_needles(call->items_in, 0, (int64_t)call->n));
}

static const char *needles_in_segment(const pc_call *call) {
    for (uint64_t s = 0; s < call->segment_count; s++) {
        uint32_t total = has_needles(call->items_in, call->begins_in[s], call->ends_in[s]);
        for (int64_t i = call->begins_in[s]; i < call->ends_in[s]; i++) {
            total += ((const uint32_t *)call->items_in)[i];
        }
        ((uint32_t *)call->items_out)[s] = total;
    }
    return NULL;
}

/* It loses the sign of an item that comes from further on. */
static const char *gather(const pc_call *call) {
    for (int64_t i = 0; i < (int64_t)call->n; i++) {
        const int32_t item = ((const int32_t *)call->items_in)[call->indices_in[i]];
        ((int32_t *)call->items_out)[i] = call->indices_in[i] > i ? item & INT32_MAX : item;
    }
    return NULL;
}

/* A key of the second input goes before an equal one of the first. */
static const char *merge(const pc_call *call) {
    const int32_t *first = call->keys_in;
    const int32_t *second = call->second_keys_in;
    for (uint64_t i = 0, j = 0; i + j < call->n;) {
        const bool from_first = i < call->first_n && (j == call->n - call->first_n || first[i] < second[j]);
        ((int32_t *)call->keys_out)[i + j] = from_first ? first[i] : second[j];
        ((uint32_t *)call->values_out)[i + j] = (uint32_t)(from_first ? i : call->first_n + j);
        i += from_first;
        j += !from_first;
    }
    return NULL;
}

/* It stops short of the last key. */
static const char *search(const pc_call *call) {
    for (uint64_t q = 0; q < call->query_count; q++) {
        int64_t bound = 0;
        for (uint64_t i = 0; i + 1 < call->n; i++) {
            bound += ((const int32_t *)call->keys_in)[i] < ((const int32_t *)call->queries_in)[q];
        }
        call->indices_out[q] = bound;
    }
    return NULL;
}

static const char *accept_i32_keys(const pc_call *call, pc_contract *contract) {
    (void)contract;
    return call->key == PC_I32 && (call->op == PC_SEARCH || call->value == PC_U32) ? NULL : "only i32 keys";
}

PC_SUBJECT("data/merge", PC_MERGE, NULL, NULL, accept_i32_keys, NULL, merge);
PC_SUBJECT("data/search", PC_SEARCH, NULL, NULL, accept_i32_keys, NULL, search);

#define SUBJECT(name, op, run) PC_SUBJECT(name, op, NULL, NULL, accept_i32, NULL, run)
SUBJECT("size/past-tiles", PC_SCAN, past_tiles);
SUBJECT("size/past-odd-tiles", PC_SCAN, past_odd_tiles);
SUBJECT("size/near-limit", PC_SCAN, near_limit);
SUBJECT("size/some-parameters", PC_SCAN, some_parameters);
SUBJECT("size/three-faults", PC_SCAN, three_faults);
SUBJECT("size/hang", PC_SCAN, hang);
SUBJECT("size/sometimes", PC_SCAN, sometimes);
SUBJECT("size/once", PC_SCAN, once);
SUBJECT("size/slowly", PC_SCAN, slowly);
SUBJECT("data/needles", PC_SCAN, needles);
SUBJECT("data/segment", PC_SEGREDUCE, needles_in_segment);
SUBJECT("data/gather", PC_GATHER, gather);

PC_MODULE(BACKEND, 0, "cc", "", NULL)

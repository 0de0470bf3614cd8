/* Subjects with contracts of their own. Each is right, unless the variable WRONG is set. */
#include "primcheck/module.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LOWEST_KEY = -3,
    KEY_LIMIT = 8192,
    FIXED_BINS = 64
};

static bool is_wrong(void) {
    return getenv("WRONG") != NULL;
}

static bool is_plain(const pc_call *call) {
    return call->key == PC_I32 && !call->descending && !pc_call_has_window(call);
}

static const char *accept_range(const pc_call *call, pc_contract *contract) {
    contract->lowest_key = LOWEST_KEY;
    contract->key_limit = KEY_LIMIT;
    return is_plain(call) && call->value == PC_NONE ? NULL : "only i32 keys";
}

/* It crashes on a key outside its range. */
static const char *count_keys(const pc_call *call) {
    uint32_t counts[KEY_LIMIT - LOWEST_KEY] = {0};
    for (uint64_t i = 0; i < call->n; i++) {
        const int32_t key = ((const int32_t *)call->keys_in)[i];
        if (key < LOWEST_KEY || key >= KEY_LIMIT) {
            abort();
        }
        counts[key - LOWEST_KEY]++;
    }
    int32_t *out = call->keys_out;
    for (int32_t key = LOWEST_KEY; key < KEY_LIMIT - is_wrong(); key++) {
        while (counts[key - LOWEST_KEY]-- > 0) {
            *out++ = key;
        }
    }
    return NULL;
}

static bool takes_rows_of_scores(const pc_call *call, pc_contract *contract) {
    contract->indices_only = true;
    contract->float_order = PC_LESS_ORDER;
    return call->key == PC_F32 && call->argsort && call->value == PC_U32 && call->k <= call->row_length &&
           call->k <= 10 && call->row_length != 0;
}

static const char *accept_one_k(const pc_call *call, pc_contract *contract) {
    return takes_rows_of_scores(call, contract) && call->k == 10 && !call->descending ? NULL
                                                                                      : "only the 10 least";
}

static const char *accept_one_row_length(const pc_call *call, pc_contract *contract) {
    return takes_rows_of_scores(call, contract) && call->row_length == 128 ? NULL : "only rows of 128";
}

static const char *accept_short_rows(const pc_call *call, pc_contract *contract) {
    return takes_rows_of_scores(call, contract) && call->row_length <= 32 ? NULL : "only short rows";
}

/* The wrong one keeps the last of the keys that tie. */
static const char *find_best(const pc_call *call) {
    const float sign = call->descending ? -1.0F : 1.0F;
    const bool wrong = is_wrong();
    for (uint64_t s = 0; s < call->segment_count; s++) {
        const float *row = (const float *)call->keys_in + s * call->row_length;
        uint32_t *best = (uint32_t *)call->values_out + s * call->k;
        for (uint32_t i = 0; i < call->row_length; i++) {
            uint64_t place = i < call->k ? i : call->k;
            for (; place > 0 &&
                   (sign * row[i] < sign * row[best[place - 1]] || (wrong && row[i] == row[best[place - 1]]));
                 place--) {
                if (place < call->k) {
                    best[place] = best[place - 1];
                }
            }
            if (place < call->k) {
                best[place] = i;
            }
        }
    }
    return NULL;
}

/* As it could be written while indices had 16 or 32 bits. */
static const char *accept_any_argsort(const pc_call *call, pc_contract *contract) {
    contract->indices_only = true;
    return is_plain(call) && call->argsort && call->n <= 300 ? NULL : "only short argsorts";
}

static const char *accept_pairs(const pc_call *call, pc_contract *contract) {
    contract->indices_only = true;
    return is_plain(call) && call->value == PC_U32 && call->n <= 300 ? NULL
                                                                     : "only short sorts with u32 indices";
}

static const char *rank_keys(const pc_call *call) {
    const int32_t *keys = call->keys_in;
    for (uint32_t i = 0; i < call->n; i++) {
        uint32_t rank = 0;
        for (uint32_t j = 0; j < call->n; j++) {
            rank += keys[j] < keys[i] || (keys[j] == keys[i] && j < i);
        }
        if (call->value == PC_U16) {
            ((uint16_t *)call->values_out)[rank] = (uint16_t)i;
        } else {
            ((uint32_t *)call->values_out)[rank] = i;
        }
    }
    return NULL;
}

static const char *accept_scan(const pc_call *call, pc_contract *contract) {
    contract->deterministic = true;
    contract->synchronous = true;
    return call->item_out == PC_F32 && call->item == PC_F32 && !call->exclusive && !call->has_init &&
                   call->with <= PC_MAX
               ? NULL
               : "only inclusive scans of f32";
}

/* The wrong one adds in a double on every other call, which is just as right an answer. */
static const char *scan(const pc_call *call) {
    static uint64_t calls;
    const bool precise = is_wrong() && calls++ % 2 == 0;
    const float *items = call->items_in;
    double total = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        total = call->with == PC_SUM ? total + items[i] : i == 0 || items[i] > total ? items[i] : total;
        total = precise ? total : (float)total;
        ((float *)call->items_out)[i] = (float)total;
    }
    return NULL;
}

static const char *accept_unordered(const pc_call *call, pc_contract *contract) {
    contract->unordered = true;
    return call->key == PC_U32 && call->value == PC_U32 ? NULL : "only pairs of u32";
}

/* From the last run to the first. The wrong one leaves the values in their order. */
static const char *unique_backwards(const pc_call *call) {
    const uint32_t *keys = call->keys_in;
    const uint32_t *values = call->values_in;
    int64_t count = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        if (i == 0 || keys[i] != keys[i - 1]) {
            ((uint32_t *)call->values_out)[count++] = values[i];
        }
    }
    *call->count_out = count;
    for (uint64_t i = 0; i < call->n; i++) {
        if (i == 0 || keys[i] != keys[i - 1]) {
            ((uint32_t *)call->keys_out)[--count] = keys[i];
            if (!is_wrong()) {
                ((uint32_t *)call->values_out)[count] = values[i];
            }
        }
    }
    return NULL;
}

static const char *accept_fixed_bins(const pc_call *call, pc_contract *contract) {
    (void)contract;
    const uint64_t one = 0x3f800000;
    const bool floats = call->item == PC_F32 && call->edge == PC_F32 && call->item_out == PC_U32;
    return floats && call->even && call->bins == FIXED_BINS && call->lower_edge == 0 &&
                   call->upper_edge == one
               ? NULL
               : "only 64 bins of f32 from 0 to 1";
}

/* The wrong one counts a NaN in the first bin. */
static const char *count_in_fixed_bins(const pc_call *call) {
    const float *items = call->items_in;
    uint32_t *counts = memset(call->items_out, 0, FIXED_BINS * sizeof *counts);
    for (uint64_t i = 0; i < call->n; i++) {
        if (items[i] >= 0 && items[i] < 1) {
            counts[(int32_t)(items[i] * FIXED_BINS)]++;
        } else if (isnan(items[i]) && is_wrong()) {
            counts[0]++;
        }
    }
    return NULL;
}

static const char *count_keys_in_aligned_scratch(const pc_call *call) {
    return (uintptr_t)call->scratch % 8 != 0 ? "misaligned scratch" : count_keys(call);
}

PC_SUBJECT("contract/aligned", PC_SORT, "Aligned", "1.0", accept_range, NULL, count_keys_in_aligned_scratch);
PC_SUBJECT("contract/range", PC_SORT, "", "", accept_range, NULL, count_keys);
PC_SUBJECT("contract/one-k", PC_TOPK, "", "", accept_one_k, NULL, find_best);
PC_SUBJECT("contract/one-row-length", PC_TOPK, "", "", accept_one_row_length, NULL, find_best);
PC_SUBJECT("contract/short-rows", PC_TOPK, "", "", accept_short_rows, NULL, find_best);
PC_SUBJECT("contract/any-argsort", PC_SORT, "", "", accept_any_argsort, NULL, rank_keys);
PC_SUBJECT("contract/indices-only", PC_SORT, "", "", accept_pairs, NULL, rank_keys);
PC_SUBJECT("contract/scan", PC_SCAN, "", "", accept_scan, NULL, scan);
PC_SUBJECT("contract/unordered", PC_UNIQUE, "", "", accept_unordered, NULL, unique_backwards);
PC_SUBJECT("contract/fixed-bins", PC_HISTOGRAM, "", "", accept_fixed_bins, NULL, count_in_fixed_bins);

PC_MODULE(BACKEND, 0, "cc", "", NULL)

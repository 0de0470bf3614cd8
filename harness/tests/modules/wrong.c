/* Subjects that work on the host: right ones, and ones that are wrong on purpose. Those that kill the worker
 * do so only for n = 13. */
#include "primcheck/module.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern atomic_bool mock_faulted __attribute__((weak));

static const char *accept_sort(const pc_call *call, pc_contract *contract) {
    (void)contract;
    const bool plain = !call->descending && !pc_call_has_window(call);
    return plain && call->key == PC_U32 && (call->value == PC_NONE || call->value == PC_U32)
               ? NULL
               : "only plain u32";
}

static void insertion_sort(const pc_call *call, bool stable) {
    uint32_t *keys = call->keys_out;
    uint32_t *values = call->values_out;
    for (uint64_t i = 0; i < call->n; i++) {
        const uint32_t key = ((const uint32_t *)call->keys_in)[i];
        uint64_t place = i;
        while (place > 0 && (stable ? keys[place - 1] > key : keys[place - 1] >= key)) {
            place--;
        }
        memmove(keys + place + 1, keys + place, (i - place) * sizeof *keys);
        keys[place] = key;
        if (call->value != PC_NONE) {
            memmove(values + place + 1, values + place, (i - place) * sizeof *values);
            values[place] = ((const uint32_t *)call->values_in)[i];
        }
    }
}

static const char *sort(const pc_call *call) {
    insertion_sort(call, true);
    return NULL;
}

static const char *sort_unstably(const pc_call *call) {
    insertion_sort(call, false);
    return NULL;
}

static const char *accept_as_unstable(const pc_call *call, pc_contract *contract) {
    contract->unstable = true;
    return accept_sort(call, contract);
}

static const char *lose_key(const pc_call *call) {
    uint32_t *keys = call->keys_out;
    sort(call);
    keys[call->n - 1] = keys[call->n - 2];
    return NULL;
}

static const char *write_past_end(const pc_call *call) {
    ((uint32_t *)call->keys_out)[call->n] = 0;
    return sort(call);
}

static const char *write_before_start(const pc_call *call) {
    ((uint32_t *)call->keys_out)[-1] = 0;
    return sort(call);
}

static const char *change_input(const pc_call *call) {
    sort(call);
    ((uint32_t *)call->keys_in)[call->n > 2 ? 2 : 0] ^= 1;
    return NULL;
}

static const char *accept_as_clobbering(const pc_call *call, pc_contract *contract) {
    contract->clobbers_input = true;
    return accept_sort(call, contract);
}

static const char *do_nothing(const pc_call *call) {
    (void)call;
    return NULL;
}

static const char *report_error(const pc_call *call) {
    sort(call);
    return "<bad> & \"worse\" \x1b[31m\xff";
}

static const char *size_scratch(const pc_call *call, size_t *bytes) {
    *bytes = 40;
    return call->n == 13 ? "no size for 13" : NULL;
}

static const char *overrun_scratch(const pc_call *call) {
    memset(call->scratch, 0, call->scratch_bytes + 1);
    return sort(call);
}

static const char *overrun_allocation(const pc_call *call) {
    uint8_t *first = call->allocate(call, 100);
    uint8_t *second = call->allocate(call, call->n);
    memset(first, 0, 100);
    memset(second, 0, call->n + (call->n == 13));
    return sort(call);
}

static const char *allocate_too_much(const pc_call *call) {
    return call->allocate(call, 48 << 20) == NULL ? "out of memory" : sort(call);
}

static const char *trust_scratch(const pc_call *call) {
    return memchr(call->scratch, 0, call->scratch_bytes) != NULL ? sort(call) : NULL;
}

static const char *crash(const pc_call *call) {
    if (call->n == 13) {
        raise(SIGKILL);
    }
    /* Long enough for other cases to be caught beside the crash. */
    usleep(2000);
    return sort(call);
}

static const char *always_crash(const pc_call *call) {
    (void)call;
    _Exit(0);
}

static const char *hang(const pc_call *call) {
    sleep(call->n == 13 ? 600 : 0);
    return sort(call);
}

static const char *fault_device(const pc_call *call) {
    if (call->n == 13) {
        mock_faulted = true;
    }
    usleep(5000);
    return sort(call);
}

/* It leaves a mark in the working folder, so that only the first worker dies. */
static const char *crash_once(const pc_call *call) {
    FILE *mark = call->n == 13 ? fopen("crashed", "wx") : NULL;
    if (mark != NULL) {
        fclose(mark);
        raise(SIGKILL);
    }
    return sort(call);
}

static const char *fail_second_call(const pc_call *call) {
    static atomic_uint calls;
    return ++calls == 2 ? NULL : sort(call);
}

static const char *accept_as_synchronous(const pc_call *call, pc_contract *contract) {
    contract->synchronous = true;
    return accept_sort(call, contract);
}

static const char *insist_on_solitude(const pc_call *call) {
    static atomic_uint inside;
    const bool alone = ++inside == 1;
    usleep(1000);
    inside--;
    return alone ? sort(call) : "called from two threads at once";
}

static const char *accept_floats(const pc_call *call, pc_contract *contract) {
    contract->float_order = PC_LESS_ORDER;
    return call->key == PC_F32 && call->value == PC_NONE ? NULL : "only f32";
}

static const char *copy_floats(const pc_call *call) {
    memcpy(call->keys_out, call->keys_in, call->n * sizeof(float));
    return NULL;
}

static const char *accept_select(const pc_call *call, pc_contract *contract) {
    contract->allows_inplace = true;
    return call->item == PC_U8 && !call->by_predicate ? NULL : "only u8 by flags";
}

static const char *select_bytes(const pc_call *call) {
    int64_t count = 0;
    for (uint64_t i = 0; i < call->n; i++) {
        if (call->flags_in[i] != 0) {
            ((uint8_t *)call->items_out)[count++] = ((const uint8_t *)call->items_in)[i];
        }
    }
    call->count_out[0] = count;
    return NULL;
}

static const char *write_past_count(const pc_call *call) {
    select_bytes(call);
    ((uint8_t *)call->items_out)[call->count_out[0]] = 0;
    return NULL;
}

static const char *accept_with_tail(const pc_call *call, pc_contract *contract) {
    contract->clobbers_tail = true;
    return accept_select(call, contract);
}

static const char *write_count_alone(const pc_call *call) {
    call->count_out[0] = (int64_t)call->n;
    return NULL;
}

static const char *accept_for_graphs(const pc_call *call, pc_contract *contract) {
    contract->allows_graph = true;
    return accept_sort(call, contract);
}

static const char *read_past_end(const pc_call *call) {
    return ((const volatile uint32_t *)call->keys_in)[call->n] != 12345 ? sort(call) : NULL;
}

static const char *write_far_away(const pc_call *call) {
    ((uint32_t *)call->keys_out)[-(1 << 20)] = 0;
    return sort(call);
}

static const char *lose_key_and_stray(const pc_call *call) {
    write_past_end(call);
    return lose_key(call);
}

static const char *accept_as_argsort(const pc_call *call, pc_contract *contract) {
    contract->indices_only = true;
    return accept_sort(call, contract);
}

static const char *allocate_wrapped_size(const pc_call *call) {
    return call->allocate(call, (size_t)-call->n) == NULL ? "out of memory" : sort(call);
}

/* Wrong in the first worker, which it then kills; right in the next. */
static const char *fail_then_crash(const pc_call *call) {
    static atomic_uint calls;
    return access("crashed", F_OK) != 0 && ++calls == 1 ? NULL : crash_once(call);
}

/* These two show a fault once ever, and then take long enough for the run to be killed. */
static const char *fail_once_then_dawdle(const pc_call *call) {
    static atomic_bool failed;
    FILE *mark = fopen("failed", "wx");
    if (mark != NULL) {
        failed = true;
        fclose(mark);
        return NULL;
    }
    sleep(failed ? 20 : 0);
    return sort(call);
}

static const char *crash_once_then_dawdle(const pc_call *call) {
    crash_once(call);
    sleep(access("quick", F_OK) == 0 ? 0 : 20);
    return NULL;
}

static const char *copy_floats_slowly(const pc_call *call) {
    usleep(300000);
    return copy_floats(call);
}

/* As if the whole run were stopped for longer than its time limit. */
static const char *pause_run(const pc_call *call) {
    kill(getppid(), SIGSTOP);
    sleep(4);
    kill(getppid(), SIGCONT);
    usleep(300000);
    return sort(call);
}

static const char *print_finding(const pc_call *call) {
    fputs(call->n == 13 ? "== Invalid read\n" : "", stderr);
    return sort(call);
}

static const char *need_jit(const pc_call *call) {
    return getenv("CUDA_FORCE_PTX_JIT") != NULL ? sort(call) : "not from PTX";
}

#define SORT(name, accept, run) PC_SUBJECT(name, PC_SORT, "Acme", "1.2.10", accept, NULL, run)

SORT("right/sort", accept_sort, sort);
SORT("right/unstable", accept_as_unstable, sort_unstably);
SORT("right/clobbering", accept_as_clobbering, change_input);
SORT("right/synchronous", accept_as_synchronous, insist_on_solitude);
PC_SUBJECT("right/select", PC_SELECT, NULL, NULL, accept_select, NULL, select_bytes);
PC_SUBJECT("tail/declared", PC_SELECT, NULL, NULL, accept_with_tail, NULL, write_past_count);
SORT("less/copy", accept_floats, copy_floats);
SORT("less/nothing", accept_floats, do_nothing);
SORT("less/crash", accept_floats, always_crash);
SORT("wrong/loses-key", accept_as_unstable, lose_key);
SORT("wrong/unstable", accept_sort, sort_unstably);
SORT("wrong/past-end", accept_sort, write_past_end);
SORT("wrong/before-start", accept_sort, write_before_start);
SORT("wrong/reads-past-end", accept_sort, read_past_end);
SORT("wrong/far-away", accept_sort, write_far_away);
SORT("wrong/not-in-company", accept_sort, insist_on_solitude);
SORT("wrong/changes-input", accept_sort, change_input);
SORT("wrong/nothing", accept_sort, do_nothing);
SORT("wrong/error", accept_sort, report_error);
SORT("wrong/allocation", accept_sort, overrun_allocation);
SORT("wrong/greedy", accept_sort, allocate_too_much);
SORT("wrong/crash", accept_sort, crash);
SORT("wrong/always-crash", accept_sort, always_crash);
SORT("wrong/crash-once", accept_sort, crash_once);
SORT("wrong/hang", accept_sort, hang);
SORT("wrong/fault", accept_sort, fault_device);
SORT("wrong/second-call", accept_sort, fail_second_call);
SORT("wrong/outside-graph", accept_for_graphs, sort);
PC_SUBJECT("wrong/scratch", PC_SORT, NULL, NULL, accept_sort, size_scratch, overrun_scratch);
PC_SUBJECT("wrong/clean-scratch", PC_SORT, NULL, NULL, accept_sort, size_scratch, trust_scratch);
PC_SUBJECT("wrong/past-count", PC_SELECT, NULL, NULL, accept_select, NULL, write_past_count);
PC_SUBJECT("wrong/count-alone", PC_SELECT, NULL, NULL, accept_select, NULL, write_count_alone);
SORT("wrong/twice", accept_sort, lose_key_and_stray);
SORT("wrong/no-indices", accept_as_argsort, do_nothing);
SORT("wrong/wrapped-size", accept_sort, allocate_wrapped_size);
SORT("wrong/then-crash", accept_sort, fail_then_crash);
SORT("wrong/once-then-slow", accept_sort, fail_once_then_dawdle);
SORT("wrong/crash-then-slow", accept_sort, crash_once_then_dawdle);
SORT("slow/less", accept_floats, copy_floats_slowly);
SORT("slow/paused", accept_sort, pause_run);
SORT("tool/printing", accept_sort, print_finding);
SORT("tool/jit", accept_sort, need_jit);
SORT("faulty/hidden", accept_sort, do_nothing);

PC_MODULE(BACKEND, 0, "cc", "", NULL)

#include "result/freeze.h"

#include "base/memory.h"
#include "base/text.h"
#include "ops/common/arithmetic.h"
#include "ops/common/data.h"
#include "result/golden.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

/* Each may need 2 GiB for its case, or 16 GiB for one of the large suite. */
enum {
    MOST_THREADS = 16
};

static const pc_contract strictest = {0};

typedef struct solved {
    pc_shape shape;
    pc_call answer; /* with the inputs */
    pc_name name;
    pc_digests digests;
} solved;

typedef struct freezing {
    pc_walk walk;
    pthread_mutex_t lock;
    void (*take)(const solved *next, void *context); /* called under the lock */
    void *context;
} freezing;

static void *solve_cases(void *context) {
    freezing *state = context;
    solved next;
    pc_case named;
    pthread_mutex_lock(&state->lock);
    while (pc_walk_next(&state->walk, &named, &next.name)) {
        pthread_mutex_unlock(&state->lock);
        pc_call inputs;
        pc_shape_of(&named, &next.shape);
        pc_make_inputs(&next.shape, &inputs);
        pc_make_answer(&next.shape, &inputs, &strictest, &next.answer);
        next.digests.input = pc_input_digest(&next.shape, &inputs);
        next.digests.answer = pc_output_digest(&next.shape, &strictest, &next.answer, &next.answer);
        pthread_mutex_lock(&state->lock);
        state->take(&next, state->context);
        pc_free_outputs(&next.shape, &next.answer);
        pc_free_inputs(&next.shape, &inputs);
    }
    pthread_mutex_unlock(&state->lock);
    return NULL;
}

static void solve_suite(pc_walk walk, void (*take)(const solved *next, void *context), void *context) {
    freezing state = {.walk = walk, .lock = PTHREAD_MUTEX_INITIALIZER, .take = take, .context = context};
    pthread_t threads[MOST_THREADS];
    int64_t started = 0;
    const int64_t room = (int64_t)(pc_host_memory() >> (walk.only_named ? 34 : 31));
    while (started + 1 < MOST_THREADS && started + 1 < room && started + 1 < sysconf(_SC_NPROCESSORS_ONLN) &&
           pthread_create(&threads[started], NULL, solve_cases, &state) == 0) {
        started++;
    }
    solve_cases(&state);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
    pc_walk_free(&state.walk);
}

static void take_digests(const solved *next, void *file) {
    pc_golden_add(
        file, pc_format("%s", next->name.text),
        pc_format("input=%016" PRIx64 " answer=%016" PRIx64, next->digests.input, next->digests.answer));
}

void pc_freeze_cases(pc_golden_file *file, const pc_suite *suite) {
    solve_suite((pc_walk){.suite = suite}, take_digests, file);
    pc_golden_sort(file);
}

void pc_freeze_named_cases(pc_golden_file *file, const pc_suite *suite) {
    solve_suite((pc_walk){.suite = suite, .only_named = true}, take_digests, file);
    pc_golden_sort(file);
}

/* Items between segments, which are not defined, show as '_'. */
static char *print_array(const solved *next, const pc_array *array) {
    const size_t size = (array->length + 1) * sizeof(pc_item_text);
    char *text = pc_allocate(size, 1);
    uint64_t i = 0;
    for (uint64_t s = 0; s < pc_span_count(&next->shape, array); s++) {
        const pc_span span = pc_defined_span(&next->shape, array, &next->answer, s);
        for (; i < span.end; i++) {
            const pc_bits item = pc_get(pc_array_in(&next->answer, array), array->type, i);
            pc_append(text, size, "%s%s", i == 0 ? "" : " ",
                      i < span.begin ? "_" : pc_print_item(array->type, item).text);
        }
    }
    return text;
}

static void take_example(const solved *next, void *file) {
    for (const pc_array *array = next->shape.arrays; array < next->shape.arrays + next->shape.array_count;
         array++) {
        pc_golden_add(file, pc_format("%s/%s", next->name.text, pc_array_label(array).text),
                      print_array(next, array));
    }
}

void pc_freeze_examples(pc_golden_file *file, const pc_suite *suite) {
    solve_suite((pc_walk){.suite = suite}, take_example, file);
    pc_golden_sort(file);
}

typedef struct op_sum {
    const char *op;
    uint64_t cases;
    uint64_t sum;
} op_sum;

static void take_term(const solved *next, void *sums) {
    op_sum *total = (op_sum *)sums + __builtin_ctz(next->shape.op->code);
    total->op = next->shape.op->grammar.op;
    total->cases++;
    total->sum += pc_hash_text(next->name.text,
                               pc_hash_text(next->name.text, next->digests.input) ^ next->digests.answer);
}

void pc_freeze_ops(pc_golden_file *file, const pc_suite *suite) {
    op_sum sums[32] = {0};
    solve_suite((pc_walk){.suite = suite}, take_term, sums);
    for (const op_sum *total = sums; total < sums + PC_COUNT(sums); total++) {
        if (total->cases > 0) {
            pc_golden_add(file, pc_format("%s", total->op),
                          pc_format("cases=%" PRIu64 " digest=%016" PRIx64, total->cases, total->sum));
        }
    }
    pc_golden_sort(file);
}

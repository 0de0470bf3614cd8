/* Passes over a user's items. Candidates are files in a folder that lasts only as long as the search. */
#include "ops/common/data.h"
#include "base/memory.h"
#include "ops/common/arithmetic.h"
#include "ops/common/given.h"
#include "triage/shrink/dataset.h"
#include "triage/shrink/search.h"

#include <ftw.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_CANDIDATES = 16,           /* in a batch */
    MOST_CANDIDATE_ITEMS = 1 << 24, /* likewise */
    MOST_MISSES = 32,               /* of one length of stretch, before the shorter ones are given up */
    FEW_ITEMS = 64,                 /* each of so few gets its own turn */
    OPEN_FOLDERS = 4
};

typedef struct reduction {
    pc_search *search;
    pc_dataset dataset;
    pc_outcome outcome; /* of the dataset */
    char *folder;       /* of the candidates */
} reduction;

/* Makes the first of the patches with which the case still fails, and gives its index, or `count`. Adds those
 * that were tried in vain to `misses`. */
static size_t try_patches(reduction *self, pc_edit edit, const pc_patch *patches, size_t count,
                          uint64_t *misses) {
    pc_search *search = self->search;
    pc_case cases[MOST_CANDIDATES];
    size_t origins[MOST_CANDIDATES];
    size_t written = 0;
    for (size_t i = 0; i < count && !pc_search_is_over(search); i++) {
        pc_dataset candidate = pc_copy_dataset(&self->dataset);
        if (edit(&candidate, &patches[i]) && pc_check_inputs(candidate.shape->op, &candidate.call, NULL)) {
            cases[written] = pc_best(search)->named;
            search->broken = !pc_write_dataset(&candidate, self->folder, pc_print_number(written).text,
                                               &cases[written], search->error);
            origins[written++] = i;
        }
        pc_free_inputs(candidate.shape, &candidate.call);
    }
    const size_t first = pc_first_failing(search, cases, written, search->deadline, &self->outcome);
    *misses += first;
    if (first == written) {
        return count;
    }
    edit(&self->dataset, &patches[origins[first]]);
    return origins[first];
}

/* Edits the stretches of one length, from the last to the first, so that a drop moves none that is yet to
 * come. */
static bool edit_stretches(reduction *self, pc_edit edit, const pc_array *array, uint64_t stretch,
                           uint64_t *misses) {
    bool found = false;
    for (uint64_t end = pc_dataset_length(&self->dataset, array);
         end > 0 && !pc_search_is_over(self->search);) {
        pc_patch patches[MOST_CANDIDATES];
        size_t count = 0;
        for (; end > 0 && count < MOST_CANDIDATES && count * self->dataset.call.n <= MOST_CANDIDATE_ITEMS;
             count++) {
            patches[count] = (pc_patch){array, {end > stretch ? end - stretch : 0, end}, 0};
            end = patches[count].span.begin;
        }
        const size_t made = try_patches(self, edit, patches, count, misses);
        if (made < count) {
            found = true;
            end = patches[made].span.begin;
        }
    }
    return found;
}

static void tell(const reduction *self, const char *edit) {
    pc_failure step = *pc_best(self->search);
    step.named.n.number = self->dataset.call.n;
    self->search->task->on_step(&step, edit);
}

/* Ever shorter stretches. Their lengths are powers of two, so a drop keeps n's remainders while it can. */
static bool edit_array(reduction *self, pc_edit edit, const pc_array *array, const char *what) {
    bool found = false;
    uint64_t misses = 0;
    const uint64_t length = pc_dataset_length(&self->dataset, array);
    for (uint64_t stretch = length > 0 ? UINT64_C(2) << pc_log2(length) : 0;
         stretch > 0 && (misses < MOST_MISSES || pc_dataset_length(&self->dataset, array) <= FEW_ITEMS);
         stretch /= 2) {
        misses = 0;
        found |= edit_stretches(self, edit, array, stretch, &misses);
    }
    if (found) {
        tell(self, what);
    }
    return found;
}

/* 1, -1, or the power of two next to it on the way to 0. Each is plainer than the next. */
static size_t plainer_items(const pc_array *array, pc_bits item, uint64_t i, pc_patch *patches) {
    const pc_encoding encoding = pc_encoding_of(array->type);
    const bool negative = encoding.is_signed && item >= pc_top_bit(encoding);
    pc_bits power = negative ? -item & pc_ones(encoding.width) : item;
    while ((power & (power - 1)) != 0) {
        power &= power - 1;
    }
    const bool is_float = encoding.exponent_width != 0;
    const pc_bits plain[] = {
        pc_from_integer(encoding, 1),
        pc_from_integer(encoding, is_float || encoding.is_signed ? -1 : 2),
        is_float ? item & ~pc_ones(pc_fraction_width(encoding))
                 : (negative ? -power : power) & pc_ones(encoding.width),
    };
    size_t count = 0;
    for (; item != 0 && count < PC_COUNT(plain) && plain[count] != item; count++) {
        patches[count] = (pc_patch){array, {i, i + 1}, plain[count]};
    }
    return count;
}

static void simplify_items(reduction *self, const pc_array *array) {
    const uint64_t n = pc_dataset_length(&self->dataset, array);
    uint64_t misses = 0;
    bool found = try_patches(self, pc_rank_items, &(pc_patch){.array = array}, 1, &misses) == 0;
    for (uint64_t i = 0; i < n && (misses < MOST_MISSES || n <= FEW_ITEMS); i++) {
        pc_patch patches[MOST_CANDIDATES];
        const size_t count =
            plainer_items(array, pc_get(pc_array_in(&self->dataset.call, array), array->type, i), i, patches);
        found |= count > 0 && try_patches(self, pc_fill_items, patches, count, &misses) < count;
    }
    if (found) {
        tell(self, "plainer items");
    }
}

static bool holds_items(const pc_array *array) {
    const pc_source_kind kind = array->source.kind;
    return pc_is_written(array) && kind != PC_FROM_BEGINS && kind != PC_FROM_ENDS;
}

/* Whether no earlier input has its length. */
static bool leads(const pc_shape *shape, const pc_array *array) {
    const pc_array *first = shape->arrays;
    while (first->counted_in[0] != array->counted_in[0]) {
        first++;
    }
    return first == array;
}

static void reduce(reduction *self) {
    const pc_shape *shape = self->dataset.shape;
    for (bool better = true; better && !pc_search_is_over(self->search);) {
        better = false;
        for (const pc_array *array = shape->arrays; pc_is_input(shape, array); array++) {
            if (leads(shape, array)) {
                const bool segments = array->source.kind == PC_FROM_BEGINS;
                better |=
                    edit_array(self, pc_drop_items, array, segments ? "segments dropped" : "items dropped");
            }
            if (holds_items(array)) {
                better |= edit_array(self, pc_fill_items, array, "items set to 0");
            }
        }
    }
    for (const pc_array *array = shape->arrays; pc_is_input(shape, array); array++) {
        if (holds_items(array) && array->source.kind != PC_FROM_INDICES && !pc_search_is_over(self->search)) {
            simplify_items(self, array);
        }
    }
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

/* The name comes from the items, so no other data is ever replaced. */
static void keep_dataset(const reduction *self) {
    pc_search *search = self->search;
    pc_case named = pc_best(search)->named;
    char *stem = pc_format("shrunk-%012" PRIx64, pc_dataset_digest(&self->dataset) >> 16);
    if (pc_write_dataset(&self->dataset, search->task->out, stem, &named, search->error)) {
        pc_adopt(search, &named, &self->outcome);
        /* Those that made the arrays which the file now holds have no more effect. */
        pc_simplify_parameters(search);
    } else {
        search->broken = true;
    }
    free(stem);
}

void pc_shrink_data(pc_search *self) {
    pc_shape shape;
    pc_shape_of(&pc_best(self)->named, &shape);
    reduction state = {
        self, {.shape = &shape}, pc_best(self)->outcome, pc_format("%s/trials-XXXXXX", self->task->out)};
    pc_make_inputs(&shape, &state.dataset.call);
    if (mkdtemp(state.folder) != NULL) {
        reduce(&state);
        nftw(state.folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
        keep_dataset(&state);
    } else {
        pc_set_error(self->error, "cannot write in %s: %m", self->task->out);
        self->broken = true;
    }
    pc_free_inputs(&shape, &state.dataset.call);
    free(state.folder);
}

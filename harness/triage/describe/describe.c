#include "triage/describe/describe.h"

#include "base/memory.h"
#include "triage/describe/outline.h"
#include "triage/describe/phrase.h"
#include "triage/describe/sizes.h"

#include <inttypes.h>
#include <stdlib.h>

/* In the fitter's units, of which a second has some five million. */
enum {
    MOST_WORK_ON_A_RULE = 1500000,
    MOST_WORK_ON_RULES = 8000000,
    MOST_WORK = 16000000
};

enum {
    DEVICES_NAMED = 4,
    DEVICE_BITS = 12 /* of evidence, for the claim that only some devices are affected */
};

typedef struct evidence {
    pc_cases failing;
    pc_cases passing;
    bool *affected;   /* by device */
    bool by_device;   /* the other devices are left out, and the description says so */
    size_t mixed;     /* failing cases that passed on another of the affected devices */
    bool other_fault; /* some case failed, and is not among these */
} evidence;

/* Whether the devices without such a result passed the same cases, or too many others for it to be chance. */
static bool depends_on_device(pc_rows all, pc_rows rows, const bool *affected) {
    size_t passes[2] = {0};
    size_t next = 0;
    for (size_t i = 0; i < all.count; i++) {
        const pc_row *row = all.items[i];
        while (next + 1 < rows.count && rows.items[next]->case_number < row->case_number) {
            next++;
        }
        if (pc_row_passed(row) && !affected[row->device] &&
            rows.items[next]->case_number == row->case_number) {
            return true;
        }
        passes[affected[row->device]] += pc_row_passed(row);
    }
    const double count = (double)rows.count;
    return pc_bits_to_pick(count, (double)(passes[0] + passes[1])) -
               pc_bits_to_pick(count, (double)passes[1]) >
           DEVICE_BITS;
}

static evidence gather(const pc_table *table, pc_rows rows) {
    const pc_rows all = table->by_subject[rows.items[0]->subject];
    evidence self = {.failing = pc_room_for_cases(rows.count),
                     .passing = pc_room_for_cases(all.count),
                     .affected = pc_allocate(table->device_count, sizeof(bool))};
    for (size_t i = 0; i < rows.count; i++) {
        self.affected[rows.items[i]->device] = true;
        if (i == 0 || rows.items[i]->case_number != rows.items[i - 1]->case_number) {
            self.failing.items[self.failing.count++] = pc_traits_of(table, rows.items[i]);
        }
    }
    self.by_device = depends_on_device(all, rows, self.affected);
    size_t next = 0;
    const pc_traits *last_mixed = NULL;
    for (size_t i = 0; i < all.count; i++) {
        const pc_row *row = all.items[i];
        const pc_traits *traits = pc_traits_of(table, row);
        while (next + 1 < self.failing.count && self.failing.items[next] < traits) {
            next++;
        }
        if (self.by_device && !self.affected[row->device]) {
            continue;
        }
        if (self.failing.items[next] == traits) {
            self.mixed += row->status == PC_PASS && traits != last_mixed;
            last_mixed = row->status == PC_PASS ? traits : last_mixed;
            continue;
        }
        self.other_fault |= pc_row_failed(row);
        if (pc_row_passed(row) &&
            (self.passing.count == 0 || self.passing.items[self.passing.count - 1] != traits)) {
            self.passing.items[self.passing.count++] = traits;
        }
    }
    return self;
}

static void put_devices(FILE *stream, const pc_table *table, const bool *affected) {
    size_t count = 0;
    for (size_t i = 0; i < table->device_count; i++) {
        if (affected[i] && count++ < DEVICES_NAMED) {
            fprintf(stream, "%s%s:%" PRIu32, count == 1 ? " only on " : " and ", table->devices[i].backend,
                    table->devices[i].index);
        }
    }
    if (count > DEVICES_NAMED) {
        fprintf(stream, " and %zu more", count - DEVICES_NAMED);
    }
}

static bool nearly_all_fail(const evidence *from) {
    return from->failing.count >= 9 * from->passing.count;
}

static const char *without_conditions(const evidence *from) {
    if (from->passing.count == 0) {
        return from->other_fault ? "every case that does not fail in another way" : "every case";
    }
    return from->failing.count == 1 ? "one case"
           : nearly_all_fail(from)  ? "nearly every case"
                                    : "no pattern found";
}

/* With few cases nothing beats chance, but one or two conditions that part them cleanly are still worth a
 * look, unless they only fence in some sizes that lie close under a power of two. */
static bool guess(pc_fitter *fitter, const evidence *from, pc_rule *rule) {
    fitter->doubt = 0.05;
    const pc_rule guessed = pc_fit_rule(fitter, from->failing, from->passing, 0);
    const pc_clause *clause = &guessed.clauses[0];
    const bool near = pc_band_of(from->failing).test == PC_NEAR;
    bool clean = guessed.passing[0] == 0 && clause->count <= (from->failing.count > 1 ? 2 : 1);
    for (uint32_t i = 0; near && i < clause->count; i++) {
        clean = clean && (clause->conditions[i].trait != PC_TRAIT_N || clause->conditions[i].test == PC_NEAR);
    }
    *rule = clean ? guessed : *rule;
    return clean;
}

/* Says more where the rule lets passes in, on evidence that may be chance. Returns the caveat for that. */
static const char *go_beyond(pc_fitter *fitter, const evidence *from, pc_rule *rule) {
    static const char few_cases[] = "; with so few cases, this may be chance";
    if (rule->count > 1 || rule->passing[0] == 0) {
        return "";
    }
    const bool bare = rule->clauses[0].count == 0;
    if (bare && guess(fitter, from, rule)) {
        return few_cases;
    }
    fitter->work += (from->failing.count + from->passing.count) / 4;
    if (nearly_all_fail(from) || !pc_outline(fitter->vocabulary, from->failing, from->passing, rule)) {
        return "";
    }
    return bare ? few_cases : "; part of what they share may be chance";
}

pc_description pc_describe(const pc_table *table, pc_rows rows, uint64_t *work) {
    if (*work >= MOST_WORK) {
        return (pc_description){0};
    }
    evidence from = gather(table, rows);
    pc_fitter fitter = {&table->names->vocabulary, 1, table->by_subject[rows.items[0]->subject].count / 4};
    pc_rule rule = pc_fit_rule(&fitter, from.failing, from.passing,
                               *work < MOST_WORK_ON_RULES ? fitter.work + MOST_WORK_ON_A_RULE : 0);
    const char *doubt = go_beyond(&fitter, &from, &rule);
    *work += fitter.work;

    pc_description self = {.has_conditions = rule.clauses[0].count > 0,
                           .by_device = from.by_device,
                           .cases = from.failing.count,
                           .mixed = from.mixed};
    size_t lengths[2];
    FILE *text = open_memstream(&self.text, &lengths[0]);
    FILE *caveats = open_memstream(&self.caveats, &lengths[1]);
    fputs(self.has_conditions ? "" : without_conditions(&from), text);
    for (uint32_t i = 0; i < rule.count; i++) {
        fputs(i > 0 ? "; or " : "", text);
        pc_put_clause(text, caveats, fitter.vocabulary, rule.clauses[i], from.passing);
        self.passing_within += rule.passing[i];
    }
    self.passing_without = from.passing.count - self.passing_within;
    if (from.by_device) {
        fputs(rule.count > 1 ? "; all" : ",", text);
        put_devices(text, table, from.affected);
    }
    fputs(doubt, caveats);
    fclose(text);
    fclose(caveats);
    free(from.failing.items);
    free(from.passing.items);
    free(from.affected);
    return self;
}

void pc_description_free(pc_description *description) {
    free(description->text);
    free(description->caveats);
}

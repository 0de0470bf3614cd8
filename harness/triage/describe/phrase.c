#include "triage/describe/phrase.h"

#include "triage/analysis/figure.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static pc_figure size_of(uint64_t n) {
    pc_figure figure = pc_figure_of(n);
    if (n >= 1 << 20 && (n & (n - 1)) == 0) {
        snprintf(figure.text, sizeof figure.text, "2^%d", __builtin_ctzll(n));
    }
    return figure;
}

/* The largest power of two in the range, or else the number there that ends in the most zero bits. */
static uint64_t roundest(uint64_t low, uint64_t high) {
    while ((high & (high - 1)) >= low && (high & (high - 1)) != 0) {
        high &= high - 1;
    }
    return high;
}

/* The nearest sizes on either side at which only this condition keeps a passing case out. */
typedef struct gap {
    uint64_t below; /* 0 if there is none */
    uint64_t above; /* UINT64_MAX if there is none */
} gap;

static gap gap_around(const pc_clause *clause, uint32_t index, pc_cases passing) {
    gap self = {0, UINT64_MAX};
    for (size_t i = 0; i < passing.count; i++) {
        const uint64_t n = passing.items[i]->n;
        if (pc_unmet(clause, passing.items[i]) == 1U << index) {
            self.below = n < clause->conditions[index].low && n > self.below ? n : self.below;
            self.above = n > clause->conditions[index].high && n < self.above ? n : self.above;
        }
    }
    return self;
}

static void put_values(FILE *stream, const pc_vocabulary *vocabulary, const pc_condition *self) {
    /* Only PC_ONE_OF lists the absent value, and then first. */
    const uint32_t absent = self->codes[0] == PC_CODE_ABSENT;
    const uint32_t count = self->code_count - absent;
    const char *name = pc_text_of(&vocabulary->traits, self->trait);
    if (count == 0) {
        fprintf(stream, "no %s", name);
        return;
    }
    const char *equals = self->trait == PC_TRAIT_N ? " = " : "=";
    fprintf(stream, "%s%s", name, self->test == PC_ONE_OF ? equals : " other than ");
    const char *values[PC_MOST_VALUES];
    for (uint32_t i = 0; i < count; i++) {
        const char *value = pc_code_text(vocabulary, self->trait, self->codes[absent + i]);
        uint32_t place = i;
        for (; place > 0 && strverscmp(values[place - 1], value) > 0; place--) {
            values[place] = values[place - 1];
        }
        values[place] = value;
    }
    for (uint32_t i = 0; i < count; i++) {
        fprintf(stream, "%s%s", i > 0 ? " or " : "", values[i]);
    }
    fputs(absent ? " if the case has it" : "", stream);
}

static void put_remainder(FILE *stream, const pc_condition *self) {
    const pc_figure modulus = size_of(self->modulus);
    if (self->modulus == 2) {
        fputs(self->low == 0 ? "n even" : "n odd", stream);
    } else if (self->high == 0) {
        fprintf(stream, "n a multiple of %s", modulus.text);
    } else if (self->low == self->high) {
        const bool short_of = self->modulus > 4 && self->modulus - self->low <= self->modulus / 8;
        fprintf(stream, "n = %" PRIu64 "k %c %" PRIu64, self->modulus, short_of ? '-' : '+',
                short_of ? self->modulus - self->low : self->low);
    } else if (self->low == 1 && self->high == self->modulus - 1) {
        fprintf(stream, "n not a multiple of %s", modulus.text);
    } else {
        fprintf(stream, "n mod %s from %s to %s", modulus.text, pc_figure_of(self->low).text,
                pc_figure_of(self->high).text);
    }
}

static void put_range(FILE *stream, FILE *caveats, const pc_condition *self, gap free) {
    fprintf(stream, "n from %s to %s", size_of(self->low).text, size_of(self->high).text);
    if (free.below > 0 && free.above != UINT64_MAX &&
        (free.below + 1 < self->low || free.above > self->high + 1)) {
        fprintf(caveats, "; cases otherwise alike pass at n = %s and %s", size_of(free.below).text,
                size_of(free.above).text);
    }
}

/* Widens the condition to what it says, so that the next one is rounded with that in mind. */
static void put_bound(FILE *stream, FILE *caveats, pc_condition *self, gap free) {
    if (self->test == PC_NEAR) {
        const uint64_t power = (self->low + self->high) / 2;
        const uint64_t room =
            power - free.below < free.above - power ? power - free.below : free.above - power;
        const uint64_t exact = power - self->low;
        const uint64_t distance = roundest(exact, room < 2 * exact ? room - 1 : 2 * exact - 1);
        fprintf(stream, "n within %s of 2^%d", pc_figure_of(distance).text, __builtin_ctzll(power));
        self->low = power - distance;
        self->high = power + distance;
    } else if (self->test == PC_AT_LEAST) {
        const uint64_t bound = roundest(free.below, self->low - 1);
        fprintf(stream, "n above %s", size_of(bound).text);
        if (free.below + 1 < self->edge) {
            fprintf(caveats, "; the edge lies between n = %s and %s", size_of(free.below).text,
                    size_of(self->edge).text);
        }
        self->low = bound + 1;
    } else {
        const uint64_t most =
            free.above <= 2 * self->high ? free.above - 1 : 2 * self->high - (self->high > 0);
        const uint64_t bound = roundest(self->high, most);
        fprintf(stream, "n up to %s", size_of(bound).text);
        if (free.above != UINT64_MAX && free.above > self->edge + 1) {
            fprintf(caveats, "; the edge lies between n = %s and %s", size_of(self->edge).text,
                    size_of(free.above).text);
        }
        self->high = bound;
    }
}

/* The parameters as case names order them, and n last. */
static int by_place(const void *left, const void *right) {
    const pc_condition *a = left;
    const pc_condition *b = right;
    return (int)(a->trait == PC_TRAIT_N ? PC_MOST_TRAITS + a->test : a->trait) -
           (int)(b->trait == PC_TRAIT_N ? PC_MOST_TRAITS + b->test : b->trait);
}

void pc_put_clause(FILE *stream, FILE *caveats, const pc_vocabulary *vocabulary, pc_clause clause,
                   pc_cases passing) {
    qsort(clause.conditions, clause.count, sizeof *clause.conditions, by_place);
    for (uint32_t i = 0; i < clause.count; i++) {
        pc_condition *condition = &clause.conditions[i];
        fputs(i > 0 ? ", " : "", stream);
        if (condition->test == PC_ONE_OF || condition->test == PC_NONE_OF) {
            put_values(stream, vocabulary, condition);
        } else if (condition->test == PC_REMAINDER) {
            put_remainder(stream, condition);
        } else if (condition->test == PC_EXACTLY) {
            fprintf(stream, "n = %s", size_of(condition->low).text);
        } else if (condition->test == PC_BETWEEN) {
            put_range(stream, caveats, condition, gap_around(&clause, i, passing));
        } else {
            put_bound(stream, caveats, condition, gap_around(&clause, i, passing));
        }
    }
}

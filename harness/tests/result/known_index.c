#include "result/known.h"
#include "tests/support.h"

TestSuite(known_index, .init = enter_scratch, .fini = leave_scratch);

enum {
    ENTRIES = 300,
    LARGEST = 2000
};

static const char *const subjects[] = {"acme/a", "acme/b", "acme/c", "acme/*"};
static const char *const types[] = {"u8", "i8", "u32"};

/* An entry with two ranges of n, which may overlap, and perhaps a type and a range of init. */
typedef struct entry {
    int32_t subject, type, first[2], last[2], init;
} entry;

static int32_t draw(uint32_t *seed, int32_t limit) {
    return rand_r(seed) % limit;
}

static entry write_entry(FILE *file, uint32_t *seed) {
    entry made = {.subject = draw(seed, 4), .type = draw(seed, 4) - 1, .init = -draw(seed, 9)};
    for (size_t i = 0; i < 2; i++) {
        made.first[i] = i == 0 ? draw(seed, LARGEST) : abs(made.first[0] + draw(seed, 80) - 40);
        made.last[i] = made.first[i] + draw(seed, 1 << draw(seed, 7));
    }
    fprintf(
        file,
        "- {subject: '%s', versions: '*', check: bounds, cause: None., example: 'scan:type=%s,n=%d,init=0',"
        " cases: {n: [%d..%d, %d..%d], init: %d..2^70%s%s}}\n",
        subjects[made.subject], types[abs(made.type)], made.first[0], made.first[0], made.last[0],
        made.first[1], made.last[1], made.init, made.type >= 0 ? ", type: " : "",
        made.type >= 0 ? types[made.type] : "");
    return made;
}

static bool covers(const entry *self, int32_t subject, int32_t type, int32_t n, int32_t init) {
    return (self->subject == subject || self->subject == 3) && (self->type < 0 || self->type == type) &&
           init >= self->init &&
           ((n >= self->first[0] && n <= self->last[0]) || (n >= self->first[1] && n <= self->last[1]));
}

Test(known_index, a_failure_gets_the_first_entry_that_a_plain_search_finds) {
    static entry entries[ENTRIES];
    uint32_t seed = 1;
    FILE *file = fopen("known.yaml", "w");
    fputs("version: 1\nissues:\n", file);
    for (size_t i = 0; i < ENTRIES; i++) {
        entries[i] = write_entry(file, &seed);
    }
    fclose(file);
    pc_known known = {0};
    pc_error error;
    cr_assert(pc_known_load(&known, "known.yaml", &error), "%s", error.text);
    int32_t found = 0;
    for (int32_t n = 0; n < LARGEST; n++) {
        const int32_t subject = draw(&seed, 3);
        const int32_t type = draw(&seed, 3);
        const int32_t init = type == 1 ? -draw(&seed, 9) : 0;
        size_t first = 0;
        while (first < ENTRIES && !covers(&entries[first], subject, type, n, init)) {
            first++;
        }
        char *name = pc_format("scan:type=%s,n=%d,init=%d", types[type], n, init);
        char *expected = pc_format("\nknown issue at known.yaml:%zu: None.", first + 3);
        pc_result result = {.subject = subjects[subject],
                            .case_name = name,
                            .backend = "sim",
                            .check = "bounds",
                            .detail = "",
                            .status = PC_FAILED};
        char *detail = pc_known_apply(&known, &(pc_setting){"1", "", "", ""}, &result,
                                      &(pc_wrong_items){.in_first_text = true, .count = 1}, &(pc_faults){0});
        cr_assert(first == ENTRIES ? detail == NULL : detail != NULL && strcmp(detail, expected) == 0, "%s",
                  name);
        found += detail != NULL;
        free(detail);
        free(expected);
        free(name);
    }
    cr_expect(found > LARGEST / 4 && found < LARGEST * 3 / 4, "%d", found);
    pc_known_free(&known);
}

#include "base/pattern.h"

#include "base/memory.h"
#include "base/text.h"
#include "input/digest.h"
#include "tests/support.h"

#include <fnmatch.h>

enum {
    ROOM = 2048,
    LONGEST_DETAIL = 65536
};

/* glibc's * never leaves an empty rest to an extended form, and bash's does. So fnmatch is given *(?). */
typedef struct drawing {
    uint64_t draws;
    char pattern[ROOM];
    char for_fnmatch[ROOM];
} drawing;

static uint64_t below(drawing *self, uint64_t limit) {
    return pc_mix(++self->draws) % limit;
}

static void put(drawing *self, const char *text) {
    pc_append(self->pattern, ROOM, "%s", text);
    pc_append(self->for_fnmatch, ROOM, "%s", strcmp(text, "*") == 0 ? "*(?)" : text);
}

static void draw_sequence(drawing *self, uint32_t depth) {
    static const char *const singles[] = {"a", "B", "1", "?", "*", "[ab]", "[!a]", "[A-B]", "\\a", "[|)1]"};
    static const char *const forms[] = {"?(", "*(", "+(", "@(", "!("};
    for (uint64_t left = below(self, 4); left > 0; left--) {
        if (depth == 0 || below(self, 3) > 0) {
            put(self, singles[below(self, PC_COUNT(singles))]);
            continue;
        }
        put(self, forms[below(self, PC_COUNT(forms))]);
        draw_sequence(self, depth - 1);
        if (below(self, 2) == 0) {
            put(self, "|");
            draw_sequence(self, depth - 1);
        }
        put(self, ")");
    }
}

static void draw_text(drawing *self, const char *letters, uint64_t longest, char *text) {
    const uint64_t length = below(self, longest + 1);
    for (uint64_t i = 0; i < length; i++) {
        text[i] = letters[below(self, strlen(letters))];
    }
    text[length] = '\0';
}

Test(pattern, extended_forms_agree_with_fnmatch) {
    uint32_t matched = 0;
    for (uint64_t seed = 0; seed < 5000; seed++) {
        drawing drawn = {.draws = seed << 32};
        draw_sequence(&drawn, 2);
        for (uint32_t i = 0; i < 10; i++) {
            char text[8];
            draw_text(&drawn, "aAb1", 5, text);
            const bool expected = fnmatch(drawn.for_fnmatch, text, FNM_CASEFOLD | FNM_EXTMATCH) == 0;
            if (pc_pattern_matches(drawn.pattern, text) != expected) {
                cr_assert_fail("'%s' on '%s' should give %d", drawn.pattern, text, expected);
            }
            matched += expected;
        }
    }
    cr_assert(matched > 5000);
}

Test(pattern, stray_punctuation_agrees_with_fnmatch) {
    drawing drawn = {0};
    for (uint32_t i = 0; i < 100000; i++) {
        char text[8];
        draw_text(&drawn, "a[]!^\\*?|)", 6, drawn.pattern);
        draw_text(&drawn, "A[]!\\|", 3, text);
        const bool expected = fnmatch(drawn.pattern, text, FNM_CASEFOLD | FNM_EXTMATCH) == 0;
        if (pc_pattern_matches(drawn.pattern, text) != expected) {
            cr_assert_fail("'%s' on '%s' should give %d", drawn.pattern, text, expected);
        }
    }
}

Test(pattern, matches_as_bash_does) {
    static const char *const table[][3] = {
        /* a pattern, a text that it matches, and one that it does not */
        {"cub/!(scan|sort)", "cub/select", "CUB/scan"},
        {"!(*timeout*)", "signal 11", "a timeout here"},
        {"!(!(a*))", "ab", "ba"},
        {"sm_+([[:digit:]])", "sm_90", "sm_90a"},
        {"*> +([0-9])?(\n*)", "index\n> 12\nmore", "index\n> 12 more"},
        {"@(a\\|b)", "a|b", "b"},
        {"@(a", "@(a", "a"},
        {"*(a", "x(a", "aa"},
        {"f(x)", "f(x)", "fx"},
        {"*@(|a)", "b", NULL},
        {"caf\xc3\xa9*", "Caf\xc3\xa9s", "cafes"},
    };
    for (size_t i = 0; i < PC_COUNT(table); i++) {
        cr_expect(pc_pattern_matches(table[i][0], table[i][1]), "%s", table[i][0]);
        cr_expect(table[i][2] == NULL || !pc_pattern_matches(table[i][0], table[i][2]), "%s", table[i][0]);
    }
}

/* A matcher that backtracks would never finish these. */
Test(pattern, nested_repeats_are_matched_on_the_longest_detail) {
    static const char *const patterns[] = {"+(*[0-9 ])Z", "*(*(*(1)))Z", "*(1|11)Z", "*(!(2))!(3)!(4)Z",
                                           "*1*1*1*1*1*1*1*1*1*1*@(1)*@(1)*@(1)*Z"};
    char *text = memset(pc_allocate(LONGEST_DETAIL + 1, 1), '1', LONGEST_DETAIL);
    for (size_t i = 0; i < PC_COUNT(patterns); i++) {
        text[LONGEST_DETAIL - 1] = '1';
        cr_expect(!pc_pattern_matches(patterns[i], text), "%s", patterns[i]);
        text[LONGEST_DETAIL - 1] = 'z';
        cr_expect(pc_pattern_matches(patterns[i], text), "%s", patterns[i]);
    }
    free(text);
}

static void expect_refused(const char *pattern, const char *cause) {
    pc_error error;
    cr_assert(!pc_check_pattern(pattern, &error));
    cr_expect(strstr(error.text, cause) != NULL, "%s", error.text);
    cr_expect(!pc_pattern_matches(pattern, ""));
}

Test(pattern, one_past_a_limit_is_refused_and_matches_nothing) {
    expect_refused("!(*a????????????????????????b)", "too intricate");
    char pattern[4098] = "";
    for (uint32_t i = 0; i < 33; i++) {
        cr_assert(pc_check_pattern(pattern, NULL));
        pc_append(pattern, sizeof pattern, "?(a)");
    }
    expect_refused(pattern, "at most 32 extended forms");
    cr_assert(pc_check_pattern(memset(pattern, '*', 4096), NULL));
    expect_refused(memset(pattern, '*', 4097), "at most 4096 bytes");
}

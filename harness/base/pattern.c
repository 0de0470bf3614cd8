/* A pattern becomes a nondeterministic automaton, which reads the text once and follows all its paths
 * together. The linear-time libraries for regular expressions have no complement, which !(...) needs. */
#include "base/pattern.h"

#include "base/memory.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_BYTES = 4096,
    MOST_EXTENDED_FORMS = 32,
    MOST_MOVES = 3 * MOST_BYTES /* which only !(...) can reach */
};

/* A bit for each value of a byte. */
typedef struct byte_set {
    uint64_t words[4];
} byte_set;

static const byte_set no_byte = {{0}};
static const byte_set any_byte = {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}};

typedef struct move {
    byte_set on; /* empty for a move that reads nothing */
    uint32_t to;
} move;

typedef struct state {
    move *moves;
    size_t move_count;
    uint64_t seen_in; /* the last step that reached it */
} state;

typedef struct automaton {
    state *states;
    size_t state_count;
    size_t move_count;
    uint64_t step;
} automaton;

typedef struct state_set {
    uint32_t *states;
    size_t count;
} state_set;

/* A part of an automaton, which matches what leads from its first state to its last. */
typedef struct part {
    uint32_t first;
    uint32_t last;
} part;

static bool has_byte(const byte_set *set, uint8_t byte) {
    return (set->words[byte / 64] >> byte % 64 & 1) != 0;
}

static void add_byte(byte_set *set, uint8_t byte) {
    set->words[byte / 64] |= (uint64_t)1 << byte % 64;
}

static bool is_empty(const byte_set *set) {
    return (set->words[0] | set->words[1] | set->words[2] | set->words[3]) == 0;
}

/* Keeps the bytes that are in the other set, or else those that are not. */
static void keep_bytes(byte_set *set, const byte_set *other, bool inside) {
    for (size_t i = 0; i < PC_COUNT(set->words); i++) {
        set->words[i] &= inside ? other->words[i] : ~other->words[i];
    }
}

static uint32_t add_state(automaton *self) {
    (void)PC_PUSH(self->states, self->state_count);
    return (uint32_t)self->state_count - 1;
}

static void add_move(automaton *self, uint32_t from, byte_set on, uint32_t to) {
    *PC_PUSH(self->states[from].moves, self->states[from].move_count) = (move){on, to};
    self->move_count++;
}

static void reach(automaton *self, state_set *set, uint32_t number) {
    if (self->states[number].seen_in != self->step) {
        self->states[number].seen_in = self->step;
        set->states[set->count++] = number;
    }
}

static void follow_empty_moves(automaton *self, state_set *set) {
    for (size_t i = 0; i < set->count; i++) {
        const state *from = &self->states[set->states[i]];
        for (size_t m = 0; m < from->move_count; m++) {
            if (is_empty(&from->moves[m].on)) {
                reach(self, set, from->moves[m].to);
            }
        }
    }
}

/* The set has room for all the states that there are so far. */
static state_set start_at(automaton *self, uint32_t first) {
    state_set set = {.states = pc_allocate(self->state_count, sizeof *set.states)};
    self->step++;
    reach(self, &set, first);
    follow_empty_moves(self, &set);
    return set;
}

static void read_byte(automaton *self, const state_set *before, uint8_t byte, state_set *after) {
    self->step++;
    after->count = 0;
    for (size_t i = 0; i < before->count; i++) {
        const state *from = &self->states[before->states[i]];
        for (size_t m = 0; m < from->move_count; m++) {
            if (has_byte(&from->moves[m].on, byte)) {
                reach(self, after, from->moves[m].to);
            }
        }
    }
    follow_empty_moves(self, after);
}

static bool was_just_reached(const automaton *self, uint32_t number) {
    return self->states[number].seen_in == self->step;
}

/* Those of the bytes that take the same moves from these states as `byte` does. */
static byte_set bytes_like(const automaton *self, const state_set *set, byte_set bytes, uint8_t byte) {
    for (size_t i = 0; i < set->count; i++) {
        const state *from = &self->states[set->states[i]];
        for (size_t m = 0; m < from->move_count; m++) {
            keep_bytes(&bytes, &from->moves[m].on, has_byte(&from->moves[m].on, byte));
        }
    }
    return bytes;
}

/* The subset construction: a new state stands for each set of states in which a text can leave `inner`. */
typedef struct complement {
    part inner;
    part outer;
    state_set *sets; /* of the states from outer.first on */
    size_t set_count;
} complement;

/* For the set that the latest step gave. */
static uint32_t state_for(automaton *self, complement *made, const state_set *set) {
    for (uint32_t s = 0; s < made->set_count; s++) {
        const state_set *known = &made->sets[s];
        bool same = known->count == set->count;
        for (size_t i = 0; same && i < known->count; i++) {
            same = was_just_reached(self, known->states[i]);
        }
        if (same) {
            return made->outer.first + s;
        }
    }
    uint32_t *copy = pc_allocate(set->count, sizeof *copy);
    *PC_PUSH(made->sets, made->set_count) =
        (state_set){memcpy(copy, set->states, set->count * sizeof *copy), set->count};
    const uint32_t added = add_state(self);
    if (!was_just_reached(self, made->inner.last)) {
        add_move(self, added, no_byte, made->outer.last);
    }
    return added;
}

static part add_complement(automaton *self, part inner) {
    const uint32_t last = add_state(self);
    complement made = {.inner = inner, .outer = {last + 1, last}};
    state_set after = start_at(self, inner.first);
    state_for(self, &made, &after);
    for (uint32_t s = 0; s < made.set_count && self->move_count <= MOST_MOVES; s++) {
        byte_set left = any_byte;
        for (uint32_t byte = 0; byte <= UINT8_MAX; byte++) {
            if (has_byte(&left, (uint8_t)byte)) {
                const byte_set alike = bytes_like(self, &made.sets[s], left, (uint8_t)byte);
                keep_bytes(&left, &alike, false);
                read_byte(self, &made.sets[s], (uint8_t)byte, &after);
                add_move(self, made.outer.first + s, alike, state_for(self, &made, &after));
            }
        }
    }
    for (size_t s = 0; s < made.set_count; s++) {
        free(made.sets[s].states);
    }
    free(made.sets);
    free(after.states);
    return made.outer;
}

static bool opens_form(const char *at) {
    return at[0] != '\0' && strchr("?*+@!", at[0]) != NULL && at[1] == '(';
}

static const char *after_character(const char *at) {
    return at + (at[0] == '\\' && at[1] != '\0' ? 2 : 1);
}

/* A member of [...] is a character, or such as [:digit:]. */
static const char *after_member(const char *at) {
    if (at[0] != '[' || at[1] == '\0' || strchr(":=.", at[1]) == NULL || at[2] == '\0') {
        return after_character(at);
    }
    const char *end = at + 3;
    while (islower((unsigned char)*end)) {
        end++;
    }
    return end[0] == at[1] && end[1] == ']' ? end + 2 : at + 1;
}

/* Past a [...] or a character. A bracket that is never closed is a character. */
static const char *after_single(const char *at) {
    if (at[0] != '[') {
        return after_character(at);
    }
    const char *first = at + 1 + (at[1] == '!' || at[1] == '^');
    for (const char *member = first; *member != '\0'; member = after_member(member)) {
        if (*member == ']' && member > first) {
            return member + 1;
        }
    }
    return at + 1;
}

/* The | or ) that ends an extended form's alternative, or else the end of the pattern. */
static const char *end_of_alternative(const char *at) {
    for (uint32_t depth = 0; *at != '\0' && (depth > 0 || strchr("|)", *at) == NULL); at = after_single(at)) {
        depth += opens_form(at);
        depth -= *at == ')';
    }
    return at;
}

static bool is_closed_form(const char *at) {
    if (!opens_form(at)) {
        return false;
    }
    const char *end = end_of_alternative(at + 2);
    while (*end == '|') {
        end = end_of_alternative(end + 1);
    }
    return *end == ')';
}

static byte_set bytes_of_single(const char *at, const char *end) {
    byte_set bytes = no_byte;
    if (at[0] == '[' && end > at + 1) {
        char *bracket = pc_format("%.*s", (int)(end - at), at);
        for (uint32_t byte = 1; byte <= UINT8_MAX; byte++) {
            if (fnmatch(bracket, (char[]){(char)byte, '\0'}, FNM_CASEFOLD) == 0) {
                add_byte(&bytes, (uint8_t)byte);
            }
        }
        free(bracket);
    } else if (at[0] == '?') {
        bytes = any_byte;
    } else {
        const unsigned char character = (unsigned char)at[at[0] == '\\'];
        add_byte(&bytes, (uint8_t)tolower(character));
        add_byte(&bytes, (uint8_t)toupper(character));
    }
    return bytes;
}

static uint32_t add_sequence(automaton *self, uint32_t from, const char *at, const char *end);

/* Returns the text after the form. */
static const char *add_form(automaton *self, part outer, const char *at) {
    const char kind = *at++;
    part inner = {.first = add_state(self)};
    inner.last = add_state(self);
    while (*at != ')') {
        const char *end = end_of_alternative(at + 1);
        add_move(self, add_sequence(self, inner.first, at + 1, end), no_byte, inner.last);
        at = end;
    }
    if (kind == '!') {
        inner = add_complement(self, inner);
    }
    add_move(self, outer.first, no_byte, inner.first);
    add_move(self, inner.last, no_byte, outer.last);
    if (kind == '?' || kind == '*') {
        add_move(self, outer.first, no_byte, outer.last);
    }
    if (kind == '+' || kind == '*') {
        add_move(self, inner.last, no_byte, inner.first);
    }
    return at + 1;
}

/* Returns the state in which the sequence has matched. */
static uint32_t add_sequence(automaton *self, uint32_t from, const char *at, const char *end) {
    while (at < end) {
        const uint32_t to = add_state(self);
        const char *next = after_single(at);
        if (is_closed_form(at)) {
            next = add_form(self, (part){from, to}, at);
        } else if (*at == '*') {
            add_move(self, from, no_byte, to);
            add_move(self, to, any_byte, to);
        } else {
            const byte_set bytes = bytes_of_single(at, next);
            if (!is_empty(&bytes)) {
                add_move(self, from, bytes, to);
            }
        }
        from = to;
        at = next;
    }
    return from;
}

static bool build(automaton *self, const char *pattern, part *whole, pc_error *error) {
    const size_t length = strlen(pattern);
    if (length > MOST_BYTES) {
        return PC_FAIL(error, "a pattern may have at most %d bytes; put * for a part of it", MOST_BYTES);
    }
    uint32_t forms = 0;
    for (size_t i = 0; i < length; i++) {
        forms += opens_form(pattern + i);
    }
    if (forms > MOST_EXTENDED_FORMS) {
        return PC_FAIL(error, "a pattern may have at most %d extended forms, such as +(...)",
                       MOST_EXTENDED_FORMS);
    }
    whole->first = add_state(self);
    whole->last = add_sequence(self, whole->first, pattern, pattern + length);
    if (self->move_count > MOST_MOVES) {
        return PC_FAIL(error, "the !(...) in '%.200s' is too intricate to match quickly; simplify it",
                       pattern);
    }
    return true;
}

static void free_automaton(automaton *self) {
    for (size_t i = 0; i < self->state_count; i++) {
        free(self->states[i].moves);
    }
    free(self->states);
}

static bool accepts(automaton *self, part whole, const char *text) {
    state_set sets[2] = {start_at(self, whole.first), start_at(self, whole.first)};
    for (size_t i = 0; text[i] != '\0' && sets[i % 2].count > 0; i++) {
        read_byte(self, &sets[i % 2], (uint8_t)text[i], &sets[(i + 1) % 2]);
    }
    free(sets[0].states);
    free(sets[1].states);
    return was_just_reached(self, whole.last);
}

bool pc_check_pattern(const char *pattern, pc_error *error) {
    automaton made = {0};
    part whole;
    const bool ok = build(&made, pattern, &whole, error);
    free_automaton(&made);
    return ok;
}

bool pc_pattern_matches(const char *pattern, const char *text) {
    automaton made = {0};
    part whole;
    const bool matches = build(&made, pattern, &whole, NULL) && accepts(&made, whole, text);
    free_automaton(&made);
    return matches;
}

#include "sim/ptx/arithmetic/form.h"

#include <string.h>

enum {
    MOST_WORDS = 8,
    MOST_TYPES = 3
};

#define UNSIGNED(width) .kind = PC_PTX_UNSIGNED_NUMBER, .bits = (width)
#define SIGNED(width) .kind = PC_PTX_SIGNED_NUMBER, .bits = (width)
#define FLOAT(width, fraction) .kind = PC_PTX_FLOAT_NUMBER, .bits = (width), .fraction_bits = (fraction)

/* A word that is not listed, such as "rn" or "wrap", means what would hold without it. */
typedef struct meaning {
    const char *word;
    pc_ptx_number_type type;
    uint32_t modifiers;
    uint64_t mode;
} meaning;

static const meaning meanings[] = {
    {"pred", .type = {UNSIGNED(1)}},
    {"b16", .type = {UNSIGNED(16)}},
    {"b32", .type = {UNSIGNED(32)}},
    {"b64", .type = {UNSIGNED(64)}},
    {"u8", .type = {UNSIGNED(8)}},
    {"u16", .type = {UNSIGNED(16)}},
    {"u32", .type = {UNSIGNED(32)}},
    {"u64", .type = {UNSIGNED(64)}},
    {"u16x2", .type = {UNSIGNED(16), .packed = true}},
    {"s8", .type = {SIGNED(8)}},
    {"s16", .type = {SIGNED(16)}},
    {"s32", .type = {SIGNED(32)}},
    {"s64", .type = {SIGNED(64)}},
    {"s16x2", .type = {SIGNED(16), .packed = true}},
    {"f16", .type = {FLOAT(16, 10)}},
    {"bf16", .type = {FLOAT(16, 7)}},
    {"tf32", .type = {FLOAT(32, 23)}},
    {"f32", .type = {FLOAT(32, 23)}},
    {"f64", .type = {FLOAT(64, 52)}},
    {"f16x2", .type = {FLOAT(16, 10), .packed = true}},
    {"bf16x2", .type = {FLOAT(16, 7), .packed = true}},
    {"e5m2x2", .type = {FLOAT(8, 2), .packed = true}},
    {"e4m3x2", .type = {FLOAT(8, 3), .packed = true, .lacks_infinity = true}},

    {"rz", .modifiers = PC_PTX_TO_ZERO},
    {"rzi", .modifiers = PC_PTX_TO_ZERO},
    {"rm", .modifiers = PC_PTX_DOWN},
    {"rmi", .modifiers = PC_PTX_DOWN},
    {"rp", .modifiers = PC_PTX_UP},
    {"rpi", .modifiers = PC_PTX_UP},
    {"rna", .modifiers = PC_PTX_TIES_AWAY},
    {"ftz", .modifiers = PC_PTX_FTZ},
    {"sat", .modifiers = PC_PTX_SAT},
    {"satfinite", .modifiers = PC_PTX_SATFINITE},
    {"relu", .modifiers = PC_PTX_RELU},
    {"NaN", .modifiers = PC_PTX_NAN},
    {"xorsign", .modifiers = PC_PTX_XORSIGN},
    {"clamp", .modifiers = PC_PTX_CLAMP},
    {"shiftamt", .modifiers = PC_PTX_SHIFTAMT},
    {"and", .modifiers = PC_PTX_AND},
    {"or", .modifiers = PC_PTX_OR},
    {"xor", .modifiers = PC_PTX_XOR},
    {"add", .modifiers = PC_PTX_ADD},

    {"eq", .mode = PC_PTX_EQUAL},
    {"ne", .mode = PC_PTX_LESS | PC_PTX_GREATER},
    {"lt", .mode = PC_PTX_LESS},
    {"le", .mode = PC_PTX_LESS | PC_PTX_EQUAL},
    {"gt", .mode = PC_PTX_GREATER},
    {"ge", .mode = PC_PTX_GREATER | PC_PTX_EQUAL},
    {"lo", .mode = PC_PTX_LESS},
    {"ls", .mode = PC_PTX_LESS | PC_PTX_EQUAL},
    {"hi", .mode = PC_PTX_GREATER, .modifiers = PC_PTX_HI},
    {"hs", .mode = PC_PTX_GREATER | PC_PTX_EQUAL},
    {"equ", .mode = PC_PTX_UNORDERED | PC_PTX_EQUAL},
    {"neu", .mode = PC_PTX_UNORDERED | PC_PTX_LESS | PC_PTX_GREATER},
    {"ltu", .mode = PC_PTX_UNORDERED | PC_PTX_LESS},
    {"leu", .mode = PC_PTX_UNORDERED | PC_PTX_LESS | PC_PTX_EQUAL},
    {"gtu", .mode = PC_PTX_UNORDERED | PC_PTX_GREATER},
    {"geu", .mode = PC_PTX_UNORDERED | PC_PTX_GREATER | PC_PTX_EQUAL},
    {"num", .mode = PC_PTX_LESS | PC_PTX_EQUAL | PC_PTX_GREATER},
    {"nan", .mode = PC_PTX_UNORDERED},

    {"normal", .mode = PC_PTX_NORMAL},
    {"subnormal", .mode = PC_PTX_SUBNORMAL},
    {"finite", .mode = PC_PTX_NORMAL | PC_PTX_SUBNORMAL},
    {"infinite", .mode = PC_PTX_INFINITE},
    {"number", .mode = PC_PTX_NORMAL | PC_PTX_SUBNORMAL | PC_PTX_INFINITE},
    {"notanumber", .mode = PC_PTX_NOT_A_NUMBER},

    {"f4e", .mode = 0x6543543243213210},
    {"b4e", .mode = 0x0123701267015670},
    {"rc8", .mode = 0x3333222211110000},
    {"ecl", .mode = 0x3333322232113210},
    {"ecr", .mode = 0x3210221011100000},
    {"rc16", .mode = 0x3232101032321010},
};

typedef struct span {
    const char *text; /* NULL once `next` has given the last part */
    size_t length;
} span;

static span whole(const char *text) {
    return (span){text, strlen(text)};
}

static bool same(span a, span b) {
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

/* Takes off the part before the separator, or all that is left. */
static span next(span *rest, char separator) {
    const char *end = memchr(rest->text, separator, rest->length);
    const span part = {rest->text, end ? (size_t)(end - rest->text) : rest->length};
    *rest = end ? (span){end + 1, rest->length - part.length - 1} : (span){0};
    return part;
}

static bool offers(span choice, span word) {
    while (choice.text) {
        if (same(next(&choice, '|'), word)) {
            return true;
        }
    }
    return false;
}

static meaning meaning_of(span word) {
    for (size_t i = 0; i < sizeof meanings / sizeof *meanings; i++) {
        if (same(whole(meanings[i].word), word)) {
            return meanings[i];
        }
    }
    return (meaning){0};
}

/* Takes the word that the choice offers out of the list. Modifiers come in any order, but types do not. */
static bool take_word(span choice, span *words, size_t *count, meaning *taken) {
    for (size_t i = 0; i < *count; i++) {
        if (!offers(choice, words[i])) {
            continue;
        }
        *taken = meaning_of(words[i]);
        for (size_t earlier = 0; earlier < i && taken->type.bits; earlier++) {
            if (meaning_of(words[earlier]).type.bits) {
                return false;
            }
        }
        memmove(&words[i], &words[i + 1], (--*count - i) * sizeof *words);
        return true;
    }
    return offers(choice, whole(""));
}

static pc_ptx_number_type type_of(char letter, const pc_ptx_number_type *types) {
    switch (letter) {
    case 'w':
        return (pc_ptx_number_type){.kind = types[0].kind, .bits = 2 * types[0].bits};
    case 'u':
        return (pc_ptx_number_type){UNSIGNED(32)};
    case 's':
        return (pc_ptx_number_type){SIGNED(32)};
    case 'p':
    case 'c':
        return (pc_ptx_number_type){UNSIGNED(1)};
    default:
        return types[letter - '0'];
    }
}

static uint8_t register_bits(pc_ptx_number_type type) {
    return (uint8_t)(type.packed ? 2 * type.bits : type.bits);
}

static void set_operands(pc_ptx_form *form, const char *letters, const pc_ptx_number_type *types) {
    pc_ptx_formula *formula = &form->formula;
    form->result = type_of(*letters, types);
    for (; *letters != '='; letters++) {
        formula->writes_carry = *letters == 'c';
        formula->result_bits[formula->result_count++] = register_bits(type_of(*letters, types));
    }
    while (*++letters) {
        formula->reads_carry = *letters == 'c';
        form->sources[formula->source_count] = type_of(*letters, types);
        formula->source_bits[formula->source_count++] = register_bits(type_of(*letters, types));
    }
}

bool pc_ptx_match_rule(const pc_ptx_rule *rule, const char *opcode, pc_ptx_form *form) {
    span pattern = whole(rule->pattern);
    span rest = whole(opcode);
    if (!offers(next(&pattern, ' '), next(&rest, '.'))) {
        return false;
    }
    span words[MOST_WORDS];
    size_t count = 0;
    while (rest.text) {
        const span word = next(&rest, '.');
        if (word.length == 0 || count == MOST_WORDS) {
            return false;
        }
        words[count++] = word;
    }

    *form = (pc_ptx_form){.formula = {.compute = rule->compute, .bitwise = rule->bitwise},
                          .scalar = rule->scalar};
    pc_ptx_number_type types[MOST_TYPES] = {0};
    size_t type_count = 0;
    while (pattern.text) {
        meaning taken = {0};
        if (!take_word(next(&pattern, ' '), words, &count, &taken)) {
            return false;
        }
        if (taken.type.bits) {
            types[type_count++] = taken.type;
        }
        form->modifiers |= taken.modifiers;
        form->mode |= taken.mode;
    }
    set_operands(form, rule->operands, types);
    return count == 0;
}

bool pc_ptx_spell_rule(const pc_ptx_rule *rule, size_t number, char opcode[static PC_PTX_OPCODE_BYTES]) {
    char *end = opcode;
    for (span pattern = whole(rule->pattern); pattern.text;) {
        span choice = next(&pattern, ' ');
        size_t count = 1;
        for (size_t i = 0; i < choice.length; i++) {
            count += choice.text[i] == '|';
        }
        span word = next(&choice, '|');
        for (size_t skipped = 0; skipped < number % count && choice.text; skipped++) {
            word = next(&choice, '|');
        }
        number /= count;
        if (word.length && end != opcode) {
            *end++ = '.';
        }
        end = mempcpy(end, word.text, word.length);
    }
    *end = '\0';
    return number == 0;
}

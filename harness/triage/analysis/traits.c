#include "triage/analysis/traits.h"

#include "base/memory.h"
#include "ops/op.h"

#include <stdlib.h>
#include <string.h>

static void set_trait(pc_vocabulary *self, pc_traits *traits, uint32_t trait, const char *value,
                      size_t length) {
    if (trait < PC_MOST_TRAITS) {
        pc_dictionary *values = &self->values[trait];
        const uint32_t code =
            PC_FIRST_CODE + (values->count < PC_MOST_CODES ? pc_number_of(values, value, length)
                                                           : pc_look_up(values, value, length));
        traits->codes[trait] = (uint16_t)(code < PC_MOST_CODES ? code : PC_CODE_OTHER);
    }
}

static void read_defaults(pc_vocabulary *self, const char *op, pc_traits *traits) {
    const pc_grammar *grammar = NULL;
    if (!pc_find_grammar(pc_grammars, op, &grammar, NULL)) {
        return;
    }
    pc_case plain;
    pc_case_init(&plain, grammar);
    for (const pc_parameter *const *parameter = grammar->parameters; *parameter != NULL; parameter++) {
        pc_name value = {""};
        pc_append_value(&plain, *parameter, &value);
        set_trait(self, traits, pc_number_of_text(&self->traits, (*parameter)->name), value.text,
                  strlen(value.text));
    }
}

static void read_op(pc_vocabulary *self, const char *op, size_t length, pc_traits *traits) {
    if (self->defaults == NULL) {
        self->defaults = pc_allocate(PC_MOST_CODES, sizeof *self->defaults);
        pc_number_of_text(&self->traits, "op");
        pc_number_of_text(&self->traits, "n");
    }
    set_trait(self, traits, PC_TRAIT_OP, op, length);
    const uint16_t code = traits->codes[PC_TRAIT_OP];
    pc_traits *defaults = &self->defaults[code];
    if (defaults->codes[PC_TRAIT_OP] != code) {
        defaults->codes[PC_TRAIT_OP] = code;
        read_defaults(self, pc_code_text(self, PC_TRAIT_OP, code), defaults);
    }
    *traits = *defaults;
}

static void read_n(const char *value, size_t length, pc_traits *traits) {
    char text[64] = "";
    pc_number n = 0;
    memcpy(text, value, length < sizeof text ? length : 0);
    traits->n = pc_parse_number(text, &n) && n >= 0 && n <= INT64_MAX / 2 ? (uint64_t)n : 0;
}

void pc_read_traits(pc_vocabulary *vocabulary, const char *case_name, pc_traits *traits) {
    const char *end = strchrnul(case_name, ':');
    read_op(vocabulary, case_name, (size_t)(end - case_name), traits);
    while (*end != '\0') {
        const char *setting = end + 1;
        end = strchrnul(setting, ',');
        const char *equals = memchr(setting, '=', (size_t)(end - setting));
        const uint32_t trait = equals != NULL
                                   ? pc_number_of(&vocabulary->traits, setting, (size_t)(equals - setting))
                                   : PC_TRAIT_OP;
        if (trait != PC_TRAIT_OP) {
            set_trait(vocabulary, traits, trait, equals + 1, (size_t)(end - equals - 1));
        }
        if (trait == PC_TRAIT_N) {
            read_n(equals + 1, (size_t)(end - equals - 1), traits);
        }
    }
}

uint32_t pc_trait_count(const pc_vocabulary *vocabulary) {
    return vocabulary->traits.count < PC_MOST_TRAITS ? vocabulary->traits.count : PC_MOST_TRAITS;
}

uint32_t pc_code_count(const pc_vocabulary *vocabulary, uint32_t trait) {
    const uint32_t count = PC_FIRST_CODE + vocabulary->values[trait].count;
    return count < PC_MOST_CODES ? count : PC_MOST_CODES;
}

const char *pc_code_text(const pc_vocabulary *vocabulary, uint32_t trait, uint32_t code) {
    return code >= PC_FIRST_CODE ? pc_text_of(&vocabulary->values[trait], code - PC_FIRST_CODE) : "";
}

void pc_vocabulary_free(pc_vocabulary *vocabulary) {
    pc_dictionary_free(&vocabulary->traits);
    for (uint32_t trait = 0; trait < PC_MOST_TRAITS; trait++) {
        pc_dictionary_free(&vocabulary->values[trait]);
    }
    free(vocabulary->defaults);
}

/* Case names. */
#include "base/set.h"
#include "base/text.h"
#include "ops/op.h"
#include "tests/property/sample.h"
#include "tests/same_case.h"

#include <ctype.h>

enum {
    SEEDS = 3000
};

#define MOST_N (UINT64_C(1) << 40)

/* No file is opened for a name that has its n. */
static void sometimes_take_a_file(sample *self) {
    char path[40] = "";
    const uint64_t length = below(self, 4) == 0 ? 1 + below(self, sizeof path - 1) : 0;
    for (uint64_t i = 0; i < length; i++) {
        path[i] =
            (char)(below(self, 2) == 0 ? (uint8_t) "~/%20, =@'"[below(self, 10)] : 1 + below(self, 255));
    }
    pc_case with_file = self->named;
    if (length > 0 && pc_case_set_file(&with_file, path, NULL) &&
        with_file.grammar->settle(&with_file, NULL)) {
        self->named = with_file;
    }
}

static bool means(const char *name, const pc_case *named) {
    pc_case parsed;
    return pc_case_parse(pc_grammars, name, &parsed, NULL) && is_same_case(&parsed, named);
}

static void check_printed(sample *self) {
    sometimes_take_a_file(self);
    pc_name name;
    pc_case_print(&self->named, &name);
    HOLDS(self, means(name.text, &self->named));
    for (const char *at = name.text; *at != '\0'; at++) {
        HOLDS(self, isalnum((unsigned char)*at) || strchr("_-+=:,./@%", *at) != NULL);
    }
}

Test(name, the_printed_form_means_the_case_and_needs_no_quotes) {
    for_each_sample(SEEDS, MOST_N, check_printed);
}

/* As the power of two above it, less the rest. */
static void append_as_power(pc_number number, pc_name *name) {
    const pc_number size = number < 0 ? -number : number;
    const uint32_t power = size == 0 ? 0 : pc_log2((uint64_t)size) + 1;
    pc_append(name->text, sizeof name->text, number < 0 ? "-2^%u+%s" : "2^%u-%s", power,
              pc_print_number(((pc_number)1 << power) - size).text);
}

static void append_setting(sample *self, const pc_parameter *parameter, pc_name *name) {
    const pc_value value = pc_case_get(&self->named, parameter);
    const pc_form form = value.choice->form;
    char *setting = name->text + strlen(name->text);
    pc_append(name->text, sizeof name->text, "%s=", parameter->name);
    if ((form == PC_NUMBER || form == PC_SUFFIXED) && below(self, 2) == 0) {
        pc_append(name->text, sizeof name->text, "%.*s", (int)strlen(value.choice->name) - 1,
                  value.choice->name);
        append_as_power(value.number, name);
    } else {
        pc_append_value(&self->named, parameter, name);
    }
    for (char *at = setting; *at != '\0' && *at != '@'; at++) {
        *at = (char)(below(self, 4) == 0 ? toupper(*at) : *at);
    }
    pc_append(name->text, sizeof name->text, below(self, 2) == 0 ? "," : " , ");
}

static void check_respelt(sample *self) {
    sometimes_take_a_file(self);
    const pc_grammar *grammar = self->named.grammar;
    pc_name name = {""};
    pc_append(name.text, sizeof name.text, "%s:", grammar->op);
    const size_t count = parameter_count(grammar);
    for (uint64_t left = (uint64_t)pc_ones((uint32_t)count); left != 0;) {
        const uint64_t next = below(self, count);
        if ((left >> next & 1) != 0) {
            append_setting(self, grammar->parameters[next], &name);
            left ^= UINT64_C(1) << next;
        }
    }
    HOLDS(self, means(name.text, &self->named));
}

Test(name, order_letter_case_defaults_and_powers_do_not_matter) {
    for_each_sample(SEEDS, MOST_N, check_respelt);
}

static void check_neighbours(sample *self) {
    pc_name name;
    pc_case_print(&self->named, &name);
    for (const pc_parameter *const *parameter = self->named.grammar->parameters; *parameter != NULL;
         parameter++) {
        const pc_case other = vary(self, *parameter);
        pc_name other_name;
        pc_case_print(&other, &other_name);
        HOLDS(self, (strcmp(name.text, other_name.text) == 0) == is_same_case(&self->named, &other));
    }
}

Test(name, cases_that_differ_in_one_value_differ_in_name) {
    for_each_sample(SEEDS / 3, MOST_N, check_neighbours);
}

static pc_set drawn;

static uint64_t hash_of(const pc_grammar *grammar, const pc_parameter *parameter, const pc_choice *choice) {
    return pc_hash_text(choice->name, pc_hash_text(parameter->name, pc_hash_text(grammar->op, 0)));
}

static void note_choices(sample *self) {
    const pc_grammar *grammar = self->named.grammar;
    for (const pc_parameter *const *parameter = grammar->parameters; *parameter != NULL; parameter++) {
        pc_set_add(&drawn, hash_of(grammar, *parameter, pc_case_get(&self->named, *parameter).choice));
    }
}

/* But for `out`, `inplace` and the structs, which some ops never take. */
Test(name, the_samples_have_every_value_of_every_parameter) {
    for_each_sample(SEEDS, MOST_N, note_choices);
    pc_name missing = {""};
    for (const pc_grammar *const *grammar = pc_grammars; *grammar != NULL; grammar++) {
        for (const pc_parameter *const *parameter = (*grammar)->parameters; *parameter != NULL; parameter++) {
            const bool restricted =
                strcmp((*parameter)->name, "out") == 0 || strcmp((*parameter)->name, "inplace") == 0;
            for (const pc_choice *choice = (*parameter)->choices; !restricted && choice->name != NULL;
                 choice++) {
                const bool refused =
                    strncmp(choice->name, "struct", 6) == 0 && !pc_op_of(*grammar)->takes_structs;
                if (!refused && pc_set_add(&drawn, hash_of(*grammar, *parameter, choice))) {
                    pc_append(missing.text, sizeof missing.text, "%s:%s=%s ", (*grammar)->op,
                              (*parameter)->name, choice->name);
                }
            }
        }
    }
    EXPECT_TEXT(missing.text, "");
    pc_set_free(&drawn);
}

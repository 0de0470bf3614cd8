/* Reading and printing a whole case name. */
#include "base/text.h"
#include "case/case.h"

#include <stdio.h>
#include <string.h>

bool pc_find_grammar(const pc_grammar *const *grammars, const char *op, const pc_grammar **found,
                     pc_error *error) {
    for (size_t i = 0; grammars[i] != NULL; i++) {
        if (strcasecmp(op, grammars[i]->op) == 0) {
            *found = grammars[i];
            return true;
        }
    }
    pc_suggestion suggestion = {.word = op};
    for (size_t i = 0; grammars[i] != NULL; i++) {
        pc_suggest(&suggestion, grammars[i]->op);
    }
    return PC_FAIL_UNKNOWN(error, "op", &suggestion);
}

bool pc_find_parameter(const pc_grammar *grammar, const char *name, const pc_parameter **found,
                       pc_error *error) {
    for (size_t i = 0; grammar->parameters[i] != NULL; i++) {
        if (strcasecmp(name, grammar->parameters[i]->name) == 0) {
            *found = grammar->parameters[i];
            return true;
        }
    }
    pc_suggestion suggestion = {.word = name};
    for (size_t i = 0; grammar->parameters[i] != NULL; i++) {
        pc_suggest(&suggestion, grammar->parameters[i]->name);
    }
    pc_set_unknown(error, "parameter", &suggestion);
    return PC_FAIL_IN(error, "%s", grammar->op);
}

void pc_case_init(pc_case *self, const pc_grammar *grammar) {
    *self = (pc_case){.grammar = grammar};
    for (size_t i = 0; grammar->parameters[i] != NULL; i++) {
        pc_case_put(self, grammar->parameters[i], pc_value_of(grammar->parameters[i]->choices));
    }
}

static uint64_t bit_of(const pc_parameter *parameter) {
    return UINT64_C(1) << (parameter->offset / sizeof(pc_value));
}

static bool read_setting(char *setting, pc_case *self, uint64_t *given, pc_error *error) {
    char *value = setting;
    const char *name = pc_trim(strsep(&value, "="));
    const pc_parameter *parameter = NULL;
    if (value == NULL) {
        return PC_FAIL(error, "expected name=value, not '%s'", name);
    }
    if (!pc_find_parameter(self->grammar, name, &parameter, error)) {
        return false;
    }
    if (*given & bit_of(parameter)) {
        return PC_FAIL(error, "%s is given twice", parameter->name);
    }
    *given |= bit_of(parameter);
    return pc_case_set(self, parameter, pc_trim(value), error);
}

/* A comma in a path belongs to it, unless what follows is empty or could be a setting. */
static char *cut_setting(char **rest) {
    char *setting = strsep(rest, ",");
    const char *value = setting + strcspn(setting, "=");
    const bool path = *value != '\0' && value[1 + strspn(value + 1, " ")] == '@';
    while (path && *rest != NULL && strcspn(*rest, ",") > strspn(*rest, " ") &&
           (*rest)[strcspn(*rest, ",=")] != '=') {
        strsep(rest, ",")[-1] = ',';
    }
    return pc_trim(setting);
}

static bool supply(const pc_parameter *parameter, bool may_open, pc_case *self, pc_error *error) {
    if (may_open && pc_has_file(self) && parameter->take_from_file != NULL) {
        return parameter->take_from_file(self, error);
    }
    return PC_FAIL(error, "%s is required, as in %s:%s=1000", parameter->name, self->grammar->op,
                   parameter->name);
}

static bool read_name(const pc_grammar *const *grammars, char *rest, const char *neighbour, pc_case *self,
                      pc_error *error) {
    const pc_grammar *grammar = NULL;
    if (!pc_find_grammar(grammars, pc_trim(strsep(&rest, ":")), &grammar, error)) {
        return false;
    }
    pc_case_init(self, grammar);
    uint64_t given = 0;
    while (rest != NULL) {
        char *setting = cut_setting(&rest);
        if (setting[0] != '\0' && !read_setting(setting, self, &given, error)) {
            return false;
        }
    }
    if (neighbour != NULL && !pc_case_anchor(self, neighbour, error)) {
        return false;
    }
    for (size_t i = 0; grammar->parameters[i] != NULL; i++) {
        const pc_parameter *parameter = grammar->parameters[i];
        if (parameter->required && !(given & bit_of(parameter)) &&
            !supply(parameter, neighbour != NULL, self, error)) {
            return false;
        }
    }
    return grammar->settle(self, error);
}

bool pc_case_parse(const pc_grammar *const *grammars, const char *name, pc_case *self, pc_error *error) {
    return pc_case_parse_in(grammars, name, "", self, error);
}

bool pc_case_parse_in(const pc_grammar *const *grammars, const char *name, const char *neighbour,
                      pc_case *self, pc_error *error) {
    pc_name copy;
    if (snprintf(copy.text, sizeof copy.text, "%s", name) >= PC_NAME_BYTES) {
        return PC_FAIL(error, "the case name '%.40s...' is longer than %d bytes", name, PC_NAME_BYTES - 1);
    }
    if (!read_name(grammars, copy.text, neighbour, self, error)) {
        return PC_FAIL_IN(error, "case '%s'", name);
    }
    return true;
}

void pc_case_print(const pc_case *self, pc_name *name) {
    snprintf(name->text, sizeof name->text, "%s", self->grammar->op);
    char separator = ':';
    for (size_t i = 0; self->grammar->parameters[i] != NULL; i++) {
        const pc_parameter *parameter = self->grammar->parameters[i];
        const pc_value value = pc_case_get(self, parameter);
        if (parameter->required || value.choice != parameter->choices ||
            value.number != value.choice->preset) {
            pc_append(name->text, sizeof name->text, "%c%s=", separator, parameter->name);
            pc_append_value(self, parameter, name);
            separator = ',';
        }
    }
}

/* Reading and printing one parameter's value. */
#include "base/text.h"
#include "case/case.h"
#include "case/path.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

pc_value pc_case_get(const pc_case *self, const pc_parameter *parameter) {
    return *(const pc_value *)((const char *)self + parameter->offset);
}

void pc_case_put(pc_case *self, const pc_parameter *parameter, pc_value value) {
    *(pc_value *)((char *)self + parameter->offset) = value;
}

size_t pc_every_count(const pc_parameter *parameter) {
    const pc_choice *choice = parameter->choices;
    while (choice->name != NULL && choice->form == PC_WORD && !choice->by_name_only) {
        choice++;
    }
    return (size_t)(choice - parameter->choices);
}

static bool read_number(const pc_choice *choice, const char *text, pc_number *number, pc_error *error) {
    if (!pc_parse_number(text, number)) {
        return PC_FAIL(
            error,
            "'%s' is not a whole number, such as 4097 or 2^31-1 (no separators; a range in a suite is 1..4)",
            text);
    }
    if (*number < choice->lowest || *number > choice->highest) {
        return PC_FAIL(error, "%s is outside the range %s to %s; the nearest valid value is %s", text,
                       pc_print_number(choice->lowest).text, pc_print_number(choice->highest).text,
                       pc_print_number(*number < choice->lowest ? choice->lowest : choice->highest).text);
    }
    return true;
}

static bool read_window(char *text, pc_value *value, pc_error *error) {
    char *dash = strchr(text, '-');
    if (dash == NULL) {
        return PC_FAIL(error, "'%s' is not a window LO-HI, such as 8-24", text);
    }
    *dash = '\0';
    pc_number upper = 0;
    if (!read_number(value->choice, text, &value->number, error) ||
        !read_number(value->choice, dash + 1, &upper, error)) {
        return false;
    }
    value->upper = (uint32_t)upper;
    if (value->number > upper) {
        return PC_FAIL(error, "the window %s-%s runs backwards; did you mean %s-%s?", text, dash + 1,
                       dash + 1, text);
    }
    return true;
}

static bool read_lengths(char *text, pc_value *value, pc_case *self, pc_error *error) {
    bool all_empty = true;
    value->number = 0;
    while (text != NULL) {
        pc_number length = 0;
        if (value->number == PC_MOST_LENGTHS) {
            return PC_FAIL(error, "at most %d lengths can be listed", PC_MOST_LENGTHS);
        }
        if (!read_number(value->choice, strsep(&text, "+"), &length, error)) {
            return false;
        }
        self->lengths[value->number++] = (uint32_t)length;
        all_empty &= length == 0;
    }
    if (all_empty) {
        return PC_FAIL(error, "at least one length must be above 0");
    }
    return true;
}

/* The length of "rows-" in "rows-N". */
static size_t stem_length(const pc_choice *choice) {
    return strlen(choice->name) - 1;
}

static bool has_form(const pc_parameter *parameter, const pc_choice *choice, const char *text) {
    switch (choice->form) {
    case PC_WORD:
        return strcasecmp(text, choice->name) == 0;
    case PC_SUFFIXED:
        return strncasecmp(text, choice->name, stem_length(choice)) == 0;
    default:
        return choice == parameter->choices || isdigit((unsigned char)text[0]) || text[0] == '-';
    }
}

static bool read_value(char *text, pc_value *value, pc_case *self, pc_error *error) {
    const pc_choice *choice = value->choice;
    switch (choice->form) {
    case PC_SUFFIXED:
        return read_number(choice, text + stem_length(choice), &value->number, error);
    case PC_NUMBER:
        return read_number(choice, text, &value->number, error);
    case PC_WINDOW:
        return read_window(text, value, error);
    case PC_LENGTHS:
        return read_lengths(text, value, self, error);
    default:
        return true;
    }
}

bool pc_case_set(pc_case *self, const pc_parameter *parameter, const char *text, pc_error *error) {
    pc_name copy;
    if (snprintf(copy.text, sizeof copy.text, "%s", text) >= PC_NAME_BYTES) {
        return PC_FAIL(error, "the value of %s is longer than %d bytes", parameter->name, PC_NAME_BYTES - 1);
    }
    if (parameter->takes_file && text[0] == '@') {
        if (!pc_read_path(self, pc_trim(copy.text + 1), error)) {
            return PC_FAIL_IN(error, "%s", parameter->name);
        }
        return true;
    }
    for (const pc_choice *choice = parameter->choices; choice->name != NULL; choice++) {
        if (has_form(parameter, choice, text)) {
            pc_value value = pc_value_of(choice);
            if (!read_value(copy.text, &value, self, error)) {
                return PC_FAIL_IN(error, "%s", parameter->name);
            }
            pc_case_put(self, parameter, value);
            return true;
        }
    }
    pc_suggestion suggestion = {.word = text};
    for (const pc_choice *choice = parameter->choices; choice->name != NULL; choice++) {
        pc_suggest(&suggestion, choice->name);
    }
    pc_set_unknown(error, "value", &suggestion);
    if (parameter->takes_file && strpbrk(text, "./") != NULL) {
        pc_set_error(error, "unknown value '%s'; a file is written @%s", text, text);
    }
    return PC_FAIL_IN(error, "%s", parameter->name);
}

void pc_append_value(const pc_case *self, const pc_parameter *parameter, pc_name *name) {
    const pc_value value = pc_case_get(self, parameter);
    const pc_choice *choice = value.choice;
    switch (choice->form) {
    case PC_WORD:
        pc_append(name->text, sizeof name->text, "%s", choice->name);
        break;
    case PC_SUFFIXED:
        pc_append(name->text, sizeof name->text, "%.*s%s", (int)stem_length(choice), choice->name,
                  pc_print_number(value.number).text);
        break;
    case PC_NUMBER:
        pc_append(name->text, sizeof name->text, "%s", pc_print_number(value.number).text);
        break;
    case PC_WINDOW:
        pc_append(name->text, sizeof name->text, "%s-%" PRIu32, pc_print_number(value.number).text,
                  value.upper);
        break;
    case PC_LENGTHS:
        for (uint32_t i = 0; i < value.number; i++) {
            pc_append(name->text, sizeof name->text, "%s%" PRIu32, i == 0 ? "" : "+", self->lengths[i]);
        }
        break;
    case PC_PATH:
        pc_append_path(self->path, name);
        break;
    }
}

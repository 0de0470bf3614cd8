#include "base/redact.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define LETTERS LOWER_CASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"
#define SPACES " \t\n"

/* Alone, anything shorter is more likely a word or a number of the message than a secret. */
enum {
    SHORTEST_ARGUMENT = 4,
    SHORTEST_VALUE = 6,
    SHORTEST_PLAIN = 9 /* for digits, and for a value in lower case */
};

char *pc_redact_word(const char *text, const char *word, const char *replacement) {
    char *result = NULL;
    size_t bytes = 0;
    FILE *stream = open_memstream(&result, &bytes);
    const char *copied = text;
    for (const char *at = text; *at != '\0';) {
        const size_t length = pc_spelt_length(at, word);
        const bool alone =
            (at == text || !isalnum((unsigned char)at[-1])) && !isalnum((unsigned char)at[length]);
        if (length > 0 && (alone || length >= SHORTEST_PLAIN)) {
            fprintf(stream, "%.*s%s", (int)(at - copied), copied, replacement);
            copied = at += length;
        } else {
            at++;
        }
    }
    fputs(copied, stream);
    fclose(stream);
    return result;
}

static void replace(char **text, const char *secret, const char *replacement) {
    if (strstr(*text, secret) != NULL) {
        char *replaced = pc_redact_word(*text, secret, replacement);
        free(*text);
        *text = replaced;
    }
}

static bool stands_out(const char *secret, size_t shortest) {
    const size_t length = strlen(secret);
    return length >= (strspn(secret, DIGITS) == length ? SHORTEST_PLAIN : shortest);
}

/* 0 if the first word is more than a name, such as KEY=value. */
static size_t tool_length(const char *wrap) {
    const size_t length = strspn(wrap, LETTERS DIGITS "_-+./~");
    return strchr(SPACES, wrap[length]) != NULL ? length : 0;
}

static void replace_arguments(char **text, const char *wrap) {
    if (wrap == NULL) {
        return;
    }
    wrap += strspn(wrap, SPACES);
    wrap += tool_length(wrap);
    /* The arguments together, then what is in quotes, then words, and last the parts of KEY=value. */
    static const char *const separators[] = {"", "\"'", SPACES "\"'\\;", SPACES "\"'\\;=:,@()"};
    for (size_t i = 0; i < PC_COUNT(separators); i++) {
        char *copy = pc_format("%s", wrap + strspn(wrap, SPACES));
        char *rest = NULL;
        for (const char *piece = strtok_r(copy, separators[i], &rest); piece != NULL;
             piece = strtok_r(NULL, separators[i], &rest)) {
            if (stands_out(piece, SHORTEST_ARGUMENT)) {
                replace(text, piece, PC_REDACTED);
            }
        }
        free(copy);
    }
}

static int longest_value_first(const void *left, const void *right) {
    const size_t a = strlen(strchrnul(*(char *const *)left, '='));
    const size_t b = strlen(strchrnul(*(char *const *)right, '='));
    return (a < b) - (a > b);
}

/* A short value could as well be an ordinary word of the text, unless its variable's name says otherwise. */
static bool names_a_secret(const char *name) {
    static const char *const words[] = {"token", "secret", "pass", "key", "auth", "credential", "private"};
    for (size_t i = 0; i < PC_COUNT(words); i++) {
        if (strcasestr(name, words[i]) != NULL) {
            return true;
        }
    }
    return false;
}

/* One value may hold another, and would no longer be found once that was replaced. */
static void replace_variables(char **text) {
    char **found = NULL;
    size_t count = 0;
    for (char **entry = environ; *entry != NULL; entry++) {
        const char *sign = strchr(*entry, '=');
        const bool own = strncmp(*entry, PC_WRAP_VARIABLE "=", sizeof PC_WRAP_VARIABLE) == 0;
        if (!own && sign != NULL && sign[1] != '\0' && strstr(*text, sign + 1) != NULL) {
            *PC_PUSH(found, count) = *entry;
        }
    }
    if (count > 0) {
        qsort(found, count, sizeof *found, longest_value_first);
    }
    for (size_t i = 0; i < count; i++) {
        const char *value = strchr(found[i], '=') + 1;
        char *name = pc_format("$%.*s", (int)(value - found[i] - 1), found[i]);
        char *setting = pc_format("%s=" PC_REDACTED, name + 1);
        replace(text, found[i], setting);
        const size_t shortest = value[strspn(value, LOWER_CASE)] == '\0' ? SHORTEST_PLAIN : SHORTEST_VALUE;
        if (stands_out(value, shortest) || (names_a_secret(name) && strlen(value) >= SHORTEST_ARGUMENT)) {
            replace(text, value, name);
        }
        free(setting);
        free(name);
    }
    free(found);
}

char *pc_redact_output(const char *text, const char *wrap) {
    char *partly = pc_format("%s", text);
    replace_arguments(&partly, wrap);
    replace_arguments(&partly, getenv(PC_WRAP_VARIABLE));
    replace_variables(&partly);
    char *result = pc_redact_homes(partly, NULL);
    free(partly);
    return result;
}

char *pc_redact_detail(const char *check, const char *detail, const char *wrap) {
    /* A result with no check is a skip, whose reason is the subject's text. */
    const bool quotes = check[0] == '\0' || strcmp(check, "error") == 0 || strstr(detail, "error") != NULL ||
                        strstr(detail, "wrapper") != NULL;
    return quotes ? pc_redact_output(detail, wrap) : pc_redact_homes(detail, NULL);
}

char *pc_redact_wrap(const char *wrap) {
    wrap += strspn(wrap, SPACES);
    const size_t length = tool_length(wrap);
    const bool alone = wrap[length + strspn(wrap + length, SPACES)] == '\0';
    return pc_format("%.*s%s", (int)length, wrap, alone ? "" : length > 0 ? " " PC_REDACTED : PC_REDACTED);
}

bool pc_is_redacted_wrap(const char *wrap) {
    return strcmp(wrap, PC_REDACTED) == 0 || strcmp(wrap + tool_length(wrap), " " PC_REDACTED) == 0;
}

static const char *word_at(const json_t *words, size_t index) {
    const char *word = json_string_value(json_array_get(words, index));
    return word != NULL ? word : "";
}

/* getopt_long takes any start of an option's name, and no option's value starts with "--". */
static bool is_wrap_option(const char *word) {
    const size_t length = strcspn(word, "=");
    return length > strlen("--") && strncmp(word, "--wrap", length) == 0;
}

/* The part of a word that is the value of --wrap, or NULL. */
static const char *wrap_at(const json_t *words, size_t index) {
    const char *word = word_at(words, index);
    if (is_wrap_option(word) && strchr(word, '=') != NULL) {
        return strchr(word, '=') + 1;
    }
    const char *before = index > 0 ? word_at(words, index - 1) : "";
    return is_wrap_option(before) && strchr(before, '=') == NULL ? word : NULL;
}

const char *pc_wrap_among(const json_t *words) {
    for (size_t i = 0; i < json_array_size(words); i++) {
        if (wrap_at(words, i) != NULL) {
            return wrap_at(words, i);
        }
    }
    return NULL;
}

static void set_text(json_t *string, char *text) {
    json_string_set_nocheck(string, text);
    free(text);
}

/* The terminal's commands are made from `rerun_options`, and must find a folder in another user's home.
 * `merge` looks the named `cases` up in results.jsonl. */
static void redact_member(json_t *value, const char *key, const char *wrap) {
    if (json_is_string(value) && strcmp(key, "cases") != 0) {
        const bool said = strcmp(key, "problems") == 0 || strcmp(key, "obstacles") == 0;
        const char *text = json_string_value(value);
        set_text(value, said                                ? pc_redact_output(text, wrap)
                        : strcmp(key, "rerun_options") == 0 ? pc_redact_own_home(text)
                                                            : pc_redact_homes(text, NULL));
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        const char *arguments = wrap_at(value, i);
        if (arguments != NULL) {
            char *tool = pc_redact_wrap(arguments);
            const char *word = word_at(value, i);
            set_text(json_array_get(value, i), pc_format("%.*s%s", (int)(arguments - word), word, tool));
            free(tool);
        }
        redact_member(json_array_get(value, i), key, wrap);
    }
    for (void *at = json_object_iter(value); at != NULL; at = json_object_iter_next(value, at)) {
        redact_member(json_object_iter_value(at), json_object_iter_key(at), wrap);
    }
}

json_t *pc_redact_record(const json_t *record) {
    json_t *copy = json_deep_copy(record);
    redact_member(copy, "", pc_wrap_among(json_object_get(record, "rerun_options")));
    return copy;
}

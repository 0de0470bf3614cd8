#include "base/text.h"

#include "base/memory.h"

#include <ctype.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static bool is_printable_line(const char *text) {
    char *printable = pc_format("%s", text);
    pc_make_printable(printable);
    const bool same = strcmp(printable, text) == 0;
    free(printable);
    return same && strchr(text, '\n') == NULL;
}

void pc_append_shell_word(char *buffer, size_t size, const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./@";
    if (word[0] != '\0' && word[strspn(word, plain)] == '\0') {
        pc_append(buffer, size, " %s", word);
        return;
    }
    /* dash has no $'...'. */
    if (!is_printable_line(word)) {
        pc_append(buffer, size, " \"$(printf -- '");
        for (const char *at = word; *at != '\0'; at++) {
            pc_append(buffer, size, strchr(plain, *at) != NULL ? "%c" : "\\%03o", (unsigned char)*at);
        }
        pc_append(buffer, size, "')\"");
        return;
    }
    pc_append(buffer, size, " '");
    for (const char *at = word; *at != '\0'; at++) {
        pc_append(buffer, size, "%.*s", *at == '\'' ? 4 : 1, *at == '\'' ? "'\\''" : at);
    }
    pc_append(buffer, size, "'");
}

size_t pc_spelt_length(const char *text, const char *word) {
    const char *at = text;
    for (; *word != '\0'; word++) {
        char escape[4] = "";
        if (*at == '%') {
            snprintf(escape, sizeof escape, "%%%02X", (unsigned char)*word);
        }
        if (*at == '%' && strncasecmp(at, escape, 3) == 0) {
            at += 3;
        } else if (*at++ != *word) {
            return 0;
        }
    }
    return (size_t)(at - text);
}

char *pc_trim(char *text) {
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1])) {
        text[--length] = '\0';
    }
    return text + strspn(text, " \t\r\n");
}

/* The bytes of the UTF-8 character at the start of the text if it is no text, and else 0. */
static size_t control_length(const char *text) {
    static const struct {
        const char *first;
        const char *last;
    } ranges[] = {
        {"\xc2\x80", "\xc2\x9f"},         /* C1 controls */
        {"\xd8\x9c", "\xd8\x9c"},         /* the Arabic letter mark */
        {"\xe2\x80\x8e", "\xe2\x80\x8f"}, /* marks of direction */
        {"\xe2\x80\xa8", "\xe2\x80\xae"}, /* line and paragraph separators, embeddings and overrides */
        {"\xe2\x81\xa6", "\xe2\x81\xa9"}, /* isolates */
        {"\xef\xbf\xbe", "\xef\xbf\xbf"}, /* which XML forbids */
    };
    if ((unsigned char)text[0] < 0x80) {
        return iscntrl(text[0]) && text[0] != '\n';
    }
    for (size_t i = 0; i < PC_COUNT(ranges); i++) {
        const size_t length = strlen(ranges[i].first);
        if (strncmp(text, ranges[i].first, length) >= 0 && strncmp(text, ranges[i].last, length) <= 0) {
            return length;
        }
    }
    return 0;
}

void pc_make_printable(char *text) {
    json_t *as_json = json_string(text);
    const bool unicode = as_json != NULL;
    json_decref(as_json);
    for (char *at = text; *at != '\0'; at++) {
        memset(at, '?', !unicode && (unsigned char)*at >= 0x80 ? 1 : control_length(at));
    }
}

const char *pc_lookalike_in(const char *text, size_t bytes) {
    static const struct {
        const char *name;
        const char *forms[5];
    } kinds[] = {
        {"a no-break space", {"\u00a0", "\u2007", "\u202f"}},
        {"a typographic space", {"\u2002", "\u2003", "\u2009", "\u3000"}},
        {"an invisible character", {"\u00ad", "\u200b", "\u2060", "\ufeff"}},
        {"a curly quote", {"\u2018", "\u2019", "\u201c", "\u201d"}},
        {"a typographic dash", {"\u2011", "\u2013", "\u2014", "\u2212"}},
        {"an ellipsis character", {"\u2026"}},
        {"full-width punctuation", {"\uff0c", "\uff1a"}},
    };
    for (size_t kind = 0; kind < PC_COUNT(kinds); kind++) {
        for (const char *const *form = kinds[kind].forms; *form != NULL; form++) {
            if (memmem(text, bytes, *form, strlen(*form)) != NULL) {
                return kinds[kind].name;
            }
        }
    }
    return NULL;
}

uint64_t pc_hash_text(const char *text, uint64_t seed) {
    return XXH64(text, strlen(text), seed);
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t edit_distance(const char *word, const char *choice) {
    size_t row[128];
    const size_t length = strnlen(choice, 127);
    for (size_t j = 0; j <= length; j++) {
        row[j] = j;
    }
    for (const char *at = word; *at != '\0'; at++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t replaced = diagonal + (tolower((unsigned char)*at) != choice[j - 1]);
            diagonal = row[j];
            row[j] = smaller(replaced, smaller(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

void pc_suggest(pc_suggestion *suggestion, const char *choice) {
    /* A word that is the start of a choice is nearer to it than to any short choice. */
    const size_t length = strlen(suggestion->word);
    const bool begun = length >= 3 && strncasecmp(suggestion->word, choice, length) == 0;
    const size_t distance = begun ? 1 : edit_distance(suggestion->word, choice);
    const bool first = suggestion->choices[0] == '\0';
    if (first || distance < suggestion->distance) {
        suggestion->distance = distance;
        snprintf(suggestion->nearest, sizeof suggestion->nearest, "%s", choice);
    }
    pc_append(suggestion->choices, sizeof suggestion->choices, "%s%s", first ? "" : ", ", choice);
}

void pc_set_unknown(pc_error *error, const char *what, const pc_suggestion *suggestion) {
    if (suggestion->choices[0] == '\0') {
        pc_set_error(error, "unknown %s '%.200s'; there are none", what, suggestion->word);
        return;
    }
    const bool cut = strlen(suggestion->choices) + 1 == sizeof suggestion->choices;
    /* A choice that shares little with the word is no likely slip, and to offer it would mislead. */
    char guess[sizeof suggestion->nearest + 32] = ".";
    if (suggestion->distance <= 2 || suggestion->distance <= strlen(suggestion->word) / 2) {
        snprintf(guess, sizeof guess, "; did you mean '%s'?", suggestion->nearest);
    }
    pc_set_error(error, "unknown %s '%.200s'%s The choices are: %s%s", what, suggestion->word, guess,
                 suggestion->choices, cut ? "..." : "");
}

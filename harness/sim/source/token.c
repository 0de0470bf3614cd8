#include "sim/source/token.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* A build of modules alone has none of the harness's libraries, so this folder does without base/. */
static void *need(void *memory) {
    if (memory == NULL) {
        fputs("sim-translate ran out of memory\n", stderr);
        _Exit(1);
    }
    return memory;
}

char *pc_new_text(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return need(length < 0 ? NULL : text);
}

static bool is_word_character(char character) {
    return isalnum((unsigned char)character) || character == '_' || character == '$' ||
           (unsigned char)character > 127;
}

/* The preprocessor leaves a `#` only at the start of a line marker or a pragma. */
static const char *skip_space(const char *at) {
    for (at += strspn(at, " \t\r\n\f\v"); *at == '#'; at += strspn(at, " \t\r\n\f\v")) {
        at += strcspn(at, "\n");
    }
    return at;
}

static const char *skip_quoted(const char *at) {
    const char quote = *at++;
    while (*at != quote && *at != '\n' && *at != '\0') {
        at += at[0] == '\\' && at[1] != '\0' ? 2 : 1;
    }
    return at + (*at == quote);
}

static const char *skip_raw_string(const char *quote) {
    char *closing = pc_new_text(")%.*s\"", (int)strcspn(quote + 1, "("), quote + 1);
    const char *found = strstr(quote, closing);
    const char *end = found != NULL ? found + strlen(closing) : quote + strlen(quote);
    free(closing);
    return end;
}

static const char *skip_token(const char *start) {
    const char *at = start;
    const bool number = isdigit((unsigned char)*start);
    while (is_word_character(*at) || (number && (*at == '.' || *at == '\''))) {
        at++;
    }
    if (at > start) {
        return at[-1] == 'R' && *at == '"' && at - start <= 3 ? skip_raw_string(at) : at;
    }
    if (*at == '"' || *at == '\'') {
        return skip_quoted(at);
    }
    return at + (strncmp(at, "::", 2) == 0 || strncmp(at, "->", 2) == 0 ? 2 : *at != '\0');
}

pc_tokens pc_split_tokens(const char *text) {
    size_t capacity = 1;
    size_t count = 1;
    pc_token *tokens = need(malloc(sizeof *tokens));
    tokens[0] = (pc_token){.space = text, .text = text};
    for (size_t length = 1; length > 0;) {
        const char *start = skip_space(text);
        length = (size_t)(skip_token(start) - start);
        if (count == capacity) {
            capacity *= 2;
            tokens = need(reallocarray(tokens, capacity, sizeof *tokens));
        }
        tokens[count++] = (pc_token){.space = text, .text = start, .length = length};
        text = start + length;
    }
    return (pc_tokens){tokens, tokens + count - 1};
}

void pc_write_tokens(pc_tokens tokens, FILE *stream) {
    for (const pc_token *token = tokens.first; token <= tokens.last; token++) {
        fwrite(token->space, 1, (size_t)(token->text - token->space), stream);
        fputs(token->before != NULL && !token->dropped ? token->before : "", stream);
        fwrite(token->text, 1, token->dropped ? 0 : token->length, stream);
        fputs(token->after != NULL ? token->after : "", stream);
    }
}

void pc_free_tokens(pc_tokens tokens) {
    for (pc_token *token = tokens.first; token <= tokens.last; token++) {
        free(token->before);
        free(token->after);
    }
    free(tokens.first);
}

bool pc_token_is(const pc_token *token, const char *text) {
    return token->length == strlen(text) && memcmp(token->text, text, token->length) == 0;
}

bool pc_token_is_one_of(const pc_token *token, const char *characters) {
    return token->length == 1 && strchr(characters, *token->text) != NULL;
}

bool pc_token_is_word(const pc_token *token) {
    return token->length > 0 && is_word_character(token->text[0]);
}

bool pc_token_is_joined(const pc_token *token) {
    return token->length > 0 && token[1].text == token->text + token->length;
}

static int opens(const pc_token *token) {
    return token->length != 1 ? 0
                              : (strchr("([{", *token->text) != NULL) - (strchr(")]}", *token->text) != NULL);
}

pc_token *pc_token_partner(pc_token *token) {
    const int step = opens(token);
    for (int depth = step; depth != 0 && token->length > 0; depth += opens(token)) {
        token += step;
    }
    return token;
}

static void join(char **slot, const char *left, const char *right) {
    char *joined = pc_new_text("%s%s", left != NULL ? left : "", right != NULL ? right : "");
    free(*slot);
    *slot = joined;
}

void pc_drop_tokens(pc_token *first, const pc_token *last) {
    for (; first <= last; first++) {
        first->dropped = true;
    }
}

void pc_put_before(pc_token *token, const char *text) {
    join(&token->before, text, token->before);
}

void pc_put_after(pc_token *token, const char *text) {
    join(&token->after, token->after, text);
}

/* Preprocessed C++ as tokens, which can be edited and written out again with every line in its place. */
#ifndef PRIMCHECK_SIM_SOURCE_TOKEN_H
#define PRIMCHECK_SIM_SOURCE_TOKEN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Punctuation comes one character at a time, but for `::` and `->`. */
typedef struct pc_token {
    const char *space; /* white space, line markers and pragmas, up to `text` */
    const char *text;
    size_t length;
    bool dropped; /* and with it, `before` */
    char *before; /* what edits have added */
    char *after;
} pc_token;

/* The first and the last token are empty, so every other has two neighbours. */
typedef struct pc_tokens {
    pc_token *first;
    pc_token *last;
} pc_tokens;

/* The tokens point into `text`. */
pc_tokens pc_split_tokens(const char *text);
void pc_write_tokens(pc_tokens tokens, FILE *stream);
void pc_free_tokens(pc_tokens tokens);

bool pc_token_is(const pc_token *token, const char *text);
bool pc_token_is_one_of(const pc_token *token, const char *characters);
bool pc_token_is_word(const pc_token *token);

/* Whether nothing lies between the token and the next, as between the two halves of `<<`. */
bool pc_token_is_joined(const pc_token *token);

/* For any of `([{}])`, returns the matching bracket, or the empty token at that end if there is none. For any
 * other token, returns that token.
 */
pc_token *pc_token_partner(pc_token *token);

void pc_drop_tokens(pc_token *first, const pc_token *last);

/* These add text beside a token. A later addition lies further from it. */
void pc_put_before(pc_token *token, const char *text);
void pc_put_after(pc_token *token, const char *text);

/* Formats a text, which the caller must free. */
__attribute__((format(printf, 1, 2))) char *pc_new_text(const char *format, ...);

#endif

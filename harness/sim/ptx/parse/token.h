/* Splits PTX into tokens. A dot starts a token, so an opcode's modifiers come one at a time. */
#ifndef PRIMCHECK_SIM_PTX_PARSE_TOKEN_H
#define PRIMCHECK_SIM_PTX_PARSE_TOKEN_H

#include "sim/detect/describe.h"

#include <string.h>

typedef enum pc_ptx_token_kind {
    PC_PTX_END,
    PC_PTX_NAME,
    PC_PTX_DOTTED, /* a directive or a modifier, with its dot */
    PC_PTX_NUMBER,
    PC_PTX_STRING, /* with its quotes */
    PC_PTX_MARK,
} pc_ptx_token_kind;

typedef struct pc_ptx_token {
    const char *text;
    uint32_t length;
    pc_ptx_token_kind kind;
} pc_ptx_token;

typedef struct pc_ptx_reader {
    pc_ptx_token token;
    bool failed; /* something was expected, and was not there */
} pc_ptx_reader;

/* The text ends in a zero byte. */
pc_ptx_reader pc_ptx_read_from(const char *text);

/* Returns the current token, and moves to the next. */
pc_ptx_token pc_ptx_advance(pc_ptx_reader *reader);

/* The same, but it fails and stays unless the token is of that kind. */
pc_ptx_token pc_ptx_expect_kind(pc_ptx_reader *reader, pc_ptx_token_kind kind);
void pc_ptx_expect(pc_ptx_reader *reader, const char *text);

/* Moves from an opening brace to the token after the one that closes it. It is much faster than tokens. */
void pc_ptx_skip_braces(pc_ptx_reader *reader);

/* Moves past the next semicolon. */
void pc_ptx_skip_statement(pc_ptx_reader *reader);

/* Gives the start of a statement on one line, for a message. */
pc_sim_text pc_ptx_statement_text(const char *statement);

int pc_ptx_compare_tokens(pc_ptx_token a, pc_ptx_token b);

static inline pc_ptx_token pc_ptx_name(const char *text) {
    return (pc_ptx_token){text, (uint32_t)strlen(text), PC_PTX_NAME};
}

static inline bool pc_ptx_is(pc_ptx_token token, const char *text) {
    return token.length == strlen(text) && memcmp(token.text, text, token.length) == 0;
}

/* Moves on, and returns true, if the current token is `text`. */
static inline bool pc_ptx_accept(pc_ptx_reader *reader, const char *text) {
    const bool there = pc_ptx_is(reader->token, text);
    if (there) {
        pc_ptx_advance(reader);
    }
    return there;
}

#endif

/* Helpers for strings: quoting for a shell, making text safe to show, and suggesting the word that
 * a user probably meant. */
#ifndef PC_BASE_TEXT_H
#define PC_BASE_TEXT_H

#include "base/append.h"
#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* Appends a space and a word, quoted if a shell would not read it as it stands. The result is printable,
 * and on one line. */
void pc_append_shell_word(char *buffer, size_t size, const char *word);

/* How many bytes at the start of the text spell the word, with or without %XX escapes; 0 if they do not. */
size_t pc_spelt_length(const char *text, const char *word);

/* Cuts white space off both ends, in place. */
char *pc_trim(char *text);

/* Replaces with '?' each byte of what JSON, XML or a terminal would not show as text: control characters,
 * those that reorder a line, and all but ASCII in text that is not UTF-8. Line breaks stay. */
void pc_make_printable(char *text);

/* Names a character in the UTF-8 text that word processors and web pages put for a plain one. NULL if it has
 * none. */
const char *pc_lookalike_in(const char *text, size_t bytes);

uint64_t pc_hash_text(const char *text, uint64_t seed);

/* Collects the valid choices, to answer a word that is none of them. */
typedef struct pc_suggestion {
    const char *word;
    char nearest[128];
    size_t distance;
    char choices[768];
} pc_suggestion;

void pc_suggest(pc_suggestion *suggestion, const char *choice);

/* Sets "unknown WHAT 'word'", with the choices, and "did you mean ..." if one is near. */
void pc_set_unknown(pc_error *error, const char *what, const pc_suggestion *suggestion);
#define PC_FAIL_UNKNOWN(...) (pc_set_unknown(__VA_ARGS__), false)

#endif

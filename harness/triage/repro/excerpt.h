/* A reproducer makes its input with the headers of input/ themselves, so that the two cannot drift apart. */
#ifndef PC_TRIAGE_REPRO_EXCERPT_H
#define PC_TRIAGE_REPRO_EXCERPT_H

#include <stdint.h>

/* The definitions that `user` needs, in order, without the `case` labels that it does not name. The caller
 * frees the text. */
char *pc_excerpt(const char *user);

typedef struct pc_identifier {
    char text[64];
} pc_identifier;

/* The name of a value of one of those headers' enums, such as pc_pattern_kind. */
pc_identifier pc_enumerator(const char *type, uint32_t value);

#endif

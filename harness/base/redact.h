/* Takes what is private out of text that may be sent to others: home folders, the arguments of --wrap, and
 * the values of environment variables. Each function that returns text gives a new string. */
#ifndef PC_BASE_REDACT_H
#define PC_BASE_REDACT_H

#include <jansson.h>
#include <stdbool.h>

/* Stands for what was left out. */
#define PC_REDACTED "..."

/* Holds the whole --wrap of this process, and so gives back the arguments that a report left out. */
#define PC_WRAP_VARIABLE "PRIMCHECK_WRAP"

/* Every home folder becomes "~". A path in another user's home stays usable if `folder` lies there too, by
 * starting from `folder`. That is an absolute path, or NULL for the current folder. */
char *pc_redact_homes(const char *text, const char *folder);

/* Only $HOME does, which loses nothing. */
char *pc_redact_own_home(const char *text);

/* For what a tool or a subject said, which may repeat its arguments or its environment. `wrap` is the --wrap
 * of a stored run, or NULL. That of this process is always taken out, and so are home folders. */
char *pc_redact_output(const char *text, const char *wrap);

/* The same for a result's detail that is a skip's reason, or quotes an error or a wrapper. Any other is
 * primcheck's own text, and loses only home folders. */
char *pc_redact_detail(const char *check, const char *detail, const char *wrap);

/* Replaces a name or a path wherever it is not part of a longer word, also as a case's name escapes it. */
char *pc_redact_word(const char *text, const char *word, const char *replacement);

/* The tool's name, with PC_REDACTED for its arguments if it has any. */
char *pc_redact_wrap(const char *wrap);
bool pc_is_redacted_wrap(const char *wrap);

/* The value of --wrap among a command's words, however it is spelt. NULL if there is none. */
const char *pc_wrap_among(const json_t *words);

/* A new copy of run.json or qualification.json that is fit to be stored. */
json_t *pc_redact_record(const json_t *record);

#endif

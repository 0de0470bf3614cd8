/* The templates of kernels/vendor/repro/. docs/development.md has their language. */
#ifndef PC_TRIAGE_REPRO_TEMPLATE_H
#define PC_TRIAGE_REPRO_TEMPLATE_H

#include "base/error.h"

#include <jansson.h>

typedef struct pc_template {
    const char *name; /* cub/select for a template, and bits.h for a header of input/ */
    const char *text;
} pc_template;

/* The build embeds them. Ends with a NULL name. */
extern const pc_template pc_templates[];

/* NULL if there is none, in both. The second gives the name of the template that holds a subject's call. */
const char *pc_template_text(const char *name);
const char *pc_template_for(const char *subject);

typedef struct pc_truth {
    const char *name;
    bool holds;
} pc_truth;

/* The text must be UTF-8. */
PC_PRINTF(3) void pc_set_fact(json_t *facts, const char *name, const char *format, ...);
void pc_set_truths(json_t *facts, const pc_truth *truths, size_t count);

/* The members of `facts` are strings and booleans, and `arrays` is a list of more of them. They go into the
 * text as they stand, and are never read as template themselves. The caller frees the text; NULL on error. */
char *pc_expand(const char *text, json_t *facts, pc_error *error);

#endif

/* Describes a case to the reproducers' templates, as named texts and truths that they call facts. */
#ifndef PC_TRIAGE_REPRO_FACTS_H
#define PC_TRIAGE_REPRO_FACTS_H

#include "triage/repro/repro.h"
#include "triage/repro/template.h"

/* A new object, with the call, its contract, and `arrays` in the shape's order. */
json_t *pc_call_facts(const pc_repro *repro, const pc_shape *shape);

/* Adds the code that makes the inputs: `makers`, and the `excerpt` that they need. An array whose `form`
 * is then `npy` needs its file beside the program. */
bool pc_add_input_facts(json_t *facts, const pc_shape *shape, pc_error *error);

#endif

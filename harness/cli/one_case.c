#include "cli/one_case.h"

#include "base/json.h"
#include "base/text.h"
#include "cli/invocation.h"

#include <inttypes.h>
#include <string.h>

bool pc_check_one_case(const char *verb, const pc_options *options, pc_error *error) {
    return (options->given[PC_OPTION_SUBJECT].count == 1 && options->given[PC_OPTION_CASE].count == 1) ||
           PC_FAIL(error, "%s needs one --subject and one --case, as the last line of a failure has them",
                   verb);
}

bool pc_check_one_subject(const char *verb, const pc_plan *plan, const char *name, pc_error *error) {
    for (size_t i = 0; i < json_array_size(plan->subjects); i++) {
        const char *other = pc_json_text(json_array_get(plan->subjects, i), "name");
        if (strcmp(name, other) != 0) {
            return PC_FAIL(error, "%s takes one subject, and --subject matches both %s and %s", verb, name,
                           other);
        }
    }
    return true;
}

const char *pc_first_subject(const pc_plan *plan) {
    return pc_json_text(json_array_get(plan->subjects, 0), "name");
}

void pc_append_command(char *text, size_t size, const char *verb, const pc_options *options,
                       const pc_plan *plan, const pc_failure *seen) {
    pc_append_shell_word(text, size, options->argv[0]);
    pc_append(text, size, " %s --backend %s", verb, plan->inventory->backend);
    const bool one_device =
        pc_is_failure(seen->outcome.status) || (seen->outcome.reached && json_array_size(plan->devices) == 1);
    if (one_device && json_array_size(plan->inventory->devices) > 1) {
        pc_append(text, size, " --device %" PRIu32, seen->outcome.device);
    }
    if (seen->repeats > 1) {
        pc_append(text, size, " --repeat %" PRIu32, seen->repeats);
    }
    json_t *carried = pc_carried_options(options);
    for (size_t i = 0; i < json_array_size(carried); i++) {
        pc_append_shell_word(text, size, json_string_value(json_array_get(carried, i)));
    }
    json_decref(carried);
    pc_name name;
    pc_case_print(&seen->named, &name);
    pc_append(text, size, " --subject");
    pc_append_shell_word(text, size, pc_first_subject(plan));
    pc_append(text, size, " --case");
    pc_append_shell_word(text, size, name.text);
}

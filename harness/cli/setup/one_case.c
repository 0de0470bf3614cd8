#include "cli/setup/one_case.h"

#include "cli/setup/invocation.h"

#include <string.h>

bool pc_check_one_case(const char *verb, const pc_options *options, pc_error *error) {
    if (options->given[PC_OPTION_SUBJECT].count != 1 || options->given[PC_OPTION_CASE].count != 1) {
        return PC_FAIL(error, "%s needs one --subject and one --case, as the last line of a failure has them",
                       verb);
    }
    return true;
}

bool pc_check_one_subject(const char *verb, const pc_plan *plan, const char *name, pc_error *error) {
    for (size_t i = 0; i < plan->selection.subjects.count; i++) {
        const char *other = plan->selection.subjects.items[i].name;
        if (strcmp(name, other) != 0) {
            return PC_FAIL(error, "%s takes one subject, and --subject matches both %s and %s", verb, name,
                           other);
        }
    }
    return true;
}

const char *pc_first_subject(const pc_plan *plan) {
    return plan->selection.subjects.items[0].name;
}

void pc_take_up(pc_retake *self, const pc_options *options, const pc_plan *plan, const pc_failure *seen) {
    const pc_outcome *outcome = &seen->outcome;
    const bool one_device = pc_is_failure(outcome->status) || (outcome->reached && plan->devices.count == 1);
    pc_case_print(&seen->named, &self->name);
    self->options = pc_carried_options(options);
    self->rerun = (pc_rerun){
        .program = options->argv[0], .options = self->options, .devices = &plan->inventory->devices};
    self->result = (pc_result){
        .subject = pc_first_subject(plan),
        .case_name = self->name.text,
        .backend = plan->inventory->backend,
        .device = one_device ? outcome->device : PC_ANY_DEVICE,
        .status = outcome->status,
        .check = outcome->check,
        .detail = outcome->detail.text,
        .repeats = seen->repeats,
    };
}

void pc_retake_free(pc_retake *self) {
    json_decref(self->options);
}

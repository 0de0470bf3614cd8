#include "triage/repro/repro.h"

#include "base/json.h"
#include "ops/common/data.h"
#include "ops/common/order.h"
#include "run/check/accept.h"
#include "run/loader/modules.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* A pattern that has keys outside a contract has them early, or else the program finds them itself. */
enum {
    KEYS_LOOKED_AT = 1 << 20,
    ANSWER_SECONDS = 60
};

typedef struct answer {
    bool accepted;
    pc_contract contract;
    pc_error reason;
} answer;

static const char *path_of(const pc_inventory *inventory, size_t module) {
    return pc_json_text(json_array_get(inventory->modules, module), "path");
}

static void ask(const pc_inventory *inventory, const json_t *subject, const pc_case *named,
                const pc_shape *shape, answer *result) {
    json_t *setup =
        json_pack("{s:s, s:s}", "backend", inventory->backend, "backend_module", path_of(inventory, 0));
    const pc_module *module = pc_load_backend(setup, &result->reason);
    json_decref(setup);
    if (module != NULL) {
        module = pc_load_module(path_of(inventory, pc_json_count(subject, "module")), inventory->backend,
                                &result->reason);
    }
    for (size_t i = 0; module != NULL && module->subjects_begin + i != module->subjects_end; i++) {
        const pc_subject *candidate = module->subjects_begin[i];
        if (strcmp(candidate->name, pc_json_text(subject, "name")) == 0) {
            const char *reason = pc_ask_to_accept(candidate, named, shape, &result->contract);
            result->accepted = reason == NULL || PC_FAIL(&result->reason, "it declines the case: %s", reason);
        }
    }
}

/* In a process of its own, since a module stays loaded for good, and may crash. */
static bool ask_apart(const pc_inventory *inventory, const json_t *subject, const pc_case *named,
                      const pc_shape *shape, pc_contract *contract, pc_error *error) {
    answer *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        return PC_FAIL(error, "cannot ask for its contract: %m");
    }
    pc_set_error(&shared->reason, "it crashed or hung when it was asked for its contract");
    const pid_t child = fork();
    if (child == 0) {
        alarm(ANSWER_SECONDS);
        ask(inventory, subject, named, shape, shared);
        _exit(0);
    }
    const bool ok = ((child > 0 && waitpid(child, NULL, 0) == child) ||
                     PC_FAIL(error, "cannot ask for its contract: %m")) &&
                    (shared->accepted || PC_FAIL(error, "%s", shared->reason.text));
    *contract = shared->contract;
    munmap(shared, sizeof *shared);
    return ok;
}

static const char *outside_contract(const pc_shape *shape, const pc_contract *contract) {
    const char *reason = NULL;
    if (shape->op->outside_contract != NULL && shape->from_file) {
        pc_call inputs;
        pc_make_inputs(shape, &inputs);
        reason = shape->op->outside_contract(&inputs, contract);
        pc_free_inputs(shape, &inputs);
    } else if (shape->op->outside_contract != NULL && pc_type_is_float(shape->call.key)) {
        const pc_order order = pc_order_of(&shape->call, contract);
        for (uint64_t i = 0; reason == NULL && i < shape->call.n && i < KEYS_LOOKED_AT; i++) {
            reason = pc_key_outside_contract(&order, contract,
                                             pc_source_item(&shape->arrays[0].source, &shape->segments, i));
        }
    }
    return reason;
}

bool pc_ask_contract(const pc_inventory *inventory, const json_t *subject, const pc_case *named,
                     pc_contract *contract, pc_error *error) {
    pc_shape shape;
    pc_shape_of(named, &shape);
    if (!ask_apart(inventory, subject, named, &shape, contract, error)) {
        return PC_FAIL_IN(error, "%s", pc_json_text(subject, "name"));
    }
    const char *reason = outside_contract(&shape, contract);
    return reason == NULL ||
           PC_FAIL(error, "%s: the input is outside its contract, so no answer is wrong: %s",
                   pc_json_text(subject, "name"), reason);
}

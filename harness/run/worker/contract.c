#include "run/worker/contract.h"

#include "ops/op.h"
#include "run/check/accept.h"
#include "run/loader/modules.h"
#include "run/process/process.h"

#include <string.h>
#include <sys/socket.h>

enum {
    ANSWER_SECONDS = 60
};

typedef struct contract_answer {
    bool accepted;
    pc_contract contract;
    pc_error reason;
} contract_answer;

static bool ask_subject(const pc_setup *setup, pc_contract *contract, pc_error *error) {
    pc_case named;
    if (!pc_case_parse(pc_grammars, setup->case_name, &named, error) ||
        pc_load_backend(setup, error) == NULL) {
        return false;
    }
    const pc_module *module = pc_load_module(setup->modules.items[0], setup->backend, error);
    if (module == NULL) {
        return false;
    }
    pc_shape shape;
    pc_shape_of(&named, &shape);
    for (pc_subject *const *subject = module->subjects_begin; subject != module->subjects_end; subject++) {
        if (strcmp((*subject)->name, setup->subjects.items[0]) != 0) {
            continue;
        }
        const char *reason = pc_ask_to_accept(*subject, &named, &shape, contract);
        if (reason != NULL) {
            return PC_FAIL(error, "it declines the case: %s", reason);
        }
        return true;
    }
    return PC_FAIL(error, "it is no longer in %s", setup->modules.items[0]);
}

void pc_send_contract(const pc_setup *setup) {
    contract_answer answer = {0};
    answer.accepted = ask_subject(setup, &answer.contract, &answer.reason);
    send(PC_SOCKET_FD, &answer, sizeof answer, MSG_NOSIGNAL);
}

bool pc_fetch_contract(const pc_inventory *inventory, const pc_subject_record *subject, const pc_case *named,
                       pc_contract *contract, pc_error *error) {
    pc_name name;
    pc_case_print(named, &name);
    const char *module = subject->module;
    const char *subject_name = subject->name;
    const pc_setup setup = {.role = PC_ROLE_CONTRACT,
                            .backend = inventory->backend,
                            .backend_module = inventory->modules.items[0].path,
                            .modules = {&module, 1},
                            .subjects = {&subject_name, 1},
                            .case_name = name.text};
    pc_process process;
    if (!pc_process_start(&process, &setup, error)) {
        return PC_FAIL_IN(error, "cannot ask for its contract");
    }
    contract_answer answer;
    const bool answered = pc_process_wait(&process, ANSWER_SECONDS) &&
                          recv(process.socket, &answer, sizeof answer, 0) == sizeof answer;
    pc_error how;
    pc_process_end(&process, 0, &how);
    pc_process_close(&process);
    if (!answered) {
        return PC_FAIL(error, "it crashed or hung when it was asked for its contract");
    }
    if (!answer.accepted) {
        return PC_FAIL(error, "%s", answer.reason.text);
    }
    *contract = answer.contract;
    return true;
}

#include "cli/setup/retract.h"

#include "base/json.h"
#include "report/qualification.h"
#include "report/report.h"
#include "result/aside.h"

#include <signal.h>
#include <string.h>

static void mark(const pc_record *record, json_t *contents, const char *reason) {
    json_object_update_new(contents, json_pack("{s:[o], s:i}", "problems", pc_json_printable(reason),
                                               "exit_code", (int)PC_EXIT_BROKEN));
    if (record == &pc_run_record) {
        json_object_set_new(contents, "finished", json_false());
    } else {
        json_object_set_new(contents, "obstacles", json_pack("[o]", pc_json_printable(reason)));
    }
}

static void publish(const pc_folder *folder, json_t *contents, const char *program) {
    if (folder->record == &pc_run_record) {
        pc_folder_describe(folder, contents, NULL);
        pc_report_folder(folder->path, (pc_report_options){.program = program, .notices = stderr}, NULL);
        return;
    }
    pc_report_qualification(contents, folder->path, NULL, NULL);
    pc_folder_describe(folder, contents, NULL);
}

static void retract_in_place(const pc_folder *folder) {
    json_t *earlier = pc_read_record(folder->path, folder->record, NULL);
    const json_t *exit_code = json_object_get(earlier, "exit_code");
    if (exit_code != NULL && json_integer_value(exit_code) == PC_EXIT_PASSED) {
        pc_copy_aside(folder->path, folder->record, stderr, NULL);
        pc_make_way(folder->path, folder->record->file, stderr, NULL);
        mark(folder->record, earlier, PC_NOT_BEGUN);
        pc_folder_describe(folder, earlier, NULL);
    }
    json_decref(earlier);
}

static void retract_claimed(pc_folder *folder, bool resume, json_t *blank) {
    const bool has_record = pc_has_record(folder->path, folder->record);
    if (resume && has_record) {
        retract_in_place(folder);
        return;
    }
    if (has_record && pc_holds_unfinished(folder->path)) {
        pc_withdraw_junit(folder->path, stderr, NULL);
        return;
    }
    mark(folder->record, blank, PC_NOT_BEGUN);
    pc_folder_start(folder, blank, NULL);
}

void pc_retract(const char *out, const pc_record *record, bool resume, json_t *blank) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    if (pc_is_folder_of(out, record)) {
        pc_folder folder;
        if (pc_folder_claim_for(&folder, out, record, NULL)) {
            folder.notices = stderr;
            retract_claimed(&folder, resume, blank);
        }
        pc_folder_close(&folder);
    } else if (record == &pc_run_record && pc_may_write(out, "junit.xml", NULL)) {
        /* Its run.json is lost or damaged, so the folder will be refused. */
        pc_withdraw(out, "junit.xml", NULL, NULL);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    json_decref(blank);
}

/* Its record, or NULL. */
static json_t *read_if_not_begun(const char *out, const pc_record *record) {
    json_t *contents = pc_read_record(out, record, NULL);
    const char *reason = json_string_value(json_array_get(json_object_get(contents, "problems"), 0));
    if (reason != NULL && strcmp(reason, PC_NOT_BEGUN) == 0) {
        return contents;
    }
    json_decref(contents);
    return NULL;
}

void pc_set_unfinished_aside(const char *out) {
    if (!pc_holds_unfinished(out)) {
        return;
    }
    pc_folder folder;
    if (pc_folder_claim(&folder, out, NULL)) {
        pc_set_aside(out, &pc_run_record, stderr, NULL);
    }
    pc_folder_close(&folder);
}

void pc_explain_no_start(const char *out, const pc_record *record, const char *program, pc_exit exit_code,
                         const char *reason) {
    if (!pc_has_record(out, record)) {
        return;
    }
    pc_folder folder;
    json_t *contents =
        pc_folder_claim_for(&folder, out, record, NULL) ? read_if_not_begun(out, record) : NULL;
    if (contents != NULL) {
        mark(record, contents, reason);
        if (exit_code == PC_EXIT_NO_DEVICE) {
            json_object_set_new(contents, "exit_code", json_integer(exit_code));
        }
        publish(&folder, contents, program);
    }
    json_decref(contents);
    pc_folder_close(&folder);
}

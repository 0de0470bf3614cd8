/* Writes a reproducer: a folder with which someone else can see a failure. It holds a bug report, and either
 * a standalone program or else a kit: the data, the subject's module, a copy of primcheck and a script. */
#ifndef PC_TRIAGE_REPRO_REPRO_H
#define PC_TRIAGE_REPRO_REPRO_H

#include "ops/op.h"
#include "triage/repro/call.h"
#include "triage/rerun/probe.h"

/* The kit's copy of primcheck, which has the layout of an installation. */
#define PC_KIT_FOLDER "primcheck-copy"

/* Of a larger case's pattern, pc_ask_contract looks at only so many keys. */
enum {
    PC_KEYS_LOOKED_AT = 1 << 20
};

/* What a kit is made from. */
typedef struct pc_kit {
    const char *home;           /* the folder of this primcheck's bin, lib and share */
    const char *const *modules; /* paths: the backend's, and then the subject's */
    size_t module_count;
    const char *const
        *suppressions; /* the paths of the user's files, whose copies are named by pc_kit_path */
    size_t suppression_count;
    const char *command; /* the shell command that runs the case, in the reproducer's folder */
} pc_kit;

typedef struct pc_repro {
    pc_case named;
    const pc_case *original; /* the case that was shrunk to this one, or NULL */
    pc_contract contract;
    pc_vendor vendor;
    const char *backend;
    const pc_subject_record *subject; /* these three are the inventory's */
    const pc_module_record *module;
    const pc_device_record *device; /* NULL if the case did not run; the outcome's detail then says why */
    pc_outcome outcome;
    uint32_t repeats;
    double timeout_seconds; /* 0 unless the user gave one */
    bool jit;
    const char *bisection; /* what `bisect` printed, or NULL */
    pc_kit kit;
} pc_repro;

/* Asks one of the inventory's subjects for its contract, which takes no device. False, with the reason, if it
 * declines the case or the input is outside the contract. */
bool pc_ask_contract(const pc_inventory *inventory, const pc_subject_record *subject, const pc_case *named,
                     pc_contract *contract, pc_error *error);

/* The case as a reproducer names it: one that reads a file reads the reproducer's own folder instead. */
pc_case pc_case_in_repro(const pc_case *named);

/* Where a kit has the user's file of suppressions with this index. The caller frees it. */
char *pc_kit_path(size_t suppression);

/* Whether the files that it is sure to have can be written without replacing one that the user made or
 * edited. This needs no outcome. */
bool pc_may_write_repro(const pc_repro *repro, const char *folder, pc_error *error);

/* Gives a new object with the `files` that it wrote, from the folder on, the shell line to `run` there, its
 * `remarks`, and whether it is a `kit`. NULL on error. */
json_t *pc_write_repro(const pc_repro *repro, const char *folder, pc_error *error);

#endif

/* Builds the commands that reports give for running, shrinking or reproducing one result. They are quoted so
 * that they work when pasted into a shell. */
#ifndef PC_REPORT_COMMON_RERUN_H
#define PC_REPORT_COMMON_RERUN_H

#include "result/records.h"
#include "result/result.h"

#include <jansson.h>
#include <stdio.h>

typedef struct pc_rerun {
    const char *program;
    const json_t *options; /* run.json's `rerun_options` */
    const pc_devices *devices;
    uint64_t ranks; /* 0 without a launcher */
} pc_rerun;

/* For a stored run, whose run.json and devices these are. */
pc_rerun pc_rerun_from(const char *program, const json_t *run, const pc_devices *devices);

/* Whether the case runs across ranks. Only `run` can repeat such a case, under mpiexec. */
bool pc_needs_launcher(const pc_rerun *rerun, const pc_result *result);

/* As a result's device, it leaves --device out. */
#define PC_ANY_DEVICE UINT32_MAX

/* For a file that may be sent to others, so without home folders or the arguments of --wrap. `verb` is run,
 * shrink or repro. The caller frees the command. */
char *pc_rerun_command(const pc_rerun *rerun, const char *verb, const pc_result *result);

/* The result's detail, for such a file. The caller frees it. */
char *pc_shared_detail(const pc_rerun *rerun, const pc_result *result);

/* Likewise its worker's last output, which may be empty. */
char *pc_shared_output(const pc_rerun *rerun, const pc_result *result);

/* A stored command, for a shell. The caller frees it. */
char *pc_quote_words(const json_t *words);

/* For the user's own terminal: the command with nothing left out, as an indented line. */
void pc_print_command(FILE *stream, const pc_rerun *rerun, const char *verb, const pc_result *result);

/* Such as "cuda:3", with " (node7)" if the run had several hosts. The caller frees it. */
char *pc_device_name(const pc_rerun *rerun, const char *backend, uint32_t index);

#endif

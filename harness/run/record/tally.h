/* Enters results into the recorder: from a worker, from another process, or from before a resumption. Each is
 * held against the known issues, stored and counted. */
#ifndef PC_RUN_RECORD_TALLY_H
#define PC_RUN_RECORD_TALLY_H

#include "run/record/recorder.h"

/* Makes a result of a worker's verdict. `subject` is a place among the recorder's tallies. */
void pc_recorder_record(pc_recorder *recorder, const pc_device_record *device, uint32_t subject,
                        const char *case_name, const pc_verdict *verdict);

/* Notes a failure that has been seen, and has no stored result yet, unless a known issue excuses it. */
void pc_recorder_suspect(pc_recorder *recorder, const pc_device_record *device, uint32_t subject,
                         const char *case_name, const pc_verdict *verdict);

/* Takes a result that another process has recorded on one of these devices. */
void pc_recorder_adopt(pc_recorder *recorder, const pc_devices *devices, const pc_result *result);

/* Counts a result that is in the folder already. */
void pc_recorder_recall(pc_recorder *recorder, const pc_result *result);

/* A run has one result for each such key. */
uint64_t pc_result_key(const pc_plan *plan, const pc_device_record *device, uint32_t subject,
                       const char *case_name);

/* The versions and hardware that a known issue may depend on. */
pc_setting pc_setting_of(const pc_subject_tally *tally, const pc_device_record *device);

/* Whether a subject has crashed too often to go on with. */
bool pc_is_stopped(const pc_subject_tally *tally);

#endif

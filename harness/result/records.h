/* Devices, modules and subjects as typed records, and their form in run.json. The same form carries them from
 * a worker to its supervisor, and between ranks.
 *
 * A record that was read from JSON points into that object, which it names as its `source`. Text that the
 * object lacks is "", and a number is 0; so a NULL object gives an empty record. A list keeps its records'
 * sources alive until it is freed. All zeros is an empty list. */
#ifndef PC_RESULT_RECORDS_H
#define PC_RESULT_RECORDS_H

#include "result/result.h"

#include <jansson.h>

typedef struct pc_device_record {
    uint64_t index; /* the number by which results name it */
    const char *model;
    const char *architecture;
    const char *host;
    const char *uuid;
    const char *pci;
    const char *driver;
    const char *runtime;
    uint64_t wave_size;
    uint64_t memory_bytes;
    bool verifies;            /* it can check large outputs itself */
    bool moats;               /* it can put arrays between unmapped addresses */
    const char *why_no_moats; /* NULL unless the backend gave a reason */

    /* Its number on the whole machine, where several devices report one UUID and PCI address. */
    bool has_partition;
    uint64_t partition;

    /* Its number on its own host, where that may differ from `index`. Read it with pc_local_index. */
    bool has_local_index;
    uint64_t local_index;

    size_t rank_count;  /* how many ranks of a launcher used it; pc_device_add_rank adds one */
    bool in_collective; /* a rank used it for the ops across ranks */
    json_t *source;
} pc_device_record;

typedef struct pc_devices {
    pc_device_record *items;
    size_t count;
} pc_devices;

pc_device_record pc_device_from_json(const json_t *object);

/* The number that --device takes on the device's machine. */
uint64_t pc_local_index(const pc_device_record *device);

/* A device keeps the members of its source that this release does not know. */
pc_devices pc_devices_from_json(const json_t *array);
json_t *pc_devices_to_json(const pc_devices *devices);

/* Appends a copy, and returns it. Earlier records of the list may move. */
pc_device_record *pc_devices_add(pc_devices *devices, const pc_device_record *device);
void pc_devices_remove(pc_devices *devices, size_t position);
pc_devices pc_devices_copy(const pc_devices *devices);
void pc_devices_free(pc_devices *devices);

/* The device that results name by this index, or NULL. */
const pc_device_record *pc_find_device(const pc_devices *devices, uint64_t index);

/* The device must be in a list. */
void pc_device_add_rank(pc_device_record *device, uint32_t rank);

/* A shared library that holds a backend or subjects. */
typedef struct pc_module_record {
    const char *path;
    uint64_t wave_size; /* that it was built for; 0 for any */
    const char *compiler;
    const char *flags;
    json_t *source;
} pc_module_record;

/* The backend's own module comes first. */
typedef struct pc_modules {
    pc_module_record *items;
    size_t count;
} pc_modules;

pc_module_record pc_module_from_json(const json_t *object);
json_t *pc_module_to_json(const pc_module_record *module);

/* A module too keeps the members that this release does not know. */
pc_modules pc_modules_from_json(const json_t *array);
json_t *pc_modules_to_json(const pc_modules *modules);
void pc_modules_free(pc_modules *modules);

/* Gives an empty record, never NULL, if no module has this path. */
const pc_module_record *pc_find_module(const pc_modules *modules, const char *path);

typedef struct pc_subject_record {
    const char *name;
    const char *library;
    const char *version;
    const char *module; /* its path */
    uint32_t ops;       /* pc_op_code bits */
    bool named;         /* --subject gave its very name */
    uint64_t totals[PC_STATUS_COUNT];
    double seconds[PC_STATUS_COUNT]; /* that those results took */
    json_t *source;
} pc_subject_record;

typedef struct pc_subjects {
    pc_subject_record *items;
    size_t count;
} pc_subjects;

pc_subject_record pc_subject_from_json(const json_t *object);
json_t *pc_subject_to_json(const pc_subject_record *subject);

pc_subjects pc_subjects_from_json(const json_t *array);

/* The subject must have been read from JSON. */
void pc_subjects_add(pc_subjects *subjects, const pc_subject_record *subject);
void pc_subjects_free(pc_subjects *subjects);

#endif

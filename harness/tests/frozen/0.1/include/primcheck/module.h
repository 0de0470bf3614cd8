/* A module is a shared library, NAME.BACKEND.so, that holds subjects. backend.BACKEND.so holds the backend.
 */
#ifndef PRIMCHECK_MODULE_H
#define PRIMCHECK_MODULE_H

#include "primcheck/backend.h"
#include "primcheck/subject.h"

#define PC_INTERFACE_VERSION 1

typedef struct pc_module {
    uint32_t interface_version;
    const char *backend; /* "cuda", "hip" or "sim" */
    uint32_t wave_size;  /* its subjects run only on devices with such waves; 0 for any */
    const char *compiler;
    const char *flags;
    const pc_backend *implementation; /* NULL unless it holds a backend */
    pc_subject *const *subjects_begin;
    pc_subject *const *subjects_end;
} pc_module;

#ifdef __cplusplus
#define PC_EXTERN extern "C"
#else
#define PC_EXTERN extern
#endif

/* The one symbol that a module exports. */
PC_EXTERN __attribute__((visibility("default"))) const pc_module *primcheck_module(void);

/* The linker puts these around the PC_SUBJECT entries of a module that has any. */
PC_EXTERN pc_subject *const pc_subjects_begin[] __asm__("__start_pc_subjects")
    __attribute__((weak, visibility("hidden")));
PC_EXTERN pc_subject *const pc_subjects_end[] __asm__("__stop_pc_subjects")
    __attribute__((weak, visibility("hidden")));

/* Stands once in each module; `implementation` is NULL in a module of subjects. primcheck's CMake functions
 * add it themselves. */
#define PC_MODULE(backend, wave_size, compiler, flags, implementation)                                       \
    const pc_module *primcheck_module(void) {                                                                \
        static const pc_module module = {                                                                    \
            PC_INTERFACE_VERSION, backend,           wave_size,      compiler, flags,                        \
            implementation,       pc_subjects_begin, pc_subjects_end};                                       \
        return &module;                                                                                      \
    }

#endif

/* What the tests of reproducers share. */
#ifndef PC_TESTS_TRIAGE_REPRO_SUPPORT_H
#define PC_TESTS_TRIAGE_REPRO_SUPPORT_H

#include "tests/support.h"
#include "triage/repro/repro.h"

#include <stdio.h>
#include <stdlib.h>

#define COMPILE                                                                                              \
    "c++ -std=c++17 -pthread -w -DPC_SIM_WAVE_SIZE=32 -I '" SOURCE_DIR "/kernels/portable/sim' "             \
    "-include '" SOURCE_DIR "/harness/tests/triage/repro/stand_in.hpp' -o program program.cpp"

/* The program for a subject that has this contract. It lasts as read_file's text does. */
static inline const char *program_for(const char *subject, const char *name, pc_contract contract) {
    const pc_subject_record entry = {.name = subject, .library = "", .version = ""};
    const pc_module_record module = pc_module_from_json(NULL);
    const pc_repro repro = {.named = parse_case(name),
                            .contract = contract,
                            .backend = "sim",
                            .subject = &entry,
                            .module = &module};
    pc_error error = {""};
    json_t *written = pc_write_repro(&repro, ".", &error);
    cr_assert(written != NULL, "%s %s: %s", subject, name, error.text);
    const char *text = read_file(json_string_value(json_array_get(json_object_get(written, "files"), 0)));
    json_decref(written);
    return text;
}

/* Copies from one landmark up to the next, or to the end for NULL. */
static inline void copy_between(FILE *stream, const char *text, const char *first, const char *next) {
    const char *begin = strstr(text, first);
    cr_assert(begin != NULL, "there is no '%s'", first);
    const char *end = next != NULL ? strstr(begin, next) : begin + strlen(begin);
    cr_assert(end != NULL, "the section '%s' does not end", first);
    fwrite(begin, 1, (size_t)(end - begin), stream);
}

#endif

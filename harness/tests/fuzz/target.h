/* What the fuzz targets share. */
#ifndef PC_TESTS_FUZZ_TARGET_H
#define PC_TESTS_FUZZ_TARGET_H

#include "input/column.h"

/* Each target defines it. It aborts if its parser breaks a rule on these bytes. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#define REQUIRE(rule) ((rule) ? (void)0 : broken(__FILE__, __LINE__, #rule))
_Noreturn void broken(const char *file, int32_t line, const char *rule);

/* Puts the bytes in a file in memory, and gives its name in MEMORY_FOLDER. The next call replaces it. */
#define MEMORY_FOLDER "/proc/self/fd"
const char *memory_file(const void *bytes, size_t size);

/* One that is yet to be read. */
pc_column wanted_column(pc_type type, pc_leeway leeway);

pc_bits item_at(const pc_column *column, uint64_t index);

#endif

/* Modules link gcc's C++ runtime statically, and that calls two functions which came after glibc 2.34. With
 * these private copies, a module loads on older systems too. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <dlfcn.h>
#include <link.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#if __GLIBC_PREREQ(2, 35)
typedef struct search {
    uintptr_t address;
    struct dl_find_object *result;
} search;

static int look_in_object(struct dl_phdr_info *object, size_t size, void *context) {
    (void)size;
    const search *wanted = context;
    bool inside = false;
    uintptr_t frames = 0;
    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum; part++) {
        const uintptr_t start = object->dlpi_addr + part->p_vaddr;
        inside |= part->p_type == PT_LOAD && wanted->address - start < part->p_memsz;
        frames = part->p_type == PT_GNU_EH_FRAME ? start : frames;
    }
    /* The unwinder reads no other member. NOLINTNEXTLINE(performance-no-int-to-ptr) */
    *wanted->result = (struct dl_find_object){.dlfo_eh_frame = (void *)frames};
    return inside;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
__attribute__((visibility("hidden"))) int _dl_find_object(void *address, struct dl_find_object *result) {
    return dl_iterate_phdr(look_in_object, &(search){(uintptr_t)address, result}) != 0 ? 0 : -1;
}
#endif

#if __GLIBC_PREREQ(2, 36)
__attribute__((visibility("hidden"))) uint32_t arc4random(void) {
    uint32_t word = 0;
    if (getentropy(&word, sizeof word) != 0) {
        abort();
    }
    return word;
}
#endif

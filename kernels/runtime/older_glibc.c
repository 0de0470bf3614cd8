/* Private copies of what came after glibc 2.28, and has no older version for cmake/older-glibc.awk to bind
 * to. The harness calls some, and gcc's C++ runtime, which modules link statically, calls the rest. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A user's module may have a copy of its own. */
#define PRIVATE __attribute__((visibility("hidden"), weak))

#if __GLIBC_PREREQ(2, 32)
/* 0 is always safe. */
PRIVATE char single_threaded __asm__("__libc_single_threaded") = 0;
#endif

#if __GLIBC_PREREQ(2, 33)
/* On x86-64 and aarch64, struct stat and struct stat64 are both the kernel's own. */
PRIVATE int stat_at(int folder, const char *path, struct stat *status, int flags) __asm__("fstatat");
PRIVATE int stat_path(const char *path, struct stat *status) __asm__("stat");
PRIVATE int stat_link(const char *path, struct stat *status) __asm__("lstat");
PRIVATE int stat_file(int file, struct stat *status) __asm__("fstat");

int stat_at(int folder, const char *path, struct stat *status, int flags) {
    return (int)syscall(SYS_newfstatat, folder, path, status, flags);
}

int stat_path(const char *path, struct stat *status) {
    return stat_at(AT_FDCWD, path, status, 0);
}

int stat_link(const char *path, struct stat *status) {
    return stat_at(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}

int stat_file(int file, struct stat *status) {
    return (int)syscall(SYS_fstat, file, status);
}

PRIVATE __typeof__(stat_at) stat_at_64 __asm__("fstatat64") __attribute__((alias("fstatat")));
PRIVATE __typeof__(stat_path) stat_path_64 __asm__("stat64") __attribute__((alias("stat")));
PRIVATE __typeof__(stat_link) stat_link_64 __asm__("lstat64") __attribute__((alias("lstat")));
PRIVATE __typeof__(stat_file) stat_file_64 __asm__("fstat64") __attribute__((alias("fstat")));
#endif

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
PRIVATE int _dl_find_object(void *address, struct dl_find_object *result) {
    return dl_iterate_phdr(look_in_object, &(search){(uintptr_t)address, result}) != 0 ? 0 : -1;
}
#endif

#if __GLIBC_PREREQ(2, 36)
PRIVATE uint32_t arc4random(void) {
    uint32_t word = 0;
    if (getentropy(&word, sizeof word) != 0) {
        abort();
    }
    return word;
}
#endif

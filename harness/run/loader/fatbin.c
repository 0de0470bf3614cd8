#include "run/loader/fatbin.h"

#include <elf.h>
#include <string.h>

static const uint32_t container_magic = 0xba55ed50;

enum {
    CONTAINER_VERSION = 1,
    PTX_KIND = 1
};

/* Its entries follow. */
typedef struct container {
    uint32_t magic;
    uint16_t version;
    uint16_t header_bytes;
    uint64_t entry_bytes;
} container;

/* The start of an entry's header. Its code follows the whole header. */
typedef struct entry {
    uint16_t kind;
    uint16_t version;
    uint32_t header_bytes;
    uint64_t code_bytes;
} entry;

typedef struct span {
    uint8_t *start;
    size_t bytes;
} span;

static bool has_room(span whole, uint64_t offset, uint64_t bytes) {
    return offset <= whole.bytes && bytes <= whole.bytes - offset;
}

static bool read_at(span whole, uint64_t offset, void *value, size_t bytes) {
    if (!has_room(whole, offset, bytes)) {
        return false;
    }
    memcpy(value, whole.start + offset, bytes);
    return true;
}

/* Empty if the library has no such section. */
static span find_containers(span library) {
    static const char wanted[] = ".nv_fatbin";
    Elf64_Ehdr header;
    Elf64_Shdr names;
    if (!read_at(library, 0, &header, sizeof header) ||
        !read_at(library, header.e_shoff + header.e_shstrndx * sizeof names, &names, sizeof names)) {
        return (span){0};
    }
    for (size_t i = 0; i < header.e_shnum; i++) {
        Elf64_Shdr section;
        char name[sizeof wanted];
        if (read_at(library, header.e_shoff + i * sizeof section, &section, sizeof section) &&
            read_at(library, names.sh_offset + section.sh_name, name, sizeof name) &&
            memcmp(name, wanted, sizeof name) == 0 && has_room(library, section.sh_offset, section.sh_size)) {
            return (span){library.start + section.sh_offset, section.sh_size};
        }
    }
    return (span){0};
}

/* Moves the entries of PTX to the front, and sets `kept` to their bytes. */
static bool keep_ptx(span entries, uint64_t *kept) {
    *kept = 0;
    for (uint64_t offset = 0; offset < entries.bytes;) {
        entry next;
        if (!read_at(entries, offset, &next, sizeof next) || next.header_bytes < sizeof next ||
            !has_room(entries, offset + next.header_bytes, next.code_bytes)) {
            return false;
        }
        const uint64_t bytes = next.header_bytes + next.code_bytes;
        if (next.kind == PTX_KIND) {
            memmove(entries.start + *kept, entries.start + offset, bytes);
            *kept += bytes;
        }
        offset += bytes;
    }
    return true;
}

bool pc_drop_machine_code(uint8_t *library, size_t bytes) {
    const span section = find_containers((span){library, bytes});
    bool found = false;
    for (uint64_t offset = 0; offset < section.bytes;) {
        /* The linker pads with zeros. */
        if (section.start[offset] == 0) {
            offset++;
            continue;
        }
        container next;
        uint64_t kept = 0;
        if (!read_at(section, offset, &next, sizeof next) || next.magic != container_magic ||
            next.version != CONTAINER_VERSION || next.header_bytes != sizeof next ||
            !has_room(section, offset + sizeof next, next.entry_bytes) ||
            !keep_ptx((span){section.start + offset + sizeof next, next.entry_bytes}, &kept)) {
            return false;
        }
        if (kept > 0) {
            memcpy(section.start + offset + offsetof(container, entry_bytes), &kept, sizeof kept);
            memset(section.start + offset + sizeof next + kept, 0, next.entry_bytes - kept);
            found = true;
        }
        offset += sizeof next + next.entry_bytes;
    }
    return found;
}

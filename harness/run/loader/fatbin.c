#include "run/loader/fatbin.h"

#include "base/fatbin_layout.h"

#include <elf.h>
#include <string.h>

static const uint32_t container_magic = 0xba55ed50;

enum {
    CONTAINER_VERSION = 1
};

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
static span find_section(span library, const char *wanted) {
    const size_t name_bytes = strlen(wanted) + 1;
    Elf64_Ehdr header;
    Elf64_Shdr names;
    if (!read_at(library, 0, &header, sizeof header) ||
        !read_at(library, header.e_shoff + header.e_shstrndx * sizeof names, &names, sizeof names)) {
        return (span){0};
    }
    for (size_t i = 0; i < header.e_shnum; i++) {
        Elf64_Shdr section;
        if (read_at(library, header.e_shoff + i * sizeof section, &section, sizeof section) &&
            has_room(library, names.sh_offset + section.sh_name, name_bytes) &&
            memcmp(library.start + names.sh_offset + section.sh_name, wanted, name_bytes) == 0 &&
            has_room(library, section.sh_offset, section.sh_size)) {
            return (span){library.start + section.sh_offset, section.sh_size};
        }
    }
    return (span){0};
}

/* Sets `next` to the header of the entry at `offset`. False if there is no whole entry. */
static bool read_entry(span entries, uint64_t offset, pc_fatbin_entry *next) {
    return read_at(entries, offset, next, sizeof *next) && next->header_bytes >= sizeof *next &&
           has_room(entries, offset + next->header_bytes, next->code_bytes);
}

/* Gives `visit` the entries of each container. False if any is not of the known form. */
static bool visit_containers(span section, bool (*visit)(span entries, void *context), void *context) {
    for (uint64_t offset = 0; offset < section.bytes;) {
        /* The linker pads with zeros. */
        if (section.start[offset] == 0) {
            offset++;
            continue;
        }
        pc_fatbin next;
        if (!read_at(section, offset, &next, sizeof next) || next.magic != container_magic ||
            next.version != CONTAINER_VERSION || next.header_bytes != sizeof next ||
            !has_room(section, offset + sizeof next, next.entry_bytes) ||
            !visit((span){section.start + offset + sizeof next, next.entry_bytes}, context)) {
            return false;
        }
        offset += sizeof next + next.entry_bytes;
    }
    return true;
}

/* If the container has PTX, this leaves it nothing else, and sets `found`. */
static bool keep_ptx(span entries, void *found) {
    uint64_t kept = 0;
    pc_fatbin_entry next;
    for (uint64_t offset = 0; offset < entries.bytes; offset += next.header_bytes + next.code_bytes) {
        if (!read_entry(entries, offset, &next)) {
            return false;
        }
        if (next.kind == PC_FATBIN_PTX) {
            memmove(entries.start + kept, entries.start + offset, next.header_bytes + next.code_bytes);
            kept += next.header_bytes + next.code_bytes;
        }
    }
    if (kept > 0) {
        memcpy(entries.start - sizeof(pc_fatbin) + offsetof(pc_fatbin, entry_bytes), &kept, sizeof kept);
        memset(entries.start + kept, 0, entries.bytes - kept);
        *(bool *)found = true;
    }
    return true;
}

bool pc_drop_machine_code(uint8_t *library, size_t bytes) {
    bool found = false;
    return visit_containers(find_section((span){library, bytes}, ".nv_fatbin"), keep_ptx, &found) && found;
}

typedef struct search {
    uint32_t architecture;
    pc_ptx newest;
} search;

static bool note_ptx(span entries, void *context) {
    search *self = context;
    pc_fatbin_entry next;
    for (uint64_t offset = 0; offset < entries.bytes; offset += next.header_bytes + next.code_bytes) {
        if (!read_entry(entries, offset, &next)) {
            return false;
        }
        const bool newer = next.major != self->newest.major ? next.major > self->newest.major
                                                            : next.minor > self->newest.minor;
        if (next.kind == PC_FATBIN_PTX && next.architecture <= self->architecture && newer) {
            self->newest = (pc_ptx){next.major, next.minor, next.architecture};
        }
    }
    return true;
}

bool pc_find_newest_ptx(uint8_t *library, size_t bytes, uint32_t architecture, pc_ptx *newest) {
    const span section = find_section((span){library, bytes}, ".nv_fatbin");
    search wanted = {.architecture = architecture};
    const bool known = section.bytes > 0 && visit_containers(section, note_ptx, &wanted);
    *newest = wanted.newest;
    /* Code that was linked for the device keeps its PTX elsewhere. */
    return known && (newest->major != 0 || find_section((span){library, bytes}, "__nv_relfatbin").bytes == 0);
}

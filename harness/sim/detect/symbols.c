#include "sim/detect/symbols.h"

#include "sim/common/host_memory.h"
#include "sim/common/machine.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct symbol_list {
    pc_sim_symbol *symbols; /* in order of `start` */
    size_t count;
    size_t capacity;
} symbol_list;

typedef struct module {
    struct dl_phdr_info loaded;
    symbol_list thread_local;
    symbol_list data;
    struct module *next;
} module;

static module *modules; /* never unloaded */

const uint64_t pc_sim_constructed = 1;

static const Elf64_Phdr *segment_at(const struct dl_phdr_info *loaded, uint32_t type, uintptr_t address) {
    for (size_t index = 0; index < loaded->dlpi_phnum; index++) {
        const Elf64_Phdr *segment = &loaded->dlpi_phdr[index];
        if (segment->p_type == type && address - loaded->dlpi_addr - segment->p_vaddr < segment->p_memsz) {
            return segment;
        }
    }
    return NULL;
}

static bool is_constant(const module *owner, uintptr_t address) {
    const Elf64_Phdr *segment = segment_at(&owner->loaded, PT_LOAD, address);
    return segment != NULL &&
           ((segment->p_flags & PF_W) == 0 || segment_at(&owner->loaded, PT_GNU_RELRO, address) != NULL);
}

/* A mangled variable ends in its name's length, its name, and perhaps an E or a discriminator such as _0. */
static char *variable_name(const char *symbol) {
    for (const char *at = symbol; strncmp(symbol, "_Z", 2) == 0 && *at != '\0'; at++) {
        char *name = NULL;
        const size_t length = isdigit((unsigned char)*at) ? strtoul(at, &name, 10) : 0;
        if (length == 0 || length > strlen(name)) {
            continue;
        }
        const char *rest = name + length;
        /* nvcc's names for a file's own namespaces hold hashes, whose digits could pass for a length. */
        if (strncmp(name, "_GLOBAL__N", 10) == 0 || strncmp(name, "_INTERNAL", 9) == 0) {
            at = rest - 1;
            continue;
        }
        if (*rest == '\0' || strcmp(rest, "E") == 0 ||
            (*rest == '_' && rest[strspn(rest, "_0123456789")] == '\0')) {
            const bool local = strncmp(symbol, "_ZZ", 3) == 0;
            if (!local || at[-1] == 'E' || memchr(name, 'E', length) == NULL) {
                return pc_sim_need(strndup(name, length));
            }
        }
    }
    return pc_sim_need(strdup(symbol));
}

/* With relocatable device code, nvcc puts __nv_static_LENGTH_FILE_ in front of a file's own names. */
static const char *without_file(const char *symbol) {
    static const char prefix[] = "__nv_static_";
    if (strncmp(symbol, prefix, strlen(prefix)) != 0) {
        return symbol;
    }
    char *file = NULL;
    const size_t length = strtoul(symbol + strlen(prefix), &file, 10);
    return length < strlen(file) && file[length + 1] == '_' ? file + length + 2 : symbol;
}

/* nvcc numbers the copies of a variable with _$_0, _$_1 and so on. */
char *pc_sim_source_name(const char *symbol) {
    symbol = without_file(symbol);
    const char *suffix = strstr(symbol, "_$_");
    char *bare = pc_sim_need(strndup(symbol, suffix == NULL ? strlen(symbol) : (size_t)(suffix - symbol)));
    char *name = variable_name(bare);
    free(bare);
    return name;
}

static void add_symbol(symbol_list *list, uintptr_t start, size_t bytes, const char *name) {
    pc_sim_symbol symbol = {start, bytes, PC_SIM_ORDINARY, NULL};
    /* The record that stands for a thread-local variable of clang's is named after it. */
    static const char emulated[] = "__emutls_v.";
    if (strncmp(name, emulated, strlen(emulated)) == 0) {
        name += strlen(emulated);
    }
    if (strcmp(name, "pc_sim_dynamic_shared") == 0) {
        symbol.role = PC_SIM_DYNAMIC_SHARED;
        name = "dynamic shared memory";
    } else if (strncmp(name, "__gcov", 6) == 0 || strncmp(name, "_ZGV", 4) == 0 ||
               strcmp(name, "__tls_guard") == 0) {
        symbol.role = PC_SIM_BOOKKEEPING;
        name = "";
    }
    symbol.name = pc_sim_source_name(name);
    list->symbols = pc_sim_grow(list->symbols, sizeof symbol, list->count, &list->capacity);
    list->symbols[list->count++] = symbol;
}

/* Among names for one address, the one with a role comes last, where a search finds it. */
static int compare_symbols(const void *left, const void *right) {
    const pc_sim_symbol *a = left;
    const pc_sim_symbol *b = right;
    return a->start != b->start ? (a->start < b->start ? -1 : 1) : (int)a->role - (int)b->role;
}

static void sort_symbols(symbol_list *list) {
    if (list->count > 0) {
        qsort(list->symbols, list->count, sizeof *list->symbols, compare_symbols);
    }
}

static void read_symbols(module *owner, const char *image) {
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)image;
    const Elf64_Shdr *sections = (const Elf64_Shdr *)(image + header->e_shoff);
    for (const Elf64_Shdr *section = sections; section < sections + header->e_shnum; section++) {
        const size_t count = section->sh_type == SHT_SYMTAB ? section->sh_size / sizeof(Elf64_Sym) : 0;
        for (size_t index = 0; index < count; index++) {
            const Elf64_Sym *entry = (const Elf64_Sym *)(image + section->sh_offset) + index;
            const char *name = image + sections[section->sh_link].sh_offset + entry->st_name;
            const uintptr_t address = owner->loaded.dlpi_addr + entry->st_value;
            const int type = entry->st_size == 0 ? STT_NOTYPE : ELF64_ST_TYPE(entry->st_info);
            if (type == STT_TLS) {
                add_symbol(&owner->thread_local, entry->st_value, entry->st_size, name);
            } else if (type == STT_OBJECT && !is_constant(owner, address)) {
                add_symbol(&owner->data, address, entry->st_size, name);
            }
        }
    }
    sort_symbols(&owner->thread_local);
    sort_symbols(&owner->data);
}

/* A file that cannot be read leaves the module without symbols, as if it were stripped. */
static void read_file(module *owner) {
    const int file = open(owner->loaded.dlpi_name, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        pc_sim_check_shortage(errno);
        return;
    }
    struct stat status;
    const size_t bytes = fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
    void *image = mmap(NULL, bytes, PROT_READ, MAP_PRIVATE, file, 0);
    pc_sim_check_shortage(image == MAP_FAILED ? errno : 0);
    close(file);
    if (image != MAP_FAILED) {
        read_symbols(owner, image);
        munmap(image, bytes);
    }
}

static int add_if_holding(struct dl_phdr_info *loaded, size_t size, void *site) {
    (void)size;
    if (segment_at(loaded, PT_LOAD, (uintptr_t)site) == NULL) {
        return 0;
    }
    module *added = pc_sim_need(calloc(1, sizeof *added));
    added->loaded = *loaded;
    added->next = modules;
    modules = added;
    read_file(added);
    return 1;
}

static const module *module_at(uintptr_t site) {
    for (const module *known = modules; known != NULL; known = known->next) {
        if (segment_at(&known->loaded, PT_LOAD, site) != NULL) {
            return known;
        }
    }
    dl_iterate_phdr(add_if_holding, pc_sim_pointer(site));
    return modules;
}

static const pc_sim_symbol *find_symbol(const symbol_list *list, uintptr_t address) {
    size_t low = 0;
    size_t high = list->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (list->symbols[middle].start <= address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const pc_sim_symbol *symbol = low == 0 ? NULL : &list->symbols[low - 1];
    return symbol != NULL && address - symbol->start < symbol->bytes ? symbol : NULL;
}

const pc_sim_symbol *pc_sim_tls_symbol(uintptr_t site, uint64_t offset) {
    return find_symbol(&module_at(site)->thread_local, offset);
}

const pc_sim_symbol *pc_sim_data_symbol(uintptr_t site, uintptr_t address) {
    return find_symbol(&module_at(site)->data, address);
}

bool pc_sim_is_constant(uintptr_t site, uintptr_t address) {
    return is_constant(module_at(site), address);
}

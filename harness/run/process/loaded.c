#include "run/process/loaded.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/set.h"
#include "base/text.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LARGEST_HASHED = 16 << 20,
    MOST_NOTE_BYTES = 1024
};

static struct {
    pthread_mutex_t lock;
    pc_library_visitor visit;
    void *context;
    unsigned long long loads; /* as the loader counts them */
    pc_set seen;
} watch = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* A hash of the build id in a segment of notes; 0 if it has none. */
static uint64_t hash_build_id(const unsigned char *notes, size_t bytes) {
    Elf64_Nhdr note;
    for (size_t start = 0; start + sizeof note <= bytes;) {
        memcpy(&note, notes + start, sizeof note);
        const size_t id = start + sizeof note + ((size_t)note.n_namesz + 3) / 4 * 4;
        start = id + ((size_t)note.n_descsz + 3) / 4 * 4;
        if (note.n_type == NT_GNU_BUILD_ID && start <= bytes) {
            char text[256] = "";
            for (size_t i = 0; i < note.n_descsz; i++) {
                pc_append(text, sizeof text, "%02x", notes[id + i]);
            }
            return pc_hash_text(text, 0);
        }
    }
    return 0;
}

static uint64_t build_id_in_file(int file) {
    Elf64_Ehdr header;
    if (pread(file, &header, sizeof header, 0) != sizeof header) {
        return 0;
    }
    uint64_t id = 0;
    Elf64_Phdr segment;
    for (size_t i = 0; id == 0 && i < header.e_phnum; i++) {
        unsigned char notes[MOST_NOTE_BYTES];
        const off_t place = (off_t)(header.e_phoff + i * sizeof segment);
        if (pread(file, &segment, sizeof segment, place) == sizeof segment && segment.p_type == PT_NOTE) {
            const size_t wanted = segment.p_filesz < sizeof notes ? segment.p_filesz : sizeof notes;
            const ssize_t bytes = pread(file, notes, wanted, (off_t)segment.p_offset);
            id = hash_build_id(notes, bytes > 0 ? (size_t)bytes : 0);
        }
    }
    return id;
}

static uint64_t build_id_in_memory(const struct dl_phdr_info *library) {
    uint64_t id = 0;
    for (size_t i = 0; id == 0 && i < library->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &library->dlpi_phdr[i];
        if (segment->p_type == PT_NOTE) {
            /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
            id = hash_build_id((const unsigned char *)(library->dlpi_addr + segment->p_vaddr),
                               segment->p_filesz < MOST_NOTE_BYTES ? segment->p_filesz : MOST_NOTE_BYTES);
        }
    }
    return id;
}

static uint64_t digest_with_id(const char *path, off_t bytes, uint64_t id) {
    return id + (id != 0 && bytes > LARGEST_HASHED ? (uint64_t)bytes : pc_hash_file(path));
}

uint64_t pc_digest_library(const char *path) {
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return 0;
    }
    const uint64_t digest = digest_with_id(path, lseek(file, 0, SEEK_END), build_id_in_file(file));
    close(file);
    return digest;
}

typedef struct loaded {
    char *path;
    uint64_t id; /* from memory, so that a file replaced since it was loaded does not pass for it */
} loaded;

typedef struct look {
    bool thorough;
    unsigned long long loads;
    loaded *items;
    size_t count;
} look;

/* The program and the kernel's vDSO have no path, and a file in memory lies under /proc. */
static int collect(struct dl_phdr_info *library, size_t size, void *context) {
    (void)size;
    look *self = context;
    if (!self->thorough && library->dlpi_adds == self->loads) {
        return 1;
    }
    self->thorough = true;
    self->loads = library->dlpi_adds;
    const char *path = library->dlpi_name;
    if (strchr(path, '/') != NULL && strncmp(path, "/proc/", strlen("/proc/")) != 0) {
        *PC_PUSH(self->items, self->count) = (loaded){pc_format("%s", path), build_id_in_memory(library)};
    }
    return 0;
}

static void visit_if_new(const loaded *library) {
    struct stat status;
    if (stat(library->path, &status) != 0) {
        return;
    }
    const uint64_t version = library->id + status.st_ino + (uint64_t)status.st_mtim.tv_sec * 1000000000 +
                             (uint64_t)status.st_mtim.tv_nsec;
    if (!pc_set_add(&watch.seen, pc_hash_text(library->path, version))) {
        return;
    }
    char *folder = library->path[0] != '/' ? get_current_dir_name() : NULL;
    char *path = pc_format("%s%s%s", folder != NULL ? folder : "", folder != NULL ? "/" : "", library->path);
    watch.visit(path, digest_with_id(path, status.st_size, library->id), watch.context);
    free(path);
    free(folder);
}

void pc_watch_libraries(pc_library_visitor visit, void *context) {
    pthread_mutex_lock(&watch.lock);
    watch.visit = visit;
    watch.context = context;
    pthread_mutex_unlock(&watch.lock);
}

void pc_look_for_libraries(bool thorough) {
    pthread_mutex_lock(&watch.lock);
    look self = {.thorough = thorough, .loads = watch.loads};
    if (watch.visit != NULL) {
        dl_iterate_phdr(collect, &self);
        watch.loads = self.loads;
    }
    for (size_t i = 0; i < self.count; i++) {
        visit_if_new(&self.items[i]);
        free(self.items[i].path);
    }
    pthread_mutex_unlock(&watch.lock);
    free(self.items);
}

/* Takes the place of the C library's, since a subject may open and close a library within one call. */
__attribute__((visibility("default"))) int dlclose(void *handle) {
    pc_look_for_libraries(false);
    int (*close_library)(void *) = dlsym(RTLD_NEXT, "dlclose");
    return close_library(handle);
}

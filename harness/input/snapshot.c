#include "input/snapshot.h"

#include "base/memory.h"
#include "base/set.h"
#include "base/text.h"
#include "input/digest.h"
#include "input/type.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Holds the path of the parent's store. */
#define STORE_VARIABLE "PRIMCHECK_SNAPSHOTS"

static struct {
    pthread_mutex_t lock;
    int file; /* in memory: the snapshots that this process took, one after another */
    uint64_t bytes;
    const void **mapped;
    size_t mapped_count;
    char **readings;
    size_t reading_count;
    size_t readings_given;
    pc_set reading_hashes;
} store = {.lock = PTHREAD_MUTEX_INITIALIZER, .file = -1};

static void *map(int file, uint64_t offset, uint64_t bytes, int access) {
    void *memory = mmap(NULL, bytes, access, MAP_SHARED, file, (off_t)offset);
    if (memory == MAP_FAILED) {
        return NULL;
    }
    *PC_PUSH(store.mapped, store.mapped_count) = memory;
    return memory;
}

static const pc_snapshot *inherit(uint64_t key) {
    const char *path = getenv(STORE_VARIABLE);
    const int file = path != NULL ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0) {
        return NULL;
    }
    const pc_snapshot *found = NULL;
    pc_snapshot head;
    for (uint64_t offset = 0;
         found == NULL && pread(file, &head, sizeof head, (off_t)offset) == sizeof head && head.bytes > 0;
         offset += head.bytes) {
        found = head.key == key ? map(file, offset, head.bytes, PROT_READ) : NULL;
    }
    close(file);
    return found;
}

const pc_snapshot *pc_find_snapshot(uint64_t key) {
    pthread_mutex_lock(&store.lock);
    const pc_snapshot *found = NULL;
    for (size_t i = 0; found == NULL && i < store.mapped_count; i++) {
        const pc_snapshot *known = store.mapped[i];
        found = known->key == key ? known : NULL;
    }
    found = found != NULL ? found : inherit(key);
    pthread_mutex_unlock(&store.lock);
    return found;
}

/* Each snapshot is mapped alone, so it must start on a page. */
static uint64_t whole_pages(uint64_t bytes) {
    const uint64_t page_bytes = (uint64_t)sysconf(_SC_PAGESIZE);
    return (bytes + page_bytes - 1) / page_bytes * page_bytes;
}

static pc_snapshot lay_out(uint64_t key, const pc_column *columns) {
    pc_snapshot head = {.key = key, .bytes = whole_pages(sizeof head)};
    for (size_t c = 0; c < PC_MOST_COLUMNS; c++) {
        if (columns[c].items != NULL) {
            const uint32_t item_bytes = pc_type_bytes(columns[c].type);
            head.starts[c] = head.bytes;
            head.lengths[c] = columns[c].length;
            head.bytes += whole_pages(columns[c].length * item_bytes);
            head.digest = pc_mix(head.digest + c + 1);
            for (uint64_t i = 0; i < columns[c].length; i++) {
                head.digest += pc_item_digest(pc_get(columns[c].items, columns[c].type, i), i);
            }
        }
    }
    return head;
}

const pc_snapshot *pc_take_snapshot(uint64_t key, const pc_column *columns, pc_error *error) {
    const pc_snapshot head = lay_out(key, columns);
    pthread_mutex_lock(&store.lock);
    store.file = store.file >= 0 ? store.file : memfd_create("primcheck-snapshots", MFD_CLOEXEC);
    pc_snapshot *taken = store.file >= 0 && ftruncate(store.file, (off_t)(store.bytes + head.bytes)) == 0
                             ? map(store.file, store.bytes, head.bytes, PROT_READ | PROT_WRITE)
                             : NULL;
    if (taken == NULL) {
        pc_set_error(error, "cannot keep the data in memory: %m");
    } else {
        *taken = head;
        for (size_t c = 0; c < PC_MOST_COLUMNS; c++) {
            if (columns[c].items != NULL) {
                memcpy((char *)taken + head.starts[c], columns[c].items,
                       columns[c].length * pc_type_bytes(columns[c].type));
            }
        }
        store.bytes += head.bytes;
    }
    pthread_mutex_unlock(&store.lock);
    return taken;
}

void pc_keep_reading(const char *line) {
    pthread_mutex_lock(&store.lock);
    if (pc_set_add(&store.reading_hashes, pc_hash_text(line, 0))) {
        *PC_PUSH(store.readings, store.reading_count) = pc_format("%s", line);
    }
    pthread_mutex_unlock(&store.lock);
}

char *pc_next_reading(void) {
    pthread_mutex_lock(&store.lock);
    char *line = store.readings_given < store.reading_count ? store.readings[store.readings_given++] : NULL;
    pthread_mutex_unlock(&store.lock);
    return line;
}

void pc_share_snapshots(void) {
    if (store.file >= 0) {
        char *path = pc_format("/proc/%d/fd/%d", (int)getpid(), store.file);
        setenv(STORE_VARIABLE, path, 1);
        free(path);
    }
}

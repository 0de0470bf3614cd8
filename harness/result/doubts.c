#include "result/doubts.h"

#include "base/json.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SPARE_BYTES = 1 << 16,
    LINE_BYTES = 4096
};

static void set_room_aside(int file) {
    fallocate(file, FALLOC_FL_KEEP_SIZE, lseek(file, 0, SEEK_END), SPARE_BYTES);
}

bool pc_doubts_open(pc_doubts *doubts, int folder, pc_error *error) {
    *doubts =
        (pc_doubts){folder, openat(folder, PC_DOUBTS_FILE, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)};
    if (doubts->file < 0) {
        return PC_FAIL(error, "cannot write " PC_DOUBTS_FILE " in the result folder: %m");
    }
    set_room_aside(doubts->file);
    return true;
}

void pc_doubts_close(const pc_doubts *doubts) {
    if (doubts->file >= 0) {
        close(doubts->file);
    }
}

void pc_doubts_add(const pc_doubts *doubts, const uint64_t *keys, size_t count, const char *what) {
    if (doubts->file < 0) {
        return;
    }
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(list, json_integer((json_int_t)keys[i]));
    }
    char start[300];
    snprintf(start, sizeof start, "%.*s", (int)strcspn(what, "\n"), what);
    json_t *entry = json_pack("{s:o, s:o}", "keys", list, "what", pc_json_printable(start));
    char *line = json_dumps(entry, JSON_COMPACT);
    if (dprintf(doubts->file, "%s\n", line) != (int)strlen(line) + 1) {
        renameat(doubts->folder, PC_DOUBTS_FILE, doubts->folder, PC_LOST_DOUBTS_FILE);
    }
    set_room_aside(doubts->file);
    free(line);
    json_decref(entry);
}

bool pc_has_doubts(int folder) {
    struct stat status;
    return faccessat(folder, PC_LOST_DOUBTS_FILE, F_OK, 0) == 0 ||
           (fstatat(folder, PC_DOUBTS_FILE, &status, 0) == 0 && status.st_size > 0);
}

static bool is_settled(const char *line, const pc_set *failed, pc_error *cause) {
    json_t *entry = json_loads(line, 0, NULL);
    const json_t *keys = json_object_get(entry, "keys");
    bool settled = false;
    for (size_t i = 0; !settled && i < json_array_size(keys); i++) {
        settled = pc_set_has(failed, (uint64_t)json_integer_value(json_array_get(keys, i)));
    }
    pc_set_error(cause, "%s", entry != NULL ? pc_json_text(entry, "what") : PC_DOUBTS_FILE " is damaged");
    json_decref(entry);
    return settled;
}

bool pc_are_doubts_settled(int folder, const pc_set *failed, pc_error *cause) {
    if (faccessat(folder, PC_LOST_DOUBTS_FILE, F_OK, 0) == 0) {
        return PC_FAIL(cause, "the disk had no room to say which");
    }
    FILE *file = fdopen(openat(folder, PC_DOUBTS_FILE, O_RDONLY | O_CLOEXEC), "r");
    if (file == NULL) {
        return PC_FAIL(cause, "cannot read " PC_DOUBTS_FILE ": %m");
    }
    bool settled = true;
    for (char line[LINE_BYTES]; settled && fgets(line, sizeof line, file) != NULL;) {
        settled = is_settled(line, failed, cause);
    }
    fclose(file);
    return settled;
}

void pc_remove_doubts(int folder) {
    unlinkat(folder, PC_DOUBTS_FILE, 0);
    unlinkat(folder, PC_LOST_DOUBTS_FILE, 0);
}

#include "ops/common/given_file.h"

#include "base/memory.h"
#include "base/text.h"
#include "ops/common/data.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    ITEMS_SHOWN = 6
};

uint64_t pc_snapshot_length(const pc_snapshot *snapshot) {
    uint64_t length =
        snapshot->lengths[pc_snapshot_items(snapshot, PC_ROLE_ITEMS) != NULL ? PC_ROLE_ITEMS : PC_ROLE_KEYS];
    for (pc_role role = 0; role < PC_ROLE_COUNT; role++) {
        length += pc_roles[role].adds_to_n ? snapshot->lengths[role] : 0;
    }
    return length;
}

/* Gives a type to each column that the case can take from a file, and returns a key for the whole request. */
static uint64_t want_columns(const pc_case *from, pc_column *columns) {
    pc_case patterned = *from;
    patterned.input = pc_value_of(pc_pattern_choices);
    patterned.n.number = 0;
    pc_shape shape;
    pc_shape_of(&patterned, &shape);
    /* A file and its items are in memory together, and a run needs the items several times over. */
    const size_t most_mib = (pc_host_memory() >> 20) / 3;
    uint64_t key = pc_hash_text(from->path, 0);
    for (const pc_array *array = shape.arrays; array < shape.arrays + shape.input_count; array++) {
        const pc_role role = pc_role_of(array->slot);
        /* An argsort's values follow from its segments. */
        if (role != PC_ROLE_COUNT && !(shape.call.argsort && role == PC_ROLE_VALUES)) {
            columns[role] = (pc_column){.type = array->type,
                                        .type_name = pc_type_name(array->type),
                                        .parameter = pc_roles[role].parameter,
                                        .leeway = pc_roles[role].leeway,
                                        .most_mib = most_mib};
            key = pc_hash_text(array->name, key + array->type);
        }
    }
    return key;
}

/* No rule can tell a heading such as pandas' 0 from a key, so the user is shown what was read. */
static bool read_column(const char *path, pc_column *column, pc_error *error) {
    if (!pc_read_column(path, column, error)) {
        return false;
    }
    char line[2048] = "";
    pc_append(line, sizeof line, "read %s as %s: n=%" PRIu64 " items of %s:", path, column->format,
              column->length, column->type_name);
    for (uint64_t i = 0; i < column->length && i < ITEMS_SHOWN; i++) {
        const pc_bits item = pc_get(column->items, column->type, i);
        pc_append(line, sizeof line, " %s", pc_print_item(column->type, item).text);
    }
    pc_append(line, sizeof line, "%s", column->length > ITEMS_SHOWN ? " ..." : "");
    if (column->width > 1 && column->length > column->width) {
        pc_append(line, sizeof line, "; all %" PRIu64 " columns, row by row", column->width);
    }
    if (column->heading_end > 0) {
        pc_append(line, sizeof line, "; passed over a heading, up to '%s' on line %" PRIu64, column->heading,
                  column->heading_end);
    }
    pc_keep_reading(line);
    return true;
}

static bool read_entry(const char *folder, const char *name, pc_column *columns, pc_error *error) {
    char *label = pc_format("%.*s", (int)strcspn(name, "."), name);
    char *path = pc_format("%s/%s", folder, name);
    pc_suggestion suggestion = {.word = label};
    pc_role role = 0;
    for (; role < PC_ROLE_COUNT && strcasecmp(label, pc_roles[role].label) != 0; role++) {
        pc_suggest(&suggestion, pc_roles[role].label);
    }
    bool ok = true;
    if (role == PC_ROLE_COUNT) {
        /* A slip in a name must not leave that array to a pattern in silence. */
        pc_set_unknown(error, "array", &suggestion);
        ok = PC_FAIL_IN(error, "%s", path);
    } else if (columns[role].items != NULL) {
        ok = PC_FAIL(error, "%s has two files named %s; keep one", folder, label);
    } else if (columns[role].type != PC_NONE) {
        ok = read_column(path, &columns[role], error);
    }
    free(path);
    free(label);
    return ok;
}

static int is_input(const struct dirent *entry) {
    return strncasecmp(entry->d_name, "in_", 3) == 0 && entry->d_name[strlen(entry->d_name) - 1] != '~';
}

static bool read_columns(const char *path, pc_column *columns, pc_error *error) {
    const pc_role chief = columns[PC_ROLE_ITEMS].type != PC_NONE ? PC_ROLE_ITEMS : PC_ROLE_KEYS;
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, is_input, alphasort);
    bool ok = true;
    if (count < 0) {
        ok = read_column(path, &columns[chief], error);
    }
    for (int i = 0; i < count; i++) {
        if (ok) {
            ok = read_entry(path, entries[i]->d_name, columns, error);
        }
        free(entries[i]);
    }
    free(entries);
    if (!ok) {
        return false;
    }
    for (pc_role role = 0; role < PC_ROLE_COUNT; role++) {
        const bool needed = role == chief || (pc_roles[role].adds_to_n && columns[role].type != PC_NONE);
        if (needed && columns[role].items == NULL) {
            return count < 0 ? PC_FAIL(error, "%s is one file, but this op needs a folder with %s and %s",
                                       path, pc_roles[chief].label, pc_roles[role].label)
                             : PC_FAIL(error, "the folder %s has no %s.npy, .bin or .txt", path,
                                       pc_roles[role].label);
        }
    }
    if (!pc_check_columns(columns, columns[chief].length, error)) {
        return PC_FAIL_IN(error, "%s", path);
    }
    return true;
}

const pc_snapshot *pc_snapshot_of(const pc_case *from, pc_error *error) {
    pc_column columns[PC_MOST_COLUMNS] = {0};
    const uint64_t key = want_columns(from, columns);
    const pc_snapshot *snapshot = pc_find_snapshot(key);
    if (snapshot == NULL && read_columns(from->path, columns, error)) {
        snapshot = pc_take_snapshot(key, columns, error);
    }
    for (size_t c = 0; c < PC_MOST_COLUMNS; c++) {
        free(columns[c].items);
    }
    return snapshot;
}

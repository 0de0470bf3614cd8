#include "run/loader/libraries.h"

#include "base/json.h"
#include "base/memory.h"
#include "run/process/loaded.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool has(const json_t *entry, const char *key, const char *text) {
    return strcmp(pc_json_text(entry, key), text) == 0;
}

static bool has_digest(const json_t *entry, const char *key, uint64_t digest) {
    return strtoull(pc_json_text(entry, key), NULL, 16) == digest;
}

static json_t *describe(const char *path, uint64_t digest, const char *kind) {
    return json_pack("{s:o, s:o, s:s}", "name", pc_json_printable(basename(path)), "digest",
                     json_sprintf("%016" PRIx64, digest), "kind", kind);
}

static bool lists(const json_t *libraries, const json_t *wanted) {
    for (size_t i = 0; i < json_array_size(libraries); i++) {
        const json_t *entry = json_array_get(libraries, i);
        if (has(entry, "name", pc_json_text(wanted, "name")) &&
            has(entry, "digest", pc_json_text(wanted, "digest"))) {
            return true;
        }
    }
    return false;
}

void pc_list_library(json_t *libraries, const char *path, uint64_t digest, const char *kind) {
    json_array_append_new(libraries, describe(path, digest, kind));
}

/* Of the file that LD_LIBRARY_PATH offers under a name, which may come to hide the one that was loaded. */
static uint64_t digest_search(const char *name) {
    const char *setting = getenv("LD_LIBRARY_PATH");
    char *folders = pc_format("%s", setting != NULL ? setting : "");
    char *rest = folders[0] != '\0' ? folders : NULL;
    uint64_t digest = 0;
    for (const char *folder = NULL; digest == 0 && (folder = strsep(&rest, ":;")) != NULL;) {
        char *path = pc_format("%s/%s", folder[0] != '\0' ? folder : ".", name);
        digest = pc_digest_library(path);
        free(path);
    }
    free(folders);
    return digest;
}

bool pc_enter_library(json_t *libraries, const char *path, uint64_t digest, bool resumed, pc_error *error) {
    json_t *entry = describe(path, digest, "late");
    if (lists(libraries, entry)) {
        json_decref(entry);
        return true;
    }
    json_object_set_new(entry, "path", pc_json_printable(path));
    json_object_set_new(entry, "search", json_sprintf("%016" PRIx64, digest_search(basename(path))));
    for (size_t i = 0; i < json_array_size(libraries); i++) {
        const json_t *known = json_array_get(libraries, i);
        if (has(known, "name", pc_json_text(entry, "name")) &&
            (resumed || !has(known, "kind", "late") || has(known, "path", pc_json_text(entry, "path")))) {
            json_decref(entry);
            return PC_FAIL(error, "%s is not the library that the run began with", basename(path));
        }
    }
    json_array_append_new(libraries, entry);
    return true;
}

/* Whether `others` has a library of this name that `libraries` lacks. */
static bool has_rival(const json_t *libraries, const json_t *others, const char *name) {
    for (size_t i = 0; i < json_array_size(others); i++) {
        const json_t *other = json_array_get(others, i);
        if (has(other, "name", name) && !lists(libraries, other)) {
            return true;
        }
    }
    return false;
}

static const char *unmatched(const json_t *libraries, const json_t *others, bool with_driver) {
    for (size_t i = 0; i < json_array_size(libraries); i++) {
        const json_t *entry = json_array_get(libraries, i);
        const char *name = pc_json_text(entry, "name");
        if (has(entry, "kind", "module") || (has(entry, "kind", "driver") && !with_driver) ||
            lists(others, entry)) {
            continue;
        }
        if (has(entry, "kind", "program") || has(entry, "kind", "driver") ||
            has_rival(libraries, others, name)) {
            return name;
        }
    }
    return NULL;
}

const char *pc_differing_library(const json_t *a, const json_t *b, bool with_driver) {
    const char *name = unmatched(a, b, with_driver);
    return name != NULL ? name : unmatched(b, a, with_driver);
}

const char *pc_join_libraries(json_t *libraries, const json_t *others) {
    const char *name = pc_differing_library(libraries, others, false);
    for (size_t i = 0; name == NULL && i < json_array_size(others); i++) {
        json_t *entry = json_array_get(others, i);
        if (has(entry, "kind", "late") && !lists(libraries, entry)) {
            json_array_append(libraries, entry);
        }
    }
    return name;
}

const char *pc_changed_library(const json_t *libraries) {
    for (size_t i = 0; i < json_array_size(libraries); i++) {
        const json_t *entry = json_array_get(libraries, i);
        if (!has(entry, "kind", "late")) {
            continue;
        }
        const char *name = pc_json_text(entry, "name");
        const uint64_t offered = digest_search(name);
        if (!has_digest(entry, "digest", pc_digest_library(pc_json_text(entry, "path"))) ||
            (!has_digest(entry, "search", offered) && !has_digest(entry, "digest", offered))) {
            return name;
        }
    }
    return NULL;
}

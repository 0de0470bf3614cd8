#include "result/versions.h"

#include "base/memory.h"
#include "base/pattern.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char digits[] = "0123456789";

static bool is_end(const char *text) {
    return isalnum((unsigned char)text[0]) && strpbrk(text, digits) != NULL;
}

/* Letters sort after digits, so 1.0..v2.0 would take in every later version. */
static bool is_rising(const char *first, const char *last) {
    if (strstr(last, "..") != NULL) {
        return false;
    }
    if (first[0] == '\0' || last[0] == '\0') {
        return is_end(first) || is_end(last);
    }
    const bool mixed =
        isdigit((unsigned char)first[0]) && !isdigit((unsigned char)last[0]) && strpbrk(last, digits) != NULL;
    return !mixed && strverscmp(first, last) <= 0;
}

/* One that no version could match would leave its entry without effect. */
static bool add_version(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    pc_texts *versions = context;
    if (!pc_issue_add_pattern(yaml, node, versions)) {
        return false;
    }
    const char *text = versions->items[versions->count - 1];
    const char *dots = strstr(text, "..");
    char *first = pc_format("%.*s", dots != NULL ? (int)(dots - text) : 0, text);
    const bool ok = strpbrk(text, " ,<>=") == NULL && (dots == NULL || is_rising(first, dots + 2));
    free(first);
    if (!ok) {
        return PC_YAML_FAIL(yaml, node,
                            "'%s' is not a version, a pattern such as 2.*, or a rising range such as "
                            "2.1.0..3.0.1, 3.1.. or ..3.0.1",
                            text);
    }
    return true;
}

bool pc_read_versions(pc_yaml *yaml, const yaml_node_t *node, pc_texts *versions) {
    return pc_issue_read_texts(yaml, node, add_version, versions);
}

/* Whether both have the same text before their first digit. A version such as "unknown" is neither before
 * 3.1 nor after it, wherever it sorts. */
static bool are_comparable(const char *end, const char *version) {
    const size_t length = strcspn(end, digits);
    return strncmp(end, version, length) == 0 && isdigit((unsigned char)version[length]);
}

bool pc_is_within(const char *range, const char *version) {
    const char *dots = strstr(range, "..");
    if (dots == NULL) {
        return pc_pattern_matches(range, version);
    }
    char *first = pc_format("%.*s", (int)(dots - range), range);
    const char *last = dots + 2;
    const bool started = first[0] == '\0' ? are_comparable(last, version) : strverscmp(first, version) <= 0;
    const bool lasting = last[0] == '\0'
                             ? are_comparable(first, version)
                             : strverscmp(version, last) <= 0 || pc_pattern_matches(last, version);
    free(first);
    return started && lasting;
}

bool pc_has_version(const pc_texts *versions, const char *version) {
    for (size_t i = 0; i < versions->count; i++) {
        if (pc_is_within(versions->items[i], version)) {
            return true;
        }
    }
    return false;
}

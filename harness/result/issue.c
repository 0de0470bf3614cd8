/* The lists of patterns that most fields of a known issue are. */
#include "result/issue.h"

#include "base/memory.h"
#include "base/pattern.h"

bool pc_texts_match(const pc_texts *patterns, const char *text) {
    for (size_t i = 0; i < patterns->count; i++) {
        if (pc_pattern_matches(patterns->items[i], text)) {
            return true;
        }
    }
    return patterns->count == 0;
}

static bool add_pattern(const pc_yaml *yaml, const yaml_node_t *node, const char *text, pc_texts *texts) {
    if (!pc_check_pattern(text, yaml->error)) {
        return PC_YAML_FAIL_AT(yaml, node);
    }
    *PC_PUSH(texts->items, texts->count) = pc_format("%s", text);
    return true;
}

bool pc_issue_add_pattern(pc_yaml *yaml, const yaml_node_t *node, void *texts) {
    const char *text = "";
    if (!pc_yaml_plain_text(yaml, node, &text)) {
        return false;
    }
    return add_pattern(yaml, node, text, texts);
}

bool pc_issue_add_detail(pc_yaml *yaml, const yaml_node_t *node, void *texts) {
    const char *text = "";
    if (!pc_yaml_free_text(yaml, node, &text)) {
        return false;
    }
    return add_pattern(yaml, node, text, texts);
}

bool pc_issue_read_texts(pc_yaml *yaml, const yaml_node_t *node, pc_yaml_visitor add, pc_texts *texts) {
    if (!pc_yaml_each(yaml, node, add, texts)) {
        return false;
    }
    /* An empty list would match everything. */
    if (node != NULL && texts->count == 0) {
        return PC_YAML_FAIL(yaml, node, "the list is empty");
    }
    return true;
}

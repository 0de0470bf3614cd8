/* Reading known-issues files. */
#include "base/memory.h"
#include "result/checks.h"
#include "result/issue.h"
#include "result/known.h"
#include "result/known_index.h"
#include "result/versions.h"

#include <stdlib.h>
#include <string.h>

static const char *latest(const pc_texts *texts) {
    return texts->items[texts->count - 1];
}

/* No subject, backend or architecture has a space or a comma, so such a name would match nothing. */
static bool add_name(pc_yaml *yaml, const yaml_node_t *node, void *texts) {
    if (!pc_issue_add_pattern(yaml, node, texts)) {
        return false;
    }
    if (strpbrk(latest(texts), " ,\t\n") != NULL) {
        return PC_YAML_FAIL(yaml, node, "'%.200s' is not one name; several go in a list, such as [a, b]",
                            latest(texts));
    }
    return true;
}

static bool add_subject(pc_yaml *yaml, const yaml_node_t *node, void *texts) {
    if (!add_name(yaml, node, texts)) {
        return false;
    }
    if (strncasecmp(latest(texts), "own/", 4) == 0) {
        return PC_YAML_FAIL(yaml, node,
                            "an own/ kernel cannot have a known issue: a failure there needs a fix");
    }
    return true;
}

static bool add_check(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    pc_check check = PC_CHECK_NONE;
    return pc_read_check(yaml, node, &check) && pc_issue_add_pattern(yaml, node, context);
}

static bool read_issue(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    struct {
        const yaml_node_t *subject, *versions, *backend, *architecture, *driver, *compiler, *cases, *check,
            *detail, *wrong, *example, *fault, *cause, *link, *intermittent;
    } at;
    const pc_yaml_field fields[] = {
        {"subject", true, &at.subject},
        {"versions", true, &at.versions},
        {"backend", false, &at.backend},
        {"architecture", false, &at.architecture},
        {"driver", false, &at.driver},
        {"compiler", false, &at.compiler},
        {"cases", true, &at.cases},
        {"check", true, &at.check},
        {"detail", false, &at.detail},
        {"wrong", false, &at.wrong},
        {"example", true, &at.example},
        {"fault", false, &at.fault},
        {"cause", true, &at.cause},
        {"link", false, &at.link},
        {"intermittent", false, &at.intermittent},
        {0},
    };
    const char *cause = "";
    const char *link = "";
    if (!pc_yaml_fields(yaml, node, fields) || !pc_yaml_text(yaml, at.cause, &cause) ||
        !pc_yaml_text(yaml, at.link, &link)) {
        return false;
    }
    const char *fault = cause;
    if (!pc_yaml_text(yaml, at.fault, &fault)) {
        return false;
    }
    pc_known *known = context;
    pc_issue *issue = PC_PUSH(known->issues, known->count);
    issue->place = pc_format("%s:%zu", basename(yaml->path), node->start_mark.line + 1);
    issue->fault = pc_format("%s", fault);
    issue->cause = pc_format("%s", cause);
    issue->link = pc_format("%s", link);
    return pc_issue_read_texts(yaml, at.subject, add_subject, &issue->subjects) &&
           pc_read_versions(yaml, at.versions, &issue->versions) &&
           pc_issue_read_texts(yaml, at.backend, add_name, &issue->backends) &&
           pc_issue_read_texts(yaml, at.architecture, add_name, &issue->architectures) &&
           pc_issue_read_texts(yaml, at.driver, pc_issue_add_pattern, &issue->drivers) &&
           pc_issue_read_texts(yaml, at.compiler, pc_issue_add_pattern, &issue->compilers) &&
           pc_issue_read_texts(yaml, at.check, add_check, &issue->checks) &&
           pc_issue_read_texts(yaml, at.detail, pc_issue_add_detail, &issue->details) &&
           pc_issue_read_wrong(yaml, at.wrong, issue) &&
           pc_yaml_flag(yaml, at.intermittent, &issue->intermittent) &&
           pc_issue_read_cases(yaml, at.example, at.cases, issue);
}

static bool read_tried(pc_yaml *yaml, const yaml_node_t *key, const yaml_node_t *versions, void *context) {
    const char *family = "";
    if (!pc_yaml_plain_text(yaml, key, &family)) {
        return false;
    }
    if (family[0] == '\0' || strpbrk(family, "/*?[(, \t\n") != NULL) {
        return PC_YAML_FAIL(yaml, key, "'%.200s' is not one family, such as cub", family);
    }
    pc_known *known = context;
    pc_tried *tried = PC_PUSH(known->tried, known->tried_count);
    tried->prefix = pc_format("%s/", family);
    return pc_read_versions(yaml, versions, &tried->versions);
}

bool pc_known_load(pc_known *known, const char *path, pc_error *error) {
    const yaml_node_t *issues = NULL;
    const yaml_node_t *tried = NULL;
    const pc_yaml_field fields[] = {{"tried", false, &tried}, {"issues", true, &issues}, {0}};
    pc_yaml yaml;
    if (!pc_yaml_open(&yaml, path, fields, error)) {
        return false;
    }
    known->digest += yaml.digest;
    const size_t before = known->count;
    const size_t tried_before = known->tried_count;
    const bool ok =
        pc_yaml_each_pair(&yaml, tried != NULL ? pc_yaml_unless_blank(tried) : NULL, read_tried, known) &&
        pc_yaml_each(&yaml, pc_yaml_unless_blank(issues), read_issue, known);
    for (size_t i = before; ok && i < known->count; i++) {
        known->issues[i].tried_begin = tried_before;
        known->issues[i].tried_end = known->tried_count;
        pc_index_issue(&known->index, &known->issues[i], (uint32_t)i);
    }
    pc_yaml_close(&yaml);
    return ok;
}

static void free_texts(pc_texts texts) {
    for (size_t i = 0; i < texts.count; i++) {
        free(texts.items[i]);
    }
    free(texts.items);
}

static void free_issue(pc_issue *issue) {
    const pc_texts lists[] = {issue->subjects, issue->versions,  issue->backends, issue->architectures,
                              issue->drivers,  issue->compilers, issue->checks,   issue->details};
    for (size_t list = 0; list < PC_COUNT(lists); list++) {
        free_texts(lists[list]);
    }
    for (size_t i = 0; i < issue->allowance_count; i++) {
        free_texts(issue->allowances[i].arrays);
        free_texts(issue->allowances[i].expected);
        free_texts(issue->allowances[i].got);
    }
    free(issue->allowances);
    for (pc_covered *covered = issue->covered; covered < issue->covered + issue->covered_count; covered++) {
        for (size_t i = 0; i < covered->allowed_count; i++) {
            free(covered->allowed[i].ranges);
            pc_dictionary_free(&covered->allowed[i].words);
        }
        free(covered->allowed);
    }
    free(issue->covered);
    pc_dictionary_free(&issue->named);
    free(issue->place);
    free(issue->fault);
    free(issue->cause);
    free(issue->link);
    free(issue->example);
}

void pc_known_free(pc_known *known) {
    for (size_t i = 0; i < known->count; i++) {
        free_issue(&known->issues[i]);
    }
    free(known->issues);
    for (size_t i = 0; i < known->tried_count; i++) {
        free(known->tried[i].prefix);
        free_texts(known->tried[i].versions);
    }
    free(known->tried);
    pc_issue_index_free(known->index);
    *known = (pc_known){0};
}

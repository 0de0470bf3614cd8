/* Reading known-issues files. */
#include "base/memory.h"
#include "result/checks.h"
#include "result/issue.h"
#include "result/known.h"
#include "result/known_index.h"

#include <ctype.h>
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

/* Letters sort after digits, so 1.0..v2.0 would take in every later version. */
static bool is_rising(const char *first, const char *last) {
    const bool mixed = isdigit((unsigned char)first[0]) && !isdigit((unsigned char)last[0]) &&
                       strpbrk(last, "0123456789") != NULL;
    return first[0] != '\0' && !mixed && strstr(last, "..") == NULL && strverscmp(first, last) <= 0;
}

/* One that no version could match would leave its entry without effect. */
static bool add_version(pc_yaml *yaml, const yaml_node_t *node, void *texts) {
    if (!pc_issue_add_pattern(yaml, node, texts)) {
        return false;
    }
    const char *text = latest(texts);
    const char *dots = strstr(text, "..");
    char *first = pc_format("%.*s", dots != NULL ? (int)(dots - text) : 0, text);
    const bool ok = strpbrk(text, " ,<>=") == NULL && (dots == NULL || is_rising(first, dots + 2));
    free(first);
    if (!ok) {
        return PC_YAML_FAIL(
            yaml, node,
            "'%s' is not a version, a pattern such as 2.*, or a rising range such as 2.1.0..3.0.1", text);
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
            *detail, *wrong, *example, *cause, *link, *intermittent;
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
    pc_known *known = context;
    pc_issue *issue = PC_PUSH(known->issues, known->count);
    issue->place = pc_format("%s:%zu", basename(yaml->path), node->start_mark.line + 1);
    issue->cause = pc_format("%s%s%s", cause, link[0] != '\0' ? " " : "", link);
    return pc_issue_read_texts(yaml, at.subject, add_subject, &issue->subjects) &&
           pc_issue_read_texts(yaml, at.versions, add_version, &issue->versions) &&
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

bool pc_known_load(pc_known *known, const char *path, pc_error *error) {
    const yaml_node_t *issues = NULL;
    const pc_yaml_field fields[] = {{"issues", true, &issues}, {0}};
    pc_yaml yaml;
    if (!pc_yaml_open(&yaml, path, fields, error)) {
        return false;
    }
    known->digest += yaml.digest;
    const size_t before = known->count;
    const bool ok = pc_yaml_each(&yaml, pc_yaml_unless_blank(issues), read_issue, known);
    for (size_t i = before; ok && i < known->count; i++) {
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
    for (size_t i = 0; i < issue->allowed_count; i++) {
        free(issue->allowed[i].ranges);
        pc_dictionary_free(&issue->allowed[i].words);
    }
    free(issue->allowed);
    free(issue->place);
    free(issue->cause);
    free(issue->example);
}

void pc_known_free(pc_known *known) {
    for (size_t i = 0; i < known->count; i++) {
        free_issue(&known->issues[i]);
    }
    free(known->issues);
    pc_issue_index_free(known->index);
    *known = (pc_known){0};
}

/* Reading known-issues files. */
#include "base/memory.h"
#include "base/text.h"
#include "ops/op.h"
#include "result/checks.h"
#include "result/issue.h"
#include "result/known.h"

#include <stdlib.h>
#include <string.h>

static bool add_text(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    pc_texts *texts = context;
    const char *text = "";
    if (!pc_yaml_text(yaml, node, &text)) {
        return false;
    }
    *PC_PUSH(texts->items, texts->count) = pc_format("%s", text);
    return true;
}

static bool add_subject(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    const pc_texts *texts = context;
    return add_text(yaml, node, context) &&
           (strncasecmp(texts->items[texts->count - 1], "own/", 4) != 0 ||
            PC_YAML_FAIL(yaml, node,
                         "an own/ kernel cannot have a known issue: a failure there needs a fix"));
}

/* One that no version could match would leave its entry without effect. */
static bool add_version(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    const pc_texts *texts = context;
    if (!add_text(yaml, node, context)) {
        return false;
    }
    const char *text = texts->items[texts->count - 1];
    const char *dots = strstr(text, "..");
    char *first = pc_format("%.*s", dots != NULL ? (int)(dots - text) : 0, text);
    const bool ok =
        strpbrk(text, " ,<>=") == NULL && (dots == NULL || (dots > text && strverscmp(first, dots + 2) <= 0));
    free(first);
    return ok ||
           PC_YAML_FAIL(
               yaml, node,
               "'%s' is not a version, a pattern such as 2.*, or a rising range such as 2.1.0..3.0.1", text);
}

static bool add_check(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    const char *check = NULL;
    return pc_read_check(yaml, node, &check) && add_text(yaml, node, context);
}

/* An empty list would otherwise match everything. */
static bool read_texts(pc_yaml *yaml, const yaml_node_t *node, pc_yaml_visitor add, pc_texts *texts) {
    return pc_yaml_each(yaml, node, add, texts) &&
           (node == NULL || texts->count > 0 || PC_YAML_FAIL(yaml, node, "the list is empty"));
}

typedef struct narrowing {
    pc_issue *issue;
    const pc_parameter *parameter;
} narrowing;

static bool read_range(const char *text, const char *dots, pc_allowed *allowed, pc_error *error) {
    char *first = pc_format("%.*s", (int)(dots - text), text);
    const bool ok = pc_parse_number(first, &allowed->first) && pc_parse_number(dots + 2, &allowed->last) &&
                    allowed->first <= allowed->last;
    free(first);
    return ok || PC_FAIL(error, "'%s' is not a rising range, such as 2^31-4096..2^31-1", text);
}

static bool add_allowed(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    const narrowing *state = context;
    const char *text = "";
    if (!pc_yaml_text(yaml, node, &text)) {
        return false;
    }
    pc_allowed *allowed = PC_PUSH(state->issue->allowed, state->issue->allowed_count);
    allowed->parameter = state->parameter;
    const char *dots = strstr(text, "..");
    if (dots != NULL) {
        return read_range(text, dots, allowed, yaml->error) || PC_YAML_FAIL_AT(yaml, node);
    }
    pc_case scratch;
    pc_name printed = {""};
    if (!pc_case_set(&scratch, state->parameter, text, yaml->error)) {
        return PC_YAML_FAIL_AT(yaml, node);
    }
    pc_append_value(&scratch, state->parameter, &printed);
    allowed->printed = pc_format("%s", printed.text);
    return true;
}

static bool read_parameter(pc_yaml *yaml, const yaml_node_t *key, const yaml_node_t *values, void *context) {
    narrowing state = {.issue = context};
    const size_t before = state.issue->allowed_count;
    const char *name = "";
    if (!pc_yaml_text(yaml, key, &name) ||
        !pc_find_parameter(state.issue->grammar, name, &state.parameter, yaml->error)) {
        return PC_YAML_FAIL_AT(yaml, key);
    }
    return pc_yaml_each(yaml, values, add_allowed, &state) &&
           (state.issue->allowed_count > before || PC_YAML_FAIL(yaml, values, "the list is empty"));
}

/* The example gives the op, and must be one of the cases that the entry covers. */
static bool read_cases(pc_yaml *yaml, const yaml_node_t *example, const yaml_node_t *cases, pc_issue *issue) {
    const char *name = "";
    pc_case parsed;
    pc_name printed;
    if (!pc_yaml_text(yaml, example, &name)) {
        return false;
    }
    if (!pc_case_parse(pc_grammars, name, &parsed, yaml->error)) {
        return PC_YAML_FAIL_AT(yaml, example);
    }
    pc_case_print(&parsed, &printed);
    issue->example = pc_format("%s", printed.text);
    issue->grammar = parsed.grammar;
    return pc_yaml_each_pair(yaml, cases, read_parameter, issue) &&
           (issue->allowed_count > 0 ||
            PC_YAML_FAIL(yaml, cases, "'cases' must narrow at least one parameter")) &&
           (pc_issue_covers(issue, &parsed) ||
            PC_YAML_FAIL(yaml, example, "the example is not among 'cases'"));
}

static bool read_issue(pc_yaml *yaml, const yaml_node_t *node, void *context) {
    struct {
        const yaml_node_t *subject, *versions, *backend, *architecture, *driver, *compiler, *cases, *check,
            *detail, *example, *cause, *link, *intermittent;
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
    return read_texts(yaml, at.subject, add_subject, &issue->subjects) &&
           read_texts(yaml, at.versions, add_version, &issue->versions) &&
           read_texts(yaml, at.backend, add_text, &issue->backends) &&
           read_texts(yaml, at.architecture, add_text, &issue->architectures) &&
           read_texts(yaml, at.driver, add_text, &issue->drivers) &&
           read_texts(yaml, at.compiler, add_text, &issue->compilers) &&
           read_texts(yaml, at.check, add_check, &issue->checks) &&
           read_texts(yaml, at.detail, add_text, &issue->details) &&
           pc_yaml_flag(yaml, at.intermittent, &issue->intermittent) &&
           read_cases(yaml, at.example, at.cases, issue);
}

bool pc_known_load(pc_known *known, const char *path, pc_error *error) {
    const yaml_node_t *issues = NULL;
    const pc_yaml_field fields[] = {{"issues", true, &issues}, {0}};
    pc_yaml yaml;
    if (!pc_yaml_open(&yaml, path, fields, error)) {
        return false;
    }
    const bool ok = pc_yaml_each(&yaml, issues, read_issue, known);
    pc_yaml_close(&yaml);
    return ok;
}

static void free_issue(pc_issue *issue) {
    const pc_texts lists[] = {issue->subjects, issue->versions,  issue->backends, issue->architectures,
                              issue->drivers,  issue->compilers, issue->checks,   issue->details};
    for (size_t list = 0; list < PC_COUNT(lists); list++) {
        for (size_t i = 0; i < lists[list].count; i++) {
            free(lists[list].items[i]);
        }
        free(lists[list].items);
    }
    for (size_t i = 0; i < issue->allowed_count; i++) {
        free(issue->allowed[i].printed);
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
    *known = (pc_known){0};
}

/* Matching results against known issues. */
#include "result/known.h"

#include "base/memory.h"
#include "ops/op.h"
#include "result/issue.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static bool allows(const pc_allowed *allowed, const pc_case *candidate) {
    if (allowed->printed == NULL) {
        const pc_value value = pc_case_get(candidate, allowed->parameter);
        return value.choice->form == PC_NUMBER && value.number >= allowed->first &&
               value.number <= allowed->last;
    }
    pc_name printed = {""};
    pc_append_value(candidate, allowed->parameter, &printed);
    return strcmp(printed.text, allowed->printed) == 0;
}

bool pc_issue_covers(const pc_issue *issue, const pc_case *candidate) {
    bool covered = candidate->grammar == issue->grammar;
    /* The values of one parameter stand together. */
    for (size_t i = 0; covered && i < issue->allowed_count;) {
        const pc_parameter *parameter = issue->allowed[i].parameter;
        covered = false;
        for (; i < issue->allowed_count && issue->allowed[i].parameter == parameter; i++) {
            covered = covered || allows(&issue->allowed[i], candidate);
        }
    }
    return covered;
}

static bool matches(const pc_texts *patterns, const char *text) {
    bool found = patterns->count == 0;
    for (size_t i = 0; !found && i < patterns->count; i++) {
        found = fnmatch(patterns->items[i], text, FNM_CASEFOLD | FNM_EXTMATCH) == 0;
    }
    return found;
}

/* VERSION, which may be a pattern, or FIRST..LAST. */
static bool has_version(const char *range, const char *version) {
    const char *dots = strstr(range, "..");
    if (dots == NULL) {
        return fnmatch(range, version, 0) == 0;
    }
    char *first = pc_format("%.*s", (int)(dots - range), range);
    const bool within = strverscmp(first, version) <= 0 && strverscmp(version, dots + 2) <= 0;
    free(first);
    return within;
}

static bool applies(const pc_issue *issue, const pc_setting *setting, const pc_result *result) {
    bool version = false;
    for (size_t i = 0; !version && i < issue->versions.count; i++) {
        version = has_version(issue->versions.items[i], setting->version);
    }
    return version && matches(&issue->backends, result->backend) &&
           matches(&issue->architectures, setting->architecture) &&
           matches(&issue->drivers, setting->driver) && matches(&issue->compilers, setting->compiler);
}

static bool expects(const pc_issue *issue, const pc_result *result) {
    pc_case failed;
    return matches(&issue->checks, result->check) && matches(&issue->details, result->detail) &&
           pc_case_parse(pc_grammars, result->case_name, &failed, NULL) && pc_issue_covers(issue, &failed);
}

char *pc_known_apply(const pc_known *known, const pc_setting *setting, pc_result *result) {
    /* Our own kernels are the second opinion, so nothing excuses them. */
    if (strncmp(result->subject, "own/", 4) == 0) {
        return NULL;
    }
    const bool failed = pc_is_failure(result->status);
    for (const pc_issue *issue = known->issues; issue < known->issues + known->count; issue++) {
        const bool fixed = (result->status == PC_PASS || (result->status == PC_NOTE && result->has_digest)) &&
                           !issue->intermittent && strcmp(result->case_name, issue->example) == 0;
        if (!(failed || fixed) || !matches(&issue->subjects, result->subject) ||
            !applies(issue, setting, result)) {
            continue;
        }
        if (fixed) {
            result->status = PC_FIXED;
            return pc_format(
                "the example of the known issue at %s now passes; narrow that entry or remove it",
                issue->place);
        }
        if (expects(issue, result)) {
            result->status = PC_KNOWN;
            return pc_format("%s\nknown issue at %s: %s", result->detail, issue->place, issue->cause);
        }
    }
    return NULL;
}

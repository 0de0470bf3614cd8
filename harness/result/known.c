/* Matching results against known issues. */
#include "result/known.h"

#include "base/memory.h"
#include "ops/op.h"
#include "result/known_index.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum {
    PATTERN_FLAGS = FNM_CASEFOLD | FNM_EXTMATCH
};

/* The search for the first entry that speaks of a result. */
typedef struct search {
    const pc_known *known;
    const pc_setting *setting;
    const pc_result *result;
} search;

static bool matches(const pc_texts *patterns, const char *text) {
    bool found = patterns->count == 0;
    for (size_t i = 0; !found && i < patterns->count; i++) {
        found = fnmatch(patterns->items[i], text, PATTERN_FLAGS) == 0;
    }
    return found;
}

/* VERSION or FIRST..LAST, where VERSION and LAST may be patterns. */
static bool has_version(const char *range, const char *version) {
    const char *dots = strstr(range, "..");
    if (dots == NULL) {
        return fnmatch(range, version, PATTERN_FLAGS) == 0;
    }
    char *first = pc_format("%.*s", (int)(dots - range), range);
    const bool within = strverscmp(first, version) <= 0 && (strverscmp(version, dots + 2) <= 0 ||
                                                            fnmatch(dots + 2, version, PATTERN_FLAGS) == 0);
    free(first);
    return within;
}

static bool applies(const pc_issue *issue, const pc_setting *setting, const pc_result *result) {
    bool version = false;
    for (size_t i = 0; !version && i < issue->versions.count; i++) {
        version = has_version(issue->versions.items[i], setting->version);
    }
    return version && matches(&issue->subjects, result->subject) &&
           matches(&issue->backends, result->backend) &&
           matches(&issue->architectures, setting->architecture) &&
           matches(&issue->drivers, setting->driver) && matches(&issue->compilers, setting->compiler);
}

static bool expects(const pc_issue_query *query, uint32_t number) {
    const search *self = query->context;
    const pc_issue *issue = &self->known->issues[number];
    return pc_issue_covers(issue, query->failed) && applies(issue, self->setting, self->result) &&
           matches(&issue->checks, self->result->check) && matches(&issue->details, self->result->detail);
}

static bool is_fixed(const pc_issue_query *query, uint32_t number) {
    const search *self = query->context;
    const pc_issue *issue = &self->known->issues[number];
    return !issue->intermittent && strcmp(query->case_name, issue->example) == 0 &&
           applies(issue, self->setting, self->result);
}

char *pc_known_apply(const pc_known *known, const pc_setting *setting, pc_result *result) {
    /* Our own kernels are the second opinion, so nothing excuses them. */
    if (known->index == NULL || strncmp(result->subject, "own/", 4) == 0) {
        return NULL;
    }
    pc_case failed;
    const bool passed = result->status == PC_PASS || (result->status == PC_NOTE && result->has_digest);
    if (!passed &&
        !(pc_is_failure(result->status) && pc_case_parse(pc_grammars, result->case_name, &failed, NULL))) {
        return NULL;
    }
    const pc_issue_query query = {
        .subject = result->subject,
        .failed = passed ? NULL : &failed,
        .case_name = result->case_name,
        .accepts = passed ? is_fixed : expects,
        .context = &(search){known, setting, result},
    };
    const uint32_t number = pc_find_issue(known->index, &query);
    if (number == PC_NO_ISSUE) {
        return NULL;
    }
    const pc_issue *issue = &known->issues[number];
    result->status = passed ? PC_FIXED : PC_KNOWN;
    result->intermittent = issue->intermittent;
    return passed
               ? pc_format("the example of the known issue at %s now passes; narrow that entry or remove it",
                           issue->place)
               : pc_format("%s\nknown issue at %s: %s", result->detail, issue->place, issue->cause);
}

static bool strikes_now_and_then(const pc_issue_query *query, uint32_t number) {
    const search *self = query->context;
    const pc_issue *issue = &self->known->issues[number];
    return issue->intermittent && (query->failed == NULL || pc_issue_covers(issue, query->failed)) &&
           applies(issue, self->setting, self->result);
}

bool pc_known_fears_company(const pc_known *known, const pc_setting *setting, const char *subject,
                            const char *backend, const char *case_name) {
    pc_issue_query query = {
        .subject = subject,
        .case_name = case_name,
        .accepts = strikes_now_and_then,
        .context = &(search){known, setting, &(pc_result){.subject = subject, .backend = backend}}};
    if (case_name == NULL) {
        bool found = false;
        for (uint32_t number = 0; !found && number < known->count; number++) {
            found = strikes_now_and_then(&query, number);
        }
        return found;
    }
    pc_case crowded;
    const pc_parameter *launch = NULL;
    if (known->index == NULL || !pc_case_parse(pc_grammars, case_name, &crowded, NULL) ||
        !pc_find_parameter(crowded.grammar, "launch", &launch, NULL) ||
        !pc_case_set(&crowded, launch, "crowded", NULL)) {
        return false;
    }
    query.failed = &crowded;
    return pc_find_issue(known->index, &query) != PC_NO_ISSUE;
}

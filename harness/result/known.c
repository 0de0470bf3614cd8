/* Matching results against known issues. */
#include "result/known.h"

#include "base/memory.h"
#include "ops/op.h"
#include "result/checks.h"
#include "result/known_index.h"
#include "result/versions.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char pc_further_prefix[] = "\nalso ";
const char pc_unlisted_text[] = "further faults";

/* One of a result's faults, and the entry that expects it or NULL. */
typedef struct judged_fault {
    const char *check;
    const char *text;
    const pc_wrong_items *wrong;
    const pc_issue *issue;
} judged_fault;

/* The search for the first entry that speaks of a result. */
typedef struct search {
    const pc_known *known;
    const pc_setting *setting;
    const pc_result *result;
    const judged_fault *fault; /* NULL for any */
    bool intermittent_only;
    const judged_fault *faults; /* the list that `fault` is in */
    bool any_version;
    bool by_example; /* the result's case must be the entry's example */
    uint32_t start;  /* the number of the first entry to look at */
} search;

static bool applies(const pc_issue *issue, const search *self) {
    const pc_setting *setting = self->setting;
    const pc_result *result = self->result;
    return (self->any_version || pc_has_version(&issue->versions, setting->version)) &&
           pc_texts_match(&issue->subjects, result->subject) &&
           pc_texts_match(&issue->backends, result->backend) &&
           pc_texts_match(&issue->architectures, setting->architecture) &&
           pc_texts_match(&issue->drivers, setting->driver) &&
           pc_texts_match(&issue->compilers, setting->compiler);
}

/* Whether the entry's detail matches only because of the item that the text shows. */
static bool quotes_an_item(const pc_issue *issue, const char *text) {
    const char *item = strstr(text, ", first at ");
    item = item != NULL ? item : strchrnul(text, '\n');
    char *before_item = pc_format("%.*s", (int)(item - text), text);
    const bool matches = pc_texts_match(&issue->details, before_item);
    free(before_item);
    return !matches;
}

static bool names_the_wrong_order(const pc_issue *issue, pc_damage damage) {
    const char *order = damage == PC_TIES_REORDERED ? "not stable: " : "not in order: ";
    return damage != PC_CHANGED && pc_texts_match(&issue->details, order) &&
           !pc_texts_match(&issue->details, "wrong result: ");
}

/* An entry with no `wrong` was written from its example's failure, so it speaks only of the array that the
 * text shows. Of other cases it does not say how much may be wrong. */
static bool allows_wrong_answer(const pc_issue *issue, const char *case_name, const judged_fault *fault) {
    const pc_wrong_items *wrong = fault->wrong;
    if (issue->allowance_count > 0) {
        return pc_issue_allows(issue, wrong);
    }
    if (!wrong->in_first_text) {
        return false;
    }
    return wrong->count == 1 || names_the_wrong_order(issue, wrong->damage) ||
           (strcmp(case_name, issue->example) == 0 && !quotes_an_item(issue, fault->text));
}

static bool is_stray_write(const judged_fault *fault) {
    return fault->wrong->array[0] != '\0' && pc_check_named(fault->check) != PC_CHECK_REFERENCE;
}

/* An entry with no `detail` does not say which stray write it means, so it can excuse only one. */
static bool is_used_up(const pc_issue *issue, const search *self) {
    if (issue->details.count > 0 || !is_stray_write(self->fault)) {
        return false;
    }
    for (const judged_fault *earlier = self->faults; earlier < self->fault; earlier++) {
        if (earlier->issue == issue && is_stray_write(earlier) &&
            strcmp(earlier->check, self->fault->check) == 0) {
            return true;
        }
    }
    return false;
}

static bool expects(const pc_issue_query *query, uint32_t number) {
    const search *self = query->context;
    const pc_issue *issue = &self->known->issues[number];
    const judged_fault *fault = self->fault;
    if ((self->intermittent_only && !issue->intermittent) ||
        (query->failed != NULL && !pc_issue_covers(issue, query->failed)) ||
        (self->by_example && strcmp(query->case_name, issue->example) != 0) || !applies(issue, self)) {
        return false;
    }
    if (fault == NULL) {
        return true;
    }
    return pc_texts_match(&issue->checks, fault->check) && pc_texts_match(&issue->details, fault->text) &&
           !is_used_up(issue, self) &&
           (pc_check_named(fault->check) != PC_CHECK_REFERENCE ||
            allows_wrong_answer(issue, query->case_name, fault));
}

static bool is_fixed(const pc_issue_query *query, uint32_t number) {
    const search *self = query->context;
    const pc_issue *issue = &self->known->issues[number];
    return number >= self->start && !issue->intermittent && strcmp(query->case_name, issue->example) == 0 &&
           applies(issue, self);
}

/* With a NULL case, it looks for an entry whose example is the result's. */
static const pc_issue *find(const search *self, const pc_case *failed) {
    /* Other subjects are compared with our own kernels, so no known issue applies to those. */
    if (self->known->index == NULL || strncmp(self->result->subject, "own/", 4) == 0) {
        return NULL;
    }
    const pc_issue_query query = {
        .subject = self->result->subject,
        .failed = failed,
        .case_name = self->result->case_name,
        .accepts = failed != NULL ? expects : is_fixed,
        .context = self,
    };
    const uint32_t number = pc_find_issue(self->known->index, &query);
    return number != PC_NO_ISSUE ? &self->known->issues[number] : NULL;
}

static void print_other_faults(FILE *detail, const judged_fault *faults, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        bool printed = false;
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            printed |= strstr(faults[earlier].text, faults[i].text) != NULL;
        }
        if (!printed) {
            fprintf(detail, "%s%s: %s", pc_further_prefix, faults[i].check, faults[i].text);
        }
    }
}

static void print_issues(FILE *detail, const char *prefix, const judged_fault *faults, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        bool printed = false;
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            printed |= faults[earlier].issue == faults[i].issue;
        }
        if (!printed) {
            const pc_issue *issue = faults[i].issue;
            fprintf(detail, "\n%s%s: %s%s%s", prefix, issue->place, issue->cause,
                    issue->link[0] != '\0' ? " " : "", issue->link);
        }
    }
}

/* Says what an entry for the case would have to describe. */
static void print_excess(FILE *detail, const pc_issue *nearest, const judged_fault *faults, uint32_t count) {
    uint32_t told = 0;
    for (const judged_fault *fault = faults; fault < faults + count; fault++) {
        const bool of_array = fault->wrong->array[0] != '\0' && !is_stray_write(fault);
        if (fault->issue != NULL || (!of_array && (told & pc_check_bit(pc_check_named(fault->check))) != 0)) {
            continue;
        }
        told |= pc_check_bit(pc_check_named(fault->check));
        fprintf(detail, "\nthe entry at %s does not describe this %s failure", nearest->place, fault->check);
        if (of_array) {
            fprintf(detail, ", of up to %" PRIu64 " items of %s, from %" PRIu64 " to %" PRIu64,
                    fault->wrong->count, fault->wrong->array, fault->wrong->first, fault->wrong->last);
        }
    }
}

/* Gives an entry to each fault that has none, if one expects it. Returns whether all then have one. */
static bool find_issues(search self, const pc_case *failed, judged_fault *faults, uint32_t count) {
    bool all = true;
    self.faults = faults;
    for (uint32_t i = 0; i < count; i++) {
        self.fault = &faults[i];
        faults[i].issue = faults[i].issue != NULL ? faults[i].issue : find(&self, failed);
        all &= faults[i].issue != NULL;
    }
    return all;
}

/* Whether entries would expect all the faults, but for their `versions`. Two faults may look alike, so an
 * entry whose example this is comes first. */
static bool fits_other_versions(search self, const pc_case *failed, judged_fault *faults, uint32_t count) {
    self.any_version = true;
    self.by_example = true;
    find_issues(self, failed, faults, count);
    self.by_example = false;
    return find_issues(self, failed, faults, count);
}

static char *judge_faults(const search *self, pc_result *result, const pc_wrong_items *wrong,
                          const pc_faults *others) {
    pc_case failed;
    const bool judged =
        pc_is_failure(result->status) && pc_case_parse(pc_grammars, result->case_name, &failed, NULL);
    const pc_issue *nearest = judged ? find(self, &failed) : NULL;
    judged_fault faults[1 + PC_MOST_FAULTS + PC_CHECK_COUNT] = {{result->check, result->detail, wrong, NULL}};
    uint32_t count = 1;
    for (const pc_fault *other = others->items; other < others->items + others->count; other++) {
        if (!other->latent || nearest != NULL) {
            faults[count++] = (judged_fault){other->check, other->text, &other->wrong, NULL};
        }
    }
    /* Only an entry that asks for no particular text expects these. */
    static const pc_wrong_items none = {0};
    for (uint32_t checks = others->unlisted_checks; checks != 0; checks &= checks - 1) {
        faults[count++] =
            (judged_fault){pc_checks[pc_first_check(checks)].name, pc_unlisted_text, &none, NULL};
    }
    const bool expected = nearest != NULL && find_issues(*self, &failed, faults, count);
    judged_fault widened[PC_COUNT(faults)];
    memcpy(widened, faults, sizeof widened);
    const bool fits = judged && !expected && fits_other_versions(*self, &failed, widened, count);
    if (nearest == NULL && !fits && count == 1) {
        return NULL;
    }

    uint32_t unexpected = 0;
    while (unexpected < count && faults[unexpected].issue != NULL) {
        unexpected++;
    }
    if (unexpected < count && result->status != PC_CRASH && result->status != PC_TIMEOUT) {
        const judged_fault first = faults[0];
        faults[0] = faults[unexpected];
        faults[unexpected] = first;
    }
    result->check = faults[0].check;
    for (uint32_t i = 1; i < count; i++) {
        result->other_checks |=
            pc_check_bit(pc_check_named(faults[i].check)) & ~pc_check_bit(pc_check_named(result->check));
    }

    char *text = NULL;
    size_t bytes = 0;
    FILE *detail = open_memstream(&text, &bytes);
    fputs(faults[0].text, detail);
    print_other_faults(detail, faults, count);
    if (unexpected == count) {
        result->status = PC_KNOWN;
        result->intermittent = faults[0].issue->intermittent;
        print_issues(detail, pc_issue_prefix, faults, count);
    } else if (fits) {
        print_issues(detail, "but for its versions, this fits the entry at ", widened, count);
    } else if (nearest != NULL) {
        print_excess(detail, nearest, faults, count);
    }
    fclose(detail);
    return text;
}

static bool is_untried(const search *self, const pc_issue *issue) {
    for (size_t i = issue->tried_begin; i < issue->tried_end; i++) {
        const pc_tried *tried = &self->known->tried[i];
        if (strncasecmp(self->result->subject, tried->prefix, strlen(tried->prefix)) == 0) {
            return !pc_has_version(&tried->versions, self->setting->version);
        }
    }
    return false;
}

/* Looks at each entry whose example this is. One that is `fixed` outweighs those that give a note. */
static char *judge_pass(search *self, pc_result *result) {
    char *text = NULL;
    for (const pc_issue *issue = find(self, NULL); issue != NULL; issue = find(self, NULL)) {
        if (!is_untried(self, issue)) {
            free(text);
            result->status = PC_FIXED;
            return pc_format(
                "the example of the known issue at %s now passes; narrow that entry or remove it",
                issue->place);
        }
        const char *earlier = text != NULL ? text : result->detail;
        char *longer = pc_format(
            "%s%s%s%s: its example passes with %s, a release that had not been tried, so "
            "the fault seems to be gone",
            earlier, earlier[0] != '\0' ? "\n" : "", pc_issue_prefix, issue->place, self->setting->version);
        free(text);
        text = longer;
        result->status = PC_NOTE;
        self->start = (uint32_t)(issue - self->known->issues) + 1;
    }
    return text;
}

char *pc_known_apply(const pc_known *known, const pc_setting *setting, pc_result *result,
                     const pc_wrong_items *wrong, const pc_faults *others) {
    search self = {.known = known, .setting = setting, .result = result};
    if (result->status == PC_PASS || (result->status == PC_NOTE && result->has_digest)) {
        return judge_pass(&self, result);
    }
    return result->status != PC_SKIP ? judge_faults(&self, result, wrong, others) : NULL;
}

static bool covers_any_case(const search *self) {
    const pc_issue_query query = {.context = self};
    for (uint32_t number = 0; number < self->known->count; number++) {
        if (expects(&query, number)) {
            return true;
        }
    }
    return false;
}

bool pc_known_covers(const pc_known *known, const pc_setting *setting, const char *subject,
                     const char *backend, const char *case_name) {
    const search self = {.known = known,
                         .setting = setting,
                         .result = &(pc_result){.subject = subject, .backend = backend},
                         .any_version = true};
    if (case_name == NULL) {
        return covers_any_case(&self);
    }
    pc_case named;
    return pc_case_parse(pc_grammars, case_name, &named, NULL) && find(&self, &named) != NULL;
}

bool pc_known_expects_when_crowded(const pc_known *known, const pc_setting *setting, const char *subject,
                                   const char *backend, const char *case_name) {
    const search self = {.known = known,
                         .setting = setting,
                         .result = &(pc_result){.subject = subject, .backend = backend},
                         .intermittent_only = true};
    if (case_name == NULL) {
        return covers_any_case(&self);
    }
    pc_case crowded;
    const pc_parameter *launch = NULL;
    return pc_case_parse(pc_grammars, case_name, &crowded, NULL) &&
           pc_find_parameter(crowded.grammar, "launch", &launch, NULL) &&
           pc_case_set(&crowded, launch, "crowded", NULL) && find(&self, &crowded) != NULL;
}

#include "report/common/wording.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/text.h"
#include "triage/analysis/figure.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#define SAY(sentence, ...) pc_append((sentence).text, sizeof(sentence).text, __VA_ARGS__)

const char pc_simulation_caveat[] =
    "sim runs the kernels on the CPU: it checks their logic, not a GPU, its machine code or its driver";

static pc_sentence finish(pc_sentence sentence) {
    pc_make_printable(sentence.text);
    return sentence;
}

static const char *by_number(size_t count, const char *one, const char *several) {
    return count == 1 ? one : several;
}

const char *pc_verdict_name(pc_exit verdict) {
    return verdict == PC_EXIT_PASSED ? "PASSED" : verdict == PC_EXIT_FAILED ? "FAILED" : "INCOMPLETE";
}

void pc_print_verdict(FILE *stream, pc_exit verdict) {
    pc_put_unfiltered(stream, pc_verdict_name(verdict));
    fputs(": ", stream);
}

void pc_print_label(FILE *stream, pc_status status) {
    char label[16];
    snprintf(label, sizeof label, "%-5s ", pc_status_names[status]);
    for (char *at = label; *at != '\0'; at++) {
        *at = (char)toupper(*at);
    }
    pc_put_unfiltered(stream, label);
}

pc_sentence pc_say_statuses(pc_rows rows) {
    size_t counts[PC_STATUS_COUNT] = {0};
    for (size_t i = 0; i < rows.count; i++) {
        counts[rows.items[i]->status]++;
    }
    pc_sentence sentence = {""};
    for (uint32_t status = 0; status < PC_STATUS_COUNT; status++) {
        if (counts[status] > 0) {
            SAY(sentence, "%s%s %s", sentence.text[0] != '\0' ? ", " : "", pc_figure_of(counts[status]).text,
                pc_status_names[status]);
        }
    }
    return sentence;
}

static void say_share(pc_sentence *sentence, const pc_description *self, bool noted) {
    const char *such = self->has_conditions ? "such " : "";
    const char *verb =
        noted ? by_number(self->cases, "has a note", "have a note") : by_number(self->cases, "fails", "fail");
    if (self->passing_within > 0) {
        SAY(*sentence, "%s of the %s %scases %s.", pc_figure_of(self->cases).text,
            pc_figure_of(self->cases + self->passing_within).text, such, verb);
    } else if (self->cases == 1) {
        SAY(*sentence, "The only %scase %s.", such, verb);
    } else {
        SAY(*sentence, "All %s %scases %s.", pc_figure_of(self->cases).text, such, verb);
    }
}

static void say_other_cases(pc_sentence *sentence, const pc_description *self) {
    const size_t passing = self->passing_without;
    const size_t failing = self->failing_outside;
    if (passing > 0 && failing > 0) {
        SAY(*sentence, " %s other %s.", pc_figure_of(passing).text,
            by_number(passing, "case passes", "cases pass"));
    } else if (passing == 1) {
        SAY(*sentence, " The other case passes.");
    } else if (passing > 1) {
        SAY(*sentence, " The other %s cases pass.", pc_figure_of(passing).text);
    }
    if (failing > 0) {
        SAY(*sentence, " %s %s outside this group %s.", pc_figure_of(failing).text,
            by_number(failing, "case", "cases"), by_number(failing, "fails", "fail"));
    }
}

pc_sentence pc_say_counts(const pc_group *group) {
    const pc_description *self = &group->description;
    pc_sentence sentence = {""};
    say_share(&sentence, self, group->example->status == PC_NOTE);
    say_other_cases(&sentence, self);
    if (self->mixed > 0) {
        SAY(sentence, " %s of the %s passed on another device.", pc_figure_of(self->mixed).text,
            pc_figure_of(self->cases).text);
    }
    return sentence;
}

static pc_figure some_of(size_t part, size_t whole) {
    return part == 0 ? (pc_figure){"none"} : part == whole ? (pc_figure){"all"} : pc_figure_of(part);
}

pc_sentence pc_say_peers(const pc_group *group, const pc_table *table) {
    const pc_peers *peers = &group->peers;
    const size_t count = group->rows.count;
    pc_sentence sentence = {""};
    if (peers->failed == 0 && peers->passed == 0) {
        SAY(sentence, "no other subject checked %s on the same device",
            by_number(count, "this case", "these cases"));
        return sentence;
    }
    const bool split = peers->failed > peers->unanimous;
    SAY(sentence, "on the same device, %s passed %s of these cases and %sfailed %s",
        split ? "some other subjects" : "other subjects", some_of(peers->passed, count).text,
        split ? "some " : "", some_of(peers->failed, count).text);
    const char *subject = pc_text_of(&table->names->subjects, group->example->subject);
    bool alike = false;
    bool other_family = false;
    for (uint32_t i = 0; i < peers->subject_count; i++) {
        const char *peer = pc_text_of(&table->names->subjects, peers->subjects[i]);
        if (pc_fails_alike(group, table, peers->subjects[i])) {
            alike = true;
            other_family |= strncmp(peer, subject, strcspn(subject, "/") + 1) != 0;
        }
        SAY(sentence, "%s%.200s%s", i > 0 ? ", " : " (", i < PC_PEERS_NAMED ? peer : "and more",
            i + 1 == peers->subject_count ? ")" : "");
    }
    const size_t checked = peers->passed + peers->unanimous;
    if (!alike && 2 * peers->failed > checked) {
        SAY(sentence, ", but not in the same pattern, so the faults may be separate");
        return finish(sentence);
    }
    SAY(sentence, ", which points to %s",
        2 * peers->failed <= checked     ? "this subject"
        : !other_family                  ? "code that they share"
        : 2 * peers->unanimous > checked ? "the platform, or to code that they share"
                                         : "code that they share, or to the platform");
    return finish(sentence);
}

pc_sentence pc_say_distinct(const pc_findings *findings) {
    size_t count = 0;
    const pc_group *groups = pc_groups_of_kind(&findings->groups, PC_FOUND_FAILURE, &count);
    const size_t distinct = count > 0 ? pc_count_distinct(groups, count) : 0;
    pc_sentence sentence = {""};
    if (distinct < count) {
        SAY(sentence,
            "the %s groups come to %s, if those that fail the same check on the same cases count as one",
            pc_figure_of(count).text, pc_figure_of(distinct).text);
    }
    return sentence;
}

pc_sentence pc_say_agreement(const pc_findings *findings) {
    const pc_outliers *outliers = &findings->outliers;
    pc_sentence sentence = {""};
    if (outliers->items == NULL) {
        return sentence;
    }
    if (outliers->compared < 2) {
        SAY(sentence, "no case was checked on two devices, so none could be held against another");
    } else if (outliers->count == 0 && outliers->by_model) {
        SAY(sentence, "the devices of each model agree, but the models do not");
    } else if (outliers->count == 0) {
        SAY(sentence, "none of the %zu devices disagrees with the others", outliers->compared);
    } else if (outliers->scattered) {
        SAY(sentence,
            "each of the %zu devices fails cases that others pass and none stands out, as with a race in a "
            "subject",
            outliers->compared);
    } else {
        SAY(sentence, "%zu of %zu devices %s with the others", outliers->count, outliers->compared,
            by_number(outliers->count, "disagrees", "disagree"));
    }
    return sentence;
}

pc_sentence pc_say_outlier(const pc_outlier *outlier) {
    const pc_table_device *device = outlier->device;
    const struct {
        const char *label;
        const char *value;
    } facts[] = {{"host", device->record.host}, {"UUID", device->record.uuid}, {"PCI", device->record.pci}};
    pc_sentence sentence = {""};
    SAY(sentence, "%.64s:%" PRIu32 " (%.128s", device->backend, device->index, device->record.model);
    for (size_t i = 0; i < PC_COUNT(facts); i++) {
        if (facts[i].value[0] != '\0') {
            SAY(sentence, "; %s %.256s", facts[i].label, facts[i].value);
        }
    }
    const size_t count = outlier->outvoted + outlier->among_most;
    SAY(sentence, ") has %s %s where another device passes", pc_figure_of(count).text,
        by_number(count, "failure", "failures"));
    if (outlier->among_most > 0) {
        SAY(sentence, "; in %s of them most devices fail", pc_figure_of(outlier->among_most).text);
    }
    SAY(sentence, "%s",
        outlier->has_twin ? "" : "; it is the only one of its model, so the model may be the cause");
    return finish(sentence);
}

pc_sentence pc_say_extent(const json_t *run) {
    const json_t *shard = json_object_get(run, "shard");
    pc_sentence sentence = {""};
    if (shard != NULL) {
        SAY(sentence, "this is shard %" PRIu64 " of %" PRIu64, pc_json_count(shard, "index"),
            pc_json_count(shard, "count"));
    }
    if (json_object_get(run, "budget_seconds") != NULL) {
        SAY(sentence, "%sthe budget reached %.3g%% of the suite", shard != NULL ? "; " : "",
            100 * json_number_value(json_object_get(run, "share")));
    }
    return sentence;
}

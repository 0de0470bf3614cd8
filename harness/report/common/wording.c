#include "report/common/wording.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/text.h"
#include "triage/analysis/figure.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

const char pc_simulation_caveat[] =
    "sim runs the kernels on the CPU: it checks their logic, not a GPU, its machine code or its driver";

static pc_sentence finish(pc_sentence sentence) {
    pc_make_printable(sentence.text);
    return sentence;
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
            PC_SAY(sentence, "%s%s %s", sentence.text[0] != '\0' ? ", " : "",
                   pc_figure_of(counts[status]).text, pc_status_names[status]);
        }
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
        PC_SAY(sentence, "no case was checked on two devices, so none could be held against another");
    } else if (outliers->count == 0 && outliers->by_model) {
        PC_SAY(sentence, "the devices of each model agree, but the models do not");
    } else if (outliers->count == 0) {
        PC_SAY(sentence, "none of the %zu devices disagrees with the others", outliers->compared);
    } else if (outliers->scattered) {
        PC_SAY(
            sentence,
            "each of the %zu devices fails cases that others pass and none stands out, as with a race in a "
            "subject",
            outliers->compared);
    } else {
        PC_SAY(sentence, "%zu of %zu devices %s with the others", outliers->count, outliers->compared,
               pc_by_number(outliers->count, "disagrees", "disagree"));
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
    PC_SAY(sentence, "%.64s:%" PRIu32 " (%.128s", device->backend, device->index, device->record.model);
    for (size_t i = 0; i < PC_COUNT(facts); i++) {
        if (facts[i].value[0] != '\0') {
            PC_SAY(sentence, "; %s %.256s", facts[i].label, facts[i].value);
        }
    }
    const size_t count = outlier->outvoted + outlier->among_most;
    PC_SAY(sentence, ") has %s %s where another device passes", pc_figure_of(count).text,
           pc_by_number(count, "failure", "failures"));
    if (outlier->among_most > 0) {
        PC_SAY(sentence, "; in %s of them most devices fail", pc_figure_of(outlier->among_most).text);
    }
    PC_SAY(sentence, "%s",
           outlier->has_twin ? "" : "; it is the only one of its model, so the model may be the cause");
    return finish(sentence);
}

pc_sentence pc_say_label(const json_t *run) {
    const char *label = pc_json_text(run, "label");
    const char *commit = pc_json_text(run, "commit");
    pc_sentence sentence = {""};
    PC_SAY(sentence, "%.*s", (int)strcspn(label, "\n"), label);
    if (commit[0] != '\0') {
        PC_SAY(sentence, "%scommit %.*s", label[0] != '\0' ? ", " : "", (int)strcspn(commit, "\n"), commit);
    }
    return finish(sentence);
}

pc_sentence pc_say_extent(const json_t *run) {
    const json_t *shard = json_object_get(run, "shard");
    pc_sentence sentence = {""};
    if (shard != NULL) {
        PC_SAY(sentence, "this is shard %" PRIu64 " of %" PRIu64, pc_json_count(shard, "index"),
               pc_json_count(shard, "count"));
    }
    if (json_object_get(run, "budget_seconds") != NULL) {
        PC_SAY(sentence, "%sthe budget reached %.3g%% of the suite", shard != NULL ? "; " : "",
               100 * json_number_value(json_object_get(run, "share")));
    }
    return sentence;
}

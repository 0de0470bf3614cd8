#include "report/common/entry.h"

#include "base/text.h"
#include "triage/analysis/figure.h"

#include <string.h>

enum {
    WORDS_NAMED = 4,
    FURTHER_NAMED = 3,
    SUBJECTS_NAMED = 16
};

const char pc_suspects_heading[] = "These cases were running at the time, and none does it alone:";

/* A line in the same file as the one before it has only its number. */
static void say_list(pc_sentence *sentence, pc_numbers list, const pc_table *table) {
    const char *previous = "";
    for (size_t i = 0; i < list.count && i < WORDS_NAMED; i++) {
        const char *word = pc_text_of(&table->names->words, list.items[i]);
        const size_t file = strcspn(word, ":");
        const bool same_file = word[file] == ':' && strncmp(word, previous, file + 1) == 0;
        const char *separator = i + 1 == list.count ? " and " : ", ";
        PC_SAY(*sentence, "%s%.200s", i > 0 ? separator : "", same_file ? word + file + 1 : word);
        previous = word;
    }
    PC_SAY(*sentence, "%s", list.count > WORDS_NAMED ? " and more" : "");
}

pc_sentence pc_say_checks(const pc_group *group, const pc_table *table) {
    uint32_t check = group->example->check;
    pc_sentence sentence = {""};
    say_list(&sentence, group->checks.count > 0 ? group->checks : (pc_numbers){&check, 1}, table);
    return sentence;
}

pc_sentence pc_say_places(const pc_group *group, const pc_table *table) {
    pc_sentence sentence = {""};
    if (group->places.count > 0) {
        PC_SAY(sentence, "at ");
        say_list(&sentence, group->places, table);
    }
    return sentence;
}

static void say_share(pc_sentence *sentence, const pc_description *self, bool noted) {
    const char *such = self->has_conditions ? "such " : "";
    const char *verb = noted ? pc_by_number(self->cases, "has a note", "have a note")
                             : pc_by_number(self->cases, "fails", "fail");
    if (self->passing_within > 0) {
        PC_SAY(*sentence, "%s of the %s %scases %s.", pc_figure_of(self->cases).text,
               pc_figure_of(self->cases + self->passing_within).text, such, verb);
    } else if (self->cases == 1) {
        PC_SAY(*sentence, "The only %scase %s.", such, verb);
    } else {
        PC_SAY(*sentence, "All %s %scases %s.", pc_figure_of(self->cases).text, such, verb);
    }
}

static void say_other_cases(pc_sentence *sentence, const pc_description *self) {
    const size_t passing = self->passing_without;
    const size_t failing = self->failing_outside;
    if (passing > 0 && failing > 0) {
        PC_SAY(*sentence, " %s other %s.", pc_figure_of(passing).text,
               pc_by_number(passing, "case passes", "cases pass"));
    } else if (passing == 1) {
        PC_SAY(*sentence, " The other case passes.");
    } else if (passing > 1) {
        PC_SAY(*sentence, " The other %s cases pass.", pc_figure_of(passing).text);
    }
    if (failing > 0) {
        PC_SAY(*sentence, " %s %s outside this group %s.", pc_figure_of(failing).text,
               pc_by_number(failing, "case", "cases"), pc_by_number(failing, "fails", "fail"));
    }
}

pc_sentence pc_say_counts(const pc_group *group) {
    const pc_description *self = &group->description;
    pc_sentence sentence = {""};
    say_share(&sentence, self, group->example->status == PC_NOTE);
    say_other_cases(&sentence, self);
    if (self->mixed > 0) {
        PC_SAY(sentence, " %s of the %s passed on another device.", pc_figure_of(self->mixed).text,
               pc_figure_of(self->cases).text);
    }
    return sentence;
}

pc_sentence pc_say_peers(const pc_group *group) {
    const pc_peers *peers = &group->peers;
    const char *these = pc_by_number(group->rows.count, "this case", "these cases");
    pc_sentence sentence = {""};
    if (peers->passed == 0) {
        PC_SAY(sentence, "No other subject %s %s", peers->checked == 0 ? "checked" : "passed", these);
    } else if (peers->passed < group->rows.count) {
        PC_SAY(sentence, "Other subjects passed %s of these cases", pc_figure_of(peers->passed).text);
    } else {
        PC_SAY(sentence, "Other subjects passed %s", these);
    }
    PC_SAY(sentence, " on the same device.");
    return sentence;
}

pc_sentence pc_say_joined(const pc_group *joined, const pc_table *table) {
    const char *description = joined->description.text;
    pc_sentence sentence = {""};
    PC_SAY(sentence, "%.200s has the same %s (%s)%s%.800s",
           pc_text_of(&table->names->subjects, joined->example->subject),
           joined->site_count > 0 ? "findings on the same lines" : "wrong outputs",
           pc_say_statuses(joined->rows).text, description != NULL ? ": " : "",
           description != NULL ? description : "");
    pc_make_printable(sentence.text);
    return sentence;
}

static void write_suspects(FILE *stream, const char *indent, const pc_table *table, pc_rows suspects) {
    fprintf(stream, "%s%s\n", indent, pc_suspects_heading);
    for (size_t i = 0; i < suspects.count; i++) {
        fprintf(stream, "%s  %s  %s\n", indent,
                pc_text_of(&table->names->subjects, suspects.items[i]->subject),
                pc_text_of(&table->names->cases, suspects.items[i]->case_number));
    }
}

static void write_further(FILE *stream, const char *indent, pc_table *table, pc_instance further) {
    const pc_result result = pc_result_of(table, further.row);
    const pc_symptom symptom = pc_symptom_at(&result, further.symptom);
    fprintf(stream, "%sIt may also explain %s", indent, symptom.check);
    if (pc_check_named(symptom.check) == PC_CHECK_REFERENCE) {
        fprintf(stream, " (%.*s)", (int)strcspn(symptom.text, ":\n"), symptom.text);
    } else if (symptom.place_count > 0 && pc_check_named(symptom.check) != PC_CHECK_ERROR) {
        fprintf(stream, " at %.*s", symptom.places[0].length, symptom.places[0].text);
    }
    fprintf(stream, " in %s\n", result.case_name);
}

void pc_write_evidence(FILE *stream, const char *indent, pc_table *table, const pc_group *group,
                       const char *symptom) {
    if (group->description.text != NULL) {
        fprintf(stream, "%s%s\n", indent, pc_say_counts(group).text);
    }
    if (symptom[0] != '\0') {
        fprintf(stream, "%s%.*s\n", indent, (int)strcspn(symptom, "\n"), symptom);
    }
    if (group->incident) {
        write_suspects(stream, indent, table, group->rows);
        return;
    }
    if (group->places.count > 0) {
        fprintf(stream, "%s%s\n", indent, pc_say_places(group, table).text);
    }
    if (pc_row_failed(group->example)) {
        fprintf(stream, "%s%s\n", indent, pc_say_peers(group).text);
    }
    for (size_t i = 0; i < group->joined_count && i < SUBJECTS_NAMED; i++) {
        fprintf(stream, "%s%s\n", indent, pc_say_joined(&group->joined[i], table).text);
    }
    if (group->joined_count > SUBJECTS_NAMED) {
        fprintf(stream, "%sSo have %zu more subjects.\n", indent, group->joined_count - SUBJECTS_NAMED);
    }
    for (uint32_t i = 0; i < group->further_count && i < FURTHER_NAMED; i++) {
        write_further(stream, indent, table, group->further[i]);
    }
    if (group->further_count > FURTHER_NAMED) {
        fprintf(stream, "%sreport.html has more such symptoms.\n", indent);
    }
}

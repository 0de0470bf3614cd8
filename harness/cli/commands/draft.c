/* `draft`, which writes known issues and suppressions for a run's failures, for the user to complete. */
#include "triage/known/draft.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/yaml_writer.h"
#include "cli/commands/commands.h"
#include "cli/commands/trial.h"
#include "report/common/wording.h"

#define KNOWN_FILE "known-issues.yaml"
#define SUPPRESSIONS_FILE "suppressions.yaml"

static const char known_heading[] =
    "# Drafted by primcheck. Each entry excuses only what one run showed. Delete those for faults that you "
    "will\n"
    "# mend, write the cause of the others, and widen their keys as far as that cause reaches.\n";

static const char suppressions_heading[] =
    "# Drafted by primcheck. A right output on sim does not show that a finding is harmless. Keep an entry "
    "only\n"
    "# if you can write the reason why it is. It silences its line in every case and every subject.\n";

static bool write_list(const char *folder, const char *name, const char *heading, const char *key,
                       json_t *list, pc_error *error) {
    pc_draft file;
    if (!pc_draft_open(&file, folder, name, error)) {
        return false;
    }
    fputs(heading, file.stream);
    json_t *contents = json_pack("{s:s, s:O}", "version", "1", key, list);
    const bool written = pc_write_yaml(file.stream, contents);
    json_decref(contents);
    if (!written) {
        pc_set_error(error, "cannot write %s/%s: %m", folder, name);
        pc_draft_discard(&file);
        return false;
    }
    return pc_draft_commit(&file, error);
}

static void print_outcome(const pc_drafted *drafted, size_t suppressions, const char *out) {
    static const char *const reasons[PC_OMISSION_COUNT] = {
        [PC_OMITTED_OWN] = "an own/ kernel cannot have a known issue",
        [PC_OMITTED_INCIDENT] = "a suspect in an incident may be innocent",
        [PC_OMITTED_UNSTORED] = "the run did not store its faults as this release does; run it again",
    };
    const size_t entries = json_array_size(drafted->issues);
    printf("%s/" KNOWN_FILE ": %zu %s for %zu %s\n", out, entries, pc_by_number(entries, "entry", "entries"),
           drafted->faults, pc_by_number(drafted->faults, "fault", "faults"));
    printf("%s/" SUPPRESSIONS_FILE ": %zu %s\n", out, suppressions,
           pc_by_number(suppressions, "entry", "entries"));
    for (pc_omission omission = 0; omission < PC_OMISSION_COUNT; omission++) {
        if (drafted->omitted[omission] > 0) {
            printf("no entry for %zu %s: %s\n", drafted->omitted[omission],
                   pc_by_number(drafted->omitted[omission], "failure", "failures"), reasons[omission]);
        }
    }
    if (drafted->partial > 0) {
        printf("a run with these entries looks further into %zu %s, and may find more to draft\n",
               drafted->partial, pc_by_number(drafted->partial, "failure", "failures"));
    }
}

static void print_next_step(const char *program, const char *folder, const char *out) {
    pc_error path;
    pc_set_error(&path, "%s/" KNOWN_FILE, out);
    const char *const words[] = {program, "report", "--known", path.text, folder};
    pc_sentence command = {""};
    for (size_t i = 0; i < PC_COUNT(words); i++) {
        pc_append_shell_word(command.text, sizeof command.text, words[i]);
    }
    printf("to try the known issues:\n %s\n", command.text);
}

static pc_exit write_drafts(pc_findings *findings, const char *program, const char *out, pc_error *error) {
    pc_drafted drafted = pc_draft_issues(findings);
    json_t *suppressions = pc_draft_suppressions(&findings->table);
    const bool ok =
        pc_may_write(out, KNOWN_FILE, error) && pc_may_write(out, SUPPRESSIONS_FILE, error) &&
        pc_make_folder(out, error) &&
        write_list(out, KNOWN_FILE, known_heading, "issues", drafted.issues, error) &&
        write_list(out, SUPPRESSIONS_FILE, suppressions_heading, "suppressions", suppressions, error);
    if (ok) {
        print_outcome(&drafted, json_array_size(suppressions), out);
        print_next_step(program, findings->table.folder, out);
    }
    json_decref(suppressions);
    json_decref(drafted.issues);
    return ok ? PC_EXIT_PASSED : PC_EXIT_USAGE;
}

pc_exit pc_draft_command(const pc_options *options, pc_error *error) {
    const char *folder = options->operands.items[0];
    pc_findings findings;
    pc_exit exit_code = PC_EXIT_USAGE;
    if (pc_read_one_run(&findings, folder, error)) {
        size_t failures = 0;
        pc_groups_of_kind(&findings.groups, PC_FOUND_FAILURE, &failures);
        if (failures == 0) {
            printf("%s has no failure, so nothing was written\n", folder);
        }
        exit_code = failures == 0
                        ? PC_EXIT_PASSED
                        : write_drafts(&findings, options->argv[0],
                                       pc_option_text(options, PC_OPTION_OUT, "primcheck-draft"), error);
    }
    pc_findings_free(&findings);
    return exit_code;
}

#include "tests/triage/made_up.h"

#include "base/file.h"

#include <inttypes.h>
#include <stdlib.h>

static FILE *results;

static char *with_double_quotes(char *text) {
    for (char *at = strchr(text, '\''); at != NULL; at = strchr(at, '\'')) {
        *at = '"';
    }
    return text;
}

void begin_run(const char *folder, const char *members) {
    char *text = with_double_quotes(pc_format(
        "{'format': 'primcheck-run', 'version': 1, 'backend': 'cuda', 'suite': 'smoke', 'finished': true, "
        "'devices': [{'index': 0, 'model': 'H100'}]%s%s}",
        members[0] != '\0' ? ", " : "", members));
    char *paths[] = {pc_format("%s/run.json", folder), pc_format("%s/results.jsonl", folder)};
    cr_assert(pc_make_folder(folder, NULL));
    write_file(paths[0], text);
    results = fopen(paths[1], "w");
    cr_assert(results != NULL);
    free(paths[0]);
    free(paths[1]);
    free(text);
}

void add_result(const char *subject, uint32_t device, const char *members, const char *case_name) {
    char *line = with_double_quotes(
        pc_format("{'subject': '%s', 'case': '%s', 'backend': 'cuda', 'device': %" PRIu32 ", %s}\n", subject,
                  case_name, device, members));
    fputs(line, results);
    free(line);
}

void add_scans(const char *subject, uint32_t device, const char *members, uint32_t first, uint32_t last) {
    for (uint32_t n = first; n <= last; n++) {
        char *name = pc_format("scan:n=%" PRIu32, n);
        add_result(subject, device, members, name);
        free(name);
    }
}

void end_run(void) {
    cr_assert(fclose(results) == 0);
}

/* Known issues as `list issues` shows them. */
#include "result/issue.h"
#include "result/known.h"

#include <stdio.h>
#include <string.h>

bool pc_known_concerns(const pc_known *known, size_t number, uint32_t ops, const char *backend,
                       const char *subject) {
    const pc_issue *issue = &known->issues[number];
    return (issue->ops & ops) != 0 && (backend == NULL || pc_texts_match(&issue->backends, backend)) &&
           (subject == NULL || pc_texts_match(&issue->subjects, subject));
}

/* Two spaces separate the fields, so each run of white space within one becomes a single space. */
static void put_text(FILE *line, const char *before, const char *text) {
    static const char blanks[] = " \t\r\n";
    for (text += strspn(text, blanks); *text != '\0'; text += strspn(text, blanks)) {
        const size_t length = strcspn(text, blanks);
        fprintf(line, "%s%.*s", before, (int)length, text);
        text += length;
        before = " ";
    }
}

static void put_list(FILE *line, const pc_texts *texts) {
    for (size_t i = 0; i < texts->count; i++) {
        put_text(line, i == 0 ? "  " : ",", texts->items[i]);
    }
}

char *pc_known_line(const pc_known *known, size_t number) {
    const pc_issue *issue = &known->issues[number];
    char *text = NULL;
    size_t bytes = 0;
    FILE *line = open_memstream(&text, &bytes);
    put_text(line, "", issue->place);
    put_list(line, &issue->subjects);
    put_list(line, &issue->versions);
    put_text(line, "  ", issue->example);
    put_text(line, "  ", issue->intermittent ? "intermittent" : "steady");
    put_text(line, "  ", issue->fault);
    put_text(line, "  ", issue->link);
    fclose(line);
    return text;
}

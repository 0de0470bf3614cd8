/* libyaml says what it expected. This adds what the file's author most likely did. */
#include "base/memory.h"
#include "base/text.h"
#include "base/yaml_load.h"

#include <string.h>

static const char *next_line(const char *line) {
    line += strcspn(line, "\r\n");
    return line + (strncmp(line, "\r\n", 2) == 0 ? 2 : *line != '\0');
}

/* What a line has, before any comment, that YAML does not take as it looks. */
static const char *oddity_in(const char *line) {
    const size_t bytes = strcspn(line, "#\r\n");
    if (strncmp(line, "```", 3) == 0) {
        return "a Markdown code fence";
    }
    if (memchr(line, '\t', strspn(line, " \t-")) != NULL) {
        return "a tab: YAML indents with spaces";
    }
    return pc_lookalike_in(line, bytes);
}

/* The parser may notice a line late. It finds nothing in UTF-16, where zero bytes end the search. */
static bool add_oddity(pc_error *error, const char *text, size_t problem_line) {
    const char *line = text + (strncmp(text, "\ufeff", 3) == 0 ? 3 : 0);
    const char *oddity = NULL;
    size_t odd_line = 0;
    for (size_t number = 0; number <= problem_line; number++, line = next_line(line)) {
        const char *found = number + 2 >= problem_line ? oddity_in(line) : NULL;
        oddity = found != NULL ? found : oddity;
        odd_line = found != NULL ? number : odd_line;
    }
    if (oddity != NULL) {
        pc_append(error->text, sizeof error->text, " (line %zu has %s)", odd_line + 1, oddity);
    }
    return oddity != NULL;
}

static void add_advice(pc_error *error, const yaml_parser_t *parser) {
    static const char *const advice[][2] = {
        {"an alias", "a pattern that starts with * needs quotes"},
        {"a tag", "a pattern that starts with ! needs quotes"},
        {"the next token", "a value that starts with @, % or ` needs quotes, and YAML indents with spaces"},
        {"escape", "a backslash stands for itself only outside double quotes"},
        {"mapping values", "check the indentation; text with ': ' in it needs quotes"},
        {"expected ':'", "a key's colon needs a space after it"},
    };
    for (size_t i = 0; i < PC_COUNT(advice); i++) {
        if (strstr(parser->problem, advice[i][0]) != NULL ||
            (parser->context != NULL && strstr(parser->context, advice[i][0]) != NULL)) {
            pc_append(error->text, sizeof error->text, " (%s)", advice[i][1]);
            return;
        }
    }
}

void pc_yaml_explain(const pc_yaml *yaml, const yaml_parser_t *parser, const pc_contents *contents) {
    pc_error *error = yaml->error;
    if (parser->error == YAML_MEMORY_ERROR) {
        pc_set_error(error, "%s: out of memory", yaml->path);
    } else if (parser->error == YAML_READER_ERROR) {
        size_t line = 1;
        for (size_t i = 0; i < parser->problem_offset && i < contents->bytes; i++) {
            line += contents->text[i] == '\n';
        }
        pc_set_error(error, "%s:%zu: %s; expected a text file in UTF-8, or in UTF-16 with a byte-order mark",
                     yaml->path, line, parser->problem);
    } else if (error != NULL) {
        pc_set_error(error, "%s:%zu:%zu: %s", yaml->path, parser->problem_mark.line + 1,
                     parser->problem_mark.column + 1, parser->problem);
        if (parser->context != NULL) {
            pc_append(error->text, sizeof error->text, " %s", parser->context);
        }
        if (parser->context != NULL && parser->context_mark.line != parser->problem_mark.line) {
            pc_append(error->text, sizeof error->text, " from line %zu", parser->context_mark.line + 1);
        }
        if (!add_oddity(error, contents->text, parser->problem_mark.line)) {
            add_advice(error, parser);
        }
    }
}

/* What the parts of the page share. Each list has a limit in bytes, and says how much it leaves out. */
#ifndef PC_REPORT_PAGE_PARTS_H
#define PC_REPORT_PAGE_PARTS_H

#include "report/common/markup.h"
#include "report/page/page.h"

/* Where others' text is cut. */
enum {
    PC_SHORT_TEXT = 200,
    PC_LONG_TEXT = 2000
};

/* The room for a list of problems, or of devices that disagree. */
enum {
    PC_ALERT_BYTES = 100000
};

typedef struct pc_page {
    FILE *stream;
    pc_findings *findings;
    pc_table *table;
    const pc_rerun *rerun;
    bool *linked; /* by subject: whether the grid's links have a card to lead to */
} pc_page;

/* Text between two pieces of markup. */
void pc_put_between(FILE *stream, const char *opening, const char *text, size_t most, const char *closing);

/* Says, if there are any, that so many things are only in this file. */
void pc_put_omitted(FILE *stream, size_t count, const char *things, const char *file);

/* With a button that copies it. `verb` is as for pc_rerun_command. */
void pc_put_command(const pc_page *page, const char *verb, const pc_result *result);

/* `record` is run.json or qualification.json. `unchecked` has further sentences, or is NULL. */
void pc_put_not_covered(FILE *stream, const json_t *record, json_t *unchecked);

/* Each of `subjects` has a `name`, and as `checked_on` what pc_widen_extent has made. */
void pc_put_checked_on(FILE *stream, const json_t *subjects, const char *file);

/* A line for each of the largest groups of failures, if there are several. */
void pc_put_index(const pc_page *page);
void pc_put_grid(const pc_page *page);
void pc_put_groups(const pc_page *page, pc_group_kind kind, const char *id, const char *title);
void pc_put_speeds(const pc_page *page);
void pc_put_skips(const pc_page *page);

/* Writes the template as far as the verdict's word, and returns the end of the page. */
const char *pc_begin_page(FILE *stream, pc_exit verdict);

/* `run` is run.json or qualification.json, and `file` its name. */
void pc_put_heading(FILE *stream, const json_t *run, const char *title, const uint64_t *totals);
void pc_put_problems(FILE *stream, const json_t *problems, const char *file);
void pc_put_environment(FILE *stream, const json_t *record);

/* The lines around the places of one of a result's symptoms, if the result has them. */
void pc_put_source(FILE *stream, const pc_result *result, const pc_symptom *symptom);

/* A group's two figures: its results against n, and where in the outputs the wrong items lie. */
void pc_put_size_plot(const pc_page *page, const pc_group *group);
void pc_put_maps(const pc_page *page, const pc_group *group);

#endif

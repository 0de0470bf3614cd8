/* The cells of one line of a text file: where they end, and what they look like. */
#ifndef PC_INPUT_COLUMN_CELL_H
#define PC_INPUT_COLUMN_CELL_H

#include <stdbool.h>

#define PC_BRACKETS "[]{}"

/* A semicolon, a tab or a comma, in that order; a space if the line has none of them. */
char pc_separator_of(const char *line);

/* Cuts the next cell off `*rest`, without its spaces and quotes. NULL if only separators are left. */
char *pc_next_cell(char **rest, char separator);

/* Whether no cell of the line begins as a number does, or stands for a missing one. */
bool pc_is_words(const char *line, char separator);

/* Whether the text is a number as some country writes it, such as 1,5 or 1 234 or 1.234.567; or several with
 * grouped digits, such as 1,000,2,500. */
bool pc_is_local_number(const char *text);

typedef enum pc_marks {
    PC_NO_MARKS,       /* every comma or space has a space after it */
    PC_DOUBTFUL_MARKS, /* the others could all be decimal marks or group digits */
    PC_SEPARATORS,
} pc_marks;

/* What the line alone says about its commas, or about its spaces. */
pc_marks pc_marks_in(const char *line, char mark);

#endif

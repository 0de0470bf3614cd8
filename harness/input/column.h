/* Reads one array, called a column here, from a user's .npy, binary or text file. docs/cases.md defines the
 * formats. */
#ifndef PC_INPUT_COLUMN_H
#define PC_INPUT_COLUMN_H

#include "base/error.h"
#include "input/bits.h"

/* What a .npy file of another dtype than the column's type comes to. */
typedef enum pc_leeway {
    PC_SAME_TYPE,   /* an error */
    PC_SAME_WIDTH,  /* its bits, if it is as wide */
    PC_ANY_INTEGER, /* its values, if they are integers that fit */
} pc_leeway;

typedef struct pc_column {
    /* What is wanted */
    pc_type type;
    const char *type_name;
    const char *parameter; /* that sets the type; NULL if it is fixed */
    pc_leeway leeway;
    size_t most_mib; /* of the file, and of its items */

    /* What was read. The caller frees the items, whether or not that worked. */
    void *items;
    uint64_t length;

    /* How it was read */
    const char *format;
    bool is_sheet;        /* a .csv or .tsv file, where spreadsheets save a lone empty cell as a blank line */
    uint64_t width;       /* of a table of text; otherwise 0 */
    uint64_t heading_end; /* the last line of a heading, or 0 */
    char heading[61];     /* the start of that line */
} pc_column;

/* Reads a .npy, raw or text file. */
bool pc_read_column(const char *path, pc_column *column, pc_error *error);

/* The formats. Their errors leave out the path. `text` ends with a NUL; `line` is set to that of an error. */
bool pc_is_npy(const char *bytes, size_t size);
bool pc_parse_raw(const char *bytes, size_t size, pc_column *column, pc_error *error);
bool pc_parse_npy(const char *bytes, size_t size, pc_column *column, pc_error *error);
bool pc_parse_text(char *text, pc_column *column, uint64_t *line, pc_error *error);

/* One cell of a text file, as an item of the column's type. */
bool pc_parse_item(const char *word, const pc_column *column, pc_bits *item, pc_error *error);

/* Whether so many items are within the column's limit. They may be wider than they are in the file. */
bool pc_column_has_room(const pc_column *column, uint64_t length, pc_error *error);

/* Whether an integer type holds the number of this sign and size. If so, sets its bits. */
bool pc_fit_integer(pc_type type, bool negative, pc_bits size, pc_bits *item);

#endif

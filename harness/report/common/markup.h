/* Others' text in HTML and XML: escaped, printable, and without home folders. */
#ifndef PC_REPORT_COMMON_MARKUP_H
#define PC_REPORT_COMMON_MARKUP_H

#include <stdio.h>

/* Escaped for an element or a quoted attribute, and cut after `most` bytes of the text, with an ellipsis. */
void pc_put_text(FILE *stream, const char *text, size_t most);

/* The same, up to the first line break. */
void pc_put_line(FILE *stream, const char *text, size_t most);

#endif

/* The ways to write a parameter's value in a case's name. A parameter has a list of choices. */
#ifndef PC_CASE_CHOICE_H
#define PC_CASE_CHOICE_H

#include "case/number.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum pc_form {
    PC_WORD,     /* random */
    PC_SUFFIXED, /* rows-32, for the name "rows-N" */
    PC_NUMBER,   /* 2^31-1 */
    PC_WINDOW,   /* 8-24 */
    PC_LENGTHS,  /* 3+0+17 */
    PC_PATH,     /* @keys.npy */
} pc_form;

/* Lists of these end with a NULL name. */
typedef struct pc_choice {
    const char *name;
    uint32_t code;
    pc_form form;
    pc_number lowest; /* the range of the numbers in it */
    pc_number highest;
    pc_number preset; /* the number, where this choice is the default */

    /* Leaves a word out of `every`, and of the words from which stand-ins are drawn. A word that is added to
     * a list must have this, and come after those that do not: otherwise suites that users have stored would
     * make other cases. */
    bool by_name_only;
} pc_choice;

#endif

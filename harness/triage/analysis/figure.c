#include "triage/analysis/figure.h"

#include "case/number.h"

#include <string.h>

pc_figure pc_figure_of(uint64_t number) {
    const pc_digits digits = pc_print_number(number);
    const size_t length = strlen(digits.text);
    pc_figure figure = {""};
    char *next = figure.text;
    for (size_t i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) {
            *next++ = ',';
        }
        *next++ = digits.text[i];
    }
    return figure;
}

#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void pc_set_error(pc_error *error, const char *format, ...) {
    if (error == NULL) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
}

void pc_prefix_error(pc_error *error, const char *format, ...) {
    if (error == NULL) {
        return;
    }
    const pc_error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    pc_append(error->text, sizeof error->text, ": %s", cause.text);
}

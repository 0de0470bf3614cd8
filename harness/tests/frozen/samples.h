#ifndef PC_TESTS_FROZEN_SAMPLES_H
#define PC_TESTS_FROZEN_SAMPLES_H

#include "tests/support.h"

#define RUN "primcheck run --backend sim --modules modules "

/* As .init: the test works in a copy of the samples, with the plug-in in `modules`. */
static inline void enter_samples(void) {
    enter_scratch();
    cr_assert(shell("cp -r " SAMPLES "/. . && chmod -R u+w . && ln -s " MODULES "/current-headers modules") ==
              0);
}

#endif

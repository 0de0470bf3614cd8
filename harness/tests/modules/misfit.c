/* Modules that cannot be used, each for the reason that its macro names. */
#include "primcheck/module.h"

const char *misfit_helper(const pc_call *call);

#if defined(MISSING_SYMBOL) || defined(MISSING_LIBRARY)
PC_SUBJECT("acme/sort", PC_SORT, NULL, NULL, NULL, NULL, misfit_helper);
#else
const char *misfit_helper(const pc_call *call) {
    (void)call;
    return NULL;
}
#endif

#if defined(NO_RUN)
PC_SUBJECT("acme/sort", PC_SORT, NULL, NULL, NULL, NULL, NULL);
#elif defined(NO_OPS)
PC_SUBJECT("acme/sort", 0, NULL, NULL, NULL, NULL, misfit_helper);
#elif defined(BAD_NAME)
PC_SUBJECT("acme/my sort", PC_SORT, NULL, NULL, NULL, NULL, misfit_helper);
#elif defined(NO_NAME)
PC_SUBJECT(NULL, PC_SORT, NULL, NULL, NULL, NULL, misfit_helper);
#endif

#if defined(NULL_MODULE)
const pc_module *primcheck_module(void) {
    return NULL;
}
#elif defined(NO_BACKEND)
PC_MODULE(NULL, 0, "cc", "", NULL)
#elif !defined(NO_ENTRY)
PC_MODULE(BACKEND, 0, "cc", "", NULL)
#endif

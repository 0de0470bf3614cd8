/* The host's part of the certificate of search. Its steps are in steps.h. */
#include "verify/certificate.h"
#include "ops/common/sorted_inputs.h"
#include "ops/search/steps.h"

static void certify(pc_checker *checker, pc_differences *found) {
    pc_step_holds(checker, pc_searched_step, checker->task.call.query_count, found);
}

const pc_certificate pc_search_certificate = {.certify = certify, .lacks = pc_lacks_order};

/* The host's part of the certificate of select and partition. Its steps are in steps.h. */
#include "verify/certificate.h"
#include "ops/select/steps.h"

static const char *lacks(const pc_shape *shape, const pc_contract *contract) {
    const bool any_order = shape->call.ways == 3 && pc_selects_in_any_order(&shape->call, contract);
    return any_order ? "its three parts may have any order" : NULL;
}

static void certify(pc_checker *checker, pc_differences *found) {
    if (pc_build_tree(checker, pc_selection_tree_step, pc_fold_selection, found)) {
        pc_certify_compaction(checker, pc_selected_step, found);
    }
}

const pc_certificate pc_select_certificate = {.certify = certify, .lacks = lacks, .bytes = pc_tree_bytes};

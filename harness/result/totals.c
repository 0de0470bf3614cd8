#include "result/totals.h"

#include "base/json.h"

json_t *pc_totals_to_json(const uint64_t *totals) {
    json_t *object = json_object();
    for (uint32_t status = 0; status < PC_STATUS_COUNT; status++) {
        json_object_set_new(object, pc_status_names[status], json_integer((json_int_t)totals[status]));
    }
    return object;
}

void pc_add_totals(uint64_t *totals, const json_t *object) {
    for (uint32_t status = 0; status < PC_STATUS_COUNT; status++) {
        totals[status] += pc_json_count(json_object_get(object, "totals"), pc_status_names[status]);
    }
}

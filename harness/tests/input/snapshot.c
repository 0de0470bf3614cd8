#include "input/snapshot.h"

#include "tests/support.h"

#include <unistd.h>

/* ci/hosts runs this with pages of 64 KiB. */
Test(snapshot, each_fills_whole_pages_so_that_the_next_can_be_mapped) {
    for (uint32_t key = 1; key <= 3; key++) {
        uint32_t item = key * 7;
        const pc_column columns[PC_MOST_COLUMNS] = {{.type = PC_U32, .items = &item, .length = 1}};
        pc_error error = {""};
        const pc_snapshot *taken = pc_take_snapshot(key, columns, &error);
        cr_assert(taken != NULL, "%s", error.text);
        cr_expect(taken->bytes % (uint64_t)sysconf(_SC_PAGESIZE) == 0);
    }
    for (uint32_t key = 1; key <= 3; key++) {
        cr_expect(*(const uint32_t *)pc_snapshot_items(pc_find_snapshot(key), 0) == key * 7);
    }
}

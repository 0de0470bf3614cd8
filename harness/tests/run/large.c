/* --verify host on cases that are too large to keep on the host, and maps of the wrong items. */
#include "tests/support.h"

TestSuite(large, .init = enter_scratch, .fini = leave_scratch);

#define ON_MOCK "primcheck run --out out --backend cuda --modules " MODULES "/mock "

Test(large, the_host_finds_what_a_blind_device_misses) {
    EXPECT_EXIT(1, "MOCK_BLIND_FROM=0 " ON_MOCK "--verify host --subject wrong/past-count "
                   "--case select:type=u8,n=2^22+1,input=all-zero,keep=first");
    EXPECT_CONTAINS(read_file("out/results.jsonl"), "wrote past the count: items_out[1] was");
    EXPECT_EXIT(0, "MOCK_NO_MOATS=1 " ON_MOCK "--verify host --subject right/select "
                   "--case select:type=u8,n=2^22+1,input=sorted,keep=alternating");
    cr_expect(count_results("\"pass\"") == 1);
}

Test(large, the_host_does_not_trust_what_the_device_made) {
    EXPECT_EXIT(3, "MOCK_MISMAKES=3000000 " ON_MOCK "--verify host --subject right/select "
                   "--case select:type=u8,n=2^22+1,input=all-zero,keep=first");
    EXPECT_CONTAINS(printed(), "the device and the CPU disagree");
}

Test(large, a_result_maps_its_wrong_items) {
    EXPECT_EXIT(1, ON_MOCK "--subject wrong/loses-key --case sort:n=5 --case sort:n=640 --verify host");
    cr_expect(count_results("\"map\":\"0000f\",\"map_items\":5") == 1);
    cr_expect(count_results("\"map\":\"000000000000000000000000000000000000000000000000000000000000000"
                            "2\",\"map_items\":640") == 1);
    EXPECT_EXIT(1, ON_MOCK "--subject wrong/unstable --case sort:val=u32,n=6,input=all-zero --verify device");
    cr_expect(count_results("\"map\":\"0fffff\",\"map_items\":6") == 1, "%s", read_file("out/results.jsonl"));
}

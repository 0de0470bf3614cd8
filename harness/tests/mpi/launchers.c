/* Ranks of other launchers make one job, or none. */
#include "tests/support.h"

TestSuite(launchers, .init = enter_scratch, .fini = leave_scratch);

#define RUN                                                                                                  \
    " primcheck run --out out --backend cuda --modules " MODULES                                             \
    "/mock --subject right/sort --case sort:n=5 --case sort:n=6 "

Test(launchers, ranks_that_know_only_their_pmix_rank_make_one_job) {
    EXPECT_EXIT(0, "MOCK_DEVICES=3 " LAUNCH "3 env -u OMPI_COMM_WORLD_RANK -u OMPI_COMM_WORLD_SIZE" RUN
                   "--every-device");
    const json_t *last = json_array_get(json_object_get(run_json(), "devices"), 2);
    cr_expect(json_integer_value(json_array_get(json_object_get(last, "ranks"), 0)) == 2);
    cr_expect(count_results("\"pass\"") == 6);
}

Test(launchers, ranks_that_mpi_cannot_join_do_not_run_alone) {
    static const char *const ranks[] = {"RANK=0 WORLD_SIZE=2", "PALS_RANKID=0", "ACME_RANK=1 ACME_SIZE=2"};
    for (size_t i = 0; i < PC_COUNT(ranks); i++) {
        EXPECT_EXIT(3,
                    "ASAN_OPTIONS=detect_leaks=0 OMPI_MCA_ess_singleton_isolated=1 OMPI_MCA_btl=self "
                    "OMPI_MCA_pml=ob1 %s" RUN,
                    ranks[i]);
        EXPECT_CONTAINS(printed(), "but MPI sees 1");
        EXPECT_EXIT(0, "test ! -s out/results.jsonl");
    }
    EXPECT_EXIT(0, "RANK=0 WORLD_SIZE=2" RUN "--shard 1/1");
}

Test(launchers, ranks_that_each_see_one_partition_each_run_every_case) {
    EXPECT_EXIT(0, LAUNCH "1 env CUDA_VISIBLE_DEVICES=0" RUN
                          "--every-device : -n 1 env CUDA_VISIBLE_DEVICES=1" RUN "--every-device");
    cr_expect(count_results("\"device\":0") == 2 && count_results("\"device\":1") == 2);
}

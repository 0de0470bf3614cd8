/* No worker outlives its supervisor. */
#include "tests/support.h"

TestSuite(orphans, .init = enter_scratch, .fini = leave_scratch);

/* Each process of the worker holds a lock, through the descriptor that the first wrapper opens. */
static void expect_no_survivor(const char *inner_wrapper) {
    write_file("outer", "exec 9>lock; flock 9; \"$@\"; true\n");
    write_file("forking", "\"$@\"; true\n");
    EXPECT_EXIT(
        0,
        "rm -rf out lock; primcheck run --out out --backend sim --device 0 --modules " MODULES
        "/wrong --subject wrong/hang --case sort:n=12 --case sort:n=13 --timeout 5m --wrap 'sh outer %s' & "
        "until test -e lock; do sleep 0.05; done; sleep 1; "
        "! flock -n lock true && kill -KILL $! && flock -w 60 lock true",
        inner_wrapper);
}

Test(orphans, a_hung_worker_dies_with_it_behind_any_wrappers) {
    expect_no_survivor("");
    expect_no_survivor("sh forking");
    expect_no_survivor("sh forking setsid -w");
}

#include "triage/repro/needs.h"

#include "base/pattern.h"
#include "result/backends.h"
#include "result/checks.h"

#include <stdlib.h>
#include <string.h>

enum {
    SECONDS_OF_TRIES = 20,
    GUARDED_ITEMS = 1024 /* of any type, on each side of an array */
};

static bool says(const pc_repro *repro, const char *part) {
    return strstr(repro->outcome.detail.text, part) != NULL;
}

/* Whether sim's finding is a store near an array, which a guard region shows too. */
static bool is_plain_store(const pc_repro *repro) {
    const char *detail = repro->outcome.detail.text;
    if (!pc_pattern_matches("out of bounds: +([0-9])-byte write at @(scratch|+([a-z_])_@(in|out))\\[*",
                            detail)) {
        return pc_pattern_matches("wrote *", detail);
    }
    const char *length = strstr(detail, " has ");
    const int64_t index = strtoll(strchr(detail, '[') + 1, NULL, 10);
    return index >= -GUARDED_ITEMS &&
           index < GUARDED_ITEMS + (length != NULL ? strtoll(length + strlen(" has "), NULL, 10) : 0);
}

static const char *blind_spot_of(const pc_repro *repro, pc_check check) {
    if (says(repro, "the wrapper reports")) {
        return "Only the tool of --wrap saw this. The program may pass unless it runs under that tool.";
    }
    if (!pc_capabilities_of(repro->backend)->simulated || check == PC_CHECK_REFERENCE ||
        check == PC_CHECK_INPUT || (check == PC_CHECK_BOUNDS && is_plain_store(repro))) {
        return NULL;
    }
    return check == PC_CHECK_ERROR
               ? "The simulator may be stricter than a GPU, where the program may pass with the fault still "
                 "there."
               : "The simulator saw this by watching each access, which the program cannot do. On a GPU it "
                 "passes, with the fault still there, unless the fault spoils its results.";
}

static const char *obstacle_of(const pc_repro *repro, pc_check check) {
    if (repro->named.calls.number > 1 || repro->named.refuse.number > 0) {
        return "a program makes just one call, and refuses it no memory";
    }
    if (check == PC_CHECK_GOLDEN || check == PC_CHECK_DETERMINISTIC || check == PC_CHECK_OPERAND) {
        return "a program does not make the check that failed";
    }
    return NULL;
}

pc_needs pc_needs_of(const pc_repro *repro) {
    const bool unseen = !pc_is_failure(repro->outcome.status);
    const pc_check check = unseen ? PC_CHECK_NONE : pc_check_named(repro->outcome.check);
    const bool huge = repro->named.n.number > PC_LARGEST_RUN_TWICE;
    const bool crowd = repro->named.launch.code == PC_LAUNCH_CROWDED;
    const bool graph = repro->named.launch.code == PC_LAUNCH_GRAPH;
    const bool elusive = crowd || repro->repeats > 1 || repro->outcome.status == PC_FLAKY;
    const bool far_access =
        check == PC_CHECK_ERROR && (says(repro, "illegal") || says(repro, "device faulted"));
    const bool has_moats = !repro->vendor.library->hip && !crowd;
    const bool moats = has_moats && (far_access || (unseen && huge));
    const bool inside = says(repro, "past the count") || says(repro, "between segments");
    return (pc_needs){
        .answer = unseen || check == PC_CHECK_REFERENCE || inside,
        .guards =
            (unseen && !moats) || (check == PC_CHECK_BOUNDS && !inside) || (far_access && !moats && !crowd),
        .rest = inside || (unseen && !huge),
        .inputs = check == PC_CHECK_INPUT || (unseen && !huge),
        .moats = moats,
        .signals = repro->outcome.status == PC_TIMEOUT || repro->timeout_seconds > 0 ||
                   (repro->outcome.status == PC_CRASH && !far_access),
        /* Work on the wrong stream shows only now and then, and not at all on the default stream. */
        .stream = graph || elusive || (!unseen && says(repro, "stream")),
        .graph = graph,
        .crowd = crowd,
        .retries = elusive || (unseen && !huge),
        .seconds = elusive ? SECONDS_OF_TRIES : 0,
        .blind_spot = unseen ? NULL : blind_spot_of(repro, check),
        .obstacle = obstacle_of(repro, check),
    };
}

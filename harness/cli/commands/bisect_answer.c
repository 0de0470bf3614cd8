#include "cli/commands/bisect_answer.h"

#include "base/text.h"
#include "report/common/wording.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char *const factor_names[PC_FACTOR_COUNT] = {"the compiler", "the headers", "the flags"};

typedef struct phrase {
    char text[2048];
} phrase;

static PC_PRINTF(1) void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
}

static phrase describe_outcome(const pc_evidence *evidence) {
    const pc_outcome *outcome = &evidence->outcome;
    phrase result = {""};
    if (evidence->failures > 0) {
        pc_append(result.text, sizeof result.text,
                  "%" PRIu32 " of %" PRIu32 " runs failed; %s: ", evidence->failures, evidence->runs,
                  outcome->check);
    }
    if (outcome->status == PC_PASS) {
        pc_append(result.text, sizeof result.text, "%" PRIu32 " runs passed", evidence->runs);
    } else {
        pc_append(result.text, sizeof result.text, "%.*s", (int)strcspn(outcome->detail.text, "\n"),
                  outcome->detail.text);
    }
    return result;
}

void pc_print_folder(const pc_build *build, pc_status status, const char *outcome) {
    phrase parts = {"no module"};
    if (build->stated[PC_COMPILER] != NULL) {
        const char *flags = build->asked[PC_FLAGS] != NULL ? build->asked[PC_FLAGS] : "";
        snprintf(parts.text, sizeof parts.text, "%s, %s%s%s", build->stated[PC_COMPILER],
                 build->stated[PC_HEADERS], flags[0] != '\0' ? ", " : "", flags);
    }
    pc_print_label(stdout, status);
    say("%s  (%s)\n      %.*s", build->folder, parts.text, (int)strcspn(outcome, "\n"), outcome);
}

void pc_print_build(const pc_build *build, const pc_evidence *evidence) {
    const bool wavers = evidence->outcome.status == PC_FAILED && evidence->failures < evidence->runs;
    pc_print_folder(build, wavers ? PC_FLAKY : evidence->outcome.status, describe_outcome(evidence).text);
}

/* The words that tell this build's factor from the other's. */
static const char *value_of(const pc_build *build, const pc_build *other, pc_factor factor) {
    const bool requests_differ = build->asked[factor] != NULL && other->asked[factor] != NULL &&
                                 strcmp(build->asked[factor], other->asked[factor]) != 0;
    const bool alike = factor == PC_FLAGS || strcmp(build->stated[factor], other->stated[factor]) == 0;
    const char *value = requests_differ && alike ? build->asked[factor] : build->stated[factor];
    return value[0] != '\0' ? value : "none";
}

/* With `across`, each factor is followed by its old and its new value. */
static phrase name_factors(uint32_t factors, const char *joint, const pc_upgrade *across) {
    phrase result = {""};
    for (pc_factor factor = 0; factor < PC_FACTOR_COUNT; factor++) {
        if (factors >> factor & 1) {
            pc_append(result.text, sizeof result.text, "%s%s", result.text[0] != '\0' ? joint : "",
                      factor_names[factor]);
        }
        if (factors >> factor & 1 && across != NULL) {
            pc_append(result.text, sizeof result.text, " (%s -> %s)",
                      value_of(across->before, across->after, factor),
                      value_of(across->after, across->before, factor));
        }
    }
    return result;
}

static void print_missing(const pc_blame *blame) {
    const pc_upgrade *across = &blame->across;
    say("  Cannot tell what is responsible: %s.", name_factors(blame->differing, " or ", across).text);
    for (uint32_t set = 1; set < PC_FACTOR_SETS; set++) {
        if (blame->enough >> set & 1 && set != blame->differing) {
            say("  To change %s alone is enough.", name_factors(set, " and ", NULL).text);
        }
    }
    say("  Build these with ci/build-modules, and give their folders after the others:");
    for (uint32_t set = 1; set < PC_FACTOR_SETS; set++) {
        phrase mixture = {""};
        for (pc_factor factor = 0; blame->missing >> set & 1 && factor < PC_FACTOR_COUNT; factor++) {
            if (blame->differing >> factor & 1) {
                pc_append(mixture.text, sizeof mixture.text, "%s%s %s", mixture.text[0] != '\0' ? ", " : "",
                          factor_names[factor],
                          set >> factor & 1 ? value_of(across->after, across->before, factor)
                                            : value_of(across->before, across->after, factor));
            }
        }
        if (mixture.text[0] != '\0') {
            say("    %s", mixture.text);
        }
    }
}

static void print_responsible(const pc_blame *blame) {
    phrase causes = {""};
    uint32_t involved = 0;
    for (uint32_t set = 1; set < PC_FACTOR_SETS; set++) {
        if (blame->enough >> set & 1) {
            const int size = __builtin_popcount(set);
            pc_append(causes.text, sizeof causes.text, "%s%s%s", involved != 0 ? ", or " : "",
                      name_factors(set, " and ", &blame->across).text,
                      size == 1   ? ""
                      : size == 2 ? " together; it takes both"
                                  : " together; it takes all three");
            involved |= set;
        }
    }
    const uint32_t cleared = blame->differing & ~involved;
    say("  Responsible: %s%s%s%s.", causes.text,
        __builtin_popcount(blame->enough) > 1 ? "; each is enough" : "", cleared != 0 ? ", and not " : "",
        name_factors(cleared, " or ", NULL).text);
}

void pc_print_release(const char *word, pc_upgrade change) {
    say("\n%s in %s (%s, %s)", word, change.after->folder, change.after->stated[PC_COMPILER],
        change.after->stated[PC_HEADERS]);
    for (const pc_build *between = change.before + 1; between < change.after; between++) {
        if (between->showing == PC_UNCHECKED && !between->crossing) {
            say("  or in %s, which could not be checked and was stepped over", between->folder);
        }
    }
}

void pc_print_blame(const pc_build *builds, size_t count, pc_upgrade change) {
    const pc_blame blame = pc_assign_blame(builds, count, change);
    if (blame.differing == 0) {
        say("  Cannot tell what is responsible: folders that state the same compiler, headers and flags "
            "disagree.");
    } else if (blame.missing != 0) {
        print_missing(&blame);
    } else {
        print_responsible(&blame);
    }
}

void pc_print_change(const pc_build *builds, size_t count, pc_upgrade change) {
    const bool fixed = change.after->showing == PC_PASSES;
    pc_print_release(fixed ? "Fixed" : "Broken", change);
    say("  Before that it %s in %s.", fixed ? "fails" : "passes", change.before->folder);
    pc_print_blame(builds, count, change);
}

bool pc_print_jit(const pc_build *build, const pc_evidence *usual, const pc_evidence *crossed, bool jit) {
    say("  %s --jit, %s: %s", jit ? "Without" : "With", build->folder, describe_outcome(crossed).text);
    const bool differs =
        crossed->outcome.status != PC_SKIP && (usual->failures > 0) != (crossed->failures > 0);
    if (differs) {
        say("  It fails only in the machine code from %s.",
            jit == (usual->failures > 0) ? "the driver's PTX compiler" : "the toolkit's ptxas");
    } else if (crossed->failures > 0 && strcmp(usual->outcome.check, crossed->outcome.check) == 0) {
        say("  So it fails in the machine code of both the toolkit's ptxas and the driver's PTX compiler.");
    }
    return differs;
}

bool pc_print_certainty(const pc_evidence *evidence, size_t count, const pc_effort *effort) {
    const pc_evidence *rarest = pc_rarest_failure(evidence, count);
    uint32_t fewest = UINT32_MAX;
    bool mixed = false;
    for (const pc_evidence *self = evidence; self < evidence + count; self++) {
        fewest = self->outcome.status == PC_PASS && self->runs < fewest ? self->runs : fewest;
        mixed |= self->failures > 0 && strcmp(self->outcome.check, rarest->outcome.check) != 0;
    }
    putchar('\n');
    if (mixed) {
        say("The failures are of different checks, so there may be more than one fault.");
    }
    say("A pass needs %" PRIu32 " runs, since the rarest failure came in %" PRIu32 " of %" PRIu32 ".",
        pc_runs_needed(rarest, effort), rarest->failures, rarest->runs);
    if (fewest == UINT32_MAX) {
        return true;
    }
    const double doubt = pc_doubt(rarest, fewest);
    const double shown = doubt > 1e-6 ? doubt : 1e-6;
    say("%sEach had at least %" PRIu32 ". The chance that so many hide that failure is %s %.2g%%.",
        doubt <= PC_TOLERATED_DOUBT ? "" : "NOT SURE: ", fewest, shown == doubt ? "about" : "under",
        100 * shown);
    return doubt <= PC_TOLERATED_DOUBT;
}

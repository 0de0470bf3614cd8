"""The rules: what one run says of a mutant, and what the outcomes and the list of survivors say of the stage."""
from collections import Counter
from dataclasses import dataclass
from typing import Any

import yaml  # type: ignore  # It has no type stubs.

from .sites import Mutant

FEWEST_MUTANTS = 300
LOWEST_PERCENT = 95
JUDGEMENTS = ("equivalent", "too-large", "missed")
FAILURES = ("fail", "flaky", "crash", "timeout")


class ToolError(Exception):
    """Something went wrong that says nothing of a mutant."""


@dataclass(frozen=True)
class Outcome:
    status: str  # caught (on sim), gpu-caught, survived, declined or uncompiled
    subject: str = ""
    step: str = ""
    check: str = ""
    case: str = ""
    pooled: bool = False  # it passed together with other mutants


@dataclass(frozen=True)
class Larger:
    """A case that catches a survivor, and where to run it."""
    backend: str  # sim or cuda
    subject: str
    case: str
    ends: str = ""  # why the mutant's kernels cannot run for ever; cuda needs it


@dataclass(frozen=True)
class Entry:
    id: str
    file: str
    becomes: str
    judgement: str
    reason: str
    larger: Larger | None = None


def outcome_of(exit_code: int, results: list[dict[str, Any]], run: dict[str, Any]) -> Outcome:
    """Judges a run by its exit code, its results.jsonl and its run.json."""
    failures = [result for result in results if result["status"] in FAILURES]
    if exit_code == 0:
        return Outcome("survived")
    if exit_code == 1 and failures:
        # A crash and a timeout both carry the check `error`, so only the status tells them from other errors.
        first = failures[0]
        check = first["status"] if first["status"] in ("crash", "timeout") else first["check"]
        return Outcome("caught", check=check, case=first["case"])
    # The harness does not pass a subject that declines a whole op, but no check has seen a wrong answer either.
    if exit_code == 3 and not failures and run.get("finished") and run.get("unchecked"):
        return Outcome("declined")
    raise ToolError(f"primcheck exited with {exit_code}")


def entry_of(larger: dict[str, str] | None = None, **fields: str) -> Entry:
    return Entry(larger=None if larger is None else Larger(**larger), **fields)


def read_list(text: str) -> dict[str, Entry]:
    try:
        document = yaml.load(text, yaml.BaseLoader)
        if document["version"] != "1":
            raise ToolError("the list of survivors must have version 1")
        entries = [entry_of(**fields) for fields in document["survivors"]]
    except (yaml.YAMLError, KeyError, TypeError) as error:
        raise ToolError(f"the list of survivors is malformed: {error}") from error
    for entry in entries:
        if entry.judgement not in JUDGEMENTS or not entry.reason:
            raise ToolError(f"survivor {entry.id} needs a reason, and one of the judgements {', '.join(JUDGEMENTS)}")
        if (plan := entry.larger) and entry.judgement != "too-large":
            raise ToolError(f"survivor {entry.id} names a larger case, so its judgement must be too-large")
        if plan and not (plan.backend == "sim" or (plan.backend == "cuda" and plan.ends)):
            raise ToolError(f"survivor {entry.id} may run on sim, or on cuda if its entry says why it `ends`")
    listed = {entry.id: entry for entry in entries}
    if len(listed) != len(entries):
        raise ToolError("the list of survivors has a mutant twice")
    return listed


def tally(outcomes: dict[Mutant, Outcome], listed: dict[str, Entry]) -> Counter[str]:
    """Counts the statuses, with each survivor under its judgement."""
    return Counter(outcome.status if outcome.status != "survived" else
                   listed[mutant.id].judgement if mutant.id in listed else "unlisted"
                   for mutant, outcome in outcomes.items())


def caught(counts: Counter[str]) -> int:
    return counts["caught"] + counts["gpu-caught"]


def not_equivalent(counts: Counter[str]) -> int:
    return caught(counts) + counts["too-large"] + counts["missed"] + counts["unlisted"]


def list_problems(outcomes: dict[Mutant, Outcome], listed: dict[str, Entry]) -> list[str]:
    """Where the outcomes on sim and the list disagree."""
    survivors = {mutant.id: mutant for mutant, outcome in outcomes.items() if outcome.status == "survived"}
    problems = [f"{mutant.id} survived and is not listed: {mutant.file}:{mutant.line}: {mutant.after}"
                for mutant in survivors.values() if mutant.id not in listed]
    for entry in listed.values():
        if entry.id not in survivors:
            problems.append(f"the entry for {entry.id} is stale: no such mutant survived")
        elif (entry.file, entry.becomes) != (survivors[entry.id].file, survivors[entry.id].after):
            problems.append(f"the entry for {entry.id} describes another change")
    return problems


def reaches_floor(counts: Counter[str], untried: int = 0) -> bool:
    """Whether enough were caught, or would be if a GPU caught that many more of the survivors."""
    return caught(counts) > 0 and 100 * (caught(counts) + untried) >= LOWEST_PERCENT * not_equivalent(counts)


def figure_problems(counts: Counter[str], untried: int = 0) -> list[str]:
    """What is wrong even if a GPU would catch all of the survivors that have yet to be tried on one."""
    problems = []
    ran = not_equivalent(counts) + counts["equivalent"]
    if ran < FEWEST_MUTANTS:
        problems.append(f"only {ran} mutants ran, and {FEWEST_MUTANTS} must")
    if not reaches_floor(counts, untried):
        problems.append(f"under {LOWEST_PERCENT}% of the mutants that are not equivalent were caught")
    return problems

"""Reads one release's result folders, and says what they show of each fault."""
import json
import re
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

from release.plan import Entry, family_of, matches
from release.runs import REPEATS, SUITE
from release.tools import Json, ToolError, read_json

FAILURES = ("fail", "flaky", "crash", "timeout")

# As the harness and kernels/vendor/adapter.h word them.
KNOWN = re.compile(r"^known issue at (.+?:\d+): ", re.MULTILINE)
OUT_OF_RANGE = re.compile(r"^but for its versions, this fits the entry at (.+?:\d+): ", re.MULTILINE)
NOT_ASKED = re.compile("left out of this build|too large for sim|this device does not run streams")


class Mark(Enum):
    """Of several results, the one whose mark comes first here speaks for the fault."""
    SHOWS = "●"
    NOT_RUN = "?"
    HIDDEN = "◐"
    PASSES = "○"
    DECLINED = "–"


@dataclass(frozen=True)
class Verdict:
    mark: Mark
    why: str = ""


@dataclass
class Run:
    name: str
    record: Json
    results: list[Json]

    def models(self, results: list[Json]) -> set[str]:
        used = {result["device"] for result in results}
        return {device["model"] for device in self.record["devices"] if device["index"] in used}


def read_run(folder: Path) -> Run:
    record = read_json(folder / "run.json", "run")
    path = folder / "results.jsonl"
    # A run that was cut off may end in half a line.
    lines = path.read_bytes().split(b"\n")[:-1] if record.get("devices") and path.exists() else []
    if record.get("finished") and len(lines) != sum(record.get("totals", {}).values()):
        raise ToolError(f"{path} does not have the results that run.json counts")
    try:
        return Run(folder.name, record, [json.loads(line) for line in lines])
    except ValueError as error:
        raise ToolError(f"{path}: {error}") from error


def summary(result: Json) -> str:
    return str(result.get("detail", "")).partition("\n")[0]


def foremost(verdicts: list[Verdict]) -> Verdict:
    return min(verdicts, key=lambda verdict: list(Mark).index(verdict.mark), default=Verdict(Mark.NOT_RUN))


@dataclass
class Release:
    name: str
    entries: list[Entry] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)  # why it was not checked in full
    lacks: list[str] = field(default_factory=list)  # families
    only: list[str] = field(default_factory=list)  # subjects

    def results(self) -> list[Json]:
        return [result for run in self.runs for result in run.results]

    def version(self, subject: str) -> str:
        return next(str(each["version"]) for run in self.runs for each in run.record.get("subjects", [])
                    if each["name"] == subject)

    def causes(self, result: Json) -> list[Entry]:
        """The entries that explain a result. Faults look alike, so outside its versions an entry explains only its
        own example."""
        detail = result.get("detail", "")
        if result["status"] == "known":
            return [entry for entry in self.entries if entry.place in KNOWN.findall(detail)]
        if result["status"] not in FAILURES:
            return []
        fitting = [entry for entry in self.entries if entry.place in OUT_OF_RANGE.findall(detail)]
        return [entry for entry in fitting if entry.example == result["case"]]

    def judge_result(self, result: Json) -> Verdict:
        """For a result of a fault's example that does not show that fault."""
        if result["status"] in ("pass", "fixed") or (result["status"] == "note" and "digest" in result):
            return Verdict(Mark.PASSES)
        if result["status"] in ("known", *FAILURES):
            causes = self.causes(result)
            return Verdict(Mark.HIDDEN, f"{result['subject']} meets " + (
                f"another fault: {causes[0].fault}" if causes else f"a failure of another kind: {summary(result)}"))
        not_run = result.get("short_of_memory") or NOT_ASKED.search(summary(result))
        return Verdict(Mark.NOT_RUN if not_run else Mark.DECLINED, summary(result))

    def judge_example(self, entry: Entry, subject: str) -> Verdict:
        if family_of(subject) in self.lacks:
            return Verdict(Mark.DECLINED, f"it has no {family_of(subject)}")
        verdicts = []
        repeats = 0
        for run in self.runs:
            results = [each for each in run.results
                       if each["case"] == entry.example and matches(each["subject"], subject)]
            if results and len(run.models(results)) == len({device["model"] for device in run.record["devices"]}):
                judged = [self.judge_result(result) for result in results if not result.get("cannot_run")]
                verdicts += judged
                if run.name.startswith(REPEATS) and foremost(judged).mark == Mark.PASSES:
                    repeats += run.record["scope"]["repeats"]
        verdict = foremost(verdicts)
        if not entry.intermittent or verdict.mark != Mark.PASSES:
            return verdict
        return Verdict(Mark.PASSES, f"{repeats} repeats") if repeats else Verdict(Mark.NOT_RUN, "it was not repeated")

    def judge(self, fault: str) -> Verdict:
        if any(entry.fault == fault for result in self.results() for entry in self.causes(result)):
            return Verdict(Mark.SHOWS)
        return foremost([self.judge_example(entry, subject)
                         for entry in self.entries if entry.fault == fault for subject in entry.subjects])


def gaps_of(run: Run) -> list[str]:
    if not run.record:
        return [f"the run '{run.name}' did not start"]
    unchecked = run.record.get("unchecked", [])
    # That a release declines an example is an answer, though primcheck counts it as too little checked.
    problems = [problem for problem in run.record["problems"] if problem not in unchecked]
    if run.name == SUITE:
        problems += unchecked
    if not problems and not run.record["finished"]:
        problems = ["it was cut off"]
    return [f"the run '{run.name}': {problem}" for problem in dict.fromkeys(problems)]


def read_release(folder: Path) -> Release:
    plan = read_json(folder / "plan.json", "release-plan")
    if not plan:
        return Release(folder.name, gaps=[f"there are no results in {folder}"])
    names = plan["runs"] + sorted(path.name for path in folder.glob(f"{REPEATS}-*") if path.is_dir())
    runs = [read_run(folder / name) for name in names]
    gaps = [plan["obstacle"]] if plan["obstacle"] else [gap for run in runs for gap in gaps_of(run)]
    return Release(folder.name, [Entry(**entry) for entry in plan["entries"]], runs, gaps, plan["lacks"],
                   plan.get("only", []))

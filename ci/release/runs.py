"""Runs one release's modules. Each run gets a result folder, and plan.json beside them says what was to be asked."""
import itertools
import json
import time
from dataclasses import asdict
from pathlib import Path

from release.plan import Entry, Plan, family_of, known_options
from release.tools import read_json, say, succeeds, write_json

EXAMPLES = "examples"
SUITE = "suite"
REPEATS = "repeats"

FIRST_REPEATS = 5
MOST_REPEATS = 10000


class Runner:
    def __init__(self, plan: Plan, modules: Path, results: Path) -> None:
        self.plan = plan
        self.modules = modules
        self.results = results
        # As a suite, the examples may have an op that none of the release's subjects does.
        self.examples = results / f"{EXAMPLES}.yaml"
        self.lacks: list[str] = []
        self.ready = False

    def subject_options(self, subjects: list[str]) -> list[str]:
        return [f"--subject={subject}" for subject in subjects if family_of(subject) not in self.lacks]

    def selections(self) -> dict[str, list[str]]:
        """The options of each run but the repeats."""
        runs = {}
        subjects = self.subject_options(sorted({name for entry in self.plan.entries for name in entry.subjects}))
        if subjects:
            runs[EXAMPLES] = [f"--suite={self.examples}"]
            # Without a suite little else is built, and naming none keeps one module's results if another is missing.
            runs[EXAMPLES] += subjects if self.plan.suite is not None else []
        if self.subject_options(self.plan.suite_subjects):
            runs[SUITE] = [f"--suite={self.plan.suite}", *self.subject_options(self.plan.suite_subjects)]
        return runs

    def write_plan(self, obstacle: str = "") -> None:
        self.results.mkdir(parents=True, exist_ok=True)
        write_json(self.results / "plan.json", "release-plan", {
            "entries": [asdict(entry) for entry in self.plan.entries], "runs": list(self.selections()),
            "only": self.plan.only, "lacks": self.lacks, "obstacle": obstacle})

    def run(self, name: str, *options: str) -> None:
        succeeds(self.results / f"{name}.log", self.plan.primcheck, "run", "--backend", self.plan.backend,
                 "--modules", self.modules, "--out", self.results / name, *known_options(self.plan.known), *options)

    def ask(self) -> None:
        """Runs the examples once, and the suite."""
        started = time.monotonic()
        build = read_json(self.modules / "build.json", "build")
        self.lacks = build["lacks"]
        if not build["whole"]:
            self.write_plan(f"it did not build; see {self.modules}/build.log")
        elif self.plan.suite is not None and (build["types"] or set(self.plan.subjects()) - set(build["subjects"])):
            self.write_plan("it was not built for this --suite and these subjects")
        else:
            self.write_plan("" if self.selections() else "it has none of these subjects")
        examples = sorted({entry.example for entry in self.plan.entries})
        self.examples.write_text(json.dumps({"version": 1, "cases": examples}))
        self.ready = any(self.modules.glob("*.so"))
        if self.ready:
            for name, options in self.selections().items():
                self.run(name, *options)
            say(f"{self.results.name}: ran in {time.monotonic() - started:.0f} s")

    def catch_up(self) -> None:
        """Runs what was left out because other runs held the device's memory."""
        for name, options in self.selections().items():
            run = read_json(self.results / name / "run.json", "run")
            if self.ready and (not run.get("finished") or run.get("would_fit_skips")):
                say(f"{self.results.name}: resuming the run '{name}' with the device to itself")
                self.run(name, "--resume", *options)

    def repeat(self, seconds: float) -> None:
        """Repeats each intermittent entry's example until it fails, or for about so long."""
        for number, entry in enumerate(self.plan.entries):
            if self.ready and entry.intermittent and self.subject_options(entry.subjects):
                self.repeat_example(f"{REPEATS}-{number}", entry, seconds)

    def repeat_example(self, name: str, entry: Entry, seconds: float) -> None:
        end = time.monotonic() + seconds
        repeats = FIRST_REPEATS
        for attempt in itertools.count(1):
            started = time.monotonic()
            self.run(f"{name}-{attempt}", f"--case={entry.example}", f"--repeat={repeats}",
                     *self.subject_options(entry.subjects))
            totals = read_json(self.results / f"{name}-{attempt}/run.json", "run").get("totals", {})
            now = time.monotonic()
            repeats = min(MOST_REPEATS, int(repeats * (end - now) / (now - started)))
            if repeats < FIRST_REPEATS or {status for status, count in totals.items() if count} - {"skip"} != {"pass"}:
                return

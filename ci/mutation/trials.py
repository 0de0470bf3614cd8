"""Runs a suite on a module, and remembers the outcomes."""
import json
import subprocess
import tempfile
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from .modules import ROOT, WAVE_SIZES, Subject, digest, digest_files
from .verdict import Outcome, ToolError, outcome_of

SHORT_TIMEOUT = 3.0  # seconds
SLOWDOWN = 10  # a mutant hangs only if it takes this many times as long as the unmutated subject


@dataclass(frozen=True)
class Step:
    name: str
    suite: str
    wave_size: int = 32
    shard: str = ""
    ranks: int = 1  # a step with more is only for the subjects of bucketsort
    gpu_tuning: bool = False
    backend: str = "sim"


STEPS = (Step("smoke", "smoke"),
         Step("smoke on 3 ranks", "smoke", ranks=3),
         Step("smoke with a GPU's tuning", "smoke", gpu_tuning=True),
         Step("smoke with 64 lanes", "smoke", wave_size=64),
         Step("standard", "standard", shard="1/128"))


def run_step(program: Path, folder: Path, module: Path, subject: Subject, step: Step, case: str = "",
             timeout: float | None = None) -> tuple[Outcome, list[dict[str, Any]]]:
    """Runs the step's suite, or only the case, and returns the results too. It keeps nothing in the folder."""
    command = [str(ROOT / "harness/tests/mpi/launch"), str(step.ranks)] if step.ranks > 1 else []
    command += [str(program), "run", "--backend", step.backend, "--device", str(WAVE_SIZES.index(step.wave_size)),
                "--modules", str(module.parent), "--subject", subject.name, "--fail-fast"]
    command += ["--case", case] if case else ["--suite", step.suite]
    command += ["--shard", step.shard] if step.shard and not case else []
    command += ["--timeout", f"{timeout * 1000:.0f}ms"] if timeout else []
    with tempfile.TemporaryDirectory(dir=folder) as out:
        done = subprocess.run([*command, "--out", out], capture_output=True, text=True, errors="replace")
        try:
            results = [json.loads(line) for line in Path(out, "results.jsonl").read_text().splitlines()]
            outcome = outcome_of(done.returncode, results, json.loads(Path(out, "run.json").read_text()))
        except (OSError, ValueError, ToolError) as error:
            raise ToolError(f"{error}\n{' '.join(command)}\n{done.stdout}{done.stderr}") from error
    return replace(outcome, subject=subject.name, step=step.name), results


class Runner:
    def __init__(self, build: Path, cache: Path):
        self.program, self.cache = build / "bin/primcheck", cache
        self.harness = digest_files([self.program, build / "lib/primcheck/backend.sim.so",
                                     ROOT / "cases/known-issues.yaml", ROOT / "cases/suppressions.yaml"])
        self.suites = {step.suite: digest_files([ROOT / f"cases/{step.suite}.yaml"]) for step in STEPS}
        self.run = partial(run_step, self.program, cache)

    def run_mutant(self, module: Path, unmutated: Path, subject: Subject, step: Step, case: str = "") -> Outcome:
        """Starts with a short timeout, since many mutants hang, and raises it if the case or the machine is slow.

        Few mutants reach the later steps and then hang, so those have the default timeout.
        """
        timeout = SHORT_TIMEOUT if step == STEPS[0] else None
        while True:
            outcome, _ = self.run(module, subject, step, case, timeout)
            if outcome.check != "timeout" or timeout is None:
                return outcome
            if self.run(unmutated, subject, step, outcome.case, timeout / SLOWDOWN)[0].status == "survived":
                return outcome
            timeout = timeout * SLOWDOWN if timeout == SHORT_TIMEOUT else None

    def record(self, key: str, subject: Subject, step: Step, *more: str) -> Path:
        return self.cache / f"{digest(self.harness, key, subject, step, *more)}.json"

    def check_unmutated(self, module: Path, key: str, subject: Subject, step: Step) -> set[str]:
        """Requires that the subject passes, and returns the cases that it checked."""
        record = self.record(key, subject, step, self.suites[step.suite], "cases")
        if not record.exists():
            outcome, results = self.run(module, subject, step)
            if outcome.status != "survived":
                raise ToolError(f"unmutated, {subject.name} does not pass {step.name}: {outcome}")
            write(record, [result["case"] for result in results if result["status"] != "skip"])
        return set(json.loads(record.read_text()))

    def recall(self, key: str, subject: Subject, step: Step, cases: set[str]) -> Outcome | None:
        """A pass holds until the suite changes, and a catch for as long as its case is in the suite."""
        record = self.record(key, subject, step)
        if not record.exists():
            return None
        suite, fields = json.loads(record.read_text())
        outcome = Outcome(**fields)
        holds = suite == self.suites[step.suite] or outcome.status == "uncompiled" or outcome.case in cases
        return outcome if holds else None

    def remember(self, key: str, subject: Subject, step: Step, outcome: Outcome) -> None:
        write(self.record(key, subject, step), [self.suites[step.suite], asdict(outcome)])


def write(record: Path, value: object) -> None:
    with tempfile.NamedTemporaryFile("w", dir=record.parent, delete=False) as draft:
        json.dump(value, draft)
    Path(draft.name).replace(record)

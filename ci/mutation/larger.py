"""The last step: runs a survivor alone on the case that its entry names, which is too large for the other steps."""
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from .modules import ROOT, Builder, Subject, digest, included_by, output_of, subjects_in
from .sites import Mutant, mutated
from .trials import Step
from .verdict import Entry, Outcome, ToolError

SUITES = ("smoke", "large")


@dataclass(frozen=True)
class LargerTrial:
    mutant: Mutant
    subject: Subject
    backend: str
    case: str

    @property
    def step(self) -> Step:
        return Step(f"a larger case on {self.backend}", "", backend=self.backend)


# The module of each mutant, and of each unmutated subject.
Modules = dict[Mutant | Subject, Path]
Run = Callable[[Path, Subject, Step, str], Outcome]


def gpu_obstacle(program: Path) -> str:
    """Why the program cannot run on an NVIDIA GPU here, or nothing if it can."""
    done = subprocess.run([program, "list", "devices", "--backend", "cuda"], capture_output=True, text=True)
    return "" if done.returncode == 0 else done.stderr.strip() or f"primcheck exited with {done.returncode}"


def trials_for(mutants: list[Mutant], listed: dict[str, Entry], sources: dict[str, str]) -> list[LargerTrial]:
    """One for each of the mutants whose entry names a larger case."""
    subjects = {subject.name: subject for subject in subjects_in(sources)}
    trials = []
    for mutant in mutants:
        if not (plan := listed[mutant.id].larger if mutant.id in listed else None):
            continue
        if plan.subject not in subjects or mutant.file not in included_by(subjects[plan.subject].file, sources):
            raise ToolError(f"survivor {mutant.id} names {plan.subject}, which is no subject with {mutant.file}")
        trials.append(LargerTrial(mutant, subjects[plan.subject], plan.backend, plan.case))
    return trials


def check_cases(trials: list[LargerTrial], program: Path) -> None:
    """The figure is that of the suites, so a case that was made up for a mutant does not count."""
    def cases(*options: str) -> set[str]:
        return set(output_of([str(program), "list", "cases", *options], ROOT).split())

    in_suites = {case for suite in SUITES for case in cases("--suite", f"cases/{suite}.yaml")}
    for trial in trials:
        if not cases("--case", trial.case) <= in_suites:
            raise ToolError(f"survivor {trial.mutant.id} names {trial.case}, which is not in {' or '.join(SUITES)}")


def variants(trials: list[LargerTrial],
             sources: dict[str, str]) -> Iterator[tuple[Mutant | Subject, Subject, dict[str, str]]]:
    for trial in trials:
        yield trial.mutant, trial.subject, mutated(sources, [trial.mutant])
        yield trial.subject, trial.subject, sources


def build_for_sim(trials: list[LargerTrial], sources: dict[str, str], build: Path) -> Modules:
    builder = Builder(build, build / "mutants", wave_size=32, gpu_tuning=True)
    modules: Modules = {}
    for owner, subject, texts in variants(trials, sources):
        if (module := builder.module(subject, texts)) is None:
            raise ToolError(f"{owner} does not compile with a GPU's tuning")
        modules[owner] = module
    return modules


def build_for_cuda(trials: list[LargerTrial], sources: dict[str, str], build: Path, jobs: int) -> Modules:
    """All are in one project, so that they compile side by side."""
    folder = build / "mutants/cuda"
    files = {owner: write_sources(subject, texts, folder) for owner, subject, texts in variants(trials, sources)}
    output_of(["cmake", "-S", str(ROOT / "ci/mutation"), "-B", "project", "-DCMAKE_BUILD_TYPE=Release",
               f"-DSOURCES={';'.join(sorted(set(map(str, files.values()))))}"], folder)
    output_of(["cmake", "--build", "project", "--parallel", str(jobs)], folder)
    return {owner: file.parent / "module/own.cuda.so" for owner, file in files.items()}


def write_sources(subject: Subject, sources: dict[str, str], parent: Path) -> Path:
    """Returns the subject's file. One that is there already keeps its time, so that it is not compiled again."""
    texts = included_by(subject.file, sources)
    folder = parent / digest(texts)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        if not (folder / name).exists() or (folder / name).read_text() != text:
            (folder / name).write_text(text)
    return folder / subject.file


def judge(trial: LargerTrial, modules: Modules, run: Run) -> Outcome:
    """A failure counts only if the unmutated subject passes the same case."""
    outcome = run(modules[trial.mutant], trial.subject, trial.step, trial.case)
    if outcome.status == "declined":
        raise ToolError("the case was skipped, as when the device is short of memory")
    if outcome.status == "survived":
        return outcome
    control = run(modules[trial.subject], trial.subject, trial.step, trial.case)
    if control.status != "survived":
        raise ToolError(f"unmutated, {trial.subject.name} does not pass {trial.case}: {control}")
    return outcome if trial.backend == "sim" else replace(outcome, status="gpu-caught")


def larger_outcomes(trials: list[LargerTrial], modules: Modules,
                    run: Run) -> Iterator[tuple[Mutant, Outcome | ToolError]]:
    """One at a time, since a large case may need most of the GPU's memory. An error does not stop the others."""
    for trial in trials:
        try:
            yield trial.mutant, judge(trial, modules, run)
        except ToolError as error:
            yield trial.mutant, error

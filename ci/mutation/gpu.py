"""The last step: runs survivors of sim on a GPU, each alone, if its entry says why it cannot hang there."""
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from .modules import ROOT, Subject, digest, included_by, output_of, subjects_in
from .sites import Mutant, mutated
from .trials import Step, run_step
from .verdict import Entry, Outcome, ToolError


@dataclass(frozen=True)
class GpuTrial:
    mutant: Mutant
    subject: Subject
    step: Step


# Runs a module through a step, or on the one case if that is not empty.
Run = Callable[[Path, Subject, Step, str], Outcome]


def gpu_obstacle(program: Path) -> str:
    """Why the program cannot run on an NVIDIA GPU here, or nothing if it can."""
    done = subprocess.run([program, "list", "devices", "--backend", "cuda"], capture_output=True, text=True)
    return "" if done.returncode == 0 else done.stderr.strip() or f"primcheck exited with {done.returncode}"


def trials_for(mutants: list[Mutant], listed: dict[str, Entry], sources: dict[str, str]) -> list[GpuTrial]:
    """One for each of the mutants that the list lets run on a GPU."""
    subjects = {subject.name: subject for subject in subjects_in(sources)}
    trials = []
    for mutant in mutants:
        if not (plan := listed[mutant.id].gpu if mutant.id in listed else None):
            continue
        if plan.subject not in subjects or mutant.file not in included_by(subjects[plan.subject].file, sources):
            raise ToolError(f"survivor {mutant.id} names {plan.subject}, which is no subject with {mutant.file}")
        suite = ROOT / f"cases/{plan.suite}.yaml"
        if not suite.is_file():
            raise ToolError(f"survivor {mutant.id} names {plan.suite}, which is no built-in suite")
        step = Step(f"{plan.suite} on a GPU", str(suite), backend="cuda", op=plan.op)
        trials.append(GpuTrial(mutant, subjects[plan.subject], step))
    return trials


def build_modules(trials: list[GpuTrial], sources: dict[str, str], folder: Path,
                  jobs: int) -> dict[Mutant | Subject, Path]:
    """Builds each mutant and each unmutated subject, all in one project so that they compile side by side."""
    files: dict[Mutant | Subject, Path] = {}
    for trial in trials:
        files[trial.mutant] = write_sources(trial.subject, mutated(sources, [trial.mutant]), folder)
        files[trial.subject] = write_sources(trial.subject, sources, folder)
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


def runner_for(program: Path, folder: Path) -> Run:
    @cache
    def run(module: Path, subject: Subject, step: Step, case: str) -> Outcome:
        return run_step(program, folder, module, subject, step, case)[0]

    return run


def judge(trial: GpuTrial, modules: dict[Mutant | Subject, Path], run: Run) -> Outcome:
    """A failure counts only if the unmutated subject passes the same case."""
    outcome = run(modules[trial.mutant], trial.subject, trial.step, "")
    if outcome.status == "declined":
        raise ToolError("the run did not check enough, as when the GPU is short of memory")
    if outcome.status == "survived":
        return outcome
    control = run(modules[trial.subject], trial.subject, trial.step, outcome.case)
    if control.status != "survived":
        raise ToolError(f"unmutated, {trial.subject.name} does not pass {outcome.case}: {control}")
    return replace(outcome, status="gpu-caught")


def gpu_outcomes(trials: list[GpuTrial], modules: dict[Mutant | Subject, Path],
                 run: Run) -> Iterator[tuple[Mutant, Outcome | ToolError]]:
    """One at a time, since a large case may need most of the GPU's memory. An error does not stop the others."""
    for trial in trials:
        try:
            yield trial.mutant, judge(trial, modules, run)
        except ToolError as error:
            yield trial.mutant, error

"""Takes mutants through the steps and the subjects, until each is caught or has passed them all.

A run that passes costs far more than one that fails. So mutants that are likely to pass are built into one module, a
pool, and pass together. A mutant counts as caught only if it fails alone. One mutant may switch off the path that
another breaks, so a survivor that is not listed runs again alone.
"""
import bisect
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from .modules import Builder, Subject, included_by, lines_with_code, subjects_in
from .sites import Mutant, mutated, overlap
from .trials import STEPS, Runner, Step
from .verdict import Outcome, ToolError

# Builds and runs these mutants together, on the one case if that is not empty.
Trial = Callable[[list[Mutant], str], Outcome]


def pools_of(mutants: list[Mutant]) -> list[list[Mutant]]:
    pools: list[list[Mutant]] = []
    for mutant in mutants:
        free = next((pool for pool in pools if not any(overlap(mutant, other) for other in pool)), None)
        if free is None:
            pools.append([mutant])
        else:
            free.append(mutant)
    return pools


def sift(pool: list[Mutant], trial: Trial) -> Iterator[tuple[Mutant, Outcome]]:
    """Gives each mutant of the pool its outcome."""
    while pool:
        outcome = trial(pool, "")
        if outcome.status == "survived" or len(pool) == 1:
            yield from ((mutant, replace(outcome, pooled=len(pool) > 1)) for mutant in pool)
            return
        # The suspect ends the shortest start of the pool that fails too.
        suspect = bisect.bisect_left(range(1, len(pool)), True,
                                     key=lambda count: trial(pool[:count], outcome.case).status != "survived")
        yield pool[suspect], trial([pool[suspect]], "")
        pool = pool[:suspect] + pool[suspect + 1:]


class Search:
    def __init__(self, build: Path, sources: dict[str, str], jobs: int):
        cache = build / "mutants"
        cache.mkdir(exist_ok=True)
        self.sources, self.jobs = sources, jobs
        self.builders = {step: Builder(build, cache, step.wave_size, step.gpu_tuning) for step in STEPS}
        self.runner = Runner(build, cache)

    def unmutated(self, subject: Subject, step: Step) -> Path:
        module = self.builders[step].module(subject, self.sources)
        if module is None:
            raise ToolError(f"unmutated, {subject.file} does not compile")
        return module

    def assign(self, mutants: list[Mutant]) -> dict[Subject, list[Mutant]]:
        """Each subject's mutants, with the smallest subject first, since that is as a rule the cheapest.

        A mutant goes to the subjects that have code from its line. If none has, as with a struct's member, it goes to
        all that include its file.
        """
        files = {subject: included_by(subject.file, self.sources) for subject in subjects_in(self.sources)}
        modules = {subject: self.unmutated(subject, STEPS[0]) for subject in files
                   if any(mutant.file in files[subject] for mutant in mutants)}
        lines = {subject: lines_with_code(module) for subject, module in modules.items()}
        assigned: dict[Subject, list[Mutant]] = {
            subject: [] for subject in sorted(modules, key=lambda subject: modules[subject].stat().st_size)}
        for mutant in mutants:
            includers = [subject for subject in modules if mutant.file in files[subject]]
            for subject in [user for user in includers if (mutant.file, mutant.line) in lines[user]] or includers:
                assigned[subject].append(mutant)
        return assigned

    def take_step(self, step: Step, subject: Subject, mutants: list[Mutant],
                  poolable: set[str]) -> Iterator[tuple[Mutant, Outcome]]:
        builder = self.builders[step]
        unmutated = self.unmutated(subject, step)
        cases = self.runner.check_unmutated(unmutated, builder.key(subject, self.sources), subject, step)
        keys = {mutant: builder.key(subject, mutated(self.sources, [mutant])) for mutant in mutants}

        def trial(pool: list[Mutant], case: str) -> Outcome:
            module = builder.module(subject, mutated(self.sources, pool))
            if module is None:
                return Outcome("uncompiled")
            if module.read_bytes() == unmutated.read_bytes():
                return Outcome("survived")
            try:
                return self.runner.run_mutant(module, unmutated, subject, step, case)
            except ToolError as error:
                # In a pool, this only marks a suspect. The error counts if it comes again from a mutant alone.
                if len(pool) > 1 or case:
                    return Outcome("declined")
                raise ToolError(f"mutant {pool[0].id}: {error}") from error

        def settle(pool: list[Mutant]) -> list[tuple[Mutant, Outcome]]:
            settled = []
            for mutant, outcome in sift(pool, trial):
                self.runner.remember(keys[mutant], subject, step, outcome)
                settled.append((mutant, outcome))
            return settled

        alone, pooled = [], []
        for mutant in mutants:
            known = self.runner.recall(keys[mutant], subject, step, cases)
            if known and (mutant.id in poolable or not known.pooled):
                yield mutant, known
            elif mutant.id in poolable:
                pooled.append(mutant)
            else:
                alone.append([mutant])
        executor = ThreadPoolExecutor(self.jobs)
        try:
            for settled in executor.map(settle, alone + pools_of(pooled)):
                yield from settled
        finally:
            executor.shutdown(cancel_futures=True)

    def take_steps(self, assigned: dict[Subject, list[Mutant]], live: set[Mutant],
                   listed: set[str] | None) -> Iterator[tuple[Mutant, Outcome]]:
        """Gives the mutants that do not survive, and takes them out of `live`. Without a list it makes no pools."""
        poolable = set(listed or ())
        for step in STEPS:
            for subject, own in assigned.items():
                waiting = [mutant for mutant in own if mutant in live]
                if not waiting or (step.ranks > 1 and "PC_BUCKETSORT" not in self.sources[subject.file]):
                    continue
                for mutant, outcome in self.take_step(step, subject, waiting, poolable):
                    if outcome.status != "survived":
                        live.remove(mutant)
                        yield mutant, outcome
                    elif listed is not None:
                        poolable.add(mutant.id)

    def outcomes(self, mutants: list[Mutant], listed: set[str], pooling: bool) -> Iterator[tuple[Mutant, Outcome]]:
        """Gives each mutant's final outcome, as soon as it is known."""
        assigned = self.assign(mutants)
        live = set(mutants)
        if pooling:
            yield from self.take_steps(assigned, live, listed)
        expected = {mutant for mutant in live if pooling and mutant.id in listed}
        live -= expected
        yield from self.take_steps(assigned, live, None)
        # A pool may compile although one of its mutants alone does not.
        for mutant in (mutant for mutant in mutants if mutant in live or mutant in expected):
            users = [subject for subject, own in assigned.items() if mutant in own]
            builder = self.builders[STEPS[0]]
            compiles = not users or builder.compiles(users[0], mutated(self.sources, [mutant]))
            yield mutant, Outcome("survived" if compiles else "uncompiled")

"""What each release is asked: the examples of the known issues, and perhaps a suite."""
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from release.tools import UsageError, output_of, say


@dataclass(frozen=True)
class Kind:
    backends: tuple[str, ...]  # the first is the default
    subjects: tuple[str, ...]  # those that such a release can change
    factor: str  # what it is to `bisect`
    setting: str  # the CMake option that takes it
    part: str  # what that option gets of its folder


SIM_ITEMS = 2**20 + 2**16

KINDS = {
    "cccl": Kind(("cuda", "sim"), ("cub/*", "thrust/*"), "headers", "PRIMCHECK_CCCL_DIR", "."),
    "nvcc": Kind(("cuda", "sim"), ("own/*", "cub/*", "thrust/*"), "compiler", "CMAKE_CUDA_COMPILER", "bin/nvcc"),
    "rocm": Kind(("hip", "sim"), ("rocprim/*", "hipcub/*", "rocthrust/*"), "headers", "PRIMCHECK_ROCM_DIR", "usr"),
}


@dataclass(frozen=True)
class Entry:
    place: str
    subjects: list[str]
    versions: str
    example: str
    intermittent: bool
    fault: str


@dataclass(frozen=True)
class Plan:
    primcheck: Path
    kind: Kind
    backend: str
    known: list[str]
    entries: list[Entry]
    only: list[str]  # the subjects that the user chose, if any
    suite: str | None
    suite_subjects: list[str]

    def subjects(self) -> list[str]:
        return sorted({subject for entry in self.entries for subject in entry.subjects} | set(self.suite_subjects))

    def types(self) -> list[str]:
        """For PRIMCHECK_TYPES, which takes no patterns. With none, every type is built."""
        if self.suite is not None or any("*" in subject for subject in self.subjects()):
            return []
        return sorted({f"{subject.lower()}:{type_of(entry.example)}"
                       for entry in self.entries for subject in entry.subjects})


def matches(subject: str, pattern: str) -> bool:
    return fnmatchcase(subject.lower(), pattern.lower())


def family_of(subject: str) -> str:
    return subject.partition("/")[0].lower()


def parameters_of(case: str) -> dict[str, str]:
    return dict(pair.split("=", 1) for pair in case.partition(":")[2].split(",") if pair)


def type_of(case: str) -> str:
    """The type of its keys or of its items. A printed name leaves out the default."""
    return parameters_of(case).get("key") or parameters_of(case).get("type") or "u32"


def known_options(known: list[str]) -> list[str]:
    return [f"--known={file}" for file in known]


def narrowed(names: list[str], patterns: list[str]) -> list[str]:
    """What both lists take in. A name may be a pattern too."""
    both = [name if matches(name, pattern) else pattern for name in names for pattern in patterns
            if matches(name, pattern) or matches(pattern, name)]
    return list(dict.fromkeys(both))


def list_entries(primcheck: Path, backend: str, known: list[str], patterns: list[str]) -> list[Entry]:
    """An entry keeps only those of its subjects that the patterns take in."""
    entries = []
    listing = output_of(primcheck, "list", "issues", "--backend", backend, *known_options(known), usage_code=2)
    for line in listing.splitlines():
        place, names, versions, example, steadiness, fault = line.split("  ")[:6]
        subjects = narrowed(names.split(","), patterns)
        if subjects:
            entries.append(Entry(place, subjects, versions, example, steadiness == "intermittent", fault))
    places = [entry.place for entry in entries]
    for place in places:
        if places.count(place) > 1:
            raise UsageError(f"results could not tell apart the entries at {place}; give each a line and a file name "
                             "of its own")
    return entries


def make_plan(primcheck: Path, kind: Kind, backend: str, known: list[str], suite: str | None,
              subjects: list[str]) -> Plan:
    if suite is not None:
        output_of(primcheck, "list", "ops", "--suite", suite, usage_code=2)
    patterns = subjects or list(kind.subjects)
    entries = list_entries(primcheck, backend, known, narrowed(patterns, list(kind.subjects)))
    if backend == "sim" and "cuda" in kind.backends:
        # Half of CCCL's faults need billions of items, and their subjects would take minutes to build.
        too_large = [entry for entry in entries if int(parameters_of(entry.example).get("n", 0)) > SIM_ITEMS]
        entries = [entry for entry in entries if entry not in too_large]
        for fault in dict.fromkeys(entry.fault for entry in too_large):
            say(f"Left out, since its example is too large for sim: {fault}")
    for pattern in subjects:
        if suite is None and not any(narrowed(entry.subjects, [pattern]) for entry in entries):
            raise UsageError(f"no known issue is for the subject {pattern}, so it needs a --suite")
    return Plan(primcheck, kind, backend, known, entries, subjects, suite, patterns if suite is not None else [])

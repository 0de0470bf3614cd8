"""Builds one subject into a module for sim, with the commands that the build folder has for our own kernels."""
import hashlib
import re
import shlex
import subprocess
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .verdict import ToolError

ROOT = Path(__file__).resolve().parents[2]
WAVE_SIZES = (32, 64)


@dataclass(frozen=True)
class Subject:
    name: str
    file: str


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def digest_files(paths: Iterable[Path]) -> str:
    return digest(*(hashlib.sha256(path.read_bytes()).hexdigest() for path in sorted(paths) if path.is_file()))


def output_of(command: list[str], folder: Path) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode != 0:
        raise ToolError(f"{shlex.join(command)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def read_kernels() -> dict[str, str]:
    return {path.name: path.read_text() for path in sorted((ROOT / "kernels/own").iterdir())
            if path.suffix in (".h", ".cu")}


def subjects_in(sources: dict[str, str]) -> list[Subject]:
    return [Subject(name, file) for file, text in sources.items()
            for name in re.findall(r'PC_SUBJECT\(\s*"([^"]+)"', text)]


def included_by(file: str, sources: dict[str, str]) -> dict[str, str]:
    """The file, and those of the sources that it includes, directly or not."""
    found = {file: sources[file]}
    for header in re.findall(r'^#include "(.*)"', sources[file], re.M):
        if header in sources:
            found |= included_by(header, sources)
    return found


class Builder:
    """Builds for one wave size and tuning. Each module is in a folder that is named for all that went into it."""

    def __init__(self, build: Path, cache: Path, wave_size: int, gpu_tuning: bool):
        self.build, self.cache, self.wave_size = build, cache, wave_size
        commands = output_of(["ninja", "-t", "commands", f"own-wave{wave_size}-sim"], build).splitlines()
        compiler = shlex.split(next(line for line in commands if f"-DPC_SIM_WAVE_SIZE={wave_size}" in line))
        # A mutant may well draw a warning. With no columns, one that changes no instruction gives the same module.
        self.compiler = [word for word in compiler[:compiler.index("-MD")] if not word.endswith("ccache")]
        self.compiler += ["-w", "-pipe", "-gno-column-info"]
        self.compiler += ["-DPC_SIM_GPU_TUNING"] if gpu_tuning else []
        self.linker = [word for word in shlex.split(commands[-1]) if word not in (":", "&&")]
        headers = [*(ROOT / "kernels/portable").rglob("*"), *(ROOT / "harness/include").rglob("*")]
        objects = [build / word for word in self.linker if word.endswith(".o")]
        self.identity = digest(self.compiler, self.linker, output_of([self.compiler[0], "--version"], build),
                               digest_files(headers + objects))
        self.prelude = cache / f"{self.identity}.h"
        if not self.prelude.exists():
            draft = self.prelude.with_suffix(".draft")
            draft.write_text('#include "portable/types.h"\n')
            output_of([*self.compiler, "-x", "c++-header", "-c", str(draft), "-o", f"{self.prelude}.gch"], build)
            draft.rename(self.prelude)

    def key(self, subject: Subject, sources: dict[str, str]) -> str:
        return digest(self.identity, subject.file, included_by(subject.file, sources))

    def compile(self, subject: Subject, sources: dict[str, str], folder: Path, *options: str) -> bool:
        for name, text in included_by(subject.file, sources).items():
            (folder / name).write_text(text)
        command = [*self.compiler, f"-fdebug-prefix-map={folder}=kernels/own", "-include", str(self.prelude),
                   "-Wfatal-errors", *options, subject.file]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        # A compiler that was killed, or whose disk is full, names no line.
        if done.returncode != 0 and not re.search(r"^\S+:\d+(:\d+)?: error: ", done.stderr, re.M):
            raise ToolError(f"the compiler failed on {subject.file}:\n{done.stderr}")
        return done.returncode == 0

    def compiles(self, subject: Subject, sources: dict[str, str]) -> bool:
        with tempfile.TemporaryDirectory(dir=self.cache) as work:
            return self.compile(subject, sources, Path(work), "-fsyntax-only")

    def module(self, subject: Subject, sources: dict[str, str]) -> Path | None:
        """The module, alone in its folder, or None if the sources do not compile."""
        module = self.cache / self.key(subject, sources) / f"own-wave{self.wave_size}.sim.so"
        if not module.exists():
            with tempfile.TemporaryDirectory(dir=self.cache) as work:
                if not self.compile(subject, sources, Path(work), "-c", "-o", "subject.o"):
                    return None
                linker = [f"{work}/subject.o" if word.endswith("-ungrouped.a") else word for word in self.linker]
                linker[linker.index("-o") + 1] = f"{work}/linked"
                output_of(linker, self.build)
                module.parent.mkdir(exist_ok=True)
                Path(work, "linked").rename(module)
        return module


def lines_with_code(module: Path) -> set[tuple[str, int]]:
    table = output_of(["readelf", "--wide", "--debug-dump=decodedline", str(module)], module.parent)
    return {(file, int(line)) for file, line in re.findall(r"^(\S+) +(\d+) +0x", table, re.M)}

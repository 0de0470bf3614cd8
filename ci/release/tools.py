"""Calling other programs, and the files that one step leaves for the next."""
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]

Json = dict[str, Any]


class UsageError(Exception):
    """The command is wrong."""


class ToolError(Exception):
    """Something that the command needs has failed."""


def say(text: str) -> None:
    sys.stderr.write(f"== {text}\n")


def output_of(*command: str | Path, cwd: Path | None = None, usage_code: int | None = None) -> str:
    """With `usage_code`, the program says that something which the user gave is wrong."""
    done = subprocess.run(command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        error = UsageError if done.returncode == usage_code else ToolError
        raise error(f"{' '.join(map(str, command))} failed:\n{(done.stderr or done.stdout).strip()}")
    return done.stdout


def succeeds(log: Path, *command: str | Path) -> bool:
    """Appends what the command prints to the log."""
    with log.open("a") as file:
        return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=file, stderr=file).returncode == 0


def write_json(path: Path, kind: str, members: Json) -> None:
    partial = path.with_suffix(".partial")
    partial.write_text(json.dumps({"format": f"primcheck-{kind}", "version": 1} | members, indent=1) + "\n")
    partial.replace(path)


def read_json(path: Path, kind: str) -> Json:
    """Gives no members if there is no such file."""
    if not path.exists():
        return {}
    try:
        members = json.loads(path.read_bytes())
    except ValueError as error:
        raise ToolError(f"{path}: {error}") from error
    if not isinstance(members, dict) or (members.get("format"), members.get("version")) != (f"primcheck-{kind}", 1):
        raise ToolError(f"{path} is not version 1 of primcheck-{kind}")
    return members


def by_version(name: str) -> list[int | str]:
    """A key that sorts 3.9 before 3.10."""
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"(\d+)", name))]

"""The table of faults by release, in Markdown, and the lists of what needs attention."""
import re
from collections.abc import Iterable
from pathlib import Path

from release.tools import UsageError
from release.verdicts import FAILURES, Mark, Release, summary

LEGEND = {
    Mark.SHOWS: "The fault shows",
    Mark.PASSES: "Its example passes",
    Mark.DECLINED: "The release cannot be asked, since it declines the example",
    Mark.HIDDEN: "The example fails in another way, which would hide the fault",
    Mark.NOT_RUN: "The example was not built, or not run",
}


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def escaped(text: str) -> str:
    """A fault's name may have `code`. Nothing else in it, or in a subject's message, is markup."""
    parts = re.split(r"(`[^`]+`)", printable(text))
    parts[::2] = [re.sub(r"([\\`*\[\]<&])", r"\\\1", part) for part in parts[::2]]
    return "".join(parts).replace("|", r"\|")


def grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Gathers the releases of which the same thing is said."""
    groups: dict[str, list[str]] = {}
    for text, release in dict.fromkeys(pairs):
        groups.setdefault(text, []).append(release)
    return {text: ", ".join(releases) for text, releases in groups.items()}


def version_of(release: Release) -> str:
    return release.name.partition("-")[2]


def grid(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows)]
    rows = [rows[0], ["-" * width for width in widths], *rows[1:]]
    return ["| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths)) + " |" for row in rows]


class Table:
    def __init__(self, releases: list[Release]) -> None:
        self.releases = releases
        faults = dict.fromkeys(entry.fault for release in releases for entry in release.entries)
        self.rows = {fault: [release.judge(fault) for release in releases] for fault in faults}

    def markdown(self) -> str:
        rows = [[" ", "Fault", *map(version_of, self.releases)]]
        notes = []
        for number, (fault, verdicts) in enumerate(self.rows.items(), 1):
            rows.append([str(number), escaped(fault), *(verdict.mark.value for verdict in verdicts)])
            reasons = grouped((verdict.why, version_of(release))
                              for verdict, release in zip(verdicts, self.releases) if verdict.why)
            if reasons:
                notes.append(f"- Fault {number}. " + " ".join(
                    f"In {versions}: {escaped(why).rstrip('.')}." for why, versions in reasons.items()))
        limits = grouped((", ".join(f"`{subject}`" for subject in release.only), version_of(release))
                         for release in self.releases if release.only)
        notes += [f"- In {versions}, only these subjects were asked: {escaped(subjects)}."
                  for subjects, versions in limits.items()]
        used = {verdict.mark for verdicts in self.rows.values() for verdict in verdicts}
        legend = [["Mark", "Meaning"], *([mark.value, text] for mark, text in LEGEND.items() if mark in used)]
        blocks = [grid(rows), grid(legend), notes] if self.rows else []
        return "\n\n".join("\n".join(block) for block in blocks if block)

    def unexplained(self) -> dict[str, str]:
        """One line stands for a subject's failures of one check in one release."""
        pairs = []
        for release in self.releases:
            groups: dict[tuple[str, str], dict[str, str]] = {}
            for result in release.results():
                if result["status"] in FAILURES and not release.causes(result):
                    cases = groups.setdefault((result["subject"], result.get("check", "")), {})
                    cases[result["case"]] = summary(result)
            for (subject, check), cases in groups.items():
                case = min(cases)
                others = f" (and {len(cases) - 1} more cases)" if len(cases) > 1 else ""
                pairs.append((f"{subject}  {case}  {check}: {cases[case]}{others}", release.name))
        return grouped(pairs)

    def wrong_versions(self) -> dict[str, str]:
        pairs = []
        for release in self.releases:
            for result in release.results():
                subject = result["subject"]
                if result["status"] == "fixed":
                    pairs.append((f"{subject}: {summary(result)}", release.version(subject)))
                elif result["status"] in FAILURES:
                    pairs += [(f"{subject}: the entry at {entry.place} has {entry.versions}, but its fault shows",
                               release.version(subject)) for entry in release.causes(result)]
        return grouped(pairs)

    def gaps(self) -> dict[str, str]:
        pairs = [(gap, release.name) for release in self.releases for gap in release.gaps]
        for number, verdicts in enumerate(self.rows.values(), 1):
            pairs += [(f"fault {number} was not asked", release.name)
                      for verdict, release in zip(verdicts, self.releases)
                      if verdict.mark == Mark.NOT_RUN and not release.gaps]
        return grouped(pairs)


def print_list(heading: str, lines: dict[str, str]) -> None:
    if lines:
        print(f"\n{heading}:")
    for text, releases in lines.items():
        print(f"  {printable(text)}\n      in {printable(releases)}")


def split_at_table(report: Path, kind: str) -> tuple[str, str]:
    """Returns the report's text before its table for this kind of release, and after it."""
    first, last = f"<!-- ci/releases: {kind} -->\n", "<!-- ci/releases: end -->\n"
    try:
        before, _, rest = report.read_text().partition(first)
    except (OSError, UnicodeError) as error:
        raise UsageError(f"--write cannot read {report}: {error}") from error
    _, found, after = rest.partition(last)
    if not found:
        raise UsageError(f"{report} lacks the lines {first.strip()} and {last.strip()}, between which the table goes")
    return before + first, last + after

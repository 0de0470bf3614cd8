"""Finds every mutant of a kernel's source, and takes the sample.

The source is as clang-format leaves it, so a binary operator has white space on both sides. A template's bracket and
the * or & of a declaration do not.
"""
import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

# The share of each kind that the sample takes. That is every barrier, and about equally many of each other kind.
SHARES = {"operator": 0.14, "bound": 0.3, "width": 0.085, "barrier": 1.0}


def binary(operator: str) -> str:
    return rf"(?<=\s){re.escape(operator)}(?=\s)"


OPERATORS = {"+": "-", "-": "+", "*": "+", "/": "*", "%": "/", "<<": ">>", ">>": "<<", "&": "|", "|": "&", "^": "|",
             "&&": "||", "||": "&&", "==": "!=", "!=": "==",
             "+=": "-=", "-=": "+=", "*=": "+=", "|=": "&=", "&=": "|=", "^=": "|=", "<<=": ">>=", ">>=": "<<="}
COMPARISONS = [("<", "<="), ("<", "+ 1 <"), ("<=", "<"), (">", ">="), (">=", ">")]
WIDTHS = [(64, 32), (32, 16), (32, 8), (16, 8)]

# Each rule is a kind, a pattern, and what takes the place of the pattern's group, or of all of it if it has none.
RULES = [
    *(("operator", binary(old), new) for old, new in OPERATORS.items()),
    ("operator", r"\+\+", "--"),
    ("operator", r"--", "++"),
    ("operator", r"[!~](?=[\w(])", ""),
    *(("bound", binary(old), new) for old, new in COMPARISONS),
    ("bound", r"\s[-+] 1\b(?!\s*[*/%.])", ""),
    ("bound", r"\bfor \(\w+ \w+ = (0);", "1"),
    *(("width", rf"\bu?int({old})_t\b", str(new)) for old, new in WIDTHS),
    ("barrier", r"\b(?:__syncthreads|__threadfence|wave_sync)\(\)(?=;)", ""),
    ("barrier", r"\b__syncthreads(?=\(\))", "__syncwarp"),
    ("barrier", r"\b__syncthreads_(?:or|and|count)\b", "bool"),
    ("barrier", r"\b__threadfence\b", "__threadfence_block"),
    ("barrier", r"\bload_acquire\b", "load_relaxed"),
    ("barrier", r"\bstore_release\b", "store_relaxed"),
    ("barrier", r"\bPC_TRY\((?:\w+\.)?barrier\([^()]*\)\)", ""),
]

COMMENT = r"//[^\n]*|/\*.*?\*/"
NOT_CODE = re.compile(rf"""{COMMENT}|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|^[ \t]*#(?:\\\n|[^\n])*""", re.S | re.M)
# No argument of these is code that runs on sim, and nor is the first of `tuned` or `tuned_grid`.
IGNORED_CALL = re.compile(r"\b(assert|static_assert|PC_SUBJECT|PC_LAUNCH_BOUNDS|PC_UNROLL_BY|tuned|tuned_grid)\(")


@dataclass(frozen=True)
class Mutant:
    id: str  # a hash of the file's name, the line's text and the change, so edits to other lines leave it alone
    kind: str
    file: str
    line: int
    start: int  # the characters of the file that `new` replaces
    end: int
    new: str
    before: str  # the line, without its comment and with single spaces
    after: str


def blank(text: str) -> str:
    return re.sub(r"[^\n]", "@", text)


def end_of_arguments(code: str, start: int, first_only: bool) -> int:
    depth = 0
    for index in range(start, len(code)):
        if depth == 0 and (code[index] == ")" or (first_only and code[index] == ",")):
            return index
        depth += (code[index] in "({") - (code[index] in ")}")
    return len(code)


def mutable_code(source: str) -> str:
    """The source, with an @ in place of each character that must not change."""
    code = NOT_CODE.sub(lambda found: blank(found[0]), source)
    for call in list(IGNORED_CALL.finditer(code)):
        end = end_of_arguments(code, call.end(), first_only=call[1].startswith("tuned"))
        code = code[:call.end()] + blank(code[call.end():end]) + code[end:]
    return code


def normalised(line: str) -> str:
    return " ".join(re.sub(COMMENT, "", line).split())


def mutants_of(file: str, source: str) -> Iterator[Mutant]:
    twins: Counter[str] = Counter()
    offset = 0
    for number, (line, code) in enumerate(zip(source.split("\n"), mutable_code(source).split("\n")), 1):
        before = normalised(line)
        twins[before] += 1
        for kind, pattern, new in RULES:
            for found in re.finditer(pattern, code + "\n"):
                start, end = found.span(found.lastindex or 0)
                after = normalised(line[:start] + new + line[end:])
                identity = hashlib.sha256(f"{file}\n{before}\n{twins[before]}\n{after}".encode()).hexdigest()[:10]
                yield Mutant(identity, kind, file, number, offset + start, offset + end, new, before, after)
        offset += len(line) + 1


def sample(mutants: list[Mutant]) -> list[Mutant]:
    """Those whose hash lies within their kind's share, and the one with the lowest hash in each file."""
    lowest = {mutant.file: mutant for mutant in sorted(mutants, key=lambda mutant: mutant.id, reverse=True)}
    return [mutant for mutant in mutants
            if int(mutant.id, 16) < SHARES[mutant.kind] * 16 ** len(mutant.id) or mutant is lowest[mutant.file]]


def overlap(a: Mutant, b: Mutant) -> bool:
    return a.file == b.file and a.start < b.end and b.start < a.end


def mutated(sources: dict[str, str], mutants: Iterable[Mutant]) -> dict[str, str]:
    """The sources with all these changes, which must not overlap."""
    changed = dict(sources)
    for mutant in sorted(mutants, key=lambda mutant: mutant.start, reverse=True):
        text = changed[mutant.file]
        changed[mutant.file] = text[:mutant.start] + mutant.new + text[mutant.end:]
    return changed

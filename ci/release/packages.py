"""Gets releases from their packages, with pip, micromamba and apt-get. Nothing is installed on the machine."""
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from release.tools import ToolError, by_version, output_of, say

NEWEST = "newest"

# From 3.3 on, PyPI's version is CUDA's major version followed by CCCL's. conda-forge has most earlier releases.
FIRST_CCCL_ON_PYPI = "3.3"
CCCL_NOT_ON_CONDA_FORGE = {"2.2.0": "nvidia-cuda-cccl-cu12==12.3.*", "3.1.2": "nvidia-cuda-cccl==13.1.78"}

DEBIAN_SUITES = ("bookworm", "trixie", "sid", "experimental")
ROCM_FAMILIES = ("rocprim", "hipcub", "rocthrust")

# In a release's folder, this lists the families of subjects whose library was not packaged with it.
LACKS = "lacks.txt"


def find(pattern: str, text: str, what: str) -> str:
    match = re.search(pattern, text, re.MULTILINE)
    if match is None:
        raise ToolError(f"cannot find {what}")
    return match[1]


def only_file(folder: Path, pattern: str) -> Path:
    found = list(folder.glob(pattern))
    if len(found) != 1:
        raise ToolError(f"the package has {len(found)} files like {pattern}, and not one")
    return found[0]


def from_pypi(requirement: str, work: Path) -> None:
    output_of(sys.executable, "-m", "pip", "install", "--only-binary=:all:", "--target", work / "wheels", requirement)


def get_cccl(version: str, work: Path, folder: Path) -> str:
    if version == NEWEST:
        from_pypi("nvidia-cuda-cccl", work)
    elif by_version(version) >= by_version(FIRST_CCCL_ON_PYPI):
        from_pypi(f"nvidia-cuda-cccl==13.{version}.*", work)
    elif version in CCCL_NOT_ON_CONDA_FORGE:
        from_pypi(CCCL_NOT_ON_CONDA_FORGE[version], work)
    else:
        output_of("micromamba", "create", "--yes", "--no-deps", "--override-channels", "--channel", "conda-forge",
                  "--prefix", work / "conda", f"cccl={version}")
    header = only_file(work, "**/cub/version.cuh")
    number = int(find(r"^#\s*define CUB_VERSION (\d+)", header.read_text(), "CUB's version"))
    folder.mkdir()
    header.parents[1].rename(folder / "include")
    return f"{number // 100000}.{number // 100 % 1000}.{number % 100}"


def get_nvcc(version: str, work: Path, folder: Path) -> str:
    """The version is that of the toolkit, whose package names a compiler, a runtime and a CCCL that go together."""
    from_pypi("cuda-toolkit[nvcc,cccl]" + ("" if version == NEWEST else f"=={version}.*"), work)
    only_file(work, "wheels/nvidia/*/bin/nvcc").parents[1].rename(folder)
    # nvcc looks for its libraries there.
    (folder / "lib64").symlink_to("lib")
    return only_file(work, "wheels/cuda_toolkit-*.dist-info").stem.removeprefix("cuda_toolkit-")


def get_rocm(version: str, work: Path, folder: Path) -> str:
    """apt gets lists of its own, so the machine's sources stay as they are. Its other settings apply."""
    mirror = find(r"^(\S+)", output_of("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"),
                  "a Debian mirror among apt's sources; run apt-get update, on Debian")
    (work / "lists/partial").mkdir(parents=True)
    (work / "status").touch()
    (work / "sources.list").write_text("".join(
        f"deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] {mirror} {suite} main\n"
        for suite in DEBIAN_SUITES))
    private = [f"-oDir::Etc::SourceList={work}/sources.list", "-oDir::Etc::SourceParts=-", f"-oDir::Cache={work}",
               f"-oDir::State::Lists={work}/lists", f"-oDir::State::status={work}/status"]
    output_of("apt-get", *private, "update", "--error-on=any")
    listing = output_of("apt-cache", *private, "madison", *(f"lib{family}-dev" for family in ROCM_FAMILIES))
    offers: list[tuple[str, str, str]] = re.findall(r"lib(\w+)-dev *\| *([\d.]*\d)\S* *\| \S+ (\w+)/main ", listing)
    suites = {offered: suite for family, offered, suite in offers if family == "rocprim"}
    fitting = [offered for offered in suites if fits(offered, version)]
    if not fitting:
        others = ", ".join(f"{offered} in {suite}" for offered, suite in suites.items())
        raise ToolError(f"Debian has no rocPRIM {version} now. It has {others or 'none'}")
    came = max(fitting, key=by_version)
    families = {family for family, _, suite in offers if suite == suites[came]}
    output_of("apt-get", *private, "download", *(f"lib{family}-dev/{suites[came]}" for family in families), cwd=work)
    for package in work.glob("*.deb"):
        output_of("dpkg-deb", "--extract", package, folder)
    (folder / LACKS).write_text("".join(f"{family}\n" for family in ROCM_FAMILIES if family not in families))
    return came


# Each makes the folder, using a work folder, and returns the version that came.
GETTERS: dict[str, Callable[[str, Path, Path], str]] = {"cccl": get_cccl, "nvcc": get_nvcc, "rocm": get_rocm}


def fits(version: str, asked: str) -> bool:
    return asked == NEWEST or f"{version}.".startswith(f"{asked}.")


def fetch(name: str, packages: Path) -> str:
    """Returns the release's full name, which is that of its folder. A folder that is there already is kept."""
    if (packages / name).is_dir():
        return name
    kind, asked = name.split("-", 1)
    if not re.fullmatch(rf"{NEWEST}|\d+(\.\d+)*", asked):
        raise ToolError(f"there is no folder {packages / name}, and '{asked}' is not a version to fetch")
    say(f"Fetching {name}")
    packages.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".fetch-", dir=packages) as work:
        came = GETTERS[kind](asked, Path(work), Path(work, "release"))
        if not fits(came, asked):
            raise ToolError(f"the package for {name} holds the version {came}")
        folder = packages / f"{kind}-{came}"
        if not folder.exists():
            Path(work, "release").rename(folder)
    say(f"It is in {folder}")
    return folder.name

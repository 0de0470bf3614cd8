"""Builds one release's modules into a folder that `primcheck run` and `primcheck bisect` take."""
import shutil
import tempfile
import time
from pathlib import Path

from release.packages import LACKS
from release.plan import Plan
from release.tools import ROOT, say, succeeds, write_json

# For the GPUs that are there, unless the user's settings, which follow, name others.
NATIVE = {"cuda": ["CMAKE_CUDA_ARCHITECTURES=native"], "hip": ["PRIMCHECK_HIP_ARCHITECTURES=native"]}


def build(plan: Plan, package: Path, folder: Path, settings: list[str], jobs: int) -> None:
    """If one library's module does not compile, the others are kept. build.json comes last."""
    started = time.monotonic()
    folder.mkdir(parents=True)
    log = folder / "build.log"
    part = package / plan.kind.part
    settings = [*NATIVE.get(plan.backend, []), *settings,
                "PRIMCHECK_HARNESS=OFF", f"PRIMCHECK_BACKENDS={plan.backend}",
                *(["PRIMCHECK_SIM_FROM=ptx"] if plan.kind.factor == "compiler" else []),
                f"PRIMCHECK_SUBJECTS={';'.join(plan.subjects())}", f"PRIMCHECK_TYPES={';'.join(plan.types())}",
                f"{plan.kind.setting}={part if part.exists() else package}"]
    with tempfile.TemporaryDirectory(prefix="primcheck-release-") as work:
        whole = (succeeds(log, "cmake", "-S", ROOT, "-B", work, "-G", "Ninja", *(f"-D{each}" for each in settings))
                 and succeeds(log, "cmake", "--build", work, "--parallel", str(jobs), "--", "-k", "0"))
        for module in Path(work).glob(f"lib/primcheck/*.{plan.backend}.so"):
            shutil.copy(module, folder)
    factors = {"compiler": "", "headers": "", "flags": ""} | {plan.kind.factor: folder.name}
    lacks = (package / LACKS).read_text().split() if (package / LACKS).exists() else []
    write_json(folder / "build.json", "build",
               factors | {"whole": whole, "subjects": plan.subjects(), "types": plan.types(), "lacks": lacks})
    say(f"{folder.name}: " + (f"built in {time.monotonic() - started:.0f} s" if whole else f"did not build; see {log}"))

"""Checks that every supported system has wheels of all that we need, and that the lowest allowed versions run."""

import os
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[1]


class System(NamedTuple):
    name: str
    target: str  # uv's name for it
    sys_platform: str
    machine: str
    pythons: tuple[str, ...] = ("3.11", "3.14")
    macos: int = 0


INTEL_MAC = System("Intel Mac, macOS 15", "x86_64-apple-darwin", "darwin", "x86_64", ("3.11", "3.13"), macos=15)
SYSTEMS = (
    System("Windows", "x86_64-pc-windows-msvc", "win32", "AMD64"),
    INTEL_MAC,
    System("Apple silicon, macOS 14", "aarch64-apple-darwin", "darwin", "arm64", macos=14),
    System("Apple silicon, macOS 15", "aarch64-apple-darwin", "darwin", "arm64", macos=15),
    System("x86 Linux", "x86_64-manylinux_2_28", "linux", "x86_64"),
    System("Arm Linux", "aarch64-manylinux_2_28", "linux", "aarch64"),
)
DARWIN_AHEAD_OF_MACOS = 9
# Resolving mostly waits for the registry.
AT_ONCE = 5
TEST_TOOLS = ("pytest", "pytest-asyncio", "pytest-xdist", "hypothesis", "python-docx")
# Between them they call every library that we depend on.
TESTS = (
    "tests/cli/test_check.py",
    "tests/cli/test_forensics.py",
    "tests/files",
    "tests/formats/readers",
    "tests/layout/forms",
    "tests/ocr/test_read_page.py",
    "tests/pdf",
    "tests/platforms",
    "tests/tui/test_whole_page.py",
    "tests/words",
)


def main() -> int:
    with ThreadPoolExecutor(AT_ONCE) as threads:
        lowest = threads.submit(lowest_versions_run)
        wheels = [threads.submit(has_wheels, system, python) for system in SYSTEMS for python in system.pythons]
    return 0 if all(each.result() for each in (lowest, *wheels)) else 1


def has_wheels(system: System, python: str) -> bool:
    pins = resolve(system, "--python-platform", system.target, "--python-version", python)
    print(f"{system.name}, Python {python}: {'wheels resolve' if pins else 'FAILED'}", flush=True)
    return bool(pins)


def lowest_versions_run() -> bool:
    """Those of an Intel Mac, which are the oldest, built for this machine. Our package is installed as a user would."""
    if not (pins := resolve(INTEL_MAC, "--resolution", "lowest-direct")):
        return False
    with tempfile.TemporaryDirectory() as folder:
        python = str(Path(folder, "Scripts" if os.name == "nt" else "bin", "python"))
        uv("venv", "--python", sys.executable, folder).check_returncode()
        uv("pip", "install", "--python", python, "-r", "-", *TEST_TOOLS, given=pins).check_returncode()
        uv("pip", "install", "--python", python, "--no-deps", ".").check_returncode()
        print("The lowest allowed versions:", flush=True)
        return not subprocess.call([python, "-m", "pytest", "-q", "-n", "2", "--dist", "worksteal", *TESTS], cwd=ROOT)


def resolve(system: System, *options: str) -> str:
    """The versions that would be installed without a compiler, or nothing."""
    given, macos = "\n".join(requirements_on(system)), {"MACOSX_DEPLOYMENT_TARGET": f"{system.macos}.0"}
    return uv("pip", "compile", "-", "--only-binary", ":all:", *options, given=given, **macos).stdout


def requirements_on(system: System) -> list[str]:
    """With their markers applied here, since uv imitates no kernel version."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = [line for name, lines in project["optional-dependencies"].items() if name != "dev" for line in lines]
    markers = {
        "sys_platform": system.sys_platform,
        "platform_machine": system.machine,
        "platform_version": f"Darwin Kernel Version {system.macos + DARWIN_AHEAD_OF_MACOS}.0.0" if system.macos else "",
    }
    lines = [*project["dependencies"], *extras]
    return [line.partition(";")[0] for line in lines if not (m := Requirement(line).marker) or m.evaluate(markers)]


def uv(*arguments: str, given: str = "", **environment: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "uv", "--no-progress", *arguments]
    result = subprocess.run(
        command, input=given, capture_output=True, text=True, cwd=ROOT, env=os.environ | environment
    )
    if result.returncode:
        print(result.stderr, file=sys.stderr)
    return result


if __name__ == "__main__":
    sys.exit(main())

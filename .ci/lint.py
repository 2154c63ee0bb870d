#!/usr/bin/env python3
"""Runs clang-tidy on every source of the build in build/.

Nearly all of its time goes into the headers of Qt and Eigen, so the sources of a folder are checked as one file. A file
that passed is not checked again until the checks change, or its text with all that it includes.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "posepress" / "lint"
# Folders whose tests are checked together. The first that fits counts.
TEST_GROUPS = ("app/studio", "app", "codec/runtime", "codec/io", "codec", "")
# Macros and generated code that only work outside any namespace.
PROGRAM_GLUE = re.compile(r'QTEST_\w*MAIN|#include ".*\.moc"|Q_DECLARE_META')


@dataclass
class Unit:
    sources: list[Path] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)


def sources_of(file: Path) -> list[Path]:
    """The project's own sources behind one that the compiler is given."""
    if file.parent.name == "Unity":
        included = [Path(name) for name in re.findall(r'#include "(.*)"', file.read_text())]
        return [source for source in included if not source.is_relative_to(BUILD)]
    return [] if file.is_relative_to(BUILD) else [file]


def flags_of(command: str) -> list[str]:
    words = re.sub(r"-isystem ", "-isystem", command)
    return [word for word in shlex.split(words) if word.startswith(("-D", "-I", "-isystem", "-std", "-fPIC"))]


def find_units() -> dict[str, Unit]:
    units: dict[str, Unit] = {}
    seen: set[Path] = set()
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        for source in sources_of(Path(entry["file"])):
            if source in seen:
                continue
            seen.add(source)
            name = str(Path(entry["file"]).relative_to(ROOT))
            if source.name.endswith("_test.cpp"):
                name = "tests/" + next(group for group in TEST_GROUPS if source.is_relative_to(ROOT / "tests" / group))
            unit = units.setdefault(name, Unit())
            unit.sources.append(source)
            unit.flags += [flag for flag in flags_of(entry["command"]) if flag not in unit.flags]

    # Example games are built by tests of their own, against the runtime alone.
    listed = subprocess.check_output(["git", "ls-files", "-z", "*.cpp"], cwd=ROOT, text=True)
    for name in listed.split("\0")[:-1]:
        if ROOT / name not in seen:
            units[name] = Unit([ROOT / name], ["-std=c++17", f"-I{ROOT}/codec/runtime/include"])
    return units


def join(unit: Unit) -> tuple[str, list[str]]:
    """One text, since some checks look at the main file alone, and the place that each of its lines comes from."""
    text: list[tuple[str, str]] = []
    for number, source in enumerate(unit.sources):
        lines = [(line, f"{source}:{index}") for index, line in enumerate(source.read_text().splitlines(), 1)]
        if source.name.endswith("_test.cpp"):
            # Each is a program of its own, so its names must not meet those of the next.
            lines = [entry for entry in lines if not PROGRAM_GLUE.match(entry[0])]
            includes = [entry for entry in lines if entry[0].startswith("#include")]
            rest = [entry for entry in lines if entry not in includes]
            lines = [*includes, (f"namespace test{number} {{", ""), *rest, ("}", "")]
        text += lines
    return "".join(line + "\n" for line, _ in text), [place for _, place in text]


def lint(name: str, unit: Unit, checks: bytes) -> str:
    """What it finds."""
    text, places = join(unit)
    file = BUILD / "lint" / (re.sub(r"\W", "_", name) + ".cpp")
    file.write_text(text)
    flags = [*unit.flags, f"-iquote{unit.sources[0].parent}", "-w"]
    # With comments, since those can switch checks off.
    whole = subprocess.run(["g++", "-E", "-P", "-C", *flags, file], capture_output=True, check=False)
    mark = PASSED / hashlib.sha256(checks + text.encode() + whole.stdout).hexdigest()
    if whole.returncode == 0 and mark.exists():
        return ""
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT}/.clang-tidy", str(file), "--", *flags]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    if done.returncode == 0:
        mark.touch()
        return ""
    found = re.sub(re.escape(str(file)) + r":(\d+)", lambda line: places[int(line[1]) - 1], done.stdout)
    return f"{name} fails:\n{found}"


def main() -> int:
    for folder in (PASSED, BUILD / "lint"):
        folder.mkdir(parents=True, exist_ok=True)
    checks = (ROOT / ".clang-tidy").read_bytes() + subprocess.check_output(["clang-tidy", "--version"])
    units = find_units()
    print(f"clang-tidy: {sum(len(unit.sources) for unit in units.values())} sources as {len(units)} files", flush=True)
    failures = 0
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for found in pool.map(lambda name: lint(name, units[name], checks), units):
            failures += bool(found)
            print(found, end="", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

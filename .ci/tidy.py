"""Runs clang-tidy on the given files, from the project's root, on every core.

A file is skipped if it has passed with just this content: its own, that of every header that it
includes, the checks and the tool's version. Files are checked one by one, although they are built
by folder. That proves that each compiles on its own, and some checks see only the main file.
"""

import functools
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-22"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tickproof/tidy"
SETTINGS = [".clang-tidy", "tests/.clang-tidy", __file__]

# Plain flags, since the build's own are GCC's, and name a precompiled header that only it can read.
# Without __DEPRECATED, Clang does not blame us for what libstdc++ 12 calls inside stable_sort.
FLAGS = """-std=c++20 -I. -isystem build/quickjs -U__DEPRECATED
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion
    -Wno-missing-field-initializers -DSPDLOG_COMPILED_LIB -DSPDLOG_FMT_EXTERNAL
    -DTICKPROOF_VERSION="0" -DTICKPROOF_SOURCE_DIR="."
""".split()


def inputs_of(files: list[str]) -> dict[str, list[str]]:
    """Gives each file's own path and those of its headers. A missing header ends the program."""
    commands = [
        {"directory": os.getcwd(), "file": file, "arguments": ["clang++-22", *FLAGS, "-c", file]}
        for file in files
    ]
    scan = subprocess.run(
        ["clang-scan-deps-22", "--compilation-database=/dev/stdin", "--format=experimental-full"],
        input=json.dumps(commands).encode(),
        stdout=subprocess.PIPE,
    )
    if scan.returncode != 0:
        sys.exit(scan.returncode)
    found = [unit["commands"][0] for unit in json.loads(scan.stdout)["translation-units"]]
    return {os.path.relpath(each["input-file"]): each["file-deps"] for each in found}


@functools.cache
def digest_of(path: str) -> bytes:
    return hashlib.sha256(Path(path).read_bytes()).digest()


def passes(file: str, stamp: Path) -> bool:
    command = [TIDY, "--quiet", file, "--", *FLAGS]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode != 0:
        print(f"{file} fails:\n{done.stdout}", flush=True)
        return False
    print(file, flush=True)
    stamp.touch()
    return True


def main(files: list[str]) -> int:
    # The lines after the first name the machine's processor.
    version = subprocess.check_output([TIDY, "--version"]).splitlines()[0]
    inputs = inputs_of(files)
    stamps = {}
    # The files with the most headers go first, so that no core waits long at the end.
    for file in sorted(files, key=lambda name: -len(inputs[name])):
        key = [version, file.encode(), *map(digest_of, SETTINGS + inputs[file])]
        stamp = CACHE / hashlib.sha256(b"\n".join(key)).hexdigest()
        if not stamp.exists():
            stamps[file] = stamp
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failed = list(pool.map(passes, stamps, stamps.values())).count(False)
    print(f"clang-tidy: {len(stamps)} files checked, {len(files) - len(stamps)} unchanged")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

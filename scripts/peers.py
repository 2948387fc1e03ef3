"""What the scripts that run lifesh beside other programs share."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
GOLLY = Path(os.environ.get("GOLLY_DIR", "/usr/share/golly"))

Reply = dict[str, Any]


def build() -> Path:
    """The release binary, built if need be. LIFESH names another to use instead."""
    if chosen := os.environ.get("LIFESH"):
        return Path(chosen)
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    return Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release" / "lifesh"


def require_golly() -> None:
    if not shutil.which("bgolly") or not (GOLLY / "Patterns").is_dir():
        sys.exit("this needs bgolly and Golly's patterns: install `golly`, or set GOLLY_DIR")


def replies(lifesh: Path, *arguments: str | Path) -> list[Reply]:
    """One object for each command that ran."""
    done = subprocess.run([lifesh, "--json", *arguments], capture_output=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"lifesh {arguments} ended with status {done.returncode}: {done.stderr!r}")
    return [json.loads(line) for line in done.stdout.splitlines()]


def last_population(output: str) -> int:
    """The population on the last line that lifesh or bgolly printed."""
    found = re.findall(r"pop (\d+)|[\d,]+: ([\d,]+)", output)
    if not found:
        raise ValueError(f"no population in {output[-300:]!r}")
    return int("".join(found[-1]).replace(",", ""))

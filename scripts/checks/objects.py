"""Checks that `identify`, `settle` and `census` agree on Golly's oscillators and spaceships.

Each file is tried whole, and its stamp collections are also cut into their separate pieces.
"""

import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from scripts.peers import GOLLY, build, replies, require_golly

FOLDERS = ("Oscillators", "Spaceships", "Still-Lifes")
# Cells this near each other are taken for one piece of a collection.
REACH = 6
# The longest period looked for in a piece. Many are mere fragments, which would run on for long.
LONGEST = 200
MOST_CELLS = 50_000
LEAST_PERIODIC = 500

Cell = tuple[int, int]


def pieces(cells: set[Cell]) -> list[list[Cell]]:
    found = []
    while cells:
        piece = [cells.pop()]
        for x, y in piece:
            around = product(range(x - REACH, x + REACH + 1), range(y - REACH, y + REACH + 1))
            near = cells.intersection(around)
            cells -= near
            piece += near
        found.append(piece)
    return found


def cut_up(lifesh: Path, path: Path, scratch: Path) -> list[Path]:
    """A file for each piece of a pattern."""
    loaded = replies(lifesh, path, "-c", "status")[-1]
    if not loaded["ok"] or loaded["population"] > MOST_CELLS:
        return []
    listing = replies(lifesh, path, "-c", "save - lif")[-1]["text"]
    rows = (line.split() for line in listing.splitlines() if not line.startswith("#"))
    paths = []
    for piece in pieces({(int(x), int(y)) for x, y in rows}):
        left, top = min(piece)
        paths.append(scratch / f"{path.stem} at {left},{top}.lif")
        paths[-1].write_text("#Life 1.06\n" + "".join(f"{x} {y}\n" for x, y in piece))
    return paths


def check(lifesh: Path, path: Path, identify: str) -> str:
    """`periodic`, `other`, or what is wrong."""
    found = replies(lifesh, path, "-c", identify)[-1]
    if not found.get("period"):
        return "other"
    phases = f"census; next; census; next {found['period'] // 2 + 1}; census"
    loaded, settled, *later = replies(lifesh, path, "-c", f"settle 1; {phases}")
    if not settled.get("settled") or settled["generation"] != loaded["generation"]:
        return f"{path.name}: periodic, but {settled}"
    if found["kind"] != "spaceship" and settled["period"] != found["period"]:
        return f"{path.name}: period {found['period']}, but it settles with {settled['period']}"
    first, *others = later[::2]
    if first["not_periodic"]["cells"]:
        return f"{path.name}: the census leaves cells out"
    if any(other["objects"] != first["objects"] for other in others):
        return f"{path.name}: the census changes with the phase"
    return "periodic"


def main() -> int:
    require_golly()
    lifesh = build()
    folders = (GOLLY / "Patterns" / "Life" / name for name in FOLDERS)
    files = sorted(path for folder in folders for path in folder.iterdir() if path.suffix != ".lua")
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        cut = [piece for path in files for piece in cut_up(lifesh, path, Path(scratch))]
        results = Counter(pool.map(lambda path: check(lifesh, path, "identify"), files))
        results.update(pool.map(lambda path: check(lifesh, path, f"identify {LONGEST}"), cut))
    periodic = results.pop("periodic", 0)
    others = results.pop("other", 0)
    failures = list(results)
    if periodic < LEAST_PERIODIC:
        failures.append(f"only {periodic} patterns were periodic")
    print(*failures, f"{others} were not periodic on their own", sep="\n")
    print(f"{periodic} passed, {len(failures)} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

"""Benchmark rows for two lessons, beside the same loops in Python over python-lifelib."""

import contextlib
import importlib.util
import sys
from pathlib import Path

from scripts.benchmarks.timing import Job, measured, race, row
from scripts.peers import ROOT

LESSONS = (
    ("272 collisions of two gliders", "two-gliders", "collisions"),
    ("the longest-lived of 10,000 seeds", "methuselah", "methuselah"),
)


def loops(lifesh: Path, folder: Path, runs: int) -> None:
    if importlib.util.find_spec("lifelib") is None:
        print("skipped the loops, since python-lifelib is not installed", file=sys.stderr)
        return
    for name, lesson, function in LESSONS:
        ours = Job([lifesh, "-f", ROOT / "scripts" / "lessons" / f"{lesson}.lifesh"])
        theirs = Job([sys.executable, Path(__file__).with_name("lifelib_loops.py"), function])
        with contextlib.chdir(folder):
            race(runs, ours, theirs)
        ratio = theirs.seconds / ours.seconds
        row(name, measured(ours), f"lifelib {measured(theirs)}", f"{ratio:.1f}x", "1x", ratio >= 1)

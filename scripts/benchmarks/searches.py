"""Benchmark rows for `parent` and `search`, beside cadical and rlifesrc where they are installed."""

import shutil
import statistics
import subprocess
import time
from pathlib import Path

from scripts.benchmarks.timing import row

WORD = (
    "o3b3ob3ob3ob3obobo$o4bo2bo3bo3bo3bobo$o4bo2b2o2b2o2b3ob3o$o4bo2bo3bo5bobobo$"
    "3ob3obo3b3ob3obobo!"
)
EDEN = "bob3obo$2bobobo2bo$ob3o2b2o$bob5obo$o2bo2b4o$4o2bo2bo$ob5obo$b2o2b3obo$o2bobobo$2bob3obo!"
SOUP = "size 60; random 35% black seed 1; next 20; crop 15 15 30 30; border open"
# The name, our commands, and rlifesrc's arguments if it can do the same.
PROBLEMS = (
    ("a parent of 30x30 cells of evolved soup", f"{SOUP}; parent", ""),
    ("a parent of a word of 19x5 cells", f"load '{WORD}'; parent", ""),
    ("the 10x10 Garden of Eden is an orphan", f"load '{EDEN}'; parent", ""),
    ("a period-3 oscillator in 7x7", "size 7; search oscillator 3", "7 7 3"),
    ("a c/3 ship in 16x5", "size 16 5; search spaceship 3 0 1", "16 5 3 0 1"),
    (
        "a mirrored 2c/5 ship in 15x12",
        "size 15 12; search spaceship 5 0 2 symmetry D2_+",
        "15 12 5 0 2 -s D2|",
    ),
)
# A peer that takes longer is stopped, and counts as having taken this.
LONGEST = 10.0


def seconds(command: list[str | Path], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        # An interrupt, so that lifesh stops the solver that it has started.
        limited: list[str | Path] = ["timeout", "-s", "INT", str(LONGEST), *command]
        done = subprocess.run(limited, capture_output=True, check=False)
        if done.returncode == 124:
            return LONGEST
        assert done.returncode == 0, done
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def searches(lifesh: Path, runs: int) -> None:
    ratios = []
    for name, commands, arguments in PROBLEMS:
        ours = seconds([lifesh, "-qc", commands], runs)
        peers = {}
        if shutil.which("cadical"):
            peers["cadical"] = seconds([lifesh, "--solver", "cadical", "-qc", commands], runs)
        if arguments and shutil.which("rlifesrc"):
            peers["rlifesrc"] = seconds(["rlifesrc", "--no-tui", *arguments.split()], runs)
        if peers:
            ratios.append(min(peers.values()) / ours)
            theirs = "; ".join(f"{peer} {taken:.3f} s" for peer, taken in peers.items())
            row(name, f"{ours:.3f} s", theirs, f"{ratios[-1]:.1f}x", "1x", ratios[-1] >= 1)
    if ratios:
        mean = statistics.geometric_mean(ratios)
        row("the geometric mean of those searches", "", "", f"{mean:.1f}x", "2x", mean >= 2)

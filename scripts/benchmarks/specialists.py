"""Benchmark rows beside programs that do one job: streams, spaceship searches and soups.

The peers come from PATH. Build apgluxe for B3/S23 and C1, without its calls to the network.
"""

import importlib.util
import re
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from scripts.benchmarks.timing import Job, measured, race, row

# Files from the folder res/very_large_patterns of gol_engines, and the power of two to run them to.
STREAMS = (("0hd-demonoid-p438852", 20), ("10hd-demonoid-c12700", 19), ("gemini", 19))
# A peer that takes longer on one of those is stopped.
LONGEST = 30
LIMITED = ("timeout", str(LONGEST))
LIFELIB = """
import sys, lifelib
tree = lifelib.load_rules("b3s23").lifetree(n_layers=-1, memory=4000)
print("pop", tree.load(sys.argv[1])[int(sys.argv[2])].population)
"""
# The rule, the cells moved, the period, and qfind's width and symmetry.
SHIPS = (
    ("B3/S23", 1, 4, 7, "odd"),
    ("B3/S23", 2, 5, 8, "odd"),
    ("B3/S23", 1, 4, 8, "asymmetric"),
    ("B3/S23", 1, 10, 5, "even"),
    ("B3/S23", 1, 5, 8, "even"),
    ("B3/S23", 3, 7, 9, "odd"),
    ("B36/S23", 1, 4, 7, "even"),
    ("B3/S2-i34q", 1, 5, 7, "odd"),
)


def skip(what: str, reason: str) -> None:
    print(f"skipped {what}, since {reason}", file=sys.stderr)


def is_installed(program: str) -> bool:
    if not (path := shutil.which(program)):
        skip(program, "it is not on PATH")
    return path is not None


def compare(name: str, ours: Job, peer: str, seconds: float, target: float) -> None:
    ratio = seconds / ours.seconds
    row(name, measured(ours), peer, f"{ratio:.1f}x", f"{target:g}x", ratio >= target)


def is_in_time(job: Job, runs: int, work: str, peer: str) -> bool:
    try:
        race(runs, job)
    except subprocess.CalledProcessError as error:
        if error.returncode != 124:
            raise
        row(work, "", f"{peer} over {LONGEST} s", "", "", met=True)
        return False
    return True


def beside_gol_engines(work: str, ours: Job, path: Path, power: int, scratch: Path) -> None:
    # It is quickest with the least memory that is enough.
    options = f"--engine=streamlife --workers=2 --mem-limit-gib=1 --gens-log2={power} --population"
    theirs = Job(
        [*LIMITED, "gol_engines_cli", "update", path, f"--output={scratch}/a.mc", *options.split()]
    )
    # It takes seconds to set its tables up, so only the time that it reports is counted.
    times: list[float] = []
    while len(times) < len(ours.times):
        if not is_in_time(theirs, 1, work, "gol_engines"):
            return
        times.append(float(re.findall(r"generations in (\S+)", theirs.output)[-1]))
    assert f"Population: {ours.population:_}" in theirs.output, work
    seconds = statistics.median(times)
    compare(work, ours, f"gol_engines {seconds:.1f} s, {theirs.peak_mb:.0f} MB", seconds, 1.5)


def streams(lifesh: Path, patterns: Path | None, scratch: Path, runs: int) -> None:
    if patterns is None:
        return skip("the streams", "--patterns names no folder")
    for name, power in STREAMS:
        path, work = patterns / f"{name}.mc.gz", f"`{name}` to 2^{power}"
        ours = Job([lifesh, path, "-qc", f"next 2^{power}; status"])
        race(runs, ours)
        row(work, measured(ours), "", "", "under 1 GB", ours.peak_mb < 1000)
        if is_installed("gol_engines_cli"):
            beside_gol_engines(work, ours, path, power, scratch)
        theirs = Job([*LIMITED, sys.executable, "-c", LIFELIB, path, str(2**power)])
        if importlib.util.find_spec("lifelib") is None:
            skip("python-lifelib", "it is not installed")
        elif is_in_time(theirs, runs, work, "lifelib"):
            assert theirs.population == ours.population, name
            compare(work, ours, f"lifelib {measured(theirs)}", theirs.seconds, 1)


def ships(lifesh: Path, runs: int) -> None:
    if not is_installed("qfind"):
        return
    for rule, cells, period, half, symmetry in SHIPS:
        width = {"odd": 2 * half - 1, "even": 2 * half, "asymmetric": half}[symmetry]
        mirror = "" if symmetry == "asymmetric" else f" symmetry D2_+{2 - width % 2}"
        search = f"search spaceship {period} 0 {cells} width {width}{mirror}"
        ours = Job([lifesh, "--json", "-c", f"rule {rule}; {search}"])
        options = f"-r {rule} -v {cells}c/{period} -w {half} -s {symmetry} -t 2 -f 1"
        theirs = Job(["qfind", *options.split(), "--dump-mode", "disabled"])
        race(runs, ours, theirs)
        is_found = '"found":true' in ours.output
        assert is_found == ("1 spaceship found" in theirs.output), search
        name = f"{rule}, {cells}c/{period}, {symmetry}, width {width}: {'found' if is_found else 'none'}"
        compare(name, ours, f"qfind {measured(theirs)}", theirs.seconds, 1)


def census(lifesh: Path, runs: int, count: int = 60_000) -> None:
    if not is_installed("apgluxe"):
        return
    ours = Job([lifesh, "--threads", "1", "-qc", f"soups {count} seed 1"])
    theirs = Job(["apgluxe", "-n", str(count), "-s", "benchmark", "-t", "1", "-v", "0"])
    race(runs, ours, theirs)
    compare(
        f"{count:,} soups on one core", ours, f"apgsearch {measured(theirs)}", theirs.seconds, 1.2
    )

#!/usr/bin/env python3
"""Times lifesh beside bgolly, and python-lifelib if it is installed, and prints a table.

Times are for the whole process, as medians of interleaved runs. Run it on an idle machine.
"""

import argparse
import importlib.util
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from peers import GOLLY, ROOT, build, last_population, require_golly

LIFELIB = """
import sys, lifelib
tree = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=4000)
print("pop", tree.load(sys.argv[1])[int(sys.argv[2])].population)
"""


@dataclass
class Job:
    """One command, and its measurements so far."""

    command: list[str | Path]
    times: list[float] = field(default_factory=list)
    peak_mb: float = 0.0
    output: str = ""

    def run(self) -> None:
        with tempfile.NamedTemporaryFile("r") as peak:
            # GNU time is small, so unlike Python it adds nothing to its child's peak memory.
            timed: list[str | Path] = ["time", "-f", "%M", "-o", peak.name, *self.command]
            began = time.perf_counter()
            self.output = subprocess.run(timed, capture_output=True, text=True, check=True).stdout
            self.times.append(time.perf_counter() - began)
            self.peak_mb = max(self.peak_mb, int(peak.read()) / 1024)

    @property
    def seconds(self) -> float:
        return statistics.median(self.times)

    @property
    def population(self) -> int:
        return last_population(self.output)


class Bench:
    def __init__(self, folder: Path, runs: int) -> None:
        self.folder, self.runs, self.lifesh = folder, runs, build()
        self.has_lifelib = importlib.util.find_spec("lifelib") is not None

    def ours(self, commands: str, *arguments: str | Path) -> Job:
        return Job([self.lifesh, *arguments, "-qc", f"{commands}; status"])

    def soup(self, side: int, border: str, colours: str = "black") -> Path:
        path = self.folder / f"{side}-{border}-{colours}.rle"
        if not path.exists():
            self.ours(
                f"size {side}; random 50% {colours} seed 1; border {border}; save '{path}'"
            ).run()
        return path

    def race(self, *jobs: Job) -> None:
        for _ in range(self.runs):
            for job in jobs:
                job.run()

    def against_golly(
        self,
        name: str,
        path: Path,
        generations: int,
        target: float,
        algorithm: str,
        plane: Path | None = None,
    ) -> None:
        """A field is held against bgolly on the same soup on the `plane`, where bgolly is faster."""
        ours = self.ours(f"next {generations}", path)
        steps = ["-m", str(generations), "-i", str(generations)]
        theirs = Job(["bgolly", "-a", algorithm, *steps, plane or path])
        lifelib = (
            [Job([sys.executable, "-c", LIFELIB, path, str(generations)])]
            if self.has_lifelib and not plane
            else []
        )
        self.race(ours, theirs, *lifelib)
        check = self.ours(f"next {generations}", plane or path)
        check.run()
        assert all(job.population == check.population for job in [theirs, *lifelib]), name
        if plane:
            self.check_field(path)
        ratio = theirs.seconds / ours.seconds
        peer = f"; lifelib {lifelib[0].seconds:.2f} s" if lifelib else ""
        row(
            name,
            measured(ours),
            measured(theirs) + peer,
            f"{ratio:.1f}x",
            f"{target:g}x",
            ratio >= target,
        )

    def check_field(self, path: Path, generations: int = 20) -> None:
        """Compares a short run only, because bgolly is slow on a bounded grid."""
        ours, theirs = (
            self.ours(f"next {generations}", path),
            Job(["bgolly", "-m", str(generations), path]),
        )
        ours.run()
        theirs.run()
        assert ours.population == theirs.population, path

    def against_ourselves(self, name: str, path: Path, most: float) -> None:
        base, ours = self.ours("next 1000", self.soup(4096, "dead")), self.ours("next 1000", path)
        self.race(base, ours)
        if "both" in path.name:
            assert ours.population == base.population, name
        else:
            self.check_field(path)
        ratio = ours.seconds / base.seconds
        row(
            name,
            measured(ours),
            "",
            f"{ratio:.2f}x the first row",
            f"within {most:g}x",
            ratio <= most,
        )

    def convert(self) -> None:
        path, out = self.soup(4096, "open"), self.folder / "out.rle"
        ours, theirs = self.ours(f"save '{out}'", path), Job(["bgolly", "-m", "0", "-o", out, path])
        self.race(ours, theirs)
        assert ours.population == theirs.population
        ratio = theirs.seconds / ours.seconds
        row(
            "load and save the 4096x4096 soup as RLE",
            measured(ours),
            measured(theirs),
            f"{ratio:.1f}x",
            "10x",
            ratio >= 10,
        )

    def stepping(self, side: int, threads: int, generations: int) -> tuple[float, Job]:
        """The seconds that `next` adds to making the soup."""
        setup = f"size {side}; random 50% black seed 1"
        idle, busy = (
            self.ours(c, "--threads", str(threads)) for c in (setup, f"{setup}; next {generations}")
        )
        self.race(idle, busy)
        return busy.seconds - idle.seconds, busy

    def kernel(self) -> None:
        (one, job), (two, _) = (self.stepping(16384, threads, 960) for threads in (1, 2))
        rate = 16384**2 * 960 / one / 1e9
        row(
            "16384x16384 soup, stepping only, one core",
            f"{one:.2f} s, {job.peak_mb:.0f} MB",
            "",
            f"{rate:.0f} G cells/s",
            "70",
            rate >= 70,
        )
        row(
            "the same on two cores",
            f"{two:.2f} s",
            "",
            f"{one / two:.2f}x one core",
            "1.8x",
            one / two >= 1.8,
        )
        tenth, _ = self.stepping(5181, 2, 960)
        row(
            "a tenth of those cells (5181x5181)",
            f"{tenth:.3f} s",
            "",
            f"{two / tenth:.1f}x less",
            "within 12x",
            two / tenth <= 12,
        )

    def soups(self, count: int = 20_000) -> None:
        job = self.ours(f"soups {count} seed 1")
        self.race(job)
        rate = count / job.seconds
        row(f"`soups {count}`", measured(job), "", f"{rate:.0f} soups/s", "2000", rate >= 2000)

    def start_up(self) -> None:
        times = []
        for _ in range(40 * self.runs):
            began = time.perf_counter()
            subprocess.run([self.lifesh, "-c", "show"], stdout=subprocess.DEVNULL, check=True)
            times.append(1000 * (time.perf_counter() - began))
        median = statistics.median(times)
        row("start, draw the first grid and leave", f"{median:.1f} ms", "", "", "5 ms", median < 5)


def measured(job: Job) -> str:
    return f"{job.seconds:.3f} s, {job.peak_mb:.0f} MB"


def row(work: str, ours: str, theirs: str, result: str, target: str, met: bool) -> None:
    print(
        f"| {work} | {ours} | {theirs} | {result} | {target}{'' if met else ', missed'} |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="runs of each command (default 5)")
    parser.add_argument("rows", nargs="*", help="run only the rows with these names")
    options = parser.parse_args()
    require_golly()
    with tempfile.TemporaryDirectory() as folder:
        b = Bench(Path(folder), options.runs)
        hashlife, acorn = GOLLY / "Patterns" / "HashLife", Path(folder) / "acorn.rle"
        b.ours(f"load acorn; border open; save '{acorn}'").run()
        rows: dict[str, Callable[[], None]] = {
            "dead": lambda: b.against_golly(
                "4096x4096 soup, dead border, 1000 generations",
                b.soup(4096, "dead"),
                1000,
                18,
                "QuickLife",
                b.soup(4096, "open"),
            ),
            "torus": lambda: b.against_ourselves("the same on a torus", b.soup(4096, "wrap"), 1.2),
            "colours": lambda: b.against_ourselves(
                "the same in two colours", b.soup(4096, "dead", "both"), 2.2
            ),
            "ash": lambda: b.against_golly(
                "1024x1024 soup, dead border, 100,000 generations",
                b.soup(1024, "dead"),
                100_000,
                6,
                "QuickLife",
                b.soup(1024, "open"),
            ),
            "plane": lambda: b.against_golly(
                "512x512 soup, open plane, 2^14 generations",
                b.soup(512, "open"),
                2**14,
                4,
                "QuickLife",
            ),
            "catacryst": lambda: b.against_golly(
                "`catacryst.mc` to 2^26", hashlife / "catacryst.mc", 2**26, 2, "HashLife"
            ),
            "novelty": lambda: b.against_golly(
                "`unlimited-novelty.mc` to 2^18",
                hashlife / "unlimited-novelty.mc",
                2**18,
                3.5,
                "HashLife",
            ),
            "gun": lambda: b.against_golly(
                "Gosper gun to 2^40", ROOT / "patterns" / "gosper-gun.rle", 2**40, 1, "HashLife"
            ),
            "acorn": lambda: b.against_golly("acorn to 2^20", acorn, 2**20, 1, "HashLife"),
            "convert": b.convert,
            "kernel": b.kernel,
            "soups": b.soups,
            "start": b.start_up,
        }
        if unknown := set(options.rows) - set(rows):
            parser.error(f"no row is called {', '.join(unknown)}; there are {', '.join(rows)}")
        cpu = Path("/proc/cpuinfo")
        model = re.search(r"model name\s*: (.*)", cpu.read_text()) if cpu.exists() else None
        print(
            f"{model[1] if model else 'This machine'}, {os.cpu_count()} cores, medians of {b.runs} runs\n"
        )
        print("| Work | lifesh | bgolly | Result | Target |\n|---|---|---|---|---|")
        for name in options.rows or rows:
            rows[name]()


if __name__ == "__main__":
    main()

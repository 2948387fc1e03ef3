"""The benchmark's sweeps: every pattern of Golly's that lifesh opens, against bgolly at its best."""

import json
import re
import statistics
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from scripts.peers import GOLLY, last_population, replies

LENGTHS = (2**10, 100_000, 2**20)
# Under this, a run of bgolly is mostly the starting of the program.
WORTH_COMPARING = 0.05
# How long bgolly must take in the sweep of the HashLife folder, and the longest run tried there.
LONG_ENOUGH = 0.4
LONGEST = 2**60
WORST_SHOWN = 12


@dataclass
class Timing:
    seconds: float
    # None if it was stopped at the time cap.
    population: int | None


@dataclass
class Sample:
    name: str
    path: Path
    generation: int


@dataclass
class Result:
    name: str
    generations: int
    ours: Timing
    theirs: Timing

    @property
    def ratio(self) -> float:
        return self.theirs.seconds / self.ours.seconds

    def __str__(self) -> str:
        ours, theirs = (
            f"{'over ' if timing.population is None else ''}{timing.seconds:.3f} s"
            for timing in (self.ours, self.theirs)
        )
        return f"| `{self.name}` | {self.generations} | {ours} | {theirs} | {self.ratio:.2f}x |"


def timed(command: list[str | Path], cap: float) -> Timing:
    began = time.perf_counter()
    try:
        done = subprocess.run(command, capture_output=True, timeout=cap, check=True)
    except subprocess.TimeoutExpired:
        return Timing(cap, None)
    seconds = time.perf_counter() - began
    return Timing(seconds, last_population(done.stdout.decode(errors="replace")))


class Sweep:
    def __init__(self, lifesh: Path, folder: Path, cap: float, notebook: Path | None) -> None:
        """The `notebook` keeps bgolly's times from one sweep to the next."""
        self.lifesh, self.folder, self.cap, self.notebook = lifesh, folder, cap, notebook
        kept = json.loads(notebook.read_text()) if notebook and notebook.exists() else {}
        self.known = {key: Timing(*timing) for key, timing in kept.items()}

    def samples(self, folder: Path) -> Iterator[Sample]:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            [loaded] = replies(self.lifesh, "-c", f"load '{path}' picture 1")
            # Only Life-like rules are swept. The other families have rows of their own.
            if not loaded["ok"] or not re.fullmatch(r"B[1-8]*/S\d*|LifeHistory", loaded["rule"]):
                continue
            name = str(path.relative_to(GOLLY / "Patterns"))
            if loaded["rule"] == "LifeHistory":
                # Both programs get the live cells alone, since bgolly is slow with the marks.
                plain = self.folder / path.name
                replies(self.lifesh, path, "-c", f"rule life; save '{plain}' rle")
                yield Sample(name, plain, loaded["generation"])
            else:
                yield Sample(name, path, loaded["generation"])

    def golly(self, sample: Sample, generations: int) -> Timing:
        """The better of HashLife and QuickLife. The second is stopped once it has lost."""
        key = f"{sample.name} {generations}"
        if key not in self.known:
            steps = ["-m", str(sample.generation + generations), "-i", str(generations)]
            best = Timing(self.cap, None)
            # QuickLife does not read macrocell files.
            algorithms = ["HashLife"] + ["QuickLife"] * (".mc" not in sample.path.suffixes)
            for algorithm in algorithms:
                command: list[str | Path] = ["bgolly", "-a", algorithm, *steps]
                timing = timed([*command, sample.path], best.seconds)
                best = best if timing.population is None else timing
            self.known[key] = best
            if self.notebook:
                kept = {key: [it.seconds, it.population] for key, it in self.known.items()}
                self.notebook.write_text(json.dumps(kept))
        return self.known[key]

    def race(self, sample: Sample, generations: int) -> Result:
        theirs = self.golly(sample, generations)
        # Golly reads only the first RLE of a file.
        commands = f"load '{sample.path}' picture 1; next {generations}; status"
        command: list[str | Path] = [self.lifesh, "-qc", commands]
        ours = timed(command, self.cap)
        populations = {ours.population, theirs.population} - {None}
        assert len(populations) < 2, f"{sample.name} at {generations}: {populations}"
        return Result(sample.name, generations, ours, theirs)

    def everything(self) -> None:
        samples = self.samples(GOLLY / "Patterns")
        results = [self.race(sample, length) for sample in samples for length in LENGTHS]
        ended = [it for it in results if (it.ours.population, it.theirs.population) != (None, None)]
        print(f"{len(results)} runs; in {len(results) - len(ended)} both passed {self.cap:g} s.")
        report([it for it in ended if max(it.ours.seconds, it.theirs.seconds) > WORTH_COMPARING])

    def hashlife_folder(self) -> None:
        """Each pattern to the first power of four that takes bgolly long enough, if any does."""
        results = []
        for sample in self.samples(GOLLY / "Patterns" / "HashLife"):
            length = LENGTHS[0]
            while length < LONGEST and self.golly(sample, length).seconds < LONG_ENOUGH:
                length *= 4
            if self.golly(sample, length).seconds >= LONG_ENOUGH:
                results.append(self.race(sample, length))
        report(results)


def report(results: list[Result]) -> None:
    """Where bgolly was stopped at the cap, the true ratio is higher than the one counted."""
    mean = statistics.geometric_mean(result.ratio for result in results)
    behind = sum(result.ratio < 1 for result in results)
    print(f"Of {len(results)} compared, {behind} are behind. The geometric mean is {mean:.2f}x.\n")
    print("| The worst | Generations | lifesh | bgolly | Result |\n|---|---|---|---|---|")
    for result in sorted(results, key=lambda result: result.ratio)[:WORST_SHOWN]:
        print(result, flush=True)

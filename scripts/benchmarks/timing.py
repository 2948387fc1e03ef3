"""How the benchmark times a command and prints a row."""

import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from scripts.peers import last_population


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


def race(runs: int, *jobs: Job) -> None:
    for _ in range(runs):
        for job in jobs:
            job.run()


def measured(job: Job) -> str:
    return f"{job.seconds:.3f} s, {job.peak_mb:.0f} MB"


def row(work: str, ours: str, theirs: str, result: str, target: str, met: bool) -> None:
    print(
        f"| {work} | {ours} | {theirs} | {result} | {target}{'' if met else ', missed'} |",
        flush=True,
    )

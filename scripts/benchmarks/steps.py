"""The benchmark's rows on stepping a little at a time, and on HashLife's threads and memory."""

from pathlib import Path

from scripts.benchmarks.timing import Job, measured, race, row
from scripts.peers import GOLLY

CATACRYST = GOLLY / "Patterns" / "HashLife" / "catacryst.mc"
NOVELTY = GOLLY / "Patterns" / "HashLife" / "unlimited-novelty.mc"


class Steps:
    def __init__(self, lifesh: Path, folder: Path, runs: int) -> None:
        self.lifesh, self.folder, self.runs = lifesh, folder, runs

    def ours(self, world: Path, lines: list[str], *flags: str) -> Job:
        script = self.folder / f"{hash(tuple(lines))}.lifesh"
        script.write_text("\n".join([*lines, "status"]))
        return Job([self.lifesh, world, "-q", *flags, "-f", script])

    def small(self, acorn: Path) -> None:
        """bgolly prints the population of every generation."""
        table = self.folder / "acorn.csv"
        for name, count, lines, flags, target in (
            ("`plot 100000 a.csv`", 100_000, [f"plot 100000 '{table}'"], [], 2),
            ("20,000 lines of `next`", 20_000, ["next"] * 20_000, [], 0.5),
            ("the same with `--json`", 20_000, ["next"] * 20_000, ["--json"], 0.5),
        ):
            ours = self.ours(acorn, lines, *flags)
            theirs = Job(["bgolly", "-m", str(count), "-i", "1", acorn])
            race(self.runs, ours, theirs)
            ratio = theirs.seconds / ours.seconds
            figures = measured(ours), measured(theirs), f"{ratio:.2f}x", f"{target:g}x"
            row(f"acorn, {name}", *figures, ratio >= target)

    def large(self) -> None:
        whole = self.ours(CATACRYST, ["next 2^22"])
        strides = self.ours(CATACRYST, ["next 2^14"] * 256)
        plot = self.ours(CATACRYST, ["plot 2^22"])
        race(self.runs, whole, strides, plot)
        assert strides.population == whole.population
        for name, job in (("256 times `next 2^14`", strides), ("`plot 2^22`", plot)):
            ratio = job.seconds / whole.seconds
            result = f"{ratio:.1f}x one `next 2^22`"
            row(f"catacryst, {name}", measured(job), "", result, "within 3x", ratio <= 3)

    def threads(self) -> None:
        for path, power in ((CATACRYST, 26), (NOVELTY, 18)):
            one, two = (self.ours(path, [f"next 2^{power}"], "--threads", n) for n in "12")
            race(self.runs, one, two)
            assert one.population == two.population
            ratio = one.seconds / two.seconds
            name, result = f"`{path.name}` to 2^{power} on one core", f"{ratio:.2f}x on two"
            row(name, measured(one), "", result, "1.5x", ratio >= 1.5)

    def ceiling(self) -> None:
        full, half = (self.ours(CATACRYST, ["next 2^26"], "--memory", m) for m in ("64M", "32M"))
        race(self.runs, full, half)
        assert full.population == half.population
        ratio = half.seconds / full.seconds
        name, result = "catacryst to 2^26 under `--memory 32M`", f"{ratio:.1f}x under 64M"
        row(name, measured(half), "", result, "within 4x", ratio <= 4)

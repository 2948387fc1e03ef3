"""Times lifesh beside bgolly, and python-lifelib if it is installed, and prints a table.

Times are for the whole process, as medians of interleaved runs. Run it on an idle machine.
"""

import argparse
import contextlib
import importlib.util
import os
import pty
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Callable
from pathlib import Path

from scripts.benchmarks.loops import loops
from scripts.benchmarks.searches import searches
from scripts.benchmarks.specialists import census, ships, streams
from scripts.benchmarks.steps import Steps
from scripts.benchmarks.sweep import Sweep
from scripts.benchmarks.timing import Job, measured, race, row
from scripts.peers import GOLLY, ROOT, build, require_golly

LIFELIB = """
import sys, lifelib
tree = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=4000)
print("pop", tree.load(sys.argv[1])[int(sys.argv[2])].population)
"""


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
        race(self.runs, *jobs)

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
        rules = ["-s", f"{GOLLY}/Rules/"]
        theirs = Job(["bgolly", "-a", algorithm, *rules, *steps, plane or path])
        lifelib = (
            [Job([sys.executable, "-c", LIFELIB, path, str(generations)])]
            if self.has_lifelib and not plane and algorithm in ("QuickLife", "HashLife")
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

    def cliffs(self) -> None:
        """Runs on which the wrong engine is very wrong, or on which HashLife has little to gain."""
        patterns, parity = GOLLY / "Patterns", self.folder / "parity.rle"
        self.ours(f"load r-pentomino; rule B1357/S1357; save '{parity}'").run()
        self.against_golly("R-pentomino in B1357/S1357 to 2^20", parity, 2**20, 1, "HashLife")
        replicator = patterns / "Life-Like" / "replicator.rle"
        self.against_golly("`replicator.rle` to 2^10", replicator, 2**10, 1, "HashLife")
        self.against_golly("`replicator.rle` to 100,000", replicator, 100_000, 1, "HashLife")
        for name, power, target in (
            ("demonoid-c512-hashlife-friendly.mc.gz", 10, 1),
            ("demonoid-c512-hashlife-friendly.mc.gz", 14, 1),
            ("broken-lines.mc", 20, 1.5),
            ("jagged.mc", 20, 1.5),
            ("totalperiodic.mc", 17, 1.5),
        ):
            path = patterns / "HashLife" / name
            self.against_golly(f"`{name}` to 2^{power}", path, 2**power, target, "HashLife")

    def families(self) -> None:
        """Rules that are run as a list of gates, and grids with twisted edges."""
        for rule in ("B3/S2-i34q", "B2-a/S12"):
            path = self.folder / "isotropic.rle"
            self.ours(f"rule {rule}; save '{path}'", self.soup(2048, "open")).run()
            name = f"2048x2048 soup, open plane, {rule}, 1000 generations"
            self.against_golly(name, path, 1000, 5, "QuickLife")
        grids = ("T2048+7,2048", "K2048*,2048", "C2048,2048", "S2048")
        torus, *twisted = (self.ours("next 1000", self.soup(2048, g)) for g in ("wrap", *grids))
        self.race(torus, *twisted)
        for grid, job in zip(grids, twisted, strict=True):
            self.check_field(self.soup(2048, grid))
            ratio = job.seconds / torus.seconds
            name = f"2048x2048 soup on `{grid}`, 1000 generations"
            row(name, measured(job), "", f"{ratio:.2f}x a torus", "within 2x", ratio <= 2)

    def states(self) -> None:
        """Rules with more states, or a longer range."""
        path = self.folder / "states.rle"
        self.ours(f"rule 345/2/4; save '{path}'", self.soup(1024, "open")).run()
        name = "1024x1024 soup, open plane, 345/2/4, 128 generations"
        self.against_golly(name, path, 128, 50, "Generations")
        self.ours(f"rule bosco; save '{path}'", self.soup(1024, "wrap")).run()
        name = "1024x1024 soup, torus, Bosco's rule, 200 generations"
        self.against_golly(name, path, 200, 5, "Larger than Life")
        primes = GOLLY / "Patterns" / "WireWorld" / "primes.mc"
        self.against_golly("`WireWorld/primes.mc` to 2^20", primes, 2**20, 2.5, "RuleLoader")
        torus = self.soup(4096, "wrap")
        for area, size in (("M", 4), ("N", 2)):
            # Every cell survives and few are born, so both ranges have the same cells to count.
            rules = (f"R{r},C0,M0,S0..{size * r * (r + 1)},B1..1,N{area}" for r in (10, 100))
            near, far = (self.ours(f"rule {rule}; next 11", torus) for rule in rules)
            self.race(near, far)
            ratio = far.seconds / near.seconds
            name = f"4096x4096 soup, torus, range 100, `N{area}`, 11 generations"
            row(name, measured(far), "", f"{ratio:.2f}x range 10", "within 2x", ratio <= 2)

    def tables(self) -> None:
        """Rule files that are stepped cell by cell."""
        for name, power in (
            ("Loops/Langtons-Loops.rle", 13),
            ("Loops/Evoloop.rle", 13),
            ("Loops/SDSR-Loop.rle", 13),
            ("Loops/Tempesti-Loop.rle", 13),
            ("Self-Rep/Devore/Devore-rep.rle", 22),
            ("Self-Rep/Codd/golly-constructor.rle.gz", 18),
        ):
            path = GOLLY / "Patterns" / name
            self.against_golly(f"`{name}` to 2^{power}", path, 2**power, 2, "RuleLoader")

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

    def soups(self, count: int = 30_000) -> None:
        commands = f"soups {count} seed 1"
        one, both = Job([self.lifesh, "--threads", "1", "-qc", commands]), self.ours(commands)
        self.race(one, both)
        gain = one.seconds / both.seconds
        name, alone = f"`soups {count}` on two cores", f"on one core {one.seconds:.3f} s"
        row(name, measured(both), alone, f"{gain:.2f}x", "1.8x", gain >= 1.8)

    def tenfold(self, name: str, small: Job, large: Job) -> None:
        self.race(small, large)
        ratio = large.seconds / small.seconds
        row(name, measured(large), "", f"{ratio:.1f}x a tenth of it", "within 12x", ratio <= 12)

    def scaling(self) -> None:
        scripts = []
        for lines in (100_000, 1_000_000):
            path = self.folder / f"{lines}.lifesh"
            path.write_text("".join(f"toggle black {n % 9} {n % 7}\n" for n in range(lines)))
            scripts.append(Job([self.lifesh, "-qf", path]))
        self.tenfold("a script of 1,000,000 edits", *scripts)
        files = (self.ours("", self.soup(side, "dead")) for side in (4096, 12953))
        self.tenfold("load a 12953x12953 soup as RLE", *files)

    def memory(self) -> None:
        undo_mb, side = 256, 32768
        for colours, most in (("black", 3), ("both", 6)):
            job = self.ours(f"size {side}; random 50% {colours} seed 1; next 16")
            job.run()
            bits = job.peak_mb * 2**23 / side**2
            met = (job.peak_mb - undo_mb) * 2**23 / side**2 <= most
            row(
                f"{side}x{side} soup, `{colours}`, 16 generations",
                measured(job),
                "",
                f"{bits:.1f} bits a cell",
                f"{most}, plus undo",
                met,
            )

    def interrupts(self) -> None:
        waits = []
        for setup in (
            "size 16384; random black seed 1",
            "size 65536; random 50% black seed 1",
            "size 8192; random black seed 1; border open",
            f"load '{GOLLY}/Patterns/HashLife/unlimited-novelty.mc'",
        ):
            command = self.ours(f"{setup}; echo ready; next 1e9").command
            with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as shell:
                assert shell.stdout and shell.stderr
                shell.stdout.readline()
                time.sleep(2.5)
                began = time.perf_counter()
                shell.send_signal(signal.SIGINT)
                assert b"interrupted" in shell.stderr.readline()
                waits.append(1000 * (time.perf_counter() - began))
        row(
            "Ctrl-C, the slowest of four large runs on all engines",
            f"{max(waits):.0f} ms",
            "",
            "",
            "100 ms",
            max(waits) < 100,
        )

    def frames(self, count: int = 300) -> None:
        command = self.ours(
            f"size 4096; random 50% seed 1; style braille; play {count} fps 1000"
        ).command
        screen, terminal = pty.openpty()
        termios.tcsetwinsize(screen, (70, 240))
        began = time.perf_counter()
        with subprocess.Popen(command, stdin=terminal, stdout=terminal, env={"TERM": "xterm"}):
            os.close(terminal)
            # Linux ends a pseudo-terminal's output with an error.
            with contextlib.suppress(OSError):
                while os.read(screen, 1 << 16):
                    pass
        rate = count / (time.perf_counter() - began)
        row(
            "`play` flat out, 4096x4096 in two colours, 240x70 braille",
            "",
            "",
            f"{rate:.0f} frames/s",
            "30",
            rate >= 30,
        )

    def start_up(self) -> None:
        times = []
        for _ in range(40 * self.runs):
            began = time.perf_counter()
            subprocess.run([self.lifesh, "-c", "show"], stdout=subprocess.DEVNULL, check=True)
            times.append(1000 * (time.perf_counter() - began))
        median = statistics.median(times)
        row("start, draw the first grid and leave", f"{median:.1f} ms", "", "", "5 ms", median < 5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="runs of each command (default 5)")
    parser.add_argument("--sweep", choices=["all", "hashlife"], help="sweep Golly's patterns")
    parser.add_argument("--cap", type=float, default=3, help="a sweep's seconds for one run")
    parser.add_argument("--notebook", type=Path, help="a file to keep bgolly's times in a sweep")
    parser.add_argument("--patterns", type=Path, help="gol_engines' folder of very large patterns")
    parser.add_argument("rows", nargs="*", help="run only the rows with these names")
    options = parser.parse_args()
    require_golly()
    with tempfile.TemporaryDirectory() as folder:
        b = Bench(Path(folder), options.runs)
        hashlife, acorn = GOLLY / "Patterns" / "HashLife", Path(folder) / "acorn.rle"
        b.ours(f"load acorn; border open; save '{acorn}'").run()
        steps = Steps(b.lifesh, Path(folder), options.runs)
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
            "cliffs": b.cliffs,
            "families": b.families,
            "states": b.states,
            "tables": b.tables,
            "steps": lambda: steps.small(acorn),
            "strides": steps.large,
            "threads": steps.threads,
            "ceiling": steps.ceiling,
            "convert": b.convert,
            "kernel": b.kernel,
            "searches": lambda: searches(b.lifesh, b.runs),
            "loops": lambda: loops(b.lifesh, b.folder, b.runs),
            "streams": lambda: streams(b.lifesh, options.patterns, b.folder, b.runs),
            "ships": lambda: ships(b.lifesh, b.runs),
            "census": lambda: census(b.lifesh, b.runs),
            "soups": b.soups,
            "scaling": b.scaling,
            "memory": b.memory,
            "interrupts": b.interrupts,
            "frames": b.frames,
            "start": b.start_up,
        }
        if unknown := set(options.rows) - set(rows):
            parser.error(f"no row is called {', '.join(unknown)}; there are {', '.join(rows)}")
        cpu = Path("/proc/cpuinfo")
        model = re.search(r"model name\s*: (.*)", cpu.read_text()) if cpu.exists() else None
        version = subprocess.check_output([b.lifesh, "--version"], text=True).splitlines()[-1]
        print(f"{model[1] if model else 'This machine'}, {os.cpu_count()} cores, {version}\n")
        if options.sweep:
            sweep = Sweep(b.lifesh, Path(folder), options.cap, options.notebook)
            return sweep.everything() if options.sweep == "all" else sweep.hashlife_folder()
        print("| Work | lifesh | Other | Result | Target |\n|---|---|---|---|---|")
        for name in options.rows or rows:
            rows[name]()


if __name__ == "__main__":
    main()

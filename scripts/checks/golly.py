"""Checks lifesh against bgolly, on Golly's own patterns and on files that lifesh writes."""

import gzip
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import product
from pathlib import Path

from scripts import peers
from scripts.peers import GOLLY, Reply, build, require_golly

GENERATIONS = 50
LEAST_COMPARED = 300
# A refusal must name one of these.
NAMED = re.compile(
    r"von Neumann's own|this archive has|table is too large|three dimensions|with a neighbourhood"
)
TABLES = 100
RINGS = (
    ("Moore", 8, "rotate4 rotate8 reflect_horizontal rotate4reflect rotate8reflect"),
    ("vonNeumann", 4, "rotate4 reflect_horizontal rotate4reflect"),
    ("hexagonal", 6, "rotate2 rotate3 rotate6 rotate6reflect"),
    ("oneDimensional", 2, "reflect"),
)
GRIDS = (
    "T71+9,40",
    "T71,40-3",
    "K71*,40",
    "K71,40*+1",
    "K70*+1,40",
    "C71,40",
    "S41",
    "T0,40",
    "P71,0",
)
# A random table whose births all have an odd number of parents.
LOPSIDED = (
    "MAPSBTBBJAAp1YAAQTLQRIN2hAALGkBBie0YZLWNJApfYkAaVAsQYDITkGWLnmUIMk5CIALdoABEzmWQUBiaJCneg"
)
ONE_COLOUR_RULES = ("B2-a/S12", "B2/S34H", "B13/S012V", "B0123478/S34678", "B03/S23", "W110")
GENERATIONS_RULES = ("345/2/4", "/2/3", "2-a3/2c3/17", "34/2/256H", "1/2/3V")
MORE_STATES = (*GENERATIONS_RULES, "LifeHistory", "WireWorld", "Byl-Loop")
LARGER = ("bosco", "R4,C9,M0,S8..20,B9..16,NN", "R6,C3,M1,S30..70,B35..60,NC")
TWO_COLOUR_RULES = ("B3/S2-i34q", "B35/S234H", "B13/S012V", "W150", LOPSIDED)


def replies(lifesh: Path, *arguments: str | Path) -> list[Reply]:
    return peers.replies(lifesh, "--rules", GOLLY / "Rules", *arguments)


def text_of(path: Path) -> str:
    data = path.read_bytes()
    return (gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data).decode("latin-1")


def bgolly(path: Path, generations: int, *options: str | Path) -> str:
    step = ["-i", str(generations)] if generations else []
    command = ["bgolly", "-m", str(generations), *step, *options, path]
    return subprocess.run(
        command, capture_output=True, text=True, errors="replace", check=False
    ).stdout


@cache
def has_super() -> bool:
    """Golly 4 made an algorithm of the History rules. Before that, LifeHistory was a rule file."""
    done = subprocess.run(["bgolly", "-a", "Super"], capture_output=True, text=True, check=False)
    return "No such algorithm" not in done.stdout + done.stderr


def algorithm_for(rule: str) -> str:
    """The one of bgolly's that runs a rule. HashLife is preferred, since it writes positions."""
    name = rule.lower().partition(":")[0]
    if name.startswith("b0"):
        return "QuickLife"
    if re.match(r"r\d+,", name):
        return "Larger than Life"
    if name.endswith(("history", "super")) and has_super():
        return "Super"
    if re.fullmatch(r"[-\w]*/[-\w]*/\d+[hv]?|map(.{6}|.{22}|.{86})/\d+", name):
        return "Generations"
    is_two_state = re.fullmatch(r"[-\w]*/[-\w]*|b\d[-\w]*|map.*|w\d+|life", name)
    return "HashLife" if is_two_state else "RuleLoader"


def golly_cells(path: Path, generation: int, rule: str, rules: Path, scratch: Path) -> Path:
    """A file with the cells that bgolly has at a generation."""
    algorithm = algorithm_for(rule)
    extension = "rle" if algorithm in ("QuickLife", "Larger than Life") else "mc"
    out = scratch / f"{path.name}.{generation}.{extension}"
    out.unlink(missing_ok=True)
    bgolly(path, generation, "-a", algorithm, "-s", f"{rules}/", "-o", out)
    return out


def is_same(lifesh: Path, path: Path, generation: int, theirs: Path) -> bool:
    if theirs.suffix == ".mc":
        commands = f"next {generation}; expect same '{theirs}'; load '{theirs}'"
        *_, compared, loaded = replies(lifesh, path, "-c", commands)
        # `expect same` looks past the marks of a History rule.
        return bool(compared["ok"] and compared.get("states") == loaded.get("states"))
    ours = replies(lifesh, path, "-c", f"next {generation}; save - rle")[-1]["text"]
    return runs_of(ours) == runs_of(replies(lifesh, theirs, "-c", "save - rle")[-1]["text"])


def runs_of(rle: str) -> str:
    return "".join(line for line in rle.splitlines() if line[:1] not in "#x")


def check_pattern(lifesh: Path, path: Path, scratch: Path) -> str:
    """`compared`, `refused`, or what is wrong."""
    text = "" if path.suffix == ".zip" else re.sub("\r\n?", "\n", text_of(path))
    stated = re.search(r"(?:^x.*rule *= *|^#R |^#GOLLY |^#RULE )(\S+)", text, re.MULTILINE)
    rule = stated[1] if stated else "Life"
    loaded = replies(lifesh, path, "-c", "status")[0]
    if "another picture" in loaded.get("error", ""):
        # Golly reads only the first RLE of a file.
        path, text = scratch / path.name, text[: text.index("!", text.index("\nx")) + 1]
        path.write_text(text, encoding="latin-1")
        loaded = replies(lifesh, path, "-c", "status")[0]
    if not loaded["ok"]:
        return "refused" if NAMED.search(loaded["error"]) else f"{path}: {loaded['error']}"
    # bgolly's limit is a generation, so it gets a copy that starts at 0.
    start = re.search(r"Gen=(\d+)|^#G (\d+)", text, re.MULTILINE)
    if loaded["generation"] != (int(start[1] or start[2]) if start else 0):
        return f"{path}: loaded at generation {loaded['generation']}"
    if start:
        path = scratch / path.name.removesuffix(".gz")
        path.write_text(text.replace(start[0], "" if start[1] else "#G 0"), encoding="latin-1")
    for generation in (0, GENERATIONS):
        theirs = golly_cells(path, generation, rule, GOLLY / "Rules", scratch)
        if not is_same(lifesh, path, generation, theirs):
            return f"{path}: the cells differ at generation {generation}"
    return "compared"


def check_written(lifesh: Path, setup: str, extension: str, scratch: Path) -> str:
    """Has bgolly evolve a file that lifesh wrote, and compares every cell."""
    start = scratch / f"start.{extension}"
    saved = replies(lifesh, "-c", f"{setup}; save '{start}'; save '{scratch}/table.rle'")[-1]
    _, marker, table = text_of(scratch / "table.rle").partition("@RULE ")
    rule = table.split()[0] if marker else saved["rule"]
    if marker:
        (scratch / f"{rule}.rule").write_text(marker + table)
    end = golly_cells(start, GENERATIONS, rule, scratch, scratch)
    is_alive = replies(lifesh, start, "-c", f"next {GENERATIONS}")[-1]["population"] > 0
    is_right = saved["ok"] and is_alive and is_same(lifesh, start, GENERATIONS, end)
    return "written" if is_right else f"{setup} as {extension}: differs, or has died"


def random_table(chance: random.Random) -> str:
    """A table in which variables are bound, and transitions overlap."""
    ring, neighbours, symmetries = chance.choice(RINGS)
    lines = ["@RULE Random", "@TABLE", "n_states:4", f"neighborhood:{ring}"]
    lines.append(f"symmetries:{chance.choice(['none', 'permute', *symmetries.split()])}")
    names = chance.sample("abcdefghij", 10)
    for name in names:
        states = chance.sample("0123", chance.randint(2, 4))
        lines.append(f"var {name}={{{','.join(states)}}}")
    for _ in range(12):
        cells = [chance.choice("0123"), *(chance.choice(names) for _ in range(neighbours))]
        cells[chance.randrange(len(cells))] = chance.choice("123")
        lines.append(",".join([*cells, chance.choice(cells)]))
    return "\n".join(lines) + "\n"


def check_table(lifesh: Path, seed: int, scratch: Path) -> str:
    chance = random.Random(seed)
    (scratch / "Random.rule").write_text(random_table(chance))
    rows = "$".join("".join(chance.choices(".ABC", k=30)) for _ in range(30))
    start = scratch / "table.rle"
    start.write_text(f"x = 30, y = 30, rule = Random\n{rows}!\n")
    is_right = is_same(lifesh, start, 4, golly_cells(start, 4, "Random", scratch, scratch))
    return "tables" if is_right else f"the table of seed {seed} differs"


def check_placement(lifesh: Path, header: str, scratch: Path) -> str:
    """Compares where an RLE without a position lands in its field."""
    start, end = scratch / "placed.rle", scratch / "placed.mc"
    start.write_text(f"{header}\nbo$2bo$3o!\n")
    bgolly(start, 0, "-a", "HashLife", "-o", end)
    result = replies(lifesh, start, "-c", f"expect same '{end}'")[-1]
    return "placed" if result["ok"] else f"{header}: {result}"


def main() -> int:
    require_golly()
    lifesh = build()
    files = sorted(p for p in (GOLLY / "Patterns").rglob("*") if p.is_file() and p.suffix != ".lua")
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        scratch = Path(folder)
        results = list(pool.map(lambda path: check_pattern(lifesh, path, scratch), files))
        for border in ("dead", "wrap", "open"):
            for colours, rule in (
                ("black", "B3/S23"),
                ("black", "B36/S125"),
                ("both", "B3/S23"),
                ("both", "B357/S238"),
            ):
                setup = f"size 71 40; rule {rule}; random {colours} seed 1; border {border}"
                results += [
                    check_written(lifesh, setup, e, scratch)
                    for e in ("rle", "mc", "rle.gz", "mc.gz")
                ]
        for colours, rules in (("black", ONE_COLOUR_RULES), ("both", TWO_COLOUR_RULES)):
            for rule, grid in product(rules, GRIDS):
                setup = f"size 41 40; rule {rule}; random {colours} seed 1; border {grid}"
                results.append(check_written(lifesh, setup, "rle", scratch))
        for rule, grid in product(MORE_STATES, ("open", "dead", "wrap", *GRIDS[:-2:2])):
            setup = f"size 41 40; rule {rule}; random both seed 1; border {grid}"
            results += [check_written(lifesh, setup, e, scratch) for e in ("rle", "mc")]
        for rule, grid in product(LARGER, ("open", "dead", "wrap")):
            setup = f"size 171 160; rule {rule}; random 50 seed 1; border {grid}"
            results.append(check_written(lifesh, setup, "rle", scratch))
        results += [check_table(lifesh, seed, scratch) for seed in range(TABLES)]
        soup = "size 30; random black seed 2; border open; move -9 -4"
        results += [check_written(lifesh, soup, e, scratch) for e in ("cells", "lif")]
        for size in (
            "x = 3, y = 3",
            "x = 4, y = 6",
            "x = 0, y = 3",
            "x = 3, y = 0",
            "x = 99, y = 3",
            "x = 3, y = 99",
        ):
            results += [
                check_placement(lifesh, f"{size}, rule = B3/S23:{grid}", scratch)
                for grid in ("P9,8", "T10,7", "T0,7", "P8,0")
            ]
    passes = ("compared", "refused", "written", "tables", "placed")
    counts = Counter(results)
    failures = [result for result in results if result not in passes]
    if counts["compared"] < LEAST_COMPARED:
        failures.append(f"only {counts['compared']} patterns were compared")
    print(*failures, ", ".join(f"{counts[kind]} {kind}" for kind in passes), sep="\n")
    print(f"{sum(counts[kind] for kind in passes)} passed, {len(failures)} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

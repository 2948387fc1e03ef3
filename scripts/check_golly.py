#!/usr/bin/env python3
"""Checks lifesh against bgolly, on Golly's own patterns and on files that lifesh writes."""

import gzip
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from peers import GOLLY, build, replies, require_golly

GENERATIONS = 50
LEAST_COMPARED = 200
# A refusal must name one of these.
NAMED = re.compile(r"Generations|Larger than Life|rule table|MCell game|zip archive")
# Rules that lifesh must not refuse, worked out here and not by asking it.
TWO_STATES = re.compile(
    r"(b([0-8][-a-z]*)*[/_]?s([0-8][-a-z]*)*|[0-8]*/[0-8]*[hv]?|map.*|w\d+|life|lifehistory)(:.*)?",
    re.IGNORECASE,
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
TWO_COLOUR_RULES = ("B3/S2-i34q", "B35/S234H", "B13/S012V", "W150", LOPSIDED)


def text_of(path: Path) -> str:
    data = path.read_bytes()
    return (gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data).decode("latin-1")


def bgolly(path: Path, generations: int, *options: str | Path) -> str:
    step = ["-i", str(generations)] if generations else []
    command = ["bgolly", "-m", str(generations), *step, *options, path]
    return subprocess.run(
        command, capture_output=True, text=True, errors="replace", check=False
    ).stdout


def golly_cells(path: Path, generation: int, rule: str, scratch: Path) -> Path:
    """A file with the cells that bgolly has at a generation."""
    # Only HashLife writes where the cells are, but it does not run B0.
    is_b0 = rule.lower().startswith("b0")
    out = scratch / f"{path.name}.{generation}.{'rle' if is_b0 else 'mc'}"
    algorithm = "QuickLife" if is_b0 else "RuleLoader" if "history" in rule.lower() else "HashLife"
    bgolly(path, generation, "-a", algorithm, "-s", f"{GOLLY}/Rules/", "-o", out)
    return out


def is_same(lifesh: Path, path: Path, generation: int, theirs: Path) -> bool:
    if theirs.suffix == ".mc":
        commands = f"next {generation}; expect same '{theirs}'"
        return bool(replies(lifesh, path, "-c", commands)[-1]["ok"])
    ours = replies(lifesh, path, "-c", f"next {generation}; save - rle")[-1]["text"]
    return runs_of(ours) == runs_of(replies(lifesh, theirs, "-c", "save - rle")[-1]["text"])


def runs_of(rle: str) -> str:
    return "".join(line for line in rle.splitlines() if line[:1] not in "#x")


def check_pattern(lifesh: Path, path: Path, scratch: Path) -> str:
    """`compared`, `refused`, `warned`, or what is wrong."""
    text = "" if path.suffix == ".zip" else re.sub("\r\n?", "\n", text_of(path))
    stated = re.search(r"(?:^x.*rule *= *|^#R |^#RULE )(\S+)", text, re.MULTILINE)
    rule = stated[1] if stated else "Life"
    loaded = replies(lifesh, path, "-c", "status")[0]
    if not loaded["ok"]:
        named = NAMED.search(loaded["error"]) and not (text and TWO_STATES.fullmatch(rule))
        return "refused" if named else f"{path}: {loaded['error']}"
    if any("state 6" in warning for warning in loaded.get("warnings", [])):
        return "warned"
    # bgolly's limit is a generation, so it gets a copy that starts at 0.
    start = re.search(r"Gen=(\d+)|^#G (\d+)", text, re.MULTILINE)
    if loaded["generation"] != (int(start[1] or start[2]) if start else 0):
        return f"{path}: loaded at generation {loaded['generation']}"
    if start:
        path = scratch / path.name.removesuffix(".gz")
        path.write_text(text.replace(start[0], "" if start[1] else "#G 0"), encoding="latin-1")
    for generation in (0, GENERATIONS):
        if not is_same(lifesh, path, generation, golly_cells(path, generation, rule, scratch)):
            return f"{path}: the cells differ at generation {generation}"
    return "compared"


def check_written(lifesh: Path, setup: str, extension: str, scratch: Path) -> str:
    """Has bgolly evolve a file that lifesh wrote, and compares every cell."""
    start, end = scratch / f"start.{extension}", scratch / "end.mc"
    saved = replies(lifesh, "-c", f"{setup}; save '{start}'; save '{scratch}/table.rle'")[-1]
    _, marker, table = text_of(scratch / "table.rle").partition("@RULE ")
    options: list[str | Path] = ["-a", "HashLife", "-o", end]
    if saved["rule"].startswith("B0"):
        end = scratch / "end.rle"
        options = ["-a", "QuickLife", "-o", end]
    if marker:
        (scratch / f"{table.split()[0]}.rule").write_text(marker + table)
        options[1:2] = ["RuleLoader", "-s", f"{scratch}/"]
    end.unlink(missing_ok=True)
    bgolly(start, GENERATIONS, *options)
    is_alive = replies(lifesh, start, "-c", f"next {GENERATIONS}")[-1]["population"] > 0
    is_right = saved["ok"] and is_alive and is_same(lifesh, start, GENERATIONS, end)
    return "written" if is_right else f"{setup} as {extension}: differs, or has died"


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
    passes = ("compared", "refused", "warned", "written", "placed")
    counts = Counter(results)
    failures = [result for result in results if result not in passes]
    if counts["compared"] < LEAST_COMPARED:
        failures.append(f"only {counts['compared']} patterns were compared")
    print(*failures, ", ".join(f"{counts[kind]} {kind}" for kind in passes), sep="\n")
    print(f"{sum(counts[kind] for kind in passes)} passed, {len(failures)} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

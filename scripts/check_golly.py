#!/usr/bin/env python3
"""Checks lifesh against bgolly, on Golly's own patterns and on files that lifesh writes."""

import gzip
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from peers import GOLLY, build, last_population, replies, require_golly

GENERATIONS = 50
LEAST_COMPARED = 180
# A refusal must name one of these.
NAMED = re.compile(
    r"B0 rule|hexagonal|von Neumann|Generations|Larger than Life|MAP rule|Wolfram|non-totalistic"
    r"|rule table|MCell game|Klein bottle|cross-surface|sphere|shifted torus|infinite in one"
    r"|zip archive"
)
# Rules that lifesh must not refuse, worked out here and not by asking it.
LIFE_LIKE = re.compile(
    r"(b[1-8]*/?s[0-8]*|[0-8]*/[1-8]*|life|lifehistory)(:[pt][1-9]\d*(,[1-9]\d*)?)?", re.IGNORECASE
)


def text_of(path: Path) -> str:
    data = path.read_bytes()
    return (gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data).decode("latin-1")


def bgolly(path: Path, generations: int, *options: str | Path) -> str:
    step = ["-i", str(generations)] if generations else []
    command = ["bgolly", "-m", str(generations), *step, *options, path]
    return subprocess.run(
        command, capture_output=True, text=True, errors="replace", check=False
    ).stdout


def golly_population(path: Path, generation: int, rule: str, scratch: Path) -> int:
    if "history" not in rule.lower():
        algorithm = "HashLife" if ".mc" in path.suffixes else "QuickLife"
        return last_population(bgolly(path, generation, "-a", algorithm))
    # bgolly counts LifeHistory's marks as cells, so count the odd states of what it writes.
    out = scratch / f"{path.name}.{generation}.rle"
    bgolly(path, generation, "-a", "RuleLoader", "-s", f"{GOLLY}/Rules/", "-o", out)
    body = "".join(line for line in text_of(out).splitlines() if line[:1] not in "#x")
    return sum(int(count or 1) for count, state in re.findall(r"(\d*)(\D)", body) if state in "ACE")


def check_pattern(lifesh: Path, path: Path, scratch: Path) -> str:
    """`compared`, `refused`, `warned`, or what is wrong."""
    text = "" if path.suffix == ".zip" else re.sub("\r\n?", "\n", text_of(path))
    stated = re.search(r"(?:^x.*rule *= *|^#R |^#RULE )(\S+)", text, re.MULTILINE)
    rule = stated[1] if stated else "Life"
    loaded, *later = replies(lifesh, path, "-c", f"next {GENERATIONS}")
    if not loaded["ok"]:
        named = NAMED.search(loaded["error"]) and not (text and LIFE_LIKE.fullmatch(rule))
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
    ours = [loaded["population"], later[0]["population"]]
    theirs = [golly_population(path, n, rule, scratch) for n in (0, GENERATIONS)]
    return "compared" if ours == theirs else f"{path}: lifesh has {ours}, bgolly {theirs}"


def check_written(lifesh: Path, setup: str, extension: str, scratch: Path) -> str:
    """Has bgolly evolve a file that lifesh wrote, and compares every cell."""
    start, end = scratch / f"start.{extension}", scratch / "end.mc"
    saved = replies(lifesh, "-c", f"{setup}; save '{start}'; save '{scratch}/table.rle'")[-1]
    _, marker, table = text_of(scratch / "table.rle").partition("@RULE ")
    options: list[str | Path] = ["-a", "HashLife", "-o", end]
    if marker:
        (scratch / f"{table.split()[0]}.rule").write_text(marker + table)
        options[1:2] = ["RuleLoader", "-s", f"{scratch}/"]
    end.unlink(missing_ok=True)
    bgolly(start, GENERATIONS, *options)
    result = replies(lifesh, start, "-c", f"next {GENERATIONS}; expect same '{end}'")[-1]
    alive = saved["ok"] and result["population"] > 0
    return "written" if result["ok"] and alive else f"{setup} as {extension}: {result}"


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
                for grid in ("P9,8", "T10,7")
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

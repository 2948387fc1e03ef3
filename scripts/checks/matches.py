"""Plays seeded matches between the computer's levels and a random player, with colours swapped,
and holds `solve` to the known values of the static game.

Each player has a shell of its own, in which the other's moves are typed in.
"""

import argparse
import json
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from scripts.peers import Reply, build, replies

PAIRS = [
    ("hard", "random"),
    ("hard", "normal"),
    ("normal", "normal"),
    ("normal", "easy"),
    ("easy", "random"),
]
# White's points less Black's with best play, from an exhaustive search written apart from lifesh.
SOLVED = {3: 2, 4: 0, 5: -4, 6: -4}
COLOURS = ("white", "black")


class Player:
    """A level of the computer, or `random`, which picks any free square that is allowed."""

    slowest = 0.0

    def __init__(self, lifesh: Path, level: str, colour: str, kind: str, seed: int) -> None:
        self.level, self.chance = level, random.Random(seed)
        self.moves: list[str] = []
        self.state: Reply = {}
        pipe = subprocess.PIPE
        self.shell = subprocess.Popen(
            [lifesh, "--json", "--keep-going"],
            stdin=pipe,
            stdout=pipe,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        computer = "" if level == "random" else f"computer {colour} level {level} seed {seed}"
        self.send(f"game {kind} {computer}")

    def send(self, command: str) -> bool:
        assert self.shell.stdin and self.shell.stdout
        began = time.perf_counter()
        print(command, file=self.shell.stdin, flush=True)
        self.state = json.loads(self.shell.stdout.readline())
        Player.slowest = max(Player.slowest, time.perf_counter() - began)
        for move in self.state["game"]["computer"]:
            self.moves.append(" ".join(f"{x},{y}" for x, y in move["move"]) or "pass")
        return bool(self.state["ok"])

    def move(self) -> list[str]:
        """Its moves since it was last asked."""
        turn = self.state["game"]["turn"]
        while self.level == "random" and self.state["game"]["turn"] == turn:
            first, last = (-4, 12) if self.state["game"]["round"] else (0, 8)
            square = f"{self.chance.randint(first, last)},{self.chance.randint(first, last)}"
            if self.send(square):
                self.moves.append(square)
        moves, self.moves = self.moves, []
        return moves


def play(lifesh: Path, levels: tuple[str, str], kind: str, seed: int) -> list[int]:
    """The points of White and of Black."""
    players = [Player(lifesh, level, colour, kind, seed) for level, colour in zip(levels, COLOURS)]
    while True:
        for mover, other in (players, players[::-1]):
            assert all(other.send(move) for move in mover.move())
        assert all(player.send("next 1e6") for player in players)
        results = [player.state["game"]["result"] for player in players]
        assert results[0] == results[1]
        if results[0]:
            break
    for player in players:
        player.shell.communicate()
    return [results[0][colour] for colour in COLOURS]


def tally(games: list[list[int]]) -> Counter[int]:
    """How often the first of each pair of points is more (1), the same (0) and less (-1)."""
    return Counter((ours > theirs) - (ours < theirs) for ours, theirs in games)


def spelt(signs: Counter[int]) -> str:
    return f"{signs[1]}-{signs[0]}-{signs[-1]}"


def check_levels(lifesh: Path, seeds: range) -> list[bool]:
    """Whether each level beats the one below it, and `hard` nearly always beats `random`."""
    print("| Game | Match | As White | As Black | Of those decided |\n|---|---|---|---|---|")
    verdicts = []
    for kind in ("static", "dynamic"):
        for upper, lower in PAIRS:
            as_white = tally([play(lifesh, (upper, lower), kind, seed) for seed in seeds])
            as_black = tally([play(lifesh, (lower, upper), kind, seed)[::-1] for seed in seeds])
            signs = as_white + as_black
            share = signs[1] / max(signs[1] + signs[-1], 1)
            if upper != lower:
                verdicts.append(share >= 0.9 if (upper, lower) == PAIRS[0] else share > 0.5)
            figures = f"{spelt(as_white)} | {spelt(as_black)} | {share:.0%}"
            print(f"| {kind} | {upper} against {lower} | {figures} |", flush=True)
    print(f"\nThe slowest move took {Player.slowest:.2f} s.")
    return verdicts


def check_solved(lifesh: Path, cells: int) -> bool:
    began = time.perf_counter()
    points = replies(lifesh, "-c", f"game static cells {cells}; solve")[-1]["expected"]
    value: int = points["white"] - points["black"]
    print(f"cells {cells}: {value:+} in {time.perf_counter() - began:.2f} s", flush=True)
    return value == SOLVED[cells]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=50, help="games with each colour (default 50)")
    parser.add_argument("--cells", type=int, default=5, help="solve up to so many (default 5)")
    arguments = parser.parse_args()
    lifesh = build()
    verdicts = check_levels(lifesh, range(arguments.seeds))
    verdicts += [check_solved(lifesh, cells) for cells in SOLVED if cells <= arguments.cells]
    print(f"{verdicts.count(True)} passed, {verdicts.count(False)} failed")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())

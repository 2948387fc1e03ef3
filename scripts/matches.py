#!/usr/bin/env python3
"""Plays seeded matches between the computer's levels and a random player, with colours swapped.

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

from peers import Reply, build

PAIRS = [("hard", "random"), ("hard", "normal"), ("normal", "easy"), ("easy", "random")]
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


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=50, help="games with each colour (default 50)")
    seeds, lifesh, failed = parser.parse_args().seeds, build(), 0
    print("| Game | Match | Won | Drawn | Lost | Of those decided |\n|---|---|---|---|---|---|")
    for kind in ("static", "dynamic"):
        for upper, lower in PAIRS:
            signs: Counter[int] = Counter()
            for seed in range(seeds):
                for ours, theirs in (
                    play(lifesh, (upper, lower), kind, seed),
                    play(lifesh, (lower, upper), kind, seed)[::-1],
                ):
                    signs[(ours > theirs) - (ours < theirs)] += 1
            share = signs[1] / max(signs[1] + signs[-1], 1)
            failed += share < 0.9 if (upper, lower) == PAIRS[0] else share <= 0.5
            print(
                f"| {kind} | {upper} against {lower} | {signs[1]} | {signs[0]} | {signs[-1]} | {share:.0%} |",
                flush=True,
            )
    print(
        f"\nThe slowest move took {Player.slowest:.2f} s.\n{2 * len(PAIRS) - failed} passed, {failed} failed"
    )
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

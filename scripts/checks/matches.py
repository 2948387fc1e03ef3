"""Plays seeded matches between the computer's levels and two simple players, with colours swapped.
It also checks that the fair dynamic game is fair, and holds `solve` to the known values.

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
    ("newcomer", "easy"),
    ("easy", "random"),
]
# White's points less Black's with best play, from an exhaustive search written apart from lifesh.
SOLVED = {3: 2, 4: 0, 5: -4, 6: -4}
COLOURS = ("white", "black")
Square = tuple[int, int]
Cells = dict[Square, str]


def around(square: Square) -> list[Square]:
    x, y = square
    return [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def step(cells: Cells) -> Cells:
    later = {}
    for square in {near for live in cells for near in around(live)}:
        parents = [cells[near] for near in around(square) if near in cells]
        if len(parents) == 3 or len(parents) == 2 and square in cells:
            later[square] = cells.get(square, max(parents, key=parents.count))
    return later


def newcomers_move(cells: Cells, own: str, count: int, span: range, chance: random.Random) -> str:
    """The best of five moves, each beside other cells, by the lead three generations on."""

    def idea() -> Cells:
        placed: Cells = {}
        while len(placed) < count:
            x, y = chance.choice(around(chance.choice([*(placed or cells or {(4, 4): own})])))
            if (x, y) not in cells and x in span and y in span:
                placed[x, y] = own
            elif chance.random() < 0.01:
                placed.clear()
        return placed

    def lead(placed: Cells) -> int:
        return sum(1 if cell == own else -1 for cell in step(step(step(cells | placed))).values())

    return " ".join(f"{x},{y}" for x, y in max((idea() for _ in range(5)), key=lead))


class Player:
    """A level of the computer, `newcomer`, or `random`, which picks any square that is allowed."""

    slowest = 0.0

    def __init__(self, lifesh: Path, level: str, colour: str, kind: str, seed: int) -> None:
        self.level, self.colour, self.chance = level, colour, random.Random(seed)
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
        computer = f"computer {colour} level {level} seed {seed}"
        self.send(f"game {kind} {'' if level in ('random', 'newcomer') else computer}")

    def send(self, command: str) -> bool:
        assert self.shell.stdin and self.shell.stdout
        began = time.perf_counter()
        print(command, file=self.shell.stdin, flush=True)
        self.state = json.loads(self.shell.stdout.readline())
        Player.slowest = max(Player.slowest, time.perf_counter() - began)
        for move in self.state["game"]["computer"]:
            self.moves.append(" ".join(f"{x},{y}" for x, y in move["move"]) or "pass")
        return bool(self.state["ok"])

    def think(self) -> None:
        self.send("show")
        rows = [line.split("|")[1].split() for line in self.state["grid"] if "|" in line]
        symbols = {(x, y): cell for y, row in enumerate(rows, -4) for x, cell in enumerate(row, -4)}
        cells = {square: cell for square, cell in symbols.items() if cell in "O*"}
        game = self.state["game"]
        span = range(-4, 13) if game["round"] else range(9)
        own = "O" if self.colour == "white" else "*"
        self.moves.append(newcomers_move(cells, own, game["left"], span, self.chance))
        assert self.send(self.moves[-1])

    def move(self) -> list[str]:
        """Its moves since it was last asked."""
        while self.level == "random" and self.state["game"]["turn"] == self.colour:
            first, last = (-4, 12) if self.state["game"]["round"] else (0, 8)
            square = f"{self.chance.randint(first, last)},{self.chance.randint(first, last)}"
            if self.send(square):
                self.moves.append(square)
        if self.level == "newcomer" and self.state["game"]["turn"] == self.colour:
            self.think()
        moves, self.moves = self.moves, []
        return moves


Side = tuple[Path, str]


def play(sides: tuple[Side, Side], kind: str, seed: int) -> list[int]:
    """The points of White and of Black, each of whom is a program and a level."""
    players = [Player(*side, colour, kind, seed) for side, colour in zip(sides, COLOURS)]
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


def match(ours: Side, theirs: Side, kind: str, seeds: range) -> float:
    """Prints a row of the table, and returns our share of the games that were decided."""
    as_white = tally([play((ours, theirs), kind, seed) for seed in seeds])
    as_black = tally([play((theirs, ours), kind, seed)[::-1] for seed in seeds])
    signs = as_white + as_black
    share = signs[1] / max(signs[1] + signs[-1], 1)
    figures = f"{spelt(as_white)} | {spelt(as_black)} | {share:.0%}"
    print(f"| {kind} | {ours[1]} against {theirs[1]} | {figures} |", flush=True)
    return share


def check_levels(lifesh: Path, seeds: range) -> list[bool]:
    """Whether each level beats the one below it, and `hard` nearly always beats `random`."""
    print("| Game | Match | As White | As Black | Of those decided |\n|---|---|---|---|---|")
    verdicts = []
    for kind in ("static", "dynamic"):
        for upper, lower in PAIRS:
            share = match((lifesh, upper), (lifesh, lower), kind, seeds)
            if upper != lower:
                verdicts.append(share >= 0.9 if (upper, lower) == PAIRS[0] else share > 0.5)
    return verdicts


def check_fair(lifesh: Path, level: str, games: int) -> bool:
    """Whether neither colour wins over 60% of the decided games between equal computers."""
    game = f"game dynamic fair computer both level {level} seed $s"
    script = f"for s in 1..{games}; {game}; settle; end"
    results = [reply["game"]["result"] for reply in replies(lifesh, "-c", script)]
    wins = Counter(result["winner"] for result in results if result)
    print(f"| `{level}` | {games} | {wins['white']} | {wins[None]} | {wins['black']} |", flush=True)
    return max(wins["white"], wins["black"]) <= 0.6 * (games - wins[None])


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
    parser.add_argument("--fair", type=int, metavar="GAMES", help="only play the fair dynamic game")
    parser.add_argument("--against", type=Path, help="only play this other lifesh's dynamic `hard`")
    arguments = parser.parse_args()
    lifesh, seeds = build(), range(arguments.seeds)
    if arguments.fair:
        verdicts = [check_fair(lifesh, level, arguments.fair) for level in ("easy", "normal")]
        check_fair(lifesh, "hard", arguments.fair // 20)
    elif arguments.against:
        verdicts = [match((lifesh, "hard"), (arguments.against, "hard"), "dynamic", seeds) >= 0.7]
    else:
        verdicts = check_levels(lifesh, seeds)
        verdicts += [check_solved(lifesh, cells) for cells in SOLVED if cells <= arguments.cells]
    print(f"\nThe slowest move took {Player.slowest:.2f} s.")
    print(f"{verdicts.count(True)} passed, {verdicts.count(False)} failed")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())

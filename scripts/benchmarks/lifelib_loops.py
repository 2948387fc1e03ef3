"""The loops of two lessons, written for python-lifelib. Run with `collisions` or `methuselah`."""

import importlib
import random
import sys
from collections import Counter
from typing import Any

# Any oscillator that these searches are likely to leave has a period that divides this.
STRIDE = 120
LONGEST = 100_000

tree = importlib.import_module("lifelib").load_rules("b3s23").lifetree(n_layers=1)


def settled(pattern: Any) -> tuple[Any, int]:
    """Runs until the population is the same three times, which is cheaper than lifesh's proof."""
    generation, repeats, population = 0, 0, pattern.population
    while repeats < 2 and generation < LONGEST:
        pattern = pattern[STRIDE]
        generation += STRIDE
        before, population = population, pattern.population
        repeats = repeats + 1 if population == before else 0
    return pattern, generation - 2 * STRIDE


def collisions() -> None:
    glider = tree.pattern("bo$2bo$3o!")
    for angle, turn, row in ((90, "flip_x", 0), (180, "rot180", 20)):
        for lane in range(-8, 9):
            for delay in range(8):
                ash, _ = settled(glider[delay] + glider(turn)(22, row + lane))
                parts = ash.components()
                if not all(part.oscar(8, False, False, allow_guns=False) for part in parts):
                    parts = ash.components(halo="5o$5o$5o$5o$5o!")
                for code, count in Counter(part.apgcode for part in parts).items():
                    print(angle, lane, delay, count, code)


def methuselah() -> None:
    """Lifespans are rounded up to a whole stride, which saves finding the exact generation."""
    random.seed(1)
    longest = 0
    for _ in range(10_000):
        rows = ("".join(random.choices("bo", k=5)) for _ in range(5))
        longest = max(longest, settled(tree.pattern("$".join(rows) + "!"))[1])
    print(longest)


if __name__ == "__main__":
    {"collisions": collisions, "methuselah": methuselah}[sys.argv[1]]()

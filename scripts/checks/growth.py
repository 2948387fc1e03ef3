"""Runs `identify` over Golly's guns, puffers, rakes and breeders, and counts how many it names.

What the files' own names and comments say is held against the answers.
"""

import sys
from collections import Counter

from scripts.peers import GOLLY, build, replies, require_golly

FOLDERS = ("Guns", "Puffers", "Rakes", "Breeders", "Miscellaneous")
PUBLISHED: dict[str, tuple[str, int | None]] = {
    "2c5-spaceship-gun-p416.rle": ("gun", 416),
    "gun-p165mwss.rle": ("gun", 165),
    "p59-gun-with-Snark-reflectors.rle": ("gun", 59),
    "period-52-glider-gun.rle": ("gun", 52),
    "loafer-gun-p210.rle": ("gun", 210),
    "c4-diagonal-puffer.rle": ("puffer", 4284),
    "puffer-2c5.rle": ("puffer", 10150),
    "puffer-train.rle": ("puffer", 140),
    "2c5-engineless-rake-p185.rle": ("rake", 185),
    "2c5-spaceship-rake-p240.rle": ("rake", 240),
    "c2-Cordership-rake.rle": ("rake", 240),
    "c3-forward-rake-p159.rle": ("rake", 159),
    "c5-adjustable-rake.rle": ("rake", 165),
    "forward-LWSS-rake-p90.rle": ("rake", 90),
    "p270-frothing-puffer-rake.rle": ("rake", 270),
    "spider-rake.rle": ("rake", 360),
    "breeder.lif": ("quadratic", None),
    "spacefiller.rle": ("quadratic", None),
    "sawtooth6b.rle": ("sawtooth", None),
    "sawtooth177.rle": ("sawtooth", None),
    "three-halves-growth.rle": ("not named", None),
    "loggrow-corder.rle": ("not named", None),
}
# As shipped, this gun fires into two eaters, so it does not grow until they are gone.
WITHOUT_EATERS = {"loafer-gun-p210.rle": "erase 210 135 20 30"}


def main() -> int:
    require_golly()
    lifesh = build()
    failures = []
    for folder in FOLDERS:
        kinds: Counter[str] = Counter()
        for path in sorted((GOLLY / "Patterns" / "Life" / folder).iterdir()):
            commands = f"load '{path}' picture 1; {WITHOUT_EATERS.get(path.name, '')}; identify"
            growth = replies(lifesh, "-c", commands)[-1].get("growth") or {}
            found = (growth.get("kind", "not named"), growth.get("period"))
            kinds[found[0]] += 1
            is_odd_breeder = folder == "Breeders" and found[0] not in ("quadratic", "not named")
            if found != PUBLISHED.get(path.name, found) or is_odd_breeder:
                failures.append(f"{path.name}: {found}")
        print(f"{folder}:", ", ".join(f"{count} {kind}" for kind, count in kinds.most_common()))
    print(*failures, f"{len(failures)} failed", sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

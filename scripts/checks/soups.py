"""Holds 200,000 soups to Catagolue's census of 16x16 soups under B3/S23, within 1%."""

import sys

from scripts.peers import build, replies

SOUPS = 200_000
OBJECTS_PER_SOUP = 21.8
ONE_IN = {
    "block": 3.24,
    "blinker": 3.49,
    "beehive": 6.11,
    "glider": 11.4,
    "loaf": 20.7,
    "boat": 22.4,
}


def main() -> int:
    objects = replies(build(), "-c", f"soups {SOUPS} seed 1")[0]["objects"]
    total = sum(found["count"] for found in objects)
    counts = {found["name"]: found["count"] for found in objects}
    rows = [("objects a soup", total / SOUPS, OBJECTS_PER_SOUP)]
    rows += [(f"one {name} in", total / counts[name], share) for name, share in ONE_IN.items()]
    for label, ours, published in rows:
        print(f"{label:16} {ours:6.2f}  Catagolue {published}")
    failed = sum(abs(ours / published - 1) > 0.01 for _, ours, published in rows)
    print(f"{len(rows) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

#!/bin/sh
# Checks a program's output: is ANSWER what WORLD becomes after N generations?
# Exits with 0 if it is; otherwise draws the cells that differ and exits with 1.
set -eu

if [ $# -ne 3 ] || [ -z "$2" ] || [ -n "$(printf %s "$2" | tr -d 0-9)" ]; then
    echo "usage: $0 WORLD N ANSWER" >&2
    exit 2
fi
lifesh=${LIFESH:-lifesh}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The answer is the world and the right one is what it is compared with, so that "missing" and
# "extra" are said of the answer.
answer=$(cd "$(dirname -- "$3")" && pwd)/$(basename -- "$3")
"$lifesh" -qc "next $2; save - rle" -- "$1" >"$scratch/generation-$2"
(cd "$scratch" && "$lifesh" -qc "expect same generation-$2" -- "$answer")
echo "right: $3 is generation $2 of $1"

#!/bin/sh
# Checks a program's output: is ANSWER what WORLD becomes after N generations?
# Exits with 0 if it is; otherwise says what went wrong, draws the cells that differ and exits with 1.
set -eu

if [ $# -ne 3 ] || [ -z "$2" ] || [ -n "$(printf %s "$2" | tr -d 0-9)" ]; then
    echo "usage: $0 WORLD N ANSWER" >&2
    exit 2
fi
# The path goes between double quotes, where these two characters need a backslash.
answer=$(printf %s "$3" | sed 's/[\\"]/\\&/g')
status=0
marks=$("${LIFESH:-lifesh}" -qc "check $2 \"$answer\"" -- "$1") || status=$?
if [ "$status" -ne 0 ]; then
    printf '%s\n' "$marks" >&2
    exit "$status"
fi
echo "right: $3 is generation $2 of $1"

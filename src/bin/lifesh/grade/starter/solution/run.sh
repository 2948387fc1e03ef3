#!/bin/sh
awk -v generations="$2" -f life.awk "$1"

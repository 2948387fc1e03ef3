# Conway's Game of Life. A cell that was never set reads as 0, so the border is dead.

NR == 1 { width = $1; height = $2; next }

{ for (x = 1; x <= width; x++) alive[x, NR - 1] = substr($0, x, 1) == "*" }

function neighbours(x, y,    dx, dy, count) {
    for (dy = -1; dy <= 1; dy++)
        for (dx = -1; dx <= 1; dx++)
            if (dx != 0 || dy != 0) count += alive[x + dx, y + dy]
    return count
}

# The new generation goes into a second grid, because every cell needs the old one.
function step(    x, y, count) {
    for (y = 1; y <= height; y++)
        for (x = 1; x <= width; x++) {
            count = neighbours(x, y)
            later[x, y] = count == 3 || (count == 2 && alive[x, y])
        }
    for (y = 1; y <= height; y++)
        for (x = 1; x <= width; x++) alive[x, y] = later[x, y]
}

END {
    for (n = 0; n < generations; n++) step()
    for (y = 1; y <= height; y++) {
        row = ""
        for (x = 1; x <= width; x++) row = row (alive[x, y] ? "*" : ".")
        print row
    }
}

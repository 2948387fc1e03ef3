//! Life as a student would write it, with one mistake or none. It shares no code with lifesh.

use crate::last;

pub type Grid = Vec<Vec<bool>>;

pub fn grid_of(name: &str) -> Grid {
    let saved = last(&format!("load {name}; save -"));
    let rows = saved["text"].as_str().unwrap().lines().skip(1);
    rows.map(|row| row.chars().map(|cell| cell == '*').collect()).collect()
}

fn step(old: &Grid, mistake: &str) -> Grid {
    let height = old.len() as i64;
    let width = old[0].len() as i64;
    let mut new = old.clone();
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let seen = if mistake == "in-place" { &new } else { old };
        let is_alive = |x: i64, y: i64| match mistake {
            "wrap" => seen[y.rem_euclid(height) as usize][x.rem_euclid(width) as usize],
            "clamped" => seen[y.clamp(0, height - 1) as usize][x.clamp(0, width - 1) as usize],
            "one array" => seen.concat().get((y * width + x) as usize) == Some(&true),
            _ => seen.get(y as usize).and_then(|row| row.get(x as usize)) == Some(&true),
        };
        let around: &[i64] = match mistake {
            "self-count" => &[0, 1, 2, 3, 4, 5, 6, 7, 8],
            "no north-east" => &[0, 1, 3, 5, 6, 7, 8],
            "west twice" => &[0, 1, 2, 3, 3, 5, 6, 7, 8],
            _ => &[0, 1, 2, 3, 5, 6, 7, 8],
        };
        let count = around.iter().filter(|&n| is_alive(x + n % 3 - 1, y + n / 3 - 1)).count();
        let is_edge = x == 0 || y == 0 || x == width - 1 || y == height - 1;
        new[y as usize][x as usize] = match mistake {
            "frozen edge" if is_edge => is_alive(x, y),
            "dead edge" if is_edge => false,
            "short loop" if y == height - 1 => is_alive(x, y),
            "survives on 4" if count == 4 => is_alive(x, y),
            _ => count == 3 || count == 2 && is_alive(x, y),
        };
    }
    new
}

pub fn run(start: &Grid, generations: usize, mistake: &str) -> Grid {
    let width = start[0].len();
    match mistake {
        "open" => {
            let pad = |row: &Vec<bool>| [&vec![false; 20][..], row, &[false; 20]].concat();
            let blank = vec![vec![false; width + 40]; 20];
            let padded = [blank.clone(), start.iter().map(pad).collect(), blank].concat();
            let end = run(&padded, generations, "");
            end[20..][..start.len()].iter().map(|row| row[20..][..width].into()).collect()
        }
        "aliased" if generations > 0 => run(&step(start, ""), generations - 1, "in-place"),
        "strips spaces" => {
            let strip = |row: &Vec<bool>| {
                let cells = row.iter().copied().skip_while(|is_alive| !is_alive);
                cells.chain(std::iter::repeat(false)).take(width).collect()
            };
            run(&start.iter().map(strip).collect(), generations, "")
        }
        "reads newlines" => {
            let cells = start.join(&false);
            run(&cells.chunks(width).take(start.len()).map(Vec::from).collect(), generations, "")
        }
        _ => (0..generations).fold(start.clone(), |grid, _| step(&grid, mistake)),
    }
}

pub fn drawn(grid: &Grid, dead: &str, live: &str) -> String {
    let row = |row: &Vec<bool>| {
        String::from_iter(row.iter().map(|&cell| if cell { live } else { dead })) + "\n"
    };
    grid.iter().map(row).collect()
}

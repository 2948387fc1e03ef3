//! Exported pictures are decoded, and their pixels compared with the cells.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use crate::Folder;

const WORLD: &str = "size 7 5; border wrap; random 50% seed 4";

fn glyph(rgb: &[u8]) -> char {
    match rgb[..3] {
        [0, 0, 0] => '*',
        [255, 255, 255] => 'O',
        _ => ' ',
    }
}

/// The rows of a picture, a character to a pixel.
fn rows(bytes: &[u8], channels: usize, width: usize) -> Vec<String> {
    bytes.chunks(channels * width).map(|row| row.chunks(channels).map(glyph).collect()).collect()
}

/// The world as the text format has it, `scale` characters to a cell each way.
fn cells(commands: &str, scale: usize) -> Vec<String> {
    let text = crate::last(&format!("{commands}; save -"));
    let wide = text["text"]
        .as_str()
        .unwrap()
        .lines()
        .skip(1)
        .map(|row| row.chars().flat_map(|c| vec![c; scale]).collect::<String>());
    wide.flat_map(|row| vec![row; scale]).collect()
}

pub fn gif_frames(path: &Path) -> Vec<Vec<String>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(File::open(path).unwrap()).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    decoder
        .into_iter()
        .map(Result::unwrap)
        .map(|frame| rows(&frame.buffer, 4, frame.width.into()))
        .collect()
}

fn png_rows(path: &Path) -> Vec<String> {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width;
    rows(&bytes, 3, width as usize)
}

#[test]
fn a_png_is_the_field_or_the_view() {
    let folder = Folder::new();
    folder.json(&format!("{WORLD}; export a.png scale 3; view 1 2 4 2; export b.png scale 1; size 70 600; view fit; random seed 1; export c.png"));
    assert_eq!(png_rows(&folder.path("a.png")), cells(WORLD, 3));
    assert_eq!(
        png_rows(&folder.path("b.png")),
        Vec::from_iter(cells(WORLD, 1)[2..4].iter().map(|row| &row[1..5]))
    );
    assert_eq!(png_rows(&folder.path("c.png")), cells("size 70 600; random seed 1", 1));
}

#[test]
fn an_svg_has_a_rectangle_on_every_live_cell() {
    let folder = Folder::new();
    folder.json(&format!("{WORLD}; export a.svg"));
    let mut drawn = vec![vec![' '; 7]; 5];
    let mut ink = ' ';
    for line in folder.read("a.svg").lines() {
        match line.split('"').collect::<Vec<_>>()[..] {
            ["<g fill=", colour, _] => ink = if colour == "#ffffff" { 'O' } else { '*' },
            ["<rect x=", x, _, y, _, width, ..] => {
                let [x, y, width] = [x, y, width].map(|number| number.parse::<usize>().unwrap());
                drawn[y][x..x + width].fill(ink);
            }
            _ => {}
        }
    }
    assert_eq!(Vec::from_iter(drawn.iter().map(String::from_iter)), cells(WORLD, 1));
}

#[test]
fn a_gif_has_the_generations_asked_for_or_one_period() {
    let folder = Folder::new();
    let replies = folder.json(&format!("{WORLD}; export a.gif frames 3 step 2 scale 2"));
    assert_eq!(replies.last().unwrap()["generation"], 0);
    assert_eq!(
        gif_frames(&folder.path("a.gif")),
        [0, 2, 4].map(|n| cells(&format!("{WORLD}; next {n}"), 2))
    );
    for (commands, frames) in
        [("load pulsar; export a.gif", 3), ("load glider; border wrap; export a.gif step 8", 9)]
    {
        folder.json(commands);
        assert_eq!(gif_frames(&folder.path("a.gif")).len(), frames, "{commands}");
    }
}

#[test]
fn a_plot_file_has_every_generation() {
    let folder = Folder::new();
    folder.json("load pulsar; recolour white; next; plot 2 p.csv; expect gen 1");
    assert_eq!(
        folder.read("p.csv"),
        "generation,white,black,population\n1,56,0,56\n2,72,0,72\n3,48,0,48\n"
    );
}

#[test]
fn a_chart_has_a_point_for_every_generation() {
    let folder = Folder::new();
    folder.json("load battle; plot 50 a.svg; plot 50 a.csv");
    let table = folder.read("a.csv");
    let svg = folder.read("a.svg");
    for (column, colour) in [(1, "#ffffff"), (2, "#000000")] {
        let count = |row: &str| row.split(',').nth(column).unwrap().parse::<f64>().unwrap();
        let counts: Vec<f64> = table.lines().skip(1).map(count).collect();
        let line = svg.lines().find(|line| line.contains(&format!("stroke=\"{colour}"))).unwrap();
        let points = line.split('"').nth_back(1).unwrap().split(' ');
        let heights: Vec<f64> =
            points.map(|at| at.split_once(',').unwrap().1.parse().unwrap()).collect();
        assert_eq!(heights.len(), 51);
        // The label of a grid line says which count its height stands for.
        let height_of = |label: &str| {
            let text =
                svg.lines().find(|line| line.ends_with(&format!(">{label}</text>"))).unwrap();
            text.split('"').nth(3).unwrap().parse::<f64>().unwrap() - 4.0
        };
        let per_cell = (height_of("40") - height_of("0")) / 40.0;
        for (count, height) in counts.iter().zip(heights) {
            assert!(
                (height_of("0") + count * per_cell - height).abs() < 1.5,
                "{count} at {height}"
            );
        }
    }
}

#[test]
fn plot_writes_what_the_name_promises() {
    let folder = Folder::new();
    folder.json(
        "load block; plot 50 a.PNG; plot 2 a.csv; plot 2 a.csv.gz; border open; plot 2^200 b.png",
    );
    // A block's four cells are a level line, and there are no white ones.
    let rows = png_rows(&folder.path("a.PNG"));
    assert_eq!(rows.iter().filter(|row| row.contains(&"*".repeat(700))).count(), 3);
    assert!(!rows.concat().contains('O'));
    assert_eq!(png_rows(&folder.path("b.png")).len(), rows.len());

    let packed = flate2::read::GzDecoder::new(File::open(folder.path("a.csv.gz")).unwrap());
    assert_eq!(std::io::read_to_string(packed).unwrap(), folder.read("a.csv"));
    for name in ["a.gif", "a.jpg", "a.png.gz"] {
        let ran = folder.run(&["-c", &format!("plot 5 {name}")]);
        assert!(ran.err.contains("cannot write this kind of picture"), "{ran:?}");
        assert!(!folder.path(name).exists());
    }
}

#[test]
fn a_handout_has_each_cell_of_each_generation_apart() {
    let folder = Folder::new();
    let replies = folder.json(&format!("{WORLD}; export a.svg frames 4 step 2 grid labels paper; export a.png paper scale 16; export a.gif frames 3 grid; next 2; next 2; next 2"));
    let shown = [&replies[2], &replies[6], &replies[7], &replies[8]];
    let total = |colour: &str| {
        shown.iter().map(|reply| reply[colour].as_u64().unwrap() as usize).sum::<usize>()
    };
    let svg = folder.read("a.svg");
    assert_eq!(svg.matches("<rect x=").count(), total("black"));
    assert_eq!(svg.matches("<circle").count(), total("white"));
    assert!(svg.contains(">generation 6<") && !svg.contains(">generation 1<"));
    assert_eq!(gif_frames(&folder.path("a.gif")).len(), 3);

    // Through the middle of a row, each black cell is a run of its own.
    let rows = png_rows(&folder.path("a.png"));
    for (y, cells) in cells(WORLD, 1).iter().enumerate() {
        let runs = rows[12 + 16 * y + 8].split('O').filter(|run| run.len() == 11);
        assert_eq!(runs.count(), cells.matches('*').count());
    }
}

/// The contrast of two colours, as the Web Content Accessibility Guidelines define it.
fn contrast(a: &[u8], b: &[u8]) -> f64 {
    let linear = |part: u8| match f64::from(part) / 255.0 {
        dim @ ..=0.04045 => dim / 12.92,
        part => ((part + 0.055) / 1.055).powf(2.4),
    };
    let [a, b] = [a, b].map(|rgb| {
        0.05 + 0.2126 * linear(rgb[0]) + 0.7152 * linear(rgb[1]) + 0.0722 * linear(rgb[2])
    });
    a.max(b) / a.min(b)
}

#[test]
fn cells_and_grid_lines_stand_out_from_the_background() {
    let folder = Folder::new();
    folder.json("load glider; export one.png grid; set white 0 0; export two.png grid");
    let ratios = |name: &str| {
        let decoder = png::Decoder::new(BufReader::new(File::open(folder.path(name)).unwrap()));
        let palette = decoder.read_info().unwrap().info().palette.clone().unwrap();
        // The palette has the background, black, white and the grid's lines, in that order.
        [1, 2, 3].map(|ink| (10.0 * contrast(&palette[..3], &palette[3 * ink..])).round() / 10.0)
    };
    let [black, _, lines] = ratios("one.png");
    assert!(black >= 15.0 && lines >= 3.0, "{black} {lines}");
    let [black, white, lines] = ratios("two.png");
    assert!(black >= 7.0 && white >= 3.0 && lines >= 3.0, "{black} {white} {lines}");
}

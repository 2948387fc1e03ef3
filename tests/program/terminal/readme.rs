//! The picture in the README is drawn from a real session on a terminal.

use vt100::{Color, Screen};

use super::Tty;
use crate::{Folder, project};

const COLUMNS: u16 = 62;
const ROWS: u16 = 120;
/// The size of a character in the picture.
const WIDTH: u16 = 8;
const HEIGHT: u16 = 16;

/// The commands of the README's first block, without their comments.
fn commands() -> Vec<String> {
    let readme = std::fs::read_to_string(project("README.md")).unwrap();
    let typed = readme.lines().filter_map(|line| line.strip_prefix("> "));
    typed.map(|line| line.split('#').next().unwrap().trim().into()).collect()
}

/// One of the 256 colours from 16 up, or `usual` for the terminal's own.
fn hex(colour: Color, usual: &str) -> String {
    let level = |n: u8| if n == 0 { 0 } else { 55 + 40 * n };
    let [red, green, blue] = match colour {
        Color::Idx(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Idx(cube @ 16..) => {
            [(cube - 16) / 36, (cube - 16) / 6 % 6, (cube - 16) % 6].map(level)
        }
        _ => return usual.into(),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// One row of the screen, as runs of characters that have the same colours.
fn row(screen: &Screen, row: u16, left: u16, top: u16) -> String {
    let cells =
        Vec::from_iter((0..COLUMNS).map(|column| (column, screen.cell(row, column).unwrap())));
    let style = |cell: &vt100::Cell| (cell.fgcolor(), cell.bgcolor(), cell.bold());
    let mut svg = String::new();
    for run in cells.chunk_by(|(_, a), (_, b)| style(a) == style(b)) {
        let x = |column: u16| left + column * WIDTH;
        let (ink, paper, is_bold) = style(run[0].1);
        if paper != Color::Default {
            let size = format!(r#"width="{}" height="{HEIGHT}""#, run.len() as u16 * WIDTH);
            svg += &format!(
                r#"<rect x="{}" y="{top}" {size} fill="{}"/>"#,
                x(run[0].0),
                hex(paper, "")
            );
        }
        // Each word is placed by itself, so that any font lines up.
        let is_blank = |cell: &vt100::Cell| cell.contents().trim().is_empty();
        let words = run.chunk_by(|(_, a), (_, b)| is_blank(a) == is_blank(b));
        for word in words.filter(|word| !is_blank(word[0].1)) {
            let text = String::from_iter(word.iter().map(|(_, cell)| cell.contents()));
            let place = format!(r#"x="{}" y="{}""#, x(word[0].0), top + 12);
            let weight = if is_bold { r#" font-weight="bold""# } else { "" };
            let fill = hex(ink, "#d8d8d8");
            svg += &format!(
                r#"<text {place} fill="{fill}"{weight}>{}</text>"#,
                text.replace('>', "&gt;")
            );
        }
    }
    svg + "\n"
}

#[test]
fn the_picture_in_the_readme_is_of_its_session() {
    let mut tty = Tty::with_unicode(&Folder::new());
    tty.resize(COLUMNS, ROWS);
    let commands = commands();
    for command in &commands {
        tty.send(command).send("\r");
        match command.as_str() {
            "quit" => tty.until("the end", |screen| {
                screen.contents().contains("> quit") && !screen.bracketed_paste()
            }),
            _ => tty.until_prompt(&format!("> {command}\n"), "> "),
        };
    }

    // The session is shown in two columns, from its first command on.
    let screen = tty.emulator.screen();
    let lines = (0..).zip(screen.rows(0, COLUMNS));
    let prompts =
        Vec::from_iter(lines.filter(|(_, line)| line.starts_with("> ")).map(|(row, _)| row));
    assert_eq!(prompts.len(), commands.len());
    let halves = [prompts[0]..prompts[3], prompts[3]..prompts[prompts.len() - 1] + 1];
    let height = (halves[0].len().max(halves[1].len()) as u16 + 2) * HEIGHT;
    let size = format!(r#"width="{}" height="{height}""#, (2 * COLUMNS + 4) * WIDTH);
    let font = r#"font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="13.3""#;
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" {size} {font} shape-rendering="crispEdges">"#
    );
    svg += &format!("\n<rect {size} fill=\"#1c1c1c\"/>\n");
    for (half, rows) in (0..).zip(halves) {
        for (line, number) in (1..).zip(rows) {
            svg += &row(screen, number, (half * COLUMNS + 2) * WIDTH, line * HEIGHT);
        }
    }
    let path = project("docs/session.svg");
    let old = std::fs::read_to_string(&path).unwrap_or_default();
    crate::transcripts::check(&path, &old, &(svg + "</svg>\n"));
}

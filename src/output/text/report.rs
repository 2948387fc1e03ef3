//! Outcomes in words.

use super::game::GameBoard;
use super::layout::LINES_AROUND;
use super::{Role, Text, answers, board, chart, game, help, lessons, marks, parts, search, status};
use crate::base::words::{LONGEST_NAME, abridged, counted, never_a_formula};
use crate::format::catalogue;
use crate::format::catalogue::Kind;
use crate::model::world::{About, World};
use crate::output::Scene;
use crate::session::outcome::{Note, Outcome, Reply, SearchOutcome};

/// The text for standard output. If `quiet`, only the answer that the command was asked for.
pub fn reply(reply: &Reply, scene: &Scene<'_>, quiet: bool) -> Text {
    let mut text = Text::default();
    for note in reply.notes.iter().filter(|_| !quiet) {
        text.append(self::note(note, scene.world));
    }
    match &reply.outcome {
        Outcome::Changed if quiet => text.append(game::news(&reply.notes, scene, quiet)),
        Outcome::Settled(settled) if quiet => text.append(answers::settled(settled)),
        Outcome::Pen(_)
        | Outcome::Saved { .. }
        | Outcome::GameSaved(_)
        | Outcome::Copied { .. }
        | Outcome::Labelled
        | Outcome::Assigned { .. }
        | Outcome::Recording(_)
        | Outcome::Exported { .. }
        | Outcome::TrendSaved { .. }
            if quiet =>
        {
            &mut text
        }
        Outcome::Changed | Outcome::Shown if game_board_with_panel(scene).is_some() => {
            text.append(board_with(game::panel(scene, true), scene))
        }
        Outcome::Changed | Outcome::Shown => {
            text.append(game::preface(&reply.notes, scene));
            text.append(board_with(game::news(&reply.notes, scene, quiet), scene))
        }
        Outcome::Settled(settled) => text.append(board_with(answers::settled(settled), scene)),
        Outcome::SearchOutcome(found @ SearchOutcome::Found { .. }) if !quiet => {
            text.append(board_with(search::search_outcome(found, scene.world), scene))
        }
        Outcome::SearchOutcome(search_outcome) => {
            text.append(search::search_outcome(search_outcome, scene.world))
        }
        Outcome::Unsettled(most) => text.line(
            Role::Plain,
            format_args!(
                "not settled within {}; the world is unchanged",
                counted(most, "generation")
            ),
        ),
        Outcome::Exported { path, size: [width, height], frames } => {
            let film = if *frames > 1 { format!(", {frames} frames") } else { String::new() };
            text.line(Role::Plain, format_args!("exported {path} ({width}x{height} pixels{film})"))
        }
        Outcome::Trend(samples) => text.append(chart::draw(samples, scene)),
        Outcome::TrendSaved { path, rows } => {
            text.line(Role::Plain, format_args!("saved {path} ({})", counted(rows, "generation")))
        }
        Outcome::Identity(identity) => text.append(answers::identity(identity, scene.world)),
        Outcome::Assigned { name, value } => {
            text.line(Role::Plain, format_args!("{name} = {value}"))
        }
        Outcome::Copied { name, cells } => {
            text.line(Role::Plain, format_args!("copied {} as {name}", counted(cells, "cell")))
        }
        Outcome::Info | Outcome::Labelled => text.append(parts::info(scene.world)),
        Outcome::Found { found, is_periodic } => text.append(parts::found(found, *is_periodic)),
        Outcome::Envelope(envelope) => text.append(parts::envelope(envelope, scene)),
        Outcome::Census(census) => text.append(answers::census(census)),
        Outcome::Difference(found) if found.is_none() => {
            text.line(Role::Plain, format_args!("the same as {}", found.name))
        }
        Outcome::Difference(found) => text.append(marks::difference(found, scene)),
        Outcome::SoupCensus(soup_census, kept) => {
            text.append(answers::soup_census(soup_census, scene.world));
            match kept.as_ref().filter(|_| !quiet) {
                Some(kept) => text.line(
                    Role::Plain,
                    format_args!("kept {}, each with its soup", counted(kept.len(), "rare object")),
                ),
                None => &mut text,
            }
        }
        Outcome::Listing(wanted, listing) => {
            text.append(search::listing(wanted, listing, scene.world))
        }
        Outcome::Row(fields) => text.line(Role::Plain, csv_row(fields)),
        Outcome::Advice(advice, None) => text.append(game::advice(advice)),
        Outcome::Advice(_, Some(clue)) => {
            text.line(Role::Plain, format_args!("hint: {}", game::clue(clue)))
        }
        Outcome::Record(record) => text.append(game::record(record)),
        Outcome::Solution(solution) => text.append(game::solution(solution)),
        Outcome::Review(remarks) => text.append(game::review(remarks, scene)),
        Outcome::Position(position) => {
            text.append(board_with(game::remark(&position.remark), &scene.at(position)))
        }
        Outcome::Score => text.append(game::score(scene)),
        Outcome::Status => text.append(status::full(scene)),
        Outcome::Size => text.line(
            Role::Plain,
            scene.world.size().map_or(scene.world.space.to_string(), |size| size.to_string()),
        ),
        Outcome::Rule => text.line(Role::Plain, &scene.world.rule),
        Outcome::Pen(Some(state)) => {
            let name = scene.world.rule.name_of(*state);
            text.line(Role::Plain, format_args!("{name} pen: type X Y to add or erase a cell"))
        }
        Outcome::Pen(None) => text.line(Role::Plain, "no pen"),
        Outcome::Overlaid(overlay, rule, world) => text
            .append(lessons::overlaid(*overlay, *rule, &Scene { world, ..*scene }))
            .append(status::brief(scene))
            .append(lessons::legend(*overlay, scene.colour)),
        Outcome::Why(around) => text.append(lessons::why(around, scene)),
        Outcome::Marks(sheet) => text.append(marks::sheet(sheet, scene)),
        Outcome::Saved { path, format } => {
            text.line(Role::Plain, format_args!("saved {path} ({})", format.title()))
        }
        Outcome::GameSaved(Some(path)) => {
            text.line(Role::Plain, format_args!("saved {path} (game)"))
        }
        Outcome::GameSaved(None) => text.line(Role::Plain, game::KEPT),
        Outcome::Echo(line) => text.line(Role::Plain, line),
        Outcome::File(lines) => {
            lines.split_terminator('\n').fold(&mut text, |text, line| text.line(Role::Plain, line))
        }
        Outcome::Patterns(entries) => text.append(patterns(entries, scene.screen)),
        Outcome::Help(topic) => text.append(help::topic(*topic, scene.screen)),
        Outcome::Recording(Some(path)) => {
            text.line(Role::Plain, format_args!("recording to {path}"))
        }
        Outcome::Recording(None) => text.line(Role::Plain, "recording stopped"),
        Outcome::Done => &mut text,
    };
    text
}

pub fn csv_row(fields: &[String]) -> String {
    let field = |text: &String| if text == "null" { String::new() } else { never_a_formula(text) };
    let mut writer = csv::Writer::from_writer(Vec::new());
    _ = writer.write_record(fields.iter().map(field));
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).trim_end_matches('\n').into()
}

fn game_board_with_panel(scene: &Scene<'_>) -> Option<GameBoard> {
    GameBoard::new(scene, LINES_AROUND).filter(GameBoard::has_panel)
}

/// The board and the status line, with `words` beside a game's board or else below.
fn board_with(mut words: Text, scene: &Scene<'_>) -> Text {
    /// Room for the computer's move and whose turn it is, or for who won and how.
    const GAME_LINES: usize = 2;
    if let Some(board) = game_board_with_panel(scene) {
        let mut text = board.draw(scene, &words, &|_, glyph| glyph);
        text.append(status::brief(scene));
        return text;
    }
    if scene.screen.is_some() && scene.drawn_game().is_some() {
        // Without padding, the board would change size from turn to turn.
        words.pad(GAME_LINES);
    }
    let mut text = match GameBoard::new(scene, LINES_AROUND + words.height()) {
        Some(board) => board.draw(scene, &words, &|_, glyph| glyph),
        None => board::world(scene, words.height()),
    };
    text.append(status::brief(scene)).append(words);
    text
}

pub fn note(note: &Note, world: &World) -> Text {
    let mut text = Text::default();
    match note {
        Note::Title => {
            let About { name, author, .. } = &*world.about;
            text.line(Role::Strong, abridged(name.as_deref().unwrap_or("A pattern"), LONGEST_NAME));
            if let Some(author) = author {
                text.add(Role::Plain, format_args!(", by {}", abridged(author, LONGEST_NAME)));
            }
        }
        Note::Assumed(reading) => _ = text.line(Role::Faint, reading),
        Note::Grew(size) => {
            _ = text.line(Role::Plain, format_args!("the field grew to {size} to make room"))
        }
        Note::Seed { seed, .. } => _ = text.line(Role::Plain, format_args!("seed {seed}")),
        // These go below the board, where they cannot scroll away.
        Note::GameBegan | Note::GameResumed(_) | Note::ComputerMoved(..) | Note::GameEnded => {}
    }
    text
}

/// Lists the patterns. Gives only their names if a line for each would not fit the screen.
fn patterns(entries: &[&catalogue::Entry], screen: Option<[usize; 2]>) -> Text {
    /// The headings, the command and the next prompt.
    const OTHER_LINES: usize = 5;
    let is_too_long = screen.is_some_and(|[_, rows]| entries.len() + OTHER_LINES > rows);
    let mut text = Text::default();
    for group in entries.chunk_by(|a, b| a.kind == b.kind) {
        text.line(
            Role::Strong,
            match group[0].kind {
                Kind::World => "Worlds, each with its own field:",
                Kind::Standard => "Standard patterns, centred in the current field:",
                Kind::Plane => "On the open plane:",
                Kind::Object => "Well-known objects, on the open plane:",
            },
        );
        if is_too_long {
            let names: Vec<_> = group.iter().map(|entry| entry.name).collect();
            text.line(Role::Command, format_args!("  {}", names.join("  ")));
            continue;
        }
        for entry in group {
            text.line(Role::Command, format_args!("  {:18}", entry.name))
                .add(Role::Plain, format_args!(" {}", entry.description));
        }
    }
    if entries.len() == catalogue::ENTRIES.len()
        && entries.iter().all(|entry| entry.kind != Kind::Object)
    {
        let more = catalogue::all().count() - entries.len();
        text.line(
            Role::Plain,
            format_args!(
                "`patterns WORD` searches these and {more} more, and describes what it finds."
            ),
        );
    } else if is_too_long {
        text.line(Role::Plain, "Use a more specific word to see their descriptions too.");
    }
    text
}

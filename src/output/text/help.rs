//! Help pages and highlighting, from the command table.

use super::{Role, Text};
use crate::base::words::listed;
use crate::language::table::{TOPICS, Topic};
use crate::language::{Guide, HelpTopic, Spec, spec_of, split, table};
use crate::model::cell::Colour;

/// Longer lines are tiring to read, even on a wide terminal.
const WIDTH: usize = 79;
/// A page of this many lines fits a small terminal, with the command and the prompt.
const HEIGHT: usize = 22;
/// The width of the overview's left column, which holds the basic commands and [`JOBS`].
const EXAMPLE_WIDTH: usize = 27;
/// Room for the longest name of a command.
const NAME_WIDTH: usize = 10;

/// What a newcomer may want to do first. Each works in a new session.
const JOBS: &[(&str, &str)] = &[
    ("load pulsar; play", "watch a pattern; `patterns` lists the others"),
    ("load glider; why 4 3", "ask why a cell lives or dies"),
    ("load gosper-gun; identify", "find out what a pattern is and does"),
    ("edit", "draw with the mouse; `save FILE` keeps it"),
    ("game", "play white against the computer's black"),
    ("game names Ann Bob", "play against another person"),
    ("help questions", "check an answer, chart a population, and more"),
];

pub fn topic(topic: HelpTopic, screen: Option<[usize; 2]>) -> Text {
    let text = match topic {
        HelpTopic::Overview => overview(),
        HelpTopic::All => summaries(TOPICS),
        HelpTopic::Topic(topic) => summaries(std::slice::from_ref(topic)),
        HelpTopic::Command(spec) => {
            let roomy = page(spec, true).wrapped(WIDTH);
            page(spec, roomy.height() <= HEIGHT)
        }
        HelpTopic::Guide(guide) => self::guide(guide),
    };
    text.wrapped(screen.map_or(WIDTH, |[columns, _]| columns.min(WIDTH)))
}

fn guide(guide: &Guide) -> Text {
    let mut text = Text::default();
    for line in guide.text.lines() {
        text.line(if line.starts_with(' ') { Role::Plain } else { Role::Strong }, line);
    }
    text
}

fn overview() -> Text {
    let mut text = Text::of(Role::Strong, "Six commands are enough to start:");
    for spec in TOPICS[0].commands {
        // Some optional arguments are left to the command's own page, to keep the row short.
        let usage = spec.usages().next().unwrap_or_default();
        let usage = usage.replace(" [X Y ...]", "").replace(" [neighbours|changes]", "");
        row(&mut text, &usage, EXAMPLE_WIDTH, spec.summary);
    }
    text.line(Role::Strong, "Things to try:");
    for (example, purpose) in JOBS {
        row(&mut text, example, EXAMPLE_WIDTH, purpose);
    }
    text.line(Role::Strong, "More help:");
    row(&mut text, "help COMMAND", EXAMPLE_WIDTH, "explain one command, as in `help load`");
    row(&mut text, "help all", EXAMPLE_WIDTH, "list every command");
    row(&mut text, "help TOPIC", EXAMPLE_WIDTH, "read about one of these topics:");
    let topics = Vec::from_iter(table::topic_names());
    text.line(Role::Plain, format_args!("    {}", topics.join(", ")));
    text.line(
        Role::Plain,
        "Tab completes a word, `undo` takes back a change, and `;` separates commands.",
    );
    text
}

/// A line for each command of some topics.
fn summaries(topics: &[Topic]) -> Text {
    let mut text = Text::default();
    for topic in topics {
        text.line(Role::Strong, topic.title);
        for spec in topic.commands {
            row(&mut text, spec.name(), NAME_WIDTH, spec.summary);
        }
    }
    text.line(Role::Plain, "`help COMMAND` explains one of these, with examples.");
    text
}

fn row(text: &mut Text, typed: &str, width: usize, meaning: &str) {
    text.line(Role::Command, format_args!("  {typed:width$}")).add(Role::Plain, meaning);
}

fn page(spec: &Spec, has_gaps: bool) -> Text {
    let mut text = Text::default();
    for usage in spec.usages() {
        text.line(Role::Command, usage);
    }
    for (index, paragraph) in paragraphs(spec).iter().enumerate() {
        text.pad(text.height() + usize::from(has_gaps && index > 0));
        text.line(Role::Plain, format_args!("  {paragraph}"));
    }
    text.line(Role::Strong, "Try:");
    for example in spec.examples {
        text.line(Role::Plain, format_args!("  {example}"));
    }
    text
}

fn paragraphs(spec: &Spec) -> Vec<String> {
    let mut summary = format!("{}{}.", spec.summary[..1].to_uppercase(), &spec.summary[1..]);
    if let [_, aliases @ ..] = spec.names
        && !aliases.is_empty()
    {
        let aliases = aliases.iter().map(|alias| format!("`{alias}`"));
        summary += &format!(" You can also type {}.", listed(aliases, "or"));
    }
    [summary].into_iter().chain(spec.details.lines().map(String::from)).collect()
}

/// A line being typed, with its commands, colours and comment picked out.
pub fn highlighted(line: &str) -> Text {
    let mut text = Text::of(Role::Plain, "");
    let mut done = 0;
    for span in split(line) {
        text.add(Role::Faint, &line[done..span.start]);
        let command = &line[span.clone()];
        for (index, piece) in command.split_inclusive(char::is_whitespace).enumerate() {
            let word = piece.trim_end();
            let colour = [Colour::White, Colour::Black]
                .into_iter()
                .find(|colour| colour.name().eq_ignore_ascii_case(word));
            let could_grow = || {
                span.start + word.len() == line.len()
                    && table::all().any(|spec| spec.name().starts_with(&word.to_lowercase()))
            };
            let role = match (index, spec_of(command)) {
                (0, _) if table::find(word).is_some() => Role::Command,
                (0, None) if !could_grow() => Role::Error,
                (1.., Some(spec))
                    if colour.is_some() && spec.keywords().any(|keyword| keyword == "white") =>
                {
                    Role::cell(colour)
                }
                _ => Role::Plain,
            };
            text.add(role, word).add(Role::Plain, &piece[word.len()..]);
        }
        done = span.end;
    }
    text.add(Role::Faint, &line[done..]);
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    const MARKER: &str = "<!-- What follows is made from src/language/table. -->\n";

    fn reference() -> String {
        let mut page = String::new();
        for topic in TOPICS {
            page += &format!("\n## {}\n", topic.title);
            for spec in topic.commands {
                let usages: Vec<_> = spec.usages().map(|usage| format!("`{usage}`")).collect();
                let examples =
                    String::from_iter(spec.examples.iter().map(|line| format!("    {line}\n")));
                let [summary, details @ ..] = &paragraphs(spec)[..] else { unreachable!() };
                page += &format!("\n### {}\n\n{summary}\n\n{examples}\n", spec.name());
                page += &format!("Syntax: {}\n", usages.join(" or "));
                details.iter().for_each(|paragraph| page += &format!("\n{paragraph}\n"));
            }
        }
        page
    }

    #[test]
    fn the_reference_page_is_up_to_date() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/commands.md");
        let page = std::fs::read_to_string(path).unwrap();
        let fresh = format!("{}{MARKER}{}", page.split_once(MARKER).unwrap().0, reference());
        if std::env::var_os("LIFESH_UPDATE").is_some() {
            std::fs::write(path, &fresh).unwrap();
        } else {
            assert!(page == fresh, "docs/commands.md is stale: run `LIFESH_UPDATE=1 cargo test`");
        }
    }

    #[test]
    fn every_page_fits_one_screen() {
        let names = table::all().map(Spec::name).chain(table::topic_names());
        for page in names.map(|name| table::topic(name).unwrap()).chain([HelpTopic::Overview]) {
            let page = topic(page, None).painted(false);
            assert!(
                page.lines().count() <= HEIGHT && page.lines().all(|line| line.len() < 80),
                "{page}"
            );
        }
    }

    #[test]
    fn no_topic_is_hidden_by_a_command_of_its_name() {
        assert!(table::topic_names().all(|name| table::find(name).is_none()));
    }

    #[test]
    fn highlighting_keeps_the_line() {
        for line in ["", " set  white 1 2 ;nxet; # a; b", "echo 'é;' \"", "3 4"] {
            assert_eq!(highlighted(line).painted(false), format!("{line}\n"));
        }
    }
}

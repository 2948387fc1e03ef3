//! Help pages and highlighting, from the command table.

use super::{Role, Text};
use crate::language::table::TOPICS;
use crate::language::{Guide, HelpTopic, Spec, spec_of, split, table};
use crate::model::cell::Colour;

const WIDTH: usize = 78;
/// Room for the longest of the first six commands, with its arguments.
const USAGE_WIDTH: usize = 26;

pub fn topic(topic: HelpTopic) -> Text {
    match topic {
        HelpTopic::Overview => overview(),
        HelpTopic::Command(spec) => page(spec),
        HelpTopic::Guide(guide) => self::guide(guide),
    }
}

fn guide(guide: &Guide) -> Text {
    let mut text = Text::default();
    for line in guide.text.lines() {
        text.line(if line.starts_with(' ') { Role::Plain } else { Role::Strong }, line);
    }
    text
}

/// One screen: the commands that matter most, then the names of the rest.
fn overview() -> Text {
    let mut text = Text::default();
    for spec in TOPICS[0].commands {
        let arguments = spec.forms[0].split(" [X").next().unwrap_or_default();
        let padding = USAGE_WIDTH - spec.name().len();
        text.line(Role::Command, spec.name())
            .add(Role::Plain, format_args!(" {arguments:padding$} {}", spec.summary));
    }
    text.line(Role::Plain, "");
    for topic in &TOPICS[1..] {
        let names: Vec<_> = topic.commands.iter().map(Spec::name).collect();
        text.line(Role::Plain, format_args!("{:9}", topic.title))
            .add(Role::Command, names.join("  "));
    }
    text.line(Role::Plain, "");
    text.line(Role::Plain, "New to Life? See `help rules`, `help formats` and `help keys`.").line(
        Role::Plain,
        "`help COMMAND` explains one. Tab completes, and `;` separates commands.",
    );
    text
}

fn page(spec: &Spec) -> Text {
    let mut text = Text::default();
    spec.usages().for_each(|usage| wrap(&mut text, Role::Command, &usage, ["", "    "]));
    paragraphs(spec)
        .iter()
        .for_each(|paragraph| wrap(&mut text, Role::Plain, paragraph, ["  "; 2]));
    text.line(Role::Strong, "Try:");
    for example in spec.examples {
        text.line(Role::Plain, format_args!("  {example}"));
    }
    text
}

/// Fills lines with `words`; the first line and the others each have their indent.
pub fn wrap(text: &mut Text, role: Role, words: &str, [first, other]: [&str; 2]) {
    let options = textwrap::Options::new(WIDTH).initial_indent(first).subsequent_indent(other);
    for line in textwrap::wrap(words, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
    {
        text.line(role, line);
    }
}

fn paragraphs(spec: &Spec) -> Vec<String> {
    let aliases: Vec<_> = spec.names[1..].iter().map(|alias| format!("`{alias}`")).collect();
    let aliases =
        if aliases.is_empty() { String::new() } else { format!(" Also {}.", aliases.join(", ")) };
    let summary = format!("{}{}.{aliases}", spec.summary[..1].to_uppercase(), &spec.summary[1..]);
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
                page += &format!(
                    "\n### {}\n\n{}\n\n{}\n\n",
                    spec.name(),
                    usages.join(", "),
                    paragraphs(spec).join("\n\n")
                );
                spec.examples.iter().for_each(|example| page += &format!("    {example}\n"));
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
        for page in
            table::all().map(page).chain([overview()]).chain(table::GUIDES.iter().map(guide))
        {
            let page = page.painted(false);
            assert!(
                page.lines().count() <= 22 && page.lines().all(|line| line.len() < 80),
                "{page}"
            );
        }
    }

    #[test]
    fn highlighting_keeps_the_line() {
        for line in ["", " set  white 1 2 ;nxet; # a; b", "echo 'é;' \"", "3 4"] {
            assert_eq!(highlighted(line).painted(false), format!("{line}\n"));
        }
    }
}

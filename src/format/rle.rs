//! RLE: `#` comments, a header, and runs of cells up to a `!`.

use num_bigint::BigUint;
use num_traits::Zero;

use super::error::{Problem, ReadError, Warning, WriteError};
use super::golly::{self, Setting, big_number, field_corner};
use super::notes::{self, Note, Notes, tagged};
use super::rle_body::write_runs;
use super::rows::Sink;
use super::runs::{Runs, Stop};
use super::source::{Line, Source};
use super::{Loaded, is_bare_rle, is_rle_header};
use crate::control::Control;
use crate::geometry::{Field, Point};
use crate::world::World;

/// All that comes before the cells.
#[derive(Default)]
struct Head {
    setting: Setting,
    has_rule: bool,
    notes: Notes,
    size: [u64; 2],
    position: Option<Point>,
    generation: BigUint,
    warnings: Vec<Warning>,
}

impl Head {
    fn comment(&mut self, line: &Line) -> Result<(), ReadError> {
        match tagged(&line.text) {
            ("CXRLE", _) if !self.notes.is_empty() => self.warnings.push(Warning::LateExtension),
            ("CXRLE", settings) => {
                for (key, value) in
                    settings.split_whitespace().filter_map(|word| word.split_once('='))
                {
                    self.extension(key, value).map_err(|problem| line.error(value, problem))?;
                }
            }
            // In older files `#P` and `#R` give a corner, which Golly ignores.
            (tag @ ("r" | "R"), rule) if tag == "r" || rule.contains('/') => {
                self.rule(line, rule)?
            }
            ("P" | "R", _) => {}
            _ => self.notes.add_tagged(line)?,
        }
        Ok(())
    }

    fn extension(&mut self, key: &str, value: &str) -> Result<(), Problem> {
        if key == "Gen" {
            self.generation = golly::generation(value)?;
        } else if key == "Pos" {
            let (x, y) = value.split_once(',').ok_or(Problem::Expected("Pos=X,Y"))?;
            self.position = Some(Point::new(big_number(x)?, big_number(y)?));
        }
        Ok(())
    }

    fn rule(&mut self, line: &Line, rule: &str) -> Result<(), ReadError> {
        self.has_rule = true;
        self.setting = Setting::parse(rule).map_err(|problem| line.error(rule.trim(), problem))?;
        Ok(())
    }

    /// Reads the header, and returns any cells that follow it on the same line.
    fn header<'a>(&mut self, line: &'a Line) -> Result<&'a str, ReadError> {
        let mut rest = line.text.trim();
        while let Some((key, after)) = rest.split_once('=') {
            // A rule has commas of its own, so a value ends at the comma before the next key.
            let next_key = after
                .find('=')
                .map(|equals| after[..equals].trim_end().rfind([',', ' ', '\t']).unwrap_or(0));
            let (mut value, mut following) = after.split_at(next_key.unwrap_or(after.len()));
            if next_key.is_none()
                && let Some((before, cells)) = split_off_cells(value)
            {
                (value, following) = (before, cells);
            }
            let value = value.trim().trim_end_matches(',').trim_end();
            match key.trim().to_lowercase().as_str() {
                key @ ("x" | "y") => {
                    let side = big_number(value).map_err(|problem| line.error(value, problem))?;
                    self.size[usize::from(key == "y")] = side.try_into().unwrap_or(0);
                }
                "rule" if !value.is_empty() => self.rule(line, value)?,
                other if other.chars().all(char::is_alphanumeric) => {}
                _ => {
                    return Err(
                        line.error(key, Problem::Expected("`x = WIDTH, y = HEIGHT, rule = RULE`"))
                    );
                }
            }
            rest = following.trim_start_matches([',', ' ', '\t']);
        }
        Ok(rest)
    }

    /// Golly's coordinates of the top-left of the body.
    fn corner(&self) -> Point {
        let [width, height] = self.size;
        let fits = |field: Field| {
            (1..=field.size.width.into()).contains(&width)
                && (1..=field.size.height.into()).contains(&height)
        };
        match &self.position {
            Some(position) => position.clone(),
            None if self.setting.space.field().is_some_and(fits) => {
                Point::new(-(width as i64 / 2), -(height as i64 / 2))
            }
            None => field_corner(self.setting.space),
        }
    }
}

/// Splits the header's last value from a body that a paste has pulled up onto its line.
fn split_off_cells(value: &str) -> Option<(&str, &str)> {
    let value = value.trim();
    let mut gaps =
        value.match_indices(char::is_whitespace).map(|(at, _)| value.split_at(at)).take(4);
    gaps.find(|(_, rest)| {
        rest.split_whitespace().next().is_some_and(|word| {
            word.contains(['$', '!']) || is_bare_rle(word) && word.contains('o')
        })
    })
}

pub fn read(source: &mut Source<'_>, control: &Control) -> Result<Loaded, ReadError> {
    let mut head = Head::default();
    let mut header = None;
    while header.is_none() && source.skip_blanks()?.is_some() {
        // A body may be one endless line, so it is told from a title without being read as one.
        let mut ahead = source
            .preview()?
            .split(|&byte| byte == b'\n')
            .map(|line| String::from_utf8_lossy(&line[..line.len().min(80)]));
        let is_header =
            |line: &str| is_rle_header(line) || line.trim_end().eq_ignore_ascii_case("x");
        let start = ahead.next().unwrap_or_default();
        let is_title = || {
            !start.contains('$')
                && ahead
                    .take(16)
                    .take_while(|line| !line.contains('$'))
                    .any(|line| is_header(&line))
        };
        if !(start.starts_with('#') || is_header(&start) || is_title()) {
            break;
        }
        let Some(line) = source.line()? else { break };
        if line.text.starts_with('#') {
            head.comment(&line)?;
        } else if is_rle_header(&line.text) {
            header = Some(line);
        } else {
            head.notes.add(Note::Comment, &line.text, &line)?;
        }
    }
    if header.is_none() && source.preview()?.is_empty() {
        return Err(
            Problem::Expected("an RLE header or cells, but the file has only comments").into()
        );
    }

    let first_cells = header.as_ref().map_or(Ok(""), |line| head.header(line))?;
    let mut runs = Runs::new(head.setting.clone(), control);
    let mut ended = match (runs.feed(format!("{first_cells}\n").as_bytes()), &header) {
        (Err((at, Stop::Problem(problem))), Some(line)) => {
            let (line, column) = line.place_of(first_cells);
            return Err(problem.at((line, column + at as u64)));
        }
        (outcome, _) => outcome.is_err(),
    };
    while !ended {
        let bytes = source.preview()?;
        if bytes.is_empty() {
            head.warnings.push(Warning::Unterminated);
            break;
        }
        let (length, outcome) = (bytes.len(), runs.feed(bytes));
        source.consume(outcome.as_ref().map_or_else(|(at, _)| *at, |()| length));
        match outcome {
            Ok(()) => {}
            Err((_, Stop::End)) => ended = true,
            Err((_, Stop::Comment)) => match source.line()? {
                Some(line) if tagged(&line.text).0 == "r" && !head.has_rule => {
                    head.comment(&line)?;
                    runs.setting = head.setting.clone();
                }
                line => line.map_or(Ok(()), |line| head.notes.add_tagged(&line))?,
            },
            Err((_, Stop::Problem(problem))) => return Err(problem.at(source.place())),
        }
    }
    let (pattern, setting) = runs.finish().map_err(|problem| problem.at(source.place()))?;
    let mut loaded = setting.load(&pattern, &head.corner(), head.notes, control)?;
    loaded.world.generation = head.generation;
    loaded.warnings.append(&mut head.warnings);
    Ok(loaded)
}

pub fn write(world: &World, sink: &mut Sink<'_>, control: &Control) -> Result<(), WriteError> {
    let bounds = world.pattern.bounds().unwrap_or_default();
    let origin = field_corner(world.space);
    let position = Point::new(&bounds.corner.x + origin.x, &bounds.corner.y + origin.y);
    let generation = if world.generation.is_zero() {
        String::new()
    } else {
        format!(" Gen={}", world.generation)
    };
    sink.line(format_args!("#CXRLE Pos={position}{generation}"))?;
    notes::write(&world.about, ["#N ", "#O ", "#C "], sink)?;
    sink.line(format_args!(
        "x = {}, y = {}, rule = {}",
        bounds.width,
        bounds.height,
        golly::rule_string(world)
    ))?;

    let two_colours = golly::has_white(world);
    write_runs(&world.pattern.moved_to(&Point::default(), control)?, two_colours, sink, control)?;
    if two_colours {
        sink.bytes(format!("\n{}", golly::rule_table(world.rule)).as_bytes())?;
    }
    Ok(())
}

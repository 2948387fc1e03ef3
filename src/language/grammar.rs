//! The arguments of each command that has more than one, built from [`super::tokens`].

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::one_of;
use nom::combinator::{cond, cut, fail, opt, peek, verify};
use nom::multi::many0;
use num_bigint::BigUint;

use super::command::*;
use super::tokens::*;
use crate::base::limits;
use crate::base::words::is_control;
use crate::format::{Format, Hints};
use crate::image::SheetOptions;
use crate::model::cell::{Colour, Palette, State};
use crate::model::geometry::{Axis, Orientation, Rect};
use crate::model::pattern::Recolouring;
use crate::model::topology::{Border, Space, Twist};
use crate::model::view::{Overlay, Style, ViewChange};
use crate::model::world::Label;

pub type Reading<'a> = Parsed<'a, Command>;

pub fn colour(input: &str) -> Parsed<'_, Colour> {
    choice("`white` or `black`", &[("white", Colour::White), ("black", Colour::Black)]).parse(input)
}

/// A colour, or `state` and a number from `least` up.
fn ink(least: u64, input: &str) -> Parsed<'_, State> {
    let state = after("state", bounded("a state", least..=u8::MAX.into()));
    alt((colour.map(State::from), state.map(|state| State(state as u8)))).parse(input)
}

pub fn cell(input: &str) -> Parsed<'_, State> {
    let dead = keyword("dead").map(|()| State::DEAD);
    expect("`white`, `black`, `dead` or `state`", alt((|input| ink(0, input), dead))).parse(input)
}

pub fn turn(input: &str) -> Parsed<'_, Orientation> {
    const TURNS: &[(&str, Orientation)] = &[
        ("0", Orientation::NUMBERED[0]),
        ("90", Orientation::CLOCKWISE),
        ("180", Orientation::HALF_TURN),
        ("270", Orientation::ANTICLOCKWISE),
        ("-90", Orientation::ANTICLOCKWISE),
    ];
    choice("`0`, `90`, `180` or `270`", TURNS).parse(input)
}

fn numbered_orientation(input: &str) -> Parsed<'_, Orientation> {
    bounded("an orientation", 0..=7)
        .map(|number| Orientation::NUMBERED[number as usize])
        .parse(input)
}

pub fn mirror(input: &str) -> Parsed<'_, Orientation> {
    choice("`x` or `y`", &[("x", Orientation::FLIP_X), ("y", Orientation::FLIP_Y)]).parse(input)
}

pub fn count_or_one(input: &str) -> Parsed<'_, BigUint> {
    unless_ended(count).map(|count| count.unwrap_or(1u8.into())).parse(input)
}

/// A name or path that takes the rest of the command.
pub fn whole_name(input: &str) -> Parsed<'_, String> {
    name(fail::<_, (), _>()).parse(input)
}

pub fn load(input: &str) -> Reading<'_> {
    let numbered = (alt((keyword("skip"), keyword("picture"))), count).map(drop);
    let (input, name) = name(alt((keyword("live"), numbered))).parse(input)?;
    let mut hints = Hints::default();
    let rest = options!(input,
        after("live", expect("the symbols that are alive", path)) => |live| hints.live = Some(live),
        after("skip", bounded("a number of lines", 0..=u32::MAX.into())) => |lines| hints.skip = lines,
        after("picture", bounded("a picture's number", 1..=u32::MAX.into()))
            => |number| hints.picture = Some(number),
    );
    Ok((rest, Command::Load(Load { name, hints })))
}

pub fn save(input: &str) -> Reading<'_> {
    let forum = keyword("forum").map(|()| Form::Forum);
    let form = alt((choice("", Format::NAMES).map(Form::File), forum));
    let form = expect("a format: text, rle, cells, life, macrocell or forum", form);
    let (input, path) = path(input)?;
    let has_form = replace(input).is_ok_and(|(_, replaces)| !replaces);
    let (input, form) = cond(has_form, unless_ended(form)).parse(input)?;
    let (rest, replaces) = replace(input)?;
    let to = (path != "-").then_some(Destination { path, replaces });
    Ok((rest, Command::Save { to, form: form.flatten() }))
}

/// Whether the word `replace` comes next.
fn replace(input: &str) -> Parsed<'_, bool> {
    opt(keyword("replace")).map(|word| word.is_some()).parse(input)
}

pub fn destination<'a>(path: impl Token<'a, String>) -> impl Token<'a, Destination> {
    (path, replace).map(|(path, replaces)| Destination { path, replaces })
}

pub fn set(input: &str) -> Reading<'_> {
    // Classic Life has one colour, which need not be named.
    let alive =
        alt((keyword("alive"), keyword("live"), peek(point).map(drop))).map(|()| State::BLACK);
    (alt((alive, cell)), points).map(|(cell, points)| Command::Set(cell, points)).parse(input)
}

pub fn enter(input: &str) -> Reading<'_> {
    let pen = alt(((|input| ink(1, input)).map(Some), keyword("off").map(|()| None)));
    expect("`white`, `black`, `state` or `off`", pen).map(Command::Enter).parse(input)
}

pub fn show(input: &str) -> Reading<'_> {
    const OVERLAYS: &[(&str, Overlay)] = &[
        ("neighbours", Overlay::Neighbours),
        ("neighbors", Overlay::Neighbours),
        ("changes", Overlay::Changes),
    ];
    unless_ended(choice("`neighbours` or `changes`", OVERLAYS)).map(Command::Show).parse(input)
}

pub fn check(input: &str) -> Reading<'_> {
    let generations = expect("a number of generations", count);
    let paths = (expect("a file, a folder or a glob", path), many0(path));
    let check = |(generations, (first, rest)): (_, (_, Vec<_>))| Command::Check {
        generations,
        paths: [first].into_iter().chain(rest).collect(),
    };
    (generations, paths).map(check).parse(input)
}

pub fn toggle(input: &str) -> Reading<'_> {
    let ink = expect("`white`, `black` or `state`", |input| ink(1, input));
    (ink, points).map(|(ink, points)| Command::Toggle(Some(ink), points)).parse(input)
}

pub fn click(input: &str) -> Reading<'_> {
    points.map(|points| Command::Toggle(None, points)).parse(input)
}

pub fn border(input: &str) -> Reading<'_> {
    const KLEIN: Twist = Twist::Klein { along: Axis::X, is_shifted: false };
    const SURFACES: &[(&str, Surface)] = &[
        ("dead", Surface::Bordered(Border::Dead)),
        ("wrap", Surface::Bordered(Border::Wrap)),
        ("torus", Surface::Bordered(Border::Wrap)),
        ("klein", Surface::Bordered(Border::Twisted(KLEIN))),
        ("cross", Surface::Bordered(Border::Twisted(Twist::Cross))),
        ("sphere", Surface::Bordered(Border::Twisted(Twist::Sphere))),
        ("open", Surface::Exactly(Space::Open)),
    ];
    let bare = input.trim().trim_start_matches(':');
    let is_suffix = bare
        .get(1..)
        .is_some_and(|size| size.starts_with(|c: char| c.is_ascii_digit() || c == ','))
        && bare.starts_with(char::is_alphabetic);
    if is_suffix {
        return suffix(bare, input)
            .map(|(rest, space)| (rest, Command::Border(Surface::Exactly(space))));
    }
    let names = "`dead`, `wrap`, `open`, `klein`, `cross`, `sphere` or a suffix such as T30,0";
    choice(names, SURFACES).map(Command::Border).parse(input)
}

/// Parses `text` as a grid suffix. An error points at `input`.
fn suffix<'a>(text: &str, input: &'a str) -> Parsed<'a, Space> {
    text.parse()
        .map_or_else(|error| fatal(input, SyntaxErrorKind::Grid(error)), |space| Ok(("", space)))
}

pub fn rule(input: &str) -> Reading<'_> {
    let (_, Some(spelling)) = unless_ended(text).parse(input)? else {
        return Ok(("", Command::Rule(None)));
    };
    let (name, grid) =
        spelling.split_once(':').map_or((&*spelling, None), |(name, grid)| (name, Some(grid)));
    let rule = match name.parse() {
        Ok(rule) => rule,
        Err(error) => return fatal(input, SyntaxErrorKind::Rule(error)),
    };
    let space = grid.map(|grid| suffix(grid, input)).transpose()?.map(|(_, space)| space);
    Ok(("", Command::Rule(Some((rule, space)))))
}

pub fn place(input: &str) -> Reading<'_> {
    let blend = || choice("", &[("xor", Blend::Xor), ("erase", Blend::Erase)]);
    let keywords = alt((
        keyword("rotate"),
        keyword("flip"),
        keyword("orient"),
        keyword("phase"),
        blend().map(drop),
    ));
    let option = alt((point.map(drop), colour.map(drop), keywords));
    let (input, name) = name(option).parse(input)?;
    let (input, corner) = opt(point).parse(input)?;
    let mut placement = Placement { name, corner, ..Placement::default() };
    let rest = options!(input,
        colour => |colour| placement.colour = Some(colour),
        alt((after("rotate", turn), after("flip", mirror), after("orient", numbered_orientation)))
            => |next| placement.orientation = placement.orientation.then(next),
        after("phase", expect("a number of generations", coordinate)) => |phase| placement.phase = phase,
        blend() => |blend| placement.blend = blend,
    );
    Ok((rest, Command::Place(placement)))
}

/// `X Y W H`.
pub fn area(input: &str) -> Parsed<'_, Rect> {
    let side = |input| expect("a width and a height", positive(length)).parse(input);
    let separator = |input| opt(one_of("xX×,")).parse(str::trim_start(input));
    let area = |(corner, (width, _, height))| Rect::new(corner, width, height);
    (point, cut((side, separator, side))).map(area).parse(input)
}

pub fn copy(input: &str) -> Reading<'_> {
    let is_name = |word: &str| {
        word.starts_with(char::is_alphabetic)
            && word.len() <= limits::COPY_NAME_BYTES
            && word.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
    };
    let name = expect("a name of letters, digits, `-` and `_`", verify(word, is_name));
    let copy = |(name, area): (&str, _)| Command::Copy { name: name.into(), area };
    (name, unless_ended(area)).map(copy).parse(input)
}

pub fn label(input: &str) -> Reading<'_> {
    const LABELS: &[(&str, Label)] =
        &[("name", Label::Name), ("author", Label::Author), ("comment", Label::Comment)];
    let plain = verify(text, |text: &str| !text.contains(is_control));
    (
        choice("`name`, `author` or `comment`", LABELS),
        expect("text with no control characters", plain),
    )
        .map(|(label, text)| Command::Label(label, text.trim().into()))
        .parse(input)
}

pub fn envelope(input: &str) -> Reading<'_> {
    let generations = bounded("a number of generations", 0..=limits::SEARCH_GENERATIONS);
    generations.map(Command::Envelope).parse(input)
}

pub fn random(input: &str) -> Reading<'_> {
    let mut fill = Fill::default();
    let rest = options!(input,
        density => |density| fill.density = Some(density),
        colour => |colour| fill.palette = Some(Palette::Only(colour)),
        keyword("both") => |()| fill.palette = Some(Palette::Both),
        seed => |seed| fill.seed = Some(seed),
    );
    Ok((rest, Command::Random(fill)))
}

pub fn recolour(input: &str) -> Reading<'_> {
    let recolouring =
        alt((colour.map(Recolouring::To), keyword("swap").map(|()| Recolouring::Swap)));
    expect("`white`, `black` or `swap`", recolouring).map(Command::Recolour).parse(input)
}

pub fn style(input: &str) -> Reading<'_> {
    choice("`grid`, `classic`, `blocks` or `braille`", Style::NAMES)
        .map(Command::Style)
        .parse(input)
}

pub fn view(input: &str) -> Reading<'_> {
    let side = |input| positive(length).parse(input);
    let area = (point, unless_ended(cut(sides(side)))).map(|(corner, size)| match size {
        Some((width, height)) => ViewChange::Area(Rect::new(corner, width, height)),
        None => ViewChange::Corner(corner),
    });
    let zoom = after("zoom", expect("the cells to a character", positive(count)));
    let zoom = zoom.map(|cells| ViewChange::Zoom((cells - 1u8).bits() as u32));
    let change = alt((keyword("fit").map(|()| ViewChange::Fit), zoom, area));
    expect("`fit`, `zoom` or a point", change).map(Command::View).parse(input)
}

fn step(input: &str) -> Parsed<'_, BigUint> {
    after("step", positive(count)).parse(input)
}

pub fn play(input: &str) -> Reading<'_> {
    let (input, generations) = opt(count).parse(input)?;
    let mut playback = Playback { generations, ..Playback::default() };
    let rest = options!(input,
        after("fps", bounded("frames a second", 1..=1000)) => |fps| playback.fps = Some(fps),
        step => |step| playback.step = Some(step),
    );
    Ok((rest, Command::Shell(Directive::Play(playback))))
}

pub fn export(input: &str) -> Reading<'_> {
    let (input, path) = path(input)?;
    let mut to = Destination { path, replaces: false };
    let mut options = ExportOptions::default();
    let mut is_worksheet = None;
    let rest = options!(input,
        after("scale", bounded("the pixels to a cell", 1..=limits::IMAGE_SIDE))
            => |scale| options.scale = Some(scale),
        after("frames", bounded("a number of frames", 1..=limits::FRAMES))
            => |frames| options.frames = Some(frames),
        after("fps", bounded("frames a second", 1..=100)) => |fps| options.fps = Some(fps),
        step => |step| options.step = Some(step),
        keyword("grid") => |()| options.sheet_options.grid = true,
        keyword("labels") => |()| options.sheet_options.labels = true,
        keyword("paper") => |()| options.sheet_options.paper = true,
        keyword("worksheet") => |()| is_worksheet = Some(true),
        keyword("key") => |()| is_worksheet = Some(false),
        keyword("replace") => |()| to.replaces = true,
    );
    if let Some(is_blank) = is_worksheet {
        /// The world and three generations to fill in.
        const FRAMES: u64 = 4;
        options.frames.get_or_insert(FRAMES);
        options.sheet_options = SheetOptions { grid: true, labels: true, paper: true, is_blank };
    }
    Ok((rest, Command::Export { to, options }))
}

pub fn plot(input: &str) -> Reading<'_> {
    let (rest, generations) = opt(positive(count)).parse(input)?;
    let csv = path.map_opt(|path| (generations.is_some() || path.contains('.')).then_some(path));
    let (rest, to) =
        unless_ended(destination(expect("a number of generations", csv))).parse(rest)?;
    Ok((rest, Command::Plot { generations: generations.unwrap_or(100u8.into()), to }))
}

/// An optional limit on the number of generations to run.
pub fn horizon(input: &str) -> Parsed<'_, Option<u64>> {
    unless_ended(bounded("a number of generations", 0..=limits::SEARCH_GENERATIONS)).parse(input)
}

pub fn record(input: &str) -> Reading<'_> {
    let target = alt((keyword("off").map(|()| None), path.map(Some)));
    expect("a path, or `off`", target).map(Directive::Record).map(Command::Shell).parse(input)
}

pub fn help(input: &str) -> Reading<'_> {
    unless_ended(word.map(String::from)).map(Command::Help).parse(input)
}

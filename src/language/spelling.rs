//! Writes a [`Command`] as text that parses back to it, which is how the screen's commands get into
//! a transcript.

use std::fmt::{self, Display};

use super::command::*;
use super::expression::Quantity;
use super::tokens::quoted;
use crate::analysis::soups::Source;
use crate::base::words::name_in;
use crate::game::settings::SIDE_NAMES;
use crate::game::{Level, Settings, Variant};
use crate::model::cell::{Palette, State, cell_name};
use crate::model::geometry::{Orientation, Point, Rect};
use crate::model::pattern::Recolouring;
use crate::model::topology::{Border, Twist};
use crate::model::view::{Overlay, ViewChange};
use crate::model::world::Label;
use crate::search::PeriodicSearch;

/// The words that are not empty, with a space between them.
macro_rules! words {
    ($($word:expr),+ $(,)?) => {
        Vec::from_iter([$($word.to_string()),+].into_iter().filter(|word| !word.is_empty())).join(" ")
    };
}

impl Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Load(load) => words!("load", load),
            Self::Paste(text) | Self::PasteGame(text) => text.clone(),
            Self::Save { to, form } => {
                let form =
                    form.map(
                        |form| if let Form::File(format) = form { format.name() } else { "forum" },
                    );
                let path = to.as_ref().map_or("-".into(), |to| quoted(&to.path));
                words!(
                    "save",
                    path,
                    maybe("", form),
                    flag("replace", to.as_ref().is_some_and(|to| to.replaces))
                )
            }
            Self::Next(count) => words!("next", count),
            Self::Back(count) => words!("back", count),
            Self::Rewind(count) => words!("rewind", count),
            Self::Csv(fields) => words!("csv", all(fields.iter().map(|field| quoted(field)))),
            Self::Shell(Directive::Quiet(is_on)) => {
                words!("quiet", if *is_on { "on" } else { "off" })
            }
            Self::SearchAll { wanted, is_strict } => {
                words!("search", search(wanted), "all", flag("strict", *is_strict))
            }
            Self::Goto(generation) => words!("goto", generation),
            Self::Set(state, at) => words!("set", ink(*state), all(at)),
            Self::Toggle(state, at) => words!(maybe("toggle", state.map(ink)), all(at)),
            Self::Enter(pen) => words!("enter", pen.map_or("off".into(), ink)),
            Self::Size(size) => words!("size", maybe("", *size)),
            Self::Show(None) => words!("show"),
            Self::Show(Some(Overlay::Neighbours)) => words!("show neighbours"),
            Self::Show(Some(Overlay::Changes)) => words!("show changes"),
            Self::Why(point) => words!("why", point),
            Self::Check { generations, paths } => {
                words!("check", generations, all(paths.iter().map(|path| quoted(path))))
            }
            Self::Border(surface) => words!("border", border(*surface)),
            Self::Rule(None) => words!("rule"),
            Self::Rule(Some((rule, None))) => words!("rule", rule),
            Self::Rule(Some((rule, Some(space)))) => format!("rule {rule}:{}", space.suffix()),
            Self::Place(placement) => words!("place", placement),
            Self::Crop(area) => words!("crop", rect(area)),
            Self::Erase(area) => words!("erase", rect(area)),
            Self::Pick(point) => words!("pick", point),
            Self::Copy { name, area } => words!("copy", name, maybe("", area.as_ref().map(rect))),
            Self::Label(Label::Name, text) => words!("label name", quoted(text)),
            Self::Label(Label::Author, text) => words!("label author", quoted(text)),
            Self::Label(Label::Comment, text) => words!("label comment", quoted(text)),
            Self::Find(name) => words!("find", quoted(name)),
            Self::Diff(name) => words!("diff", quoted(name)),
            Self::Envelope(generations) => words!("envelope", generations),
            Self::Random(Fill { density, palette, seed }) => {
                let percent = density.map(|density| format!("{}%", f64::from(density.0) / 100.0));
                words!(
                    "random",
                    maybe("", percent),
                    maybe("", palette.map(side)),
                    maybe("seed", *seed)
                )
            }
            Self::Move(by) => words!("move", by),
            Self::Orient(same) if *same == Orientation::default() => words!("rotate 0"),
            Self::Orient(Orientation::FLIP_Y) => words!("flip y"),
            Self::Orient(orientation) => orientation.to_string(),
            Self::Recolour(Recolouring::To(colour)) => words!("recolour", colour),
            Self::Recolour(Recolouring::Swap) => words!("recolour swap"),
            Self::Patterns(word) => words!("patterns", quoted(word)),
            Self::Style(style) => words!("style", style.name()),
            Self::View(ViewChange::Fit) => words!("view fit"),
            Self::View(ViewChange::Corner(corner)) => words!("view", corner),
            Self::View(ViewChange::Area(area)) => words!("view", rect(area)),
            Self::View(ViewChange::Zoom(zoom)) => format!("view zoom 2^{zoom}"),
            Self::Export { to, options } => words!("export", to, options),
            Self::Plot { generations, to } => words!("plot", generations, maybe("", to.as_ref())),
            Self::Identify(most) => words!("identify", maybe("", *most)),
            Self::Settle(most) => words!("settle", maybe("", *most)),
            Self::Parent(parent_search) => {
                words!("parent", parent_search.generations, "margin", parent_search.margin)
            }
            Self::SearchShip(ship) => words!("search", search(&ship.motion()), "width", ship.width),
            Self::Search(wanted) => words!("search", search(wanted)),
            Self::Soups(soups) => words!("soups", soups),
            Self::Game(settings) => words!("game", settings.as_ref().map_or("off".into(), game)),
            Self::SaveGame(to) => words!("game save", maybe("", to.as_ref())),
            Self::ResumeGame(path) => words!("game resume", maybe("", path.as_deref().map(quoted))),
            Self::Review(number) => words!("review", maybe("", *number)),
            Self::Retry(number) => words!("retry", maybe("", *number)),
            Self::Shell(Directive::Board(settings)) => words!("game", game_options(settings)),
            Self::Shell(Directive::NextPuzzle) => words!("game puzzle"),
            Self::Shell(Directive::DailyPuzzle) => words!("game puzzle daily"),
            Self::Shell(Directive::GameRecord) => words!("game record"),
            Self::Resign(colour) => words!("resign", maybe("", *colour)),
            Self::Expect(expectation) => words!("expect", expectation),
            Self::Let { name, expression } => words!("let", name, "=", expression.as_typed),
            Self::Statement(statement) => statement.to_string(),
            Self::Echo(text) => words!("echo", quoted(text)),
            Self::Help(topic) => words!("help", maybe("", topic.as_ref())),
            Self::Shell(Directive::Source(path)) => words!("source", quoted(path)),
            Self::Shell(Directive::Record(Some(path))) if path == "off" => words!("record 'off'"),
            Self::Shell(Directive::Record(path)) => {
                words!("record", path.as_deref().map_or("off".into(), quoted))
            }
            Self::Shell(Directive::Play(Playback { generations, fps, step })) => {
                words!(
                    "play",
                    maybe("", generations.as_ref()),
                    maybe("fps", *fps),
                    maybe("step", step.as_ref())
                )
            }
            Self::Shell(bare @ (Directive::Edit | Directive::Quit)) => {
                format!("{bare:?}").to_lowercase()
            }
            // A command with no arguments is spelt as its variant's name in lower case.
            Self::Reload
            | Self::Clear
            | Self::Status
            | Self::Info
            | Self::Centre
            | Self::Undo
            | Self::Redo
            | Self::Reset
            | Self::Census
            | Self::Pass
            | Self::Rematch
            | Self::Hint
            | Self::Solve
            | Self::Score => format!("{self:?}").to_lowercase(),
        })
    }
}

/// As the arguments of `load`.
impl Display for Load {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let live = maybe("live", self.hints.live.as_deref().map(quoted));
        let skip = maybe("skip", Some(self.hints.skip).filter(|&lines| lines > 0));
        f.write_str(&words!(quoted(&self.name), live, skip, maybe("picture", self.hints.picture)))
    }
}

impl Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&words!(quoted(&self.path), flag("replace", self.replaces)))
    }
}

impl Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, corner, colour, orientation, phase, blend } = self;
        let corner = maybe("", corner.as_ref().map(|Point { x, y }| words!(x, y)));
        let phase = maybe("phase", Some(phase).filter(|phase| phase.bits() > 0));
        let blend =
            words!(flag("xor", *blend == Blend::Xor), flag("erase", *blend == Blend::Erase));
        f.write_str(&words!(quoted(name), corner, maybe("", *colour), orientation, phase, blend))
    }
}

impl Display for ExportOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scale, frames, step, fps, sheet_options } = self;
        let size = words!(maybe("scale", *scale), maybe("frames", *frames));
        let pace = words!(maybe("step", step.as_ref()), maybe("fps", *fps));
        let look = words!(
            flag("grid", sheet_options.grid),
            flag("labels", sheet_options.labels),
            flag("paper", sheet_options.paper),
            flag("worksheet", sheet_options.is_blank)
        );
        f.write_str(&words!(size, pace, look))
    }
}

impl Display for Soups {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let source = match &self.source {
            Some(Source::Seed(seed)) => words!("seed", seed),
            Some(Source::Root(root)) => words!("root", root),
            None => String::new(),
        };
        let which = words!(source, "from", self.first, "symmetry", self.layout.name());
        let rule = maybe("rule", self.rule.as_ref());
        f.write_str(&words!(
            self.count,
            which,
            rule,
            flag("both", self.has_both_colours),
            maybe("keep", self.keep.as_deref().map(quoted))
        ))
    }
}

impl Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = |comparison| name_in(&Comparison::SIGNS, comparison);
        f.write_str(&match self {
            Self::Compare(left, comparison, right) => {
                let right = right
                    .sum
                    .as_ref()
                    .map_or_else(|| quoted(&right.word), |sum| sum.as_typed.clone());
                words!(left.as_typed, sign(comparison), right)
            }
            Self::Truth(key) => key.clone(),
            Self::Contains(name, point) => {
                words!("contains", quoted(name), maybe("", point.as_ref()))
            }
            Self::Number(quantity, comparison, number) => {
                words!(name_in(Quantity::NAMES, quantity), sign(comparison), number)
            }
            Self::Object(name) => words!("object", quoted(name)),
            Self::Cell(point, state) => words!("cell", point, ink(*state)),
            Self::Same(name) => words!("same", quoted(name)),
        })
    }
}

impl Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let test = |test: &Test| words!(flag("not", test.is_negated), test.expectation);
        let all = |tests: &Vec<Test>| Vec::from_iter(tests.iter().map(test)).join(" and ");
        f.write_str(&Vec::from_iter(self.0.iter().map(all)).join(" or "))
    }
}

impl Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::For(Loop { name, values: Values::Range { first, last, step } }) => {
                let range = format!("{}..{}", first.as_typed, last.as_typed);
                words!(
                    "for",
                    name,
                    "in",
                    range,
                    maybe("step", step.as_ref().map(|step| &step.as_typed))
                )
            }
            Self::For(Loop { name, values: Values::Words(words) }) => {
                words!("for", name, "in", all(words))
            }
            Self::While(condition) => words!("while", condition),
            Self::If(condition) => words!("if", condition),
            Self::Else | Self::End | Self::Break | Self::Continue => {
                format!("{self:?}").to_lowercase()
            }
        })
    }
}

fn search(wanted: &PeriodicSearch) -> String {
    let kind = match (wanted.period, wanted.shift) {
        (1, (0, 0)) => words!("still"),
        (period, (0, 0)) => words!("oscillator", period),
        (period, (dx, dy)) => words!("spaceship", period, dx, dy),
    };
    words!(
        kind,
        "symmetry",
        wanted.symmetry.name,
        maybe("max", wanted.most_cells),
        maybe("seed", wanted.seed)
    )
}

fn game(settings: &Settings) -> String {
    let variant = name_in(Variant::NAMES, &settings.variant);
    match settings.day {
        Some(day) => words!(variant, "daily", day),
        None => words!(variant, game_options(settings)),
    }
}

fn game_options(settings: &Settings) -> String {
    let Settings { cells, every, side: field, limit, computer, level, grade, seed, .. } = *settings;
    let lead = flag("lead alternate", settings.alternates);
    let board = words!("cells", cells, "every", every, lead, "side", field, "limit", limit);
    let names = settings.names.map(|names| all(names.map(|name| quoted(name.as_str()))));
    let players = words!(maybe("computer", computer.map(side)), maybe("names", names));
    let of_game = flag(&words!(board, players), settings.variant != Variant::Puzzle);
    let level = flag(
        &words!("level", name_in(Level::NAMES, &level)),
        grade.is_none() || level != Level::Normal,
    );
    words!(of_game, maybe("grade", grade), level, maybe("seed", seed))
}

fn border(surface: Surface) -> String {
    match surface {
        Surface::Bordered(Border::Dead) => words!("dead"),
        Surface::Bordered(Border::Wrap | Border::Twisted(Twist::Shifted(..))) => words!("wrap"),
        Surface::Bordered(Border::Twisted(Twist::Klein { .. })) => words!("klein"),
        Surface::Bordered(Border::Twisted(Twist::Cross)) => words!("cross"),
        Surface::Bordered(Border::Twisted(Twist::Sphere)) => words!("sphere"),
        Surface::Exactly(space) if space.is_open() => words!("open"),
        Surface::Exactly(space) => space.suffix(),
    }
}

fn ink(state: State) -> String {
    if state > State::WHITE { state.to_string() } else { cell_name(state.cell()).into() }
}

fn side(palette: Palette) -> &'static str {
    name_in(SIDE_NAMES, &palette)
}

fn rect(Rect { corner, width, height }: &Rect) -> String {
    words!(corner.x, corner.y, width, height)
}

fn all<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(" ")
}

/// A keyword and its value, or nothing if there is no value.
fn maybe(keyword: &str, value: Option<impl Display>) -> String {
    value.map_or_else(String::new, |value| words!(keyword, value))
}

fn flag(word: &str, is_on: bool) -> String {
    if is_on { word.into() } else { String::new() }
}

//! The one path that the prompt, scripts and replays share: lines in, output to a host.

mod block;
mod board;
pub mod exercise;
mod games;
mod host;
mod keeper;
mod last;
mod live;
mod loops;
mod output;
mod paste;
mod record_file;
pub mod screen;
mod script;
#[cfg(test)]
mod tests;
pub mod transcript;

use std::path::Path;

use self::block::Block;
pub use self::host::{Channel, Host, Options};
pub use self::keeper::GameKeeper;
use self::last::Last;
use self::output::Execution;
use self::paste::{Paste, PastedText, Piece};
use self::record_file::RecordFile;
use self::transcript::Entry;
use self::transcript::recorder::Recorder;
pub use self::transcript::replay::{Replay, read_transcript, replay};
use crate::base::control::{Control, Halt};
use crate::base::words::escape_controls;
use crate::format::FENCE;
use crate::game::Stage;
use crate::language;
use crate::language::assist::Completions;
use crate::language::{Command, Directive, Keyword, assist, quoted};
use crate::model::world::World;
use crate::output::text::diagnostic::Site;
use crate::output::text::{Role, Text, advice, help};
use crate::session::Session;
use crate::session::error::{BlockError, Error};
use crate::session::files::{Files, RuleFolders};
use crate::session::outcome::{Outcome, Reply, Warning};

/// The result of running some input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// It ran; the shell is ready for more.
    Continue,
    /// A command failed, and the rest did not run.
    Failed,
    /// The input ran `quit`.
    Quit,
    /// The host could not take the output.
    Closed,
}

/// The script's name and the line's number; none at the prompt.
type Script<'a> = Option<(&'a str, u64)>;

/// A session of lifesh: a world, its history, and the commands that act on them.
pub struct Shell {
    session: Session,
    options: Options,
    recorder: Recorder,
    /// During a replay, the result of each command so far.
    results: Option<Vec<String>>,
    keeper: GameKeeper,
    record: RecordFile,
    /// Whether commands are coming from the prompt or the board, and not from a script.
    has_player: bool,
    paste: Paste,
    block: Block,
    /// The variables of each loop that is running, from the outermost.
    loops: Vec<Vec<String>>,
    last: Option<Last>,
    /// Whether `quiet on` is in force.
    is_hushed: bool,
    /// The `next` or `back` that an empty line repeats.
    repeat: Option<Command>,
    /// How many `source` commands are running.
    depth: usize,
    /// Whether every running `source` must end, because they are nested too deeply.
    unwinding: bool,
    failed: bool,
}

impl Shell {
    /// A shell with an empty 9x9 field.
    pub fn new(options: Options) -> Self {
        let control = Control::new(options.monitor.clone(), options.memory, options.threads);
        let mut files = Files::new(options.home.clone(), options.monitor.clone());
        files.kept_game.clone_from(&options.kept_game);
        files.rule_folders = RuleFolders {
            given: options.rule_folders.clone(),
            golly: options.golly_folders.clone(),
        };
        let mut session = Session::new(control, files, advice::refusal);
        session.solver.clone_from(&options.solver);
        let (recorder, paste) = Default::default();
        Self {
            session,
            keeper: GameKeeper::new(&options),
            record: RecordFile::new(options.game_record.clone()),
            has_player: false,
            options,
            recorder,
            results: None,
            paste,
            block: Block::default(),
            loops: Vec::new(),
            last: None,
            is_hushed: false,
            repeat: None,
            depth: 0,
            unwinding: false,
            failed: false,
        }
    }

    /// The present world.
    pub fn world(&self) -> &World {
        self.session.world()
    }

    /// A handle for keeping an unfinished game or an unsaved drawing when the program ends.
    pub fn game_keeper(&self) -> GameKeeper {
        self.keeper.clone()
    }

    /// Whether any command has failed.
    pub fn has_failed(&self) -> bool {
        self.failed
    }

    fn command_for_enter(&self, host: &dyn Host) -> Option<Command> {
        let is_running =
            self.session.state.present_game().map(|game| game.stage) == Some(Stage::Running);
        let is_forwards = matches!(self.repeat, Some(Command::Next(_)));
        let runs_game = is_running && !is_forwards && host.screen().is_some();
        if runs_game { Some(Command::Next(1u8.into())) } else { self.repeat.clone() }
    }

    /// Runs input as the prompt does: one line or several, up to the first error. Empty input
    /// repeats the last `next` or `back`, and several lines that are a picture of cells load it.
    pub fn run(&mut self, input: &str, host: &mut dyn Host) -> Flow {
        self.has_player = true;
        self.is_hushed = false;
        let is_afresh = self.paste.awaiting().is_none() && !self.block.is_open();
        if input.trim().is_empty() && is_afresh {
            let Some(command) = self.command_for_enter(host) else { return Flow::Continue };
            return self.line(command.to_string().trim_end_matches(" 1"), None, host);
        }
        let input = input.replace("\r\n", "\n").replace('\r', "\n");
        let is_picture = self.paste.awaiting().is_none()
            && paste::is_picture(
                &input,
                self.session.workspace.pen.is_some() || self.session.state.present_game().is_some(),
            );
        let input = if is_picture {
            format!("{FENCE}\n{}\n{FENCE}", input.trim_end_matches('\n'))
        } else {
            input
        };
        let flows = input.split('\n').map(|line| self.line(line, None, host));
        let flow = flows.into_iter().find(|&flow| flow != Flow::Continue);
        // A rule file that goes with a pasted RLE comes in the same paste.
        let flow = flow.or_else(|| {
            let piece = self.paste.end_wait(!input.contains('\n'))?;
            Some(self.piece(piece, None, host)).filter(|&flow| flow != Flow::Continue)
        });
        if flow.is_some() && is_afresh {
            // The rest of a block that was pasted will never come.
            self.block = Block::default();
        }
        flow.unwrap_or(Flow::Continue)
    }

    /// A path as one word of a command, with `~` for the home folder.
    pub fn word_for(&self, path: &Path) -> String {
        let in_home = self.options.home.as_ref().and_then(|home| path.strip_prefix(home).ok());
        let path = in_home.map_or_else(|| path.into(), |rest| Path::new("~").join(rest));
        escape_controls(&quoted(&path.to_string_lossy())).into_owned()
    }

    /// Runs `load` on a name or path. The caller need not quote it.
    pub fn load(&mut self, name: &str, host: &mut dyn Host) -> Flow {
        self.line(&format!("load {}", quoted(name)), None, host)
    }

    /// Starts a transcript at `path`, saying nothing unless that fails.
    pub fn record(&mut self, path: &str, host: &mut dyn Host) -> Flow {
        let Err(error) = self.switch_recording(Some(path.into())) else { return Flow::Continue };
        self.refuse(error, "record", None, host)
    }

    /// Draws the world, outside any transcript.
    pub fn greet(&mut self, host: &mut dyn Host) -> Flow {
        let execution = Execution::new(
            Some("show"),
            Site::whole("show", None),
            Ok(Reply::from(Outcome::Changed)),
        );
        self.emit(&execution, host)
    }

    /// Drops a pasted RLE or picture, or a block, that has not reached its end.
    pub fn cancel_input(&mut self) {
        self.block = Block::default();
        self.paste = Paste::default();
    }

    /// What to show before the cursor, without colour.
    pub fn prompt(&self) -> String {
        let game = self.session.state.unfinished_game();
        if let Some(awaited) = self.paste.awaiting() {
            return format!("{awaited}> ");
        }
        if self.block.is_open() {
            return "...> ".into();
        }
        match (game.map(|game| game.turn()), self.session.workspace.pen) {
            (Some(Ok((turn, left))), _) => format!("{turn} ({left} left)> "),
            (Some(Err(_)), _) => "game> ".into(),
            (None, Some(pen)) => format!("{}> ", self.world().rule.name_of(pen)),
            (None, None) => "> ".into(),
        }
    }

    /// What could be typed at the end of `line`.
    pub fn complete(line: &str) -> Completions {
        assist::complete(line)
    }

    /// The arguments still to type at the end of `line`, faint if `colour`.
    pub fn hint(line: &str, colour: bool) -> Option<String> {
        Text::of(Role::Faint, assist::hint(line)?).painted_lines(colour).next()
    }

    /// One line of input with its commands and colours highlighted.
    pub fn highlight(line: &str) -> String {
        help::highlighted(line).painted_lines(true).collect()
    }

    fn line(&mut self, line: &str, script: Script<'_>, host: &mut dyn Host) -> Flow {
        let line = line.trim_start_matches('\u{feff}');
        if self.block.is_open() && !self.block.keep_line(line) {
            // The end of the block cannot be found now, so the script must stop.
            self.cancel_input();
            self.refuse(BlockError::TooLong.into(), "", script, host);
            return Flow::Failed;
        }
        if self.block.bytes() + self.paste.bytes() > self.room_for_input() {
            self.cancel_input();
            self.refuse(Halt::OutOfMemory.into(), "", script, host);
            return Flow::Failed;
        }
        for piece in self.paste.sort(line) {
            match self.piece(piece, script, host) {
                Flow::Continue => {}
                flow => return flow,
            }
        }
        Flow::Continue
    }

    /// The most bytes of input to buffer. It is a fraction of the memory, as input is copied.
    fn room_for_input(&self) -> usize {
        const SHARE: usize = 8;
        const LEAST: usize = 1 << 20;
        (self.options.memory / SHARE).max(LEAST)
    }

    fn piece(&mut self, piece: Piece<'_>, script: Script<'_>, host: &mut dyn Host) -> Flow {
        match piece {
            Piece::Commands(line) => self.commands(line, script, host),
            Piece::File(draft) if self.block.is_open() => {
                self.block.add_paste(draft, script);
                Flow::Continue
            }
            Piece::Remark(line) if self.block.is_open() => {
                self.block.add_remark(&line, script);
                Flow::Continue
            }
            Piece::File(draft) => self.load_paste(draft, script, host),
            Piece::Remark(line) => self.keep_remark(line, script, host),
            Piece::Unfinished { what, opening, lines_back } => {
                let start = script.map(|(name, line)| (name, line.saturating_sub(lines_back)));
                self.refuse(what.into(), &opening, start, host)
            }
            Piece::SkippedRule(name) => {
                let warnings = vec![Warning::SkippedRule(name)];
                let reply = Reply { warnings, ..Reply::from(Outcome::Done) };
                self.emit(&Execution::new(None, Site::whole("", script), Ok(reply)), host)
            }
            Piece::TooLong => self.refuse(Error::PasteTooLong, "", script, host),
        }
    }

    fn commands(&mut self, line: &str, script: Script<'_>, host: &mut dyn Host) -> Flow {
        if line.trim().is_empty() {
            return Flow::Continue;
        }
        let spans = language::split(line);
        if self.block.is_open() || spans.iter().any(|span| Keyword::opens(&line[span.clone()])) {
            return self.gather(line, script, host);
        }
        self.recorder.begin_line(line);
        let mut sites = Site::each(line, spans, script).peekable();
        let mut flow = Flow::Continue;
        while flow == Flow::Continue
            && let Some(site) = sites.next()
        {
            let outcome = self.command(site, host);
            flow = self.unless_going_on(outcome, script);
            // A replay would skip the rest of the line.
            if flow != outcome && sites.peek().is_some() {
                self.recorder.split_line();
            }
        }
        self.recorder.end_line();
        self.mention_lost_recording(host);
        flow
    }

    /// Turns a failure into `Flow::Continue` if the script is to keep going after errors.
    fn unless_going_on(&self, flow: Flow, script: Script<'_>) -> Flow {
        let goes_on = self.options.keep_going && script.is_some() && !self.unwinding;
        if flow == Flow::Failed && goes_on && self.session.control.check().is_ok() {
            Flow::Continue
        } else {
            flow
        }
    }

    fn command(&mut self, site: Site<'_>, host: &mut dyn Host) -> Flow {
        match self.expanded(site.command()) {
            Ok(replaced) => self.replaced_command(site.replaced_by(replaced.as_deref()), host),
            Err(error) => {
                let name = language::spec_of(site.command()).map(|spec| spec.name());
                self.conclude(Execution::new(name, site, Err(error)), host)
            }
        }
    }

    /// `command` with values in place of its sums, keys and variables. `None` if it has none.
    fn expanded(&mut self, command: &str) -> Result<Option<String>, Error> {
        self.look_up_keys(command);
        self.session.expanded_command(command)
    }

    fn replaced_command(&mut self, site: Site<'_>, host: &mut dyn Host) -> Flow {
        let name = language::spec_of(site.command()).map(|spec| spec.name());
        let parsed = language::parse(site.command()).map_err(Error::Syntax);
        let parsed =
            parsed.and_then(|command| Ok(self.session.control.check().map(|()| command)?));
        if let Ok(command @ (Command::Next(_) | Command::Back(_))) = &parsed {
            self.repeat = Some(command.clone());
        }
        let before = self.world().generation.clone();
        let result = match parsed {
            Ok(Command::Shell(directive)) => return self.direct(directive, site, host),
            Ok(command) => self.run_and_count(command, &mut || host.seed()),
            Err(error) => Err(error),
        };
        let execution = Execution::new(name, site, result).stopped_at(&before, self.world());
        self.conclude(execution, host)
    }

    fn direct(&mut self, directive: Directive, site: Site<'_>, host: &mut dyn Host) -> Flow {
        match directive {
            Directive::Source(path) => self.source(&path, site, host),
            Directive::Record(path) => {
                let switched = self.switch_recording(path.clone());
                self.recorder.split_line();
                let result = switched.map(|()| Outcome::Recording(path).into());
                self.conclude_unrecorded(Execution::new(Some("record"), site, result), host)
            }
            Directive::Play(playback) => self.play(playback, site, host),
            Directive::Edit => self.edit(site, host),
            Directive::Board(settings) => self.open_board(settings, site, host),
            Directive::NextPuzzle => {
                let settings = self.next_puzzle(host);
                self.begin_puzzle(Ok(settings), site, host)
            }
            Directive::DailyPuzzle => self.begin_puzzle(Self::daily_puzzle(host), site, host),
            Directive::GameRecord => self.show_record(site, host),
            Directive::Quiet(is_on) => {
                self.is_hushed = is_on;
                self.conclude(Execution::new(Some("quiet"), site, Ok(Outcome::Done.into())), host)
            }
            Directive::Quit => {
                self.conclude(Execution::new(Some("quit"), site, Ok(Outcome::Done.into())), host);
                Flow::Quit
            }
        }
    }

    fn load_paste(&mut self, rle: PastedText, script: Script<'_>, host: &mut dyn Host) -> Flow {
        let (name, command) = match rle.as_game() {
            Some(text) => ("game", Command::PasteGame(text)),
            None => ("load", Command::Paste(rle.text.clone())),
        };
        let result = self.session.run(command, &mut || 0);
        if result.is_err() {
            // Otherwise the comments after the failed paste would be added to the old world.
            self.paste.drop_trailer();
        }
        // A blank line later in the paste must not repeat the last `next`.
        self.repeat = None;
        let last_line = rle.text.lines().rfind(|line| *line != FENCE).unwrap_or_default();
        let execution =
            Execution::new(Some(name), Site::whole(last_line, script), result).pasted(&rle);
        let flow = self.conclude(execution, host);
        self.unless_going_on(flow, script)
    }

    /// Adds a line that followed a pasted RLE to that world's comments.
    fn keep_remark(&mut self, line: String, script: Script<'_>, host: &mut dyn Host) -> Flow {
        if let Err(error) = self.session.add_comment(&line) {
            return self.refuse(error, &line, script, host);
        }
        self.recorder.add(Entry::of(line));
        Flow::Continue
    }

    /// Reports an error without adding anything to the transcript.
    fn refuse(
        &mut self,
        error: Error,
        line: &str,
        script: Script<'_>,
        host: &mut dyn Host,
    ) -> Flow {
        let flow = self.emit(&Execution::new(None, Site::whole(line, script), Err(error)), host);
        self.unless_going_on(flow, script)
    }

    fn switch_recording(&mut self, path: Option<String>) -> Result<(), Error> {
        let Some(path) = path else {
            let was_on = self.recorder.is_on();
            self.recorder.stop();
            self.session.set_recording(false);
            return if was_on { Ok(()) } else { Err(Error::NotRecording) };
        };
        self.recorder.split_line();
        let file = self.session.files.begin_recording(&path, transcript::text::is_transcript);
        self.session.files.take_records();
        let started = file.and_then(|file| self.recorder.start(file));
        started.map_err(|error| Error::unwritable(&path, error))?;
        self.session.set_recording(true);
        self.last.iter_mut().for_each(Last::note_new_transcript);
        Ok(())
    }
}

//! Sends what a command did to the host, and to the transcript.

use num_bigint::BigUint;

use super::paste::{Paste, PastedText};
use super::transcript::Entry;
use super::{Channel, Flow, Host, Shell};
use crate::format;
use crate::language::{Command, Keyword};
use crate::model::world::World;
use crate::output::text::diagnostic::Site;
use crate::output::text::{Text, diagnostic, report};
use crate::output::{Scene, json};
use crate::session::error::Error;
use crate::session::outcome::{Note, Outcome, Reply, Warning};
use crate::session::{Session, Workspace};

/// One command and its result.
pub struct Execution<'a> {
    pub name: Option<&'static str>,
    pub site: Site<'a>,
    pub reply: Option<Reply>,
    /// There is a reply as well if the command stopped part way.
    pub error: Option<Error>,
    pub warnings: Vec<Warning>,
    /// Input that reproduces this result on any machine, if the command as typed would not.
    as_happened: Option<String>,
    /// The lines of a pasted RLE before its last.
    lines_before: Vec<String>,
}

impl<'a> Execution<'a> {
    pub fn new(name: Option<&'static str>, site: Site<'a>, result: Result<Reply, Error>) -> Self {
        let (as_happened, mut reply, error) = match result {
            Ok(reply) => {
                let error = reply.outcome.error();
                let stopped = error.as_ref().filter(|error| matches!(error, Error::Halt(_)));
                let comment = stopped.map(|error| format!("# {}: {error}", site.command()));
                (comment.or_else(|| as_happened(site.command(), &reply)), Some(reply), error)
            }
            Err(error @ (Error::Halt(_) | Error::Stopped { .. })) => {
                (Some(format!("# {}: {error}", site.command())), None, Some(error))
            }
            Err(error) => (None, None, Some(error)),
        };
        let warnings = reply.as_mut().map(|reply| std::mem::take(&mut reply.warnings));
        let mut warnings = warnings.unwrap_or_default();
        if let Some(Error::NotSame { difference, doubts }) = &error {
            let about_file = |warning| Warning::File { path: difference.name.clone(), warning };
            warnings.extend(doubts.iter().cloned().map(about_file));
        }
        Self { name, site, reply, error, warnings, as_happened, lines_before: Vec::new() }
    }

    /// If the run from generation `start` stopped early at `world`, records how far it got.
    pub fn stopped_at(mut self, start: &BigUint, world: &World) -> Self {
        if let Some(halt) = self.reply.as_ref().and_then(|reply| reply.halt) {
            self.as_happened = Some(Command::Next(&world.generation - start).to_string());
            self.error = Some(Error::Stopped { halt, generation: world.generation.clone() });
        }
        self
    }

    /// Has the transcript say `command`, if there is one, in place of what was typed.
    pub fn recorded_as(self, command: Option<String>) -> Self {
        Self { as_happened: command.filter(|_| self.error.is_none()).or(self.as_happened), ..self }
    }

    pub fn and_then_failed(self, error: Option<Error>) -> Self {
        Self { error, ..self }
    }

    /// The reply, unless it is only as much as was found before a Ctrl-C.
    fn repeatable_reply(&self) -> Option<&Reply> {
        self.reply.as_ref().filter(|_| !matches!(self.error, Some(Error::Halt(_))))
    }

    /// The error, unless it is a halt such as Ctrl-C, which a replay would not reproduce.
    fn repeatable_error(&self) -> Option<&Error> {
        self.error.as_ref().filter(|error| {
            !matches!(error, Error::Halt(_) | Error::Stopped { .. } | Error::SoupsCutShort(_))
        })
    }

    pub fn into_result(self) -> Result<Reply, Error> {
        let reply = self.reply.unwrap_or(Outcome::Done.into()).warning(self.warnings);
        self.error.map_or(Ok(reply), Err)
    }

    /// Marks this as the loading of a paste. The transcript always ends it with `!` or a fence.
    pub fn pasted(mut self, rle: &PastedText) -> Self {
        if self.as_happened.is_some() {
            return self;
        }
        let mut lines: Vec<String> = rle.text.lines().skip(rle.remarks).map(String::from).collect();
        let is_closed = |line: &String| {
            line == format::FENCE
                || line.trim() == "end"
                || line.contains('!') && !line.trim_start().starts_with('#')
        };
        self.as_happened = lines.pop_if(|line| is_closed(line)).or_else(|| Some("!".into()));
        self.lines_before = lines;
        self
    }
}

/// Rewrites the command with the seed that was picked and the number of soups run, if needed.
fn as_happened(command: &str, reply: &Reply) -> Option<String> {
    let picked = reply.notes.iter().find_map(|note| match note {
        Note::Seed { seed, picked: true } => Some(format!(" seed {seed}")),
        _ => None,
    });
    match &reply.outcome {
        Outcome::SoupCensus(soup_census, _) if soup_census.is_cut_short => {
            let options =
                String::from_iter(command.split_whitespace().skip(2).flat_map(|word| [" ", word]));
            Some(format!("soups {}{options}{}", soup_census.soups(), picked.unwrap_or_default()))
        }
        _ => Some(format!("{command}{}", picked?)),
    }
}

impl Shell {
    pub(super) fn scene(&self, screen: Option<[usize; 2]>, colour: bool) -> Scene<'_> {
        let Session { state, workspace: Workspace { view, style, .. }, .. } = &self.session;
        Scene {
            world: &state.world,
            game: state.game.as_deref(),
            is_browsing: state.is_browsing,
            total: state.total,
            view,
            style: *style,
            screen,
            colour,
            has_unicode: self.options.has_blocks,
            has_stones: false,
        }
    }

    pub(super) fn conclude(&mut self, execution: Execution<'_>, host: &mut dyn Host) -> Flow {
        self.transcribe(&execution);
        let flow = self.emit(&execution, host);
        // An error's words and place may differ in a replay.
        let is_recorded = execution.error.is_none() && self.session.is_world_carried();
        self.remember(execution, is_recorded);
        flow
    }

    /// As [`Self::conclude`], for a command that a transcript does not have as it was typed.
    pub(super) fn conclude_unrecorded(
        &mut self,
        execution: Execution<'_>,
        host: &mut dyn Host,
    ) -> Flow {
        let flow = self.emit(&execution, host);
        self.remember(execution, false);
        flow
    }

    fn is_replaying(&self) -> bool {
        self.results.is_some()
    }

    /// Shows what a command did to the host.
    pub(super) fn emit(&mut self, execution: &Execution<'_>, host: &mut dyn Host) -> Flow {
        self.failed |= execution.error.is_some();
        if let Some(mut results) = self.results.take() {
            results.push(self.result_line(execution.reply.as_ref(), execution.error.as_ref()));
            self.results = Some(results);
        }
        let is_said = matches!(
            execution.reply,
            Some(Reply { outcome: Outcome::Echo(_) | Outcome::Row(_), .. })
        );
        let is_hushed = self.is_hushed && !is_said && !self.options.json && !self.is_replaying();
        if is_hushed && execution.error.is_none() {
            return Flow::Continue;
        }
        let scene = self.scene(host.screen(), self.options.colour);
        let columns = host.message_columns().unwrap_or(usize::MAX);
        let outputs = [
            (Channel::Messages, self.remarks(execution, &scene, columns)),
            self.results(execution, &scene),
            (Channel::Messages, self.error_message(execution, &scene, columns)),
        ];
        for (channel, text) in outputs.iter().filter(|(_, text)| !text.is_empty()) {
            if host.write(*channel, text).is_err() {
                return Flow::Closed;
            }
        }
        if execution.error.is_some() { Flow::Failed } else { Flow::Continue }
    }

    /// What goes to standard error ahead of the results.
    fn remarks(&self, execution: &Execution<'_>, scene: &Scene<'_>, columns: usize) -> String {
        let mut text = diagnostic::warnings(&execution.warnings);
        if self.options.quiet && !self.options.json {
            // Report a picked seed on standard error, so that it is kept but not piped on.
            let notes = execution.reply.iter().flat_map(|reply| &reply.notes);
            for note in notes.filter(|note| matches!(note, Note::Seed { picked: true, .. })) {
                text.append(report::note(note, scene.world));
            }
        }
        text.wrapped(columns).painted(self.options.colour_messages)
    }

    fn results(&self, execution: &Execution<'_>, scene: &Scene<'_>) -> (Channel, String) {
        let Execution { name, site, reply, error, warnings, .. } = execution;
        if self.options.json {
            let object =
                json::of_command(*name, reply.as_ref(), error.as_ref(), warnings, site, scene);
            return (Channel::Results, format!("{object}\n"));
        }
        let Some(reply) = reply else { return (Channel::Results, String::new()) };
        let is_news = |note: &Note| matches!(note, Note::ComputerMoved(..) | Note::GameEnded);
        let is_just_the_board = matches!(reply.outcome, Outcome::Changed | Outcome::Shown)
            && reply.notes.iter().all(is_news)
            && (scene.game.is_none() || scene.screen.is_some());
        let channel = if is_just_the_board { Channel::Board } else { Channel::Results };
        let mut text = report::reply(reply, scene, self.options.quiet);
        // The text of a file may be copied from the screen, so its lines stay as they are.
        if let Some([columns, _]) =
            scene.screen.filter(|_| !matches!(reply.outcome, Outcome::File(_) | Outcome::Row(_)))
        {
            text = text.wrapped(columns);
        }
        (channel, text.painted(self.options.colour))
    }

    fn error_message(
        &self,
        execution: &Execution<'_>,
        scene: &Scene<'_>,
        columns: usize,
    ) -> String {
        let Some(error) = &execution.error else { return String::new() };
        let colour = self.options.colour_messages;
        let mut text =
            diagnostic::error(error, &execution.site, &Scene { colour, ..*scene }, columns);
        // A replay may have the loop's commands one by one, with no loop round them.
        if !self.loops.is_empty() && !self.is_replaying() {
            let names = self.loops.iter().flatten();
            let values =
                names.filter_map(|name| Some((name.as_str(), self.session.names.get(name)?)));
            text.append(diagnostic::in_loop(&execution.site, values).wrapped(columns));
        }
        text.painted(colour)
    }

    /// Adds what a command did to the transcript, as a replay will see it: typed at a prompt with no terminal.
    pub(super) fn transcribe(&mut self, execution: &Execution<'_>) {
        self.keeper.follow(&self.session);
        if !self.recorder.is_on() {
            return;
        }
        let went_too_far = self.session.take_went_too_far();
        if execution.as_happened.is_some() || went_too_far {
            self.recorder.split_line();
        }
        self.recorder.add_earlier(self.session.take_earlier());
        let command = execution.site.command();
        if went_too_far {
            return self.transcribe_arrival(command);
        }
        let input = match &execution.as_happened {
            Some(input) => input.clone(),
            // A `for` or an `if` gets here only if it has failed.
            None if Keyword::opens(command) => format!("{command}; end"),
            None => Paste::guarded(command),
        };
        for line in &execution.lines_before {
            self.recorder.add(Entry::of(line.clone()));
        }
        let reply = execution.repeatable_reply();
        let error = execution.repeatable_error();
        let has_result = reply.is_some() || error.is_some();
        let entry = Entry {
            output: self.transcript_text(execution).painted(false),
            results: Vec::from_iter(has_result.then(|| self.result_line(reply, error))),
            records: self.session.files.take_records(),
            ..Entry::of(input)
        };
        self.recorder.add(entry);
    }

    /// Records the resulting world in place of a command that went back to before the recording.
    fn transcribe_arrival(&mut self, command: &str) {
        self.recorder
            .add(Entry::of(format!("# {command}: this goes back to before the recording")));
        let shown = self.session.run(Command::Show(None), &mut || 0);
        self.transcribe(&Execution::new(Some("show"), Site::whole("show", None), shown));
    }

    fn result_line(&self, reply: Option<&Reply>, error: Option<&Error>) -> String {
        json::result::line(reply, error, &self.scene(None, false), self.session.is_world_carried())
    }

    fn transcript_text(&self, execution: &Execution<'_>) -> Text {
        let scene = self.scene(None, false);
        let would_not_recur = |warning: &&Warning| {
            matches!(warning, Warning::NotCounted(_))
                || execution.as_happened.is_some()
                    && matches!(
                        warning,
                        Warning::File { warning: format::Warning::Unterminated, .. }
                    )
        };
        let mut text = diagnostic::warnings(
            execution.warnings.iter().filter(|warning| !would_not_recur(warning)),
        );
        if let Some(reply) = execution.repeatable_reply() {
            text.append(report::reply(reply, &scene, false));
        }
        if let Some(error) = execution.repeatable_error() {
            let site = Site { script: None, ..execution.site.clone() };
            text.append(diagnostic::error(error, &site, &scene, usize::MAX));
        }
        text
    }

    pub(super) fn mention_lost_recording(&mut self, host: &mut dyn Host) {
        if let Some(error) = self.recorder.take_error() {
            self.failed = true;
            self.session.set_recording(false);
            let text = diagnostic::warnings(&[Warning::RecordingLost(error)]);
            _ = host.write(Channel::Messages, &text.painted(self.options.colour_messages));
        }
    }
}

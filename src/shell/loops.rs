//! Runs the blocks of `for`, `while` and `if`.
//!
//! A transcript records a block's lines as typed. If replaying those would give a different result,
//! it records each command as it ran instead, and each value of the loop variable.

use std::collections::BTreeSet;

use num_bigint::BigUint;

use super::block::{Action, Node, Placed};
use super::output::Execution;
use super::transcript::Entry;
use super::{Flow, Host, Script, Shell};
use crate::base::control::Control;
use crate::language::names::words_in;
use crate::language::{self, Command, Keyword, Loop, Statement, quoted};
use crate::output::text::diagnostic::{self, Site};
use crate::session::error::{BlockError, Error};

/// Why the nodes of a block did not all run.
enum Exit {
    Break,
    Continue,
    Flow(Flow),
}

type Ran = Result<(), Exit>;

impl Shell {
    /// The entry to add to the input history if `input` is run next. It is `None` while a `for` or
    /// an `if` stays open, and then the whole block, on one line if possible.
    pub fn history_entry(&self, input: &str) -> Option<String> {
        let lines = || self.block.lines.iter().map(String::as_str).chain(input.lines());
        let commands =
            || lines().flat_map(|line| language::split(line).into_iter().map(|at| &line[at]));
        if !commands().any(Keyword::opens) {
            return Some(input.trim_end().into()).filter(|entry: &String| !entry.is_empty());
        }
        let opened = commands().filter(|command| Keyword::opens(command)).count();
        let closed =
            commands().filter(|&command| Keyword::of(command) == Some(Keyword::End)).count();
        let is_valid = commands().all(|command| language::check(command).is_ok());
        match (opened > closed, is_valid) {
            // A first line with a syntax error does not open a block.
            (true, false) if !self.block.is_open() => Some(input.trim_end().into()),
            (true, _) => None,
            (false, true) if lines().nth(1).is_some() => {
                Some(Vec::from_iter(commands()).join("; "))
            }
            // An RLE needs its lines.
            (false, _) => Some(Vec::from_iter(lines()).join("\n")),
        }
    }

    /// Adds a line to the current block, or opens one. Runs the block once it is closed.
    pub(super) fn gather(&mut self, line: &str, script: Script<'_>, host: &mut dyn Host) -> Flow {
        let is_first = !self.block.is_open();
        if is_first {
            self.block.keep_line(line);
        }
        let was_spoilt = self.block.is_spoilt;
        let fault = self.block.add_commands(line, script).filter(|_| !was_spoilt);
        let closed = (!self.block.is_open()).then(|| std::mem::take(&mut self.block));
        if let Some((site, error)) = fault {
            let name = language::spec_of(site.command()).map(|spec| spec.name());
            let execution = Execution::new(name, site, Err(error));
            if is_first {
                self.recorder.begin_lines(vec![line.into()]);
                self.transcribe(&execution);
                self.recorder.end_line();
            }
            let flow = self.emit(&execution, host);
            return self.unless_going_on(flow, script);
        }
        let Some(mut block) = closed.filter(|block| !block.is_spoilt) else {
            return Flow::Continue;
        };
        self.recorder.begin_lines(std::mem::take(&mut block.lines));
        let ran = self.run_nodes(&block.into_tree(), host);
        self.recorder.end_line();
        self.mention_lost_recording(host);
        match ran {
            Ok(()) | Err(Exit::Break | Exit::Continue) => Flow::Continue,
            Err(Exit::Flow(flow)) => flow,
        }
    }

    /// Refuses a block that its script has left open.
    pub(super) fn refuse_open_block(&mut self, host: &mut dyn Host) -> Flow {
        let block = std::mem::take(&mut self.block);
        let Some(site) = block.unclosed() else { return Flow::Continue };
        let script = site.script;
        let flow = self.emit(&Execution::new(None, site, Err(BlockError::Unclosed.into())), host);
        self.unless_going_on(flow, script)
    }

    fn run_nodes(&mut self, nodes: &[Node], host: &mut dyn Host) -> Ran {
        for node in nodes {
            match node {
                Node::Action(action) => self.act(action, host)?,
                Node::For { head, body } => {
                    self.in_loop(|shell, meter| shell.run_for(head, body, meter, host))?
                }
                Node::While { head, body } => {
                    self.in_loop(|shell, meter| shell.run_while(head, body, meter, host))?
                }
                Node::If { head, then, otherwise } => {
                    if let Some(holds) = self.holds(head, host)? {
                        self.run_nodes(if holds { then } else { otherwise }, host)?;
                    }
                }
                Node::Continue => return Err(Exit::Continue),
                Node::Break => return Err(Exit::Break),
            }
        }
        Ok(())
    }

    fn act(&mut self, action: &Action, host: &mut dyn Host) -> Ran {
        let (flow, place) = match action {
            Action::Command(place) => (self.command(place.site(), host), place),
            Action::Paste(draft, place) => {
                (self.load_paste(draft.clone(), place.site().script, host), place)
            }
            Action::Remark(place) => {
                let Site { line, script, .. } = place.site();
                (self.keep_remark(line.into(), script, host), place)
            }
        };
        self.go_on_after(flow, place)
    }

    fn go_on_after(&mut self, flow: Flow, place: &Placed) -> Ran {
        let next = self.unless_going_on(flow, place.site().script);
        if next != flow {
            // A replay would stop here.
            self.recorder.split_line();
        }
        if next == Flow::Continue { Ok(()) } else { Err(Exit::Flow(next)) }
    }

    /// Whether the condition of an `if` or a `while` holds. `None` if it fails but the script goes on.
    fn holds(&mut self, head: &Placed, host: &mut dyn Host) -> Result<Option<bool>, Exit> {
        self.statement(head, host, |shell, statement| match statement {
            Statement::If(condition) | Statement::While(condition) => {
                shell.session.holds(condition)
            }
            _ => Ok(false),
        })
    }

    /// Runs a loop, which is given the control to report to. The outermost loop is one undo step, and
    /// shows its own progress in place of that of its commands.
    fn in_loop(&mut self, run: impl FnOnce(&mut Self, &Control) -> Ran) -> Ran {
        let meter = self.session.control.clone();
        let is_outermost = self.loops.is_empty();
        if is_outermost {
            self.session.begin_group();
            self.session.control = meter.silent();
        }
        self.loops.push(Vec::new());
        let ran = run(self, &meter);
        self.loops.pop();
        if is_outermost {
            self.session.control = meter;
            self.session.end_group(self.recorder.is_split());
        }
        ran.or_else(|exit| if let Exit::Break = exit { Ok(()) } else { Err(exit) })
    }

    fn name_loop(&mut self, names: Vec<String>) {
        self.loops.pop();
        self.loops.push(names);
    }

    fn run_turn(&mut self, body: &[Node], host: &mut dyn Host) -> Ran {
        self.run_nodes(body, host)
            .or_else(|exit| if let Exit::Continue = exit { Ok(()) } else { Err(exit) })
    }

    fn run_while(
        &mut self,
        head: &Placed,
        body: &[Node],
        meter: &Control,
        host: &mut dyn Host,
    ) -> Ran {
        let site = head.site();
        let is_known = |name: &String| self.loops.iter().flatten().any(|known| known == name);
        let names = BTreeSet::from_iter(
            words_in(site.command()).map(String::from).filter(|name| !is_known(name)),
        );
        self.name_loop(names.into_iter().collect());
        for turn in 0u64.. {
            meter.report("turn", &BigUint::ZERO, turn, u64::MAX);
            if self.holds(head, host)? != Some(true) {
                break;
            }
            self.run_turn(body, host)?;
        }
        Ok(())
    }

    fn run_for(
        &mut self,
        head: &Placed,
        body: &[Node],
        meter: &Control,
        host: &mut dyn Host,
    ) -> Ran {
        let mut has_listed = false;
        let begun = self.statement(head, host, |shell, statement| match statement {
            Statement::For(Loop { name, values }) => {
                let turns = shell.session.turns(&values)?;
                has_listed = shell.session.files.record_count() > 0;
                Ok(Some((name, turns)))
            }
            _ => Ok(None),
        })?;
        let Some((name, (turns, warning))) = begun.flatten() else { return Ok(()) };
        if let Some(warning) = warning {
            let text = diagnostic::warnings(&[warning]);
            self.recorder.add_unless_split(text.painted(false), Vec::new());
            _ = host.write(super::Channel::Messages, &text.painted(self.options.colour_messages));
        }
        self.name_loop(vec![name.clone()]);
        for (turn, value) in turns.values.enumerate() {
            meter.report("turn", &BigUint::ZERO, turn, turns.count);
            let input = format!("for {name} in {}; end", always_quoted(&value));
            let bound = self.session.control.check().map_err(Error::from);
            if let Err(error) = bound.and_then(|()| self.session.define(&name, value)) {
                let flow =
                    self.conclude(Execution::new(Some("for"), head.site(), Err(error)), host);
                return self.go_on_after(flow, head);
            }
            self.recorder.add(Entry::of(input));
            let ran = self.run_turn(body, host);
            if ran.is_err() && has_listed {
                // Replaying the loop as typed would need the names of files that it never reached.
                self.recorder.split_line();
            }
            ran?;
        }
        Ok(())
    }

    /// Runs `evaluate` on a parsed `for` or `if`. `None` if that fails but the script goes on.
    fn statement<T>(
        &mut self,
        head: &Placed,
        host: &mut dyn Host,
        evaluate: impl FnOnce(&mut Self, Statement) -> Result<T, Error>,
    ) -> Result<Option<T>, Exit> {
        let typed = head.site();
        let (replaced, fault) = self
            .expanded(typed.command())
            .map_or_else(|error| (None, Some(error)), |text| (text, None));
        let site = typed.replaced_by(replaced.as_deref());
        let result = fault.map_or(Ok(()), Err).and_then(|()| {
            self.session.control.check()?;
            match language::parse(site.command()).map_err(Error::Syntax)? {
                Command::Statement(statement) => evaluate(self, statement),
                _ => Err(BlockError::FromName.into()),
            }
        });
        match result {
            Ok(value) => {
                self.recorder.add_earlier(self.session.take_earlier());
                self.recorder.add_unless_split(String::new(), self.session.files.take_records());
                Ok(Some(value))
            }
            Err(error) => {
                let name = language::spec_of(site.command()).map(|spec| spec.name());
                let flow = self.conclude(Execution::new(name, site, Err(error)), host);
                self.go_on_after(flow, head).map(|()| None)
            }
        }
    }
}

/// Quotes a value so that `for` reads it as neither a range nor a glob.
fn always_quoted(value: &str) -> String {
    let word = quoted(value);
    if word == value && value.parse::<i64>().is_err() { format!("\"{word}\"") } else { word }
}

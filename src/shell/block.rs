//! Gathers lines from a `for`, a `while` or an `if` to its `end`, and makes a tree of them.
//!
//! Nothing in a block runs until all of it has been read, and found to be well formed.

use std::ops::Range;
use std::sync::Arc;

use super::Script;
use super::paste::PastedText;
use crate::base::limits;
use crate::language::{self, Keyword};
use crate::output::text::diagnostic::Site;
use crate::session::error::{BlockError, Error};

/// A command and its location in the input.
pub struct Placed {
    line: Arc<str>,
    span: Range<usize>,
    offset: usize,
    script: Option<(Arc<str>, u64)>,
}

impl Placed {
    pub fn site(&self) -> Site<'_> {
        let script = self.script.as_ref().map(|(name, line)| (&**name, *line));
        Site { script, line: &self.line, span: self.span.clone(), offset: self.offset }
    }
}

/// Anything in a block other than the words of blocks.
pub enum Action {
    Command(Placed),
    Paste(PastedText, Placed),
    Remark(Placed),
}

pub enum Node {
    Action(Action),
    For { head: Placed, body: Vec<Node> },
    While { head: Placed, body: Vec<Node> },
    If { head: Placed, then: Vec<Node>, otherwise: Vec<Node> },
    Break,
    Continue,
}

/// The lines read since the outermost open block began.
#[derive(Default)]
pub struct Block {
    /// As typed.
    pub lines: Vec<String>,
    actions: Vec<Action>,
    /// Each open block's latest keyword (`for`, `if` or `else`) and the index of its first action.
    open: Vec<(Keyword, usize)>,
    bytes: usize,
    /// Whether a line had an error. If so, the block is read to its end but not run.
    pub is_spoilt: bool,
}

impl Block {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// The `for` or `if` that waits for an `end`.
    pub fn unclosed(&self) -> Option<Site<'_>> {
        match &self.actions[self.open.last()?.1] {
            Action::Command(head) => Some(head.site()),
            Action::Paste(..) | Action::Remark(_) => None,
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Keeps a line for the transcript. False if the block has grown too long.
    pub fn keep_line(&mut self, line: &str) -> bool {
        self.lines.push(line.into());
        self.bytes += line.len() + size_of::<String>();
        self.bytes <= limits::BLOCK_BYTES
    }

    pub fn add_paste(&mut self, draft: PastedText, script: Script<'_>) {
        self.actions.push(Action::Paste(draft, placed_whole("", script)));
    }

    pub fn add_remark(&mut self, line: &str, script: Script<'_>) {
        self.actions.push(Action::Remark(placed_whole(line, script)));
    }

    /// Adds the commands of a line and returns its first error. At the prompt a bad line is
    /// dropped, so that it can be retyped. In a script it stops the whole block from running.
    pub fn add_commands<'a>(
        &mut self,
        line: &'a str,
        script: Script<'a>,
    ) -> Option<(Site<'a>, Error)> {
        let open_before = self.open.clone();
        let actions_before = self.actions.len();
        let whole = placed_whole(line, script);
        let mut fault = None;
        for site in Site::each(line, language::split(line), script) {
            let checked = self.follow(site.command()).map_err(Error::Block);
            let checked =
                checked.and_then(|()| language::check(site.command()).map_err(Error::Syntax));
            self.bytes += size_of::<Node>();
            self.actions.push(Action::Command(Placed {
                line: Arc::clone(&whole.line),
                span: site.span.clone(),
                offset: site.offset,
                script: whole.script.clone(),
            }));
            if self.bytes > limits::BLOCK_BYTES {
                *self = Self::default();
                return Some((site, BlockError::TooLong.into()));
            }
            fault = fault.or(checked.err().map(|error| (site, error)));
        }
        if fault.is_some() && script.is_none() {
            self.open = open_before;
            self.actions.truncate(actions_before);
            self.lines.pop();
        }
        self.is_spoilt |= fault.is_some() && script.is_some();
        fault
    }

    /// Keeps track of which blocks are open.
    fn follow(&mut self, command: &str) -> Result<(), BlockError> {
        let Some(keyword) = Keyword::of(command) else { return Ok(()) };
        let is_in_loop =
            self.open.iter().any(|(open, _)| matches!(open, Keyword::For | Keyword::While));
        match (keyword, self.open.last_mut()) {
            (Keyword::For | Keyword::While | Keyword::If, _) => {
                self.open.push((keyword, self.actions.len()));
                if self.open.len() > limits::NESTING {
                    return Err(BlockError::TooDeep);
                }
            }
            (Keyword::Else, Some((open @ Keyword::If, _))) => *open = Keyword::Else,
            (Keyword::End, Some(_)) => _ = self.open.pop(),
            (Keyword::Break | Keyword::Continue, _) if is_in_loop => {}
            _ => return Err(BlockError::Stray(keyword)),
        }
        Ok(())
    }

    /// The tree of a block that is closed and not spoilt.
    pub fn into_tree(self) -> Vec<Node> {
        branch(&mut self.actions.into_iter()).0
    }
}

/// The nodes up to an `else` or an `end`, and whether it was an `else`.
fn branch(actions: &mut impl Iterator<Item = Action>) -> (Vec<Node>, bool) {
    let mut nodes = Vec::new();
    while let Some(action) = actions.next() {
        let Action::Command(head) = action else {
            nodes.push(Node::Action(action));
            continue;
        };
        let keyword = Keyword::of(head.site().command());
        nodes.push(match keyword {
            None => Node::Action(Action::Command(head)),
            Some(Keyword::For) => Node::For { head, body: branch(actions).0 },
            Some(Keyword::If) => {
                let (then, has_else) = branch(actions);
                let otherwise = if has_else { branch(actions).0 } else { Vec::new() };
                Node::If { head, then, otherwise }
            }
            Some(Keyword::While) => Node::While { head, body: branch(actions).0 },
            Some(Keyword::Continue) => Node::Continue,
            Some(Keyword::Break) => Node::Break,
            Some(Keyword::Else) => return (nodes, true),
            Some(Keyword::End) => break,
        });
    }
    (nodes, false)
}

fn placed_whole(line: &str, script: Script<'_>) -> Placed {
    let script = script.map(|(name, number)| (name.into(), number));
    Placed { line: line.into(), span: 0..line.len(), offset: 0, script }
}

//! Runs the lines of a script.

use std::io::{self, BufRead, BufReader};

use super::output::Execution;
use super::paste::Piece;
use super::{Flow, Host, Script, Shell};
use crate::base::control::Halt;
use crate::base::limits;
use crate::output::text::diagnostic::Site;
use crate::session::error::Error;
use crate::session::outcome::{Outcome, Reply};

impl Shell {
    /// Runs a script to its end or its first error. `name` identifies it in error messages.
    pub fn run_script(&mut self, name: &str, script: impl BufRead, host: &mut dyn Host) -> Flow {
        let had_player = std::mem::take(&mut self.has_player);
        let was_hushed = self.is_hushed;
        let flow = self.run_lines(name, script, host);
        self.is_hushed = was_hushed;
        self.has_player = had_player;
        flow
    }

    fn run_lines(&mut self, name: &str, mut script: impl BufRead, host: &mut dyn Host) -> Flow {
        let mut bytes = Vec::new();
        let mut after_cr = false;
        let mut number = 0;
        // Parsing a line of commands takes several times its length in memory.
        let longest = limits::LINE_BYTES.min(self.room_for_input() / 2);
        loop {
            number += 1;
            let place = Some((name, number));
            let flow = match read_line(&mut script, &mut bytes, &mut after_cr, longest) {
                Ok(false) => break,
                Ok(true) if bytes.len() > longest => {
                    // The line may never end, so the script must stop.
                    let is_fixed = longest == limits::LINE_BYTES;
                    let error =
                        if is_fixed { Error::LineTooLong } else { Halt::OutOfMemory.into() };
                    self.refuse(error, "", place, host);
                    return Flow::Failed;
                }
                Ok(true) => self.line_of_bytes(&bytes, place, host),
                Err(error) => {
                    let error = match self.session.control.check() {
                        Ok(()) => Error::unreadable(name, error.into()),
                        Err(halt) => halt.into(),
                    };
                    self.refuse(error, "", None, host);
                    return Flow::Failed;
                }
            };
            if flow != Flow::Continue {
                self.cancel_input();
                return flow;
            }
        }
        let flow = self.paste.finish().map_or(Flow::Continue, |piece| {
            // An RLE ends on the last line; anything else is counted back from the line after it.
            let line = if matches!(piece, Piece::File(_)) { number - 1 } else { number };
            self.piece(piece, Some((name, line)), host)
        });
        if flow != Flow::Continue {
            self.cancel_input();
            return flow;
        }
        self.refuse_open_block(host)
    }

    fn line_of_bytes(&mut self, bytes: &[u8], script: Script<'_>, host: &mut dyn Host) -> Flow {
        let valid = match str::from_utf8(bytes) {
            Ok(line) => return self.line(line, script, host),
            Err(error) => error.valid_up_to(),
        };
        let line = String::from_utf8_lossy(bytes);
        let site = Site::new(&line, valid..valid + char::REPLACEMENT_CHARACTER.len_utf8(), script);
        let flow = self.emit(&Execution::new(None, site, Err(Error::NotUtf8)), host);
        self.unless_going_on(flow, script)
    }

    /// The transcript gets the script's own lines, so that a replay does not need the file.
    pub(super) fn source(&mut self, path: &str, site: Site<'_>, host: &mut dyn Host) -> Flow {
        let name = Some("source");
        if self.depth == limits::SOURCE_DEPTH {
            self.recorder.split_line();
            self.emit(&Execution::new(name, site, Err(Error::SourceTooDeep)), host);
            self.unwinding = true;
            return Flow::Failed;
        }
        let file = match self.session.files.open(path, false) {
            Ok(file) => file,
            Err(error) => {
                return self.conclude(
                    Execution::new(name, site, Err(Error::unreadable(path, error))),
                    host,
                );
            }
        };
        self.session.files.take_records();
        self.recorder.split_line();
        self.depth += 1;
        let flow = self.run_script(path, BufReader::new(file), host);
        self.depth -= 1;
        self.unwinding &= self.depth > 0;
        if flow == Flow::Continue {
            self.conclude_unrecorded(
                Execution::new(name, site, Ok(Reply::from(Outcome::Done))),
                host,
            )
        } else {
            flow
        }
    }
}

/// Reads a line ending in LF, CRLF or CR, stopping once past `longest`. Returns false at EOF.
fn read_line(
    input: &mut impl BufRead,
    line: &mut Vec<u8>,
    after_cr: &mut bool,
    longest: usize,
) -> io::Result<bool> {
    line.clear();
    while line.len() <= longest {
        let bytes = match input.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            bytes => bytes?,
        };
        let Some(&first) = bytes.first() else { return Ok(!line.is_empty()) };
        if std::mem::take(after_cr) && first == b'\n' {
            input.consume(1);
            continue;
        }
        let ending = bytes.iter().position(|byte| b"\r\n".contains(byte));
        line.extend(&bytes[..ending.unwrap_or(bytes.len())]);
        *after_cr = ending.is_some_and(|at| bytes[at] == b'\r');
        let used = ending.map_or(bytes.len(), |at| at + 1);
        input.consume(used);
        if ending.is_some() {
            break;
        }
    }
    Ok(true)
}

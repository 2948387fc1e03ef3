//! The command line. `--help`, the shell completions and the man page all come from here.

use std::ffi::OsString;
use std::path::PathBuf;

use bytesize::ByteSize;
use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, ValueEnum, ValueHint};
use lifesh::escape_controls;

use crate::environment::wants_colour;

const EXAMPLES: &str = "\
Examples:
  lifesh pulsar                          open a built-in pattern at the prompt
  lifesh -c 'load acorn; next 92'        run commands and leave
  lifesh in.rle -qc 'save out.mc'        convert a file
  lifesh grade --help                    run and mark a class's Life programs
  lifesh -c help                         list the commands

Exit status: 0 if all went well, 1 if a command or a replay failed, 2 for bad flags.";

/// A command shell for Conway's Game of Life and its two-colour form, the Black&White Game
#[derive(Parser)]
#[command(name = "lifesh", version, after_help = EXAMPLES)]
pub struct Flags {
    /// A built-in pattern, a file or an apgcode to load first
    #[arg(value_hint = ValueHint::FilePath)]
    pub world: Option<String>,

    /// Run these commands instead of the prompt
    #[arg(short, long, value_name = "COMMANDS", conflicts_with = "file")]
    pub command: Vec<OsString>,

    /// Run the commands in this file instead of the prompt
    #[arg(short, long)]
    pub file: Option<PathBuf>,

    /// Do not draw the world after each change; print only answers
    #[arg(short, long)]
    pub quiet: bool,

    /// Print one JSON object for each command
    #[arg(long)]
    pub json: bool,

    /// Continue a script after an error; the exit status is still 1
    #[arg(long)]
    pub keep_going: bool,

    /// Write a transcript of the session
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub record: Option<String>,

    /// Run transcripts again, and show where the results differ
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["world", "command", "file", "record"])]
    pub replay: Vec<PathBuf>,

    /// With --replay, compare every line of text too
    #[arg(long, requires = "replay")]
    pub exact: bool,

    /// With --replay, rewrite the transcripts with what they give now
    #[arg(long, requires = "replay")]
    pub update: bool,

    /// When to use colour; auto honours NO_COLOR, FORCE_COLOR, CLICOLOR and pipes
    #[arg(long, alias = "colour", value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,

    /// The number of threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,

    /// The most memory that lifesh may take, such as 500M or 4G [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    pub memory: Option<usize>,

    /// Look for .rule files in this folder too; may be repeated
    #[arg(long, value_name = "DIR", value_parser = folder, value_hint = clap::ValueHint::DirPath)]
    pub rules: Vec<PathBuf>,

    /// A SAT solver for `parent` and `search`, such as cadical [default: the one built in]
    #[arg(long, value_name = "PROGRAM")]
    pub solver: Option<PathBuf>,

    /// Print completions for a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<clap_complete::Shell>,

    /// Print the man page
    #[arg(long, exclusive = true)]
    man: bool,
}

impl Flags {
    /// Parses the flags. For `--help`, `--version` or an error, prints the message and exits.
    pub fn from_command_line() -> Self {
        let mut arguments: Vec<OsString> = std::env::args_os().collect();
        // clap wants the files right after `--replay`, but people write `--replay --exact FILE`.
        for at in 1..arguments.len() {
            let is_switch = arguments[at] == "--exact" || arguments[at] == "--update";
            if is_switch && arguments[at - 1] == "--replay" {
                arguments.swap(at - 1, at);
            }
        }
        let parse = |command: clap::Command, arguments: &[OsString]| {
            Self::from_arg_matches(&command.try_get_matches_from(arguments)?)
        };
        let instructions = lifesh::Simulator::instruction_set();
        let version = format!("{}\ninstruction set: {instructions}", env!("CARGO_PKG_VERSION"));
        let command = Self::command().long_version(&*version.leak());
        let error = match parse(command.clone(), &arguments) {
            Ok(flags) => return flags,
            Err(error) => error,
        };
        // Parse again to get the message in the right colours, with control characters escaped.
        let choice = colour_choice(&arguments);
        let is_coloured = if error.use_stderr() {
            wants_colour(choice, &std::io::stderr())
        } else {
            wants_colour(choice, &std::io::stdout())
        };
        let colour = if is_coloured { ColorChoice::Always } else { ColorChoice::Never };
        let as_text =
            |argument: &OsString| escape_controls(&argument.to_string_lossy()).as_ref().into();
        let escaped: Vec<OsString> = arguments.iter().map(as_text).collect();
        parse(command.color(colour), &escaped).err().unwrap_or(error).exit()
    }

    /// Every `-c`, as the lines of one script.
    pub fn command_bytes(&self) -> Vec<u8> {
        self.command.iter().map(|line| line.as_encoded_bytes()).collect::<Vec<_>>().join(&b'\n')
    }

    /// The completions or the man page, if that is what was asked for.
    pub fn generated(&self) -> Option<String> {
        let mut text = Vec::new();
        if let Some(shell) = self.completions {
            clap_complete::generate(shell, &mut Self::command(), "lifesh", &mut text);
        } else if self.man {
            clap_mangen::Man::new(Self::command()).render(&mut text).ok()?;
        }
        (!text.is_empty()).then(|| String::from_utf8_lossy(&text).into_owned())
    }
}

fn folder(path: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(path)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

/// Finds the value of `--color` without clap, which stops at the first error.
fn colour_choice(arguments: &[OsString]) -> ColorChoice {
    let words: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    let words: Vec<&str> = words.iter().flat_map(|word| word.splitn(2, '=')).collect();
    let pair = words.windows(2).find(|pair| ["--color", "--colour"].contains(&pair[0]));
    pair.and_then(|pair| ColorChoice::from_str(pair[1], false).ok()).unwrap_or_default()
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    // Every unit counts in powers of 1024, however it is spelt.
    let bare = text.trim().trim_end_matches(['B', 'b']).trim_end_matches(['I', 'i']);
    let unit = if bare.ends_with(char::is_alphabetic) { "iB" } else { "B" };
    match format!("{bare}{unit}").parse::<ByteSize>() {
        Ok(size) if size >= ByteSize::kib(64) => Ok(size.0.try_into().unwrap_or(usize::MAX)),
        Ok(_) => Err("the least is 64K; a unit may be missing, as in 500M"),
        Err(_) => Err("expected a number and a unit, such as 500M or 4G"),
    }
}

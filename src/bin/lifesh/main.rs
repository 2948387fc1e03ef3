//! The `lifesh` program: the library's shell, joined to a terminal or a pipe. All that touches the
//! process is here: flags, the environment, the clock and signals.

mod console;
mod environment;
mod flags;
mod history;
mod machine;
mod monitor;
mod paths;
mod prompt;
mod replay;
mod signals;
mod terminal;

use std::fs::File;
use std::io::{self, BufReader, IsTerminal};
use std::process::ExitCode;
use std::sync::Arc;

use lifesh::{Flow, Options, Shell};

use self::console::Console;
use self::flags::Flags;
use self::monitor::TerminalMonitor;

fn main() -> ExitCode {
    // On Unix the main thread has enough stack for the deepest patterns, and must be the one that
    // reads the prompt: Ctrl-Z has to stop it before it puts the terminal back into raw mode.
    if cfg!(unix) {
        return run();
    }
    match std::thread::Builder::new().stack_size(lifesh::STACK_BYTES).spawn(run) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => run(),
    }
}

fn run() -> ExitCode {
    #[cfg(unix)]
    machine::allow_stack(lifesh::STACK_BYTES);
    let flags = Flags::from_command_line();
    let monitor =
        Arc::new(TerminalMonitor::new(io::stderr().is_terminal() && !environment::is_dumb()));
    let mut options = Options::default();
    (options.quiet, options.json, options.keep_going) = (flags.quiet, flags.json, flags.keep_going);
    options.colour = environment::wants_colour(flags.color, &io::stdout());
    options.colour_messages = environment::wants_colour(flags.color, &io::stderr());
    options.threads = flags.threads.map_or_else(machine::threads, usize::from);
    options.memory = flags.memory.unwrap_or_else(machine::memory);
    options.home = std::env::home_dir();
    options.monitor = monitor.clone();

    let mut console = Console::new(monitor);
    let succeeded = if let Some(text) = flags.generated() {
        console.print(&text);
        true
    } else if flags.replay.is_empty() {
        run_shell(&flags, options, &mut console)
    } else {
        replay::run(&flags.replay, &options, &mut console)
    };
    if console.finish() && succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Whether all went well.
fn run_shell(flags: &Flags, options: Options, console: &mut Console) -> bool {
    let scripted = flags.file.is_some() || !flags.command.is_empty();
    let interactive = !scripted && io::stdin().is_terminal() && io::stdout().is_terminal();
    let (mut shell, colour) = (Shell::new(options.clone()), options.colour);
    // Opened first, so that a mistyped script does not cost an old transcript.
    let file = match flags
        .file
        .as_ref()
        .filter(|path| path.as_os_str() != "-")
        .map(|path| (path, File::open(path)))
    {
        Some((path, Err(error))) => return console.complain(path, &error),
        Some((path, Ok(file))) => Some((path.to_string_lossy(), file)),
        None => None,
    };
    if flags.record.as_ref().is_some_and(|path| shell.record(path, console) != Flow::Continue) {
        return false;
    }
    let loaded = flags
        .world
        .as_ref()
        .map(|world| console.monitor.clone().during(|| shell.load(world, console)));
    if interactive {
        if loaded != Some(Flow::Continue) && !flags.json {
            shell.greet(console);
        }
        return prompt::run(&mut shell, console, colour, !flags.quiet && !flags.json);
    }
    if loaded.is_none_or(|flow| flow == Flow::Continue || flow == Flow::Failed && flags.keep_going)
    {
        let monitor = console.monitor.clone();
        monitor.during(|| match file {
            Some((name, file)) => {
                shell.run_script(&name, BufReader::new(monitor.idle_while_reading(file)), console)
            }
            None if flags.command.is_empty() => shell.run_script(
                "<stdin>",
                BufReader::new(monitor.idle_while_reading(io::stdin())),
                console,
            ),
            None => shell.run_script("<command>", flags.command_bytes().as_slice(), console),
        });
    }
    !shell.has_failed()
}

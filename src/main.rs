//! The `lifesh` program: the library's shell, joined to a terminal or a pipe.

mod cli;

fn main() -> std::process::ExitCode {
    // On Unix the main thread has enough stack for the deepest patterns, and must be the one that
    // reads the prompt: Ctrl-Z has to stop it before it puts the terminal back into raw mode.
    if cfg!(unix) {
        return cli::run();
    }
    match std::thread::Builder::new().stack_size(lifesh::STACK_BYTES).spawn(cli::run) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => cli::run(),
    }
}

//! The `lifesh` program: the library's shell, joined to a terminal or a pipe.

mod cli;

fn main() -> std::process::ExitCode {
    // Some systems give the main thread too little stack for the deepest patterns.
    let thread = std::thread::Builder::new().stack_size(lifesh::STACK_BYTES).spawn(cli::run);
    match thread {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => cli::run(),
    }
}

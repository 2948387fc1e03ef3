//! The processes below a given one, as `/proc` shows them. On other systems than Linux, none are found.

use std::fs;
use std::path::PathBuf;

use rustix::process::Pid;

pub struct Descendants {
    pub processes: Vec<Pid>,
    /// Each thread's folder in `/proc`.
    pub threads: Vec<PathBuf>,
}

impl Descendants {
    /// Stops looking once it has found about `most` processes.
    pub fn of(ancestor: Pid, most: usize) -> Self {
        let mut processes = vec![ancestor];
        let mut threads = Vec::new();
        let mut visited = 0;
        while visited < processes.len() && processes.len() <= most {
            let tasks = fs::read_dir(format!("/proc/{}/task", processes[visited].as_raw_nonzero()));
            for thread in tasks.into_iter().flatten().flatten().map(|task| task.path()) {
                let children = fs::read_to_string(thread.join("children")).unwrap_or_default();
                let children = children.split_whitespace().filter_map(|pid| pid.parse().ok());
                processes.extend(children.filter_map(Pid::from_raw));
                threads.push(thread);
            }
            visited += 1;
        }
        Self { processes: processes.split_off(1), threads }
    }

    pub fn resident_bytes(&self) -> u64 {
        let pages = |pid: &Pid| {
            let sizes = fs::read_to_string(format!("/proc/{}/statm", pid.as_raw_nonzero())).ok()?;
            sizes.split(' ').nth(1)?.parse::<u64>().ok()
        };
        self.processes.iter().filter_map(pages).sum::<u64>() * rustix::param::page_size() as u64
    }

    /// Whether every thread is waiting for something, such as input.
    pub fn are_asleep(&self) -> bool {
        self.threads.iter().all(|thread| {
            // The state follows the name, which is in brackets.
            let facts = fs::read_to_string(thread.join("stat")).unwrap_or_default();
            facts.rsplit_once(") ").is_some_and(|(_, rest)| rest.starts_with(['S', 'Z']))
        })
    }
}

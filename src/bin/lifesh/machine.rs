//! The defaults that depend on the machine.

use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, System};

pub struct Resources {
    pub threads: usize,
    pub memory: usize,
}

/// The threads and memory to use. The defaults are every core and half of the memory that the
/// machine and the cgroup allow. Both are then reduced to fit `ulimit`.
pub fn resources(threads: Option<usize>, memory: Option<usize>) -> Resources {
    const IF_UNKNOWN: u64 = 4 << 30;
    let half =
        || usize::try_from(memory_limit().unwrap_or(IF_UNKNOWN) / 2).unwrap_or(usize::MAX / 4);
    let wanted = Resources {
        threads: threads
            .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from)),
        memory: memory.unwrap_or_else(half),
    };
    match address_limit() {
        Some(addresses) => within(addresses, wanted),
        None => wanted,
    }
}

/// The memory of the machine, or of the process's control group if that is less.
fn memory_limit() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let own = sysinfo::get_current_pid().ok()?;
    let nothing_more = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, nothing_more);
    let group =
        system.process(own).and_then(Process::cgroup_limits).map(|limits| limits.total_memory);
    group.into_iter().chain([system.total_memory()]).filter(|&bytes| bytes > 0).min()
}

/// Fits `wanted` into an address space limit, since a failed allocation aborts the program.
fn within(addresses: usize, wanted: Resources) -> Resources {
    /// The program itself, its stack and its buffers.
    const PROGRAM: usize = 24 << 20;
    /// The allocator sets 64 MiB aside for each thread, and twice that for a moment.
    const THREAD: usize = (128 << 20) + lifesh::STACK_BYTES;
    /// A growing `Vec` briefly exists twice, and HashLife reserves its whole share up front.
    const SLACK: usize = 3;
    const LEAST: usize = 1 << 20;
    let free = addresses.saturating_sub(PROGRAM);
    // One thread needs no pool, and so costs nothing.
    let threads = wanted.threads.min(free / 2 / THREAD).max(1);
    let free = free - if threads > 1 { threads * THREAD } else { 0 };
    Resources { threads, memory: wanted.memory.min((free / SLACK).max(LEAST)) }
}

#[cfg(unix)]
fn address_limit() -> Option<usize> {
    use rustix::process::{Resource, getrlimit};
    let limits = [Resource::As, Resource::Data].map(|kind| getrlimit(kind).current);
    limits.into_iter().flatten().min()?.try_into().ok()
}

#[cfg(not(unix))]
fn address_limit() -> Option<usize> {
    None
}

/// Lets the main thread's stack grow as far as the deepest pattern needs, whatever `ulimit -s` was.
#[cfg(unix)]
pub fn allow_stack(bytes: usize) {
    use rustix::process::{Resource, getrlimit, setrlimit};
    let mut limit = getrlimit(Resource::Stack);
    let wanted = limit.maximum.unwrap_or(u64::MAX).min(bytes as u64);
    if limit.current.is_some_and(|current| current < wanted) {
        limit.current = Some(wanted);
        _ = setrlimit(Resource::Stack, limit);
    }
}

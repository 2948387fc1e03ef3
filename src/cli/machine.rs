//! The defaults that depend on the machine and the environment.

use std::io::IsTerminal;

use clap::ColorChoice;

pub fn wants_colour(choice: ColorChoice, stream: &impl IsTerminal) -> bool {
    let setting = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    match choice {
        ColorChoice::Always => true,
        ColorChoice::Never => false,
        ColorChoice::Auto => match setting("FORCE_COLOR") {
            _ if setting("NO_COLOR").is_some() => false,
            Some(level) => level != "0" && level != "false",
            None => stream.is_terminal() && !is_dumb(),
        },
    }
}

/// Whether the terminal says that it cannot move its cursor.
pub fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|term| term == "dumb")
}

pub fn threads() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Half of what the machine, the container or `ulimit` allows.
pub fn memory() -> usize {
    const IF_UNKNOWN: u64 = 4 << 30;
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    let container = machine.and_then(|_| system.cgroup_limits()).map(|limits| limits.total_memory);
    let least = [machine, container, address_space()].into_iter().flatten().min();
    usize::try_from(least.unwrap_or(IF_UNKNOWN) / 2).unwrap_or(usize::MAX / 4)
}

#[cfg(target_os = "linux")]
fn address_space() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    // Stacks, the allocator and HashLife reserve addresses that they never use, so only part is to be had.
    [Resource::As, Resource::Data]
        .into_iter()
        .filter_map(|limit| getrlimit(limit).current)
        .min()
        .map(|bytes| bytes / 2)
}

#[cfg(not(target_os = "linux"))]
fn address_space() -> Option<u64> {
    None
}

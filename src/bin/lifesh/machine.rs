//! The defaults that depend on the machine.

pub struct Resources {
    pub threads: usize,
    pub memory: usize,
}

/// What was asked for, or else every core and half of the memory that the machine and the control
/// group allow. Either way it is no more than fits `ulimit`.
pub fn resources(threads: Option<usize>, memory: Option<usize>) -> Resources {
    const IF_UNKNOWN: u64 = 4 << 30;
    let least = || system::memory_limits().into_iter().filter(|&bytes| bytes > 0).min();
    let half = || usize::try_from(least().unwrap_or(IF_UNKNOWN) / 2).unwrap_or(usize::MAX / 4);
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

/// Past a limit on addresses the system refuses memory, and that ends a Rust program at once.
fn within(addresses: usize, wanted: Resources) -> Resources {
    /// The program itself, its stack and its buffers.
    const PROGRAM: usize = 24 << 20;
    /// The allocator sets 64 MiB aside for each thread, and twice that for a moment.
    const THREAD: usize = (128 << 20) + lifesh::STACK_BYTES;
    /// A list that grows is held twice for a moment, and HashLife sets its whole share aside.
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

#[cfg(not(target_os = "linux"))]
mod system {
    pub fn memory_limits() -> Vec<u64> {
        let mut system = sysinfo::System::new();
        system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
        vec![system.total_memory()]
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::fs::read_to_string;
    use std::path::Path;

    pub fn memory_limits() -> Vec<u64> {
        let machine = rustix::system::sysinfo();
        let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
        let mut limits = group_limits(&groups, Path::new("/sys/fs/cgroup"));
        limits.push(machine.totalram as u64 * u64::from(machine.mem_unit));
        limits
    }

    /// The limits of this process's control group and of every group above it. systemd and Slurm
    /// set them on a job's own group; a container shows its limit at the top.
    fn group_limits(groups: &str, mount: &Path) -> Vec<u64> {
        let mut limits = Vec::new();
        for line in groups.lines() {
            let [_, controllers, group] = line.splitn(3, ':').collect::<Vec<_>>()[..] else {
                continue;
            };
            let (top, files): (_, &[&str]) = match controllers {
                "" => (mount.into(), &["memory.max", "memory.high"]),
                // The first version of control groups has a tree for each controller.
                _ if controllers.split(',').any(|name| name == "memory") => {
                    (mount.join("memory"), &["memory.limit_in_bytes"])
                }
                _ => continue,
            };
            for folder in Path::new(group.trim_start_matches('/')).ancestors() {
                let texts =
                    files.iter().flat_map(|file| read_to_string(top.join(folder).join(file)));
                limits.extend(texts.flat_map(|text| text.trim().parse::<u64>()));
            }
        }
        limits
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        #[test]
        fn a_limit_counts_on_the_own_group_or_any_above_it() {
            let mount = tempfile::tempdir().unwrap();
            for (file, limit) in [
                ("memory.max", "9000"),
                ("user.slice/memory.max", "max"),
                ("user.slice/job:1/memory.high", "700"),
                ("user.slice/job:1/step/memory.max", "800"),
                ("user.slice/other/memory.max", "5"),
                ("memory/slurm/job/memory.limit_in_bytes", "600"),
            ] {
                let path = mount.path().join(file);
                std::fs::create_dir_all(path.parent().unwrap()).unwrap();
                std::fs::write(path, format!("{limit}\n")).unwrap();
            }
            for (groups, limits) in [
                ("0::/user.slice/job:1/step\n", &[800, 700, 9000][..]),
                ("0::/\n", &[9000]),
                ("5:cpu:/elsewhere\n4:memory:/slurm/job/step\n", &[600]),
                ("", &[]),
            ] {
                assert_eq!(group_limits(groups, mount.path()), limits, "{groups}");
            }
        }
    }
}
